"""Answering many analogies at once."""

import numpy as np

from w2v_viz.compiled import compiled
from w2v_viz.progress import bar_if_slow
from w2v_viz.unit import unit

_CANDIDATES = 512  # tried at a time: few enough for their dot products to stay in the cache
_QUESTIONS = 20_000


def answer_all(matrix: np.ndarray, given: np.ndarray, stands_for: np.ndarray) -> np.ndarray:
    """For each (a, b, c), the word nearest to b - a + c that is none of the three; or -1.

    A candidate x scores x.b - x.a + x.c. Questions share few words, so each word's dot products
    are computed once, and a question costs two additions a candidate, not a dot product.
    Words are row numbers, and the word in row i counts as the word `stands_for[i]`.
    """
    answers, best = np.full(len(given), -1), np.full(len(given), -np.inf, np.float32)
    for first in range(0, len(given), _QUESTIONS):
        part = slice(first, first + _QUESTIONS)
        used, slots = np.unique(given[part], return_inverse=True)
        asked = unit(matrix[used])
        for start in bar_if_slow(range(0, len(matrix), _CANDIDATES), "Answering", "block"):
            candidates = slice(start, start + _CANDIDATES)
            dots = asked @ unit(matrix[candidates]).T
            _improve(
                dots, slots.reshape(-1, 3), used, stands_for[candidates], best[part], answers[part]
            )
    return answers


@compiled
def _improve(
    dots: np.ndarray,
    slots: np.ndarray,
    used: np.ndarray,
    candidates: np.ndarray,
    best: np.ndarray,
    answers: np.ndarray,
) -> None:
    """Replace each question's answer so far by any better one of these candidates."""
    for q in range(len(slots)):
        a, b, c = slots[q, 0], slots[q, 1], slots[q, 2]
        to_a, to_b, to_c, record = dots[a], dots[b], dots[c], best[q]
        beaten = False  # it seldom is, and this loop has no branch to slow it
        for x in range(len(candidates)):
            beaten |= to_b[x] - to_a[x] + to_c[x] > record
        for x in range(len(candidates) if beaten else 0):
            score, word = to_b[x] - to_a[x] + to_c[x], candidates[x]
            if score > best[q] and word != used[a] and word != used[b] and word != used[c]:
                best[q], answers[q] = score, word
