"""For a small vocabulary, the whole matrices, each touched row lit and tied to its close-up."""

import numpy as np

from w2v_viz.scenes.heatmaps import matrix
from w2v_viz.scenes.marks import Box, Line, Mark
from w2v_viz.scenes.parts import note
from w2v_viz.scenes.typeset import symbol, width
from w2v_viz.scenes.updates.folding import Page
from w2v_viz.scenes.updates.inputs import input_lines
from w2v_viz.scenes.updates.layout import (
    HEADINGS,
    INPUTS_END,
    LEFT,
    MATRIX_WIDTH,
    OUTPUTS_END,
    RIGHT,
    TOP,
)
from w2v_viz.scenes.updates.moment import Moment

TALLEST = 22  # row


def input_matrix(m: Moment) -> list[Mark]:
    stage, x, at = m.stage, m.x, m.stage.columns
    syn0 = m.weights[0]
    box = Box(LEFT, TOP, MATRIX_WIDTH, min(INPUTS_END - TOP, TALLEST * len(syn0)))
    marks = _matrix(m, "syn0", box, syn0, dict.fromkeys(x.inputs.tolist(), stage.input_role))
    for i, y in input_lines(m)[0].items():
        row = int(x.inputs[i])
        wide = width(symbol(stage.words[row]), 13, bold=True)
        end = max(box.x + box.w + 12, at.names - wide - 3), y
        marks.append(_tie(f"tie:in:{i}", box, len(syn0), row, end, stage.input_role))

    return marks


def output_matrices(m: Moment, page: Page) -> list[Mark]:
    x, at, rest, split = m.x, m.stage.columns, m.weights[1], m.stage.trace.tree_rows
    marks: list[Mark] = []
    parts = {"syn1": rest[:split], "syn1neg": rest[split:]}
    parts = {name: part for name, part in parts.items() if len(part)}
    height = (OUTPUTS_END - TOP + 20) / len(parts)
    for i, (name, part) in enumerate(parts.items()):
        top = TOP + i * height
        box = Box(RIGHT - MATRIX_WIDTH, top, MATRIX_WIDTH, min(height - 20, TALLEST * len(part)))
        own = [k for k in range(len(x.rows)) if x.matrix(k) == name and not x.skipped[k]]
        marks += _matrix(m, name, box, part, {int(x.rows[k]): m.role(k) for k in own})
        for k in filter(page.middles.__contains__, own):
            end = at.end, page.middles[k]
            marks.append(_tie(f"tie:out:{k}", box, len(part), int(x.rows[k]), end, m.role(k)))
    return marks


def _matrix(m: Moment, name: str, box: Box, values: np.ndarray, lit: dict[int, str]) -> list[Mark]:
    kind = "node" if name == "syn1" else "word"
    left = name == "syn0"
    return [
        note(f"head:{name}", box.x if left else RIGHT, box.y - (TOP - HEADINGS), name,
             "start" if left else "end", bold=True),
        *matrix(name, box, m.shown(values), m.stage.limits["v" if left else "u"], lit=lit,
                rows=() if kind == "node" else m.stage.symbols,
                columns=m.dimension_names, row_tags=[f"{kind}:{i}" for i in range(len(values))]),
    ]  # fmt: skip


def _tie(key: str, box: Box, rows: int, row: int, end: tuple[float, float], color: str) -> Line:
    edge = box.x + box.w + 1 if end[0] > box.x else box.x - 1
    start, bend = (edge, box.y + (row + 0.5) * box.h / rows), (edge + end[0]) / 2
    points = [start, (bend, start[1]), (bend, end[1]), end]
    return Line(key, points, color=color, width=1, curve=True, opacity=0.55)
