"""A small chart over the epochs of a run, from zero up."""

from collections.abc import Sequence

import numpy as np

from w2v_viz.scenes.heatmaps import round_up
from w2v_viz.scenes.marks import Anchor, Box, Line, Mark, Text
from w2v_viz.scenes.parts import note
from w2v_viz.scenes.theme import SMALL
from w2v_viz.scenes.typeset import Rich, width
from w2v_viz.scenes.updates.numbers import about, short
from w2v_viz.scenes.wording import figures


class Chart:
    """`box` holds the title, the remark under it, the plot and the axes' numbers."""

    def __init__(self, key: str, box: Box, epochs: tuple[float, float], highest: float) -> None:
        self.key, self.box, self.epochs = key, box, epochs
        self.top = round_up(highest) if highest > 0 else 1.0
        self._label = about(int(self.top)) if self.top >= 2000 else short(self.top, 4)
        left = box.x + width(self._label, SMALL) + 6
        self.plot = Box(left, box.y + 42, box.x + box.w - left, box.h - 60)

    def place(self, epoch: float, value: float) -> tuple[float, float]:
        (first, last), plot = self.epochs, self.plot
        across = min(1, (epoch - first) / ((last - first) or 1))
        return plot.x + plot.w * across, plot.y + plot.h * (1 - value / self.top)

    def frame(self, title: Rich, remark: Rich, tip: str) -> list[Mark]:
        key, box, plot = self.key, self.box, self.plot
        bottom, right = plot.y + plot.h, plot.x + plot.w
        marks: list[Mark] = [
            Text(f"{key}:title", box.x, box.y + 8, title, size=13, bold=True, max_width=box.w,
                 tip=tip),
            note(f"{key}:note", box.x, box.y + 24, remark, max_width=box.w + 10),
            Line(f"{key}:top", [(plot.x, plot.y), (right, plot.y)], color="rule", width=1),
            Line(f"{key}:axis", [(plot.x, bottom), (right, bottom)], width=1),
        ]  # fmt: skip
        numbers: list[tuple[str, float, float, str, Anchor]] = [
            ("high", plot.x - 5, plot.y, self._label, "end"),
            ("zero", plot.x - 5, bottom - 3, "0", "end"),
            ("first", plot.x, bottom + 11, figures(self.epochs[0]), "start"),
            ("epochs", plot.centre, bottom + 11, "epochs", "middle"),
            ("last", right, bottom + 11, figures(self.epochs[1]), "end"),
        ]
        for part, x, y, text, anchor in numbers:
            marks.append(note(f"{key}:{part}", x, y, text, anchor))
        return marks

    def line(
        self, name: str, points: Sequence[tuple[float, float]], color: str, strong: bool, tip: str
    ) -> list[Mark]:
        if len(points) < 2:
            return []
        placed = [self.place(*point) for point in points]
        key, thickness = f"{self.key}:{name}", 2.5 if strong else 1.25
        return [Line(key, placed, color=color, width=thickness, tip=tip)]


def trend(points: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    """The means of up to six runs of consecutive points, each of at least three."""
    parts = np.array_split(np.array(points), max(1, min(6, len(points) // 3))) if points else []
    return [(float(part[:, 0].mean()), float(part[:, 1].mean())) for part in parts]
