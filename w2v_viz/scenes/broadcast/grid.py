"""Where the cells go. The last three axes are drawn, as sheets of rows and columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from w2v_viz.engine.broadcasting.operands import Dims
from w2v_viz.engine.broadcasting.rule import Broadcast, pad
from w2v_viz.scenes.broadcast.notation import brief
from w2v_viz.scenes.theme import MARGIN, SMALL, WIDTH
from w2v_viz.scenes.typeset import width

TOP, BOTTOM = 186, 428  # of the cells
BETWEEN = 50  # two panels, for the operator
PANEL = (WIDTH - 2 * MARGIN - 2 * BETWEEN) / 3
CENTRES = {
    name: MARGIN + PANEL / 2 + i * (PANEL + BETWEEN) for i, name in enumerate(("a", "b", "result"))
}
SHEET_GAP, SKEW = 12, 11  # each sheet lies below the one before, and further right
LOWEST = 17  # a cell's height, with its gap


def fold(length: int, room: int) -> list[int | None]:
    """The indices to show in `room` places: all, or the first few, None for "…", and the last."""
    return [*range(length)] if length <= room else [*range(room - 2), None, length - 1]


@dataclass(frozen=True)
class Grid:
    """The size of a cell and the room along each drawn axis, shared by all three arrays."""

    room: Dims
    w: float
    h: float
    size: float  # of the text
    indent: float  # room on the left for the indices
    bottom: float

    @classmethod
    def fitting(cls, broadcast: Broadcast) -> Grid:
        """The grid with the most columns whose numbers can be read, and cells as large as fit."""
        a, b = (pad(shape, 3)[-3:] for shape in broadcast.padded.values())
        sheets, rows, columns = (max(m, n, 1) for m, n in zip(a, b, strict=True))
        bottom = BOTTOM - 22 * (broadcast.ndim > 3)
        sheet_room = 4 if rows <= 2 + (broadcast.ndim == 3) else 3
        sheets = min(sheets, sheet_room)
        tall = (bottom - TOP - SHEET_GAP * (sheets - 1)) / sheets
        row_room = int(tall // LOWEST)
        h = min(tall / min(rows, row_room), 62)
        indent = 14 + 7 * (rows > 10) + 7 * (rows > 100) + 31 * (broadcast.ndim > 2)
        wide = PANEL - indent - SKEW * (sheets - 1)
        for column_room in range(max(3, min(columns, 10)), 2, -1):
            w = min(wide / min(columns, column_room), 96)
            grid = cls((sheet_room, row_room, column_room), w, h, SMALL, indent, bottom)
            ems = max((width(text, 1, bold=True) for text in grid._labels(broadcast)), default=1)
            if ems * SMALL + 8 <= w:
                break
        size = max(SMALL, min(22, int(0.55 * h), int((w - 12) / ems)))
        w = min(w, max(1.25 * h, ems * size + 22))
        return cls(grid.room, w, min(h, max(w, 30)), size, indent, bottom)

    def shown(self, shape: Dims) -> list[list[int | None]]:
        """The sheets, rows and columns to draw."""
        return [fold(n, room) for n, room in zip(pad(shape, 3)[-3:], self.room, strict=True)]

    def indices(self, shape: Dims) -> Iterator[Dims]:
        """The cells to draw. Any axes before the last three stay at 0."""
        if 0 not in shape:
            drawn = ([i for i in axis if i is not None] for axis in self.shown(shape))
            for index in product(*drawn):
                yield ((0,) * len(shape) + index)[3:]

    def _labels(self, broadcast: Broadcast) -> Iterator[str]:
        for operand in broadcast.operands.values():
            yield from (brief(operand.read(index)) for index in self.indices(operand.shape))
        if broadcast.shape is not None:
            yield from (brief(broadcast.value(index)) for index in self.indices(broadcast.shape))


class Place:
    """One array's spot, centred for the largest shape it will have, so it never has to move."""

    def __init__(self, grid: Grid, name: str, shape: Dims) -> None:
        self.grid, self.shape = grid, shape
        sheets, rows, columns = (max(1, len(axis)) for axis in grid.shown(shape))
        self.pitch = rows * grid.h + SHEET_GAP
        self.x = CENTRES[name] + (grid.indent - columns * grid.w - SKEW * (sheets - 1)) / 2
        self.y = (TOP + grid.bottom - sheets * self.pitch + SHEET_GAP) / 2

    def corner(self, sheet: float, row: float, column: float) -> tuple[float, float]:
        """The top left of the cell in these places, which count "…" as one."""
        x = self.x + SKEW * sheet + self.grid.w * column
        return x, self.y + self.pitch * sheet + self.grid.h * row

    def box(self, index: Dims) -> tuple[float, float, float, float]:
        """x, y, width and height of a cell."""
        drawn = zip((0, 0, 0, *index)[-3:], pad(self.shape, 3)[-3:], self.grid.room, strict=True)
        x, y = self.corner(*(min(i, room - 1) if i == n - 1 else i for i, n, room in drawn))
        gap = 1 if self.grid.h < 26 else 2
        return x + gap, y + gap, self.grid.w - 2 * gap, self.grid.h - 2 * gap
