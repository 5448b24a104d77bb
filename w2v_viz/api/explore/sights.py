"""The picture for a query. Only t-SNE takes long, so it alone runs in the background."""

import threading
import time

import numpy as np

from w2v_viz.api.explore.query import Query
from w2v_viz.scenes.explore.analogy import analogy
from w2v_viz.scenes.explore.map import Layout, by_pairs, by_pca, by_tsne, word_map
from w2v_viz.scenes.explore.neighbours import neighbours
from w2v_viz.scenes.scene import Sight
from w2v_viz.unit import unit
from w2v_viz.vectors.projection import tsne
from w2v_viz.vectors.vectors import Vectors


class Sights:
    """While `working` is true, the last picture was a stand-in: ask for it again later."""

    def __init__(self, vectors: Vectors) -> None:
        self.vectors, self.working = vectors, False
        self._job: _Job | None = None

    def of(self, query: Query) -> Sight:
        """The picture of a query, at once."""
        sign = ""
        if query.view == "neighbours":
            sight = neighbours(self.vectors, query.word, query.topn, query.sort)
        elif query.view == "analogy":
            sight = analogy(self.vectors, *query.analogy)
        else:
            sight, sign = self._map(query)
        self.working = bool(sign)
        return sight

    def wait(self) -> None:
        """Wait until t-SNE has ended."""
        if self._job:
            self._job.ended.wait()

    def _map(self, query: Query) -> tuple[Sight, str]:
        vectors, sign = self.vectors, ""
        chosen = not isinstance(query.words, int)
        words = vectors.words[: query.words] if isinstance(query.words, int) else list(query.words)
        layout = None
        if query.map == "pairs":
            layout = by_pairs(vectors, words, query.x, query.y)
        elif query.map == "tsne":
            layout, sign = self._tsne(query, words, chosen)
        layout = layout or by_pca(vectors, words)
        return word_map(vectors, layout, query.word, query.topn, chosen, sign), sign

    def _tsne(self, query: Query, words: list[str], chosen: bool) -> tuple[Layout | None, str]:
        """The layout if it is ready, or else a sign of progress."""
        job, vectors = self._job, self.vectors
        # A click on the map must not redraw it, but t-SNE cannot add a word to a finished map.
        serves = (
            job is not None
            and job.asked == query.words
            and (chosen or query.word in job.words)
            and np.array_equal(job.rows, unit(vectors[job.words]))  # training may have gone on
        )
        if job and job.ended.is_set() and serves:
            if job.error:
                self._job = None
                raise job.error
            return by_tsne(job.words, job.xy), ""
        if not job or job.ended.is_set():  # one at a time: a running t-SNE cannot be stopped
            nearest = dict(vectors.most_similar(query.word, topn=query.topn))
            near = [] if chosen else [query.word, *nearest]
            words = list(dict.fromkeys(words + near))
            job = self._job = _Job(query.words, words, unit(vectors[words]))
        return None, f"Working out t-SNE… {time.monotonic() - job.started:.0f} s."


class _Job:
    """One t-SNE, on a thread that does not keep Python from ending."""

    def __init__(self, asked: object, words: list[str], rows: np.ndarray) -> None:
        self.asked, self.words, self.rows = asked, words, rows
        self.started, self.ended = time.monotonic(), threading.Event()
        self.error: Exception | None = None
        threading.Thread(target=self._run, name="w2v_viz t-SNE", daemon=True).start()

    def _run(self) -> None:
        try:
            self.xy = tsne(self.rows)
        except Exception as error:
            self.error = error
        finally:
            self.ended.set()
