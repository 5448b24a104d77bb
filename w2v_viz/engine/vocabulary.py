"""The words that a model knows, and the tables that follow from their counts."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from w2v_viz.engine.hashing import EMPTY, HashTable
from w2v_viz.engine.huffman import Tree
from w2v_viz.errors import InputError, UnknownWordError, did_you_mean


class Selection(NamedTuple):
    """All the words that a vocabulary was chosen from."""

    words: Sequence[str]
    counts: np.ndarray
    chosen: np.ndarray  # where each word of the vocabulary stands among them


class Vocabulary:
    """Words and their counts, commonest first."""

    def __init__(self, words: list[str], counts: np.ndarray, min_count: int = 1) -> None:
        self.words = words
        self.counts = np.array(counts, np.int64)
        self.counts.flags.writeable = False
        self.min_count = min_count
        self._seen: Selection | None = None

    @classmethod
    def select(cls, words: Sequence[str], counts: np.ndarray, min_count: int = 1) -> Vocabulary:
        """The words seen at least `min_count` times, by descending count; ties keep their order."""
        kept = np.flatnonzero(counts >= min_count)
        if len(kept) < 2:
            raise too_few(words, counts, min_count)
        order = kept[np.argsort(-counts[kept], kind="stable")]
        vocabulary = cls([words[i] for i in order.tolist()], counts[order], min_count)
        vocabulary._seen = Selection(words, counts, order)
        return vocabulary

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def table(self) -> HashTable:
        return HashTable(self.words)

    @cached_property
    def tree(self) -> Tree:
        return Tree.huffman(self.counts)

    def indices(self, words: Sequence[str]) -> np.ndarray:
        """Each word's place in the vocabulary, or EMPTY."""
        if not self._seen or words is not self._seen.words:
            return self.table.look_up(words).found
        found = np.full(len(words), EMPTY, np.int32)
        found[self._seen.chosen] = np.arange(len(self))
        return found

    def index(self, word: str, setting: str | None = None) -> int:
        """A word's place in the vocabulary. `setting` is the argument to blame if it has none."""
        if not isinstance(word, str):
            raise InputError(f"A word is a string, not {word!r}.", setting)
        index = int(self.indices([word])[0])
        if index == EMPTY:
            raise self.unknown(word, setting)
        return index

    def unknown(self, word: str, setting: str | None = None) -> UnknownWordError:
        """The error that explains why a word is missing."""
        message = f"{word!r} is not in the vocabulary"
        if self._seen and word in self._seen.words:
            count = self._seen.counts[self._seen.words.index(word)]
            message += f": its count, {count}, is under min_count={self.min_count}."
            return UnknownWordError(message, setting)
        if not self._seen and self.min_count > 1:
            message += f", which leaves out words under min_count={self.min_count}"
        return UnknownWordError(f"{message}.{did_you_mean(word, self.words)}", setting)


def too_few(words: Sequence[str], counts: np.ndarray, min_count: int) -> InputError:
    """The error for a text that leaves fewer than two words."""
    if len(words) < 2:
        only = f"only {words[0]!r} (count {counts[0]:,})" if words else "none"
        return InputError(
            f"At least two different words are needed, and there is {only}.", "source"
        )
    first, second = np.argsort(-counts, kind="stable")[:2]
    return InputError(
        f"{'Only one' if counts[first] >= min_count else 'No'} word reaches min_count={min_count}, "
        f"and two are needed. The highest count is {counts[first]:,}, for {words[first]!r}. "
        f"Use more text, or min_count={counts[second]} or less.",
        "min_count",
    )
