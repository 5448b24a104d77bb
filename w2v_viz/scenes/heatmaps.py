"""Weights as heatmaps: a range that holds still, a matrix with rows lit, a vector as a tile."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from w2v_viz.scenes.marks import Box, Heatmap, Mark, Shape
from w2v_viz.scenes.theme import Scale


def colour_limit(arrays: Iterable[np.ndarray]) -> float:
    """A round number that all but the largest 5% of the nonzero values stay within."""
    sizes = np.abs(np.concatenate([array.ravel() for array in arrays]))
    sizes = sizes[(sizes > 0) & np.isfinite(sizes)]
    return round_up(float(np.quantile(sizes, 0.95))) if len(sizes) else 1.0


def round_up(value: float, among: Sequence[float] = (1, 1.5, 2, 3, 5, 7)) -> float:
    """The next number that is one of `among` times a power of ten."""
    unit = 10.0 ** math.floor(math.log10(value))
    return unit * next((m for m in among if m * unit >= value), 10)


def matrix(
    name: str,
    box: Box,
    values: np.ndarray,
    limit: float,
    *,
    rows: Sequence[str] = (),
    columns: Sequence[str] = (),
    row_tags: Sequence[str] = (),
    lit: Mapping[int, str] | None = None,
) -> list[Mark]:
    """A whole matrix. If some rows are `lit`, as {row: colour}, the others are faded."""
    key, height = f"matrix:{name}", box.h / len(values)
    marks: list[Mark] = [
        Heatmap(key, *box, values, limit=limit, name=name, rows=rows, columns=columns,
                row_tags=row_tags, stroke="rule", opacity=0.55 if lit else 1)
    ]  # fmt: skip
    for row, color in (lit or {}).items():
        x, y = box.x, box.y + row * height
        marks += [
            Heatmap(f"{key}:{row}", x, y, box.w, height, values[row : row + 1], limit=limit,
                    name=name, rows=[rows[row] if rows else str(row)], columns=columns,
                    tags=row_tags[row : row + 1]),
            Shape(f"{key}:{row}:ring", x - 1, y, box.w + 2, height, fill="", stroke=color,
                  radius=1),
        ]  # fmt: skip
    return marks


def tile(
    key: str, box: Box, vector: np.ndarray, limit: float, scale: Scale, name: str
) -> list[Mark]:
    """Every value of a vector, wrapped like text into cells that are about square."""
    across = min(len(vector), 5 * math.ceil(math.sqrt(len(vector) * box.w / box.h) / 5))
    starts = range(0, len(vector), across)
    w, h = box.w / across, min(box.h / len(starts), 24)
    marks: list[Mark] = []
    for line, start in enumerate(starts):
        part = vector[start : start + across]
        columns = [str(start + i) for i in range(len(part))]
        at = box.x, box.y + line * h, w * len(part), h
        marks.append(
            Heatmap(
                f"{key}:{line}", *at, part, limit=limit, scale=scale, name=name, columns=columns
            )
        )
    return marks
