"""The similarity matrix: in the order of the text, and sorted by a chromosome's clusters."""

import numpy as np

from w2v_viz.engine.evolution.steps import Compare
from w2v_viz.engine.evolution.summary import Summary, spread
from w2v_viz.scenes.heatmaps import colour_limit
from w2v_viz.scenes.marks import Heatmap, Mark, Shape
from w2v_viz.scenes.parts import heading, legend, note
from w2v_viz.scenes.summary.shared import CELLS, tag
from w2v_viz.scenes.summary.text import PITCH, RIGHT, ROWS, TOP
from w2v_viz.scenes.theme import Scale, category


class Matrix:
    def __init__(self, summary: Summary) -> None:
        n = len(summary.sample)
        # The listed sentences come first, so that the example pair has its cell.
        self.genes = (
            np.union1d(np.arange(min(n, ROWS)), spread(n, CELLS)) if n > CELLS else np.arange(n)
        )
        self.sentences = summary.sample[self.genes]
        self.values = summary.similarity[np.ix_(self.genes, self.genes)]
        np.fill_diagonal(self.values, np.nan)  # fitness never compares a sentence with itself
        self.limit = min(1, colour_limit([self.values]))
        self.scale: Scale = "weight" if (self.values < -0.2 * self.limit).any() else "amount"
        self.thinned = f", {len(self.genes)} of {n:,}" if len(self.genes) < n else ""

    def whole(self, event: Compare) -> list[Mark]:
        """Beside the list of sentences, with the example's cell ringed."""
        n = len(self.genes)
        side = PITCH * min(n, ROWS)
        x, cell = RIGHT - PITCH * ROWS, side / n
        ring = x + cell * event.second, TOP + cell * event.first, cell, cell
        marks: list[Mark] = [
            self._heatmap(x, TOP, side, np.arange(n)),
            Shape("ring", *ring, fill="", stroke="pivot", stroke_width=2.5, radius=2),
            note("matrix:title", x, TOP + side + 14, "Similarity" + self.thinned),
            *legend("legend", RIGHT - 170, TOP + side + 14, 170, self.limit, self.scale),
        ]
        for at, i in enumerate(self.sentences if n <= ROWS else []):
            marks.append(
                note(f"column:{i}", x + cell * (at + 0.5), 24, str(i), "middle", tags=[tag(i)])
            )
        return marks

    def sorted_by(self, chromosome: np.ndarray, x: float, y: float, side: float) -> list[Mark]:
        """With each cluster as a square on the diagonal. Good clusters hold the strong cells."""
        labels = chromosome[self.genes]
        marks: list[Mark] = [
            heading("matrix:title", x, y - 18, f"Similarity{self.thinned}, sorted by the fittest"),
            self._heatmap(x, y, side, np.argsort(labels, kind="stable")),
        ]
        at = 0.0
        for label, size in zip(*np.unique(labels, return_counts=True), strict=True):
            w = side * int(size) / len(labels)
            marks.append(Shape(f"block:{label}", x + at, y + at, w, w, fill="", radius=1,
                               stroke=category(int(label)), stroke_width=2.5))  # fmt: skip
            at += w
        return marks

    def _heatmap(self, x: float, y: float, side: float, order: np.ndarray) -> Heatmap:
        names = list(map(str, self.sentences[order]))
        return Heatmap("matrix", x, y, side, side, self.values[np.ix_(order, order)],
                       limit=self.limit, scale=self.scale, name="similarity", rows=names,
                       columns=names, row_tags=list(map(tag, self.sentences[order])))  # fmt: skip
