"""The five things a picture is made of: Text, Shape, Line, Heatmap and Points.

The canvas is `theme.WIDTH` x `theme.HEIGHT`, with (0, 0) at the top left. Marks are painted in
order. Colours are the names in `theme`, and "" is no colour. Marks are values: never change one
that is in a frame. Only those that differ from the step before are sent to the browser.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from w2v_viz.scenes.theme import NORMAL, Scale
from w2v_viz.scenes.typeset import Rich

Anchor = Literal["start", "middle", "end"]


class Box(NamedTuple):
    """A rectangle with its top left at (x, y)."""

    x: float
    y: float
    w: float
    h: float

    @property
    def centre(self) -> float:
        return self.x + self.w / 2


class Action(NamedTuple):
    """What a click asks of `Scene.act`. The value stays in Python, so it may be anything."""

    name: str
    value: Any = None
    hint: str = ""  # added to the tooltip, such as "Click to make this the pivot"
    button: bool = False  # the mark is there only to be clicked, so exports do not draw it


@dataclass(slots=True)
class Mark:
    """What all marks share.

    key      unique in its frame; a mark that keeps its key glides to its place in the next step
    tags     what the mark stands for, such as "word:3"
    lights   pointing at the mark lights all marks with one of these tags (by default, its own
             tags); a click pins them
    tip      a tooltip, in plain text; it may have several lines
    action   a click calls `Scene.act` instead of pinning; exports leave it out
    """

    key: str
    _: KW_ONLY
    tags: Sequence[str] = ()
    lights: Sequence[str] | None = None
    tip: str = ""
    action: Action | None = None
    opacity: float = 1


@dataclass(slots=True)
class Text(Mark):
    """One line of text, centred vertically on y; it needs about 1.2 x `size` of height.

    Text wider than `max_width`, or than the canvas allows, is cut with "…" and gets its whole
    self as a tooltip. `angle` turns it clockwise about (x, y), in degrees.
    """

    x: float
    y: float
    text: Rich
    _: KW_ONLY
    color: str = "ink"
    size: float = NORMAL
    anchor: Anchor = "start"
    bold: bool = False
    mono: bool = False
    max_width: float | None = None
    angle: float = 0


@dataclass(slots=True)
class Shape(Mark):
    """A rounded rectangle or an ellipse in the box whose top left is (x, y).

    The label is centred, in `color`, and cut with "…" to `w - 4`.
    """

    x: float
    y: float
    w: float
    h: float
    label: Rich = ""
    _: KW_ONLY
    fill: str = "panel"
    stroke: str = ""
    stroke_width: float = 1
    dash: bool = False
    radius: float = 4
    ellipse: bool = False
    color: str = "ink"
    size: float = NORMAL
    bold: bool = False
    mono: bool = False


@dataclass(slots=True)
class Line(Mark):
    """A line through (x, y) points; with `fill`, a polygon.

    With `curve` the points are Bézier controls: 3 for one bend, or 4, 7, 10... for cubics.
    An arrow head ends exactly on the line's last (or first) point.
    """

    points: Sequence[tuple[float, float]]
    _: KW_ONLY
    color: str = "faint"
    width: float = 1.5
    dash: bool = False
    arrow: Literal["", "end", "start", "both"] = ""
    curve: bool = False
    fill: str = ""


@dataclass(slots=True)
class Heatmap(Mark):
    """A matrix (or one row) of coloured cells that fills a box. Pointing at one shows its value.

    The colours span -limit..limit, or 0..limit for "amount"; hold the limit still between steps.
    NaN cells stay empty. The tooltip reads "name[row, column] = value", with `rows` and `columns`
    in place of the indices where given. With `row_tags`, one tag a row, rows light separately.
    """

    x: float
    y: float
    w: float
    h: float
    values: np.ndarray
    _: KW_ONLY
    limit: float = 1
    scale: Scale = "weight"
    name: str = ""
    rows: Sequence[str] = ()
    columns: Sequence[str] = ()
    row_tags: Sequence[str] = ()
    stroke: str = ""


@dataclass(slots=True)
class Points(Mark):
    """A map of up to tens of thousands of points, which the user can zoom and pan inside its box.

    xy        (n, 2) in the data's own units, y upwards, both axes to one scale
    labels    one for each point; as many are drawn as fit without overlap, earlier ones first
    colors    one name for all points, or one for each
    strong    {index: colour} of the points drawn larger, and labelled before all others;
              the first lies on top
    arrows    (x0, y0, x1, y1, colour) in the data's units
    extent    (left, bottom, right, top) to show at first; by default, all of the points
    A click on a point calls the mark's action with that point's index as the value.
    """

    x: float
    y: float
    w: float
    h: float
    xy: np.ndarray
    _: KW_ONLY
    labels: Sequence[str] = ()
    colors: str | Sequence[str] = "faint"
    strong: Mapping[int, str] = field(default_factory=dict)
    arrows: Sequence[tuple[float, float, float, float, str]] = ()
    extent: tuple[float, float, float, float] | None = None
    radius: float = 2.5


def without_buttons(marks: Sequence[Mark]) -> list[Mark]:
    """The marks to draw where no click reaches Python."""
    return [mark for mark in marks if not (mark.action and mark.action.button)]
