"""a, b and the result side by side, cell by cell. Stored cells are solid and virtual ones pale."""

from w2v_viz.engine.broadcasting.operands import Dims
from w2v_viz.engine.broadcasting.rule import Broadcast
from w2v_viz.scenes.broadcast.clash import clash
from w2v_viz.scenes.broadcast.grid import BETWEEN, CENTRES, PANEL, TOP, Grid, Place
from w2v_viz.scenes.broadcast.notation import (
    COLORS,
    WRONG,
    applied,
    brief,
    cell_name,
    dims,
    named,
    sign,
)
from w2v_viz.scenes.broadcast.outline import axis_arrow, other_blocks, outline
from w2v_viz.scenes.broadcast.progress import Progress
from w2v_viz.scenes.marks import Mark, Shape, Text
from w2v_viz.scenes.theme import LARGE, pale
from w2v_viz.scenes.typeset import Rich, plain, width


def key(name: str, index: Dims) -> str:
    """The key of a cell, from its index along the drawn axes."""
    return f"{name}[{','.join(map(str, index[-3:]))}]"


class Blocks:
    """The lower part of the picture. The few cells on show are read once, when it is made."""

    def __init__(self, broadcast: Broadcast) -> None:
        self.broadcast, self.grid = broadcast, Grid.fitting(broadcast)
        shape = broadcast.shape
        self.places = {}
        self.values = {}
        for name, operand in broadcast.operands.items():
            own = broadcast.padded[name]
            largest = tuple(map(max, own, shape or own, strict=True))
            self.places[name] = Place(self.grid, name, largest)
            for index in self.grid.indices(own):
                self.values[name, index] = operand.read(operand.source(index))
        self.places["result"] = Place(self.grid, "result", broadcast.needed or ())
        for index in self.grid.indices(shape) if shape is not None else ():
            self.values["result", index] = broadcast.value(index)
        self.title_y = min(min(place.y for place in self.places.values()), TOP + 40) - 34

    def stored(self, name: str, index: Dims) -> Dims:
        """Where the cell of an operand that serves `index` is drawn."""
        source = self.broadcast.operands[name].source(index)
        return (0,) * (len(index) - len(source)) + source

    def marks(self, now: Progress, titles: dict[str, str]) -> list[Mark]:
        """The three arrays. `titles` replaces the names of rewritten operands."""
        op, middle = self.broadcast.op, (TOP + self.grid.bottom) / 2
        signs = {
            "a": "," if op.symbol.isidentifier() else sign(op),
            "b": "→" if op.in_place else "=",
        }
        marks: list[Mark] = []
        for name, text in signs.items():
            marks += self._operand(name, now, titles.get(name, name))
            x = CENTRES[name] + (PANEL + BETWEEN) / 2
            marks.append(Text(f"{name}:sign", x, middle, text, size=22, anchor="middle"))
        return marks + self._result(now)

    def _title(self, name: str, title: str, shape: str) -> Text:
        text: Rich = [named(name, title), f"  {shape}"]
        at = (CENTRES[name], self.title_y)
        return Text(f"{name}:title", *at, text, size=LARGE, anchor="middle", max_width=PANEL + 20)

    def _operand(self, name: str, now: Progress, title: str) -> list[Mark]:
        broadcast, place, color = self.broadcast, self.places[name], COLORS[name]
        own, operand = broadcast.padded[name], broadcast.operands[name]
        axes = range(-broadcast.ndim, 0)
        full = broadcast.shape or own
        current = tuple((full if (name, i) in now.stretched else own)[i] for i in axes)
        shape = current if now.padded else current[len(own) - len(operand.shape) :]
        hidden, cells = [], []
        for index in self.grid.indices(place.shape) if 0 not in own + current else ():
            stored = self.stored(name, index)
            # A virtual cell waits unseen on the cell it comes from, and glides out from there.
            at = tuple(i if i < length else 0 for i, length in zip(index, current, strict=True))
            cell = Shape(key(name, index), *place.box(at), fill=pale(color), size=self.grid.size)
            if at != index:
                cell.opacity = 0
                hidden.append(cell)
                continue
            value, source = self.values[name, stored], cell_name(title, operand.source(index))
            cell.label, cell.tip = brief(value), f"{source} = {value!s}"
            cell.tags = [f"reads:{key(name, stored)}"]
            if stored == index:
                cell.fill, cell.color, cell.bold = color, "paper", True
            else:
                cell.stroke, cell.color, cell.dash = color, color, True
                cell.tip = f"Virtual: not stored, but read from\n{cell.tip}"
            cells.append(cell)
        sizes = dims(operand.shape)
        both = f"{sizes} as {dims(shape)}"
        if shape != operand.shape and width(f"{title}  {both}", LARGE) < PANEL:
            sizes = both
        marks = [self._title(name, title, sizes), *outline(name, place, shape), *hidden, *cells]
        marks += other_blocks(name, place, shape, own)
        if now.axis is not None:
            hue = WRONG if now.axis in broadcast.clashes else "accent"
            marks += axis_arrow(name, place, shape, now.axis, hue)
        if now.cell is not None:
            marks.append(self._ring(name, "source", self.stored(name, now.cell)))
            marks.append(self._ring(name, "ring", now.cell))
        return marks

    def _result(self, now: Progress) -> list[Mark]:
        broadcast, place = self.broadcast, self.places["result"]
        shape, x = broadcast.needed, CENTRES["result"]
        if now.axis in broadcast.clashes and now.axis is not None:
            return [self._title("result", "no result", ""), *clash(broadcast, now.axis)]
        if shape is None or now.judged < broadcast.ndim:
            y = (TOP + self.grid.bottom) / 2 - 45
            unknown = Shape("result:unknown", x - 60, y, 120, 90, "?", color="muted", size=34)
            return [self._title("result", "result", ""), unknown]
        marks = [self._title("result", "result", dims(shape)), *outline("result", place, shape)]
        marks += [self._result_cell(index, now) for index in self.grid.indices(shape)]
        marks += other_blocks("result", place, shape, shape)
        if now.cell is not None:
            marks.append(self._ring("result", "ring", now.cell))
        return marks

    def _result_cell(self, index: Dims, now: Progress) -> Shape:
        box = self.places["result"].box(index)
        cell = Shape(key("result", index), *box, stroke="rule", color="muted", size=self.grid.size)
        if now.finished or index in now.computed:
            value, sides = self.values["result", index], self.broadcast.operands
            a, b = (cell_name(name, side.source(index)) for name, side in sides.items())
            formula = plain(applied(self.broadcast.op.assigning(), a, b))
            cell.label, cell.fill, cell.stroke = brief(value), COLORS["result"], ""
            cell.color, cell.bold = "paper", True
            cell.tip = f"{cell_name('result', index)} = {formula} = {value!s}"
            sources = [key(name, self.stored(name, index)) for name in sides]
            cell.tags, cell.lights = [f"reads:{k}" for k in sources], [cell.key, *sources]
            if now.warned and index[0] != index[1]:
                cell.fill, cell.stroke, cell.color = pale(WRONG), WRONG, WRONG
        elif index == now.next_cell:
            cell.label, cell.stroke = "?", COLORS["result"]
        elif now.refused and self.stored("a", index) != index:
            cell.fill, cell.stroke, cell.dash = pale(WRONG), WRONG, True
            cell.tip = "a has no room for this cell"
        return cell

    def _ring(self, name: str, role: str, index: Dims) -> Shape:
        x, y, w, h = self.places[name].box(index)
        box = (x - 1.5, y - 1.5, w + 3, h + 3)
        return Shape(f"{name}:{role}", *box, fill="", stroke="ink", stroke_width=2.5, radius=6)
