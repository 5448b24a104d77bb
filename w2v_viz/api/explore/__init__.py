"""`explore`: search word vectors, do analogies, and browse a map."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from w2v_viz.api.any_vectors import vectors_of
from w2v_viz.api.explore.query import Axis, Query
from w2v_viz.api.explore.sights import Sights
from w2v_viz.api.model import Model
from w2v_viz.api.stepper import Stepper
from w2v_viz.errors import InputError
from w2v_viz.scenes.marks import Action
from w2v_viz.scenes.scene import Frame
from w2v_viz.scenes.theme import Theme
from w2v_viz.vectors.vectors import Vectors

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from w2v_viz.api.explore.widget import ExplorerWidget


def explore(
    source: Model | Vectors | str | os.PathLike[str],
    word: str | None = None,
    *,
    analogy: str | Sequence[str] | None = None,
    map: str | None = None,
    words: int | str | Sequence[str] | None = None,
    x: Axis | None = None,
    y: Axis | None = None,
    topn: int | None = None,
) -> Explorer:
    """Explore a model, its vectors, or a file of either.

    It opens on the neighbours of `word`, on an `analogy` of three words, or on a `map`: see the
    methods of `Explorer`.
    """
    mapped = any(value is not None for value in (map, words, x, y))
    view = "map" if mapped else "neighbours" if analogy is None else "analogy"
    vectors = vectors_of(source, "source")
    if len(vectors) < 2:
        raise InputError(f"Exploring needs two words or more, not {len(vectors)}.", "source")
    given = {"word": word, "analogy": analogy, "words": words, "x": x, "y": y, "topn": topn}
    query = Query.opening(vectors).changed(vectors, view=view, map=map, **given)
    return Explorer(vectors, query)


class Explorer:
    """Shows itself in Jupyter. Its methods change what it shows, and return it."""

    def __init__(self, vectors: Vectors, query: Query) -> None:
        self.vectors, self.query, self._sights = vectors, query, Sights(vectors)
        self._sight = self._sights.of(query)

    def search(self, word: str, topn: int | None = None) -> Explorer:
        """Show a word's nearest neighbours."""
        return self._change(view="neighbours", word=word, topn=topn)

    def analogy(self, a: str, b: str, c: str) -> Explorer:
        """Show what is to `c` as `b` is to `a`."""
        return self._change(view="analogy", analogy=(a, b, c))

    def map(
        self,
        by: str | None = None,
        word: str | None = None,
        *,
        words: int | str | Sequence[str] | None = None,
        x: Axis | None = None,
        y: Axis | None = None,
    ) -> Explorer:
        """Show a map by "pca", "tsne" or "pairs", with `word` and its neighbours marked.

        words: how many from the start of the vocabulary, or a list of them.
        x, y: the axes of "pairs", such as ("he", "she"), or several pairs to average.
        """
        return self._change(view="map", map=by, word=word, words=words, x=x, y=y)

    def wait(self) -> Explorer:
        """Wait for t-SNE, which runs in the background."""
        while self._sights.working:
            self._sights.wait()
            self._show(self.query)
        return self

    @property
    def result(self) -> Any:
        """What is shown: [(word, cosine)] for neighbours and analogies, or {word: (x, y)}."""
        return self.wait()._sight.result

    def frame(self) -> Frame:
        """The marks and the caption of what is shown."""
        return self.wait()._sight.frame(0)

    def figure(self, theme: Theme = "light") -> "Figure":
        """What is shown, as a matplotlib figure. A map is drawn whole, however it is zoomed."""
        return Stepper(self.wait()._sight).figure(theme=theme)

    def save(self, path: str | os.PathLike[str], theme: Theme | None = None) -> Path:
        """Save what is shown as .png, .svg or .pdf, or as .html, in which a map still zooms."""
        return Stepper(self.wait()._sight).save(path, theme=theme)

    @cached_property
    def widget(self) -> "ExplorerWidget":
        """The controls and the picture, to put inside other ipywidgets."""
        from w2v_viz.api.explore.widget import ExplorerWidget

        widget = ExplorerWidget(self._sight, self._change, self._act)
        self._tell(widget)
        return widget

    def _ipython_display_(self) -> None:
        self.widget.picture.display(self.widget)

    def __repr__(self) -> str:
        return f"<Explorer: {self._sight.title}, among {len(self.vectors):,} words>"

    def _change(self, **given: Any) -> Explorer:
        self._show(self.query.changed(self.vectors, **given))
        return self

    def _show(self, query: Query) -> None:
        self._sight, self.query = self._sights.of(query), query
        if "widget" in vars(self):
            self._tell(self.widget)

    def _tell(self, widget: "ExplorerWidget") -> None:
        widget.show(self.query, self._sight, self._poll if self._sights.working else None)

    def _poll(self) -> None:
        self.widget.picture.poll = None  # so that an error is reported only once
        self._show(self.query)

    def _act(self, action: Action) -> None:
        if action.name == "sort":
            self._show(replace(self.query, sort=action.value))
        elif action.name == "point":
            self._change(word=list(self._sight.result)[action.value])
        else:
            view = "map" if self.query.view == "map" else "neighbours"
            self._change(view=view, word=action.value)
