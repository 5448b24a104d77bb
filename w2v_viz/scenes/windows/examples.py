"""A card for each kind of model: the pivot amid its context, and arrows from input to target."""

from collections.abc import Sequence

from w2v_viz.engine.sampler import Token
from w2v_viz.engine.steps import windows as steps
from w2v_viz.scenes.marks import Line, Mark, Shape, Text
from w2v_viz.scenes.parts import heading, note
from w2v_viz.scenes.theme import LARGE, MARGIN, NORMAL, SMALL, WIDTH, pale
from w2v_viz.scenes.typeset import symbol, width
from w2v_viz.scenes.windows.moment import Moment
from w2v_viz.scenes.wording import many

TOP, HEIGHT = 252, 152
MIDDLE = TOP + 88
ROWS = 5  # context words on each side of a card
TITLES = {
    False: "CBOW: the context predicts the pivot",
    True: "Skip-gram: the pivot predicts each context word",
}


def draw(moment: Moment) -> list[Mark]:
    """The cards, with the examples made so far."""
    kinds, event = list(moment.passage.excerpt.batches), moment.event
    w = (WIDTH - 2 * MARGIN + 16) / len(kinds) - 16
    marks: list[Mark] = []
    for i, sg in enumerate(kinds):
        x, lit = MARGIN + (w + 16) * i, isinstance(event, steps.Example) and event.sg == sg
        marks += [
            Shape(f"card:{sg}", x, TOP, w, HEIGHT, radius=8, stroke="accent" if lit else ""),
            heading(f"card:{sg}:title", x + 12, TOP + 15, TITLES[sg]),
        ]
        if isinstance(event, steps.Tally):
            total = many(event.examples[sg], "example")
            marks.append(Text(f"total:{sg}", x + w / 2, MIDDLE, total, size=28, anchor="middle"))
        elif moment.context:
            made = 0
            if isinstance(event, steps.Example) and event.sg >= sg:  # CBOW's comes first
                made = event.number + 1 if sg else 1
            marks += _example(moment, sg, made, x, w)
    return marks


def _example(moment: Moment, sg: bool, made: int, left: float, w: float) -> list[Mark]:
    """One card's words, once it has made that many examples."""
    assert moment.window
    pivot, context = moment.window.pivot, moment.context
    middle, across = left + w / 2, min(150, w * 0.25)
    current = made - 1 if sg else None  # the context word that is the target
    count = f"example {made} of {len(context) if sg else 1}" * (made > 0)
    marks: list[Mark] = [
        note(f"made:{sg}", left + w - 12, TOP + 15, count, "end"),
        _chip(f"{sg}:pivot", pivot, middle, MIDDLE, across, 36, "pivot", made > 0 and not sg),
        Text(f"part:{sg}", middle, MIDDLE + 31, "input" if sg else "target", color="pivot",
             size=SMALL, anchor="middle"),
    ]  # fmt: skip
    before = sum(token.position < pivot.position for token in context)
    pitch = min(40, 120 / min(ROWS, max(before, len(context) - before)))
    for side, numbers in (-1, range(before)), (1, range(before, len(context))):
        x, shown = middle + side * min(260, w / 2 - 12 - across / 2), _shown(numbers, current)
        rows = len(shown) + (len(shown) < len(numbers))
        for row, n in enumerate(shown):
            y, key = MIDDLE + pitch * (row - (rows - 1) / 2), f"{sg}:{context[n].position}"
            chip = _chip(key, context[n], x, y, across, pitch * 0.88, "context", n == current)
            marks.append(chip)
            if n >= made if sg else not made:
                chip.fill, chip.stroke, chip.dash = "", "faint", True
                continue
            ends = [
                (x - side * (across / 2 + 3), y),
                (middle + side * (across / 2 + 3), MIDDLE + (y - MIDDLE) * 0.28),
            ]
            strong = current in (None, n)
            marks.append(
                Line(f"arrow:{key}", ends, arrow="start" if sg else "end", width=1.5 + strong,
                     color="faint" if not strong else "pivot" if sg else "context")
            )  # fmt: skip
        if rows > len(shown):
            y, more = MIDDLE + pitch * (rows - 1) / 2, f"+{len(numbers) - len(shown)} more"
            marks.append(note(f"more:{sg}:{side}", x, y, more, "middle"))
    return marks


def _shown(numbers: range, current: int | None) -> Sequence[int]:
    """All of one side's context words if they fit, or else the page with the current one."""
    if len(numbers) <= ROWS:
        return numbers
    page = numbers.index(current) // (ROWS - 1) if current is not None and current in numbers else 0
    return numbers[page * (ROWS - 1) :][: ROWS - 1]


def _chip(
    key: str, token: Token, x: float, y: float, w: float, h: float, color: str, solid: bool
) -> Shape:
    """A word centred on (x, y). The target is solid."""
    label = symbol(token.text)
    size = LARGE if h > 30 and width(label, LARGE, True) < w - 8 else NORMAL
    return Shape(
        f"example:{key}", x - w / 2, y - h / 2, w, h, label, size=size, bold=True, radius=7,
        fill=color if solid else pale(color), stroke=color, color="paper" if solid else color,
        tags=[f"word:{token.word}"],
    )  # fmt: skip
