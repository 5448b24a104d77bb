"""One generation, as published and as repaired.

`luck` has a row of numbers, uniform in [0, 1), for each parent: 3 for the donors, n each for
crossover, inversion and settling, and k to refill the clusters.
"""

from typing import NamedTuple

import numpy as np

from w2v_viz.compiled import compiled, inlined
from w2v_viz.engine.evolution.fitness import (
    FITNESS,
    Tally,
    copy,
    copy_rows,
    count,
    count_from,
    move,
    score,
    sigmoid,
)

# The rows of a child's tape: its genes after each stage, then the genes that each stage chose.
MUTANT, CROSSED, INVERTED, SETTLED, CHILD, TAKEN, FLIPPED, ASKED = range(8)
TIE = 1e-12  # the same clusters under other labels may differ in the last digits of their fitness


class Rates(NamedTuple):
    """The chance that a stage chooses a gene. Inversion's is multiplied by sigmoid(label)."""

    crossover: float
    inversion: float
    settling: float


class Herd(NamedTuple):
    """A population with its sums. Only the repaired variant keeps `pulls` up to date."""

    labels: np.ndarray  # (rows, n)
    scores: np.ndarray  # (rows, 3)
    pulls: np.ndarray  # (rows, k, n)


class Tape(NamedTuple):
    """What happened to each row of the population in one generation."""

    donors: np.ndarray  # (rows, 3)
    genes: np.ndarray  # (rows, 8, n)
    scores: np.ndarray  # (rows, 3): the child's, as selection saw them
    won: np.ndarray  # (rows,)

    @classmethod
    def empty(cls, rows: int, n: int) -> Tape:
        genes = np.zeros((rows, 8, n), np.uint8)
        return cls(np.zeros((rows, 3), np.int64), genes, np.zeros((rows, 3)), np.zeros(rows, bool))


@compiled
def breed_repaired(
    similarity: np.ndarray,
    parents: np.ndarray,
    k: int,
    rates: Rates,
    luck: np.ndarray,
    tally: Tally,
    tape: Tape,
    herd: Herd,
) -> None:
    """Each child is finished before it is scored, so what survives is what was scored."""
    rows, n = parents.shape
    for row in range(rows):
        parent, genes, u = parents[row], tape.genes[row], luck[row, 3:]
        _mutate(parents, row, k, luck[row], tape.donors[row], genes[MUTANT])
        _cross(parent, u[:n], rates.crossover, genes)
        _round(genes[CROSSED], k)
        _invert(genes[CROSSED], u[n : 2 * n], rates.inversion, genes)
        count_from(similarity, parent, herd.pulls[row], genes[INVERTED], tally)
        _settle(similarity, u[2 * n : 3 * n], rates.settling, tally, genes)
        _refill(similarity, u[3 * n :], tally, genes)
        score(genes[CHILD], False, tally, tape.scores[row])
        tape.won[row] = tape.scores[row, FITNESS] > herd.scores[row, FITNESS] + TIE
        if tape.won[row]:
            copy(genes[CHILD], herd.labels[row])
            copy(tape.scores[row], herd.scores[row])
            copy_rows(tally.pull, herd.pulls[row])


@compiled
def breed_published(
    similarity: np.ndarray,
    parents: np.ndarray,
    k: int,
    rates: Rates,
    luck: np.ndarray,
    tally: Tally,
    tape: Tape,
    herd: Herd,
) -> None:
    """The child is scored with its halves, as 2k clusters, and the survivor is then inverted."""
    rows, n = parents.shape
    for row in range(rows):
        parent, genes, u = parents[row], tape.genes[row], luck[row, 3:]
        _mutate(parents, row, k, luck[row], tape.donors[row], genes[MUTANT])
        _cross(parent, u[:n], rates.crossover, genes)
        count(similarity, genes[CROSSED], tally)
        score(genes[CROSSED], True, tally, tape.scores[row])
        tape.won[row] = tape.scores[row, FITNESS] > herd.scores[row, FITNESS] + TIE
        for i in range(n):
            genes[CHILD, i] = genes[CROSSED, i] // 2  # stored without its halves
        _invert(genes[CHILD] if tape.won[row] else parent, u[n : 2 * n], rates.inversion, genes)
        copy(genes[INVERTED], herd.labels[row])
        count(similarity, herd.labels[row], tally)
        score(herd.labels[row], True, tally, herd.scores[row])


