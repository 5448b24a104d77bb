"""The bug hunt's chart: for each run, its loss curve over two bars of quality."""

import math
from collections.abc import Sequence
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from w2v_viz.course.bugs import RandomText
from w2v_viz.course.findings import Finding
from w2v_viz.course.trials import Trial
from w2v_viz.scenes.theme import SMALL, WIDTH, Theme, palette

COLUMNS = 4
SIZE = SMALL * 0.75  # in points, at 96 pixels an inch
Colors = dict[str, str]


def chart(findings: Sequence[Finding], random_text: RandomText | None, theme: Theme) -> Figure:
    """Up to COLUMNS panels a row, the last of them for random text."""
    colors, panels = palette(theme), len(findings) + (random_text is not None)
    rows = math.ceil(panels / COLUMNS)
    columns = max(2, math.ceil(panels / rows))
    height = 30 + (300 if rows == 1 else 230) * rows
    figure = Figure((WIDTH / 96, height / 96), 96, facecolor=colors["paper"], layout="constrained")
    grid = figure.add_gridspec(2 * rows, columns, height_ratios=[3.2, 1] * rows)

    def axes(panel: int, part: int) -> Any:
        cell = grid[2 * (panel // columns) + part, panel % columns]
        made = figure.add_subplot(cell if panels > 1 else grid[:, part], facecolor="none")
        made.tick_params(labelsize=SIZE, colors=colors["muted"], length=2)
        made.spines[["top", "right"]].set_visible(False)
        made.spines[:].set_color(colors["faint"])
        return made

    for n, finding in enumerate(findings):
        title = fill(finding.name, 108 // columns, max_lines=2, placeholder="…")
        _curves(axes(n, 0), title, finding.correct.trial, finding.trial, colors)
        _bars(axes(n, 1), finding, colors, margin=0.5 if panels > 1 else 3)
    if random_text:
        last, entropy = axes(panels - 1, 0), random_text.entropy
        title = fill("The pivot in its context, on random text", 108 // columns)
        _curves(last, title, random_text.correct, random_text.faulty, colors)
        last.axhline(entropy, color=colors["ink"], linestyle=":", linewidth=1.2)
        last.text(1, 1.04 * entropy, "entropy", size=SIZE, color=colors["ink"], ha="right")

    keys = [Line2D([], [], **_pen(colors, correct)) for correct in (True, False)]
    own = "this run" if panels > 1 else "yours"
    labels = ["correct", own if findings[0].name.startswith("Your") else "with the mistake"]
    where: Any = "outside upper right"
    figure.legend(
        keys, labels, loc=where, ncols=2, frameon=False, fontsize=SIZE + 1, labelcolor=colors["ink"]
    )
    return figure


def _pen(colors: Colors, correct: bool) -> dict[str, Any]:
    """The correct curve is broad and pale, so that it still shows under one that matches it."""
    return {"color": colors["faint" if correct else "negative"], "linewidth": 4 if correct else 1.5}


def _curves(axes: Any, title: str, correct: Trial, faulty: Trial, colors: Colors) -> None:
    start, epochs = correct.curve[0, 1], correct.model.settings.epochs
    highest = start if faulty.blew_up else faulty.curve[:, 1].max()
    top = max(1.25 * start, 1.05 * highest) * (1.4 if faulty.blew_up else 1)
    curve = np.nan_to_num(faulty.curve, nan=np.inf).clip(max=100 * top)
    if faulty.blew_up:
        at = curve[-1, 0]
        curve = np.vstack([curve, [at + epochs / 100, 100 * top]])
        side = {"ha": "left" if at < epochs / 2 else "right", "color": colors["negative"]}
        axes.text(at, 0.88 * top, "   blows up   ", size=SIZE, **side)
    axes.plot(*correct.curve.T, **_pen(colors, True))
    axes.plot(*curve.T, **_pen(colors, False))
    axes.set(xlim=(-0.02 * epochs, epochs), ylim=(0, top))
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.set_ylabel("loss", size=SIZE, color=colors["muted"], labelpad=2)
    axes.set_xlabel("epochs", size=SIZE, color=colors["muted"], labelpad=0)
    style = {"size": SIZE + 0.5, "weight": "bold", "color": colors["ink"], "parse_math": False}
    axes.set_title(title, loc="left", **style)


def _bars(axes: Any, finding: Finding, colors: Colors, margin: float) -> None:
    for y, outcome in enumerate([finding, finding.correct]):
        color, share = _pen(colors, bool(y))["color"], np.nan_to_num(outcome.quality)
        axes.barh(y, 1, 0.8, color=colors["panel"])
        axes.barh(y, share, 0.8, color=color)
        label = "no vectors" if outcome.trial.blew_up else f"{share:.0%}" + " of analogies" * y
        x = 0.02 if y or share >= 0.25 else share + 0.02
        ink = colors["paper" if not y and share >= 0.25 else "ink"]
        axes.text(x, y - 0.04, label, size=SIZE, va="center", color=ink)
    axes.set(xlim=(0, 1), ylim=(-margin, 1 + margin))
    axes.axis("off")
