"""Visits as plain arrays: one `Example` for each pass through the network."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from w2v_viz.engine.batch import SKIPPED
from w2v_viz.engine.network import Network
from w2v_viz.engine.steps.events import Events
from w2v_viz.engine.visits import Visit

if TYPE_CHECKING:
    from pandas import DataFrame

Kind = Literal["trial", "applied", "recorded"]
Weights = tuple[np.ndarray, np.ndarray]  # syn0; then syn1 and syn1neg, one after the other

CHECKPOINT = 50  # visits between the copies that a replay starts from


@dataclass(frozen=True, eq=False)
class Example:
    """One example with n inputs and m outputs, in D dimensions. The arrays are read-only."""

    visit: int
    inputs: np.ndarray  # (n,) rows of syn0
    target: int
    alpha: float
    h: np.ndarray  # (D,)
    nodes: int  # the first this many outputs are tree nodes; the rest are words
    rows: np.ndarray  # (m,) of syn1 for a node, of syn1neg for a word
    labels: np.ndarray
    skipped: np.ndarray  # a negative that equals the target: its numbers are all zero
    saturated: np.ndarray  # a node that sigmoid="table" leaves alone: its g is zero
    f: np.ndarray
    p: np.ndarray
    g: np.ndarray
    losses: np.ndarray
    u_before: np.ndarray  # (m, D)
    u_after: np.ndarray
    shares: np.ndarray  # (m, D) e once each output has added its share
    v_before: np.ndarray  # (n, D)
    v_after: np.ndarray

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    @property
    def loss(self) -> float:
        return float(self.losses.sum())

    @property
    def e(self) -> np.ndarray:
        """What each input gets."""
        return self.e_after(len(self.rows))

    @property
    def gradients(self) -> np.ndarray:
        """The gradient of the loss by each output row, (m, D). It points uphill."""
        return -self.steps / self.alpha

    @property
    def steps(self) -> np.ndarray:
        """What each output row gets, (m, D): g h, which is -alpha times the gradient."""
        return np.outer(self.g, self.h)

    @cached_property
    def reach(self) -> np.ndarray:
        """The running product down the path: 1 at the root, and last P(target | inputs)."""
        left = self.p[: self.nodes].astype(np.float64)
        return np.cumprod(np.append(1, np.where(self.labels[: self.nodes], left, 1 - left)))

    def e_after(self, outputs: int) -> np.ndarray:
        """e when that many outputs are done."""
        asked = np.flatnonzero(~self.skipped[:outputs])
        return self.shares[asked[-1]] if len(asked) else np.zeros_like(self.h)

    def matrix(self, output: int) -> str:
        return "syn1" if output < self.nodes else "syn1neg"

    def turns(self, output: int) -> list[int]:
        """All outputs that use the same row as this one: a negative may be drawn twice."""
        return [output] if output < self.nodes else self._turns[int(self.rows[output])]

    @cached_property
    def _turns(self) -> dict[int, list[int]]:
        turns: dict[int, list[int]] = {}
        for output in np.flatnonzero(~self.skipped)[self.nodes :].tolist():
            turns.setdefault(int(self.rows[output]), []).append(output)
        return turns

    def u(self, output: int, done: int) -> np.ndarray:
        """An output's row when `done` outputs have been applied."""
        turns = self.turns(output)
        past = bisect_left(turns, done)
        return self.u_after[turns[past - 1]] if past else self.u_before[turns[0]]

    def v(self, place: int, done: bool) -> np.ndarray:
        """An input's row before e is added, or after it has been added for every occurrence."""
        places = np.flatnonzero(self.inputs == self.inputs[place])
        return self.v_after[places[-1]] if done else self.v_before[places[0]]


