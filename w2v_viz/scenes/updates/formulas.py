"""The card: each step's formulas with its real numbers, beside a close-up."""

import numpy as np

from w2v_viz.engine.prediction import log_sigmoid
from w2v_viz.engine.steps import update as steps
from w2v_viz.scenes.marks import Mark, Shape, Text
from w2v_viz.scenes.typeset import Rich, Span, sub, sup, width, word
from w2v_viz.scenes.updates.closeups import closeup
from w2v_viz.scenes.updates.layout import CARD, INSET
from w2v_viz.scenes.updates.moment import Moment
from w2v_viz.scenes.updates.numbers import percent, short

Lines = list[tuple[str, Rich]]  # each with its name
SIZE, ROOM = 13.5, INSET.x - CARD.x - 80


def card(m: Moment) -> list[Mark]:
    marks: list[Mark] = [Shape("card", *CARD, radius=8)]
    left = CARD.x + 72
    for i, (name, text) in enumerate(formulas(m)):
        y = CARD.y + 14.5 + 20 * i
        marks += [
            Text(f"formula:{i}:name", left - 9, y, name, color="muted", size=12, anchor="end"),
            Text(f"formula:{i}", left, y, text, size=SIZE, max_width=ROOM),
        ]
    return marks + closeup(m)


def formulas(m: Moment) -> Lines:
    k = m.k or 0
    match m.event:
        case steps.Pivot():
            return _plan(m)
        case steps.Project():
            return _project(m)
        case steps.Score() | steps.ScoreAll():
            return _score(m, k)
        case steps.Gradient() | steps.GradientAll():
            return _gradient(m, k)
        case steps.Adjust() | steps.AdjustAll():
            return _adjust(m, k)
        case steps.Skip(reason="target"):
            return [("drawn", [m.output(k), " = target"]), ("skip", "no f, no g and no loss")]
        case steps.Skip():
            return [*_score(m, k)[:1], ("skip", "|f| ≥ 6, so g = 0 and neither e nor u changes")]
    return _propagate(m)


def _result(value: float, color: str = "ink") -> Span:
    return Span(short(value), color, bold=True)


def _equation(rule: Rich, workings: str | list[str], result: Span) -> Rich:
    """rule = working = result, with the first working that fits. The result is never cut off."""
    for working in [workings] if isinstance(workings, str) else workings:
        if width(line := [rule, f" = {working} = ", result], SIZE) <= ROOM:
            return line
    return [rule, " = ", result]


def _term(value: float) -> str:
    """A number that follows an operator."""
    return f"({short(value)})" if value < 0 else short(value)


def _dimension(m: Moment, vector: np.ndarray) -> int:
    """The dimension to work out in full: of those on show, the one where a vector is largest."""
    return m.dimensions[int(np.abs(m.shown(vector)).argmax())]


def _change(before: float, after: float) -> tuple[str, Span]:
    """Two numbers, with enough digits to tell them apart."""
    digits = next((d for d in range(3, 7) if short(before, d) != short(after, d)), 3)
    old, new = (short(value, digits, zeros=True) for value in (before, after))
    return old, Span(new, bold=True)


def _plan(m: Moment) -> Lines:
    settings = m.stage.settings
    losses: Lines = [("softmax", "−ln of the target's share of all V words")] * settings.softmax
    if settings.hs:
        losses += [("tree", "−ln P(the correct turn), at each node of its path")]
    if settings.negative:
        losses += [("samples", "−ln σ(f) for it, and −ln (1 − σ(f)) for each negative")]
    return [("goal", ["lower the loss of predicting ", m.target, ":"]), *losses]


def _project(m: Moment) -> Lines:
    x, d = m.x, _dimension(m, m.x.h)
    count, values = len(x.inputs), x.v_before[:, d]
    if count == 1:
        return [
            ("hidden", "h = v, a copy of the input's row"),
            ("such as", ["h", sub(d), " = ", _result(x.h[d], "accent")]),
        ]
    terms = [short(values[0]), *(f"{'−' if v < 0 else '+'} {short(abs(v))}" for v in values[1:4])]
    form = f"({{}}) / {count}" if m.stage.settings.cbow_mean else "{}"
    sums = [form.format(" ".join(terms[:n]) + " + …" * (count > n)) for n in (4, 3, 2, 1)]
    return [
        ("hidden", f"h = {form.format('Σ v')}, dimension by dimension"),
        ("such as", _equation(["h", sub(d)], sums, _result(x.h[d], "accent"))),
        ("start", "e = 0"),
    ]


