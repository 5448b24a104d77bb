"""Numbers as the inspector writes them, in little room."""

from functools import lru_cache

from w2v_viz.scenes.theme import SMALL
from w2v_viz.scenes.typeset import numeral, width


def percent(share: float) -> str:
    """A probability that rounds neither to 0% nor to 100%. A tiny one is a plain number: 5e−7."""
    value = 100 * float(share)
    if 0 < value < 0.001:
        return short(share, 2)
    if 99.5 <= value < 100:
        return f"{value:.1f}%" if value < 99.95 else ">99.9%"
    return f"{value:.0f}%" if value >= 9.95 or value == 0 else f"{value:#.2g}%"


def rough(share: float) -> str:
    """A probability in five letters at most."""
    return "<0.1%" if share < 0.001 else ">99%" if share > 0.995 else percent(share)


@lru_cache(1024)
def short(value: float, digits: int = 3, zeros: bool = False) -> str:
    """A number with that many telling digits, and with `zeros` also those at its end."""
    text = f"{value + 0.0:{'#' * bool(zeros and value)}.{digits}g}".removesuffix(".")
    return numeral(text)


def about(count: int) -> str:
    """A count in three or four letters."""
    if count < 1000:
        return str(count)
    unit, letter = (1e3, "k") if count < 999_500 else (1e6, "M")
    return f"{count / unit:.{int(count < 9.95 * unit)}f}".removesuffix(".0") + letter


@lru_cache(1024)
def cell(value: float, decimals: int, room: float) -> str:
    """A number for a narrow column: it loses decimals, and then digits, until it fits."""
    texts = [numeral(f"{value:z.{d}f}") for d in range(decimals, -1, -1)]
    if decimals > 2 and 0 < abs(value) < 10**-decimals:  # late in a run, every g is this small
        texts = [numeral(f"{value:.0e}")]
    return next((text for text in texts if width(text, SMALL, True) <= room), short(value, 1))
