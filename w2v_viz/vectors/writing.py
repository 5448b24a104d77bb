"""Writing word2vec's text and binary formats."""

import bz2
import gzip
import lzma
import re
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from w2v_viz.atomic import atomic_write
from w2v_viz.errors import InputError
from w2v_viz.progress import counting
from w2v_viz.vectors.layout import is_named_binary
from w2v_viz.vectors.limits import MAX_DIMENSIONS, MAX_WORD_BYTES

_BLOCK = 1 << 16  # values written at a time
_UNFIT = re.compile(r"[ \t\r\n\0\ud800-\udfff]")
# Digits and floats hardly compress, so higher levels would only take longer.
_PACKERS: dict[str, Callable[[Any], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", 1, file, mtime=0),
    ".bz2": lambda file: bz2.open(file, "wb"),  # noqa: SIM115
    ".xz": lambda file: lzma.open(file, "wb", preset=0),  # noqa: SIM115
}
# Readers round digits to a float64 and then to a float32. The shortest digits of every float32
# survive that, except those of this one.
_FRAGILE = np.float32(7.0385307e-26)


def write_vectors(path: Path, words: list[str], matrix: np.ndarray, binary: bool | None) -> None:
    """Write the file whole, or leave `path` as it was."""
    check_name(path)
    check_words(words)
    count, size = matrix.shape
    if size > MAX_DIMENSIONS:
        raise InputError(f"A file takes vectors of up to {MAX_DIMENSIONS:,} values, not {size:,}.")
    rows_of = _binary if (is_named_binary(path) if binary is None else binary) else _text
    pack = _PACKERS.get(path.suffix.lower(), nullcontext)
    step = max(1, _BLOCK // size)
    with atomic_write(path) as file, pack(file) as out, counting("Saving", "word", count) as add:
        out.write(b"%d %d\n" % (count, size))
        for start in range(0, count, step):
            names = words[start : start + step]
            block = np.ascontiguousarray(matrix[start : start + step], np.float32)
            if not np.isfinite(block).all():
                word = names[np.argmin(np.isfinite(block).all(axis=1))]
                raise InputError(f"The vector of {word!r} holds NaN or infinity: nothing is saved.")
            pieces = [b"\n"] * (3 * len(names))
            pieces[0::3] = (" \n".join(names) + " ").encode().split(b"\n")
            pieces[1::3] = rows_of(block)
            out.write(b"".join(pieces))
            add(len(names))


def check_name(path: Path) -> None:
    """Refuse a name that promises another format."""
    if path.suffix.lower() in (".npz", ".npy", ".zip"):
        raise InputError(
            f"Vectors cannot be saved as {path.suffix}. Use .txt or .bin, with .gz, .bz2 or .xz "
            "after it to compress them; model.save writes a whole model as .npz.",
            "path",
        )


def check_words(words: list[str]) -> None:
    """Refuse words that a vector file cannot hold."""
    if not words:
        raise InputError("There are no words to save.")
    longest = max(words, key=len)
    if _UNFIT.search("".join(words)) or not all(words):
        word = next(word for word in words if not word or _UNFIT.search(word))
        raise InputError(
            f"The word {word[:60]!r} cannot be saved: in a vector file, a word is valid text with "
            "no space, tab or line break. Join its parts with '_', or save the model as .npz."
        )
    if 4 * len(longest) > MAX_WORD_BYTES:
        for word in words:
            if len(word.encode()) > MAX_WORD_BYTES:
                raise InputError(
                    f"The word {word[:40]!r}... is over the limit of {MAX_WORD_BYTES:,} bytes."
                )


def _binary(block: np.ndarray) -> list[bytes]:
    return block.astype("<f4", copy=False).view(f"V{4 * block.shape[1]}").ravel().tolist()


def _text(block: np.ndarray) -> list[bytes]:
    """Each row as the fewest digits that give its float32s back."""
    text = orjson.dumps(block, option=orjson.OPT_SERIALIZE_NUMPY)  # [[0.1,2.0],[3.0,0.4]]
    if (np.abs(block) == _FRAGILE).any():
        text = text.replace(b"7.038531e-26", b"7.0385307e-26")
    codes = np.frombuffer(text, np.uint8)[2:-2]
    spaced = codes - (codes == ord(",")) * np.uint8(ord(",") - ord(" "))  # bytes.replace is slower
    return spaced.tobytes().split(b"] [")
