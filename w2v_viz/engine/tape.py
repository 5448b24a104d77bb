"""Where the update writes its numbers down."""

from typing import NamedTuple

import numpy as np

from w2v_viz.compiled import inlined
from w2v_viz.engine.batch import SKIPPED, Batch
from w2v_viz.engine.desk import Desk
from w2v_viz.engine.simd import Row, parts, row, zero_matrix

F, P, G, LOSS = range(4)  # the columns of `scores`


class Tape(NamedTuple):
    """Entries are numbered as in the batch. Those of a skipped negative are zero."""

    on: bool
    h: np.ndarray  # per example
    scores: np.ndarray  # per output: f, probability, g, loss
    u_before: np.ndarray
    u_after: np.ndarray
    e: np.ndarray  # after this output's share was added
    v_before: np.ndarray  # per input
    v_after: np.ndarray

    @classmethod
    def blank(cls, columns: int, batch: Batch | None = None) -> Tape:
        """A tape for all of a batch; without one, a tape that is switched off."""
        examples, inputs, outputs = (
            map(len, (batch.targets, batch.inputs, batch.outputs)) if batch else (0, 0, 0)
        )
        return cls(
            batch is not None,
            zero_matrix(examples, columns),
            np.zeros((outputs, 4), np.float32),
            *(zero_matrix(rows, columns) for rows in (outputs, outputs, outputs, inputs, inputs)),
        )

    def finish(self, batch: Batch, desk: Desk) -> None:
        """Take the scores from a desk that held the whole batch, and blank what was skipped."""
        for column, scores in (F, desk.f), (P, desk.p), (G, desk.g), (LOSS, desk.loss):
            self.scores[:, column] = scores[: len(self.scores)]
        for entries in self.scores, self.u_before, self.u_after, self.e:
            entries[batch.outputs == SKIPPED] = 0


@inlined
def note(entries: np.ndarray, i: int, at: int, source: Row) -> None:
    """Copy a row, or a strip of one, into entries[i] from part `at` on."""
    entry = row(entries, i % len(entries))  # % keeps the compiler from tracking this in hot loops
    for j in range(parts(source)):
        entry[at + j] = source[j]
