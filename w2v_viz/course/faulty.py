"""The update with a switch for each known way to differ from the engine's.

The checker throws switches until it gets a student's numbers, and the bug hunt trains with them.
"""

from typing import NamedTuple

import numpy as np

from w2v_viz.compiled import compiled, inlined
from w2v_viz.engine.batch import SKIPPED, Batch
from w2v_viz.engine.network import Network
from w2v_viz.engine.sigmoid import table_sigmoid


class Switches(NamedTuple):
    """The fields are keys of DEVIATIONS."""

    frozen_syn0: bool = False
    frozen_syn1: bool = False
    frozen_syn1neg: bool = False
    repeated_input: bool = False
    repeated_output: bool = False
    early_u: bool = False
    label_is_bit: bool = False
    wrong_sign: bool = False
    wrong_sign_e: bool = False
    wrong_sign_u: bool = False
    no_alpha: bool = False
    no_alpha_e: bool = False
    no_alpha_u: bool = False
    alpha_twice: bool = False
    no_sigmoid: bool = False
    no_softmax: bool = False
    last_e: bool = False
    no_target: bool = False
    unskipped: bool = False
    first_input: bool = False
    old_weights: bool = False
    shared_e: bool = False
    summed: bool = False
    table: bool = False


class Weights(NamedTuple):
    """A plain copy of a network's matrices. `outputs` is syn1, then syn1neg."""

    syn0: np.ndarray
    outputs: np.ndarray
    tree_rows: int
    softmax: bool

    @classmethod
    def of(cls, network: Network) -> Weights:
        outputs = network.values(network.outputs)
        return cls(network.syn0.copy(), outputs.copy(), network.tree_rows, network.settings.softmax)

    def copy(self) -> Weights:
        return Weights(self.syn0.copy(), self.outputs.copy(), self.tree_rows, self.softmax)


def apply(
    weights: Weights, batch: Batch, keys: frozenset[str], seen: Weights | None = None
) -> None:
    """Train on a batch with these deviations. Gradients are taken at `seen`, if that is given."""
    on = Switches(**dict.fromkeys(keys.intersection(Switches._fields), True))
    h, e = np.empty((2, weights.syn0.shape[1]))
    _update(weights, seen or weights, batch, on, h, e, np.empty(len(batch.outputs)))


def with_pivot_in_context(batch: Batch) -> Batch:
    """CBOW's examples, each with its target as one more input."""
    starts = batch.input_starts
    return batch._replace(
        inputs=np.insert(batch.inputs, starts[1:].astype(int), batch.targets),
        input_starts=starts + np.arange(len(starts), dtype=starts.dtype),
    )


@compiled
def _update(
    weights: Weights,
    seen: Weights,
    batch: Batch,
    on: Switches,
    h: np.ndarray,
    e: np.ndarray,
    errors: np.ndarray,
) -> None:
    for n in range(len(batch.targets)):
        first, last = np.int64(batch.input_starts[n]), np.int64(batch.input_starts[n + 1])
        inputs = batch.inputs[first : first + 1 if on.first_input else last]
        outputs = range(batch.output_starts[n], batch.output_starts[n + 1])
        alpha = 1.0 if on.no_alpha else batch.alphas[n]
        sign = -1.0 if on.wrong_sign else 1.0
        u_rate = (-sign if on.wrong_sign_u else sign) * (1.0 if on.no_alpha_u else alpha)
        e_rate = (-sign if on.wrong_sign_e else sign) * (1.0 if on.no_alpha_e else alpha)
        e_rate *= (alpha if on.alpha_twice else 1.0) / (len(inputs) if on.shared_e else 1)

        h[:], e[:] = 0, 0
        for word in inputs:
            _add(h, 1.0 if on.summed else 1 / len(inputs), seen.syn0[word])
        z = 0.0
        if weights.softmax and not on.no_softmax:
            for row in range(len(seen.outputs)):
                z += np.exp(_dot(h, seen.outputs[row]))

        late_e = on.early_u and on.old_weights  # vectorised code moves all rows, then sums e
        for k in outputs:
            row, label = _output(weights, batch, on, n, k)
            if row < 0:
                continue
            u, old = weights.outputs[row], seen.outputs[row]
            errors[k] = label - _probability(_dot(h, old), z, on)
            if not on.early_u:
                _accumulate(e, errors[k], old, on)
            if not (on.frozen_syn1 if row < weights.tree_rows else on.frozen_syn1neg):
                for d in range(len(u)):
                    u[d] = (old[d] if on.repeated_output else u[d]) + u_rate * errors[k] * h[d]
            if on.early_u and not late_e:
                _accumulate(e, errors[k], u, on)
        for k in outputs:
            row = _output(weights, batch, on, n, k)[0]
            if late_e and row >= 0:
                _accumulate(e, errors[k], weights.outputs[row], on)

        for i in range(len(inputs)):
            lost = on.frozen_syn0
            for earlier in range(i):
                lost |= on.repeated_input and inputs[earlier] == inputs[i]
            if not lost:
                _add(weights.syn0[inputs[i]], e_rate, e)


@inlined
def _output(weights: Weights, batch: Batch, on: Switches, n: int, k: int) -> tuple[int, int]:
    """The row and label of an output. The row is -1 if it is left out."""
    if batch.outputs[k] == SKIPPED:
        return weights.tree_rows + batch.targets[n] if on.unskipped else -1, 0
    row, label = batch.outputs[k] >> 1, batch.outputs[k] & 1
    if row < weights.tree_rows:
        return row, 1 - label if on.label_is_bit else label
    return -1 if on.no_target and label else row, label


@inlined
def _probability(f: float, z: float, on: Switches) -> float:
    """`z` is the softmax's denominator, or 0 for a sigmoid."""
    if on.no_sigmoid:
        return f
    if z:
        return np.exp(f) / z
    return float(table_sigmoid(np.float32(f))) if on.table else 1 / (1 + np.exp(-f))


@inlined
def _accumulate(e: np.ndarray, error: float, u: np.ndarray, on: Switches) -> None:
    if on.last_e:
        e[:] = 0
    _add(e, error, u)


@inlined
def _add(row: np.ndarray, factor: float, other: np.ndarray) -> None:
    for d in range(len(row)):
        row[d] += factor * other[d]


@inlined
def _dot(a: np.ndarray, b: np.ndarray) -> float:
    total = 0.0
    for d in range(len(a)):
        total += a[d] * b[d]
    return total
