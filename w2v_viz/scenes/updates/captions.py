"""A sentence for each step, which says why; and the quiz question."""

import re

import numpy as np

from w2v_viz.engine.steps import update as steps
from w2v_viz.scenes.scene import Question
from w2v_viz.scenes.typeset import Rich, Span, number
from w2v_viz.scenes.updates.moment import Moment
from w2v_viz.scenes.updates.numbers import percent
from w2v_viz.scenes.wording import many

SIGNS = "g > 0", "g < 0", "g = 0"


def say(text: str, **names: Rich) -> Rich:
    """The text with each <name> filled in. Users' words go in `names`, so they are never read."""
    return [names[part] if i % 2 else part for i, part in enumerate(re.split(r"<(\w+)>", text))]


def caption(m: Moment) -> Rich:
    k = m.k or 0
    match m.event:
        case steps.Pivot():
            return _pivot(m)
        case steps.Project():
            return _project(m)
        case steps.Propagate():
            return _propagate(m)
        case steps.Score():
            text = _score(m, k)
        case steps.Gradient():
            text = _gradient(m, k)
        case steps.Adjust():
            text = _adjust(m, k)
        case steps.Skip():
            text = _skip(m, k)
        case _:
            text = _softmax(m, k)
    return say(text, target=m.target, output=m.output(k))


def _pivot(m: Moment) -> Rich:
    stage, window = m.stage, m.window
    if not window:
        given = Span(many(len(m.x.inputs), "input word"), stage.input_role, True)
        text = "From <given> the model is to predict <target>. What follows makes that likelier."
        return say(text, given=given, target=m.target)
    text = f"<pivot> is the pivot, and a radius of {window.radius} gives it <context>."
    if stage.settings.sg:
        text += " Skip-gram predicts each from the pivot, in an example of its own."
    else:
        text += " CBOW predicts the pivot from its context."
    if stage.role == "context":
        text += " <word> is in the context."
    elif stage.role == "negative":
        text += " <word> will be drawn as a negative."
    context = Span(many(len(window.context), "context word"), "context", True)
    pivot = m.word(window.pivot.word or 0, "pivot")
    return say(text, pivot=pivot, context=context, word=m.word(m.followed, stage.role))


def _project(m: Moment) -> Rich:
    stage, inputs = m.stage, m.x.inputs
    how = "mean" if stage.settings.cbow_mean else "sum"
    text = f"h is the {how} of the {len(inputs):,} input rows of syn0."
    if len(inputs) == 1:
        text = "The only input is <only>, so h is its row of syn0."
    text += " It is all that the model has to go on when it predicts <target>."
    return say(text, only=m.word(inputs[0], stage.input_role), target=m.target)


def _score(m: Moment, k: int) -> str:
    x = m.x
    if k < x.nodes:
        return (
            "Node <output> asks: left or right? The more its row u agrees with h, the likelier "
            f"left is. It gives left {percent(x.p[k])} and right {percent(1 - x.p[k])}."
        )
    who = "is the real target" if x.labels[k] else "was drawn at random, as a negative"
    if x.turns(k)[0] != k:
        who = "was drawn again, and its row already has the change from last time"
    return (
        f"<output> {who}. Does it belong here? The more its row u agrees with h, the surer the "
        f"model is of that: it says {percent(x.p[k])}."
    )


def _gradient(m: Moment, k: int) -> str:
    x, label = m.x, m.x.labels[k]
    if k < x.nodes:
        way, given = ("left", x.p[k]) if label else ("right", 1 - x.p[k])
        text = f"<target> lies to the {way} of node <output>, and the model gives {way} "
        text += f"{'only ' if given < 0.5 else ''}{percent(given)}."
    else:
        text = f"The {'target' if label else 'negative'} <output> should get {100 * label}%, "
        text += f"and the model gives it {percent(x.p[k])}."
    if x.g[k] == 0:
        return f"{text} With no error, g is zero and nothing will move."
    sign, move = ("positive", "pulls u along") if x.g[k] > 0 else ("negative", "pushes u against")
    return f"{text} So g, the error times α, is {sign}: it {move} h."


