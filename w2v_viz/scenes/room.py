"""Keeps the labels of a panel apart."""

import math
from collections.abc import Iterable, Iterator, Sequence

from w2v_viz.scenes.marks import Box, Line

Point = Sequence[float]
WAYS = (1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)  # sideways first


class Room:
    """What is still free in a panel. A label keeps a `margin` (across, down) to itself."""

    def __init__(self, panel: Box, margin: tuple[float, float], taken: Iterable[Box] = ()) -> None:
        self.panel, self.margin, self.taken = panel, margin, list(taken)

    def take(self, places: Iterable[Box]) -> Box | None:
        """The first of the places that is free, if any is. From now on it is not."""
        (left, top, wide, high), (dx, dy) = self.panel, self.margin
        for place in places:
            x, y, w, h = place
            inside = left <= x <= left + wide - w and top <= y <= top + high - h
            if inside and not overlaps(place, self.taken):
                self.taken.append(Box(x - dx, y - dy, w + 2 * dx, h + 2 * dy))
                return place
        return None


def around(centre: Point, dx: float, dy: float) -> Box:
    """The box that reaches dx and dy from a point."""
    return Box(centre[0] - dx, centre[1] - dy, 2 * dx, 2 * dy)


def beside(
    dot: Point, dx: float, dy: float, gaps: Iterable[float], ways: Sequence[Point]
) -> Iterator[Box]:
    """Places for a label that reaches dx and dy: at each gap, in each way, such as (0, -1), up."""
    for gap in gaps:
        for across, down in ways:
            off = 0.72 * gap if across and down else gap
            yield around((dot[0] + across * (dx + off), dot[1] + down * (dy + off)), dx, dy)


def tie(key: str, dot: Point, label: Box, color: str) -> list[Line]:
    """A line from a dot's rim to its label, if that is so far off as to seem another dot's."""
    (x, y), (left, top, wide, high) = dot, label
    end = min(max(x, left), left + wide), min(max(y, top), top + high)
    if (away := math.dist(dot, end)) < 13:
        return []
    rim = x + (end[0] - x) * 4 / away, y + (end[1] - y) * 4 / away
    return [Line(key, [rim, end], color=color, width=1)]


def overlaps(box: Box, others: list[Box]) -> int:
    """How many of the others a box overlaps."""
    left, top, wide, high = box
    return len([1 for x, y, w, h in others if -wide < left - x < w and -high < top - y < h])
