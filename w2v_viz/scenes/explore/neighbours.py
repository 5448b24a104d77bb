"""A word's nearest neighbours, each with its cosine and its vector, and where all the rest lie."""

import numpy as np

from w2v_viz.scenes.explore.shared import Strips, bar, crowding, name
from w2v_viz.scenes.marks import Action, Line, Mark, Shape
from w2v_viz.scenes.parts import button, heading, note, paragraph
from w2v_viz.scenes.scene import Frame, Sight
from w2v_viz.scenes.theme import MARGIN, SMALL, WIDTH
from w2v_viz.scenes.typeset import Rich, number, numeral, word
from w2v_viz.unit import unit
from w2v_viz.vectors.vectors import Vectors

MOST = 15  # neighbours that fit
_NAMES, _ONE, _STRIPS = 140, 380, 424  # the words' width; the x of cosine 1, and of the strips
_TOP, _BOTTOM, _FLOOR = 42, 346, 412  # of the rows, and of the histogram


def neighbours(vectors: Vectors, query: str, topn: int, sort: bool) -> Sight:
    """The `topn` nearest words. With `sort`, strips put the query's lowest values first."""
    nearest = vectors.most_similar(query, topn=topn)
    cosines = vectors.most_similar(query, topn=None)
    rest = np.delete(np.arange(len(vectors)), [vectors.index(w) for w in [query, *dict(nearest)]])
    rows = [(query, float(cosines[vectors.index(query)]), "pivot")]
    rows += [(text, cosine, "context") for text, cosine in nearest]
    if len(rest):
        middle = rest[np.argpartition(cosines[rest], len(rest) // 2)[len(rest) // 2]]
        rows.append((vectors.words[middle], float(cosines[middle]), "faint"))

    # The axis runs on under the words, unless negative bars need that room.
    scale = 178 if rows[-1][1] > -0.2 else 108
    zero = _ONE - scale
    by = unit(vectors[query]) if sort else None
    strips = Strips(_STRIPS, WIDTH - MARGIN - _STRIPS, vectors.vector_size, by)
    pitch = min(34, (_BOTTOM - _TOP) / (len(rows) - 0.2))
    marks = _axis(zero, scale) + _headings(query, zero, vectors.vector_size, sort)
    for i, (text, cosine, color) in enumerate(rows):
        y = _TOP + pitch * (i + 0.25 * (i > 0) + 0.55 * (color == "faint"))
        ink = {"context": "ink", "faint": "muted"}.get(color, color)
        key = str(vectors.index(text))
        marks += [
            name(vectors, text, MARGIN, y, _NAMES, ink, large=i == 0),
            *bar(key, zero, y, scale, cosine, color),
            strips.strip(f"strip:{key}", y, pitch - 5, unit(vectors[text]), text),
        ]
    marks += strips.legend(_FLOOR + 14)
    if len(rest):
        marks += _histogram(cosines[rest], zero, scale, rows[-1][0])
    frame = Frame(marks, _caption(vectors, query, nearest))
    return Sight(f"Neighbours of {query}", frame, nearest)


def _caption(vectors: Vectors, query: str, nearest: list[tuple[str, float]]) -> Rich:
    if not vectors[query].any():
        return [word(query, "pivot"), " is all zeros. It has no direction, so every cosine is 0."]
    text, cosine = nearest[0]
    return [
        f"Of the {len(vectors) - 1:,} other words, ", word(text, "context", 120),
        " points most nearly the same way as ", word(query, "pivot", 120),
        f": their cosine is {number(cosine, 2)}. ",
        crowding(vectors)
        or "Words that keep the same company get similar vectors, even when they are opposites.",
    ]  # fmt: skip


def _headings(query: str, zero: float, size: int, sort: bool) -> list[Mark]:
    order: Rich = (
        ["sorted by the values of ", word(query, max_width=90)] if sort else "in stored order"
    )
    return [
        heading("words", MARGIN, 12, "Word"),
        heading("cosines", zero, 12, ["Cosine with ", word(query)], _STRIPS - zero - 12),
        heading("vectors", _STRIPS, 12, [f"Vector at length 1: {size} values, ", order], 360),
        button("sort", WIDTH - MARGIN, 12, "Unsort" if sort else "Sort", Action("sort", not sort)),
    ]


def _axis(zero: float, scale: float) -> list[Mark]:
    marks: list[Mark] = []
    for tick in -1, -0.5, 0, 0.5, 1:
        x, label = zero + scale * tick, numeral(f"{tick:zg}")
        top = _TOP - 14 if tick == 0 else _FLOOR
        marks += [
            Line(f"tick:{label}", [(x, top), (x, _FLOOR + 4)], width=1),
            note(f"at:{label}", x, _FLOOR + 14, label, "middle"),
        ]
    return [*marks, Line("axis", [(zero - scale, _FLOOR), (_ONE, _FLOOR)], width=1)]


def _histogram(cosines: np.ndarray, zero: float, scale: float, median: str) -> list[Mark]:
    """The words that the list leaves out, on the axis of its bars."""
    counts, edges = np.histogram(cosines, 80, (-1, 1))
    marks: list[Mark] = []
    for i in np.flatnonzero(counts):
        h = max(1, 44 * counts[i] / counts.max())
        tip = f"{counts[i]:,} with a cosine from {number(edges[i])} to {number(edges[i + 1])}"
        box = zero + scale * edges[i], _FLOOR - h, scale / 40, h
        marks.append(Shape(f"bin:{i}", *box, fill="faint", radius=0, tip=tip))
    contrast: Rich = [
        f"The histogram holds the {len(cosines):,} words not listed, on the bars' own axis. ",
        "For contrast, ", word(median), " is their median.",
    ]  # fmt: skip
    wide = WIDTH - MARGIN - _STRIPS
    return marks + paragraph("rest", _STRIPS, _BOTTOM + 32, wide, contrast, "muted", SMALL)
