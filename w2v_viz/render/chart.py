"""The chart of a comparison: a row for each combination, and columns for time, loss and scores."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import fill
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from w2v_viz.scenes.theme import WIDTH, Theme, category, check_theme, palette
from w2v_viz.scenes.typeset import fit, number, numeral, plain, width, wrap

_SIZE = 12.5  # of text, in pixels at 100 dpi
_TOP, _AXIS, _GAP = 50, 42, 26  # pixels above the rows, below them, and between columns


class Row(NamedTuple):
    """One combination. Each list has an item for each seed that gave one."""

    label: str
    objective: int  # losses share axes only where this is the same
    losses: list[list[float]]  # by epoch
    measured: dict[str, list[float]]  # "seconds", then the scores


def chart(rows: Sequence[Row], notes: Sequence[str], theme: Theme = "light") -> Figure:
    """The rows, grouped by objective, above the notes."""
    check_theme(theme)
    colors = palette(theme)
    style: Any = {
        "font.size": 0.72 * _SIZE,
        "text.parse_math": False,  # names come from the user
        "axes.facecolor": "none",
        "axes.edgecolor": colors["faint"],
        "axes.formatter.useoffset": False,
        "text.color": colors["ink"],
        **dict.fromkeys(["xtick.color", "ytick.color", "axes.labelcolor"], colors["muted"]),
        **{f"axes.spines.{side}": False for side in ("top", "left", "right")},
    }
    with matplotlib.rc_context(style):
        return _Chart(sorted(rows, key=lambda row: row.objective), notes, colors).figure


class _Chart:
    """Laid out in pixels from the top left, so that the rows line up across all the axes."""

    def __init__(self, rows: list[Row], notes: Sequence[str], colors: dict[str, str]) -> None:
        self.rows, self.colors = rows, colors
        self.hues = [colors[category(i)] for i in range(len(rows))]
        seconds, *scores = rows[0].measured
        labels = [fill(row.label, 26, break_long_words=False) for row in rows]
        left = 30 + 1.15 * max(width(line, _SIZE) for text in labels for line in text.splitlines())
        self.pitch = max(
            46, 200 // len(rows), 16 * max(text.count("\n") + 1 for text in labels) + 8
        )
        self.bottom = _TOP + self.pitch * len(rows)
        column = max(140, (WIDTH - left) / (2.4 + len(scores)))
        self.wide = left + column * (2.4 + len(scores))
        lines = [plain(line) for line in wrap(" ".join(notes), (self.wide - 32) / 1.15, _SIZE)]
        self.high = self.bottom + _AXIS + 18 * len(lines) + 14
        self.figure = Figure((self.wide / 100, self.high / 100), 100, facecolor=colors["paper"])
        for i, text in enumerate(labels):
            self.text(16, self.middle(i), text, color=self.hues[i])
        for i, line in enumerate(lines):
            self.text(16, self.bottom + _AXIS + 14 + 18 * i, line, color=colors["muted"])
        self.bars(seconds, "Time", "seconds", left, column - _GAP)
        self.losses(left + column, 1.4 * column - _GAP)
        for i, name in enumerate(scores):
            self.bars(name, name, "score", left + column * (2.4 + i), column - _GAP)

    def middle(self, row: float) -> float:
        return _TOP + self.pitch * (row + 0.5)

    def text(self, x: float, y: float, text: str, **style: Any) -> None:
        self.figure.text(x / self.wide, 1 - y / self.high, text, va="center", **style)

    def axes(self, x: float, top: float, w: float, h: float) -> Axes:
        box = x / self.wide, 1 - (top + h) / self.high, w / self.wide, h / self.high
        return self.figure.add_axes(box, yticks=[])

    def bars(self, name: str, title: str, unit: str, x: float, w: float) -> None:
        """Each mean as a bar from zero, with a dot for each seed."""
        self.text(x, _TOP - 22, plain(fit(title, w / 1.1, _SIZE, bold=True)), weight="bold")
        axes = self.axes(x, _TOP, w, self.bottom - _TOP)
        ends = [0.0]
        for i, (row, hue) in enumerate(zip(self.rows, self.hues, strict=True)):
            values = [value for value in row.measured[name] if np.isfinite(value)]
            ends += values
            if values:
                axes.barh(i, np.mean(values), 18 / self.pitch, color=hue, alpha=0.45)
                axes.plot(values, [i] * len(values), "o", color=hue, markersize=3, clip_on=False)
            text = (
                number(float(np.mean(values)), 2 if name == "seconds" else 3) if values else "none"
            )
            at = max([0, *values]), i
            axes.annotate(text, at, (5, 0), textcoords="offset points", va="center", color=hue)
        span = np.ptp(ends) or 1
        axes.set(
            xlim=(min(ends), min(ends) + span * w / (w - 46)), ylim=(len(self.rows) - 0.5, -0.5)
        )
        axes.set(xlabel=unit)
        axes.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(lambda value, _: numeral(f"{value:g}"))

    def losses(self, x: float, w: float) -> None:
        """A panel of curves for each objective, with a scale of its own, and the last losses."""
        groups = [list(g) for _, g in groupby(enumerate(self.rows), lambda row: row[1].objective)]
        self.text(x, _TOP - 22, "Loss", weight="bold")
        if len(groups) > 1:
            self.text(x + 36, _TOP - 22, "by objective", color=self.colors["muted"])
        self.text(x + w - 44, _TOP - 22, "last", color=self.colors["muted"])
        epochs = max((len(curve) for row in self.rows for curve in row.losses), default=1)
        for group in groups:
            top, last = _TOP + self.pitch * group[0][0], group is groups[-1]
            axes = self.axes(x + 34, top + 5, w - 84, self.pitch * len(group) - 5)
            axes.set(
                facecolor=self.colors["panel"],
                xlim=(0.7, epochs + 0.3),
                ymargin=0.25 if len(group) == 1 else 0.1,
            )
            axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
            if last:
                axes.set_xlabel("epoch")
            else:
                axes.set_xticks([])
            axes.spines["bottom"].set_visible(last)
            for i, row in group:
                for curve in row.losses:
                    style: Any = {"color": self.hues[i], "linewidth": 1.2, "markersize": 3}
                    axes.plot(range(1, len(curve) + 1), curve, "o-", markevery=[-1], **style)
                ends = [curve[-1] for curve in row.losses]
                text = number(float(np.mean(ends))) if ends else "none"
                self.text(x + w - 44, self.middle(i), text, color=self.hues[i])
            if losses := [loss for _, row in group for curve in row.losses for loss in curve]:
                ticks = sorted({min(losses), max(losses)})
                axes.set_yticks(ticks, [f"{tick:.3g}" for tick in ticks])
                axes.tick_params("y", length=0)
