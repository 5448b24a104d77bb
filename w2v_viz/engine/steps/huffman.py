"""The events of building a Huffman tree and reading its codes, off the tape of `merge_all`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from w2v_viz.engine.huffman import Tree
from w2v_viz.engine.steps.codebook import Codebook
from w2v_viz.engine.steps.events import Events


@dataclass(frozen=True)
class Start:
    """Each word is a tree of its own."""

    leaves: int
    total: int


@dataclass(frozen=True)
class Compare:
    """The heads of the two queues are compared. With one queue empty, there is no such event."""

    merge: int
    bit: int
    pos1: int
    pos2: int
    count1: int
    count2: int


@dataclass(frozen=True)
class Pick:
    """`node` becomes a child, on the side of `bit`. The pointers are as they stand afterwards."""

    merge: int
    bit: int
    node: int
    count: int
    pos1: int
    pos2: int


@dataclass(frozen=True)
class Merge:
    """Two trees join under a new `node`, which owns row `merge` of syn1."""

    merge: int
    node: int
    left: int
    right: int
    count: int


@dataclass(frozen=True)
class Skip:
    """Merges `first` to `stop` - 1, none of which involves the word in focus."""

    first: int
    stop: int


@dataclass(frozen=True)
class Label:
    """The finished tree's edges get their bits."""

    root: int


@dataclass(frozen=True)
class Code:
    """A word's bits and rows of syn1, root first."""

    word: int
    code: str
    rows: tuple[int, ...]


@dataclass(frozen=True)
class Summary:
    """Bits a word: of this code, of the best conceivable, and of equally long codes."""

    mean_length: float
    entropy: float
    fixed_length: int


class Building:
    """A tree's merges as events, in one group for each merge or run of skipped merges.

    `merges` are those that have events of their own, and `firsts` the first event of each.
    """

    def __init__(self, tree: Tree, focus: int | None = None) -> None:
        assert tree.pointers is not None, "a tree that was built elsewhere has no tape"
        self.tree = tree
        # The tape has the pointers before each pick; in the end only the root is left.
        self._pointers = np.vstack([tree.pointers.reshape(-1, 2), [-1, 2 * tree.leaves - 2]])
        pos1, pos2 = tree.pointers.transpose(2, 0, 1)
        parents = tree.leaves + np.arange(tree.leaves - 1)
        self._compared = (pos1 >= 0) & (pos2 < parents[:, None])
        sizes = 3 + self._compared.sum(axis=1)
        self.events: Events[Any]
        if focus is None:
            self.events = Events(sizes, lambda merge, i: self.merge(merge)[i])
            self.merges, self.firsts = np.arange(tree.leaves - 1), self.events.starts[:-1]
            return
        groups: list[Sequence[Any]] = []
        self.merges, done = np.array(tree.path(focus)[::-1]), 0
        for merge in self.merges.tolist():
            if merge > done:
                groups.append([Skip(done, merge)])
            groups.append(self.merge(merge))
            done = merge + 1
        self.events = Events.join(groups)
        self.firsts = self.events.starts[:-1][[not isinstance(g[0], Skip) for g in groups]]

    def pointers(self, merges: int, picks: int = 0) -> tuple[int, int]:
        """pos1 and pos2 after so many merges, and so many picks of the next."""
        pos1, pos2 = self._pointers[2 * merges + picks].tolist()
        return pos1, pos2

    def merge(self, merge: int) -> list[Compare | Pick | Merge]:
        """The events of one merge."""
        counts, node = self.tree.nodes.counts, self.tree.leaves + merge
        left, right = self.tree.children[merge].tolist()
        events: list[Compare | Pick | Merge] = []
        for bit, child in enumerate((left, right)):
            if self._compared[merge, bit]:
                pos1, pos2 = self.pointers(merge, bit)
                events.append(Compare(merge, bit, pos1, pos2, int(counts[pos1]), int(counts[pos2])))
            after = self.pointers(merge, bit + 1)
            events.append(Pick(merge, bit, child, int(counts[child]), *after))
        return [*events, Merge(merge, node, left, right, int(counts[node]))]


def code_of(tree: Tree, word: int) -> Code:
    """The event that traces one word."""
    return Code(word, tree.code(word), tuple(tree.path(word)))


def coding(book: Codebook, focus: int | None = None) -> Events[Any]:
    """The bits go on the edges, each word (or only `focus`) is traced, and all is summed up."""
    tree = book.tree
    words = range(tree.leaves) if focus is None else [focus]
    codes = Events([len(words)], lambda _, i: code_of(tree, words[i]))
    summary = Summary(book.mean_length, book.entropy, book.fixed_length)
    return Events.join([[Label(2 * tree.leaves - 2)], codes, [summary]])
