"""The words, and the rows of numbers under them."""

from collections.abc import Callable, Container

import numpy as np

from w2v_viz.engine.steps import unigram as steps
from w2v_viz.scenes.marks import Mark, Shape, Text
from w2v_viz.scenes.theme import LARGE, NORMAL, SMALL, pale
from w2v_viz.scenes.typeset import Rich, symbol, width, word
from w2v_viz.scenes.unigram.layout import LEFT, RIGHT, Layout
from w2v_viz.scenes.wording import figures, percent

TOP, HEIGHT = 169, 26  # of the words
FIRST, PITCH = 209, 18  # of the rows

Row = tuple[Rich, list[str]]  # a name, and a cell for each column


class Rows:
    """A fold's cell holds the sum over its words, worked out once."""

    def __init__(self, trace: steps.Trace, layout: Layout) -> None:
        self.trace, self.result, self.layout = trace, trace.result, layout
        self._starts = [column.start for column in layout.columns]
        result = trace.result
        self.count = "count", self._sums(result.counts, figures)
        self.weight = "weight", self._sums(trace.weights, figures)
        self.share = "share", self._sums(result.shares, percent)
        self.in_table = "of the slots", self._sums(result.slots / result.size, percent)

    def cumulative(self, summed: int) -> Row:
        sums = self.result.cumulative
        cells = [figures(sums[c[-1]]) if c.start < summed else "" for c in self.layout.columns]
        return "cumulative", cells

    def drawn(self, event: steps.Draws) -> Row:
        return "times drawn", self._sums(event.tally, figures)

    def alias(self, done: int) -> list[Row]:
        """Each column's two entries, once they are settled."""
        own, alias = [], []
        for column in self.layout.columns:
            w = column.start
            settled = self.trace.turns[w] <= done or done == len(self.result.order)
            (part, giver), shown = self.result.alias[w].item(), settled and len(column) == 1
            own.append(figures(part) if shown else "")
            name = word(self.result.words[giver]).text
            alias.append(f"“{name}”" if shown and giver != w else "")
        return [("own part", own), ("alias", alias)]

    def draw(self, rows: list[Row], lit: int | None, current: Container[int]) -> list[Mark]:
        """The words with those in `current` marked, and the rows with one of them lit."""
        layout, marks = self.layout, [self._word(c, current) for c in self.layout.columns]
        if lit is not None:
            y = FIRST + PITCH * (lit - 0.5)
            marks.append(Shape("row:lit", 10, y, RIGHT - 10, PITCH))
        for i, (name, cells) in enumerate(rows):
            y, color = FIRST + PITCH * i, "ink" if i == lit else "muted"
            marks.append(Text(f"row:{i}", LEFT - 8, y, name, size=SMALL, anchor="end", color=color))
            size = SMALL + all(width(cell, SMALL + 1, True) < layout.pitch - 4 for cell in cells)
            marks += [
                Text(f"row:{i}:{w}", layout.x(w), y, cell, size=size, anchor="middle",
                     color=color, bold=i == lit and w in current, tags=layout.tags(w),
                     max_width=layout.pitch)
                for w, cell in zip(self._starts, cells, strict=True)
                if cell
            ]  # fmt: skip
        return marks

    def _word(self, column: range, current: Container[int]) -> Mark:
        layout, w = self.layout, column.start
        across, color = min(140, layout.pitch - 4), layout.color(w)
        chip = Shape(f"word:{w}", layout.x(w) - across / 2, TOP, across, HEIGHT, radius=6)
        if len(column) == 1:
            chip.label, chip.tags = symbol(layout.words[w]), layout.tags(w)
            chip.tip = (
                f"{layout.words[w]}, word {w:,}\ncount {self.result.counts[w]:,}, "
                f"share {percent(self.result.shares[w], 5)}, slots {self.result.slots[w]:,}"
            )
        else:
            chip.label, chip.stroke, chip.dash = f"+{len(column):,}", "faint", True
            chip.tip = f"{len(column):,} words, folded; the rows below give their sums"
        fits = (size for size in (LARGE, NORMAL) if width(chip.label, size, True) < across - 16)
        chip.size = min(next(fits, SMALL + 1), NORMAL if layout.pitch < 100 else LARGE)
        chip.fill, chip.color = (color, "paper") if w in current else (pale(color), color)
        chip.bold = True
        return chip

    def _sums(self, values: np.ndarray, say: Callable[[float], str]) -> list[str]:
        return [say(float(total)) for total in np.add.reduceat(values, self._starts)]