@inlined
def _mutate(
    parents: np.ndarray, row: int, k: int, u: np.ndarray, donors: np.ndarray, mutant: np.ndarray
) -> None:
    """(a + 0.5 (b - c)) mod k, doubled, from three different rows that are not the parent's."""
    others = len(parents) - 1
    first, second, third = int(u[0] * others), int(u[1] * (others - 1)), int(u[2] * (others - 2))
    # Each is drawn from the rows that are left, so it steps over those that are taken.
    third += third >= second
    third += third >= first
    second += second >= first
    for i, donor in enumerate((first, second, third)):
        donors[i] = donor + (donor >= row)
    a, b, c = parents[donors[0]], parents[donors[1]], parents[donors[2]]
    for i in range(len(mutant)):
        doubled = 2 * np.int64(a[i]) + np.int64(b[i]) - np.int64(c[i])
        mutant[i] = doubled + 2 * k * (np.int64(doubled < 0) - np.int64(doubled >= 2 * k))


@inlined
def _cross(parent: np.ndarray, u: np.ndarray, rate: float, genes: np.ndarray) -> None:
    """The mutant's genes where u < rate, and the parent's elsewhere; all doubled."""
    for i in range(len(parent)):
        genes[TAKEN, i] = u[i] < rate
        genes[CROSSED, i] = genes[MUTANT, i] if u[i] < rate else 2 * parent[i]


@inlined
def _round(doubled: np.ndarray, k: int) -> None:
    """To whole labels: halves go up, and k is 0."""
    for i in range(len(doubled)):
        label = (doubled[i] + 1) // 2
        doubled[i] = label if label < k else 0


@inlined
def _invert(labels: np.ndarray, u: np.ndarray, rate: float, genes: np.ndarray) -> None:
    """Reverse the order of the labels of the genes with u < rate x sigmoid(label)."""
    for i in range(len(labels)):  # the first test only saves time
        genes[FLIPPED, i] = u[i] < rate and u[i] < rate * sigmoid(float(labels[i]))
    last = len(labels)
    for i in range(len(labels)):
        genes[INVERTED, i] = labels[i]
        if genes[FLIPPED, i]:
            last -= 1
            while not genes[FLIPPED, last]:
                last -= 1
            genes[INVERTED, i] = labels[last]


@inlined
def _settle(
    similarity: np.ndarray, u: np.ndarray, rate: float, tally: Tally, genes: np.ndarray
) -> None:
    """In turn, each sentence with u < rate joins the cluster that is most like it on average."""
    labels, pull, sizes = genes[SETTLED], tally.pull, tally.sizes
    copy(genes[INVERTED], labels)
    for i in range(len(labels)):
        genes[ASKED, i] = u[i] < rate
        own = best = labels[i]
        if u[i] < rate and sizes[own] > 1:
            most = pull[own, i] / (sizes[own] - 1)
            for c in range(len(sizes)):
                if c != own and sizes[c] and pull[c, i] / sizes[c] > most:
                    best, most = c, pull[c, i] / sizes[c]
            if best != own:
                move(similarity[i], own, best, tally)
                labels[i] = best


@inlined
def _refill(similarity: np.ndarray, u: np.ndarray, tally: Tally, genes: np.ndarray) -> None:
    """Give each empty cluster a random sentence that another can spare."""
    labels = genes[CHILD]
    copy(genes[SETTLED], labels)
    for c in range(len(tally.sizes)):
        if tally.sizes[c] == 0:
            i = int(u[c] * len(labels))
            while tally.sizes[labels[i]] < 2:
                i = (i + 1) % len(labels)
            move(similarity[i], labels[i], c, tally)
            labels[i] = c
