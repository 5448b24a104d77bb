"""The output side of the network: a line for each row that h meets, with its numbers."""

from w2v_viz.engine.steps import update as steps
from w2v_viz.scenes.marks import Line, Mark, Shape, Text
from w2v_viz.scenes.parts import heading, note
from w2v_viz.scenes.theme import SMALL, pale
from w2v_viz.scenes.typeset import Rich, Span, symbol
from w2v_viz.scenes.updates.folding import Page
from w2v_viz.scenes.updates.inputs import E_Y, H_Y, wire
from w2v_viz.scenes.updates.layout import HEADINGS
from w2v_viz.scenes.updates.moment import Moment
from w2v_viz.scenes.updates.numbers import cell, percent, rough, short
from w2v_viz.scenes.wording import many

# Each column, with its decimals and its width.
NUMBERS = ("f", 2, 37), ("p", 2, 34), ("label", 0, 30), ("g", 4, 48), ("loss", 2, 32)


def outputs(m: Moment, page: Page) -> list[Mark]:
    wires = [line for k, y in page.outputs.items() for line in _wires(m, k, y)]
    marks: list[Mark] = [
        *sorted(wires, key=lambda line: (line.width, line.color != "rule")),
        *_headings(m, page),
    ]
    if m.k is not None:
        at, y, height = m.stage.columns, page.middles[m.k], min(page.pitch, 32)
        box = at.u - 3, y - height / 2, at.end - at.u + 3, height
        marks.append(Shape("current", *box, fill=pale(m.role(m.k))))
    for k, y in page.outputs.items():
        turns = sum(turn < m.applied for turn in m.x.turns(k))
        state = k < m.scored, k < m.graded, k < m.applied, turns, k == m.k, _in_hand(m, k)
        marks += m.kept(_line, k, y, page.pitch, by=state)
        if k >= m.x.nodes:
            marks += m.kept(_word, k, y, page.pitch, by=state)
    return marks + _folds(m, page)


def _in_hand(m: Moment, k: int) -> bool:
    return m.k is not None and (k == m.k or m.stage.settings.softmax) and not m.x.skipped[k]


def _wires(m: Moment, k: int, y: float) -> list[Line]:
    at, color = m.stage.columns, m.role(k) if _in_hand(m, k) else ""
    hidden, row = at.h + at.strip, (at.u, y)
    if color and isinstance(m.event, steps.Adjust | steps.AdjustAll):
        return [
            wire(f"wire:out:{k}", (hidden, H_Y), row),
            wire(f"wire:e:{k}", row, (hidden, E_Y), color, k != m.k),
        ]
    return [] if m.x.skipped[k] else [wire(f"wire:out:{k}", (hidden, H_Y), row, color, k != m.k)]


def _headings(m: Moment, page: Page) -> list[Mark]:
    at, softmax = m.stage.columns, m.stage.settings.softmax
    matrices = {m.x.matrix(k) for k in page.outputs}
    rows = "u" if m.stage.trace.start else f"{matrices.pop()}: u" if len(matrices) == 1 else "u"
    if min(page.outputs) < m.x.nodes:
        words = "Huffman path, with P so far"
    else:
        words = "P(word | inputs)" if softmax else "word, and σ(f) against its label"
    marks: list[Mark] = [
        heading("head:u", at.u, HEADINGS, rows),
        heading("head:change", at.change, HEADINGS, "Δu"),
        note("head:words", (at.words + at.end) / 2, HEADINGS, words, "middle", bold=True),
    ]  # fmt: skip
    names = "f", "p" if softmax else "σ(f)", "label", "g", "loss"
    for name, x in zip(names, at.numbers, strict=True):
        marks.append(note(f"head:{name}", x, HEADINGS, name, "end", bold=True))
    return marks


