"""Short runs whose updates are to be shown, and the limits on their tapes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from zlib import crc32

import numpy as np

from w2v_viz.engine import chance
from w2v_viz.engine.network import Network
from w2v_viz.engine.sampler import Sampler
from w2v_viz.engine.visits import PATIENCE, Visit, train_traced
from w2v_viz.engine.worker import check_loss, diverged
from w2v_viz.errors import InputError
from w2v_viz.progress import bar_if_slow, counting
from w2v_viz.text.corpus import Corpus

MAX_TAPE = 512 * 2**20  # bytes
WARMUP_WORDS = 2_000, 300_000  # the usual warm-up is one pass over the text, within these
WARMUP_PASSES = 30  # with more, a text of a few words is learnt by heart and g is 0.0000
WARMUP_OUTPUTS = 10**7  # and is cut short where each word has many outputs


def most_examples(network: Network, corpus: Corpus) -> int:
    """The most examples that one pivot can give."""
    return min(2 * network.settings.window, corpus.size) if network.settings.sg else 1


def _pivot_bytes(network: Network, corpus: Corpus) -> int:
    """The most that one pivot's tape can take."""
    inputs = min(2 * network.settings.window, corpus.size)
    rows = most_examples(network, corpus) * (3 * network.most_outputs + 2) + 2 * inputs
    return rows * network.inputs.itemsize


def most_pivots(network: Network, corpus: Corpus) -> int:
    """How many pivots a tape of MAX_TAPE is sure to hold."""
    return MAX_TAPE // _pivot_bytes(network, corpus)


def check_tape(network: Network, corpus: Corpus, limit: int) -> None:
    """Refuse to trace more pivots than that."""
    pivots = min(limit, network.settings.epochs * corpus.tokens)
    each = _pivot_bytes(network, corpus)
    if pivots * each > MAX_TAPE:
        fewer = f"limit={MAX_TAPE // each} or less, or " if each <= MAX_TAPE else ""
        raise InputError(
            f"Showing {pivots:,} pivots of this model can take {pivots * each >> 20:,} MiB, and "
            f"the most allowed is {MAX_TAPE >> 20} MiB: each output's row is kept three times. "
            f"Use {fewer}a model with fewer dimensions, "
            "outputs or context words.",
            "limit",
        )


def check_finite(visits: Sequence[Visit]) -> None:
    """Refuse updates whose numbers have overflowed."""
    for visit in visits:
        tape = visit.tape
        for numbers in tape.scores, tape.u_after["values"], tape.v_after["values"]:
            if not (np.abs(numbers) < 1e15).all():  # beyond this, the next dot product overflows
                raise diverged(float(visit.batch.alphas[0]))


def usual_warmup(network: Network, corpus: Corpus) -> int:
    """Enough words to get the output rows away from zero, in a fraction of a second."""
    affordable = WARMUP_OUTPUTS // (network.most_outputs * most_examples(network, corpus))
    wanted = min(int(np.clip(corpus.tokens, *WARMUP_WORDS)), WARMUP_PASSES * corpus.tokens)
    return max(1, min(wanted, affordable))


def warm_up(network: Network, corpus: Corpus, words: int, seed: int) -> None:
    """Train at the starting alpha on about that many words, going round the text if it is short."""
    sampler = Sampler(network, corpus, int(chance.stream(seed, chance.START, 1)), decay=False)
    epochs, rest = divmod(-(-words * corpus.size // corpus.tokens), corpus.size)
    total = epochs * corpus.size + rest
    with counting("Warming up", "position", total) as add:
        for epoch in range(epochs + 1):
            end = corpus.size if epoch < epochs else rest
            for start in range(0, end, sampler.job_size):
                stop = min(end, start + sampler.job_size)
                batch = sampler.batch(epoch, start, stop)
                check_loss(network, batch, network.apply(batch))
                add(stop - start)


def first_visits(network: Network, corpus: Corpus, key: int, limit: int) -> list[Visit]:
    """Train on the first `limit` pivots of the run that has this key."""
    sampler = Sampler(network, corpus, key)
    epochs = (train_traced(sampler, epoch) for epoch in range(network.settings.epochs))
    return _first(epochs, limit)


def first_trials(network: Network, corpus: Corpus, seed: int, limit: int) -> list[Visit]:
    """Trials of the text's first `limit` pivots."""
    sampler = _trial_sampler(network, corpus, seed)
    blocks = (_trials(sampler, 0, start, start + 64) for start in range(0, corpus.size, 64))
    return _first(blocks, limit)


def trial_at(network: Network, corpus: Corpus, seed: int, position: int) -> Visit:
    """A trial of the pivot at a position, drawn again for as long as subsampling drops it."""
    sampler = _trial_sampler(network, corpus, seed)
    for attempt in range(PATIENCE):
        for visit in _trials(sampler, attempt, position, position + 1):
            return visit
    raise InputError("That word gives no example here: it is always dropped, or stands alone.")


def draw_negatives(network: Network, seed: int, inputs: Sequence[int], target: int) -> list[int]:
    """Negatives for a given example. Once its rows have moved, the same example draws others."""
    rows = network.syn0[list(inputs)], network.syn1neg[target : target + 1]
    state = crc32(np.concatenate(rows).tobytes())
    random = np.random.default_rng(chance.stream(seed, chance.TRIAL, target, state))
    return random.choice(len(network.noise), network.settings.negative, p=network.noise).tolist()


def _trial_sampler(network: Network, corpus: Corpus, seed: int) -> Sampler:
    return Sampler(network, corpus, int(chance.stream(seed, chance.TRIAL)), decay=False)


def _trials(sampler: Sampler, epoch: int, start: int, stop: int) -> Iterator[Visit]:
    batch = sampler.batch(epoch, start, stop)
    for position in np.unique(batch.positions).tolist():
        examples = batch.span(*batch.of_pivot(position)).alone()
        yield Visit(sampler.window(position), examples, sampler.network.rehearse(examples))


def _first(parts: Iterable[Iterable[Visit]], limit: int) -> list[Visit]:
    turns = bar_if_slow(range(limit), "Tracing", "pivot")
    visits = [visit for _, visit in zip(turns, chain.from_iterable(parts), strict=False)]
    if not visits:
        raise InputError(
            "This text gives no example: no line has two words that min_count and sample leave in.",
            "source",
        )
    return visits
