"""The sentence, with the pivot and its context marked."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

from w2v_viz.engine.sampler import Token, Window
from w2v_viz.scenes.marks import Action, Line, Mark, Shape, Text
from w2v_viz.scenes.parts import button, note
from w2v_viz.scenes.theme import pale
from w2v_viz.scenes.typeset import symbol, width
from w2v_viz.scenes.updates.layout import LEFT, RIGHT, SENTENCE
from w2v_viz.scenes.updates.moment import Moment
from w2v_viz.scenes.updates.numbers import percent
from w2v_viz.scenes.wording import many

START, GAP, SIZE = LEFT + 106, 3, 15


def sentence(m: Moment, can_be_pivot: Callable[[Token], bool], history: bool) -> list[Mark]:
    stage, window = m.stage, m.window
    model = "Skip-gram" if stage.settings.sg else "CBOW"
    count = f"{m.x.visit + 1:,} of {len(stage.trace.visits):,}"
    place = f"{'pivot' if stage.word is None else 'window'} {count}" if window else "given example"
    marks: list[Mark] = [
        Text("model", LEFT, SENTENCE - 7, model, size=13, bold=True),
        note("place", LEFT, SENTENCE + 8, place, max_width=102),
    ]
    end = float(RIGHT)
    if history:
        action = Action("history", hint="Go to the watched word's history")
        marks.append(back := button("history", RIGHT, SENTENCE, "History", action))
        end = back.x - 4
    return marks + (_tokens(m, window, can_be_pivot, end) if window else _given(m))


@lru_cache(1024)
def _width(text: str) -> float:
    return min(130, width(symbol(text), SIZE, bold=True) + 12)


def _chip(key: str, x: float, text: str, role: str, word: int | None) -> Shape:
    return Shape(
        key, x, SENTENCE - 13, _width(text), 26, symbol(text), size=SIZE, radius=6,
        fill=pale(role) if role else "paper", color=role or "muted", bold=bool(role),
        tags=() if word is None else (f"word:{word}",),
    )  # fmt: skip


def _given(m: Moment) -> list[Mark]:
    """The words of an example that was given by hand."""
    stage = m.stage
    marks: list[Mark] = []
    x = float(START)
    for i, word in enumerate(m.x.inputs.tolist()):
        if x > RIGHT - 390:
            more = f"+{many(len(m.x.inputs) - i, 'word')}"
            marks.append(Text("token:more", x + 4, SENTENCE, more, color="muted"))
            x += width(more) + 8
            break
        marks.append(_chip(f"token:{i}", x, stage.words[word], stage.input_role, word))
        x += _width(stage.words[word]) + GAP
    arrow = Line("predicts", [(x + 5, SENTENCE), (x + 35, SENTENCE)], color="muted", arrow="end")
    target = _chip("token:target", x + 42, stage.words[m.x.target], stage.target_role, m.x.target)
    return [*marks, arrow, target]


def _tokens(
    m: Moment, window: Window, can_be_pivot: Callable[[Token], bool], end: float
) -> list[Mark]:
    roles = {token.position: "context" for token in window.context}
    roles[window.pivot.position] = "pivot"
    current = None
    if m.stage.settings.sg and m.projected:
        current = window.context[m.stage.trace.examples.locate(m.event.example)[1]]
    shown = _fitting(window, current or window.pivot, end - START)

    marks: list[Mark] = []
    x, last = float(START), None
    for token in shown:
        opens = token is window.tokens[0] and window.opens_line
        if token.position - 1 != last and not opens:
            marks.append(Text(f"gap:{token.position}", x, SENTENCE, "…", color="muted"))
            x += 18
        role = roles.get(token.position, "")
        chip = _chip(f"token:{token.position}", x, token.text, role, token.word)
        if role == "pivot" or token == current:
            chip.stroke, chip.stroke_width = role, 2
        if token.word is None:
            chip.tip = "Not in the vocabulary: the window closes up over it."
        elif not token.kept:
            chip.tip = f"Dropped by subsampling, which keeps {percent(token.probability)} of them."
        if token.word is not None and role != "pivot" and can_be_pivot(token):
            chip.action = Action("pivot", token, "Click to make this the pivot")
        marks.append(chip)
        if not token.kept:
            ends = [(x + 5, SENTENCE + 1), (x + chip.w - 5, SENTENCE + 1)]
            marks.append(Line(f"dropped:{token.position}", ends, color="muted", width=1))
        x, last = x + chip.w + GAP, token.position
    if not (shown[-1] is window.tokens[-1] and window.closes_line):
        marks.append(Text("gap:end", x, SENTENCE, "…", color="muted"))
    return marks


def _fitting(window: Window, current: Token, room: float) -> list[Token]:
    """The tokens that fit on a line: the pivot, then its context, then the rest, nearest first."""
    pivot = window.pivot.position
    context = {token.position for token in window.context}

    def rank(token: Token) -> tuple[bool, bool, int]:
        at = token.position
        return at not in (pivot, current.position), at not in context, abs(at - pivot)

    chosen: list[Token] = []
    for token in sorted(window.tokens, key=rank):
        trial = sorted([*chosen, token], key=lambda token: token.position)
        runs = len(list(groupby(token.position - i for i, token in enumerate(trial))))
        if sum(_width(token.text) + GAP for token in trial) + 18 * (runs + 1) > room:
            break
        chosen = trial
    return chosen
