"""Styled text: how wide it is, and how to cut or wrap it.

Wherever text is wanted, give a `str`, a `Span` or a list of them (lists may nest):

    [Span("king", "pivot", bold=True), " moves u", sub("5"), " by 0.03"]

Text is never read as markup or mathtext. In a plain `str`, an Arabic or Hebrew word keeps its place
among its neighbours, so f-strings are safe. A `Span` is one unit: use it for right-to-left prose.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeGuard

from w2v_viz.scenes.theme import NORMAL, SMALL


class Span(NamedTuple):
    """A run of text in one style. Without a colour it takes that of its mark."""

    text: str
    color: str = ""
    bold: bool = False
    shift: int = 0  # -1 is a subscript, 1 a superscript


type Rich = str | Span | Sequence[Rich]

_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RTL_WORD = re.compile(f"([{_RTL}][{_RTL}\u200c\u200d]*)")
# Controls have no glyph, and those of direction would reorder the text around them.
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_STAND_INS = {"\n": "↵", "\r": "↵", "\t": "⇥"}

# Arial's widths in hundredths of the size; the bold face is measured where it differs.
_REGULAR = {
    19: "'", 23: "ijl‘’", 28: " !,./:;I[\\]ft·|", 34: "()-`r{}“”²³", 40: '"*°', 50: "^Jcksvxyz↑↓",
    56: "#$0123456789?L_abdeghnopqu–≈≤≥±÷", 59: "+<=>~×−α", 62: "FTZσΣ", 67: "&ABEKPSVXYΔ",
    73: "CDHNRUw", 78: "GOQ", 84: "Mm½", 89: "%", 95: "W", 102: "…—→←@",
}  # fmt: skip
_BOLD = {
    28: "'ijl‘’", 34: "!:;[]ft", 39: "r{}", 50: '"“”', 56: "Jcksvxy", 62: "^?Lbdghnopquα", 69: "σ",
    73: "&ABKΔ", 78: "w", 89: "m",
}  # fmt: skip


def sub(text: object, color: str = "") -> Span:
    """A subscript."""
    return Span(str(text), color, shift=-1)


def sup(text: object, color: str = "") -> Span:
    """A superscript."""
    return Span(str(text), color, shift=1)


@lru_cache(maxsize=2000)
def word(text: str, color: str = "", max_width: float = 150) -> Span:
    """A user's word for a caption or formula: bold, with spaces shown, cut short if it is long."""
    shown = text if text.strip(" ") else "␣" * len(text)
    return Span(plain(fit(shown, max_width, bold=True)), color, bold=True)


def symbol(text: str) -> str:
    """A word or letter in a form that can be seen, even if it is white space."""
    if text.isspace() and text.strip(" \n\t"):
        return " ".join(f"U+{ord(letter):04X}" for letter in text)
    return plain(text.replace(" ", "␣"))


def number(value: float, digits: int = 3, sign: bool = False) -> str:
    """A number with a true minus and `digits` decimals, or with an exponent if they hide it."""
    hidden = value != 0 and not 10**-digits <= abs(value) < 1e9 and digits > 0
    text = format(value + 0.0, ("+" if sign else "") + (".1e" if hidden else f"z.{digits}f"))
    return numeral(text)


def numeral(text: str) -> str:
    """A formatted number with a true minus, and with neither plus nor padding in its exponent."""
    if "e" in text:
        text = text.replace("e-0", "e-").replace("e+0", "e").replace("e+", "e")
    return text.replace("-", "−")


def spans(text: Rich) -> list[Span]:
    """The text as a flat list of runs that are safe to draw one after another."""
    if isinstance(text, Span):
        shown = text if text.text.isprintable() else text._replace(text=_visible(text.text))
        return [shown] if text.text else []
    if isinstance(text, str):
        if _simple(text):
            return [Span(text)] if text else []
        return [Span(part) for part in RTL_WORD.split(_visible(text)) if part]
    return [span for part in text for span in spans(part)]


def plain(text: Rich) -> str:
    """The text without its styles."""
    if _simple(text):
        return text
    return "".join(span.text for span in spans(text))


def span_size(span: Span, size: float) -> float:
    """The size at which a run is drawn in a line of the given size."""
    return max(SMALL, 0.75 * size) if span.shift else size


def width(text: Rich, size: float = NORMAL, bold: bool = False, mono: bool = False) -> float:
    """How wide the text is drawn: exact for Latin letters, a little generous for other scripts."""
    return _ems(text, bold, mono) * size if _simple(text) else _width(spans(text), size, bold, mono)


def fit(
    text: Rich, max_width: float, size: float = NORMAL, bold: bool = False, mono: bool = False
) -> list[Span]:
    """The text, cut short with "…" if it is wider than `max_width`."""
    runs = spans(text)
    if _width(runs, size, bold, mono) <= max_width + 0.01:
        return runs
    room = max_width - width("…", size, bold, mono)
    for i, span in enumerate(runs):
        for j, letter in enumerate(span.text):
            room -= _ems(letter, bold or span.bold, mono) * span_size(span, size)
            if room < 0:
                return [*runs[:i], span._replace(text=span.text[:j] + "…")]
    return runs


def wrap(
    text: Rich, max_width: float, size: float = NORMAL, bold: bool = False
) -> list[list[Span]]:
    """The text broken at spaces into lines no wider than `max_width`."""
    lines: list[list[Span]] = [[]]
    used = 0.0
    for span in spans(text):
        for piece in re.findall(r"[\u2e80-\ud7af] *|[^ \u2e80-\ud7af]+ *| +", span.text):
            run, line = span._replace(text=piece), lines[-1]
            needed = width(run._replace(text=piece.rstrip(" ")), size, bold)
            if line and used + needed > max_width:
                lines.append([run])
                used = 0
            elif line and line[-1][1:] == run[1:] and piece != span.text[: len(piece)]:
                line[-1] = run._replace(text=line[-1].text + piece)
            else:
                line.append(run)
            used += width(run, size, bold)
    for line in filter(None, lines):
        line[-1] = line[-1]._replace(text=line[-1].text.rstrip(" "))
    return [fit(line, max_width, size, bold) for line in lines]


def _simple(text: Rich) -> TypeGuard[str]:
    """Whether this is a string that is drawn as it stands, in one run."""
    return (
        isinstance(text, str)
        and text.isprintable()
        and (text.isascii() or not RTL_WORD.search(text))
    )


def _width(runs: list[Span], size: float, bold: bool, mono: bool) -> float:
    total = 0.0
    for run in runs:
        total += _ems(run.text, bold or run.bold, mono) * span_size(run, size)
    return total


def _visible(text: str) -> str:
    return _UNSEEN.sub(lambda found: _STAND_INS.get(found[0], "�"), text)


@lru_cache(maxsize=20_000)
def _ems(text: str, bold: bool, mono: bool) -> float:
    if len(text) != 1:
        return sum(_ems(letter, bold, mono) for letter in text)
    if unicodedata.category(text) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(text) in "WF":
        return 1.25 if text > "\U0001f000" else 1  # emoji are wider than ideographs
    if mono:
        return 0.605
    base = unicodedata.normalize("NFD", text)[0]
    for table in (_BOLD, _REGULAR) if bold else (_REGULAR,):
        for hundredths, letters in table.items():
            if base in letters:
                return hundredths / 100
    return 0.64 if text.islower() or RTL_WORD.match(text) else 0.8
