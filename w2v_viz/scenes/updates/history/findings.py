"""A history in words: what there is to say about the quality of the word's vector."""

from statistics import median

import numpy as np

from w2v_viz.engine.steps.history import History
from w2v_viz.scenes.typeset import Rich, number, word
from w2v_viz.scenes.updates.history.header import name
from w2v_viz.scenes.updates.numbers import percent, short
from w2v_viz.scenes.wording import CROWDED, bold, many
from w2v_viz.unit import unit

RARE = 30  # occurrences: a rule of thumb, which only chooses the caption

HINTS = {
    "text": "Few occurrences give a vector few contexts to learn from.",
    "vector": "More epochs repeat these contexts, and add no text.",
    "length": "A vector near its first length has learnt little.",
    "direction": "Near 1 with either, it has little of its own.",
    "neighbours": "Rare neighbours are little trained too.",
}


def _cosines(history: History) -> tuple[float, float]:
    """Of the last vector, with the first and with the average word's."""
    first, last = history.checkpoints[0], history.checkpoints[-1]
    start, crowd = unit(np.stack([first.vector, last.peer_mean])) @ unit(last.vector)
    return float(start), float(crowd)


def verdict(history: History) -> Rich:
    """The likeliest reason for poor neighbours, if there is one."""
    first, last = history.checkpoints[0], history.checkpoints[-1]
    count, moved = history.updates[history.input_role], np.linalg.norm(last.vector - first.vector)
    crowd = np.linalg.norm(last.peer_mean) > last.peer_length / 2  # or its direction means little
    updates, places = many(count, "update"), many(history.occurrences, "place")
    if not count:
        text = f" was never the {history.input_role} of an example, so its vector did not move."
    elif moved < first.length and first.epoch == 0:
        text = (
            f" is still close to its random start, after {updates}. So its "
            "neighbours are largely chance: it needs more text or more epochs."
        )
    elif crowd and _cosines(history)[1] > CROWDED:
        text = (
            f" points almost the same way as the average word, after {updates}. So a high "
            "cosine with a neighbour says little. More text or epochs usually set words apart."
        )
    elif history.occurrences < RARE:
        text = (
            f" is rare: all that this run taught its vector comes from {places} in the text. So "
            "its neighbours reflect those few sentences. The next step shows some of them."
        )
    else:
        text = (
            f" learnt its vector from {places} in the text, in {updates}. Step on for the "
            "contexts that moved it, its neighbours, and then the recorded updates."
        )
    return [name(history), text]


def findings(history: History) -> list[tuple[str, Rich]]:
    """Facts of the whole run, each with its name. None rests on the sample."""
    first, last = history.checkpoints[0], history.checkpoints[-1]
    counts, count = history.vocabulary.counts, history.updates[history.input_role]
    commoner = int((counts > counts[history.index]).sum())
    times = "once" if history.occurrences == 1 else f"{history.occurrences:,} times"
    kept = f", and subsampling keeps {percent(history.kept)} of them" * (0 < history.kept < 1)
    start, crowd = (bold(number(round(cosine, 2), 2)) for cosine in _cosines(history))
    nearest: list[Rich] = [
        [", " * bool(i), word(near, "", 90)] for i, (near, _) in enumerate(last.neighbours)
    ]
    lines: dict[str, Rich] = {
        "text": [
            "It occurs ", bold(times),
            f"{kept}. Of the {len(counts):,} words, {commoner:,} {'is' if commoner == 1 else 'are'}"
            " commoner.",
        ],
        "vector": [
            "It took ", bold(many(count, "update")),
            f", from helping to predict {many(len(history.predicted), 'different word')}.",
        ],
        "length": [
            f"It went from {short(first.length)} to ", bold(short(last.length)),
            f". The median word's ends at {short(last.peer_length)}.",
        ],
        "direction": [
            "Its cosine is ", start, " with where it started, and ", crowd,
            " with the average word.",
        ],
        "neighbours": [
            nearest[:3], ", …" * (len(nearest) > 3),
            f"  The median count of the nearest {len(nearest)} is ",
            bold(f"{median(history.neighbour_counts):,.1f}".removesuffix(".0")), ".",
        ],
    }  # fmt: skip
    return list(lines.items())
