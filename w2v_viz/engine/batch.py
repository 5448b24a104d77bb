"""Examples in flat arrays: what the sampler writes and the update reads."""

from typing import NamedTuple

import numpy as np

from w2v_viz.compiled import compiled, inlined
from w2v_viz.engine.simd import LINE, copy_line, rarely

SKIPPED = -1  # stands for a negative that equals the target


class Batch(NamedTuple):
    """Example n has inputs[input_starts[n]:input_starts[n + 1]], and its outputs likewise."""

    positions: np.ndarray  # of each example's pivot
    targets: np.ndarray
    alphas: np.ndarray
    input_starts: np.ndarray
    output_starts: np.ndarray
    inputs: np.ndarray  # rows of syn0
    outputs: np.ndarray  # 2 x row + label, where rows count through syn1 and on into syn1neg

    @classmethod
    def empty(cls, examples: int, inputs: int, outputs: int) -> Batch:
        """Room for that many of each, in all."""
        return cls(
            np.zeros(examples, np.int64),
            np.zeros(examples, np.int32),
            np.zeros(examples, np.float32),
            np.zeros(examples + 1, np.uint32),
            np.zeros(examples + 1, np.uint32),
            roomy(inputs),
            roomy(outputs),
        )

    def span(self, start: int, stop: int) -> Batch:
        """A view of a range of examples."""
        return Batch(
            self.positions[start:stop],
            self.targets[start:stop],
            self.alphas[start:stop],
            self.input_starts[start : stop + 1],
            self.output_starts[start : stop + 1],
            self.inputs[: self.input_starts[stop]],
            self.outputs[: self.output_starts[stop]],
        )

    def alone(self) -> Batch:
        """A copy whose inputs and outputs are numbered from 0."""
        first_input, first_output = self.input_starts[0], self.output_starts[0]
        return Batch(
            self.positions.copy(),
            self.targets.copy(),
            self.alphas.copy(),
            self.input_starts - first_input,
            self.output_starts - first_output,
            self.inputs[first_input:].copy(),
            self.outputs[first_output:].copy(),
        )

    def of_pivot(self, position: int) -> tuple[int, int]:
        """The range of the examples that the pivot at a position gave."""
        start, stop = np.searchsorted(self.positions, [position, position + 1]).tolist()
        return start, stop


def roomy(size: int) -> np.ndarray:
    """An int32 array that `append` may read or write: it has spare room after its end."""
    return np.zeros(size + LINE, np.int32)[:size]


@inlined
def append(source: np.ndarray, start: int, stop: int, target: np.ndarray, n: int) -> int:
    """Copy source[start:stop] to target[n:], and return the new n. Both arrays must be `roomy`."""
    done = 0
    while True:  # copying too much is quicker than finding out where to stop
        copy_line(source, start + done, target, n + done)
        done += LINE
        if done >= stop - start:
            return n + stop - start


class Questions(NamedTuple):
    """Which outputs an example has, given its target."""

    path_starts: np.ndarray
    path_outputs: np.ndarray  # empty without the tree
    first_word_row: int  # where syn1neg begins
    negatives: int
    all_words: np.ndarray  # for the full softmax: every row, with label 0


@inlined
def ask_target(questions: Questions, target: int, outputs: np.ndarray, n: int) -> int:
    """Write the outputs that follow from the target alone, from n on. Returns the new n."""
    if len(questions.path_outputs):
        starts = questions.path_starts
        start, stop = starts[np.uint64(target)], starts[np.uint64(target + 1)]
        n = append(questions.path_outputs, start, stop, outputs, n)
    if rarely(len(questions.all_words) > 0):
        n = append(questions.all_words, 0, len(questions.all_words), outputs, n)
        outputs[target - len(questions.all_words) + n] += 1
    if questions.negatives:
        outputs[np.uint64(n)] = 2 * (questions.first_word_row + target) + 1
        n += 1
    return n


@inlined
def ask_negative(questions: Questions, target: int, word: int) -> int:
    """The output for a drawn negative."""
    return SKIPPED if word == target else 2 * (questions.first_word_row + word)


@compiled
def ask(questions: Questions, target: int, negatives: np.ndarray, outputs: np.ndarray) -> int:
    """Write the outputs of an example whose negatives are given. Returns their number."""
    n = ask_target(questions, target, outputs, 0)
    for i in range(len(negatives)):
        outputs[n + i] = ask_negative(questions, target, negatives[i])
    return n + len(negatives)
