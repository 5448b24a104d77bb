"""The row of figures at the top, and the loss curve."""

import math

import numpy as np

from w2v_viz.scenes.heatmaps import round_up
from w2v_viz.scenes.live.readings import Progress, State
from w2v_viz.scenes.marks import Box, Line, Mark, Shape, Text
from w2v_viz.scenes.parts import heading, note
from w2v_viz.scenes.theme import LARGE, MARGIN, WIDTH, pale
from w2v_viz.scenes.wording import figures

_PLOT = Box(52, 84, 398, 112)
_TICKS = 1, 2, 5


def clock(seconds: float) -> str:
    """Such as "4.2 s", "3 min 05 s" or "2 h 10 min"."""
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60:,} h {minutes % 60:02} min"
    return f"{minutes} min {rest:02} s" if minutes else f"{seconds:.{1 if seconds < 10 else 0}f} s"


def tiles(progress: Progress, state: State) -> list[Mark]:
    """Progress with its bar, then the time, the speed, the rate and the loss."""
    p, ended = progress, state in ("finished", "stopped", "failed")
    epoch = min(p.epochs, math.floor(p.share * p.epochs) + 1)
    speed = "Words a second" + (", slowed" if p.slowed else ", mean" if ended else "")
    seconds = p.seconds if ended else p.left
    cells = [
        ("share", 16, f"Epoch {epoch:,} of {p.epochs:,}", f"{math.floor(100 * p.share)}%"),
        ("time", 310, "Time" if ended else "Time left", "–" if seconds is None else clock(seconds)),
        ("speed", 440, speed, figures(float(f"{p.speed:.3g}")) if p.speed else "–"),
        ("alpha", 616, "Learning rate α", figures(p.alpha)),
        ("loss", 760, "Latest loss", f"{p.curve[-1][1]:.3f}" if p.curve else "–"),
    ]
    marks: list[Mark] = [Shape("tiles", MARGIN, 2, WIDTH - 2 * MARGIN, 48, radius=8)]
    for key, x, label, value in cells:
        marks += [
            note(f"{key}:label", x + 12, 15, label),
            Text(key, x + 12, 35, value, size=LARGE, bold=True),
        ]
    return [
        *marks,
        Shape("bar:whole", 80, 30, 216, 10, fill="rule", radius=5),
        Shape("bar:done", 80, 30, 216 * p.share, 10, fill="accent", radius=5),
    ]


def loss_curve(progress: Progress) -> list[Mark]:
    """The x axis spans the whole run from the start, so the curve grows into it."""
    x, y, w, h = _PLOT
    marks: list[Mark] = [heading("curve:title", MARGIN, 66, "Loss of an example, by epochs done")]
    stride = math.ceil(round_up(progress.epochs / 6, _TICKS))
    for epoch in range(0, progress.epochs + 1, stride):
        at = x + w * epoch / progress.epochs
        marks += [
            Line(f"curve:rule:{epoch}", [(at, y), (at, y + h)], color="rule", width=1),
            note(f"curve:epoch:{epoch}", at, y + h + 11, f"{epoch:,}", "middle"),
        ]
    if not progress.curve:
        return marks

    epochs, losses = np.array(progress.curve).T
    step = round_up(max(np.ptp(losses), 0.1 * losses.max(), 0.01) / 4, _TICKS)
    low = math.floor(losses.min() / step)
    high = max(low + 1, math.ceil(losses.max() / step))
    for n in range(low, high + 1):
        at, label = y + h * (high - n) / (high - low), f"{n * step:g}"
        marks += [
            Line(f"curve:level:{label}", [(x, at), (x + w, at)], color="rule", width=1),
            note(f"curve:loss:{label}", x - 6, at, label, "end"),
        ]
    xs, ys = x + w * epochs / progress.epochs, y + h * (high - losses / step) / (high - low)
    points = list(zip(xs.tolist(), ys.tolist(), strict=True))
    under = [(points[0][0], y + h), *points, (points[-1][0], y + h)]
    tip = f"From {losses[0]:.3f} to {losses[-1]:.3f}. Each point is the mean since the one before."
    return [
        *marks,
        Line("curve:area", under, color="", fill=pale("accent"), opacity=0.6, tip=tip),
        Line("curve", points, color="accent", width=2),
        Shape("curve:now", xs[-1] - 3.5, ys[-1] - 3.5, 7, 7, fill="accent", ellipse=True),
    ]
