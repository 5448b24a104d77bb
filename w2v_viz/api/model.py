"""The model that users hold."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from copy import copy
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np

from w2v_viz.engine import chance
from w2v_viz.engine.network import Network
from w2v_viz.engine.prediction import predict
from w2v_viz.engine.rule import Rule
from w2v_viz.engine.settings import Settings
from w2v_viz.engine.steps.history import History
from w2v_viz.engine.trainer import Run
from w2v_viz.engine.vocabulary import Vocabulary
from w2v_viz.engine.watch import Watch
from w2v_viz.errors import InputError
from w2v_viz.text.corpus import Corpus
from w2v_viz.text.reading import Source, read, read_counts
from w2v_viz.vectors.cosine import largest
from w2v_viz.vectors.vectors import Vectors

if TYPE_CHECKING:
    from w2v_viz.api.stepper import Stepper


class Model:
    """A word2vec model. `Model(source, **settings)` is an untrained one, from text or counts."""

    network: Network
    seed: int  # as set, or drawn when the model was made
    losses: list[float]  # the mean loss of an example, in each epoch so far
    runs: list[Settings | None]  # of each run so far; None if it was cut short or made elsewhere
    corpus: Corpus | None  # the text last given; never saved
    watched: dict[str, Watch]  # the histories of the words that a run watched; never saved
    run: Run | None  # while it is being trained

    def __init__(self, source: Source, **settings: Any) -> None:
        if isinstance(source, Mapping):
            checked, corpus = Settings.of(settings, min_count=1), None
            words, counts = read_counts(source)
        else:
            checked = Settings.of(settings)
            corpus = read(source, **checked.reading)
            checked = replace(checked, tokenizer=corpus.tokenizer)  # a Corpus brings its own
            words, counts = corpus.words, corpus.counts
        self._hold(Network(Vocabulary.select(words, counts, checked.min_count), checked))
        self.network.randomise(self.seed)
        self.corpus = corpus

    @classmethod
    def of(cls, network: Network, seed: int | None = None, losses: Sequence[float] = ()) -> Model:
        """A model around existing weights."""
        model = cls.__new__(cls)
        model._hold(network, seed, losses)
        return model

    def _hold(
        self, network: Network, seed: int | None = None, losses: Sequence[float] = ()
    ) -> None:
        seed = network.settings.seed if seed is None else seed
        self.network, self.losses, self.corpus = network, list(losses), None
        self.seed = secrets.randbits(63) if seed is None else seed
        self._vectors: Vectors | None = None
        self.watched, self.run, self.runs = {}, None, []

    @staticmethod
    def from_gensim(model: Any) -> Model:
        """A gensim Word2Vec model, with its output weights and its own tree."""
        from w2v_viz.api.from_gensim import from_gensim

        return from_gensim(model)

    @property
    def settings(self) -> Settings:
        return self.network.settings

    @property
    def words(self) -> list[str]:
        """The vocabulary, commonest first."""
        return self.network.vocabulary.words

    @property
    def counts(self) -> np.ndarray:
        return self.network.vocabulary.counts

    @property
    def syn0(self) -> np.ndarray:
        """The word vectors, (V, D). Like the other two, a writable view."""
        return self.network.syn0

    @property
    def syn1(self) -> np.ndarray | None:
        """The tree's inner nodes, (V - 1, D); None without `hs`."""
        return self.network.syn1 if self.settings.hs else None

    @property
    def syn1neg(self) -> np.ndarray | None:
        """The words' output vectors, (V, D); None with the tree alone."""
        return self.network.syn1neg if len(self.network.syn1neg) else None

    @property
    def vectors(self) -> Vectors:
        """syn0, for queries. It follows the model, except that during training it is a copy."""
        if self.run:
            return self.snapshot().vectors
        if self._vectors is None:
            self._vectors = Vectors(self.words, self.syn0, unknown=self.network.vocabulary.unknown)
        return self._vectors

    @contextmanager
    def at_rest(self) -> Iterator[None]:
        """Inside, training in other threads waits, so the weights are consistent."""
        run = self.run
        with run.at_rest() if run else nullcontext():
            yield

    def snapshot(self) -> Model:
        """An independent copy, consistent even while training runs."""
        twin, run = copy(self), self.run
        with self.at_rest():
            twin.network, twin.losses = self.network.copy(), list(self.losses)
            if run:
                twin.losses, twin.runs = self.losses + run.losses, [*self.runs, None]
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle is not being trained, and its vectors follow its own weights."""
        return vars(self) | {"run": None, "_vectors": None}

    def train(
        self, source: Source | None = None, *, watch: str | Sequence[str] = (), **settings: Any
    ) -> Model:
        """Train further, in place: on `source`, or on the model's own text again.

        The vocabulary is fixed. Other settings given here hold for this run, and the rate starts
        again from alpha. If training diverges, the weights are put back.
        """
        from w2v_viz.api.training import finish, training

        with training(self, source, self.settings.changed(settings), watch) as run:
            before = self.network.copy()
            try:
                finish(run)
            except InputError:
                self.network.inputs[:], self.network.outputs[:] = before.inputs, before.outputs
                raise
        return self

    def rerun(self, watch: str | Sequence[str], source: Source | None = None) -> Model:
        """A new model from the same seed, settings and text, in whose run `watch` is watched."""
        from w2v_viz.api.training import rerun

        return rerun(self, watch, source)

    def run_key(self) -> int:
        """The key of the next run's random draws, which differ from those of earlier runs."""
        return int(chance.stream(self.seed, chance.RUN, len(self.losses)))

    def text(self, source: Source | None = None, settings: Settings | None = None) -> Corpus:
        """`source` read as the model reads, or else the model's own text."""
        if source is not None:
            return read(source, **(settings or self.settings).reading)
        if self.corpus is None:
            message = "This model holds no text (a model file never does): give one as source=."
            raise InputError(message, "source")
        return self.corpus

    def indices(self, words: str | Sequence[str], setting: str | None = None) -> list[int]:
        """The vocabulary indices of a word or a list of words."""
        words = [words] if isinstance(words, str) else words
        return [self.network.vocabulary.index(word, setting) for word in words]

    def predict(
        self, inputs: str | Sequence[str], topn: int | None = None
    ) -> list[tuple[str, float]]:
        """P(word | inputs) for every word, or the `topn` likeliest, in descending order."""
        if not (indices := self.indices(inputs, "inputs")):
            raise InputError("predict needs at least one input word.", "inputs")
        if topn is not None:
            Rule(int, "", 1).check("topn", topn)
        with self.at_rest():
            probabilities = predict(self.network, indices)
        order = largest(probabilities, topn or len(probabilities))
        words = self.words
        return list(
            zip([words[i] for i in order.tolist()], probabilities[order].tolist(), strict=True)
        )

    def inspect(self, word: str, role: str = "pivot", **options: Any) -> "Stepper":
        """Step through a word's updates: recorded ones if it was watched, and otherwise trials.

        The model does not change. The options are trial, source, limit, plane and quiz.
        """
        from w2v_viz.api.inspecting import inspect

        return inspect(self, word, role, **options)

    def history(self, word: str) -> History:
        """What the last run that watched a word did to it, as data."""
        self.network.vocabulary.index(word, "word")
        if word not in self.watched:
            message = f"{word!r} was not watched: train with watch=[{word!r}]"
            again = f"or repeat the run with model.rerun({word!r})"
            raise InputError(f"{message}, {again}. A model file holds no history.", "word")
        return History(self.watched[word], len(self.losses))

    def step(
        self,
        inputs: str | Sequence[str],
        target: str,
        negatives: Sequence[str] | None = None,
        alpha: float | None = None,
        **options: Any,
    ) -> "Stepper":
        """Apply one example, and step through what it did."""
        from w2v_viz.api.updates import step

        return step(self, inputs, target, negatives, alpha, **options)

    def save(self, path: str | PathLike[str]) -> None:
        """Write one file that `load` opens. It holds no running text."""
        from w2v_viz.api.model_file import save

        save(self.snapshot() if self.run else self, path)

    def __repr__(self) -> str:
        settings = self.settings
        outputs = ["full softmax"] * settings.softmax + ["tree"] * settings.hs
        outputs += [f"{settings.negative} negatives"] * bool(settings.negative)
        state = f"loss {self.losses[-1]:.3f} in epoch {len(self.losses)}" if self.losses else ""
        return (
            f"<Model: {'skip-gram' if settings.sg else 'CBOW'}, {' and '.join(outputs)}, "
            f"{len(self.words):,} words x {settings.vector_size}{state and ', ' + state}>"
        )
