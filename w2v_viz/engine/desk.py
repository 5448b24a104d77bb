"""The update's working memory: where the rows of a few examples are, and their numbers."""

from typing import Any, NamedTuple

import numpy as np

from w2v_viz.compiled import inlined
from w2v_viz.engine.batch import Batch
from w2v_viz.engine.layers import Layer, locate
from w2v_viz.engine.simd import LANES, Row, parts, row, row_at, zero_matrix

EXAMPLES = 32  # on the desk at a time
AHEAD = 32  # rows to fetch before they are needed, at most,
AHEAD_FLOATS = 3000  # and this many floats: many more would crowd the nearest cache
STAMPS = 4096


class Desk(NamedTuple):
    """Inputs and outputs are numbered from those of the first example on the desk."""

    examples: int
    h: np.ndarray  # one row
    asked_by: np.ndarray  # per output row, modulo STAMPS: the last example that had it
    inputs: np.ndarray  # the address of each one's row
    outputs: np.ndarray
    labels: np.ndarray  # per output, like the next five
    f: np.ndarray
    p: np.ndarray
    doubt: np.ndarray
    g: np.ndarray
    loss: np.ndarray

    @classmethod
    def of(cls, columns: int, batch: Batch, whole: bool) -> Desk:
        """A desk for the `whole` batch at once, or for a few of its examples at a time."""
        examples = max(1, len(batch.targets)) if whole else EXAMPLES

        def room(starts: np.ndarray) -> int:
            edges = starts[::examples]
            return int((edges[1:] - edges[:-1]).max(initial=starts[-1] - edges[-1])) + AHEAD + 4

        inputs, outputs = room(batch.input_starts), room(batch.output_starts)
        addresses = np.zeros(inputs, np.intp), np.zeros(outputs, np.intp)
        h, stamps = zero_matrix(1, columns), np.zeros(STAMPS, np.uint16)
        return cls(examples, h, stamps, *addresses, *np.zeros((6, outputs), np.float32))


class Example(NamedTuple):
    """Example n of a batch, and where its inputs and outputs are on the desk."""

    n: int
    alpha: np.float32
    first_input: int
    last_input: int  # one past the last
    first: int
    last: int
    origin: int  # output k of the desk is output origin + k of the batch


@inlined
def lay_out(syn0: Layer, syn1: Layer, batch: Batch, start: int, stop: int, desk: Desk) -> int:
    """Put a range of examples on the desk, and a few rows more. Returns how many outputs it has."""
    first, last = _at(batch.input_starts, start), _at(batch.input_starts, stop)
    for i in range(min(last + AHEAD, len(batch.inputs)) - first):
        desk.inputs[i] = locate(syn0, batch.inputs[np.uint64(first + i)])

    first, last = _at(batch.output_starts, start), _at(batch.output_starts, stop)
    count = min(last + AHEAD, len(batch.outputs)) - first
    for k in range(count):
        output = batch.outputs[np.uint64(first + k)]
        desk.outputs[k] = locate(syn1, max(output, 0) >> 1)  # any row will do for a skipped one
        desk.labels[k] = np.float32(output & 1)
    for k in range(4):  # outputs are scored four at a time, even at the end of the batch
        desk.outputs[np.uint64(count + k)] = desk.inputs[0]
    return last - first


@inlined
def example_at(batch: Batch, n: int, start: int) -> Example:
    """Example n, on a desk that begins with example `start`."""
    inputs, outputs = _at(batch.input_starts, start), _at(batch.output_starts, start)
    return Example(
        n,
        batch.alphas[np.uint64(n)],
        _at(batch.input_starts, n) - inputs,
        _at(batch.input_starts, n + 1) - inputs,
        _at(batch.output_starts, n) - outputs,
        _at(batch.output_starts, n + 1) - outputs,
        outputs,
    )


@inlined
def row_of(desk: Desk, addresses: np.ndarray, i: int) -> Row:
    """The row of one of the desk's inputs or outputs."""
    return row_at(row(desk.h, 0), addresses[np.uint64(i)])


@inlined
def coming(desk: Desk, addresses: np.ndarray, i: int) -> Row:
    """The row that should be fetched from memory while row i has its turn."""
    ahead = max(2, min(AHEAD, AHEAD_FLOATS // (LANES * parts(row(desk.h, 0)))))
    return row_of(desk, addresses, i + ahead)


@inlined
def may_repeat(desk: Desk, index: int, n: int) -> bool:
    """Whether example n may have had this output row already. There are a few false alarms."""
    slot = np.uint64(index & (STAMPS - 1))
    again = desk.asked_by[slot] == np.uint16(n)
    desk.asked_by[slot] = n
    return again


@inlined
def _at(starts: np.ndarray, n: int) -> Any:
    return np.int64(starts[np.uint64(n)])  # numba mixes signed with unsigned as floats
