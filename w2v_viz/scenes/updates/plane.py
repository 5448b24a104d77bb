"""The vectors in a plane, with an arrow for each pull and push."""

import math
from functools import lru_cache
from typing import NamedTuple

from w2v_viz.scenes.marks import Action, Box, Line, Mark, Shape, Text
from w2v_viz.scenes.parts import button, heading, note, paragraph
from w2v_viz.scenes.room import Room, overlaps
from w2v_viz.scenes.theme import SMALL
from w2v_viz.scenes.typeset import Rich, Span, fit, symbol, width
from w2v_viz.scenes.updates.folding import Page
from w2v_viz.scenes.updates.inputs import input_lines
from w2v_viz.scenes.updates.layout import PLANE
from w2v_viz.scenes.updates.moment import Moment
from w2v_viz.scenes.updates.numbers import short
from w2v_viz.scenes.updates.projection import Point, Projection

CURRENT, HIDDEN, WORD, INPUT, OTHER = range(5)  # names get their places in this order
NAMED_NODES = 6  # of a longer path, the small plane names only the current node


class Dot(NamedTuple):
    """A vector in the plane: "v", "u" or "h"."""

    kind: str
    number: int
    at: Point
    name: str
    color: str
    rank: int
    tag: str = ""

    @property
    def key(self) -> str:
        return f"plane:{self.kind}:{self.number}"


def plane(m: Moment, page: Page, box: Box) -> list[Mark]:
    field = Box(box.x + 16, box.y + 32, box.w - 32, box.h - 62)
    view = m.stage.projection(m.event.example, tuple(page.outputs), field)
    dots = sorted(_inputs(m, view) + _outputs(m, view, page), key=lambda dot: dot.rank)
    arrows = _arrows(m, view, page)
    shapes = [_shape(dot) for dot in reversed(dots) if dot.kind != "h"]
    obstacles = [Box(shape.x, shape.y, shape.w, shape.h) for shape in shapes]
    for (x0, y0), (x1, y1) in (arrow.points for arrow in arrows):
        if abs(y1 - y0) < 12 or abs(x1 - x0) < 12:  # a slanted one's box is mostly empty
            obstacles.append(Box(min(x0, x1), min(y0, y1) - 3, abs(x1 - x0), abs(y1 - y0) + 6))
    if box is PLANE and m.x.nodes > NAMED_NODES:
        dots = [dot for dot in dots if dot.kind != "u" or dot.rank < OTHER]
    return [*m.kept(_backdrop, view, box), *arrows, *shapes, *_names(dots, obstacles, box)]


def reading() -> list[Mark]:
    """How to read the large plane, in the place of the small one."""
    text = (
        "A row u scores high when it points the way of h. So a row that should score higher is "
        "pulled along h, and one that should score lower is pushed against it. The inputs then "
        "move along e: towards the rows that were pulled, and away from those that were pushed."
    )
    return paragraph("reading", PLANE.x, PLANE.y + 24, PLANE.w - 8, text, "muted", 13)


def _backdrop(m: Moment, view: Projection, box: Box) -> list[Mark]:
    (x, y), left, right = view.origin.tolist(), box.x + 9, box.x + box.w - 9
    top, bottom = box.y + 12, box.y + box.h - 11
    inputs: Rich = [
        Span("● ", m.stage.input_role),
        f"v ÷ {short(view.shrink, 5)}" if view.shrink > 1 else "v",
        Span("   ■ ", "path" if m.x.nodes else "negative"),
        "u",
    ]
    title = "The true plane" if view.true else "The plane of h and e"
    gains = f"Δu × {short(view.u_gain, 6)},  e × {short(view.e_gain, 6)}"
    switch, hint = (
        ("Rows", "Show the rows") if box is not PLANE else ("Enlarge", "Enlarge the plane")
    )
    return [
        Shape("plane", *box, radius=8),
        Line("plane:x", [(left, y), (right, y)], color="rule"),
        Line("plane:y", [(x, top + 12), (x, bottom - 12)], color="rule"),
        heading("plane:title", left, top, title),
        button("plane:switch", right + 4, top, switch, Action("plane", hint=hint), "paper"),
        note("plane:key", left, bottom, inputs,
             tip="Dots are input rows, drawn to the same scale as h. Squares are output rows."),
        note("plane:gain", right, bottom, gains, "end",
             tip="An arrow is a step, drawn this many times as long."),
    ]  # fmt: skip


