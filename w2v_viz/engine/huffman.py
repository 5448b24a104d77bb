"""The Huffman tree, built as word2vec.c builds it: two sorted queues in one array, and no heap.

Nodes 0..V-1 are the words. Node V + a is made by merge number a, and owns row a of syn1.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from w2v_viz.compiled import compiled


class Nodes(NamedTuple):
    """A tree as arrays, with an entry for each of its 2V - 1 nodes."""

    counts: np.ndarray
    parents: np.ndarray  # the root's is itself
    bits: np.ndarray  # on the edge from the parent: 0 is left, 1 is right


class Paths(NamedTuple):
    """Each word's way down from the root: word w has entries starts[w] to starts[w + 1]."""

    starts: np.ndarray
    rows: np.ndarray  # of syn1
    bits: np.ndarray


class Tree:
    """A binary tree over V words, whose root is the last node."""

    def __init__(self, nodes: Nodes, pointers: np.ndarray | None = None) -> None:
        self.nodes = nodes
        self.leaves = (len(nodes.parents) + 1) // 2
        self.pointers = pointers  # the tape, if the tree was built here: (merge, pick, pos1|pos2)

    @classmethod
    def huffman(cls, counts: np.ndarray) -> Tree:
        """The Huffman tree of two or more counts in descending order."""
        size = 2 * len(counts) - 1
        nodes = Nodes(
            np.zeros(size, np.int64), np.full(size, size - 1, np.int32), np.zeros(size, np.uint8)
        )
        nodes.counts[: len(counts)] = counts
        pointers = np.empty((len(counts) - 1, 2, 2), np.int32)
        merge_all(nodes, pointers)
        return cls(nodes, pointers)

    @cached_property
    def children(self) -> np.ndarray:
        """The left and right child of the node that owns each row of syn1: shape (V - 1, 2)."""
        children = np.empty((self.leaves - 1, 2), np.int32)
        below_root = np.arange(len(self.nodes.parents) - 1)
        children[self.nodes.parents[:-1] - self.leaves, self.nodes.bits[:-1]] = below_root
        return children

    @cached_property
    def paths(self) -> Paths:
        """Every word's path and code, found by climbing from all leaves at once."""
        _, parents, bits = self.nodes
        words = nodes = np.arange(self.leaves, dtype=np.int32)
        climbs = []
        lengths = np.zeros(self.leaves + 1, np.int64)
        while len(words):
            climbs.append((words, nodes))
            lengths[words + 1] += 1
            below_root = parents[nodes] != len(parents) - 1
            words, nodes = words[below_root], parents[nodes[below_root]]

        starts = lengths.cumsum()
        paths = Paths(starts, np.empty(starts[-1], np.int32), np.empty(starts[-1], np.uint8))
        for height, (words, nodes) in enumerate(climbs, start=1):
            entries = starts[words + 1] - height  # climbing meets the last bit first
            paths.rows[entries] = parents[nodes] - self.leaves
            paths.bits[entries] = bits[nodes]
        return paths

    def path(self, word: int) -> list[int]:
        """The rows of syn1 on the way to a word, root first."""
        return self.paths.rows[slice(*self.paths.starts[word : word + 2])].tolist()

    def code(self, word: int) -> str:
        """The bits on the way to a word, root first."""
        return "".join(map(str, self.paths.bits[slice(*self.paths.starts[word : word + 2])]))


@compiled
def merge_all(nodes: Nodes, pointers: np.ndarray) -> None:
    """Join the two smallest trees, V - 1 times."""
    count = nodes.counts
    leaves = (len(count) + 1) // 2
    pos1 = leaves - 1  # the rarest leaf not yet picked; moves left
    pos2 = leaves  # the oldest inner node not yet picked; moves right
    for merge in range(leaves - 1):
        parent = leaves + merge
        for bit in range(2):
            pointers[merge, bit, 0], pointers[merge, bit, 1] = pos1, pos2
            no_inner_node = pos2 == parent
            if pos1 >= 0 and (no_inner_node or count[pos1] < count[pos2]):
                child = pos1
                pos1 -= 1
            else:
                child = pos2
                pos2 += 1
            count[parent] += count[child]
            nodes.parents[child] = parent
            nodes.bits[child] = bit
