"""The full softmax, where every textbook starts: each example asks about all V words at once."""

import numpy as np

from w2v_viz.compiled import inlined
from w2v_viz.engine.desk import Desk, Example

MAX_WORDS = 5_000


@inlined
def judge_together(example: Example, desk: Desk) -> float:
    """p = e^f / Z, where Z is the sum of e^f over all words. Returns the example's loss."""
    top, z = -np.inf, 0.0  # Z = e^top x z, so that nothing overflows
    for k in range(example.first, example.last):
        if desk.f[k] > top:
            top, z = np.float64(desk.f[k]), z * np.exp(top - desk.f[k])
        z += np.exp(desk.f[k] - top)
    log_z, loss = top + np.log(z), 0.0

    for k in range(example.first, example.last):
        label, p = desk.labels[k], np.exp(desk.f[k] - log_z)
        desk.p[k], desk.g[k] = p, (label - p) * example.alpha
        desk.loss[k] = label * (log_z - desk.f[k])
        loss += desk.loss[k]
    return loss
