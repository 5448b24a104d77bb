"""How good a chromosome's clusters are. The diagonal of `similarity` is zero here."""

import math
from typing import NamedTuple

import numpy as np

from w2v_viz.compiled import compiled, inlined

COHESION, SEPARATION, FITNESS = range(3)


class Tally(NamedTuple):
    """The sums that score one chromosome."""

    pull: np.ndarray  # (k, n)
    sizes: np.ndarray  # (k,)
    blocks: np.ndarray  # (k, k): the sum of the similarities between two clusters

    @classmethod
    def empty(cls, k: int, n: int) -> Tally:
        return cls(np.zeros((k, n)), np.zeros(k, np.int64), np.zeros((k, k)))


@compiled
def score_all(
    similarity: np.ndarray,
    population: np.ndarray,
    published: bool,
    tally: Tally,
    pulls: np.ndarray,
    scores: np.ndarray,
) -> None:
    """Write each chromosome's pull, and its cohesion, separation and fitness."""
    for row in range(len(population)):
        count(similarity, population[row], tally)
        score(population[row], published, tally, scores[row])
        copy_rows(tally.pull, pulls[row])


@inlined
def score(labels: np.ndarray, published: bool, tally: Tally, out: np.ndarray) -> None:
    """Cohesion F1, separation F2 and fitness. An empty cluster adds nothing."""
    sizes, blocks, k = tally.sizes, tally.blocks, len(tally.sizes)
    blocks[:] = 0
    for i in range(len(labels)):
        for c in range(k):
            blocks[labels[i], c] += tally.pull[c, i]
    cohesion = separation = 0.0
    for c in range(k):
        if sizes[c]:
            cohesion += blocks[c, c] / 2 / sizes[c]  # the block holds each pair twice
            for other in range(c):
                if sizes[other]:
                    separation += blocks[c, other] / (sizes[c] * sizes[other])
    out[COHESION], out[SEPARATION] = cohesion, separation
    if published:  # 2 to the 1,000 is about the most that a float holds
        out[FITNESS] = (1 + sigmoid(cohesion)) ** min(separation, 1000.0)
    else:
        out[FITNESS] = cohesion - separation / max(1, k * (k - 1) // 2)


@inlined
def count(similarity: np.ndarray, labels: np.ndarray, tally: Tally) -> None:
    """Tally a chromosome from nothing, in n x n additions."""
    tally.pull[:] = 0
    tally.sizes[:] = 0
    for i in range(len(labels)):
        pull, row = tally.pull[labels[i]], similarity[i]
        for j in range(len(row)):
            pull[j] += row[j]
        tally.sizes[labels[i]] += 1


@inlined
def count_from(
    similarity: np.ndarray, parent: np.ndarray, pull: np.ndarray, labels: np.ndarray, tally: Tally
) -> None:
    """The same from its parent's pull, in 2n additions for each gene that differs."""
    copy_rows(pull, tally.pull)
    tally.sizes[:] = 0
    for i in range(len(labels)):
        tally.sizes[parent[i]] += 1
        if labels[i] != parent[i]:
            move(similarity[i], parent[i], labels[i], tally)


@inlined
def move(row: np.ndarray, old: int, new: int, tally: Tally) -> None:
    """Take the sentence with this row of similarities from one cluster to another."""
    left, joined = tally.pull[old], tally.pull[new]
    for j in range(len(row)):
        left[j] -= row[j]
        joined[j] += row[j]
    tally.sizes[old] -= 1
    tally.sizes[new] += 1


@inlined
def sigmoid(x: float) -> float:
    return 1 / (1 + math.exp(-x))


@inlined
def copy(source: np.ndarray, target: np.ndarray) -> None:
    """`target[:] = source` would allocate, which compiled code here cannot."""
    for i in range(len(source)):
        target[i] = source[i]


@inlined
def copy_rows(source: np.ndarray, target: np.ndarray) -> None:
    for row in range(len(source)):
        copy(source[row], target[row])
