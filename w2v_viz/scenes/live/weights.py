"""A few rows of syn0 and of the output matrix, side by side."""

from w2v_viz.scenes.live.readings import Readings, Rows
from w2v_viz.scenes.marks import Action, Heatmap, Mark, Text
from w2v_viz.scenes.parts import button, heading, legend
from w2v_viz.scenes.theme import MARGIN, SMALL
from w2v_viz.scenes.typeset import Span, symbol

_TOP, _PITCH = 244, 15
_LABELS, _CELLS = 62, 150  # widths


def heatmaps(readings: Readings) -> list[Mark]:
    right = MARGIN + _LABELS + _CELLS + 10
    marks = _matrix(readings, readings.inputs, MARGIN) + _matrix(readings, readings.outputs, right)
    if other := readings.other_outputs:
        action = Action("outputs", other, f"Click to show {other}")
        marks.append(button("outputs", right + _LABELS - 6, 425, other, action))
    return marks


def _matrix(readings: Readings, rows: Rows, left: float) -> list[Mark]:
    name, (height, size), (shown, columns) = rows.name, rows.shape, rows.values.shape
    x, tags = left + _LABELS, [f"word:{index}" for index in rows.words]
    part = f"{shown} of {height:,} rows" + (f", {columns} columns" if columns < size else "")
    title = heading(f"{name}:title", left, _TOP - 12, [Span(name, "ink"), f": {part}"], 212)
    marks: list[Mark] = [
        title,
        Heatmap(name, x, _TOP, _CELLS, shown * _PITCH, rows.values, limit=rows.limit, name=name,
                rows=rows.labels, row_tags=tags, stroke="rule"),
        *legend(f"{name}:legend", x, 425, _CELLS, rows.limit),
    ]  # fmt: skip
    for i, label in enumerate(rows.labels):
        followed = bool(rows.words) and rows.words[i] in readings.neighbours
        color = "pivot" if followed else "muted" if rows.words else "path"
        marks.append(
            Text(f"{name}:row:{i}", x - 5, _TOP + _PITCH * (i + 0.5), symbol(label),
                 color=color, size=SMALL, anchor="end", max_width=_LABELS - 4, tags=tags[i : i + 1])
        )  # fmt: skip
    return marks
