"""What a run did to a watched word. An *update* is one turn in a role, in one example."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from w2v_viz.engine.steps.trace import Example, Trace
from w2v_viz.engine.visits import examples_with
from w2v_viz.engine.watch import Checkpoint, Watch

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, eq=False)
class Update:
    """A recorded update, as it concerns the word's own rows.

    Those are its syn0 row as an input, its output row or path as the target, and its syn1neg row
    as a negative.
    """

    role: str
    epoch: float  # epochs of training before it
    visit: int  # its place in the role's trace
    example: int
    target: str
    alpha: float
    loss: float  # of the example; for a negative, of that output alone
    gradient: float  # the length of the loss's gradient by those rows
    step: np.ndarray = field(repr=False)  # what was added to them, (rows, D)

    @property
    def moved(self) -> float:
        return float(np.linalg.norm(self.step))


class Context(NamedTuple):
    """A word that the watched word helped to predict, which moved the watched word's vector."""

    word: str
    moved: float  # the length of the sum of the recorded steps
    recorded: int  # updates
    updates: int  # in the whole run


class History:
    """`updates`, `predicted` and `checkpoints` cover the whole run. The rest is of the sample."""

    def __init__(self, watch: Watch, epochs: int) -> None:
        self.epochs = epochs  # of the model, which may have trained on since
        self.network = network = watch.network
        self.vocabulary, self.settings = network.vocabulary, network.settings
        self.index, self.word = watch.word, network.vocabulary.words[watch.word]
        self.occurrences, self.kept = watch.occurrences, watch.kept
        self.input_role = watch.input_role
        self.updates, self.checkpoints = watch.updates, watch.checkpoints
        self.traces: dict[str, Trace] = {}
        self.recorded: dict[str, list[Update]] = {}
        for role in self.updates:
            visits = [replace(v, epoch=watch.first_epoch + v.epoch) for v in watch.visits(role)]
            self.traces[role] = Trace(network, visits, "recorded")
            self.recorded[role] = self._read(watch, role)
        self._predicted = watch.predicted.copy()

    def __repr__(self) -> str:
        roles = (f"{n:,} as {role} ({len(self.recorded[role]):,} recorded)"
                 for role, n in self.updates.items())  # fmt: skip
        return f"<Updates of {self.word!r}: {', '.join(roles)}>"

    def _read(self, watch: Watch, role: str) -> list[Update]:
        trace, updates = self.traces[role], []
        for number, visit in enumerate(trace.visits):
            epoch = visit.epoch + visit.turn / watch.corpus.size
            turns = examples_with(watch.network, visit.batch, self.index, role)
            for i, n in enumerate(turns.tolist()):
                example = int(trace.examples.starts[number]) + n
                x = trace.examples[example]
                loss, gradient, step = self._own(x, role, i - int(turns.searchsorted(n)))
                target = self.vocabulary.words[x.target]
                updates.append(
                    Update(role, epoch, number, example, target, x.alpha, loss, gradient, step)
                )
        return updates

    def _own(self, x: Example, role: str, turn: int) -> tuple[float, float, np.ndarray]:
        """The loss, gradient size and step of the word's rows, at that turn in an example."""
        if role == self.input_role:
            error = np.where(x.skipped | x.saturated, 0, x.p - x.labels)
            shared = len(x.inputs) if self.settings.cbow_mean else 1
            return x.loss, float(np.linalg.norm(error @ x.u_before)) / shared, x.e[None]
        is_node = np.arange(len(x.rows)) < x.nodes
        if role == "negative":
            own = np.flatnonzero(~is_node & (x.rows == self.index) & ~x.skipped)[[turn]]
        else:
            own = np.flatnonzero((is_node & ~x.saturated) | (x.labels == 1) & ~is_node)
        gradient = np.linalg.norm((x.p - x.labels)[own]) * np.linalg.norm(x.h)
        loss = float(x.losses[own[0]]) if role == "negative" else x.loss
        return loss, float(gradient), np.outer(x.g[own], x.h)

    def checkpoint(self, share: float) -> Checkpoint:
        """The checkpoint nearest to that share of the way through the run."""
        first, last = self.checkpoints[0], self.checkpoints[-1]
        epoch = first.epoch + share * (last.epoch - first.epoch)
        return min(reversed(self.checkpoints), key=lambda c: abs(c.epoch - epoch))

    @property
    def settled(self) -> int:
        """How many of the last neighbours were neighbours half way through."""
        half, end = (dict(self.checkpoint(share).neighbours) for share in (0.5, 1))
        return len(half.keys() & end.keys())

    @cached_property
    def neighbour_counts(self) -> list[int]:
        """The count of each of the last neighbours."""
        near = [word for word, _ in self.checkpoints[-1].neighbours]
        return self.vocabulary.counts[self.vocabulary.table.look_up(near).found].tolist()

    @cached_property
    def predicted(self) -> dict[str, int]:
        """How often the word helped to predict each other word, the most frequent first."""
        met = np.flatnonzero(self._predicted)
        met = met[np.argsort(-self._predicted[met], kind="stable")].tolist()
        return {self.vocabulary.words[i]: int(self._predicted[i]) for i in met}

    @cached_property
    def contexts(self) -> list[Context]:
        """The targets of the recorded updates of its vector, by how far they moved it."""
        steps: dict[str, list[np.ndarray]] = {}
        for update in self.recorded[self.input_role]:
            steps.setdefault(update.target, []).append(update.step)
        contexts = [
            Context(word, float(np.linalg.norm(sum(own))), len(own), self.predicted[word])
            for word, own in steps.items()
        ]
        return sorted(contexts, key=lambda context: -context.moved)

    @property
    def table(self) -> "DataFrame":
        """A pandas table with a line for each recorded update."""
        import pandas

        names = ["role", "epoch", "target", "alpha", "loss", "gradient", "moved"]
        updates = [update for own in self.recorded.values() for update in own]
        return pandas.DataFrame(
            [[getattr(u, name) for name in names] for u in updates], None, names
        )

    @property
    def timeline(self) -> "DataFrame":
        """A pandas table with a line for each checkpoint. Each role has its updates so far."""
        import pandas

        return pandas.DataFrame(
            {"epoch": c.epoch, **c.updates, "length": c.length, "peer_length": c.peer_length}
            | {"neighbours": [word for word, _ in c.neighbours]}
            for c in self.checkpoints
        )
