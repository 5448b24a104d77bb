"""The weights of a model, and the outputs that it asks about."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property

import numpy as np

from w2v_viz.engine import chance, unigram
from w2v_viz.engine.batch import SKIPPED, Batch, Questions, ask, roomy
from w2v_viz.engine.desk import Desk
from w2v_viz.engine.layers import Layer
from w2v_viz.engine.settings import Settings
from w2v_viz.engine.simd import zero_matrix
from w2v_viz.engine.softmax import MAX_WORDS
from w2v_viz.engine.tape import Tape
from w2v_viz.engine.update import Method, update
from w2v_viz.engine.vocabulary import Vocabulary
from w2v_viz.errors import InputError

MAX_BYTES = 64 * 2**30


class Network:
    """`inputs` holds syn0. `outputs` holds syn1, then syn1neg: whichever the settings use.

    The full softmax also has one output row a word, and keeps them in syn1neg.
    """

    def __init__(self, vocabulary: Vocabulary, settings: Settings) -> None:
        """All weights are zero; see `randomise`."""
        self.vocabulary, self.settings = vocabulary, settings
        words, size = len(vocabulary), settings.vector_size
        if settings.softmax and words > MAX_WORDS:
            raise InputError(
                f"The full softmax is for vocabularies of up to {MAX_WORDS:,} words, and this one "
                f"has {words:,}. Raise min_count, or use the tree or negatives.",
                "softmax",
            )
        self.tree_rows = words - 1 if settings.hs else 0
        rows = self.tree_rows + (words if settings.negative or settings.softmax else 0)
        if (needed := (words + rows) * zero_matrix(0, size).itemsize) > MAX_BYTES:
            raise InputError(
                f"{words:,} words with vector_size={size} need {needed / 2**30:,.0f} GiB, over the "
                f"limit of {MAX_BYTES >> 30} GiB. Raise min_count or lower vector_size.",
                "vector_size",
            )
        self.inputs, self.outputs = zero_matrix(words, size), zero_matrix(rows, size)
        self._no_tape = Tape.blank(size)

    def randomise(self, seed: int) -> None:
        """Start syn0 uniform within ±1/D."""
        random = np.random.default_rng(chance.stream(seed, chance.START))
        for start in range(0, len(self.inputs), 4096):  # in blocks, to need no second matrix
            block = self.syn0[start : start + 4096]
            block[:] = (2 * random.random(block.shape, np.float32) - 1) / block.shape[1]

    def copy(self) -> Network:
        """The same network with weights of its own."""
        return copy(self)

    def __setstate__(self, state: dict) -> None:
        """Compiled code needs aligned rows and roomy arrays, which a copy or a pickle loses."""
        vars(self).update(state)
        vars(self).pop("questions", None)
        self.inputs, self.outputs = self._copied(self.inputs), self._copied(self.outputs)

    def with_settings(self, settings: Settings) -> Network:
        """The same weights, to be trained in another way."""
        for name in "vector_size", "min_count", "hs", "softmax":
            if getattr(settings, name) != getattr(self.settings, name):
                raise InputError(f"{name} is fixed once a model exists: train a new one.", name)
        if bool(settings.negative) != bool(self.settings.negative):
            message = "Negative sampling cannot be switched on or off once a model exists."
            raise InputError(message, "negative")
        twin = Network(self.vocabulary, settings)
        twin.inputs, twin.outputs = self.inputs, self.outputs
        return twin

    def values(self, matrix: np.ndarray) -> np.ndarray:
        """A padded matrix, of the weights or of a tape, as a plain (rows, D) view."""
        return matrix["values"][:, : self.settings.vector_size]

    @property
    def syn0(self) -> np.ndarray:
        return self.values(self.inputs)

    @property
    def syn1(self) -> np.ndarray:
        return self.values(self.outputs)[: self.tree_rows]

    @property
    def syn1neg(self) -> np.ndarray:
        return self.values(self.outputs)[self.tree_rows :]

    def is_finite(self) -> bool:
        """Whether no weight is infinite or NaN."""
        matrices = self.inputs["values"], self.outputs["values"]
        return all(np.isfinite([matrix.min(), matrix.max()]).all() for matrix in matrices)

    def name_row(self, row: int) -> tuple[str, int]:
        """The matrix that a row of `outputs` belongs to, and its number there."""
        return ("syn1", row) if row < self.tree_rows else ("syn1neg", row - self.tree_rows)

    @cached_property
    def questions(self) -> Questions:
        words, settings = len(self.vocabulary), self.settings
        starts, outputs = np.zeros(words + 1, np.int64), roomy(0)
        if settings.hs:
            starts, rows, bits = self.vocabulary.tree.paths
            outputs = roomy(len(rows))
            outputs[:] = 2 * rows + (1 - bits)  # label 1 is left
        all_words = roomy(words if settings.softmax else 0)
        all_words[:] = 2 * np.arange(len(all_words))
        return Questions(starts, outputs, self.tree_rows, settings.negative, all_words)

    @cached_property
    def most_outputs(self) -> int:
        """The most outputs that one example can have."""
        questions = self.questions
        longest_path = int(np.diff(questions.path_starts).max())
        return longest_path + len(questions.all_words) + 1 + questions.negatives

    @cached_property
    def noise(self) -> np.ndarray:
        """Each word's chance of being drawn as a negative."""
        return unigram.shares(self.vocabulary.counts, self.settings.ns_exponent)

    @cached_property
    def alias_table(self) -> np.ndarray:
        return unigram.alias_table(self.noise)[0]

    def example(
        self, inputs: Sequence[int], target: int, negatives: Sequence[int], alpha: float
    ) -> Batch:
        """A batch of one given example."""
        batch = Batch.empty(1, len(inputs), self.most_outputs + len(negatives))
        batch.targets[0], batch.alphas[0], batch.inputs[:] = target, alpha, inputs
        batch.input_starts[1] = len(inputs)
        drawn = np.array(negatives, np.int64)
        batch.output_starts[1] = ask(self.questions, target, drawn, batch.outputs)
        return batch.span(0, 1)

    def apply(
        self, batch: Batch, tape: Tape | None = None, layers: tuple[Layer, Layer] | None = None
    ) -> float:
        """Train on a batch, and return its summed loss."""
        layers = layers or (Layer.of(self.inputs), Layer.of(self.outputs))
        return self._update(layers, self.tree_rows, batch, tape or self._no_tape)

    def rehearse(self, batch: Batch) -> Tape:
        """The tape of training on a batch, made on copies of the rows that it touches."""
        asked = batch.outputs != SKIPPED
        input_rows, inputs = np.unique(batch.inputs, return_inverse=True)
        output_rows, rows = np.unique(batch.outputs[asked] >> 1, return_inverse=True)
        renumbered = batch._replace(inputs=inputs.astype(np.int32), outputs=batch.outputs.copy())
        renumbered.outputs[asked] = 2 * rows + (batch.outputs[asked] & 1)
        layers = (
            Layer.of(self._copied(self.inputs[input_rows])),
            Layer.of(self._copied(self.outputs[output_rows])),
        )
        tape = Tape.blank(self.settings.vector_size, batch)
        self._update(layers, int(output_rows.searchsorted(self.tree_rows)), renumbered, tape)
        return tape

    def _update(self, layers: tuple, tree_rows: int, batch: Batch, tape: Tape) -> float:
        settings, (syn0, syn1) = self.settings, layers
        table = settings.sigmoid == "table"
        method = Method(settings.cbow_mean, table, settings.softmax, tree_rows)
        desk = Desk.of(settings.vector_size, batch, whole=tape.on)
        loss = update(syn0, syn1, batch, method, tape, desk)
        if tape.on:
            tape.finish(batch, desk)
        return loss

    def _copied(self, rows: np.ndarray) -> np.ndarray:
        aligned = zero_matrix(len(rows), self.settings.vector_size)
        aligned["values"] = rows["values"]
        return aligned
