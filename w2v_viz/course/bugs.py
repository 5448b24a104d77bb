"""The mistakes that the bug hunt trains with: how each is made, and what to look for."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

import numpy as np

from w2v_viz.course import faulty, trials
from w2v_viz.course.exercises.sampling import INCREMENT, MULTIPLIER
from w2v_viz.course.trials import Trial
from w2v_viz.engine.batch import Batch
from w2v_viz.engine.sampler import Sampler
from w2v_viz.engine.settings import Settings
from w2v_viz.text.corpus import END, Corpus
from w2v_viz.text.reading import read

TREE = {"hs": True, "softmax": False, "negative": 0}


@dataclass(frozen=True)
class Bug:
    """`train(corpus, settings)` makes the mistake; `cause(correct, faulty)` says what it did."""

    train: Callable[[Corpus, Settings], Trial]
    cause: Callable[[Trial, Trial], str]
    needs: Callable[[Settings], dict[str, Any]] = lambda _: {}  # changes, so that it can happen


def _cbow(settings: Settings) -> dict[str, Any]:
    return {"sg": False}


def _negatives(settings: Settings) -> dict[str, Any]:
    return {"hs": False, "softmax": False, "negative": settings.negative or None}


def _in_update(key: str) -> Callable[[Corpus, Settings], Trial]:
    return lambda corpus, settings: trials.run(corpus, settings, trials.with_mistake(key))


def _leaky(corpus: Corpus, settings: Settings) -> Trial:
    return trials.run(
        corpus, settings, rewrite=lambda _, batch: faulty.with_pivot_in_context(batch)
    )


@dataclass(frozen=True)
class RandomText:
    """One pass over words drawn independently, where no honest model can beat the entropy."""

    entropy: float
    correct: Trial
    faulty: Trial

    @classmethod
    def train(cls, seed: int | None) -> RandomText:
        words = 32
        lines = np.random.default_rng(seed).integers(words, size=(2000, 20))
        corpus = read([[f"w{word}" for word in line] for line in lines.tolist()])
        # With the tree, the loss is minus the log of a word's probability, as the entropy is.
        settings = Settings.of(TREE, vector_size=32, window=2, sample=0, epochs=1, seed=seed)
        return cls(math.log(words), trials.run(corpus, settings), _leaky(corpus, settings))

    def __str__(self) -> str:
        return (
            f"On random text, no honest loss can stay under the entropy, {self.entropy:.2f}. The "
            f"correct run ends at {self.correct.loss:.2f}, and this one at {self.faulty.loss:.2f}."
        )


def _uncut_radii(window: int) -> list[int]:
    """One round of the radii that an uncut state gives: only its remainder decides the next."""
    remainders: list[int] = []
    remainder = 1 % window
    while (remainder := (MULTIPLIER * remainder + INCREMENT) % window) not in remainders:
        remainders.append(remainder)
    return [window - remainder for remainder in remainders[remainders.index(remainder) :]]


def _with_uncut_state(corpus: Corpus, settings: Settings) -> Trial:
    """The engine's full windows, each trimmed to the next radius of the cycle."""
    radii = cycle(_uncut_radii(settings.window))

    def trim(sampler: Sampler, batch: Batch) -> Batch:
        text, starts = sampler.text, batch.input_starts.astype(int)
        pivots = text.offsets.searchsorted(batch.positions - text.origin)
        ends = np.append(-1, np.flatnonzero(text.words == END))
        on_left = np.minimum(pivots - ends[ends.searchsorted(pivots) - 1] - 1, settings.window)
        example = np.repeat(np.arange(len(pivots)), np.diff(starts))
        places = np.arange(len(example)) - (starts[:-1] + on_left)[example]  # 0 follows the pivot
        radius = np.fromiter(islice(radii, len(pivots)), int)[example]
        kept = (-radius <= places) & (places < radius)
        new_starts = np.append(0, kept.cumsum())[starts].astype(batch.input_starts.dtype)
        return batch._replace(inputs=batch.inputs[kept], input_starts=new_starts)

    return trials.run(corpus, settings.changed({"shrink_windows": False}), rewrite=trim)


def _time_uncut(draws: int) -> float:
    state, start = 1, time.thread_time()
    for _ in range(draws):
        state = MULTIPLIER * state + INCREMENT
    return 1000 * (time.thread_time() - start)


def _uncut_cause(correct: Trial, wrong: Trial) -> str:
    window = correct.model.settings.window
    radii = _uncut_radii(window)
    digits = wrong.examples * math.log10(MULTIPLIER)
    return (
        f"The radius goes {', '.join(map(str, radii[:8]))}, round and round: {np.mean(radii):.1f} "
        f"on average, where it should be {(window + 1) / 2:.1f}. The harm is to the time: 1,000 "
        f"draws took {_time_uncut(1000):.0f} ms here, and 10,000 took {_time_uncut(10_000):.0f} "
        f"ms. The state would grow to {digits:,.0f} digits, so this run keeps only its remainder."
    )


def _frozen_cause(correct: Trial, wrong: Trial) -> str:
    return "syn1neg stays zero, so e is zero and no word vector moves. The loss is flat."


def _vanished(correct: Trial, wrong: Trial) -> str:
    lost = correct.model.words[len(wrong.model.words) :]
    seen = f"seen exactly min_count={correct.model.settings.min_count} times"
    if not lost:
        return f"No word here is {seen}, so none is lost."
    more = f" and {len(lost) - 3} more" * (len(lost) > 3)
    return f"Words {seen} get no vector: {', '.join(map(repr, lost[:3]))}{more}."


def _mirrored(correct: Trial, wrong: Trial) -> str:
    return (
        "The tree learns its mirror image, with P(right) for P(left). That trains the word vectors "
        "just as well, but code that reads the sigmoid as P(left) predicts the wrong words: hence "
        "the loss."
    )


BUGS = {
    "frozen_syn1neg": Bug(_in_update("frozen_syn1neg"), _frozen_cause, _negatives),
    "pivot_in_context": Bug(
        _leaky, lambda *_: "The answer is among the inputs, so a low loss proves nothing.", _cbow
    ),
    "repeated_input": Bug(
        _in_update("repeated_input"),
        lambda *_: "Only a word that is twice in one window loses a step, and few are.",
        _cbow,
    ),
    "integer_division": Bug(
        lambda corpus, settings: trials.run(corpus, settings.changed({"sample": 0})),
        lambda correct, wrong: (
            f"Nothing is subsampled, so there is {wrong.examples / correct.examples:.1f} times the "
            f"work: {wrong.examples:,} examples, not {correct.examples:,}. They are other "
            "examples, so the two losses do not compare."
        ),
    ),
    "uncut_state": Bug(_with_uncut_state, _uncut_cause, _cbow),
    "strict_min_count": Bug(
        lambda corpus, s: trials.run(corpus, s.changed({"min_count": s.min_count + 1})), _vanished
    ),
    "early_u": Bug(
        _in_update("early_u"),
        lambda *_: "e gains an extra g²h from each output: tiny at a low rate, not at a high one.",
    ),
    "label_is_bit": Bug(_in_update("label_is_bit"), _mirrored, lambda _: TREE),
    "wrong_sign": Bug(
        _in_update("wrong_sign"), lambda *_: "Every step climbs, and a higher loss climbs faster."
    ),
    "no_alpha": Bug(
        _in_update("no_alpha"),
        lambda correct, _: (
            f"The rate is 1 throughout, where it should fall from {correct.model.settings.alpha:g}."
        ),
    ),
}
