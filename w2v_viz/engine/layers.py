"""A matrix as one thread sees it: shared with the others, except for its hottest rows.

Threads update shared rows without locks (Hogwild), which is fine for rare words. But "the" and the
root of the tree are written all the time, and their cache lines would bounce from core to core.
So each thread trains its own copies of the hot rows, and merges them in now and then.
"""

from typing import NamedTuple

import numpy as np

from w2v_viz.compiled import compiled, inlined
from w2v_viz.engine.simd import address, dot, either, local_row, parts, prefetch, row, zero_matrix


class Layer(NamedTuple):
    shared: np.ndarray
    private: np.ndarray  # this thread's copies of the rows from `first` on
    base: np.ndarray  # those rows as they were when copied
    first: int

    @classmethod
    def of(cls, shared: np.ndarray, hot: range = range(0)) -> "Layer":
        """A view of a matrix with private copies of the `hot` rows."""
        private, base = (zero_matrix(len(hot), shared["values"].shape[1]) for _ in range(2))
        private[:] = shared[hot.start : hot.stop]
        base[:] = private
        return cls(shared, private, base, hot.start)


@inlined
def locate(layer: Layer, index: int) -> int:
    """The address at which this thread keeps a row."""
    is_hot = np.uint64(index - layer.first) < np.uint64(len(layer.private))
    private, shared = address(row(layer.private, -layer.first)), address(row(layer.shared, 0))
    return either(is_hot, private, shared) + address(row(layer.shared, index)) - shared


@compiled
def merge(layer: Layer, start: int, stop: int, rate: float, columns: int, slack: float) -> None:
    """Add this thread's changes to a range of its private rows, and start afresh from the result.

    Had this thread seen the others' change in time, its own steps would have undone part of it.
    Left in, that part makes many threads overshoot. Steps wander furthest where the loss pulls
    back hardest, so the thread's own change tells how much to undo: some along its direction, and
    everything once it is as long as a row can wander, |mine|^2 = rate x columns. Small changes
    thus simply add up, and equal large ones count once. Few threads can afford more `slack`.
    """
    like, one = row(layer.shared, 0), np.float32(1)
    mine, theirs = local_row(like), local_row(like)
    for i in range(start, stop):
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
