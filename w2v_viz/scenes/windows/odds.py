"""The two rules of chance, as charts: which words are kept, and which are in reach."""

from math import log

import numpy as np

from w2v_viz.engine.sampling import keep_probabilities
from w2v_viz.engine.vocabulary import Vocabulary
from w2v_viz.scenes.marks import Line, Mark, Shape, Text
from w2v_viz.scenes.parts import heading, note
from w2v_viz.scenes.theme import MARGIN, NORMAL, SMALL, WIDTH, pale
from w2v_viz.scenes.typeset import word
from w2v_viz.scenes.windows.examples import HEIGHT, TOP
from w2v_viz.scenes.windows.moment import Moment
from w2v_viz.scenes.wording import percent

LEFT, RIGHT = 110, WIDTH - 110
FLOOR, TALL = TOP + HEIGHT - 28, 72
SPACING = 16  # the curve has at most one dot in this width
BARS = 10  # on each side of the pivot, at most


class KeepCurve:
    """The keep probability against the count, with a dot for each count that some word has."""

    def __init__(self, vocabulary: Vocabulary, sample: float) -> None:
        self.counts = counts = vocabulary.counts
        self._span = log(max(2, counts[0]))

        def points(at: np.ndarray) -> list[tuple[float, float]]:
            keep = keep_probabilities(at, sample * counts.sum() / at.sum())  # the same s
            return [(self._x(c), FLOOR - TALL * p) for c, p in zip(at, keep.tolist(), strict=True)]

        curve = points(np.geomspace(1, max(2, counts[0]), 60))
        dots = {x // SPACING: (x, y) for x, y in points(np.unique(counts))}.values()

        self.marks = _card("The chance of being kept, by a word's count")
        self.marks.append(Line("axis", [(LEFT - 12, FLOOR), (RIGHT + 12, FLOOR)], width=1))
        self.marks.append(Line("curve", curve, color="path", width=2))
        for i, (x, y) in enumerate(dots):
            self.marks.append(Shape(f"curve:{i}", x - 3, y - 3, 6, 6, ellipse=True, fill="path"))
        for value in 0, 1:
            y = FLOOR - TALL * value
            self.marks.append(note(f"axis:keep:{value}", LEFT - 24, y, str(value), "middle"))
        ticks = [m * 10**e for e in range(17) for m in ((1, 2, 5) if counts[0] < 1000 else (1,))]
        for tick in (tick for tick in ticks if tick <= max(2, counts[0])):
            text = f"{tick:,}" if tick <= 10**6 and counts[0] < 10**9 else f"1e{len(str(tick)) - 1}"
            self.marks.append(note(f"axis:{tick}", self._x(tick), FLOOR + 14, text, "middle"))
        self.marks.append(note("axis:name", LEFT - 54, FLOOR + 14, "count", "middle"))

    def draw(self, moment: Moment) -> list[Mark]:
        """The curve, with the current word on it."""
        token = moment.token
        if not token or token.word is None:
            return self.marks
        x, y = self._x(self.counts[token.word]), FLOOR - TALL * token.probability
        return [
            *self.marks,
            Line("curve:drop", [(x, y), (x, FLOOR)], color="accent", dash=True),
            Shape("curve:here", x - 7, y - 7, 14, 14, ellipse=True, fill="accent"),
            Text("curve:word", x, y - 18, word(token.text), color="accent", anchor="middle"),
        ]

    def _x(self, count: int) -> float:
        return LEFT + (RIGHT - LEFT) * log(count) / self._span


def reach(moment: Moment) -> list[Mark]:
    """How often a word at each distance is in the context, with this pivot's radius lit."""
    assert moment.window
    settings, radius = moment.passage.excerpt.sampler.settings, moment.window.radius
    most, side = settings.window, min(BARS, settings.window)
    folded = f" (the nearest {side} of {most})" * (side < most)
    marks = _card(f"The chance of being in the window, by distance from the pivot{folded}")
    pitch = min(110, (RIGHT - LEFT + 140) / (2 * side + 1))
    for offset in range(-side, side + 1):
        x, distance = WIDTH / 2 + pitch * offset, abs(offset)
        marks.append(
            note(f"reach:{offset}:name", x, FLOOR + 14, str(distance or "pivot"), "middle")
        )
        if offset:
            chance = (most - distance + 1) / most if settings.shrink_windows else 1
            h, color = TALL * chance, "context" if distance <= radius else "muted"
            marks += [
                Shape(f"reach:{offset}", x - 0.38 * pitch, FLOOR - h, 0.76 * pitch, h, radius=3,
                      fill=pale(color), stroke=color if distance <= radius else "faint"),
                Text(f"reach:{offset}:chance", x, FLOOR - h - 10, percent(chance, 2), color=color,
                     size=NORMAL if pitch > 50 else SMALL, anchor="middle"),
            ]  # fmt: skip
    dot = Shape("reach:pivot", WIDTH / 2 - 9, FLOOR - 22, 18, 18, ellipse=True, fill="pivot")
    return [*marks, dot]


def _card(title: str) -> list[Mark]:
    return [
        Shape("card", MARGIN, TOP, WIDTH - 2 * MARGIN, HEIGHT, radius=8),
        heading("card:title", MARGIN + 12, TOP + 15, title),
    ]