def _adjust(m: Moment, k: int) -> str:
    x = m.x
    text = "First e collects g u, the step that this row asks of the inputs."
    if not x.u_before[k].any():
        text = "This row is still all zero, so it adds nothing to e."
    if (x.u_before[k] == x.u_after[k]).all():
        return f"{text} The step g h is too small to change the row of <output>."
    effect = "raises" if x.g[k] > 0 else "lowers"
    return f"{text} Then the row of <output> takes its own step, g h, which {effect} its score."


def _skip(m: Moment, k: int) -> str:
    if m.x.skipped[k]:
        return (
            "This negative is <target> itself. Pushing the target away would undo what it has "
            "just learnt, so the draw is skipped, and not replaced."
        )
    return (
        f"f = {number(m.x.f[k], 2)} is off the end of word2vec.c's sigmoid table, which runs from "
        "−6 to 6. So node <output> is skipped, whether its answer is right or wrong."
    )


def _softmax(m: Moment, k: int) -> str:
    words, given = len(m.x.rows), percent(m.x.p[k])
    if isinstance(m.event, steps.ScoreAll):
        return (
            f"The full softmax scores all {words:,} words, since each probability is a share of "
            f"their sum. It gives the target, <target>, {given}."
        )
    if isinstance(m.event, steps.GradientAll):
        return (
            f"<target> should get 100%, and the model gives it {given}. So its row will be pulled "
            "along h, and every other row pushed back, each as hard as its word was thought likely."
        )
    return (
        f"All {words:,} output rows add their share to e and then move, for this one example. "
        "That cost is what the tree and the negatives avoid."
    )


def _propagate(m: Moment) -> Rich:
    stage, x = m.stage, m.x
    if not x.e.any():
        why = "the shares add up to nothing"
        if not x.u_before.any():
            why = "the output rows were all zero, as they are at the start"
        return f"e is zero, because {why}. So syn0 does not move in this example."
    words, times = np.unique(x.inputs, return_counts=True)
    whose = "the syn0 row of <word>" if len(x.inputs) == 1 else "each input's row of syn0"
    text = f"Last, {whose} gets e, the sum of all the pulls and pushes."
    if len(x.inputs) == 1:
        text += " That row is its word vector: this is the step in which it learns."
    elif stage.settings.cbow_mean:
        text += f" With the mean, that is {len(x.inputs):,} times the true step."
    if times.max() > 1:
        often = "twice" if times.max() == 2 else f"{times.max()} times"
        text += f" <word> is an input {often}, so it gets e {often}."
    return say(text, word=m.word(words[times.argmax()], stage.input_role))


def question(m: Moment) -> Question | None:
    """Asked when f and p are on show, and the label and g are not."""
    x, k = m.x, m.k
    if k is None or not isinstance(m.event, steps.Score | steps.ScoreAll) or x.saturated[k]:
        return None
    if m.stage.settings.softmax and m.event.example % 2:  # or it would always be the target
        k = int(np.argmax(np.where(x.labels, -1, x.p)))
    label, prompt = int(x.labels[k]), "Which sign will g have for <output>?"
    if k < x.nodes:
        way = "left" if label else "right"
        prompt = f"The path turns {way} here, and p = σ(f) is P(left). {prompt}"
        why = f"The turn is to the {way}"
    else:
        why = "<output> is the target" if label else "<output> is not the target"
    why += (
        f", so the label is {label}. g = (label − p) α, and label − p is {number(label - x.p[k])}."
    )
    answer = SIGNS[0 if x.g[k] > 0 else 1 if x.g[k] < 0 else 2]
    prompted, explained = (say(text, output=m.output(k)) for text in (prompt, why))
    return Question(prompted, [answer], explained, choices=SIGNS)
