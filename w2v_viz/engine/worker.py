"""What one thread does with a job: sample it, then apply the batch."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from w2v_viz.engine.batch import Batch
from w2v_viz.engine.layers import merge
from w2v_viz.engine.network import Network
from w2v_viz.engine.sampler import Sampler
from w2v_viz.engine.sharing import layers_for
from w2v_viz.engine.visits import Visit, apply_traced
from w2v_viz.errors import InputError


class Job(NamedTuple):
    """A range of positions in one epoch."""

    epoch: int
    start: int
    stop: int
    delay: int = 0  # how many positions later its turn comes than in reading order

    @property
    def turn(self) -> int:
        """How many positions come before it in its epoch."""
        return self.start + self.delay


class Worker:
    """One of a run's `workers` threads."""

    def __init__(self, sampler: Sampler, workers: int) -> None:
        self.sampler, self.network = sampler.fork(), sampler.network
        self.layers = layers_for(sampler, workers)
        self.job, self.loss, self.examples = Job(0, 0, 0), 0.0, 0  # the job in hand, and its sums

    def warm_up(self) -> None:
        """Compile, or load from disk, all that a job needs. No weight changes."""
        self.network.apply(self.sample(Job(0, 0, 0)))
        self.merge()

    def sample(self, job: Job) -> Batch:
        """The job's examples."""
        self.job, self.loss, self.examples = job, 0.0, 0
        return self.sampler.batch(*job)

    def train(self, batch: Batch, next_stop: Callable[[int], int | None]) -> Iterator[Visit]:
        """Apply a batch, with the tape on at certain pivots, and yield their visits.

        `next_stop(n)` gives the position of the next such pivot from example n on, if there is one.
        """
        done = 0
        while (position := next_stop(done)) is not None:
            start, stop = batch.of_pivot(position)
            self._apply(batch, done, start)
            window, epoch = self.sampler.window(position), self.job.epoch
            visit = apply_traced(self.network, batch.span(start, stop), window, epoch, self.layers)
            self._count(visit.batch, visit.loss)
            yield replace(visit, delay=self.job.delay)
            done = stop
        self._apply(batch, done, len(batch.targets))

    def merge(self) -> None:
        """Put all of this thread's changes into the network."""
        for layer in self.layers:
            merge(layer, len(layer.private))

    def _apply(self, batch: Batch, start: int, stop: int) -> None:
        if start < stop:
            examples = batch.span(start, stop)
            self._count(examples, self.network.apply(examples, layers=self.layers))

    def _count(self, batch: Batch, loss: float) -> None:
        check_loss(self.network, batch, loss)
        self.loss += loss
        self.examples += len(batch.targets)


def check_loss(network: Network, batch: Batch, loss: float) -> None:
    """Refuse a loss far above that of a model which knows nothing."""
    if network.settings.softmax:
        ignorant = len(batch.targets) * math.log(len(network.vocabulary))
    else:
        ignorant = int(batch.output_starts[-1] - batch.output_starts[0]) * math.log(2)
    if not loss < 10 * ignorant + 1000:  # also true of NaN
        raise diverged(network.settings.alpha)


def diverged(alpha: float) -> InputError:
    """The error for weights that have blown up."""
    return InputError(
        f"Training diverged with alpha={alpha:g}: the steps overshoot, and the loss grows without "
        f"bound. Use a lower rate, such as alpha={min(0.025, alpha / 4):.2g}.",
        "alpha",
    )
