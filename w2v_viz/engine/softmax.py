"""The full softmax, where every textbook starts: each example asks about all V words at once."""

import numpy as np

from w2v_viz.compiled import compiled
from w2v_viz.engine.batch import Batch
from w2v_viz.engine.desk import Desk, example_at, lay_out
from w2v_viz.engine.layers import Layer, keep_in_step
from w2v_viz.engine.simd import total
from w2v_viz.engine.tape import Tape
from w2v_viz.engine.update import Method, adjust, project, score

MAX_WORDS = 5_000


@compiled
def softmax_update(
    syn0: Layer, syn1: Layer, batch: Batch, method: Method, tape: Tape, desk: Desk
) -> float:
    """Like `update`, but with p = e^f / Z, where Z is the sum of e^f over all words."""
    loss = 0.0
    for start in range(0, len(batch.targets), desk.examples):
        stop = min(start + desk.examples, len(batch.targets))
        outputs = lay_out(syn0, syn1, batch, start, stop, desk)
        for n in range(start, stop):
            example = example_at(batch, n, start)
            h = project(example, method, desk, tape)
            score(example, h, desk)

            top, z = -np.inf, 0.0  # Z = e^top x z, so that nothing overflows
            for k in range(example.first, example.last):
                if desk.f[k] > top:
                    top, z = np.float64(desk.f[k]), z * np.exp(top - desk.f[k])
                z += np.exp(desk.f[k] - top)
            log_z = top + np.log(z)

            for k in range(example.first, example.last):
                label, p = desk.labels[k], np.exp(desk.f[k] - log_z)
                desk.p[k], desk.g[k] = p, (label - p) * example.alpha
                desk.loss[k] = label * (log_z - desk.f[k])
            adjust(example, h, desk, tape)
        loss += total(desk.loss, outputs)
        for layer in syn0, syn1:
            keep_in_step(layer, stop - start, batch.alphas[start])
    return loss