def _line(m: Moment, k: int, y: float, pitch: float) -> list[Mark]:
    x, at, role = m.x, m.stage.columns, m.role(k)
    height, tags, in_hand = min(24, pitch - 3), (m.tag(k),), _in_hand(m, k)
    if x.skipped[k]:
        return [note(f"skipped:{k}", at.u + 2, y, "skipped: this negative is the target")]
    name = f"{x.matrix(k)}[{x.rows[k] if k < x.nodes else symbol(m.name(k))}]"
    graded, moving = k < m.graded, in_hand and k < m.applied and not x.saturated[k]
    computing = k == m.k and graded and k >= m.applied
    marks: list[Mark] = [
        m.strip(f"u:{k}", at.u, y, height, x.u(k, m.applied), name, "u",
                stroke=role if moving else "rule", tags=tags),
        m.strip(f"change:{k}", at.change, y, height, x.g[k] * x.h if graded else None, f"Δ{name}",
                "change", stroke=role if computing else "rule"),
    ]  # fmt: skip
    known = [x.f[k], x.p[k]] * (k < m.scored) + [x.labels[k], x.g[k], x.losses[k]] * graded
    for value, (column, decimals, room), right in zip(known, NUMBERS, at.numbers, strict=False):
        current = k == m.k
        text = "skipped" if column == "g" and x.saturated[k] else cell(value, decimals, room)
        marks.append(
            Text(f"{column}:{k}", right - 11 * (column == "label"), y, text,
                 color=role if current and column == "g" else "ink" if in_hand else "muted",
                 size=SMALL, anchor="end", bold=current, tip=f"{column} = {short(value, 6)}")
        )  # fmt: skip
    return marks


def _word(m: Moment, k: int, y: float, pitch: float) -> list[Mark]:
    """An output word, and a bar for its p with a tick where the label wants it."""
    x, at, role = m.x, m.stage.columns, m.role(k)
    left, right, height = at.words + 92, at.end - 46, min(10, pitch - 7)
    marks: list[Mark] = [
        Text(f"output:{k}", at.words + 4, y, symbol(m.name(k)), size=13, max_width=84,
             color="muted" if x.skipped[k] else role, bold=x.rows[k] == m.followed or k == m.k,
             tags=(m.tag(k),), tip="the target" if x.labels[k] else "not the target")
    ]  # fmt: skip
    if x.skipped[k]:
        return marks
    track = left, y - height / 2, right - left, height
    marks.append(Shape(f"track:{k}", *track, fill="rule", radius=2))
    if k < m.scored:
        filled = max(1, (right - left) * float(x.p[k]))
        marks += [
            Shape(f"bar:{k}", left, y - height / 2, filled, height, fill=role, radius=2),
            Text(f"share:{k}", at.end - 2, y, rough(x.p[k]), size=SMALL, anchor="end",
                 tip=percent(x.p[k])),
        ]  # fmt: skip
    if k < m.graded:
        goal = right if x.labels[k] else left
        marks.append(Line(f"goal:{k}", [(goal, y - 7), (goal, y + 7)], color="ink", width=2))
    return marks


def _folds(m: Moment, page: Page) -> list[Mark]:
    """The lines that stand for folded outputs."""
    x, at, middles = m.x, m.stage.columns, page.middles.values()
    marks: list[Mark] = []
    for side, folded, y in (
        ("above", page.above, min(middles) - page.pitch),
        ("below", page.below, max(middles) + page.pitch),
    ):
        nodes = sum(k < x.nodes for k in folded)
        parts = [Span(f"+{many(nodes, 'node')} ", "path", True)] * bool(nodes)
        parts += [Span(f"+{many(len(folded) - nodes, 'word')} ", "", True)] * (len(folded) > nodes)
        state: Rich = "done" if side == "above" else "to come"
        if m.stage.settings.softmax:
            state = "each with a row that moves too"
            if m.scored and folded:
                share = rough(x.p[folded].sum())
                marks.append(Text("share:rest", at.end - 2, y, share, size=SMALL, anchor="end"))
        elif side == "above" and nodes == x.nodes > 0:
            state = ["done: the tree gives ", m.target, f" {percent(x.reach[-1])}"]
        if folded:
            marks.append(note(f"fold:{side}", at.u + 2, y, [parts, state]))
    return marks
