"""A whole search by differential evolution, with every generation kept."""

from math import prod

import numpy as np
from numpy.typing import ArrayLike

from w2v_viz.engine.evolution.breeding import Herd, Rates, Tape, breed_published, breed_repaired
from w2v_viz.engine.evolution.fitness import FITNESS, Tally, score_all
from w2v_viz.engine.evolution.plan import Plan
from w2v_viz.errors import InputError
from w2v_viz.progress import bar_if_slow, sign_if

# Sums of multiples of this are exact, so a tally is the same however it was reached.
GRAIN = 2.0**-40


class Search:
    """Clusters n things into k by their similarities, an (n, n) matrix of values within ±1.

    populations  (generations + 1, population, n) labels; the first is the random start
    scores       (generations + 1, population, 3): cohesion, separation and fitness
    wins         for each generation, how many children replaced their parents
    """

    def __init__(self, similarity: np.ndarray, k: int, plan: Plan) -> None:
        self.k, self.plan, self.n = k, plan, len(similarity)
        n, rows, length = self.n, plan.population, plan.generations + 1
        self.rates = self._rates()
        self._others = np.rint(similarity / GRAIN) * GRAIN
        np.fill_diagonal(self._others, 0)
        self._tally = Tally.empty(2 * k if plan.published else k, n)

        self.populations = np.empty((length, rows, n), np.uint8)
        self.scores, self.wins = np.empty((length, rows, 3)), np.zeros(length, int)
        self._luck_shape = rows, 3 + 3 * n + k

        with sign_if(plan.progress):
            self._run()

    @property
    def fitness(self) -> np.ndarray:
        """Of each chromosome in each generation."""
        return self.scores[:, :, FITNESS]

    @property
    def labels(self) -> np.ndarray:
        """The fittest chromosome of the last generation."""
        return self.populations[-1, self.fitness[-1].argmax()].astype(int)

    def score(self, chromosomes: ArrayLike) -> np.ndarray:
        """The cohesion, separation and fitness of each row of labels."""
        labels = np.asarray(chromosomes)
        if labels.shape[1:] != (self.n,) or not np.isin(labels, range(self.k)).all():
            raise InputError(f"Give rows of {self.n:,} labels, each from 0 to {self.k - 1}.")
        return self._herd(labels).scores

    def tape(self, generation: int) -> Tape:
        """Breed a generation again, with the same outcome, to see how it came about."""
        tape, parents = Tape.empty(self.plan.population, self.n), self.populations[generation - 1]
        bits = np.random.PCG64(self.plan.seed).advance((generation - 1) * prod(self._luck_shape))
        self._breed(parents, np.random.Generator(bits), self._herd(parents), tape)
        return tape

    def _run(self) -> None:
        random = np.random.Generator(np.random.PCG64(self.plan.seed))
        herd, tape = (
            self._herd(self._start(random.spawn(1)[0])),
            Tape.empty(self.plan.population, self.n),
        )
        for generation in bar_if_slow(range(len(self.populations)), "Evolving", "generation"):
            if generation:
                self._breed(self.populations[generation - 1], random, herd, tape)
            self.populations[generation], self.scores[generation] = herd.labels, herd.scores
            self.wins[generation] = np.count_nonzero(tape.won)

    def _start(self, random: np.random.Generator) -> np.ndarray:
        """Random chromosomes that each use every label."""
        labels = random.integers(self.k, size=(self.plan.population, self.n))
        labels[:, : self.k] = range(self.k)
        return random.permuted(labels, axis=1)

    def _rates(self) -> Rates:
        if self.plan.published:
            usual = Rates(0.5, 1.0, 0.0)
        else:  # a few genes however long the text is: a child with many random ones never wins
            usual = Rates(min(0.5, 5 / self.n), 2 / self.n, 0.3)
        given = {name: getattr(self.plan, name) for name in ("crossover", "settling")}
        return usual._replace(**{name: rate for name, rate in given.items() if rate is not None})

    def _herd(self, labels: np.ndarray) -> Herd:
        rows, tally = len(labels), self._tally
        pulls = np.empty((rows, *tally.pull.shape))
        herd = Herd(np.array(labels, np.uint8, order="C"), np.empty((rows, 3)), pulls)
        score_all(self._others, herd.labels, self.plan.published, tally, pulls, herd.scores)
        return herd

    def _breed(
        self, parents: np.ndarray, random: np.random.Generator, herd: Herd, tape: Tape
    ) -> None:
        luck = random.random(self._luck_shape)
        breed = breed_published if self.plan.published else breed_repaired
        breed(self._others, parents, self.k, self.rates, luck, self._tally, tape, herd)
