"""Pieces of any size to blocks that can be tokenised one at a time, in little memory."""

import re
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from itertools import pairwise

from w2v_viz.text.decoding import BLOCK
from w2v_viz.text.numbering import too_long
from w2v_viz.text.tokenizers import NEWLINE, Rules


def text_blocks(pieces: Iterable[str], rules: Rules, paragraphs: bool) -> Iterator[str]:
    """The joined text, cut between tokens, with one newline or more after each sentence."""
    newlines = IncrementalNewlineDecoder(None, translate=True)
    blocks: Iterable[str] = map(newlines.decode, _even(pieces))
    held: list[str] = []
    for block in _unwrapped(blocks) if paragraphs else blocks:
        if gap := rules.last_gap(block):
            yield "".join([*held, block[: gap.start()]])
            held = [block[gap.start() :]]
        else:
            held.append(block)
        if rules.by_chunk and sum(map(len, held)) > BLOCK:
            raise too_long("".join(held).lstrip())
    yield "".join([*held, NEWLINE])


def looks_wrapped(text: str) -> bool:
    """Whether this has paragraphs, whose lines mostly stop in mid-sentence near one margin."""
    lines = [line.rstrip() for line in text.splitlines()]
    inner = [line for line, following in pairwise(lines) if line and following]
    if len(inner) < 50 or lines.count("") < len(lines) / 100:
        return False
    margin = sorted(map(len, inner))[len(inner) * 9 // 10]
    cut = sum(0.8 * margin <= len(line) and line[-1] not in ".?!。" for line in inner)
    return 30 <= margin <= 130 and cut > 0.6 * len(inner)


def token_blocks(sentences: Iterable[list[str]]) -> Iterator[list[str]]:
    """The joined tokens, with a NEWLINE after each sentence."""
    block: list[str] = []
    for sentence in sentences:
        block += sentence
        block.append(NEWLINE)
        if len(block) > BLOCK // 8:
            yield block
            block = []
    yield block


def _even(pieces: Iterable[str]) -> Iterator[str]:
    """The same text in blocks of at most BLOCK characters, and seldom far fewer."""
    held, length = [], 0
    for piece in pieces:
        held.append(piece)
        length += len(piece)
        if length >= BLOCK // 2:
            text = "".join(held)
            yield from (text[start : start + BLOCK] for start in range(0, length, BLOCK))
            held, length = [], 0
    yield "".join(held)


def _unwrapped(blocks: Iterable[str]) -> Iterator[str]:
    """The text with each paragraph on one line. Blank lines separate paragraphs."""
    tail = ""
    for block in blocks:
        text = tail + block
        # What the last line end means depends on the next block.
        cut = text.find(NEWLINE, len(text.rstrip()))
        body = text if cut < 0 else text[:cut]
        tail = NEWLINE * min(text.count(NEWLINE, len(body)), 2)
        yield re.sub(r"\n\s*", lambda gap: NEWLINE if gap[0].count(NEWLINE) > 1 else " ", body)