def _inputs(m: Moment, view: Projection) -> list[Dot]:
    """The inputs and h; in the true plane of a small model, all other words too."""
    stage, x = m.stage, m.x
    vectors = {int(x.inputs[i]): x.v(i, m.propagated) for i in input_lines(m)[0]}
    dots = [Dot("h", 0, view.v(x.h), "h", "accent", HIDDEN)] * m.projected
    everyone = dict(enumerate(m.weights[0])) if view.true and stage.trace.start else vectors
    for word, vector in everyone.items():
        rank = CURRENT if word == m.followed and m.k is None else INPUT
        color, rank = (stage.input_role, rank) if word in vectors else ("faint", OTHER)
        name = symbol(stage.words[word])
        dots.append(Dot("v", word, view.v(vector), name, color, rank, f"word:{word}"))
    return dots


def _outputs(m: Moment, view: Projection, page: Page) -> list[Dot]:
    """One dot for each row, even if it comes twice."""
    x, dots = m.x, {}
    for k in page.outputs:
        if not x.skipped[k]:
            turns = x.turns(k)
            rank = CURRENT if m.k in turns else WORD if k >= x.nodes else OTHER
            at, name = view.u(x.u(k, m.applied)), symbol(m.name(k))
            dots[turns[0]] = Dot("u", turns[0], at, name, m.role(k), rank, m.tag(k))
    return list(dots.values())


def _arrows(m: Moment, view: Projection, page: Page) -> list[Line]:
    x, arrows = m.x, []

    def add(key: str, start: Point, end: Point, color: str, bold: bool) -> None:
        if math.dist(start, end) > 7:  # or it would be all head
            arrows.append(
                Line(f"plane:{key}", [start, end], color=color, arrow="end",
                     width=2.25 if bold else 1.25, opacity=1 if bold else 0.75)
            )  # fmt: skip

    if m.projected:
        add("h", view.v(0 * x.h), view.v(x.h), "accent", True)
    for k in page.outputs:
        if k < m.graded:
            u, step = x.u_before[k], view.u_gain * x.g[k] * x.h
            add(f"step:{k}", view.u(u), view.u(u + step), m.role(k), k == m.k)
    if m.propagated:
        for i in input_lines(m)[0]:
            v = x.v_before[i]
            add(f"e:{i}", view.v(v), view.v(v + view.e_gain * x.e), m.stage.input_role, True)
    return arrows


def _shape(dot: Dot) -> Shape:
    size = 9 if dot.rank == CURRENT else 5 if dot.color == "faint" else 7
    return Shape(
        dot.key, dot.at[0] - size / 2, dot.at[1] - size / 2, size, size, fill=dot.color,
        stroke="panel", ellipse=dot.kind == "v", radius=1, tags=(dot.tag,),
        tip=f"{dot.kind} of {dot.name}",
    )  # fmt: skip


def _names(dots: list[Dot], obstacles: list[Box], panel: Box) -> list[Mark]:
    """Each name beside its dot, where it covers nothing; the lesser ones may find no place."""
    room = Room(Box(panel.x + 3, panel.y + 22, panel.w - 6, panel.h - 42), (3, 1))
    names: list[Mark] = []
    for dot in dots:
        bold = dot.rank <= HIDDEN
        text, spots = _spots(dot.name, bold)
        places = [Box(dot.at[0] + dx, dot.at[1] + dy, w, 14) for dx, dy, w in spots]
        best = room.take(place for place in places if not overlaps(place, obstacles))
        if bold and not best:
            best = room.take(sorted(places, key=lambda place: overlaps(place, obstacles)))
        if best:
            color = "muted" if dot.color == "faint" else dot.color
            names.append(
                Text(f"{dot.key}:name", best.x, best.y + 7, text, color=color, size=SMALL,
                     bold=bold, tags=[dot.tag] if dot.tag else [])
            )  # fmt: skip
    return names


@lru_cache(1024)
def _spots(name: str, bold: bool) -> tuple[Rich, list[tuple[float, float, float]]]:
    """A name as it is shown, and its possible (dx, dy, width) from its dot, the best first."""
    text = fit(name, 70, SMALL, bold)
    w = width(text, SMALL, bold)
    beside = (-w / 2, -19), (-w / 2, 5), (7, -7), (-7 - w, -7)
    corners = (4, -19), (4, 5), (-4 - w, -19), (-4 - w, 5)
    return text, [(dx, dy, w) for dx, dy in beside + corners]
