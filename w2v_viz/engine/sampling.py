"""From text to examples: drop frequent words, draw each window, draw the negatives."""

from typing import NamedTuple

import numpy as np

from w2v_viz.compiled import compiled, inlined
from w2v_viz.engine.batch import Batch, Questions, append, ask_negative, ask_target
from w2v_viz.engine.chance import below, fraction, next_bits, random_bits
from w2v_viz.engine.simd import either
from w2v_viz.engine.unigram import draw_negative
from w2v_viz.text.corpus import END

UNKNOWN = -2  # in place of a word that is not in the vocabulary


class Stretch(NamedTuple):
    """A piece of the corpus, on its way from tokens to windows."""

    origin: int  # the position of tokens[0]
    tokens: np.ndarray  # as the corpus numbers them
    draws: np.ndarray  # per token: it is kept if this is under its keep probability
    words: np.ndarray  # the kept words and the line ends, closed up
    offsets: np.ndarray  # per kept word: its place in `tokens`,
    radii: np.ndarray  # and the radius that it drew as a pivot


class Plan(NamedTuple):
    """The settings and tables that the windows read."""

    window: int
    shrink_windows: bool
    sg: bool
    alpha: float  # at position 0 of this epoch
    alpha_slope: float  # per position


def keep_probabilities(counts: np.ndarray, sample: float) -> np.ndarray:
    """min(1, sqrt(s/c) + s/c) for each count c, where s = sample x N."""
    if sample == 0:
        return np.ones(len(counts))
    ratio = sample * counts.sum() / counts
    return np.minimum(1, np.sqrt(ratio) + ratio)


@compiled
def subsample(text: Stretch, words: np.ndarray, keep: np.ndarray, key: np.uint64) -> np.int64:
    """Close the text up over dropped tokens, and return how many are left.

    `words` and `keep` are indexed by token + 1, so that the line end has the first entry.
    """
    n = np.uint64(0)
    for i in range(len(text.tokens)):
        entry = np.uint64(text.tokens[i] - END)
        draw = fraction(random_bits(key, text.origin + i))
        text.draws[i], text.words[n], text.offsets[n] = draw, words[entry], i
        n += np.uint64(draw < keep[entry])  # a dropped word is overwritten by the next
    return np.int64(n)


@compiled
def make_examples(
    text: Stretch,
    pivots: tuple,
    plan: Plan,
    questions: Questions,
    key: np.uint64,
    batch: Batch,
    target_positions: np.ndarray,
) -> np.int64:
    """Write the examples of a range of the kept words, and return how many there are.

    `target_positions` is filled too, unless it is empty.
    """
    words = text.words
    n, inputs, outputs = np.uint64(0), 0, 0
    line_start = line_end = -1
    for pivot in range(pivots[0], pivots[1]):
        if words[pivot] == END:
            continue
        if pivot >= line_end:
            line_start, line_end = line_around(words, pivot)
        position = text.origin + text.offsets[pivot]
        radius = plan.window
        if plan.shrink_windows:
            radius = 1 + below(random_bits(key, position), plan.window)
        text.radii[pivot] = radius
        left = max(line_start, pivot - radius)
        right = min(line_end, pivot + radius + 1)

        for example in range(left, right - 1 if plan.sg else min(right - 1, left + 1)):
            if plan.sg:  # the pivot predicts each context word in turn
                batch.inputs[np.uint64(inputs)] = words[np.uint64(pivot)]
                inputs += 1
                at = np.uint64(example + (example >= pivot))
            else:  # the whole context predicts the pivot
                inputs = append(words, left, pivot, batch.inputs, inputs)
                inputs = append(words, pivot + 1, right, batch.inputs, inputs)
                at = np.uint64(pivot)

            target = words[at]
            if len(target_positions):
                target_positions[n] = text.origin + text.offsets[at]
            outputs = ask_target(questions, target, batch.outputs, outputs)
            outputs += questions.negatives  # room for draw_negatives
            batch.positions[n], batch.targets[n] = position, target
            batch.alphas[n] = plan.alpha + plan.alpha_slope * position
            n += np.uint64(1)
            batch.input_starts[n], batch.output_starts[n] = inputs, outputs
    return np.int64(n)


@compiled
def draw_negatives(
    batch: Batch, owners: np.ndarray, questions: Questions, table: np.ndarray, key: np.uint64
) -> None:
    """Fill the last outputs of each example from the alias table.

    An example's owner is the position whose draws it takes. A pivot's examples come one after
    another, and so get different draws. A target's come apart, and so get the same ones.
    """
    owner, bits = np.int64(-1), key
    for n in range(len(batch.targets)):
        bits = either(owners[n] == owner, bits, random_bits(key, owners[n]))
        owner, target = owners[n], batch.targets[n]
        first = batch.output_starts[n + 1] - questions.negatives
        for i in range(questions.negatives):
            word, bits = draw_negative(table, bits), next_bits(bits)
            batch.outputs[np.uint64(first + i)] = ask_negative(questions, target, word)


@inlined
def line_around(words: np.ndarray, i: int) -> tuple[int, int]:
    """The range of the line that holds word i."""
    start = end = i
    while start > 0 and words[start - 1] != END:
        start -= 1
    while end < len(words) and words[end] != END:
        end += 1
    return start, end
