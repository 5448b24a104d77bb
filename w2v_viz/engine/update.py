"""The update: the one function that changes weights, traced or at full speed.

CBOW or skip-gram, tree or negatives: by now each is just input rows, and output rows with labels.
The loops over j go along a row, a register's worth of numbers at a time (see simd.py).
"""

from typing import NamedTuple

import numpy as np

from w2v_viz.compiled import compiled, inlined
from w2v_viz.engine.batch import SKIPPED, Batch
from w2v_viz.engine.desk import Desk, Example, coming, example_at, lay_out, may_repeat, row_of
from w2v_viz.engine.layers import Layer, keep_in_step
from w2v_viz.engine.sigmoid import MOST_LOSSES, log_loss, sigmoid, table_sigmoid
from w2v_viz.engine.simd import (
    Row,
    dot,
    dots,
    four,
    in_order,
    local_row,
    parts,
    prefetch,
    rarely,
    row,
    set_four,
    strip,
    strip_widths,
    zeros,
)
from w2v_viz.engine.softmax import judge_together
from w2v_viz.engine.tape import Tape, note


class Method(NamedTuple):
    """The settings that the update reads."""

    mean: bool
    table_sigmoid: bool
    softmax: bool
    tree_rows: int  # the output rows below this are syn1


@compiled
def update(syn0: Layer, syn1: Layer, batch: Batch, method: Method, tape: Tape, desk: Desk) -> float:
    """Apply the examples in order, and return the sum of their losses."""
    loss, has_negatives = 0.0, len(syn1.shared) > method.tree_rows
    for start in range(0, len(batch.targets), desk.examples):
        stop = min(start + desk.examples, len(batch.targets))
        outputs = lay_out(syn0, syn1, batch, start, stop, desk)
        for n in range(start, stop):
            example = example_at(batch, n, start)
            h = project(example, method, desk, tape)
            score(example, h, desk)
            if rarely(method.softmax):
                loss += judge_together(example, desk)
            else:
                for k in range(example.first, example.last, 4):
                    judge(example, k, batch, method, desk)
                if has_negatives:
                    mind_negatives(example, h, batch, method, desk)
            adjust(example, h, desk, tape)

        if not method.softmax:
            loss += sum_losses(desk, outputs, tape)
        for layer in syn0, syn1:
            keep_in_step(layer, stop - start, batch.alphas[start])
    return loss


@inlined
def project(example: Example, method: Method, desk: Desk, tape: Tape) -> Row:
    """h: the mean, or the sum, of the input rows. A single input row is h as it stands."""
    h, count = (
        row_of(desk, desk.inputs, example.first_input),
        example.last_input - example.first_input,
    )
    if count != 1:
        h, added = row(desk.h, 0), local_row(h)
        for j in range(parts(h)):
            added[j] = zeros()
        for i in range(example.first_input, example.last_input):
            v = row_of(desk, desk.inputs, i)
            for j in range(parts(h)):
                added[j] += v[j]
        for j in range(parts(h)):
            h[j] = added[j] * (np.float32(1) / np.float32(count if method.mean else 1))
    if rarely(tape.on):
        note(tape.h, example.n, 0, h)
    return h


@inlined
def score(example: Example, h: Row, desk: Desk) -> None:
    """f = h.u for each output row u."""
    for k in range(example.first, example.last, 4):
        a, b = row_of(desk, desk.outputs, k), row_of(desk, desk.outputs, k + 1)
        c, d = row_of(desk, desk.outputs, k + 2), row_of(desk, desk.outputs, k + 3)
        if k + 2 < example.last:
            set_four(desk.f, k, dots(h, a, b, c, d))
        else:
            set_four(desk.f, k, dots(h, a, b, a, b))  # half of the work


