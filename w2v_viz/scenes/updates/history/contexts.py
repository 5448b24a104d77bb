"""The second page of a history: the words and the sentences that moved the word's vector."""

from w2v_viz.engine.steps.history import History, Update
from w2v_viz.scenes.marks import Action, Mark, Shape, Text
from w2v_viz.scenes.parts import note
from w2v_viz.scenes.theme import SMALL
from w2v_viz.scenes.typeset import Rich, Span, symbol, width, word
from w2v_viz.scenes.updates.history.header import Page, name, source
from w2v_viz.scenes.updates.layout import LEFT, RIGHT
from w2v_viz.scenes.updates.numbers import percent, short
from w2v_viz.scenes.wording import many

LINES, TOP, PITCH = 12, 88, 30
MET, STEPS = 262, 470  # the left edges of the second and third columns


def contexts(history: History, _role: str) -> Page:
    role, total = history.input_role, history.updates[history.input_role]
    if not total:
        return [name(history), f" was never the {role} of an example, so nothing moved it."], []
    sample = source(len(history.recorded[role]), total)
    marks = _title("moved", LEFT, "Moved it most, by summed step", sample)
    marks += _title("met", MET, "Predicted with it most often", source(total, total))
    marks += _title("steps", STEPS, "Largest single steps", sample)
    color = "context" if history.settings.sg else "pivot"
    moved = [
        (c.word, c.moved, short(c.moved, 2), f"{c.recorded:,} of its {c.updates:,} recorded")
        for c in history.contexts[:LINES]
    ]
    met = [
        (target, float(count), f"{count:,}", f"{percent(count / total)} of the updates")
        for target, count in list(history.predicted.items())[:LINES]
    ]
    marks += _bars("moved", LEFT, MET - 24, moved, color) + _bars(
        "met", MET, STEPS - 24, met, color
    )
    largest = sorted(history.recorded[role], key=lambda update: -update.moved)[:LINES]
    for i, update in enumerate(largest):
        y, action = TOP + PITCH * i, Action("update", update, "Click to step through it")
        tip = f"Epoch {int(update.epoch) + 1}, at α = {short(update.alpha)}"
        marks += [
            Text(f"steps:{i}:size", STEPS, y, short(update.moved, 2), size=SMALL, tip=tip),
            Text(f"steps:{i}", STEPS + 50, y, _excerpt(history, update), color="muted", size=13,
                 max_width=RIGHT - STEPS - 50, tip=tip, action=action,
                 tags=[f"target:{update.target}"]),
        ]  # fmt: skip
    why = "A step is large when the model is surprised, and early, while α is high."
    if 10 * len(history.recorded[role]) < total:
        why = "The sample is small, so take the first and last columns as examples, not a ranking."
    different = many(len(history.predicted), "different word")
    when = f" moves only when it helps to predict a word: {different} in this run. {why}"
    caption: Rich = ["The vector of ", name(history), when]
    return caption, marks


def _title(key: str, x: float, title: str, remark: str) -> list[Mark]:
    return [
        Text(f"{key}:title", x, 42, title, size=13, bold=True),
        note(f"{key}:note", x, 59, remark, max_width=236),
    ]


def _bars(
    key: str, left: float, right: float, lines: list[tuple[str, float, str, str]], color: str
) -> list[Mark]:
    """Each line is a word, its value, the value as text, and a tooltip. The first is largest."""
    marks: list[Mark] = []
    room = right - left - 96 - max((width(line[2], SMALL) for line in lines), default=0)
    for i, (target, value, text, tip) in enumerate(lines):
        y, tags = TOP + PITCH * i, [f"target:{target}"]
        w = max(1, room * value / (lines[0][1] or 1))
        marks += [
            Text(f"{key}:{i}", left, y, symbol(target), color=color, size=13, max_width=86,
                 tags=tags),
            Shape(f"{key}:{i}:bar", left + 90, y - 6, w, 12, fill=color, radius=2, opacity=0.7,
                  tip=tip),
            Text(f"{key}:{i}:value", left + 95 + w, y, text, size=SMALL, tip=tip),
        ]  # fmt: skip
    return marks


def _excerpt(history: History, update: Update) -> Rich:
    """The word and its target in their sentence, with as much around them as fits."""
    trace = history.traces[update.role]
    window = trace.visits[update.visit].window
    assert window
    if history.settings.sg:
        own, target = window.pivot, window.context[trace.examples.locate(update.example)[1]]
    else:
        own, target = next(t for t in window.context if t.word == history.index), window.pivot
    colors = {own: "accent", target: "context" if history.settings.sg else "pivot"}
    low, high = sorted((own.position, target.position))

    def line(positions: set[int]) -> list[Rich]:
        parts: list[Rich] = []
        for t in (t for t in window.tokens if t.position in positions):
            parts += ["… "] * (bool(parts) and t.position - 1 not in positions)
            parts += [word(t.text, colors[t], 110) if t in colors else Span(symbol(t.text)), " "]
        return parts

    def remoteness(at: int) -> tuple[bool, int]:
        return not low < at < high, min(abs(at - low), abs(at - high))

    shown = {low, high}
    for position in sorted((token.position for token in window.tokens), key=remoteness):
        if width(line(shown | {position}), 13) > RIGHT - STEPS - 50:
            break
        shown.add(position)
    return line(shown)
