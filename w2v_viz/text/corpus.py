"""A text that has been read: its words, their counts, and the text itself as numbers."""

import os
import pickle
import weakref
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from tempfile import SpooledTemporaryFile
from threading import Lock
from typing import Any

import numpy as np

from w2v_viz.errors import InputError
from w2v_viz.text.tokenizers import Tokenizer

END = -1  # the id that follows each sentence

_IN_MEMORY = 1 << 22  # bytes of ids; more go to a temporary file
_STEP = 1 << 16  # ids turned back into words at a time


class Stream:
    """int32 ids, written once and then read by any number of threads."""

    def __init__(self, content: bytes = b"") -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._lock = Lock()
        self.size = 0
        self.append(np.frombuffer(content, np.int32))

    def append(self, ids: np.ndarray) -> None:
        self._file.write(ids.data)
        self._file.flush()
        self.size += len(ids)

    def read(self, start: int, stop: int) -> np.ndarray:
        start, stop = max(start, 0), min(stop, self.size)
        ids = np.empty(max(stop - start, 0), np.int32)
        if self.size * ids.itemsize > _IN_MEMORY and hasattr(os, "preadv"):
            # Forked processes share a file's position, so read without one.
            rest, offset = ids.view(np.uint8).data, start * ids.itemsize
            while rest and (done := os.preadv(self._file.fileno(), [rest], offset)):
                rest, offset = rest[done:], offset + done
        else:
            with self._lock:
                self._file.seek(start * ids.itemsize)
                self._file.readinto(ids.data)
        return ids

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return Stream, (self.read(0, self.size).tobytes(),)


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """A text that `read` has tokenised. Pass it to any call in place of the text."""

    words: list[str]  # distinct tokens, in order of first appearance
    counts: np.ndarray  # int64, one for each word
    tokenizer: Tokenizer
    encodings: tuple[str, ...]  # of the files that were read
    wrapped: bool  # whether its sentences seem to be lines that were wrapped at a fixed width
    _stream: Stream

    @property
    def tokens(self) -> int:
        """How many tokens the text has."""
        return int(self.counts.sum())

    @property
    def sentences(self) -> int:
        """How many sentences the text has, not counting empty ones."""
        return self.size - self.tokens

    @property
    def size(self) -> int:
        """How many ids there are: one for each token, and an END after each sentence."""
        return self._stream.size

    def ids(self, start: int, stop: int) -> np.ndarray:
        """A fresh int32 array of indices into `words`, and ENDs. The range is clipped to fit."""
        return self._stream.read(int(start), int(stop))

    def most_common(self, n: int | None = None) -> dict[str, int]:
        """The counts of the `n` commonest words, or of all, in the order that a model has them."""
        order = np.argsort(-self.counts, kind="stable")[: None if n is None else _positive("n", n)]
        return {self.words[i]: int(self.counts[i]) for i in order.tolist()}

    def head(self, tokens: int) -> Corpus:
        """The first `tokens` tokens, in their sentences, as a corpus with its own counts."""
        ids = self.ids(0, 2 * _positive("tokens", tokens))  # no sentence is empty
        ids = ids[: np.flatnonzero(ids != END)[:tokens][-1] + 1]
        counts = np.bincount(ids[ids != END])  # words are numbered as they first appear
        stream = Stream(np.append(ids, np.int32(END)).tobytes())
        return replace(self, words=self.words[: len(counts)], counts=counts, _stream=stream)

    def summary(self, min_count: int = 5) -> Summary:
        """The size of the text, and what `min_count` would remove."""
        rare = self.counts[self.counts < min_count]
        return Summary(
            self.tokens,
            self.sentences,
            len(self.words),
            min_count,
            len(rare),
            int(rare.sum()),
            self.encodings,
        )

    def __iter__(self) -> Iterator[list[str]]:
        sentence: list[str] = []
        for start in range(0, self.size, _STEP):
            for index in self.ids(start, start + _STEP).tolist():
                if index == END:
                    yield sentence
                    sentence = []
                else:
                    sentence.append(self.words[index])

    def __len__(self) -> int:
        return self.sentences

    def __getstate__(self) -> dict[str, Any]:
        try:
            pickle.dumps(self.tokenizer)
        except pickle.PicklingError, AttributeError, TypeError:
            # A lambda has done its work here, and need not keep the corpus from travelling.
            return vars(self) | {"tokenizer": repr(self.tokenizer)}
        return vars(self)

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()


def _positive(name: str, value: int) -> int:
    if not isinstance(value, int | np.integer) or value < 1:
        raise InputError(f"{name} must be a whole number of 1 or more, not {value!r}.", name)
    return int(value)


@dataclass(frozen=True, repr=False)
class Summary:
    """The figures of a corpus. Shows itself as a small table."""

    tokens: int
    sentences: int
    words: int
    min_count: int
    removed_words: int
    removed_tokens: int
    encodings: tuple[str, ...]

    def _rows(self) -> dict[str, str]:
        rows = {
            "Tokens": f"{self.tokens:,}",
            "Sentences": f"{self.sentences:,}",
            "Distinct words": f"{self.words:,}",
        }
        if self.min_count > 1:
            rows[f"min_count={self.min_count}"] = (
                f"keeps {self.words - self.removed_words:,} of the words and removes "
                f"{self.removed_words:,} ({self.removed_tokens / self.tokens:.1%} of the tokens)"
            )
        if self.encodings:
            rows["Encoding"] = ", ".join(self.encodings)
        return rows

    def __repr__(self) -> str:
        return "\n".join(f"{label:<15} {value}" for label, value in self._rows().items())

    def _repr_html_(self) -> str:
        left = 'style="text-align:left"'
        rows = (
            f"<tr><th {left}>{escape(label)}</th><td {left}>{escape(value)}</td></tr>"
            for label, value in self._rows().items()
        )
        return f"<table>{''.join(rows)}</table>"