@inlined
def judge(example: Example, k: int, batch: Batch, method: Method, desk: Desk) -> None:
    """p = sigmoid(f) and g = (label - p) x alpha, for output k and the next three."""
    for i in range(4):  # finding a row's page of memory takes long, and so does the sigmoid
        prefetch(coming(desk, desk.outputs, k + i), 0, 1)
    p, doubt = sigmoid(four(desk.f, k))
    set_four(desk.doubt, k, doubt)
    set_four(desk.p, k, p)
    set_four(desk.g, k, (four(desk.labels, k) - p) * example.alpha)
    if rarely(method.table_sigmoid):
        for i in range(k, min(k + 4, example.last)):
            desk.p[i] = table_sigmoid(desk.f[i])
            desk.g[i] = (desk.labels[i] - desk.p[i]) * example.alpha
            if batch.outputs[example.origin + i] >> 1 < method.tree_rows and abs(desk.f[i]) >= 6:
                desk.g[i] = 0  # word2vec.c leaves a saturated tree node alone


@inlined
def mind_negatives(example: Example, h: Row, batch: Batch, method: Method, desk: Desk) -> None:
    """A skipped negative changes nothing, and a row that comes twice sees its first change."""
    for k in range(example.first, example.last):
        output = batch.outputs[np.uint64(example.origin + k)]
        if rarely(output == SKIPPED):
            desk.f[k] = desk.doubt[k] = desk.g[k] = 0  # which also makes its loss 0
        elif rarely(may_repeat(desk, output >> 1, example.n)):
            for earlier in range(k - 1, example.first - 1, -1):
                if batch.outputs[example.origin + earlier] >> 1 == output >> 1:
                    desk.f[k] = desk.f[earlier] + desk.g[earlier] * dot(h, h)  # h.(u + g h)
                    judge(example, k, batch, method, desk)
                    break


@inlined
def adjust(example: Example, h: Row, desk: Desk, tape: Tape) -> None:
    """Move the rows: a strip of columns at a time, so that h and e can stay in registers."""
    full, last = strip_widths(h)
    for at in range(0, parts(h) - parts(last), parts(full)):
        adjust_strip(example, h, desk, tape, at, full)
    adjust_strip(example, h, desk, tape, parts(h) - parts(last), last)


@inlined
def adjust_strip(
    example: Example, all_of_h: Row, desk: Desk, tape: Tape, at: int, like: Row
) -> None:
    """For each output e += g u, and only then u += g h. Last, each input's row gets all of e."""
    h, e = local_row(like), local_row(like)
    for j in range(parts(h)):
        h[j], e[j] = all_of_h[at + j], zeros()

    for k in range(example.first, example.last):
        u, g = strip(row_of(desk, desk.outputs, k), at, like), desk.g[np.uint64(k)]
        prefetch(coming(desk, desk.outputs, k), at, parts(h))
        if rarely(tape.on):
            note(tape.u_before, k, at, u)
        for j in range(parts(h)):
            e[j] += g * u[j]
            u[j] += g * h[j]
            in_order()
        if rarely(tape.on):
            note(tape.u_after, k, at, u)
            note(tape.e, k, at, e)

    for i in range(example.first_input, example.last_input):  # twice, if a word is there twice
        v = strip(row_of(desk, desk.inputs, i), at, like)
        prefetch(coming(desk, desk.inputs, i), at, parts(h))
        if rarely(tape.on):
            note(tape.v_before, i, at, v)
        for j in range(parts(h)):
            v[j] += e[j]
        if rarely(tape.on):
            note(tape.v_after, i, at, v)


@inlined
def sum_losses(desk: Desk, outputs: int, tape: Tape) -> float:
    """The loss of the outputs on the desk. Only the tape needs each one's apart."""
    total, together = 0.0, 1 if tape.on else MOST_LOSSES
    for k in range(0, outputs, together):
        loss = log_loss(desk.f, desk.doubt, desk.labels, k, min(k + together, outputs))
        desk.loss[k] = loss
        total += loss
    return total
