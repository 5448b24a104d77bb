"""The third page of a history: the word's nearest neighbours, from first to last."""

from itertools import pairwise

import numpy as np

from w2v_viz.engine.steps.history import History
from w2v_viz.scenes.marks import Line, Mark, Shape, Text
from w2v_viz.scenes.parts import note
from w2v_viz.scenes.theme import SMALL, pale
from w2v_viz.scenes.typeset import Rich, number, symbol
from w2v_viz.scenes.updates.history.header import Page, name
from w2v_viz.scenes.updates.layout import LEFT, RIGHT
from w2v_viz.scenes.wording import figures, many

SHARES = 0, 0.1, 0.25, 0.5, 0.75, 1  # of the run; most changes come early
TOP, PITCH, GAP, COUNTS = 88, 35, 16, 56


def neighbours(history: History, _role: str) -> Page:
    columns = list({id(c): c for c in map(history.checkpoint, SHARES)}.values())
    final = dict(columns[-1].neighbours)
    across = (RIGHT - COUNTS - LEFT + GAP) / len(columns)
    w = min(across - GAP, 180)
    lefts = np.linspace(LEFT, RIGHT - COUNTS - w, len(columns)).tolist()
    marks: list[Mark] = []
    places: list[dict[str, tuple[float, float]]] = []
    for i, (checkpoint, x) in enumerate(zip(columns, lefts, strict=True)):
        title = figures(checkpoint.epoch, 2 + (checkpoint.epoch >= 10))
        title = f"After {title} epoch{'s' * (title != '1')}"
        updates = many(checkpoint.updates[history.input_role], "update")
        marks += [
            Text(f"column:{i}", x, 42, title if i else "At the start", size=13, bold=True,
                 max_width=w + 12),
            note(f"column:{i}:updates", x, 59, updates, max_width=w + 8,
                 tip="Of its vector, so far"),
        ]  # fmt: skip
        places.append({})
        for rank, (near, cosine) in enumerate(checkpoint.neighbours):
            key, y, stays = f"near:{i}:{rank}", TOP + PITCH * rank, near in final
            tags, places[-1][near] = [f"near:{near}"], (x, y)
            marks += [
                Shape(f"{key}:box", x, y - 12, w, 24, fill=pale("accent") if stays else "panel",
                      tags=tags),
                Text(key, x + 5, y, symbol(near), color="accent" if stays else "muted", size=13,
                     max_width=w - 40, lights=tags),
                note(f"{key}:cosine", x + w - 4, y, number(round(cosine, 2), 2), "end",
                 tip=f"cosine {number(cosine, 4)}"),
            ]  # fmt: skip
    for i, (before, after) in enumerate(pairwise(places)):
        for rank, (near, end) in enumerate(after.items()):
            if start := before.get(near):
                color = "accent" if near in final else "faint"
                marks.append(Line(f"stay:{i}:{rank}", [(start[0] + w, start[1]), end], color=color))
    marks.append(note("counts", RIGHT, 59, "count", "end"))
    for rank, count in enumerate(history.neighbour_counts):
        text = f"{count:,}" if count < 10**6 else f"{count / 1e6:.1f}M"
        marks.append(
            Text(f"count:{rank}", RIGHT, TOP + PITCH * rank, text, size=SMALL, anchor="end")
        )
    chance = "" if columns[0].epoch else " The first are chance, as vectors start at random."
    caption: Rich = [
        "The words nearest to ", name(history), f", by cosine.{chance} Those that it ends with are"
        f" lit: {history.settled} of the {len(final)} were there half way through.",
    ]  # fmt: skip
    return caption, marks
