"""The lines of small print: what kind of update this is, what it moves, and the colour scales."""

import math

import numpy as np

from w2v_viz.scenes.marks import Action, Mark, Shape
from w2v_viz.scenes.parts import button, heading, legend, note
from w2v_viz.scenes.theme import SMALL
from w2v_viz.scenes.typeset import Rich, Span, numeral, width
from w2v_viz.scenes.updates.layout import CARD, FATE, LEFT, LEGENDS, MOST_DIMENSIONS, RIGHT, STATUS
from w2v_viz.scenes.updates.moment import SCALES, Moment
from w2v_viz.scenes.updates.numbers import short
from w2v_viz.scenes.wording import many


def status(m: Moment) -> list[Mark]:
    touched = _rows_touched(m)
    room = RIGHT - LEFT - width(touched, SMALL) - 16
    return [
        note("kind", LEFT, STATUS, _kind(m), max_width=room),
        note("touched", RIGHT, STATUS, touched, "end"),
        note("fate", LEFT, FATE, _fate(m), max_width=RIGHT - LEFT),
        Shape("rule", LEFT, FATE + 11, RIGHT - LEFT, 1, fill="rule", radius=0),
    ]


def _strong(text: str) -> Span:
    return Span(text, "ink", bold=True)


def _kind(m: Moment) -> Rich:
    trace, alpha = m.stage.trace, f"α = {short(m.x.alpha)}"
    epoch = f"epoch {trace.visits[m.x.visit].epoch + 1}"
    if trace.kind == "trial":
        kind: Rich = [
            _strong("Trial"),
            f" on copied rows, at {'the starting ' * bool(m.window)}{alpha}",
        ]
    elif trace.kind == "recorded":
        kind = [_strong("Recorded"), f" in {epoch} of a real run, at {alpha}"]
    else:
        kind = [_strong("Applied"), f" {f'in {epoch}' if m.window else 'to the model'}, at {alpha}"]
    return [kind, f". {m.stage.note}"]


def _rows_touched(m: Moment) -> Rich:
    """The cost of an example, which is why the tree and the negatives exist."""
    x, settings, words = m.x, m.stage.settings, len(m.stage.words)
    touched = x.nodes + len(np.unique(x.rows[x.nodes :]))
    rows = m.stage.trace.tree_rows + words * (len(x.rows) > x.nodes)
    usual: list[Rich] = ["all V"] * settings.softmax
    if settings.hs:
        usual += [f"log₂ V ≈ {math.log2(words):.0f}", ", " * bool(settings.negative)]
    if settings.negative:
        usual += [f"k + 1 = {len(x.rows) - x.nodes}"]
    return ["Touches ", _strong(f"{touched:,} of {rows:,}"), " output rows (", usual, ")"]


def _fate(m: Moment) -> Rich:
    """Which of the followed word's rows this pivot's examples move, and why."""
    stage, word = m.stage, m.followed
    examples = stage.trace.of_visit(m.x.visit)
    parts: list[Rich] = []

    is_input = any(word in x.inputs for x in examples)
    moved = any((x.v_before != x.v_after)[x.inputs == word].any() for x in examples)
    targets = any(x.target == word for x in examples)
    if is_input:
        why = "it is an input" if moved else "its step is zero"
    elif targets:
        why = f"{'it' if stage.settings.sg else 'a CBOW pivot'} is only predicted"
    else:
        why = "it is no input"
    parts.append(_verdict("syn0 row", moved, why))

    changed = [(x, (x.u_before != x.u_after).any(axis=1)) for x in examples]
    if stage.settings.hs:
        path = stage.trace.vocabulary.tree.path(word)
        nodes = {
            row for x, moves in changed for row in x.rows[: x.nodes][moves[: x.nodes]].tolist()
        }
        count = len(nodes.intersection(path))
        why = "" if targets or not count else " (shared)"
        parts.append(["syn1 path rows: ", _strong(f"{count} of {len(path)} move"), why])
    if stage.settings.negative or stage.settings.softmax:
        labels, moved = set(), False
        for x, moves in changed:
            own = x.nodes + np.flatnonzero(((x.rows == word) & ~x.skipped)[x.nodes :])
            labels.update(x.labels[own].tolist())
            moved = moved or bool(moves[own].any())
        other = "a wrong word" if stage.settings.softmax else "a negative"
        why = "as " + " and ".join([other, "the target"][label] for label in sorted(labels)[::-1])
        why = why if moved else "its step is zero" if labels else "it is no output"
        parts.append(_verdict("syn1neg row", moved, why))
    name = m.word(word, stage.role)
    return [
        "Rows of ",
        name,
        " in this window" * (len(examples) > 1),
        ":  ",
        parts[0],
        *([" · ", part] for part in parts[1:]),
    ]


def _verdict(row: str, moved: bool, why: str) -> Rich:
    return [f"{row} ", _strong("moves" if moved else "stays"), f" ({why})"]


def legends(m: Moment) -> list[Mark]:
    """The three colour ranges, and which dimensions the strips show."""
    marks: list[Mark] = []
    x, names, limits = CARD.x + 8, ("v, h", "u", "Δu, e"), m.stage.limits
    ends = [width(numeral(f"-{limit:.3g}{limit:.3g}"), SMALL) + 10 for limit in limits.values()]
    bar = min(44, (RIGHT - 280 - x - sum(ends)) / 3)
    for (of, limit), name, numbers in zip(limits.items(), names, ends, strict=True):
        marks.append(heading(f"scale:{of}", x, LEGENDS, name))
        x += width(name, SMALL, bold=True) + 6
        marks += legend(f"legend:{of}", x, LEGENDS, numbers + bar, limit, SCALES[of])
        x += numbers + bar + 12
    size, shown = len(m.x.h), m.dimensions
    if len(shown) == size:
        label, x = many(size, "dimension"), RIGHT
    else:
        label, x = f"dims {shown.start}–{shown[-1]} of {size:,}", RIGHT - 52
        pages = range(0, size, MOST_DIMENSIONS)
        for turn, sign, right in (-1, "‹", RIGHT - 24), (1, "›", RIGHT):
            first = pages[(pages.index(shown.start) + turn) % len(pages)]
            action = Action("dimensions", first, f"Show the dimensions from {first} on")
            marks.append(button(f"page:{turn}", right, LEGENDS, sign, action))
    return [*marks, note("dimensions", x, LEGENDS, label, "end")]
