"""What surrounds an array's cells: its sheets, its indices, its folds and the current axis."""

import math

from w2v_viz.engine.broadcasting.operands import Dims
from w2v_viz.scenes.broadcast.grid import CENTRES, PANEL, Place
from w2v_viz.scenes.broadcast.notation import COLORS, count, dims
from w2v_viz.scenes.marks import Line, Mark, Shape
from w2v_viz.scenes.parts import note
from w2v_viz.scenes.theme import SMALL, pale


def outline(name: str, place: Place, shape: Dims) -> list[Mark]:
    """The marks that go under the cells of an array that has this shape now."""
    grid = place.grid
    if 0 in shape:
        x, y = CENTRES[name] - 60, place.y
        box = Shape(f"{name}:empty", x, y, 120, max(grid.h, 26), "no cells", fill="", dash=True)
        box.stroke = box.color = COLORS[name]
        return [box]
    sheets, rows, columns = grid.shown(shape)
    marks: list[Mark] = _edges(name, place, len(sheets), len(rows), len(columns))
    labels: list[tuple[str, tuple[float, float], str]] = []
    for s, sheet in enumerate(sheets):
        x, y = place.corner(s, 0, 0)
        w, h = grid.w * len(columns), grid.h * len(rows)
        if sheet is None:
            hidden = count(shape[-3] - len(sheets) + 1)
            labels.append((f"{s}", (x + w / 2, y + h / 2), f"+{hidden}" if w > 90 else "⋮"))
            continue
        if len(shape) > 2:
            marks.append(Shape(f"{name}:sheet:{s}", x - 2, y - 2, w + 4, h + 4, stroke="faint"))
            labels.append((f"{s}", (x - grid.indent + 13, y + h / 2), f"[{_index(sheet, 100)}]"))
        for r, row in enumerate(rows):
            middle = y + grid.h * (r + 0.5)
            if len(shape) > 1 and row is not None:
                text = _index(row, 1000)
                labels.append((f"{s}:{r}", (x - 6 - 3.4 * len(text), middle), text))
            for c, column in enumerate(columns):
                if row is None or column is None:
                    dots = "…" if row is not None else "⋮" if column is not None else "⋱"
                    labels.append((f"{s}:{r}:{c}", (x + grid.w * (c + 0.5), middle), dots))
    for c, column in enumerate(columns if shape else ()):
        if column is not None:
            x, y = place.corner(0, 0, c + 0.5)
            labels.append((f"top:{c}", (x, y - 10), _index(column, 1000)))
    for key, at, text in labels:
        marks.append(note(f"{name}:at:{key}", *at, text, "middle"))
    return marks


def axis_arrow(name: str, place: Place, shape: Dims, axis: int, color: str) -> list[Mark]:
    """A double arrow along one of the drawn axes."""
    if axis < -3 or 0 in shape:
        return []
    sheets, rows, columns = map(len, place.grid.shown(shape))
    x, y = place.corner(sheets - 1, rows, columns)
    left, top = place.corner(sheets - 1, 0, 0)
    far_x, far_y = place.corner(0, 0, columns)
    points = {
        -1: [(left, y + 7), (x, y + 7)],
        -2: [(x + 8, top), (x + 8, y)],
        -3: [(far_x + 9, far_y), (x + 9, top + min(y - top, 20))],
    }
    return [Line(f"{name}:axis", points[axis], color=color, width=2, arrow="both")]


def other_blocks(name: str, place: Place, shape: Dims, stored: Dims) -> list[Mark]:
    """A note that stands for all but the first block of an array with more than three axes."""
    if len(shape) <= 3 or 0 in shape:
        return []
    blocks, color = math.prod(shape[:-3]), COLORS[name]
    virtual = blocks - math.prod(stored[:-3])
    text = f"block {dims((0,) * (len(shape) - 3), '[]', 7)} of {count(blocks)}"
    text += f"; {count(virtual)} are virtual" if virtual > 1 else "; 1 is virtual" * virtual
    box = (CENTRES[name] - PANEL / 2 + 10, place.grid.bottom + 12, PANEL - 20, 20)
    note = Shape(f"{name}:blocks", *box, text, fill=pale(color), color=color, size=SMALL, tip=text)
    note.stroke, note.dash = color, virtual > 0
    return [note]


def _edges(name: str, place: Place, sheets: int, rows: int, columns: int) -> list[Mark]:
    """The body of the block, which joins its first sheet to its last."""
    if sheets == 1:
        return []
    corners = [(0, 0, 0), (0, 0, columns), (sheets - 1, 0, columns)]
    corners += [(sheets - 1, rows, columns), (sheets - 1, rows, 0), (0, rows, 0), (0, 0, 0)]
    points = [place.corner(*corner) for corner in corners]
    return [Line(f"{name}:body", points, color="faint", width=1, fill="rule", opacity=0.6)]


def _index(i: int, limit: int) -> str:
    """Only the last index can be long, and Python also calls it -1."""
    return str(i) if i < limit else "−1"
