"""Which rows a thread keeps to itself, and how long they wait between merges.

Every choice here trades speed against staleness. docs/performance.md has the scores.
"""

import numpy as np

from w2v_viz.engine.layers import Layer, Merging
from w2v_viz.engine.sampler import Sampler

PIECE = 1024, 16_384  # examples between merges of the very hottest rows, at least and at most
PIECES = 300  # for each worker in a run, at least: with fewer, those rows learn too slowly
MERGES = 50  # of the coolest private row, at the first alpha
PRIVATE_ROWS = 16_384  # for two workers: with more, a waiting row misses too much
PRIVATE_BYTES = 2**25  # of one matrix, for one worker
PATIENCE = 0.8  # of an output row; see `Merging`


def layers_for(sampler: Sampler, workers: int) -> tuple[Layer, Layer]:
    """One thread's view of the weights. Alone, or in a short run, it keeps no private rows."""
    network, settings = sampler.network, sampler.settings
    examples = sampler.expected_examples() * settings.epochs / workers
    piece = min(2 ** int(examples / PIECES).bit_length() // 2, PIECE[1])
    if workers == 1 or piece < PIECE[0]:
        return Layer.of(network.inputs), Layer.of(network.outputs)

    least = 256 if settings.hs else 64  # every example starts at the top of the tree
    most = min(PRIVATE_ROWS, PRIVATE_BYTES // network.inputs.itemsize) if workers == 2 else least
    slack = 32.0 if workers == 2 and not settings.hs else 1.0  # even two overshoot at the root

    def layer(matrix: np.ndarray, hottest: int, most: int, patience: float, steps: float) -> Layer:
        reach = max(least, int(min(most, examples * settings.alpha / patience / MERGES)))
        hot = range(max(0, hottest - reach), min(len(matrix), hottest + reach))
        merging = Merging(hottest - hot.start, piece, patience, steps, slack, settings.vector_size)
        return Layer.of(matrix, hot, merging)

    # An input row stays in the cache while the window passes it, so its copy saves less. In
    # skip-gram it saves next to nothing, and stale inputs cost accuracy.
    context = max(1.0, float(sampler.expected_context()))
    syn0 = layer(network.inputs, 0, 0 if settings.sg else most, 4 * PATIENCE, context)
    # The hot outputs lie together: syn1 ends with the root, and syn1neg begins with "the".
    return syn0, layer(network.outputs, network.tree_rows, most, PATIENCE, 1.0)
