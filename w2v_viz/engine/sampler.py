"""Cuts a corpus into batches, and can tell afterwards what became of each token."""

from copy import copy
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from w2v_viz.engine import chance
from w2v_viz.engine.batch import Batch, roomy
from w2v_viz.engine.hashing import EMPTY
from w2v_viz.engine.network import Network
from w2v_viz.engine.sampling import (
    UNKNOWN,
    Plan,
    Stretch,
    draw_negatives,
    keep_probabilities,
    make_examples,
    subsample,
)
from w2v_viz.errors import InputError
from w2v_viz.text.corpus import END, Corpus

JOB_TOKENS = 2**16  # enough to pay for bringing the tables back into the cache
JOB_OUTPUTS = 2**23  # at most: this bounds a job's memory, and the wait for it to end
EXCERPT = 24  # tokens that a window remembers on each side of its pivot, beside its context


@dataclass(frozen=True)
class Token:
    """An occurrence, kept if draw < probability. `word` is None outside the vocabulary."""

    position: int
    text: str
    word: int | None
    probability: float
    draw: float
    kept: bool


@dataclass(frozen=True)
class Window:
    """A pivot with the radius that it drew, among the nearby tokens of its line."""

    pivot: Token
    radius: int
    context: tuple[Token, ...]
    tokens: tuple[Token, ...]
    opens_line: bool  # whether `tokens` reach back to the start of the line
    closes_line: bool


