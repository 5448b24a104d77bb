"""Prose as people save it, cut into its sentences as they were written."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

import regex
import sentencex

from w2v_viz.progress import bar_if_slow

RUN_ON = 600  # letters; a longer sentence is cut inside its quotes and brackets too
LONG_BLOCK = 20_000  # letters; pairing the quotes of a longer block would take quadratic time

_LINE_END = regex.compile(r"\r\r?\n|[\n\r\v\f\x85\u2028\u2029]")
_ENDED = regex.compile(r"(?r)[\p{Sentence_Terminal}…](?:[\p{Pe}\p{Pf}\p{Pi}\"'_*\s]|\[\w+\])*\Z")
_ITEM = regex.compile(r"(?:[-*•‣◦]|\d{1,2}[.)]|#{1,6})\s")
_RULER = regex.compile(r"[-=_*~#\s]{3,}")
_LOWER = regex.compile(r"\p{Ll}")
_NO_CAPITAL = regex.compile(r"[\p{Ll}\p{Lo}]")
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\u3000-\u303f\u30fc\uff00-\uff65]"
_TIGHT_WRAP = regex.compile(rf"(?<=\w-|\w--|\w—|{_UNSPACED})\n|\n(?={_UNSPACED})")
_OPENING = regex.compile(r"(?<!\S)[\"'«»„]|[\p{Ps}“‘]")
_CLOSING = regex.compile(r"[\"'\p{Pe}\p{Pf}\p{Pi}]")
_LETTER = regex.compile(r"\p{L}")
_ALPHANUMERIC = regex.compile(r"[\p{L}\p{N}]")
_GUTENBERG = regex.compile(r"\*\*\* ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*")


def split_sentences(text: str, language: str = "en") -> list[str]:
    """The sentences and headings of a text. A wrapped sentence comes back on one line."""
    found = []
    for block in bar_if_slow(list(_blocks(text)), "Splitting", "paragraph"):
        marker = ""  # such as the "1." of a list, which belongs to what follows
        for piece in _pieces(block, language):
            if _LETTER.search(piece):
                found.append((marker + piece).strip())
                marker = ""
            else:
                marker += piece
        if marker and _LETTER.search(block):
            found[-1] = block[block.rindex(found[-1]) :]
        elif _ALPHANUMERIC.search(marker):
            found.append(marker.strip())
    return found


def is_complete(sentence: str) -> bool:
    """Whether it ends as a sentence does, unlike most headings, dates and captions."""
    return bool(_ENDED.match(sentence)) and not sentence.startswith("#")


def without_licence(text: str) -> str:
    """A Project Gutenberg book without the notices around it; any other text as it is."""
    marks = {found[1]: found for found in _GUTENBERG.finditer(text)}
    start = marks["START"].end() if "START" in marks else 0
    return text[start : marks["END"].start() if "END" in marks else None]


def _blocks(text: str) -> Iterator[str]:
    """Paragraphs, headings and list items, each on one line."""
    lines = ["" if _RULER.fullmatch(line) else line.strip() for line in _LINE_END.split(text)]
    punctuated = any(map(_ENDED.match, lines))  # if not, line ends are all there is to go by
    width = _wrap_width(lines)
    held = []
    for line, following in pairwise([*lines, ""]):
        if line:
            held.append(line)
            if not (punctuated and following and _runs_on(line, following, width)):
                yield _TIGHT_WRAP.sub("", "\n".join(held)).replace("\n", " ")
                held = []


def _wrap_width(lines: list[str]) -> float | None:
    """The usual length of a wrapped line, if a fair share of the lines stop in mid-sentence."""
    pairs = [(line, following) for line, following in pairwise(lines) if line and following]
    cut = [len(a) for a, b in pairs if _NO_CAPITAL.match(b) and not _ENDED.match(a)]
    return median(cut) if 4 * len(cut) > len(pairs) else None


def _runs_on(line: str, following: str, width: float | None) -> bool:
    """Whether a line end is only a wrap: the line is full, or its sentence plainly goes on."""
    if line.startswith("#") or (_ITEM.match(following) and not _is_full(line, following, width)):
        return False
    if _LOWER.match(following) and not _ENDED.match(line):
        return True
    return _is_full(line, following, width) and not following.startswith(("- ", "* ", "• ", "# "))


def _is_full(line: str, following: str, width: float | None) -> bool:
    next_word = min(len(following.split(maxsplit=1)[0]), 25)
    return width is not None and len(line) + 1 + next_word >= 0.85 * width


def _pieces(block: str, language: str) -> Iterator[str]:
    """Parts that join up to the block. A quotation stays whole unless it is very long."""
    for piece in _cut(block, language, quotes=len(block) <= LONG_BLOCK):
        yield from _cut(piece, language, quotes=False) if len(piece) > RUN_ON else [piece]


def _cut(text: str, language: str, quotes: bool) -> Iterator[str]:
    # The library sees a stand-in of the same length, and the cuts are made in the text itself.
    seen = text.encode(errors="replace").decode()
    if not quotes:
        seen = _CLOSING.sub(" ", _OPENING.sub("A", seen))
    start = 0
    for piece in sentencex.segment(language, seen):
        yield text[start : start + len(piece)]
        start += len(piece)
