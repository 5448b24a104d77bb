"""The right end of the card: the sigmoid with this output on it, or a whole vector."""

import numpy as np

from w2v_viz.engine.prediction import log_sigmoid
from w2v_viz.engine.steps import update as steps
from w2v_viz.scenes.heatmaps import tile
from w2v_viz.scenes.marks import Heatmap, Line, Mark, Shape, Text
from w2v_viz.scenes.parts import heading, note
from w2v_viz.scenes.theme import SMALL
from w2v_viz.scenes.typeset import Rich
from w2v_viz.scenes.updates.layout import CARD, INSET
from w2v_viz.scenes.updates.moment import SCALES, Moment, Range
from w2v_viz.scenes.updates.numbers import short

SPELT_OUT = 4  # dimensions, up to which a vector is given in numbers


def closeup(m: Moment) -> list[Mark]:
    x, k = m.x, m.k or 0
    match m.event:
        case steps.Project() | steps.ScoreAll():
            return _vector(m, "h", x.h, "v")
        case steps.Score() | steps.Gradient() | steps.Skip(reason="saturated"):
            return _sigmoid(m, k)
        case steps.Adjust() | steps.GradientAll() | steps.AdjustAll():
            return _vector(m, "Δu", x.g[k] * x.h, "change")
        case steps.Propagate():
            return _vector(m, "e", x.e, "change")
    return []


def _title(text: Rich) -> Text:
    return heading("closeup", INSET.x, CARD.y + 12, text, INSET.w + 6)


def _vector(m: Moment, name: str, vector: np.ndarray, of: Range) -> list[Mark]:
    limit, scale = m.stage.limits[of], SCALES[of]
    if len(vector) > SPELT_OUT:
        title = _title(f"all {len(vector):,} values of {name}")
        return [title, *tile("closeup", INSET, vector, limit, scale, name)]
    marks: list[Mark] = [_title(name)]
    for d, value in enumerate(vector.tolist()):
        y = INSET.y + 16 * d
        marks += [
            Heatmap(f"closeup:{d}", INSET.x, y, 40, 14, vector[d : d + 1], limit=limit, scale=scale,
                    name=name, columns=[str(d)], stroke="rule"),
            Text(f"closeup:{d}:value", INSET.x + 48, y + 7, short(value), size=SMALL),
        ]  # fmt: skip
    return marks


def _sigmoid(m: Moment, k: int) -> list[Mark]:
    """The curve from f = -6 to 6. Once the label is known, an arrow to it shows the error."""

    def place(f: float, p: float) -> tuple[float, float]:
        across = (min(6, max(-6, f)) + 6) / 12
        return INSET.x + 14 + (INSET.w - 18) * across, INSET.y + 4 + (INSET.h - 8) * (1 - p)

    x, role, f = m.x, m.role(k), np.linspace(-6, 6, 25)
    curve = [
        place(*point) for point in zip(f.tolist(), np.exp(log_sigmoid(f)).tolist(), strict=True)
    ]
    graded = isinstance(m.event, steps.Gradient)
    marks: list[Mark] = [_title("σ(f), and the error" if graded else "σ(f)")]
    for level in 0, 1:
        left, right = place(-6, level), place(6, level)
        marks += [
            Line(f"sigmoid:{level}", [left, right], color="rule"),
            note(f"sigmoid:{level}:name", INSET.x, left[1], str(level)),
        ]
    marks += [
        Line("sigmoid:middle", [place(0, 0), place(0, 1)], color="rule"),
        Line("sigmoid", curve, color="muted"),
    ]
    point, goal = place(float(x.f[k]), float(x.p[k])), place(float(x.f[k]), int(x.labels[k]))
    if graded and abs(point[1] - goal[1]) > 9:
        marks.append(Line("sigmoid:error", [point, goal], color=role, width=2, arrow="end"))
    dot = Shape("sigmoid:dot", point[0] - 4, point[1] - 4, 8, 8, fill=role, ellipse=True)
    return [*marks, dot]
