"""The sigmoid of four outputs at a time, without a call to exp, and the loss."""

import numpy as np

from w2v_viz.compiled import inlined, reordered
from w2v_viz.engine.simd import Four, at_least, at_most

MOST_LOSSES = 1000  # at a time: a product of so many halves still fits in a float64
WORD2VEC_TABLE = (1 / (1 + np.exp(-6 * (np.arange(1000) / 500 - 1)))).astype(np.float32)


@inlined
def sigmoid(f: Four) -> tuple[Four, Four]:
    """p = e^f / (e^f + 1) to within 1e-6, and the doubt: the smaller of p and 1 - p.

    For small x, e^x is very nearly up / down (a Padé approximant), and e^f is e^(f/16) to the 16th.
    """
    f = at_most(at_least(f, -32), 32)
    even, odd = 1 + f * f * (1 / 10 / 16**2), 1 / 2 / 16 + f * f * (1 / 120 / 16**3)
    up, down = even + f * odd, even - f * odd
    for _ in range(4):
        up, down = up * up, down * down
    return up / (up + down), at_most(up, down) / (up + down)


@reordered
def log_loss(f: np.ndarray, doubt: np.ndarray, labels: np.ndarray, start: int, stop: int) -> float:
    """Minus the log of the probability that the sigmoids give to a range of labels."""
    likelier, wrong = 1.0, 0.0
    for k in range(np.uint64(start), np.uint64(stop)):
        likelier *= 1 - np.float64(doubt[k])  # one log serves for the whole product
        wrong += (np.float32(f[k] > 0) - labels[k]) * f[k]  # |f| more for the less likely label
    return wrong - np.log(likelier)


@inlined
def table_sigmoid(f: np.float32) -> np.float32:
    """word2vec.c's sigmoid: 1,000 flat steps from -6 to 6, read a little to the left."""
    if abs(f) <= 6:
        return WORD2VEC_TABLE[int((f + np.float32(6)) * np.float32(83))]
    return np.float32(f > 0)
