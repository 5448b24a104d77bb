"""The first page of a history: the word's roles, four charts, and what they come to."""

from itertools import groupby
from statistics import fmean

from w2v_viz.engine.steps.history import History
from w2v_viz.scenes.marks import Action, Box, Mark, Shape, Text
from w2v_viz.scenes.parts import note
from w2v_viz.scenes.theme import SMALL, pale
from w2v_viz.scenes.typeset import Rich, Span, width
from w2v_viz.scenes.updates.history.chart import Chart, trend
from w2v_viz.scenes.updates.history.findings import HINTS, findings, verdict
from w2v_viz.scenes.updates.history.header import Page, source
from w2v_viz.scenes.updates.layout import LEFT, RIGHT
from w2v_viz.scenes.updates.numbers import short
from w2v_viz.scenes.wording import many

ROLES_TOP, CHARTS_TOP, CHARTS_HEIGHT, FINDINGS_TOP = 31, 82, 220, 312
GAP = 22
MEASURES = {
    "gradient": ("Gradient size", "The length of the loss's gradient by the word's own rows"),
    "loss": ("Loss", "The example's loss; for a negative, that of its own output"),
}


def overview(history: History, role: str) -> Page:
    across = (RIGHT - LEFT + GAP) / 4
    boxes = [Box(LEFT + i * across, CHARTS_TOP, across - GAP, CHARTS_HEIGHT) for i in range(4)]
    marks = _roles(history, role) + _counts(history, role, boxes[0])
    for measure, box in zip(MEASURES, boxes[1:], strict=False):
        marks += _sample(history, role, measure, box)
    marks += _length(history, boxes[3])
    marks.append(Shape("card", LEFT, FINDINGS_TOP, RIGHT - LEFT, 124, radius=8))
    for i, (label, text) in enumerate(findings(history)):
        y = FINDINGS_TOP + 16 + 23 * i
        marks += [
            note(f"finding:{label}:name", LEFT + 76, y, label, "end"),
            Text(f"finding:{label}", LEFT + 86, y, text, size=13.5, max_width=RIGHT - LEFT - 92),
        ]  # fmt: skip
        if width(text, 13.5) + width(hint := HINTS[label], SMALL) < RIGHT - LEFT - 110:
            marks.append(note(f"hint:{label}", RIGHT - 10, y, hint, "end"))
    return verdict(history), marks


def _moves(history: History, role: str) -> str:
    """The rows that an update in this role moves."""
    settings = history.settings
    if role == history.input_role:
        return "its syn0 row, the word vector"
    rows = ["its path in syn1"] * (settings.hs and role != "negative")
    return " and ".join(rows + ["its syn1neg row"] * bool(settings.negative or settings.softmax))


def _roles(history: History, chosen: str) -> list[Mark]:
    marks: list[Mark] = []
    across = (RIGHT - LEFT + 8) / len(history.updates)
    for i, (role, count) in enumerate(history.updates.items()):
        x, w, on = LEFT + i * across, across - 8, role == chosen
        action = None if on else Action("role", role, "Click to follow the word in this role")
        title: Rich = [Span(f"As {role}", role, True), f": {many(count, 'update')}"]
        marks += [
            Shape(f"role:{role}", x, ROLES_TOP, w, 42, fill=pale(role) if on else "panel",
                  stroke=role if on else "", radius=6, action=action),
            Text(f"role:{role}:count", x + 10, ROLES_TOP + 13, title, size=13.5, max_width=w - 16,
                 action=action),
            note(f"role:{role}:rows", x + 10, ROLES_TOP + 30, f"moves {_moves(history, role)}",
                 max_width=w - 16, action=action),
        ]  # fmt: skip
    return marks


def _chart(history: History, key: str, box: Box, highest: float) -> Chart:
    return Chart(key, box, (history.checkpoints[0].epoch, history.checkpoints[-1].epoch), highest)


def _counts(history: History, chosen: str, box: Box) -> list[Mark]:
    chart = _chart(history, "updates", box, max(history.updates.values()))
    marks = chart.frame("Updates so far", "all of them, by role", "Counted, not sampled")
    for role in history.updates:
        points = [(c.epoch, float(c.updates[role])) for c in history.checkpoints]
        marks += chart.line(role, points, role, role == chosen, f"As {role}")
    return marks


def _sample(history: History, role: str, measure: str, box: Box) -> list[Mark]:
    """A dot for each recorded window, at the mean of its updates."""
    recorded = history.recorded[role]
    visits = [list(group) for _, group in groupby(recorded, lambda update: update.visit)]
    points = [(own[0].epoch, fmean(getattr(u, measure) for u in own)) for own in visits]
    chart = _chart(history, measure, box, max((value for _, value in points), default=0))
    title, meaning = MEASURES[measure]
    note = source(len(recorded), history.updates[role])
    marks = chart.frame([f"{title}, as ", Span(role, role)], note, meaning)
    marks += chart.line("trend", trend(points), role, True, "The mean of the dots nearby")
    for (update, *others), (epoch, value) in zip(visits, points, strict=True):
        x, y = chart.place(epoch, value)
        mean = f", the mean of a window's {len(others) + 1} updates" * bool(others)
        marks.append(
            Shape(f"{measure}:{update.visit}", x - 3, y - 3, 6, 6, fill=role, ellipse=True,
                  opacity=0.45, tags=[f"visit:{update.visit}"],
                  tip=f"{measure} {short(value)} in epoch {int(epoch) + 1}{mean}",
                  action=Action("update", update, "Click to step through it"))
        )  # fmt: skip
    return marks


def _length(history: History, box: Box) -> list[Mark]:
    own = [(c.epoch, c.length) for c in history.checkpoints]
    peers = [(c.epoch, c.peer_length) for c in history.checkpoints]
    chart = _chart(history, "length", box, max(value for _, value in own + peers))
    note: Rich = [Span("this word", "accent", True), ", and the median word"]
    return [
        *chart.frame("Vector length", note, f"Measured at {len(own)} moments of the run"),
        *chart.line("peers", peers, "muted", False, "The median length of all word vectors"),
        *chart.line("own", own, "accent", True, "The length of its syn0 row"),
    ]