def _score(m: Moment, k: int) -> Lines:
    x, role = m.x, m.role(k)
    products = [f"{_term(h)} × {_term(u)}" for h, u in zip(x.h[:2], x.u_before[k, :2], strict=True)]
    workings = [f"{products[0]} + … ({len(x.h):,} terms)", f"{products[0]} + …"]
    workings = [" + ".join(products)] * (len(x.h) <= 2) + workings * (len(x.h) > 1)
    lines: Lines = [("score", _equation("f = h · u", workings, _result(x.f[k], role)))]
    if m.stage.settings.softmax:
        log_z = float(np.logaddexp.reduce(x.f.astype(np.float64)))
        z = short(np.exp(log_z)) if abs(log_z) < 600 else f"exp({short(log_z)})"
        shares = [f"exp({short(x.f[k])}) / {z}", "exp(f) / Z"]
        return [
            *lines,
            ("total", [f"Z = Σ exp(f) over {len(x.f):,} words = ", z]),
            ("share", _equation(["P(", m.target, ")"], shares, _result(x.p[k], role))),
        ]
    how: Rich = ["1 / (1 + e", sup("−f"), ")"]
    if m.stage.settings.sigmoid == "table":
        how = "the table's entry"
    meaning = "P(left)" if k < x.nodes else "P(belongs)"
    lines.append(("sigmoid", [f"{meaning} = σ(f) = ", how, " = ", _result(x.p[k], role)]))
    if k < x.nodes:
        turn = x.p[k] if x.labels[k] else 1 - x.p[k]
        what: Rich = ["P(", m.target, ")"] if k + 1 == x.nodes else "P so far"
        product = Span(percent(x.reach[k + 1]), role, bold=True)
        lines.append(("path", _equation(what, f"{percent(x.reach[k])} × {percent(turn)}", product)))
        gone = percent(1 - x.reach[k + 1])
        lines.append(("all leaves", f"{product.text} + {gone} that turned off = 100%"))
    return lines


def _gradient(m: Moment, k: int) -> Lines:
    x, role = m.x, m.role(k)
    label, p, g = int(x.labels[k]), float(x.p[k]), float(x.g[k])
    name = "p" if m.stage.settings.softmax else "σ(f)"
    chance = name if label else f"(1 − {name})"
    working = f"({label} − {short(p)}) × {short(x.alpha)}"
    exact = "  (by the exact σ)" * (name != "p" and m.stage.settings.sigmoid == "table")
    return [
        ("loss", [f"L = −ln {chance} = ", _result(x.losses[k]), exact]),
        ("gradient", [f"∂L/∂u = ({name} − label) h = ", _result(p - label), " h"]),
        ("factor", _equation(f"g = (label − {name}) α", working, _result(g, role))),
        ("step", ["Δu = −α ∂L/∂u = g h = ", _result(g, role), " h"]),
    ]


def _adjust(m: Moment, k: int) -> Lines:
    x, d = m.x, _dimension(m, m.x.h)
    g, u = float(x.g[k]), x.u_before[k, d]
    f = x.u_after.astype(np.float64) @ x.h
    if m.stage.settings.softmax:
        share: Rich = ["e", sub(d), f" = Σ g u over {len(f):,} rows = ", _result(x.e[d], "accent")]
        loss = np.logaddexp.reduce(f) - f[k]
    else:
        working = f"{short(x.e_after(k)[d])} + {_term(g)} × {_term(u)}"
        share = _equation(["e", sub(d), " + g u"], working, _result(x.shares[k, d], "accent"))
        loss = -log_sigmoid(f[k] if x.labels[k] else -f[k])
    old, new = _change(u, x.u_after[k, d])
    moved = f"{old} + {_term(g)} × {_term(x.h[d])}"
    scores, losses = _change(x.f[k], f[k]), _change(x.losses[k], loss)
    return [
        ("first", share),
        ("then", _equation(["u", sub(d), " + g h"], moved, new._replace(color=m.role(k)))),
        (
            "so, for h",
            ["f: ", scores[0], " → ", scores[1], "     loss: ", losses[0], " → ", losses[1]],
        ),
    ]


def _propagate(m: Moment) -> Lines:
    x, d, role = m.x, _dimension(m, m.x.e), m.stage.input_role
    i = int(np.argmax(x.inputs == m.followed))
    count = len(x.inputs) if m.stage.settings.cbow_mean else 1
    length = float(np.linalg.norm(x.e))
    old, new = _change(x.v(i, False)[d], x.v(i, True)[d])
    times = int((x.inputs == x.inputs[i]).sum())
    often = f"{times} × " * (times > 1)
    rule: Rich = [word(m.stage.words[x.inputs[i]], role, 70), ": v", sub(d), f" + {often}e"]
    if count > 1:
        gradient, step = f"−e / ({count} α)", f"e = {count} × (−α ∂L/∂v)"
    else:
        gradient, step = "−e / α", "e = −α ∂L/∂v"
    return [
        ("loss", ["L = the sum over the outputs = ", _result(x.loss)]),
        ("gradient", [f"∂L/∂v = {gradient}, of length ", _result(length / x.alpha / count)]),
        ("step", [f"Δv = {step}, of length ", _result(length, "accent")]),
        ("such as", _equation(rule, f"{old} + {often}{_term(x.e[d])}", new._replace(color=role))),
    ]
