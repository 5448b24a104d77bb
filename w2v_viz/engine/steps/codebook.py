"""A vocabulary's Huffman tree as a code: words to bits, and back."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from w2v_viz.engine.hashing import EMPTY
from w2v_viz.engine.vocabulary import Vocabulary
from w2v_viz.errors import InputError

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd


class Codebook:
    """Every word's code. `split` turns a message into words, or into `letters`."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        split: Callable[[str], list[str]] = str.split,
        letters: bool = False,
    ) -> None:
        self.vocabulary, self.split, self.letters = vocabulary, split, letters
        self.words, self.counts, self.tree = vocabulary.words, vocabulary.counts, vocabulary.tree
        self.noun = "letter" if letters else "word"

    def code(self, word: str) -> str:
        """A word's bits, root first."""
        return self.tree.code(self.vocabulary.index(word))

    def path(self, word: str) -> list[int]:
        """The rows of syn1 on the way to a word, root first."""
        return self.tree.path(self.vocabulary.index(word))

    @cached_property
    def lengths(self) -> np.ndarray:
        """The length of each word's code."""
        return np.diff(self.tree.paths.starts)

    @cached_property
    def mean_length(self) -> float:
        """Bits a word, averaged over the text."""
        return float(np.average(self.lengths.astype(float), weights=self.counts))

    @cached_property
    def entropy(self) -> float:
        """Bits a word that no code can beat: the mean of -log2 p."""
        shares = self.counts / self.counts.sum()
        return float(-(shares * np.log2(shares)).sum())

    @property
    def fixed_length(self) -> int:
        """Bits a word if all codes were equally long: log2 V, rounded up."""
        return (len(self.words) - 1).bit_length()

    @cached_property
    def graph(self) -> "nx.DiGraph":
        """Nodes by number, with `count` and a `word` or a `row` of syn1; edges have a `bit`."""
        import networkx as nx

        graph, leaves = nx.DiGraph(), len(self.words)
        for node, count in enumerate(self.tree.nodes.counts.tolist()):
            own = {"word": self.words[node]} if node < leaves else {"row": node - leaves}
            graph.add_node(node, count=count, **own)
        for row, children in enumerate(self.tree.children.tolist()):
            for bit, child in enumerate(children):
                graph.add_edge(leaves + row, child, bit=bit)
        return graph

    def table(self) -> "pd.DataFrame":
        """Each word with its count, code and length."""
        import pandas as pd

        codes = [self.tree.code(word) for word in range(len(self.words))]
        columns = {"word": self.words, "count": self.counts, "code": codes, "length": self.lengths}
        return pd.DataFrame(columns)

    def indices(self, message: str | Sequence[str]) -> list[int]:
        """The words of a message, which is text or a list of words."""
        words = self.split(message) if isinstance(message, str) else message
        if not isinstance(words, list | tuple) or not all(isinstance(w, str) for w in words):
            problem = f"A message is text or a list of words, not {message!r:.40}."
            raise InputError(problem, "message")
        found = self.vocabulary.table.look_up(words).found.tolist()
        if EMPTY in found:
            raise self.vocabulary.unknown(words[found.index(EMPTY)], "message")
        return found

    def encode(self, message: str | Sequence[str]) -> str:
        """The codes of a message's words, end to end."""
        words = self.indices(message)
        codes = {word: self.tree.code(word) for word in set(words)}
        return "".join(codes[word] for word in words)

    def walk(self, bits: str) -> Iterator[int]:
        """The node that each bit leads to. After a leaf, the walk starts again at the root."""
        leaves, children = self.tree.leaves, self.tree.children
        node = root = 2 * leaves - 2
        for bit in bits:
            node = int(children[(root if node < leaves else node) - leaves, int(bit)])
            yield node

    def decode(self, bits: str) -> str:
        """The message that a string of 0s and 1s spells. White space in it is ignored."""
        if not isinstance(bits, str) or set(bits := "".join(bits.split())) - {"0", "1"}:
            raise InputError(f"bits must be a string of 0s and 1s, not {bits!r:.40}.", "bits")
        words, used = [], 0
        for read, node in enumerate(self.walk(bits), start=1):
            if node < self.tree.leaves:
                words.append(self.words[node])
                used = read
        if used < len(bits):
            problem = f"The bits stop inside a code: the last, {bits[used:]!r}, reach no leaf."
            raise InputError(problem, "bits")
        return ("" if self.letters else " ").join(words)

    def __repr__(self) -> str:
        return (
            f"<Codebook: {len(self.words):,} {self.noun}s, mean length {self.mean_length:.3f} bits,"
            f" entropy {self.entropy:.3f}>"
        )
