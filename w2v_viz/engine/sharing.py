"""Which rows a thread keeps to itself, and when it merges them with the other threads' rows.

Every choice here trades speed against staleness. docs/performance.md has the scores.
"""

import sys
from typing import NamedTuple

from w2v_viz.engine.batch import Batch
from w2v_viz.engine.layers import Layer, merge
from w2v_viz.engine.sampler import Sampler

PIECE = 1024, 16_384  # examples between merges of the very hottest rows, at least and at most
PIECES = 400  # for each worker in a run, at least: with fewer, those rows learn too slowly
MERGES = 100  # of the coolest private row, about
PRIVATE_ROWS = 2**17  # over workers cubed: the more workers, the more a row misses while it waits
PRIVATE_BYTES = 2**25  # of one matrix, for one worker


class Heat(NamedTuple):
    """How the rows of a matrix are used. The r-th hottest one serves about one example in r."""

    hottest: int
    wait: int  # the r-th hottest row is merged about every wait x r examples
    steps: float  # that a row takes in a row


class Sharing:
    """One thread's view of the weights. Alone, or in a short run, it keeps no private rows."""

    def __init__(self, sampler: Sampler, workers: int) -> None:
        network, settings = sampler.network, sampler.settings
        examples = sampler.expected_examples() * settings.epochs / workers
        piece = min(int(examples / PIECES), PIECE[1])
        self._piece = piece if workers > 1 and piece >= PIECE[0] else 0
        self.until_merge = self._piece or sys.maxsize  # examples
        self._pieces, self._alpha = 0, settings.alpha
        self._columns, self._slack = settings.vector_size, max(1.0, 64 / workers)

        # An input row stays in the cache while the window passes it, so its copy saves less.
        # The hot outputs lie together: syn1 ends with the root, and syn1neg begins with "the".
        self._heats = (
            Heat(0, 256 if settings.sg else 64, max(1.0, sampler.expected_context())),
            Heat(network.tree_rows, 16, 1.0),
        )
        most = min(PRIVATE_ROWS // workers**3, PRIVATE_BYTES // network.inputs.itemsize)
        least = 256 if settings.hs else 64
        syn0, syn1 = (
            Layer.of(matrix, _around(heat.hottest, reach if self._piece else 0, len(matrix)))
            for matrix, heat in zip((network.inputs, network.outputs), self._heats, strict=True)
            for reach in [max(least, min(most, int(examples / MERGES / heat.wait)))]
        )
        self.layers = syn0, syn1

    def count(self, applied: Batch) -> None:
        """Merge the rows that are now due: twice as many after every second piece, and so on."""
        self.until_merge -= len(applied.targets)
        self._alpha = float(applied.alphas[0])
        if self.until_merge <= 0:
            self.until_merge, self._pieces = self._piece, self._pieces + 1
            self.merge(waited=(self._pieces & -self._pieces) * self._piece)

    def merge(self, waited: int = sys.maxsize) -> None:
        """Merge the private rows that may wait so many examples: by default, all of them."""
        for layer, heat in zip(self.layers, self._heats, strict=True):
            reach = max(64, waited // heat.wait)
            if rows := _around(heat.hottest - layer.first, reach, len(layer.private)):
                rate = max(self._alpha * heat.steps, 1e-30)
                merge(layer, rows.start, rows.stop, rate, self._columns, self._slack)


def _around(middle: int, reach: int, size: int) -> range:
    return range(max(0, middle - reach), min(size, middle + reach))
