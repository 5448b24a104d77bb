"""Keeps the labels of a panel apart."""

from collections.abc import Iterable

from w2v_viz.scenes.marks import Box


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


def overlaps(box: Box, others: list[Box]) -> int:
    """How many of the others a box overlaps."""
    left, top, wide, high = box
    return len([1 for x, y, w, h in others if -wide < left - x < w and -high < top - y < h])
