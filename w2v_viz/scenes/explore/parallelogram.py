"""The arrows of an analogy, on the one plane where they keep their true lengths and angles."""

from typing import Any

import numpy as np

from w2v_viz.scenes.explore.shared import about
from w2v_viz.scenes.marks import Box, Line, Mark, Shape, Text
from w2v_viz.scenes.parts import heading, paragraph
from w2v_viz.scenes.room import WAYS, Room, around, beside, tie
from w2v_viz.scenes.theme import LARGE, MARGIN, NORMAL, SMALL
from w2v_viz.scenes.typeset import Rich, width, word
from w2v_viz.unit import unit
from w2v_viz.vectors.projection import plane_through
from w2v_viz.vectors.vectors import Vectors

_BOX = (MARGIN, 26, 464, 356)
_SIZE = np.array(_BOX[2:])
_CENTRE = _BOX[:2] + _SIZE / 2


def parallelogram(
    vectors: Vectors, given: tuple[str, str, str], answers: list[str], colors: dict[str, str]
) -> list[Mark]:
    """The step from a to b, the same step from c, and the shadows of the answers."""
    words = [*given, *answers]
    rows = unit(vectors[words])
    plane, total = plane_through(*rows[:3]), rows[1] - rows[0] + rows[2]
    xy = plane.project(np.vstack([rows, total])) * (1, -1)
    low, high = xy.min(axis=0), xy.max(axis=0)
    scale = 1 / max(*((high - low) / (_SIZE - (100, 84))), 1e-6)
    *places, tip = _CENTRE + scale * (xy - (low + high) / 2)
    a, b, c, best = places[:4]
    marks: list[Mark] = [
        heading("plane", MARGIN, 12, "The plane through the three words, each scaled to length 1"),
        Shape("plot", *_BOX, radius=8),
        Line("side:a", [tuple(a), tuple(c)], dash=True, width=1),
        Line("side:b", [tuple(b), tuple(tip)], dash=True, width=1),
        Line("gap", [tuple(tip), tuple(best)], color="pivot", dash=True),
        _arrow("step", a, b),
        _arrow("copy", c, tip),
        _dot("sum", tip, 6, fill="accent"),
    ]
    labels = _Labels([*places, tip], [(a, b), (c, tip), (a, c), (b, tip), (tip, best)])
    marks += labels.name("sum:label", "the sum", tip, -1, color="accent", bold=True)
    off = plane.distances(rows)
    for i, text in enumerate(words):
        if text in words[:i]:
            continue
        color, links = colors.get(text, "muted"), about(vectors, text)
        links["tip"] = text + (f"\n{off[i]:.2f} off this plane" if i > 2 else "")
        look = {"fill": color} if i < 3 else {"stroke": color, "stroke_width": 2}
        style = {"color": color, "size": LARGE if i < 4 else SMALL, "bold": i < 4}
        marks.append(_dot(f"dot:{i}", places[i], 6 if i < 4 else 4, **look, **links))
        marks += labels.name(f"label:{i}", text, places[i], 1 if i < 2 else -1, **style, **links)
    step, gap = np.linalg.norm([rows[1] - rows[0], total - rows[3]], axis=1)
    truth: Rich = [
        f"Both arrows are the same step, {step:.2f} long. Hollow dots are only shadows on this ",
        f"plane: in all {vectors.vector_size} dimensions, ", word(answers[0], "pivot", 90),
        f" is {off[3]:.2f} off the plane and {gap:.2f} from the sum.",
    ]  # fmt: skip
    return marks + paragraph("note", MARGIN, 397, _BOX[2], truth, "muted", SMALL)


def _dot(key: str, at: np.ndarray, r: float, **style: Any) -> Shape:
    return Shape(key, at[0] - r, at[1] - r, 2 * r, 2 * r, ellipse=True, **style)


def _arrow(key: str, start: np.ndarray, end: np.ndarray) -> Line:
    """Stops short of the dot that it points at."""
    end = end + (start - end) * min(1, 7 / (float(np.linalg.norm(end - start)) or 1))
    return Line(key, [tuple(start), tuple(end)], color="accent", width=3, arrow="end")


class _Labels:
    """Puts labels beside dots, clear of each other and of the lines. Those asked first win."""

    def __init__(self, dots: list[np.ndarray], lines: list[tuple[np.ndarray, np.ndarray]]) -> None:
        on_lines = np.vstack([np.linspace(*line, 60) for line in lines]).tolist()
        taken = [around(dot.tolist(), 6, 6) for dot in dots] + [around(xy, 2, 2) for xy in on_lines]
        self.room = Room(Box(*_BOX), (1, 1), taken)

    def name(self, key: str, text: str, dot: np.ndarray, side: int, **style: Any) -> list[Mark]:
        """The label, best below the dot if `side` is 1 and above if -1.

        A small one is left out where there is no room, and a bold one moves further away.
        """
        size, at = style.get("size", NORMAL), dot.tolist()
        half = min(96, width(text, size, style["bold"])) / 2, 0.62 * size
        ways = sorted(WAYS, key=lambda way: way != (0, side))
        box = self.room.take(beside(at, *half, (9, 22, 36, 50) if style["bold"] else (9,), ways))
        if not box:
            return []
        return [
            *tie(f"{key}:tie", at, box, style["color"]),
            Text(key, box.centre, box.y + box.h / 2, text, anchor="middle", max_width=96, **style),
        ]
