"""Marks painted straight to a matplotlib renderer: an artist for each would be far slower."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from w2v_viz.render.geometry import colour_range, fitted, outline, placed, projection, room
from w2v_viz.render.lettering import draw_runs
from w2v_viz.scenes.marks import Box, Heatmap, Line, Mark, Points, Shape, Text
from w2v_viz.scenes.room import WAYS, Room, around, beside, tie
from w2v_viz.scenes.theme import SMALL, Theme, palette, ramp
from w2v_viz.scenes.typeset import width


class Brush:
    """Paints marks on one renderer. `place` takes canvas units to its pixels."""

    def __init__(self, renderer: Any, place: Affine2D, unit: float, theme: Theme) -> None:
        self.renderer, self.place, self.unit = renderer, place, unit
        self.theme, self.colors = theme, palette(theme)

    def paint(self, mark: Mark) -> None:
        match mark:
            case Text():
                self.letter(mark, mark.x, mark.y, anchor=mark.anchor, angle=mark.angle)
            case Shape():
                self.shape(mark)
            case Line():
                self.line(mark)
            case Heatmap():
                self.heatmap(mark)
            case Points():
                self.points(mark)

    def letter(self, mark: Text | Shape, x: float, y: float, **style: Any) -> None:
        style |= {
            name: getattr(mark, name) for name in ("color", "size", "bold", "mono", "opacity")
        }
        style |= {"colors": self.colors, "unit": self.unit, "room": room(mark)}
        draw_runs(self.renderer, fitted(mark), tuple(self.place.transform((x, y))), **style)

    def path(
        self, path: Path, fill: Any, stroke: str, thick: float, dash: bool, opacity: float
    ) -> None:
        points = self.unit / self.renderer.points_to_pixels(1)
        pen = self.renderer.new_gc()
        pen.set_foreground(to_rgba(self.colors[stroke or "paper"], opacity), isRGBA=True)
        pen.set_linewidth(thick * points if stroke else 0)
        pen.set_joinstyle("round")
        if dash:
            pen.set_dashes(0, [4 * points, 3 * points])
        face = to_rgba(self.colors.get(fill, fill), opacity) if fill else None
        self.renderer.draw_path(pen, path, self.place, face)
        pen.restore()

    def shape(self, mark: Shape) -> None:
        x, y, w, h = mark.x, mark.y, mark.w, mark.h
        if w > 0 and h > 0:
            if mark.ellipse:
                stretch = Affine2D().scale(w / 2, h / 2).translate(x + w / 2, y + h / 2)
                path = Path.unit_circle().transformed(stretch)
            else:
                path = BoxStyle.Round(0, min(mark.radius, w / 2, h / 2))(x, y, w, h, 1)
            self.path(path, mark.fill, mark.stroke, mark.stroke_width, mark.dash, mark.opacity)
        if mark.label:
            self.letter(mark, x + w / 2, y + h / 2, anchor="middle")

    def line(self, mark: Line) -> None:
        points, heads = outline(mark)
        if len(points) > 1:
            codes = [Path.MOVETO] + [Path.CURVE4 if mark.curve else Path.LINETO] * (len(points) - 1)
            path = Path(points, codes)
            self.path(path, mark.fill, mark.color, mark.width, mark.dash, mark.opacity)
        for head in heads:
            self.path(Path(head), mark.color, "", 0, False, mark.opacity)

    def heatmap(self, mark: Heatmap) -> None:
        values = np.atleast_2d(np.asarray(mark.values, dtype=float))
        if not values.size:
            return
        limit = colour_range(mark)
        share = np.nan_to_num(values).clip(-limit, limit) / limit
        share = share if mark.scale == "amount" else (share + 1) / 2
        rgb = ramp(mark.scale, self.theme)[np.rint(254 * share.clip(0, 1)).astype(int)]
        rgba = np.dstack([rgb / 255, mark.opacity * ~np.isnan(values)]).reshape(-1, 4)
        rows, columns = values.shape
        xs = np.linspace(mark.x, mark.x + mark.w, columns + 1)
        ys = np.linspace(mark.y, mark.y + mark.h, rows + 1)
        corners = np.dstack(np.meshgrid(xs, ys))
        seam = 0.3 * self.renderer.option_scale_image()  # viewers of SVG and PDF leave hairlines
        roomy = min(mark.w / columns, mark.h / rows) >= 8
        edges = np.array([to_rgba(self.colors["paper"])]) if roomy else rgba
        pen = self.renderer.new_gc()
        pen.set_linewidth((1 if roomy else seam) * self.unit / self.renderer.points_to_pixels(1))
        self.renderer.draw_quad_mesh(
            pen,
            self.place,
            columns,
            rows,
            corners,
            np.zeros((1, 2)),
            Affine2D(),
            rgba,
            False,
            edges,
        )
        pen.restore()
        if mark.stroke:
            box = (mark.x, mark.y, mark.w, mark.h)
            self.shape(Shape("", *box, fill="", stroke=mark.stroke, stroke_width=1.5, radius=1))

    def points(self, mark: Points) -> None:
        """A map as it looks before any zoom."""
        view, half = projection(mark), np.array([mark.w, mark.h]) / 2
        centre = half + np.array([mark.x, mark.y])
        xy = centre + placed(mark.xy, view)
        inside = (np.abs(xy - centre) <= half).all(axis=1)
        colors = np.broadcast_to(mark.colors, len(xy))
        radius = 1 if inside.sum() > 3000 else mark.radius
        for color in np.unique(colors):
            chosen = xy[inside & (colors == color)]
            self.dots(chosen, color, radius, 0.6 if inside.sum() > 200 else 1)
        for *ends, color in mark.arrows:
            ends = (centre + placed(ends, view)).tolist()
            self.line(Line("", ends, color=color, width=2, arrow="end"))
        strong = [i for i in mark.strong if inside[i]]
        for i in reversed(strong):
            self.dots(xy[[i]], mark.strong[i], mark.radius + 2, 1)
        if len(mark.labels):
            order = dict.fromkeys(strong + np.flatnonzero(inside)[:1000].tolist())
            for part in _labels(mark, {i: xy[i].tolist() for i in order}):
                self.paint(part)

    def dots(self, xy: np.ndarray, color: str, radius: float, opacity: float) -> None:
        pen, size = self.renderer.new_gc(), Affine2D().scale(radius * self.unit)
        pen.set_linewidth(0)
        pen.set_alpha(opacity)
        face = to_rgba(self.colors[color], opacity)
        self.renderer.draw_markers(pen, Path.unit_circle(), size, Path(xy), self.place, face)
        pen.restore()


def _labels(mark: Points, places: dict[int, list[float]]) -> Iterator[Mark]:
    """Each label that fits beside its point, on a backing. Those of strong points may move away."""
    dots = [around(places[i], 5, 5) for i in mark.strong if i in places]
    free = Room(Box(mark.x, mark.y - 7, mark.w, mark.h + 14), (7, 3), dots)
    for i, dot in places.items():
        label, strong = mark.labels[i], i in mark.strong
        w = min(width(label, SMALL, strong), 140)
        gaps, ways = ((7, 18, 30), WAYS) if strong else ((5,), WAYS[:2])
        if w and (box := free.take(beside(dot, w / 2, 6.5, gaps, ways))):
            color, y = mark.strong.get(i, "muted"), box.y + box.h / 2
            yield from tie("", dot, box, color)
            yield Shape("", box.x - 1, box.y, w + 2, box.h, fill="paper", opacity=0.7)
            yield Text("", box.x, y, label, color=color, size=SMALL, bold=strong, max_width=140)
