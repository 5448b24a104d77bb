"""Bytes to text, in one pass over a file."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO

from w2v_viz.errors import InputError
from w2v_viz.text.files import HEAD, seems_to_be

BLOCK = 1 << 18  # bytes or characters handled at a time: few enough to stay in the CPU's cache
SAMPLE = 1 << 22  # bytes that tell the encoding: more than any novel has
# The common ones: each rare one that is added wins some ties that it should not.
ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be
    cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 cp850 cp866 mac-roman koi8-r
    koi8-u iso8859-2 iso8859-5 iso8859-7 iso8859-15 gb18030 big5 cp932 euc-jp iso2022-jp cp949"""
NAME_IT = ', or name its encoding, as in encoding="cp1252"'
_REMEDY = f"Save it again as UTF-8{NAME_IT}."
_ASCII = bytes(range(128))


def check_encoding(encoding: str | None) -> None:
    """Refuse anything but None or the name of a text encoding."""
    try:
        "".encode("utf-8" if encoding is None else encoding)
    except (LookupError, TypeError):
        raise InputError(
            f'encoding must be a name such as "utf-8" or "cp1252", not {encoding!r}.', "encoding"
        ) from None


def decode(stream: IO[bytes], name: str, encoding: str | None, used: set[str]) -> Iterator[str]:
    """The text of a file, a block at a time. Adds the name of its encoding to `used`."""
    head = stream.read(SAMPLE)
    encoding = codecs.lookup(encoding or encoding_of(head, name)).name.removesuffix("-sig")
    used.add(encoding)
    blocks = codecs.iterdecode(chain([head], iter(partial(stream.read, BLOCK), b"")), encoding)
    try:
        yield next(blocks, "").removeprefix("\ufeff")
        yield from blocks
    except UnicodeError as error:
        before = getattr(error, "object", b"")[: getattr(error, "start", 0)][-40:]
        fault = f"is not valid {encoding} after {before.decode(encoding, 'ignore')!r}"
        raise InputError(f"{name} {fault}. {_REMEDY}", "encoding") from error


def encoding_of(head: bytes, name: str) -> str:
    """The encoding of a text that starts with these bytes, unless it is ambiguous."""
    text = head.decode(errors="replace")
    # Stray bytes among good accents are damage to UTF-8. Any other encoding would garble them all.
    fits = 2 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore"))
    wide, document = "\0" in text, text.startswith(("%PDF-", "{\\rtf"))
    if fits and not (wide or document or "\x1b$" in text):  # the last is how ISO-2022-JP looks
        return "utf-8"
    from chardet import detect

    # chardet weighs only the first 16 kB, so a line with each set of accents goes in front.
    lines = {frozenset(line.translate(None, _ASCII)): line for line in head.splitlines(True)}
    sample = head if wide else b"".join([*lines.values(), head])
    guess = detect(
        sample, max_bytes=SAMPLE, include_encodings=ENCODINGS.split(), compat_names=False
    )
    if document or not (encoding := guess["encoding"]):
        kind = seems_to_be(head[:HEAD]) or "binary data"
        raise InputError(f"{name} seems to be {kind}, not plain text. Save its text as .txt.")
    controls = encoding.startswith("iso8859") and re.search(rb"[\x80-\x9f]", head)
    if controls or guess["confidence"] < (0.1 if len(head) > 2000 else 0.4):  # short texts mislead
        raise InputError(
            f"{name} is not UTF-8, and its encoding is ambiguous. {_REMEDY}", "encoding"
        )
    return encoding.replace("ascii", "utf-8")
