"""A map of many words to zoom into, beside the true neighbours of one of them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from w2v_viz.scenes.explore.shared import bar, crowding, name
from w2v_viz.scenes.marks import Action, Mark, Points, Shape
from w2v_viz.scenes.parts import heading, note, paragraph
from w2v_viz.scenes.scene import Frame, Sight
from w2v_viz.scenes.theme import MARGIN, SMALL, WIDTH
from w2v_viz.scenes.typeset import Rich, Span, number, word
from w2v_viz.unit import unit
from w2v_viz.vectors.projection import along, pca
from w2v_viz.vectors.vectors import Vectors

Pairs = Sequence[tuple[str, str]]  # an axis runs from the first words to the second

_MAP = (MARGIN + 18, 4, 650, 412)
_LIST = 696


class Layout(NamedTuple):
    """Words with their places, and what those mean. `place` adds a word, where that is possible."""

    words: list[str]
    xy: np.ndarray
    meaning: Rich
    across: Rich = ""
    up: Rich = ""
    place: Callable[[np.ndarray], np.ndarray] | None = None
    crossed: bool = False  # zero means something, so the axes are drawn


def by_pca(vectors: Vectors, words: list[str]) -> Layout:
    """The words on the plane along which they spread most."""
    rows = unit(vectors[words])
    plane = pca(rows)
    x, y = plane.shares(rows)
    meaning = (
        f"PCA finds the plane along which these words spread most. It shows {x + y:.0%} of their "
        f"variance and hides {max(0, 1 - x - y):.0%}, so words that look close may be far apart."
    )
    labels = f"First component: {x:.1%} of the variance", f"Second component: {y:.1%}"
    return Layout(words, plane.project(rows), meaning, *labels, plane.project)


def by_tsne(words: list[str], xy: np.ndarray) -> Layout:
    """The words where `projection.tsne` has put them."""
    meaning = (
        "t-SNE tries to keep each word beside its nearest neighbours. The sizes of clusters and "
        "the gaps between them mean little."
    )
    return Layout(words, xy, meaning, "The axes of t-SNE mean nothing")


def by_pairs(vectors: Vectors, words: list[str], x: Pairs, y: Pairs) -> Layout:
    """The words at their cosines with two directions, each the mean step of some pairs."""
    starts_and_ends = (zip(*pairs, strict=True) for pairs in (x, y))
    plane = along(*(vectors.direction(ends, starts) for starts, ends in starts_and_ends))
    between = number(round(plane.axes[0] @ plane.axes[1], 2), 2)
    meaning = (
        "A word's place is its cosine with the step along each axis. The axes are drawn at right "
        f"angles; their true cosine is {between}."
    )
    xy = plane.project(unit(vectors[words]))
    return Layout(words, xy, meaning, _ends(x), _ends(y), plane.project, crossed=True)


def _ends(pairs: Pairs) -> Rich:
    start, end = (word(", ".join(side), "accent", 105) for side in zip(*pairs, strict=True))
    return [start, "   ←  cosine  →   ", end]


def word_map(
    vectors: Vectors, layout: Layout, query: str, topn: int, chosen: bool, working: str = ""
) -> Sight:
    """The map, with `query` and its neighbours marked. `working` says what is on its way.

    They are added to it where possible, unless the user has `chosen` its words.
    """
    nearest = vectors.most_similar(query, topn=topn)
    colors = {query: "pivot"} | {text: "context" for text, _ in nearest}
    places = dict(zip(layout.words, layout.xy, strict=True))
    if layout.place and not chosen:
        places |= {w: layout.place(unit(vectors[w])) for w in colors if w not in places}
    labels, xy = list(places), np.array(list(places.values()))
    arrows, spans = [], ["", ""]
    if layout.crossed:
        right, top = np.abs(xy).max(axis=0)
        arrows = [(-right, 0, right, 0, "faint"), (0, -top, 0, top, "faint")]
        spans = [f"   (ends: ±{end:.2f})" for end in (right, top)]
    few = len(labels) <= 60
    strong = {labels.index(text): color for text, color in colors.items() if text in places}
    strong |= {i: "ink" for i in range(len(labels) * few) if i not in strong}
    x, y, w, h = _MAP
    marks = [
        Shape("frame", *_MAP, fill="", stroke="rule", radius=8),
        Points(
            "map", x + 2, y + 2, w - 4, h - 4, xy, labels=labels, strong=strong, arrows=arrows,
            radius=2.5 if len(labels) <= 500 else 1.8,
            action=Action("point", hint="Click for its neighbours. Zoom in for more labels"),
        ),
        note("across", x + w / 2, y + h + 12, [layout.across, spans[0]], "middle"),
        note("up", x - 11, y + h / 2, [layout.up, spans[1]], "middle", angle=-90),
        *_list(vectors, query, nearest, set(places)),
    ]  # fmt: skip
    waiting: Rich = [Span(working, "accent", bold=True), " Until it is done, this is PCA."]
    caption = [
        waiting if working else layout.meaning,
        " ",
        _left_out(vectors, layout, labels, chosen),
    ]
    result = {text: tuple(place.tolist()) for text, place in places.items()}
    return Sight("Map of words", Frame(marks, caption), result)


def _left_out(vectors: Vectors, layout: Layout, shown: list[str], chosen: bool) -> str:
    if len(shown) == len(vectors):
        return f"All {len(vectors):,} words are shown."
    first = sum(a == b for a, b in zip(layout.words, vectors.words, strict=False))
    which = f"{len(shown):,} chosen words" if chosen else f"the first {first:,} words"
    added = f" and {len(shown) - first} for the search" if not chosen and len(shown) > first else ""
    return f"Shown: {which}{added}. Left out: {len(vectors) - len(shown):,}."


def _list(
    vectors: Vectors, query: str, nearest: list[tuple[str, float]], shown: set[str]
) -> list[Mark]:
    wide = WIDTH - MARGIN - _LIST
    marks: list[Mark] = [
        heading("nearest", _LIST, 14, f"Nearest in all {vectors.vector_size} dimensions"),
        name(vectors, query, _LIST, 40, wide, "pivot", large=True),
    ]
    for i, (text, cosine) in enumerate(nearest):
        y = 66 + min(24, 280 / len(nearest)) * i
        color = "context" if text in shown else "muted"
        marks.append(name(vectors, text, _LIST, y, 96, color))
        marks += bar(str(vectors.index(text)), _LIST + 100, y, 38 * (cosine > 0), cosine, color)
    absent = "Grey words are not on the map." * (not shown.issuperset(dict(nearest)))
    return marks + paragraph("hint", _LIST, 356, wide, crowding(vectors) or absent, "muted", SMALL)
