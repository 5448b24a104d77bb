"""Whatever a user calls a text, as one run of strings and token lists."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import partial
from pathlib import Path
from typing import Any

from w2v_viz.errors import InputError, did_you_mean, warn
from w2v_viz.text.decoding import BLOCK, check_encoding, decode
from w2v_viz.text.downloads import dataset
from w2v_viz.text.files import files_in, open_members

type Source = str | os.PathLike[str] | Iterable[Any] | Mapping[str, int]

BREAK = "\n\n"  # ends a sentence, whether sentences are lines or paragraphs

_LIKE_A_PATH = re.compile(
    r"""(?xi) (?=\S*\Z) .* (?: [/\\] | \w\.\d?[a-z][a-z0-9]{0,6}\Z )  # no spaces: a/b or a.txt
    | (?=.*[/\\]) .* \.(?:txt|gz|bz2|xz|zip)\Z                          # My Files/a.txt"""
)


def as_path(source: Source) -> Path | None:
    """The file or folder that a source names; None if it is text or an iterable."""
    if isinstance(source, os.PathLike):
        return Path(source).expanduser()
    if not isinstance(source, str) or len(source) > 4096:
        return None
    # Unlike Path's, these two never raise, whatever the text holds.
    name = os.path.expanduser(source)  # noqa: PTH111
    if os.path.exists(name):  # noqa: PTH110
        return Path(name)
    if source == "text8":
        return dataset(source)
    return Path(name) if _LIKE_A_PATH.match(source) else None


def why_empty(source: Source) -> str:
    """The message for a source that gave no words."""
    if isinstance(source, Iterator):
        return "The source has no words. An iterator can be read only once: is it used up?"
    name = source if isinstance(source, Path) else "The text"
    return f"{name} has no words: it is empty, or holds only spaces and punctuation."


class Pieces:
    """Iterates over a source: strings, which join up to its text, and lists of tokens."""

    def __init__(self, source: Source, encoding: str | None) -> None:
        check_encoding(encoding)
        self.source = as_path(source) or source
        self.encoding = encoding
        self.encodings: set[str] = set()
        self.start = ""  # of the first file that has been read

    def __iter__(self) -> Iterator[str | list[str]]:
        source = self.source
        if isinstance(source, str | Path) or hasattr(source, "read"):
            source = [source]
        elif hasattr(source, "columns"):
            raise InputError(
                'A table is not a text. Pass one column of it, as in table["text"]. Its columns: '
                f"{', '.join(map(str, source.columns)):.200}."
            )
        elif isinstance(source, bytes | bytearray) or not isinstance(source, Iterable):
            raise InputError(
                "A source is a path, a string, or an iterable of strings or token lists, not "
                f"{type(source).__name__}."
            )
        for number, item in enumerate(source):
            if isinstance(item, str):
                yield item.removeprefix("\ufeff") + BREAK
            elif isinstance(item, list):
                yield item
            else:
                yield from self._other(item, number)

    def warn_of_guess(self) -> None:
        """After reading, say so if an encoding other than Unicode's had to be guessed."""
        guessed = sorted(name for name in self.encodings if not name.startswith("utf"))
        if guessed and not self.encoding:
            warn(
                f"The text is not UTF-8, and was read as {' and '.join(guessed)}. If its words "
                "look wrong, give its encoding."
            )

    def _other(self, item: Any, number: int) -> Iterator[str | list[str]]:
        if isinstance(item, os.PathLike):
            yield from self._files(Path(item).expanduser())
        elif hasattr(item, "read"):
            if isinstance(item.read(0), str):
                yield item.read(1).removeprefix("\ufeff")
                yield from iter(partial(item.read, BLOCK), "")
            else:
                yield from decode(item, "The file", self.encoding, self.encodings)
            yield BREAK
        elif isinstance(item, Iterable) and not isinstance(item, bytes | Mapping | Set):
            yield list(item)
        elif not _is_missing(item):
            raise InputError(
                f"Item {number} of the source is {item!r:.40} ({type(item).__name__}), but each "
                "must be a string, a list of tokens or a Path."
            )

    def _files(self, path: Path) -> Iterator[str]:
        if not path.exists():
            hint = did_you_mean(path.name, (other.name for other in path.parent.glob("*")))
            raise FileNotFoundError(
                f"No such file or folder: {path}."
                + (hint or " If this is the text itself, put it in a list.")
            )
        for file in files_in(path) if path.is_dir() else [path]:
            with open_members(file) as members:
                for name, stream in members:
                    for text in decode(stream, name, self.encoding, self.encodings):
                        self.start = self.start or text[:BLOCK]
                        yield text
                    yield BREAK


def _is_missing(item: Any) -> bool:
    """Whether this is None, or a gap in a pandas column."""
    return item is None or type(item).__name__ in ("NAType", "NaTType") or item != item
