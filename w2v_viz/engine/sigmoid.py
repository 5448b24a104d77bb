"""The sigmoid and the loss of four outputs at a time, without a call to exp or log."""

import numpy as np

from w2v_viz.compiled import inlined
from w2v_viz.engine.simd import Four, at_least, at_most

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


@inlined
def log_loss(f: Four, doubt: Four, label: Four) -> Four:
    """Minus the log of the probability that sigmoid(f) gives to the label."""
    z = doubt / (2 - doubt)
    y = z * z
    # -log(1 - doubt) as a series, and |f| more if the likelier label is wrong.
    series = 2 + y * (2 / 3 + y * (2 / 5 + y * (2 / 7 + y * (2 / 9 + y * (2 / 11)))))
    return z * series + (at_least(f, 0) - label * f)


@inlined
def table_sigmoid(f: np.float32) -> np.float32:
    """word2vec.c's sigmoid: 1,000 flat steps from -6 to 6, read a little to the left."""
    if abs(f) <= 6:
        return WORD2VEC_TABLE[int((f + np.float32(6)) * np.float32(83))]
    return np.float32(f > 0)