class Sampler:
    """Makes the examples of any range of positions. Each thread needs a `fork` of its own."""

    def __init__(self, network: Network, corpus: Corpus, key: int, decay: bool = True) -> None:
        self.network, self.corpus = network, corpus
        self.settings = settings = network.settings
        found = network.vocabulary.indices(corpus.words)
        known = found != EMPTY
        if not known.any():
            raise InputError("No word of this text is in the model's vocabulary.", "source")
        keep = keep_probabilities(network.vocabulary.counts, settings.sample)
        self._words = np.append(END, np.where(known, found, UNKNOWN)).astype(np.int32)
        self._keep = np.append(1, np.where(known, keep[found], 0)).astype(np.float32)
        self._stream = lru_cache(8)(lambda purpose, epoch: chance.stream(key, purpose, epoch))
        self._fall = (settings.alpha - settings.min_alpha) / settings.epochs if decay else 0.0
        self._room = Batch.empty(0, 0, 0)
        self.text: Stretch  # of the last batch

    def fork(self) -> Sampler:
        """A sampler that shares this one's tables."""
        twin = copy(self)
        twin._room = Batch.empty(0, 0, 0)
        return twin

    @property
    def contexts(self) -> int:
        """The most context words that a pivot can have."""
        return min(2 * self.settings.window, self.corpus.size)

    @property
    def job_size(self) -> int:
        """How many positions to sample at a time."""
        outputs = self.network.most_outputs * (self.contexts if self.settings.sg else 1)
        return max(1, min(JOB_TOKENS, JOB_OUTPUTS // max(outputs, self.contexts)))

    def shuffled(self, epoch: int, starts: range) -> list[int]:
        """The same numbers in that epoch's random order."""
        return np.random.default_rng(self._stream(chance.ORDER, epoch)).permutation(starts).tolist()

    def batch(self, epoch: int, start: int, stop: int, delay: int = 0) -> Batch:
        """The examples of the pivots from `start` to `stop`, valid until the next call."""
        settings, network = self.settings, self.network
        stop, margin = min(stop, self.corpus.size), 2 * EXCERPT
        while not (pivots := self._read(epoch, start, stop, margin)):
            margin *= 4

        inputs = (stop - start) * self.contexts
        if len(self._room.inputs) < inputs:
            examples = inputs if settings.sg else stop - start
            self._room = Batch.empty(examples, inputs, examples * network.most_outputs)
        plan = Plan(
            settings.window,
            settings.shrink_windows,
            settings.sg,
            settings.alpha - (epoch + delay / self.corpus.size) * self._fall,
            -self._fall / self.corpus.size,
        )
        key = self._stream(chance.WINDOW, epoch)
        room, questions = self._room, network.questions
        targets = np.empty(len(room.targets) if settings.share_negatives else 0, np.int64)
        made = make_examples(self.text, pivots, plan, questions, key, room, targets)
        batch = room.span(0, int(made))
        if settings.negative:
            key = self._stream(chance.NEGATIVES, epoch)
            owners = targets if settings.share_negatives else batch.positions
            draw_negatives(batch, owners, questions, network.alias_table, key)
        return batch

    def _read(self, epoch: int, start: int, stop: int, margin: int) -> tuple[int, int] | None:
        """Subsample the range and a margin. Gives the pivots, or None if a window needs more."""
        origin = max(0, start - margin)
        tokens = self.corpus.ids(origin, stop + margin)
        draws = np.empty(len(tokens), np.float32)
        words, offsets, radii = (roomy(len(tokens)) for _ in range(3))
        text = Stretch(origin, tokens, draws, words, offsets, radii)
        kept = subsample(text, self._words, self._keep, self._stream(chance.KEEP, epoch))
        self.text = Stretch(origin, tokens, draws, words[:kept], offsets[:kept], radii[:kept])

        bounds = np.array([start - origin, stop - origin], np.int32)
        first, last = offsets[:kept].searchsorted(bounds).tolist()
        window = self.settings.window
        enough_before = first >= window or origin == 0 or END in words[:first]
        at_end = stop + margin >= self.corpus.size
        enough_after = kept - last >= window or at_end or END in words[last:kept]
        return (first, last) if first == last or (enough_before and enough_after) else None

    def token(self, position: int) -> Token:
        """What became of a word in the last batch."""
        offset = position - self.text.origin
        token = int(self.text.tokens[offset])
        word, keep = int(self._words[token - END]), float(self._keep[token - END])
        draw = float(self.text.draws[offset])
        spelling = self.corpus.words[token]
        return Token(position, spelling, None if word == UNKNOWN else word, keep, draw, draw < keep)

    def window(self, position: int) -> Window:
        """The window of a pivot in the last batch."""
        text = self.text
        offset = position - text.origin
        pivot = int(text.offsets.searchsorted(np.int32(offset)))
        radius = int(text.radii[pivot])
        context = [text.offsets[i] for i in _on_line(text.words, pivot, radius) if i != pivot]
        near = _on_line(text.tokens, offset, EXCERPT)
        shown = sorted({*near, *context})
        return Window(
            self.token(position),
            radius,
            tuple(self.token(text.origin + int(i)) for i in context),
            tuple(self.token(text.origin + int(i)) for i in shown),
            opens_line=near.start > offset - EXCERPT,
            closes_line=near.stop <= offset + EXCERPT,
        )

    def expected_counts(self) -> np.ndarray:
        """How often each of the corpus's words survives subsampling in an epoch, on average."""
        return self.corpus.counts * self._keep[-END:]

    def expected_context(self) -> float:
        """About how many context words a pivot has."""
        line = self.expected_counts().sum() / self.corpus.sentences
        return min(self.settings.window + 1, max(line - 1, 0.5) * 2 / 3)

    def expected_examples(self) -> float:
        """About how many examples an epoch has."""
        context = self.expected_context()
        return self.expected_counts().sum() * (context if self.settings.sg else min(1, context))

    def tokens_of(self, word: int) -> np.ndarray:
        """The corpus's number for a word of the vocabulary: one, or none if it never occurs."""
        return np.flatnonzero(self._words == word) + END


def _on_line(items: np.ndarray, middle: int, reach: int) -> range:
    """The indices within `reach` of `middle` that no line end separates from it."""
    start, stop = max(0, middle - reach), min(len(items), middle + reach + 1)
    ends = start + np.flatnonzero(items[start:stop] == END)
    return range(
        ends[ends < middle].max(initial=start - 1) + 1, ends[ends > middle].min(initial=stop)
    )
