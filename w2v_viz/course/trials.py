"""One training run on the engine's examples, with any update in place of the engine's."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise, product

import numpy as np

from w2v_viz.api.model import Model
from w2v_viz.course import faulty
from w2v_viz.course.attempt import Attempt
from w2v_viz.course.exercises.updates import Example, Update
from w2v_viz.engine.batch import SKIPPED, Batch
from w2v_viz.engine.network import Network
from w2v_viz.engine.sampler import Sampler
from w2v_viz.engine.settings import Settings
from w2v_viz.engine.worker import check_loss
from w2v_viz.errors import InputError
from w2v_viz.text.corpus import Corpus

POINTS = 50  # on a loss curve, about

Learn = Callable[[Network, Batch], object]
Rewrite = Callable[[Sampler, Batch], Batch]


@dataclass(frozen=True, eq=False)
class Trial:
    """Each stretch of examples is scored by the engine just before it is trained on."""

    model: Model
    curve: np.ndarray  # a row for each stretch: epochs done, mean loss
    examples: int
    blew_up: bool

    @property
    def loss(self) -> float:
        """The mean over the last fifth of the run; NaN if it blew up."""
        last = self.curve[-math.ceil(len(self.curve) / 5) :, 1]
        return math.nan if self.blew_up else float(last.mean())


def run(
    corpus: Corpus,
    settings: Settings,
    learn: Learn = Network.apply,
    rewrite: Rewrite = lambda sampler, batch: batch,
    tick: Callable[[float], object] = lambda share: None,
) -> Trial:
    """Train a new model, and `tick` with each share of the run that is done."""
    model = Model(corpus, **vars(settings))
    network, sampler = model.network, Sampler(model.network, corpus, model.run_key())
    parts = max(POINTS // settings.epochs, math.ceil(corpus.size / sampler.job_size))
    edges = np.linspace(0, corpus.size, parts + 1).astype(int).tolist()
    curve, examples, blew_up = [], 0, False
    for epoch, (start, stop) in product(range(settings.epochs), pairwise(edges)):
        batch = rewrite(sampler, sampler.batch(epoch, start, stop))
        if len(batch.targets):
            loss = network.apply(batch._replace(alphas=0 * batch.alphas))
            curve.append((epoch + start / corpus.size, loss / len(batch.targets)))
            examples += len(batch.targets)
            if blew_up := _hopeless(network, batch, loss) or not _learns(learn, network, batch):
                break
        tick(1 / (parts * settings.epochs))
    if not curve:
        raise InputError(f"sample={settings.sample:g} leaves no example to train on.", "sample")
    return Trial(model, np.array(curve), examples, blew_up)


def _hopeless(network: Network, batch: Batch, loss: float) -> bool:
    """Whether the trainer would give up at this loss."""
    try:
        check_loss(network, batch, loss)
    except InputError:
        return True
    return False


def _learns(learn: Learn, network: Network, batch: Batch) -> bool:
    """Train on a batch, and say whether the weights are still numbers."""
    try:
        with np.errstate(all="ignore"):
            learn(network, batch)
    except OverflowError:  # math.exp's way of saying so
        return False
    return network.is_finite()


def with_mistake(key: str) -> Learn:
    """The update with one of the `faulty.Switches` on."""

    def learn(network: Network, batch: Batch) -> None:
        settings, weights = network.settings, faulty.Weights.of(network)
        on = {key: True, "summed": not settings.cbow_mean, "table": settings.sigmoid == "table"}
        faulty.apply(weights, batch, frozenset(name for name in on if on[name]))
        network.syn0[:], network.values(network.outputs)[:] = weights.syn0, weights.outputs

    return learn


def with_function(attempt: Attempt, exercise: Update) -> Learn:
    """A student's update, called as `check` calls it, but on the model's own matrices."""

    def learn(network: Network, batch: Batch) -> None:
        matrices = {name: getattr(network, name) for name in exercise.matrices}
        for examples, alpha in _calls(network, batch, exercise.takes_window):
            given = exercise.arguments(network, examples) | matrices | {"alpha": alpha}
            returned = attempt.call(attempt.convert(given))
            for name, matrix in (exercise.result(returned, given) or {}).items():
                matrices[name][:] = matrix

    return learn


def _calls(network: Network, batch: Batch, by_pivot: bool) -> Iterator[tuple[list[Example], float]]:
    """A batch's examples, one by one or a pivot's at a time, with their rate."""
    drawn = batch.output_starts[1:, None].astype(int) + np.arange(-network.settings.negative, 0)
    outputs = batch.outputs[drawn]
    words = np.where(outputs == SKIPPED, batch.targets[:, None], (outputs >> 1) - network.tree_rows)
    inputs = (part.tolist() for part in np.split(batch.inputs, batch.input_starts[1:-1]))
    examples = list(map(Example, inputs, batch.targets.tolist(), words.tolist(), strict=True))
    for _, group in groupby(range(len(examples)), batch.positions.item if by_pivot else None):
        numbers = list(group)
        yield [examples[n] for n in numbers], float(batch.alphas[numbers[0]])
