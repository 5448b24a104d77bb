"""Bytes to text, in one pass over a file."""

import codecs
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO

from w2v_viz.errors import InputError
from w2v_viz.text.files import HEAD, seems_to_be

BLOCK = 1 << 18  # bytes or characters handled at a time: few enough to stay in the CPU's cache
SAMPLE = 1 << 22  # bytes that tell the encoding: more than any novel has
# The common ones: each rare one that is added wins some ties that it should not.
ENCODINGS = (
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *(f"cp{page}" for page in (850, 866, 874, 932, 949, *range(1250, 1258))),
    *(f"iso8859-{part}" for part in (1, 2, 5, 7, 9, 15)),
    *("mac-roman", "koi8-r", "koi8-u", "gb18030", "big5", "euc-jp", "iso2022-jp"),
)
REMEDY = 'Save it again as UTF-8, or name its encoding, as in encoding="cp1252".'


def check_encoding(encoding: str | None) -> None:
    """Refuse anything but None or the name of a text encoding."""
    try:
        "".encode("utf-8" if encoding is None else encoding)
    except LookupError, TypeError:
        raise InputError(
            f'encoding must be a name such as "utf-8" or "cp1252", not {encoding!r}.', "encoding"
        ) from None


def decode(
    stream: IO[bytes], name: str, encoding: str | None, used: set[str], remedy: str = REMEDY
) -> Iterator[str]:
    """The text of a file, a block at a time. Adds the name of its encoding to `used`."""
    head = stream.read(SAMPLE)
    if head.startswith((b"%PDF-", b"{\\rtf")):
        raise _not_text(head, name)
    encoding = codecs.lookup(encoding or encoding_of(head, name, remedy)).name.removesuffix("-sig")
    used.add(encoding)
    blocks = codecs.iterdecode(chain([head], iter(partial(stream.read, BLOCK), b"")), encoding)
    try:
        yield next(blocks, "").removeprefix("\ufeff")
        yield from blocks
    except UnicodeError as error:
        before = getattr(error, "object", b"")[: getattr(error, "start", 0)][-40:]
        fault = f"is not valid {encoding} after {before.decode(encoding, 'ignore')!r}"
        raise InputError(f"{name} {fault}. {remedy}", "encoding") from error


def encoding_of(head: bytes, name: str, remedy: str = REMEDY) -> str:
    """The encoding of a text that starts with these bytes, unless it is ambiguous."""
    text = head.decode(errors="replace")
    # Stray bytes among good accents are damage to UTF-8, and any other encoding garbles them all.
    accents = len(text) - len(text.encode("ascii", "ignore"))
    if 2 * text.count("\ufffd") <= accents and "\0" not in text and "\x1b$" not in text:
        return "utf-8"  # UTF-16 and ISO-2022-JP can pass for it, but for those two signs
    from chardet import detect

    guess = detect(head, max_bytes=SAMPLE, include_encodings=ENCODINGS, prefer_superset=True)
    if not (encoding := guess["encoding"]):
        raise _not_text(head, name)
    if head.decode(encoding, "replace") == head.decode("cp1252", "replace"):
        return "cp1252"  # by far the commonest, so that a weak guess is enough
    if guess["confidence"] < (0.1 if len(head) > 1000 else 0.4):  # short texts mislead
        message = f"{name} is not UTF-8, and its encoding is ambiguous. {remedy}"
        raise InputError(message, "encoding")
    return encoding


def _not_text(head: bytes, name: str) -> InputError:
    kind = seems_to_be(head[:HEAD]) or "binary data"
    return InputError(f"{name} seems to be {kind}, not plain text. Save its text as .txt.")
