"""Marks and text as the JSON that the browser draws. Fields that are empty are left out."""

import base64
import math
from functools import lru_cache
from typing import Any

import numpy as np

from w2v_viz.render.geometry import colour_range, outline, placed, projection, room
from w2v_viz.scenes import theme
from w2v_viz.scenes.marks import Heatmap, Line, Mark, Points, Shape, Text
from w2v_viz.scenes.typeset import RTL_WORD, Rich, fit, plain, spans, width

Json = dict[str, Any]


def encode(mark: Mark, actions: bool) -> Json:
    """A mark for the browser. `at` holds the numbers that glide from step to step."""
    fields = lean({"tags": tuple(mark.tags), "tip": mark.tip} | _ENCODERS[type(mark)](mark))
    if mark.lights is not None:
        fields["lights"] = tuple(mark.lights)
    if mark.opacity != 1:
        fields["opacity"] = float(mark.opacity)
    if actions and mark.action:
        fields["action"] = mark.action.hint
    for name in ("color", "fill", "stroke"):
        if name in fields and fields[name] not in theme.palette("light"):
            raise ValueError(f"Mark {mark.key!r} has the unknown {name} {fields[name]!r}.")
    return {"key": mark.key, **fields}


def _lettering(mark: Text | Shape, text: Rich) -> Json:
    if not text:
        return {}
    whole = text if isinstance(text, str) else tuple(spans(text))
    runs, squeezed, cut = _set(whole, room(mark), mark.size, mark.bold, mark.mono)
    return {
        "runs": runs,
        "color": mark.color,
        "size": float(mark.size),
        "bold": bool(mark.bold),
        "mono": mark.mono,
        "room": squeezed,
        "tip": f"{plain(whole)}\n{mark.tip}".strip() if cut else mark.tip,
    }


@lru_cache(4096)
def _set(text: Rich, most: float, *font: Any) -> tuple[list[Any], float, bool]:
    """The runs that fit; the room to squeeze a wider font into, if any; and whether it was cut."""
    runs = fit(text, most, *font)
    tight = width(runs, *font) > 0.7 * most
    return encode_text(runs), tight and round(float(most), 1), runs != spans(text)


def _text(mark: Text) -> Json:
    place = {"at": _rounded(mark.x, mark.y), "anchor": mark.anchor, "angle": float(mark.angle)}
    return {"kind": "text"} | place | _lettering(mark, mark.text)


def _shape(mark: Shape) -> Json:
    return {
        "kind": "shape",
        "at": _box(mark),
        "fill": mark.fill,
        "stroke": mark.stroke,
        "width": bool(mark.stroke) and float(mark.stroke_width),
        "dash": bool(mark.dash),
        "radius": float(mark.radius),
        "ellipse": bool(mark.ellipse),
    } | _lettering(mark, mark.label)


def _line(mark: Line) -> Json:
    points, heads = outline(mark)
    corners = [corner for head in heads for corner in head]
    return {
        "kind": "line",
        "at": _rounded(*(n for point in points + corners for n in point)),
        "heads": len(heads),
        "color": mark.color,
        "fill": mark.fill,
        "width": float(mark.width),
        "dash": bool(mark.dash),
        "curve": mark.curve,
    }


def _heatmap(mark: Heatmap) -> Json:
    values = np.atleast_2d(mark.values)
    return {
        "kind": "heatmap",
        "at": _box(mark),
        "data": packed(values, "<f4"),
        "shape": list(values.shape),
        "flat": np.ndim(mark.values) < 2,
        "limit": colour_range(mark),
        "scale": mark.scale,
        "name": mark.name,
        "rows": list(map(str, mark.rows)),
        "columns": list(map(str, mark.columns)),
        "rowTags": list(mark.row_tags),
        "stroke": mark.stroke,
    }


def _points(mark: Points) -> Json:
    view = projection(mark)
    names, indices = np.unique(mark.colors, return_inverse=True)
    return {
        "kind": "points",
        "at": _box(mark),
        "view": list(view),
        "data": packed(placed(mark.xy, view), "<f4"),
        "labels": list(map(str, mark.labels)),
        "colors": names.tolist(),
        "colorOf": len(names) > 1 and packed(indices, "u1"),
        "strong": [[int(index), color] for index, color in mark.strong.items()],
        "arrows": [
            [*_rounded(*placed(ends, view).flat, digits=4), color] for *ends, color in mark.arrows
        ],
        "radius": float(mark.radius),
    }


_ENCODERS: dict[type, Any] = {
    Text: _text,
    Shape: _shape,
    Line: _line,
    Heatmap: _heatmap,
    Points: _points,
}


def encode_text(text: Rich) -> list[Any]:
    """Each run as a string or as [text, colour, bold, shift]; right-to-left ones are isolated."""
    runs = []
    for run, color, bold, shift in spans(text):
        isolated = f"\u2068{run}\u2069" if RTL_WORD.search(run) else run
        runs.append([isolated, color, bool(bold), shift] if color or bold or shift else isolated)
    return runs


def _box(mark: Shape | Heatmap | Points) -> tuple[float, ...]:
    return _rounded(mark.x, mark.y, max(mark.w, 0), max(mark.h, 0))


@lru_cache(4096)
def _rounded(*numbers: float, digits: int = 1) -> tuple[float, ...]:
    scale = 10**digits  # round(n, digits) goes through a string, and takes three times as long
    return tuple([round(n) / scale if math.isfinite(n := float(x) * scale) else 0 for x in numbers])


def packed(array: np.ndarray, dtype: str) -> str:
    """An array's bytes in base64."""
    return base64.b64encode(np.asarray(array, dtype).tobytes()).decode()


def lean(fields: Json) -> Json:
    """The fields that are not empty."""
    return {name: value for name, value in fields.items() if value}
