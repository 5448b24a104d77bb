"""The line of text twice: as it was written, with each token's draw, and closed up."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from w2v_viz.engine.sampler import Token
from w2v_viz.engine.steps import windows as steps
from w2v_viz.scenes.marks import Action, Box, Line, Mark, Shape, Text
from w2v_viz.scenes.parts import note
from w2v_viz.scenes.theme import LARGE, MARGIN, NORMAL, SMALL, WIDTH, pale
from w2v_viz.scenes.typeset import symbol, width, word
from w2v_viz.scenes.windows.moment import Moment

LEFT, RIGHT = 84, WIDTH - MARGIN - 14  # beyond them: the rows' names, and "…"
GAUGE, FLOOR = 30, 84  # the top and bottom of the gauges
WRITTEN, CLOSED, HEIGHT = 122, 186, 32  # of the two rows of tokens
GAP, NARROWEST, WIDEST = 5, 38, 130
SHORT = 21  # no more tokens fit in a row


Positions = range | np.ndarray


class Place(NamedTuple):
    """Where a token stands in its row."""

    token: Token
    box: Box


def draw(moment: Moment) -> list[Mark]:
    """Both rows, the gauges above them and the window's bracket below."""
    passage = moment.passage
    size, padding = _style(moment)
    written = _row(moment, passage.line, WRITTEN, size, padding)
    kept = passage.excerpt.kept_in(range(passage.line.start, moment.decided))
    if moment.closed:
        closed = _row(moment, kept, CLOSED, size, padding)
    else:  # they wait under their own places
        closed = {
            at: Place(token, box._replace(y=CLOSED))
            for at, (token, box) in written.items()
            if at < moment.decided and token.kept
        }

    thinned = passage.excerpt.sampler.settings.sample > 0
    names = {"keep": FLOOR + 11, "draw": FLOOR + 27} if thinned else {}
    names |= {"text": WRITTEN + 16, "kept": CLOSED + 16}
    marks: list[Mark] = [
        note(f"name:{name}", MARGIN, y, name, bold=True) for name, y in names.items()
    ]
    for at, place in written.items():
        marks += (_gauge(moment, place) if thinned else []) + _written(moment, place, size)
        if at in closed:
            (a, top), (b, low) = (
                (place.box.centre, WRITTEN + HEIGHT),
                (closed[at].box.centre, CLOSED),
            )
            points = [(a, top), (a, top + 18), (b, low - 18), (b, low)]
            marks.append(Line(f"link:{at}", points, curve=True, color=moment.role(at) or "faint"))
    marks += [_chip(moment, place, "kept", size) for place in closed.values()]
    marks += _ellipses("text", written, passage.line)
    if moment.closed:
        marks += _ellipses("kept", closed, kept)
    return marks + _bracket(moment, closed)


def kept_keys(marks: list[Mark]) -> list[str]:
    """The keys of the closed-up row's tokens."""
    return [mark.key for mark in marks if mark.key.startswith("kept:")]


def _style(moment: Moment) -> tuple[float, float]:
    """The text size and padding: as large as lets the whole line fit."""
    line, sampler = moment.passage.line, moment.passage.excerpt.sampler
    texts = [sampler.token(at).text for at in line] if len(line) <= SHORT else []
    for style in (20, 40), (LARGE, 28), (LARGE, 16):
        if texts and sum(_width(text, *style) + GAP for text in texts) <= RIGHT - LEFT:
            return style
    return NORMAL, 10


@lru_cache(1024)
def _width(text: str, size: float, padding: float) -> float:
    return max(NARROWEST, min(WIDEST, width(word(text), size)) + padding)


def _row(
    moment: Moment, positions: Positions, top: float, size: float, padding: float
) -> dict[int, Place]:
    """As many tokens around the anchor as fit, in the middle of the row."""
    middle = min(bisect_left(positions, moment.anchor), len(positions) - 1)
    near = range(max(0, middle - SHORT), min(len(positions), middle + SHORT + 1))
    chosen, room = [], RIGHT - LEFT + GAP + 0.0
    for i in sorted(near, key=lambda i: abs(i - middle)):
        token = moment.passage.excerpt.sampler.token(int(positions[i]))
        w = _width(token.text, size, padding)
        if w + GAP > room:
            break
        chosen.append((token, w))
        room -= w + GAP
    places, x = {}, LEFT + room / 2
    for token, w in sorted(chosen, key=lambda pair: pair[0].position):
        places[token.position] = Place(token, Box(x, top, w, HEIGHT))
        x += w + GAP
    return places