class Trace:
    """The numbers of some visits. It reads no weights but the tapes' and, if given, `start`.

    Applied visits follow on from one another. Each trial begins at `start` again.
    """

    model: Any = None  # the model that the updates were applied to, if there is one
    history: Any = None  # of the watched word whose updates these are

    def __init__(
        self, network: Network, visits: Sequence[Visit], kind: Kind, start: Weights | None = None
    ) -> None:
        self.vocabulary, self.settings = network.vocabulary, network.settings
        self.tree_rows, self.values = network.tree_rows, network.values
        self.visits, self.kind, self.start = list(visits), kind, start
        sizes = [len(visit.batch.targets) for visit in self.visits]
        self.examples = Events(sizes, lru_cache(64)(self._example))
        self._checkpoints = [start] if start else []
        self._before = lru_cache(2)(self._replay)

    def __repr__(self) -> str:
        return f"<{len(self.examples):,} {self.kind} examples, of {len(self.visits):,} pivots>"

    def saturated(self, visit: Visit) -> np.ndarray:
        """Which of a visit's outputs are nodes beyond the ends of the sigmoid table."""
        nodes = (visit.batch.outputs != SKIPPED) & (visit.batch.outputs >> 1 < self.tree_rows)
        return nodes & (np.abs(visit.tape.scores[:, 0]) >= 6) & (self.settings.sigmoid == "table")

    def of_visit(self, visit: int) -> list[Example]:
        return self.examples[slice(*self.examples.starts[visit : visit + 2])]

    def _example(self, number: int, n: int) -> Example:
        visit = self.visits[number]
        batch, tape = visit.batch, visit.tape
        ins, outs = slice(*batch.input_starts[n : n + 2]), slice(*batch.output_starts[n : n + 2])
        target, codes = int(batch.targets[n]), batch.outputs[outs]
        skipped = codes == SKIPPED
        rows = np.where(skipped, self.tree_rows + target, codes >> 1)
        is_node = rows < self.tree_rows
        f, p, g, losses = tape.scores[outs].T
        return Example(
            visit=number,
            inputs=batch.inputs[ins],
            target=target,
            alpha=float(batch.alphas[n]),
            h=self.values(tape.h)[n],
            nodes=int(is_node.sum()),
            rows=np.where(is_node, rows, rows - self.tree_rows),
            labels=np.where(skipped, 0, codes & 1),
            skipped=skipped,
            saturated=self.saturated(visit)[outs],
            f=f,
            p=p,
            g=g,
            losses=losses,
            u_before=self.values(tape.u_before)[outs],
            u_after=self.values(tape.u_after)[outs],
            shares=self.values(tape.e)[outs],
            v_before=self.values(tape.v_before)[ins],
            v_after=self.values(tape.v_after)[ins],
        )

    def weights(self, example: int, outputs: int, inputs: bool) -> Weights:
        """The whole matrices, after that many outputs of an example and perhaps its inputs."""
        number, n = self.examples.locate(example)
        batch = self.visits[number].batch
        syn0, rest = self._before(number if self.kind == "applied" else 0)
        weights = syn0.copy(), rest.copy()
        self._write(
            weights, number, batch.input_starts[n + inputs], batch.output_starts[n] + outputs
        )
        return weights

    def _replay(self, visit: int) -> Weights:
        known = min(visit // CHECKPOINT, len(self._checkpoints) - 1)
        syn0, rest = (matrix.copy() for matrix in self._checkpoints[known])
        for number in range(known * CHECKPOINT, visit):
            self._write((syn0, rest), number, None, None)
            if number + 1 == len(self._checkpoints) * CHECKPOINT:
                self._checkpoints.append((syn0.copy(), rest.copy()))
        return syn0, rest

    def _write(self, weights: Weights, visit: int, inputs: int | None, outputs: int | None) -> None:
        """Where a row comes twice, NumPy keeps the last value, as training does."""
        batch, tape = self.visits[visit].batch, self.visits[visit].tape
        asked = np.flatnonzero(batch.outputs[:outputs] != SKIPPED)
        weights[0][batch.inputs[:inputs]] = self.values(tape.v_after)[:inputs]
        weights[1][batch.outputs[asked] >> 1] = self.values(tape.u_after)[asked]

    @cached_property
    def table(self) -> "DataFrame":
        """A pandas table with one line for each output of each example."""
        import pandas

        examples, words = list(self.examples), np.array(self.vocabulary.words, object)
        visits = [self.visits[example.visit] for example in examples]
        sizes = [len(example.rows) for example in examples]
        each = pandas.DataFrame(
            {
                "example": range(len(examples)),
                "epoch": [
                    v.epoch + 1 if self.kind != "trial" and v.window else None for v in visits
                ],
                "position": [v.window and v.window.pivot.position for v in visits],
                "pivot": [v.window and v.window.pivot.text for v in visits],
                "inputs": [tuple(words[example.inputs]) for example in examples],
                "target": [words[example.target] for example in examples],
                "alpha": [example.alpha for example in examples],
            }
        )

        def joined(name: str) -> np.ndarray:
            return np.concatenate([getattr(example, name) for example in examples])

        is_node = np.concatenate([np.arange(len(x.rows)) < x.nodes for x in examples])
        unasked = joined("skipped")
        numbers = {"f": "f", "p": "p", "g": "g", "loss": "losses"}
        lines = each.loc[each.index.repeat(sizes)].reset_index(drop=True)
        return lines.assign(
            matrix=np.where(is_node, "syn1", "syn1neg"),
            row=joined("rows"),
            word=np.where(is_node, np.array(None), words[joined("rows")]),
            label=joined("labels"),
            **{name: np.where(unasked, np.nan, joined(of)) for name, of in numbers.items()},
            skipped=unasked | joined("saturated"),
        )
