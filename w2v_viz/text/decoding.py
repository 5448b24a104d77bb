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
    from chardet import EncodingEra, detect

    head = stream.read(SAMPLE)
    era = EncodingEra.MODERN_WEB
    given = encoding
    encoding = given or detect(head, encoding_era=era, max_bytes=SAMPLE)["encoding"]
    if not encoding or head.startswith((b"%PDF-", b"{\\rtf")):
        kind = seems_to_be(head[:HEAD]) or "binary data"
        raise InputError(f"{name} seems to be {kind}, not plain text. Save its text as .txt.")
    # UTF-8 reads ASCII too, and the accents that may follow the sample.
    encoding = codecs.lookup(encoding).name.removesuffix("-sig").replace("ascii", "utf-8")
    if not (given or encoding.startswith("utf")):
        _refuse_damaged_utf8(head, name)
    used.add(encoding)
    blocks = codecs.iterdecode(chain([head], iter(partial(stream.read, BLOCK), b"")), encoding)
    try:
        yield next(blocks, "").removeprefix("\ufeff")
        yield from blocks
    except UnicodeError as error:
        before = getattr(error, "object", b"")[: getattr(error, "start", 0)][-40:]
        raise InputError(
            f"{name} is not valid {encoding} after {before.decode(encoding, 'ignore')!r}. Give its "
            'encoding, as in encoding="cp1252", or save it again as UTF-8.',
            "encoding",
        ) from error


def _refuse_damaged_utf8(head: bytes, name: str) -> None:
    """No one encoding reads such a file, and any but UTF-8 would garble all of its accents."""
    text = head.decode(errors="replace")
    strays = text.count("\ufffd")
    if 0 < 2 * strays <= len(text) - len(text.encode("ascii", "ignore")):
        before = text.partition("\ufffd")[0][-40:]
        raise InputError(
            f"{name} is UTF-8 with stray bytes in it, the first after {before!r}. Mend them, or "
            "open the file in an editor and save it again as UTF-8.",
            "encoding",
        )
