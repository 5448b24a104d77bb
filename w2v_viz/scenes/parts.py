"""Small groups of marks that many scenes need."""

from typing import Any

import numpy as np

from w2v_viz.scenes.marks import Action, Anchor, Heatmap, Mark, Shape, Text
from w2v_viz.scenes.theme import NORMAL, SMALL, Scale
from w2v_viz.scenes.typeset import Rich, numeral, width, wrap


def heading(key: str, x: float, y: float, text: Rich, max_width: float | None = None) -> Text:
    """The title of a panel."""
    return Text(key, x, y, text, color="muted", size=SMALL, bold=True, max_width=max_width)


def note(key: str, x: float, y: float, text: Rich, anchor: Anchor = "start", **more: Any) -> Text:
    """Small grey text. `more` is any other field of a `Text`."""
    return Text(key, x, y, text, color="muted", size=SMALL, anchor=anchor, **more)


def button(
    key: str, right: float, y: float, label: str, action: Action, fill: str = "panel"
) -> Shape:
    """A button as wide as its label, ending at `right` and centred on y. Exports omit it."""
    w = max(20, width(label, SMALL) + 14)
    action = action._replace(button=True)
    return Shape(key, right - w, y - 8.5, w, 17, label, fill=fill, size=SMALL, action=action)


def paragraph(
    key: str, x: float, y: float, w: float, text: Rich, color: str = "ink", size: float = NORMAL
) -> list[Mark]:
    """Text wrapped to the width `w`, one mark a line, 1.4 x `size` apart; the first is on y."""
    lines = enumerate(wrap(text, w, size))
    return [Text(f"{key}:{i}", x, y + 1.4 * size * i, s, color=color, size=size) for i, s in lines]


def legend(
    key: str, x: float, y: float, w: float, limit: float, scale: Scale = "weight"
) -> list[Mark]:
    """A heatmap's colour bar between its two end values, all within `w`, centred on y."""
    lowest = 0 if scale == "amount" else -limit
    low, high = (numeral(f"{end:.3g}") for end in (lowest, limit))
    left, right = x + width(low, SMALL) + 5, x + w - width(high, SMALL) - 5
    values = np.linspace(lowest, limit, 41)
    return [
        note(f"{key}:low", x, y, low),
        Heatmap(f"{key}:bar", left, y - 4, right - left, 8, values, limit=limit, scale=scale),
        note(f"{key}:high", x + w, y, high, "end"),
    ]
