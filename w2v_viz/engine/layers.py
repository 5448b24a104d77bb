"""A matrix as one thread sees it: shared with the others, except for its hottest rows.

Threads update shared rows without locks (Hogwild), which is fine for rare words. But "the" and the
root of the tree are written all the time, and their cache lines would bounce from core to core.
So each thread trains its own copies of the hot rows, and merges them in now and then.
"""

from typing import NamedTuple

import numpy as np

from w2v_viz.compiled import compiled, inlined
from w2v_viz.engine.simd import (
    address,
    dot,
    either,
    local_row,
    parts,
    prefetch,
    rarely,
    row,
    zero_matrix,
)


class Merging(NamedTuple):
    """When and how a layer's private rows are merged.

    The r-th hottest row serves about one example in r, and moves in proportion to alpha. So it
    waits for about patience x r / alpha examples, and all rows have moved alike by their turn.
    """

    hottest: int = 0  # among the private rows
    piece: int = 2**62  # examples that even the hottest rows wait for: a power of two
    patience: float = 1.0
    steps: float = 1.0  # that a row takes one after another, as if alpha were so many times larger
    slack: float = 1.0  # see `merge`
    columns: int = 1


class Layer(NamedTuple):
    shared: np.ndarray
    private: np.ndarray  # this thread's copies of the rows from `first` on
    base: np.ndarray  # those rows as they were when copied
    first: int
    merging: Merging
    examples: np.ndarray  # one number: how many this thread has applied,
    alpha: np.ndarray  # and one more: the rate of the last

    @classmethod
    def of(cls, shared: np.ndarray, hot: range = range(0), merging: Merging | None = None) -> Layer:
        """A view of a matrix with private copies of the `hot` rows."""
        private, base = (zero_matrix(len(hot), shared["values"].shape[1]) for _ in range(2))
        private[:] = shared[hot.start : hot.stop]
        base[:] = private
        clock = np.zeros(1, np.int64), np.ones(1)
        return cls(shared, private, base, hot.start, merging or Merging(), *clock)


@inlined
def locate(layer: Layer, index: int) -> int:
    """The address at which this thread keeps a row."""
    is_hot = np.uint32(index - layer.first) < np.uint32(len(layer.private))
    private, shared = address(row(layer.private, -layer.first)), address(row(layer.shared, 0))
    return either(is_hot, private, shared) + address(row(layer.shared, index)) - shared


@inlined
def keep_in_step(layer: Layer, examples: int, alpha: float) -> None:
    """Count some more examples, and merge the rows that are now due."""
    before = layer.examples[0]
    layer.examples[0], layer.alpha[0] = before + examples, alpha
    # The count's bit k flips every 2^k examples: twice as many rows are due half as often.
    flipped = before ^ (before + examples)
    if rarely(flipped >= layer.merging.piece):
        merge(layer, max(64, int(min(flipped / 2 * alpha / layer.merging.patience, 2.0**31))))


@compiled
def merge(layer: Layer, reach: int) -> None:
    """Add this thread's changes to its `reach` hottest rows, and start afresh from the result.

    Had this thread seen the others' change in time, its own steps would have undone part of it.
    Left in, that part makes many threads overshoot. Steps wander furthest where the loss pulls
    back hardest, so the thread's own change tells how much to undo: some along its direction, and
    everything once it is as long as a row can wander, |mine|^2 = alpha x columns. Small changes
    thus simply add up, and equal large ones count once. Two threads can afford more `slack`.
    """
    like, one = row(layer.shared, 0), np.float32(1)
    mine, theirs = local_row(like), local_row(like)
    hottest, _, _, steps, slack, columns = layer.merging
    rate = max(layer.alpha[0] * steps, 1e-30)
    for i in range(max(0, hottest - reach), min(len(layer.private), hottest + reach)):
        shared = row(layer.shared, layer.first + i)
        private, base = row(layer.private, i), row(layer.base, i)
        prefetch(row(layer.shared, layer.first + i + 8), 0, parts(like))
        for j in range(parts(like)):
            mine[j], theirs[j] = private[j] - base[j], shared[j] - base[j]
        moved = dot(mine, mine)
        undone = min(one, moved / np.float32(rate * columns)) ** 2
        along = (one - undone) * dot(mine, theirs) / (moved + np.float32(rate * slack))
        for j in range(parts(like)):
            change = (one - along) * mine[j] - undone * theirs[j]
            shared[j] = private[j] = base[j] = shared[j] + change
