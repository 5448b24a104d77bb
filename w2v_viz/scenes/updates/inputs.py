"""The input side of the network: rows of syn0 make h, and e flows back to them."""

from w2v_viz.engine.steps import update as steps
from w2v_viz.scenes.marks import Line, Mark, Text
from w2v_viz.scenes.parts import heading, note
from w2v_viz.scenes.theme import SMALL
from w2v_viz.scenes.typeset import symbol
from w2v_viz.scenes.updates.layout import (
    HEADINGS,
    INPUTS_END,
    LEFT,
    MATRIX_WIDTH,
    MOST_INPUTS,
    TOP,
    lines,
)
from w2v_viz.scenes.updates.moment import Moment

H_Y, E_Y = TOP + 36, TOP + 104  # the middles of h and e


def wire(
    key: str,
    start: tuple[float, float],
    end: tuple[float, float],
    color: str = "",
    thin: bool = False,
) -> Line:
    """A connection of the network. With a colour, something flows along it now."""
    middle = (start[0] + end[0]) / 2
    points = [start, (middle, start[1]), (middle, end[1]), end]
    return Line(
        key, points, curve=True, color=color or "rule", width=2 if color and not thin else 1.25
    )


def input_lines(m: Moment) -> tuple[dict[int, float], float]:
    """The middle of each input that is shown, by its place in the example; and their pitch."""
    places = list(range(len(m.x.inputs)))
    folded = len(places) > MOST_INPUTS
    if folded:
        places = sorted(
            sorted(places, key=lambda i: m.x.inputs[i] != m.followed)[: MOST_INPUTS - 1]
        )
    middles, pitch = lines(len(places) + folded, INPUTS_END)
    shift = max(0, H_Y - (middles[0] + middles[-1]) / 2)  # a few inputs line up with h
    return {i: y + shift for i, y in zip(places, middles, strict=False)}, pitch


def inputs(m: Moment) -> list[Mark]:
    return m.kept(_rows, isinstance(m.event, steps.Project), by=m.propagated) + _hidden_layer(m)


def _rows(m: Moment, projecting: bool) -> list[Mark]:
    stage, x, at, role = m.stage, m.x, m.stage.columns, m.stage.input_role
    middles, pitch = input_lines(m)
    room = at.names - LEFT - (MATRIX_WIDTH + 14) * bool(stage.trace.start)
    marks: list[Mark] = [heading("head:v", at.v, HEADINGS, "v" if stage.trace.start else "syn0: v")]
    for i, y in middles.items():
        index, edge = int(x.inputs[i]), (at.v + at.strip, y)
        text, tags = symbol(stage.words[index]), (f"word:{index}",)
        if m.propagated:
            marks.append(wire(f"wire:back:{i}", (at.h, E_Y), edge, role))
        marks += [
            wire(f"wire:in:{i}", edge, (at.h, H_Y), role if projecting else ""),
            Text(f"input:{i}", at.names, y, text, color=role, size=13 if pitch > 17 else SMALL,
                 anchor="end", bold=index == m.followed, max_width=room, tags=tags),
            m.strip(f"v:{i}", at.v, y, min(24, pitch - 3), x.v(i, m.propagated), f"syn0[{text}]",
                    "v", stroke=role if m.propagated else "rule", tags=tags),
        ]  # fmt: skip
    if more := len(x.inputs) - len(middles):
        y = max(middles.values()) + pitch
        marks.append(note("input:more", at.v, y, f"+{more:,} more"))
    return marks


def _hidden_layer(m: Moment) -> list[Mark]:
    x, at = m.x, m.stage.columns
    made_of = "v" if len(x.inputs) == 1 else "mean" if m.stage.settings.cbow_mean else "sum"
    adding = isinstance(m.event, steps.Adjust | steps.AdjustAll)
    middle = at.h + at.strip / 2
    return [
        Text("head:h", middle, H_Y - 22, f"h = {made_of}", color="accent", size=13, bold=True,
             anchor="middle", tip="The hidden layer: word2vec.c's neu1"),
        m.strip("h", at.h, H_Y, 24, x.h if m.projected else None, "h", "v",
                stroke="accent" if m.projected else "faint"),
        m.strip("e", at.h, E_Y, 24, x.e_after(m.applied) if m.projected else None, "e", "change",
                stroke="accent" if adding or m.propagated else "faint"),
        Text("head:e", middle, E_Y + 23, "e = Σ g u", color="accent", size=13, bold=True,
             anchor="middle", tip="The step for the inputs: word2vec.c's neu1e"),
    ]  # fmt: skip
