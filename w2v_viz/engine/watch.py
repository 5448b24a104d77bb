"""Follows a word through a real run: counts all of its updates, and records an even sample."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from w2v_viz.engine.batch import Batch
from w2v_viz.engine.sampler import Sampler
from w2v_viz.engine.visits import ROLES, Visit, examples_with

RECORDED = 40  # visits in each role: between this many and twice as many, if there are enough
TAPE_BYTES = 2**26  # for a word, roughly; large visits are recorded more sparsely
CHECKPOINTS = 20
PEERS = 1000  # at most: words from all over the vocabulary, to compare the watched one with

Neighbours = list[tuple[str, float]]

_lock = threading.Lock()  # not each watch's own, which could not be pickled


@dataclass(frozen=True)
class Checkpoint:
    """A word at one moment of a run."""

    epoch: float  # epochs of training so far
    updates: dict[str, int]  # examples so far, by the word's role in them
    vector: np.ndarray
    neighbours: Neighbours
    peer_length: float  # the median length of the peers' vectors
    peer_mean: np.ndarray  # their mean vector

    @property
    def length(self) -> float:
        return float(np.linalg.norm(self.vector))


@dataclass
class Sample:
    """Every `stride`-th of a word's visits in one role. With too many, the stride doubles."""

    stride: int
    limit: int
    seen: int = 0
    updates: int = 0
    kept: dict[int, Visit] = field(default_factory=dict)  # by the number of the visit

    def choose(self, positions: np.ndarray) -> dict[int, int]:
        """Count examples, given their pivots. Gives {position: number} of visits to record."""
        visits = positions[np.diff(positions, prepend=-1) != 0]
        first, self.seen = self.seen, self.seen + len(visits)
        self.updates += len(positions)
        while self.seen > 2 * self.limit * self.stride:
            self.stride *= 2
            self.kept = {n: visit for n, visit in self.kept.items() if n % self.stride == 0}
        numbers = range(first + -first % self.stride, self.seen, self.stride)
        return {int(visits[n - first]): n for n in numbers}


class Watch:
    """One word's history in one run. Any number of workers may report to it."""

    def __init__(
        self, sampler: Sampler, word: int, first_epoch: int, neighbours: Callable[[], Neighbours]
    ) -> None:
        self.word, self.first_epoch = word, first_epoch
        self.network = network = sampler.network
        self.corpus, tokens = sampler.corpus, sampler.tokens_of(word)
        self.occurrences = int(self.corpus.counts[tokens].sum())
        self.kept = float(sampler.expected_counts()[tokens].sum()) / max(1, self.occurrences)
        self.input_role = "pivot" if network.settings.sg else "context"
        self.predicted = np.zeros(len(network.vocabulary), np.int64)  # from it: times, by target
        self.checkpoints: list[Checkpoint] = []
        self._neighbours = neighbours

        examples = sampler.contexts if network.settings.sg else 1
        visit_bytes = (
            3 * (examples * network.most_outputs + sampler.contexts) * network.inputs.itemsize
        )
        limit = max(1, min(RECORDED, TAPE_BYTES // (len(ROLES) * visit_bytes)))
        self._samples = {
            role: Sample(max(1, int(visits / (1.5 * limit))), limit)
            for role, visits in expected_visits(sampler, word).items()
        }
        self.check(0)

    @property
    def updates(self) -> dict[str, int]:
        """How many examples had the word in each role."""
        return {role: sample.updates for role, sample in self._samples.items()}

    def visits(self, role: str) -> list[Visit]:
        """The recorded visits with the word in a role, first to last. Epochs are the run's."""
        with _lock:
            visits = list(self._samples[role].kept.values())
        return sorted(visits, key=lambda visit: (visit.epoch, visit.turn))

    def choose(self, batch: Batch) -> dict[int, list[tuple[str, int]]]:
        """Count a batch. Gives the pivots to trace, each with what to tell `record`."""
        chosen: dict[int, list[tuple[str, int]]] = {}
        for role, sample in self._samples.items():
            examples = examples_with(self.network, batch, self.word, role)
            if len(examples):
                with _lock:
                    if role == self.input_role:
                        np.add.at(self.predicted, batch.targets[examples], 1)
                    for position, number in sample.choose(batch.positions[examples]).items():
                        chosen.setdefault(position, []).append((role, number))
        return chosen

    def record(self, visit: Visit, role: str, number: int) -> None:
        with _lock:
            if number % self._samples[role].stride == 0:
                self._samples[role].kept[number] = visit

    def check(self, epochs: float) -> None:
        """Take a checkpoint, that many epochs into the run."""
        syn0 = self.network.syn0
        peers = syn0[:: -(-len(syn0) // PEERS)].astype(np.float64)
        checkpoint = Checkpoint(
            self.first_epoch + epochs,
            self.updates,
            syn0[self.word].copy(),
            self._neighbours(),
            float(np.median(np.linalg.norm(peers, axis=1))),
            peers.mean(axis=0),
        )
        with _lock:
            self.checkpoints = sorted([*self.checkpoints, checkpoint], key=lambda c: c.epoch)


def expected_visits(sampler: Sampler, word: int) -> dict[str, float]:
    """About how many visits will have the word in each role; rather too few than too many."""
    settings, kept, context = (
        sampler.settings,
        sampler.expected_counts(),
        sampler.expected_context(),
    )
    pivots = settings.epochs * kept[sampler.tokens_of(word)].sum() * min(1, context)
    visits = {"pivot": pivots, "context": pivots * context}
    if settings.negative:
        draws = settings.negative * sampler.expected_examples() / kept.sum()  # for each pivot
        chance = -np.expm1(-draws * sampler.network.noise[word])
        visits["negative"] = settings.epochs * kept.sum() * chance
    return visits
