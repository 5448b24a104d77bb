"""Numbers as the captions say them, and the formula under a picture."""

import math
from collections.abc import Sequence

from w2v_viz.scenes.marks import Text
from w2v_viz.scenes.theme import HEIGHT, LARGE, MARGIN, WIDTH
from w2v_viz.scenes.typeset import Rich, Span, numeral

Told = tuple[Rich, Rich, int | None]  # a caption, a formula with its numbers, and a line of code

CROWDED = 0.9  # a rule of thumb: above this cosine with the average word, a word is not set apart


def formula_line(formula: Rich) -> Text:
    """A step's formula, at the foot of the canvas."""
    across = WIDTH - 2 * MARGIN
    return Text("formula", WIDTH / 2, HEIGHT - 18, formula, size=LARGE, anchor="middle",
                max_width=across)  # fmt: skip


def bold(text: str) -> Span:
    """The outcome of a formula."""
    return Span(text, bold=True)


def many(n: int, noun: str) -> str:
    """Such as "1 slot" or "1,200 slots"."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def figures(value: float, digits: int = 3) -> str:
    """A positive number to that many significant figures, or to its units if it has more."""
    if value == 0:
        return "0"
    if not 0.9995e-4 <= value < 1e8:
        return numeral(f"{value:.{digits - 2}e}")
    decimals = max(0, digits - 1 - math.floor(math.log10(value)))
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def percent(share: float, digits: int = 3) -> str:
    """A share as a percentage, to that many significant figures."""
    return f"{figures(100 * share, digits)}%"


def apart(values: Sequence[float], decimals: int) -> list[str]:
    """The values with that many decimals, or with more if unequal ones would look the same."""
    while len({f"{value:.{decimals}f}" for value in values}) < len(set(values)) and decimals < 17:
        decimals += 1
    return [f"{value:.{decimals}f}" for value in values]