def _gauge(moment: Moment, place: Place) -> list[Mark]:
    """A bar as high as the keep probability, and a dot at the draw: inside the bar is kept."""
    token, at, x = place.token, place.token.position, place.box.centre
    current, decided = token == moment.token, at < moment.decided
    if not (current or decided):
        return [Shape(f"gauge:{at}", x - 11, GAUGE, 22, FLOOR - GAUGE, radius=3)]
    if token.word is None:
        return [note(f"keep:{at}", x, FLOOR + 11, "–", "middle")]
    h, ink = max(1, token.probability * (FLOOR - GAUGE)), "ink" if current else "muted"
    marks: list[Mark] = [
        Shape(f"gauge:{at}", x - 11, GAUGE, 22, FLOOR - GAUGE, radius=3),
        Shape(f"chance:{at}", x - 11, FLOOR - h, 22, h, radius=3, fill=pale("path"), stroke="path"),
    ]
    numbers = {"keep": (token.probability, FLOOR + 11)}
    if token.probability < 1:
        numbers["draw"] = token.draw, FLOOR + 27
        y = FLOOR - token.draw * (FLOOR - GAUGE)
        fill = "accent" if not decided else "path" if token.kept else "negative"
        marks.append(Shape(f"dot:{at}", x - 5, y - 5, 10, 10, ellipse=True, fill=fill))
    return marks + [
        Text(f"{name}:{at}", x, y, f"{value:.2f}", size=SMALL, anchor="middle", color=ink,
             bold=current, tip=f"{value:.6g}")
        for name, (value, y) in numbers.items()
    ]  # fmt: skip


def _written(moment: Moment, place: Place, size: float) -> list[Mark]:
    token, chip = place.token, _chip(moment, place, "text", size)
    if token.kept or token.position >= moment.decided:
        return [chip]
    color = "muted" if token.word is None else "negative"
    chip.fill, chip.color, chip.stroke, chip.dash = "paper", color, color, True
    if token.word is not None:
        hint = "Click to make this the pivot, in an epoch that keeps it"
        chip.action = Action("pivot", token.position, hint)
    x, y = place.box.centre, WRITTEN + HEIGHT + 12
    return [
        chip,
        Text(f"gone:{token.position}", x, y, "×", size=LARGE, anchor="middle", color=color),
    ]


def _chip(moment: Moment, place: Place, row: str, size: float) -> Shape:
    token, role = place.token, moment.role(place.token.position)
    chip = Shape(
        f"{row}:{token.position}", *place.box, symbol(token.text),
        size=size, radius=7, fill=pale(role) if role else "panel", stroke=role or "faint",
        color=role or "ink", bold=bool(role), tip=f"{token.text}: not in the vocabulary",
    )  # fmt: skip
    if role == "pivot" and row == "kept":
        chip.fill, chip.color = role, "paper"
    if token.word is not None:
        count = moment.passage.excerpt.sampler.network.vocabulary.counts[token.word]
        chip.tags, chip.tip = [f"word:{token.word}"], f"{token.text}: count {count:,}"
        chip.action = Action("pivot", token.position, "Click to make this the pivot")
    return chip


def _ellipses(row: str, places: dict[int, Place], positions: Positions) -> list[Mark]:
    if not places:
        return []
    first, last = places[min(places)].box, places[max(places)].box
    sides = {
        "before": (min(places) > positions[0], first.x - 11),
        "after": (max(places) < positions[-1], last.x + last.w + 11),
    }
    return [
        Text(f"{side}:{row}", x, first.y + HEIGHT / 2, "…", color="muted", anchor="middle")
        for side, (more, x) in sides.items()
        if more
    ]


def _bracket(moment: Moment, closed: dict[int, Place]) -> list[Mark]:
    """Each neighbour's distance from the pivot, and a bracket over those within the radius."""
    if not moment.window or isinstance(moment.event, steps.Radius):
        return []
    places, y = list(closed.values()), CLOSED + HEIGHT + 5
    pivot, radius = list(closed).index(moment.anchor), moment.window.radius
    first, last = places[max(0, pivot - radius)], places[min(len(places) - 1, pivot + radius)]
    left, right = first.box.x, last.box.x + last.box.w
    corners = [(left, y - 3), (left, y + 2), (right, y + 2), (right, y - 3)]
    marks: list[Mark] = [Line("bracket", corners, color="context", width=2)]
    for i, place in enumerate(places):
        distance = abs(i - pivot)
        if distance <= moment.passage.excerpt.sampler.settings.window:
            color = moment.role(place.token.position) or "muted"
            marks.append(
                Text(f"distance:{place.token.position}", place.box.centre, y + 13,
                     str(distance or "pivot"), color=color, size=SMALL, anchor="middle",
                     bold=distance <= radius)
            )  # fmt: skip
    return marks
