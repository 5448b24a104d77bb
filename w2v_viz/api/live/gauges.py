"""Reads a model while it trains. The workers never wait for this, and no weight is written."""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np

from w2v_viz.api.model import Model
from w2v_viz.engine.sampler import Sampler
from w2v_viz.errors import InputError
from w2v_viz.scenes.heatmaps import colour_limit
from w2v_viz.scenes.live.readings import COLUMNS, NEIGHBOURS, ROWS, Chart, Progress, Readings, Rows
from w2v_viz.unit import unit
from w2v_viz.vectors.cosine import cosines, largest
from w2v_viz.vectors.projection import pca

MAPPED = 300  # the commonest words
MARGIN = 0.12  # of the map's span, on each side: words go on moving after it is fitted
SCOUTING = 10**9  # outputs x dimensions: under a second's work
BLOCK = 2**18  # values that stay in the cache while each followed word is compared with them


class Gauges:
    """The map's plane and the colour ranges hold still until `fit` is called again."""

    def __init__(self, model: Model, check: Callable[[], None]) -> None:
        """`check` is called now and then, and may raise to give up."""
        self.model, network = model, model.network
        self.matrices = {"syn1neg": network.syn1neg, "syn1": network.syn1[::-1]}  # the root first
        self.matrices = {name: rows for name, rows in self.matrices.items() if len(rows)}
        self.shown = next(iter(self.matrices))
        # Random vectors have no good plane. So rehearse the run's start, fit to that, and undo it.
        start = unit(model.syn0[:MAPPED])
        self.fit(None)
        self._scout(check)
        if network.is_finite():
            self.fit(None, start)
        network.randomise(model.seed)
        network.outputs["values"] = 0

    def fit(self, epochs: float | None, *also: np.ndarray) -> None:
        """Fit to the weights as they are, that many epochs in. The map leaves room for `also`."""
        rows = unit(self.model.syn0[:MAPPED].copy())
        self.plane, self.fitted = pca(rows), epochs
        xy = self.plane.project(np.concatenate([rows, *also]))
        ends = np.quantile(xy, [0.01, 0.99], axis=0)
        left, bottom, right, top = (ends + MARGIN * (ends - ends[::-1])).ravel()
        self.extent = float(left), float(bottom), float(right), float(top)
        matrices = self.matrices | {"syn0": self.model.syn0}
        self.limits = {name: colour_limit([rows[:ROWS]]) for name, rows in matrices.items()}

    def read(self, progress: Progress, followed: Sequence[int]) -> Readings | None:
        """None if the weights have blown up."""
        model = self.model
        words = list(dict.fromkeys([*followed, *range(min(MAPPED, len(model.words)))]))
        try:
            vectors = unit(model.syn0[words])
            neighbours = self._neighbours(followed, vectors)
        except InputError:
            return None
        share = float(self.plane.shares(vectors).sum())
        return Readings(
            words=model.words,
            progress=progress,
            inputs=self._rows("syn0", model.syn0, words[:ROWS]),
            outputs=self._rows(self.shown, self.matrices[self.shown], words[:ROWS]),
            other_outputs=next((name for name in self.matrices if name != self.shown), ""),
            chart=Chart(words, self.plane.project(vectors), self.extent, share, self.fitted),
            neighbours=neighbours,
        )

    def _rows(self, name: str, matrix: np.ndarray, words: list[int]) -> Rows:
        height, size = matrix.shape
        rows, labels = words, [self.model.words[index] for index in words]
        if name == "syn1":
            rows, words = list(range(min(ROWS, height))), []
            labels = [f"n{height - 1 - row}" if row else "root" for row in rows]
        return Rows(name, (height, size), labels, words, matrix[rows, :COLUMNS], self.limits[name])

    def _neighbours(
        self, followed: Sequence[int], directions: np.ndarray
    ) -> dict[int, list[tuple[int, float]]]:
        syn0 = self.model.syn0
        scores, step = np.empty((len(followed), len(syn0)), np.float32), BLOCK // syn0.shape[1]
        for start, i in product(range(0, len(syn0), step), range(len(followed))):
            scores[i, start : start + step] = cosines(syn0[start : start + step], directions[i])
        found = {}
        for index, row in zip(followed, scores, strict=True):
            best = [other for other in largest(row, NEIGHBOURS + 1).tolist() if other != index]
            found[index] = [(other, float(row[other])) for other in best[:NEIGHBOURS]]
        return found

    def _scout(self, check: Callable[[], None]) -> None:
        model, work = self.model, 0
        corpus, size = model.text(), max(model.settings.vector_size, 64)
        sampler = Sampler(model.network, corpus, model.run_key())
        step = max(1, min(sampler.job_size, SCOUTING // (8 * size * model.network.most_outputs)))
        for epoch in range(model.settings.epochs):
            for start in range(0, corpus.size, step):
                check()
                batch = sampler.batch(epoch, start, start + step)
                model.network.apply(batch)
                work += size * (len(batch.outputs) + 10_000)  # even an empty batch takes time
                if work > SCOUTING:
                    return
