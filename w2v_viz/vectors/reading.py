"""Reading word2vec text and binary files, GloVe and fastText .vec, compressed or not."""

import codecs
import os
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np

from w2v_viz.engine.network import MAX_BYTES
from w2v_viz.errors import InputError, warn
from w2v_viz.progress import counting
from w2v_viz.text.decoding import check_encoding, encoding_of
from w2v_viz.text.files import open_binary
from w2v_viz.vectors.layout import Layout, find_layout, is_model_file, shown
from w2v_viz.vectors.limits import MAX_ROW_BYTES, MAX_WORD_BYTES, MAX_WORDS
from w2v_viz.vectors.rows import CutShortError, Rows, binary_rows, text_rows
from w2v_viz.vectors.vectors import Vectors, check_count

BLOCK = 1 << 19  # bytes read at a time: few enough to stay in the CPU's cache


def load_vectors(
    path: str | os.PathLike[str],
    limit: int | None = None,
    *,
    binary: bool | None = None,
    encoding: str | None = None,
) -> Vectors:
    """The vectors in a file. Its content tells the format and the compression.

    limit: read only this many words from the start, where files keep the commonest.
    binary: True or False, to overrule what the content suggests.
    encoding: of the words; by default it is detected.
    """
    check_count("limit", limit)
    check_encoding(encoding)
    path = Path(path).expanduser()
    if is_model_file(path):
        raise InputError(f"{path} is a whole model: w2v.load(path).vectors gives its vectors.")
    notes: list[str] = []
    with open_binary(path) as stream:
        try:
            head, blocks = _head_and_blocks(stream)
            layout = find_layout(head, path, binary)
            blocks = chain([head[layout.start :]], blocks)
            keys, matrix = _gather(_rows(blocks, layout, limit, notes), layout, limit)
        except InputError as error:
            raise InputError(f"{path} cannot be read as word vectors: {error}.") from None
    words, matrix = _without_repeats(_decoded(keys, path, encoding, notes), matrix, notes)
    for note in notes:
        warn(f"{path}: {note}")
    return Vectors(words, matrix)


def _head_and_blocks(stream: IO[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The start of a file, with a whole row in it and no byte-order mark, and the rest."""
    head = stream.read(BLOCK)
    if head.count(b"\n", 0, 1 << 16) < 2:
        head += stream.read(MAX_ROW_BYTES)
    blocks = iter(partial(stream.read, BLOCK), b"")
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        blocks = map(str.encode, codecs.iterdecode(chain([head], blocks), "utf-16", "replace"))
        head = next(blocks, b"")
    if b"\n" not in head:  # lines end in CR alone. Even a binary file has LF after its header.
        blocks = (block.replace(b"\r", b"\n") for block in chain([head], blocks))
        head = next(blocks)
    return head.removeprefix(codecs.BOM_UTF8), blocks


def _rows(
    blocks: Iterator[bytes], layout: Layout, limit: int | None, notes: list[str]
) -> Iterator[Rows]:
    limit = min(limit or MAX_WORDS + 1, MAX_WORDS + 1)
    if layout.binary:
        return binary_rows(blocks, layout.size, limit)
    return text_rows(_closed(blocks, notes), layout.size, layout.line, limit)


def _closed(blocks: Iterator[bytes], notes: list[str]) -> Iterator[bytes]:
    """The blocks and a closing newline, in case the file lacks one."""
    block = b""
    for block in blocks:
        yield block
    if block[-1:].strip():
        notes.append("No newline ends the file. If it was cut short, its last number is wrong.")
    yield b"\n"


def _gather(rows: Iterator[Rows], layout: Layout, limit: int | None) -> Rows:
    """All rows, checked against the header. Memory grows with them, whatever it declares."""
    declared = f"line 1 declares {layout.words or 0:,} words"
    wanted = min(layout.words or 0, limit or layout.words or 0)
    keys: list[bytes] = []
    values = bytearray()
    try:
        with counting("Loading", "word", wanted or None) as add:
            for words, matrix in rows:
                if keys and words:  # a file of one block gets the plainer message below
                    _check_size(max(wanted, len(keys) + len(words)), layout.size)
                _check_rows(words, matrix, len(keys))
                keys += words
                values += matrix.astype(np.float32, copy=False).ravel().data
                add(len(words))
    except CutShortError as error:
        raise InputError(f"{declared}, but {error}") from None
    if layout.words is not None and not wanted <= len(keys) <= layout.words:
        more = " or more" if len(keys) == limit else ""
        raise InputError(f"{declared}, but the file has {len(keys):,}{more}")
    if not keys:
        raise InputError("it holds no words")
    return keys, np.frombuffer(values, np.float32).reshape(-1, layout.size)


def _check_size(words: int, size: int) -> None:
    most = min(MAX_WORDS, MAX_BYTES // (4 * size))
    if words > most:
        raise InputError(
            f"line 1 or the rows call for {words:,} words, but the limit is {most:,} with "
            f"{size:,} values each. Read the first ones with limit="
        )


def _check_rows(words: list[bytes], matrix: np.ndarray, before: int) -> None:
    if not np.isfinite(matrix).all():
        at = int(np.argmin(np.isfinite(matrix).all(axis=1)))
        raise InputError(f"row {before + at + 1:,}, {shown(words[at])}, holds NaN or infinity")
    if len(longest := max(words, key=len, default=b"")) > MAX_WORD_BYTES:
        raise InputError(
            f"row {before + words.index(longest) + 1:,} has a word of {len(longest):,} bytes, "
            f"but the limit is {MAX_WORD_BYTES:,}"
        )


def _decoded(keys: list[bytes], path: Path, encoding: str | None, notes: list[str]) -> list[str]:
    """The words as text. Bytes that are not valid become escapes, so that words stay distinct."""
    joined = b"\n".join(keys)
    if not encoding or "\n".encode(encoding) != b"\n":  # a UTF-16 file has become UTF-8 by now
        encoding = encoding_of(b" ".join(keys).replace(b"\0", b" "), str(path))
        if encoding != "utf-8":
            notes.append(f"its words are not UTF-8, and were read as {encoding}.")
    try:
        return joined.decode(encoding).split("\n")
    except UnicodeDecodeError as error:
        words = joined.decode(encoding, "backslashreplace").split("\n")
        row = joined.count(b"\n", 0, error.start)
        notes.append(
            f"Some words are not valid {encoding}, and keep their bytes as escapes. The first is "
            f"in row {row + 1:,}: {words[row][:60]!r}. word2vec.c cuts long words in the middle "
            'of a character; for a file in another encoding, give it, as in encoding="cp1252".'
        )
        return words


def _without_repeats(
    words: list[str], matrix: np.ndarray, notes: list[str]
) -> tuple[list[str], np.ndarray]:
    if len(set(words)) == len(words):
        return words, matrix
    first: dict[str, int] = {}
    repeats = [word for row, word in enumerate(words) if first.setdefault(word, row) != row]
    notes.append(
        f"Some words have several rows, and keep the first. Rows left out: {len(repeats):,}, "
        f"starting with one for {repeats[0][:60]!r}."
    )
    return list(first), matrix[list(first.values())]
