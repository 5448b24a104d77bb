"""Visits: one pivot's window and examples, with the tape of their updates."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from w2v_viz.engine import chance
from w2v_viz.engine.batch import Batch
from w2v_viz.engine.layers import Layer
from w2v_viz.engine.network import Network
from w2v_viz.engine.sampler import Sampler, Window
from w2v_viz.engine.tape import LOSS, Tape
from w2v_viz.errors import InputError
from w2v_viz.progress import bar_if_slow
from w2v_viz.text.corpus import Corpus

ROLES = ("pivot", "context", "negative")
BLOCK = 2**18  # positions searched at a time
PATIENCE = 2000  # draws before giving up on an occurrence


@dataclass(frozen=True, eq=False)
class Visit:
    """`batch` and `tape` are numbered alike, from 0. An example given by hand has no window."""

    window: Window | None
    batch: Batch
    tape: Tape
    epoch: int = 0
    delay: int = 0  # of its job

    @property
    def turn(self) -> int:
        """How many positions came before it in its epoch."""
        return int(self.batch.positions[0]) + self.delay

    @property
    def loss(self) -> float:
        """The sum over its examples."""
        return float(self.tape.scores[:, LOSS].sum(dtype=np.float64))


def apply_traced(
    network: Network,
    batch: Batch,
    window: Window | None,
    epoch: int = 0,
    layers: tuple[Layer, Layer] | None = None,
) -> Visit:
    """Train on one pivot's examples, with the tape on."""
    batch = batch.alone()
    tape = Tape.blank(network.settings.vector_size, batch)
    network.apply(batch, tape, layers)
    return Visit(window, batch, tape, epoch)


def train_traced(sampler: Sampler, epoch: int, start: int = 0) -> Iterator[Visit]:
    """Train from a position to the end of the epoch, a visit at a time."""
    for first in range(start, sampler.corpus.size, 256):
        batch = sampler.batch(epoch, first, first + 256)
        for position in np.unique(batch.positions).tolist():
            examples = batch.span(*batch.of_pivot(position))
            yield apply_traced(sampler.network, examples, sampler.window(position), epoch)


def examples_with(network: Network, batch: Batch, word: int, role: str) -> np.ndarray:
    """The examples in which a word has a role: once for each time that it has it."""
    if role == "negative":
        starts, found = batch.output_starts, batch.outputs == 2 * (network.tree_rows + word)
    elif (role == "pivot") == network.settings.sg:
        starts, found = batch.input_starts, batch.inputs == word
    else:
        return np.flatnonzero(batch.targets == word)
    return starts.searchsorted(np.flatnonzero(found).astype(starts.dtype), side="right") - 1


def check_role(network: Network, role: str) -> None:
    """Refuse a role that no word can have in this model."""
    if role not in ROLES:
        raise InputError(f"role must be 'pivot', 'context' or 'negative', not {role!r}.", "role")
    if role == "negative" and not network.settings.negative:
        raise InputError("This model draws no negatives: it has negative=0.", "role")


def trial_visits(
    network: Network, corpus: Corpus, word: int, role: str, limit: int, seed: int
) -> list[Visit]:
    """Up to `limit` visits from all over the text in which a word has a role.

    Each starts from the network's present weights, at the starting alpha, and changes only copies.
    """
    check_role(network, role)
    sampler = Sampler(network, corpus, int(chance.stream(seed, chance.TRIAL)), decay=False)
    spelling = network.vocabulary.words[word]
    if role == "negative":
        stretches = _stretches_for_negative(sampler, word, limit)
    else:
        positions = occurrences(corpus, sampler.tokens_of(word), limit)
        if not positions:
            raise InputError(f"{spelling!r} does not occur in this text.", "word")
        reach = 0 if role == "pivot" else network.settings.window
        stretches = [[(max(0, at - reach), at + reach + 1)] for at in positions]

    visits: dict[int, Visit] = {}
    for choices in bar_if_slow(stretches, "Trying updates", "visit"):
        # Subsampling may drop the word, so draw again, as later epochs would.
        for attempt in range(PATIENCE // len(stretches) + 50):
            batch = sampler.batch(attempt, *choices[attempt % len(choices)])
            found = batch.positions[examples_with(network, batch, word, role)].tolist()
            if fresh := [position for position in found if position not in visits]:
                position = fresh[len(fresh) // 2]
                examples = batch.span(*batch.of_pivot(position)).alone()
                visits[position] = Visit(
                    sampler.window(position), examples, network.rehearse(examples)
                )
                break
    if not visits:
        reason = "is too rare to be drawn" if role == "negative" else "has no other word in reach"
        raise InputError(f"{spelling!r} never came up as {role}: it {reason} here.", "word")
    return [visits[position] for position in sorted(visits)]


def occurrences(corpus: Corpus, tokens: np.ndarray, limit: int) -> list[int]:
    """Up to `limit` positions of a token, spread evenly over all of them."""
    positions: list[int] = []
    for token in tokens:
        count = int(corpus.counts[token])
        wanted = np.linspace(0, count, min(limit, count), endpoint=False).astype(np.int64)
        for start in range(0, corpus.size, BLOCK):
            found = start + np.flatnonzero(corpus.ids(start, start + BLOCK) == int(token))
            positions += found[wanted[(wanted >= 0) & (wanted < len(found))]].tolist()
            wanted -= len(found)
    return positions


def _stretches_for_negative(sampler: Sampler, word: int, limit: int) -> list[list[tuple[int, int]]]:
    """For each of `limit` parts of the text, ranges about long enough to draw the word once."""
    network, size = sampler.network, sampler.corpus.size
    draws = network.settings.negative * (sampler.contexts if network.settings.sg else 1)
    length = int(np.clip(1 / (draws * network.noise[word]), 1, sampler.job_size))
    edges = np.linspace(0, size, min(limit, size) + 1).astype(np.int64).tolist()
    return [
        [(start, start + length) for start in range(first, last, length)[:PATIENCE]]
        for first, last in pairwise(edges)
    ]
