"""What the explorer's pictures share: a word to click, its bar and its strip."""

from typing import Any

import numpy as np

from w2v_viz.scenes.marks import Action, Heatmap, Mark, Shape, Text
from w2v_viz.scenes.parts import legend, note
from w2v_viz.scenes.theme import LARGE
from w2v_viz.scenes.typeset import Rich, Span, number, symbol
from w2v_viz.scenes.wording import CROWDED
from w2v_viz.unit import unit
from w2v_viz.vectors.vectors import Vectors


def crowding(vectors: Vectors) -> Rich:
    """A warning if the words all point one way, as after too little training; otherwise ""."""
    rows = unit(vectors.matrix[:: 1 + len(vectors) // 500])
    if len(rows) < 10 or np.median(rows @ unit(rows.mean(axis=0))) <= CROWDED:
        return ""
    return [
        Span("Nearly all words point the same way,", "negative", bold=True),
        " so a high cosine says little. More text or epochs usually set them apart.",
    ]


def about(vectors: Vectors, text: str) -> dict[str, Any]:
    """The arguments that make a mark stand for a word: it lights the others, and leads to it."""
    row = vectors.index(text)
    return {
        "tags": [f"word:{row}"],
        "tip": f"Word {row + 1:,} of {len(vectors):,}",
        "action": Action("word", text, "Click for its neighbours"),
    }


def name(
    vectors: Vectors, text: str, x: float, y: float, w: float, color: str, large: bool = False
) -> Text:
    """A word to click. It keeps its key from picture to picture, and so glides."""
    style: dict[str, Any] = {"bold": True, "size": LARGE} if large else {}
    key, shown = f"word:{vectors.index(text)}", symbol(text)
    return Text(key, x, y, shown, color=color, max_width=w, **style, **about(vectors, text))


def bar(key: str, zero: float, y: float, scale: float, cosine: float, color: str) -> list[Mark]:
    """A cosine as a bar from x = `zero`, `scale` long at 1, with its value after it."""
    start, end = sorted([zero, zero + scale * cosine])
    return [
        Shape(f"bar:{key}", start, y - 6, end - start, 12, fill=color, radius=2),
        note(f"cosine:{key}", end + 5, y, number(round(cosine, 2), 2)),
    ]


class Strips:
    """Draws vectors as strips of colour, with their dimensions in ascending order of `by`."""

    def __init__(self, x: float, w: float, size: int, by: np.ndarray | None) -> None:
        self.x, self.w = x, w
        self.order = np.arange(size) if by is None else np.argsort(by, kind="stable")
        # A unit vector's values are about 1/sqrt(size), so this range suits every word.
        self.limit = min(1, float(f"{2.5 / size**0.5:.2g}"))

    def strip(self, key: str, y: float, h: float, vector: np.ndarray, text: str) -> Heatmap:
        """One vector, centred on y."""
        box, columns = (self.x, y - h / 2, self.w, h), list(map(str, self.order))
        return Heatmap(key, *box, vector[self.order], limit=self.limit, name=text, columns=columns)

    def legend(self, y: float) -> list[Mark]:
        """The colour bar, at the strips' right end."""
        return legend("legend", self.x + self.w - 140, y, 140, self.limit)
