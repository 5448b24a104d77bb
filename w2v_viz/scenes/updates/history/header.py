"""The line above every page of a history: which run it is of, and the way to the other pages."""

import math
from collections.abc import Sequence

from w2v_viz.engine.steps.history import History
from w2v_viz.scenes.marks import Action, Mark, Shape
from w2v_viz.scenes.parts import button, note
from w2v_viz.scenes.theme import pale
from w2v_viz.scenes.typeset import Rich, Span, word
from w2v_viz.scenes.updates.layout import LEFT, RIGHT, STATUS

TRIAL = "Try this word's updates on the model's present weights instead"

Page = tuple[Rich, list[Mark]]  # a caption and a picture


def name(history: History) -> Span:
    """The watched word, for a sentence."""
    return word(history.word, "accent", 110)


def source(recorded: int, total: int) -> str:
    """What a figure rests on."""
    if recorded == total:
        return f"all {total:,} updates"
    return f"a sample: {recorded:,} of {total:,} updates"


def header(history: History, pages: Sequence[str], page: int, has_updates: bool) -> list[Mark]:
    buttons = [button("trial", RIGHT, STATUS, "Trial", Action("trial", hint=TRIAL))]
    for step, label in reversed(list(enumerate([*pages, "Updates"] if has_updates else pages))):
        action, fill = Action("page", step), pale("accent") if step == page else "panel"
        buttons.append(button(f"page:{label}", buttons[-1].x - 4, STATUS, label, action, fill))
    first, last = (history.checkpoints[i].epoch for i in (0, -1))
    first, last = int(first) + 1, max(int(first) + 1, math.ceil(last))
    epochs = f"epoch {first:,}" if first == last else f"epochs {first:,} to {last:,}"
    epochs += f" of the model's {history.epochs:,}" * (history.epochs > last)
    model = "skip-gram" if history.settings.sg else "CBOW"
    kind: Rich = [Span("Recorded", "ink", True), f" in a real run of {model}, {epochs}"]
    room = buttons[-1].x - LEFT - 8
    return [
        note("kind", LEFT, STATUS, kind, max_width=room),
        *buttons,
        Shape("rule", LEFT, STATUS + 13, RIGHT - LEFT, 1, fill="rule", radius=0),
    ]
