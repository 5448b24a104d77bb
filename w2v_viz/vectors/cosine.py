"""Cosine similarity. A vector of zeros has no direction, and is 0 alike to everything."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import pairwise

import numpy as np
from numba import config
from numpy.lib.stride_tricks import as_strided

from w2v_viz.compiled import compiled
from w2v_viz.unit import unit
from w2v_viz.vectors.lanes import LANES, dot_and_square

_THREADS = min(8, config.NUMBA_NUM_THREADS)  # type: ignore[attr-defined]
_VALUES_PER_THREAD = 1_000_000  # fewer are done before another thread has woken
_TINY, _HUGE = np.float32(1e-30), np.float32(1e30)


def cosines(matrix: np.ndarray, direction: np.ndarray) -> np.ndarray:
    """The cosine of each row with a float32 vector of length 1.

    The rows' lengths are measured in the same pass over memory as the dot products. That costs
    no more than looking them up would, and they cannot be out of date.
    """
    matrix = np.asarray(matrix, np.float32)
    count, size = matrix.shape
    out = np.empty(count, np.float32)
    if not count:
        return out
    if matrix.strides[1] != 4 or matrix.strides[0] < 0 or not matrix.flags.aligned:
        matrix = matrix.copy()
    stride = matrix.strides[0] // 4  # a model pads its rows
    flat = as_strided(matrix, ((count - 1) * stride + size,), (4,), writeable=False)
    # Memory sets the pace, and several cores fetch faster than one.
    shares = max(1, min(_THREADS, matrix.size // _VALUES_PER_THREAD))
    first, *rest = [
        partial(_cosines, flat[start * stride :], stride, direction, out[start:stop])
        for start, stop in pairwise(count * i // shares for i in range(shares + 1))
    ]
    others = [_helpers(os.getpid()).submit(job) for job in rest]
    if first() + sum(other.result() for other in others):
        extreme = np.isnan(out)
        out[extreme] = (unit(matrix[extreme]) @ direction).clip(-1, 1)
    return out


def largest(scores: np.ndarray, count: int) -> np.ndarray:
    """The indices of the `count` largest scores, largest first; ties go to the earlier index."""
    # Whatever is among the best of all is at least as large as the last of a sample's best.
    sample = scores[::16] if len(scores) > 256 * count else scores
    threshold = np.partition(sample, -count)[-count] if 0 < count < len(sample) else -np.inf
    candidates = np.flatnonzero(scores >= threshold)
    return candidates[np.argsort(-scores[candidates], kind="stable")[:count]]


@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """Kept, as starting a thread takes a quarter of a query. A forked process needs its own."""
    return ThreadPoolExecutor(_THREADS, "w2v-viz-query")


@compiled
def _cosines(flat: np.ndarray, stride: int, direction: np.ndarray, out: np.ndarray) -> int:
    """Fill `out`, and count the rows left as NaN: too short or long for float32 arithmetic."""
    extreme, one = 0, np.float32(1)
    for i in range(len(out)):
        if len(direction) >= LANES:
            dot, square = dot_and_square(flat, i * stride, direction)
        else:
            dot = square = np.float32(0)
            for j in range(len(direction)):
                dot += flat[i * stride + j] * direction[j]
                square += flat[i * stride + j] ** 2
        if _TINY < square < _HUGE:
            out[i] = max(-one, min(one, dot / np.sqrt(square)))
        else:
            out[i] = np.nan
            extreme += 1
    return extreme
