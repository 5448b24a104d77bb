"""What the panels of the summary view have in common."""

from typing import Any

import numpy as np

from w2v_viz.scenes.marks import Heatmap, Shape
from w2v_viz.scenes.theme import SMALL, category, pale
from w2v_viz.scenes.typeset import number, numeral

CELLS = 60  # sentences along a heatmap; more are thinned out evenly


def tag(sentence: int) -> str:
    return f"sentence:{sentence}"


def opening(sentence: str) -> str:
    """As much of a sentence as a tooltip, or three lines, can hold."""
    return sentence if len(sentence) <= 400 else sentence[:400] + "…"


def score(value: float) -> str:
    """A fitness or one of its parts. The published fitness can be huge."""
    return number(value, 4) if abs(value) < 100 else numeral(f"{value:.4g}")


def chip(
    key: str, x: float, y: float, w: float, label: float, text: str = "", **more: Any
) -> Shape:
    """A box in a cluster's colour, centred on y. A half label is no cluster, and is grey."""
    color = category(int(label)) if label % 1 == 0 else "muted"
    style: dict[str, Any] = {
        "fill": pale(color),
        "color": color,
        "size": SMALL,
        "bold": True,
    } | more
    return Shape(key, x, y - 9, w, 18, text or f"{label:g}", **style)


def label_map(
    key: str, box: tuple[float, float, float, float], labels: np.ndarray, **more: Any
) -> Heatmap:
    """Labels as a heatmap, in their clusters' colours."""
    return Heatmap(key, *box, labels.astype(float), limit=127, scale="group", name="label", **more)
