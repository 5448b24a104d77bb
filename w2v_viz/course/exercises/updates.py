"""The exercises on the update. An answer is the matrices as they are afterwards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from w2v_viz.course import faulty, solutions
from w2v_viz.course.exercises.base import Case, Difference, Exercise, Keys, WrongAnswer, wrong_kind
from w2v_viz.course.exercises.update_steps import Matrices, Step, close, first_difference, steps_of
from w2v_viz.engine.batch import Batch
from w2v_viz.engine.network import Network
from w2v_viz.engine.settings import Settings
from w2v_viz.engine.visits import apply_traced
from w2v_viz.engine.vocabulary import Vocabulary

MATRICES = ("syn0", "syn1", "syn1neg")
COUNTS = (20, 11, 9, 6, 4, 3, 3, 2, 1)
ANY_UPDATE = (
    *("frozen_syn0", "early_u", "wrong_sign", "wrong_sign_e", "wrong_sign_u"),
    *("no_alpha", "no_alpha_e", "no_alpha_u", "alpha_twice", "no_sigmoid"),
)
CBOW = ("summed", "shared_e", "pivot_in_context")
TREE = ("frozen_syn1", "label_is_bit", "last_e", "table")
NEGATIVES = ("frozen_syn1neg", "no_target", "last_e", "table")


class Example(NamedTuple):
    inputs: list[int]
    target: int
    negatives: list[int]


@dataclass(frozen=True, eq=False, kw_only=True)
class UpdateCase(Case):
    """With what it takes to make the update again in other ways."""

    before: faulty.Weights
    batches: list[Batch]  # an example each
    swapped: list[Batch]  # the same, with input and target changing places
    steps: list[Step]


class Update(Exercise):
    """A function that trains on one example."""

    distinctive = True
    settings: ClassVar[dict[str, Any]]
    takes_window = False

    @cached_property
    def matrices(self) -> list[str]:
        return [name for name in self.parameters if name in MATRICES]

    def situations(self) -> Iterator[tuple[str, list[Example], tuple[str, ...]]]:
        """Each case's title and examples, and the deviations that it is the first to show."""
        yield "one input, as in skip-gram", [Example([2], 3, [0, 5])], ()
        yield "several inputs, as in CBOW", [Example([1, 3, 6], 2, [5, 0, 4])], ("first_input",)
        yield "a word twice among the inputs", [Example([0, 3, 0], 5, [1, 2])], ("repeated_input",)
        if self.settings.get("negative"):
            reveals = ("old_weights", "repeated_output")
            yield "a negative drawn twice", [Example([4, 6], 1, [0, 3, 0])], reveals
            yield "a negative equals the target", [Example([5, 1], 3, [2, 3, 6])], ("unskipped",)
        yield "the target is also an input", [Example([2, 0], 0, [2])], ()
        yield "all of these at once", [Example([1, 7, 1, 8, 1, 4], 8, [3, 8, 3, 8, 0, 3, 1])], ()

    def arguments(self, network: Network, examples: Sequence[Example]) -> dict[str, Any]:
        """What a function is given for these examples, except for the matrices and alpha."""
        given = examples[0]._asdict()
        if network.settings.hs:
            tree, target = network.vocabulary.tree, examples[0].target
            given |= {"path": tree.path(target), "code": list(map(int, tree.code(target)))}
        return given

    def make_cases(self) -> Iterator[Case]:
        situations = list(self.situations())
        for n, (title, examples, reveals) in enumerate(situations):
            words, size = (9, 3) if n == len(situations) - 1 else (7, 4)
            network, alpha = self._network(words, size, seed=n), (0.1, 0.25, 0.2)[n % 3]
            before = faulty.Weights.of(network)
            given = self.arguments(network, examples) | self._split(before) | {"alpha": alpha}
            if not network.settings.negative:
                examples = [example._replace(negatives=[]) for example in examples]
            batches = [network.example(*example, alpha).alone() for example in examples]
            swapped = [network.example([t], i[0], drawn, alpha) for i, t, drawn in examples]
            visits = [apply_traced(network, batch, None) for batch in batches]
            yield UpdateCase(
                title,
                {name: given[name] for name in self.parameters},
                self._split(faulty.Weights.of(network)),
                reveals=reveals,
                before=before,
                batches=batches,
                swapped=swapped,
                steps=steps_of(network, visits),
            )

    def _network(self, words: int, size: int, seed: int) -> Network:
        """Weights so small that no sigmoid saturates: how code clips it does not matter."""
        vocabulary = Vocabulary(list(map(str, range(words))), np.array(COUNTS[:words]))
        network = Network(vocabulary, Settings.of(self.settings, vector_size=size))
        random = np.random.default_rng(seed)
        for matrix in network.syn0, network.values(network.outputs):
            signs = random.choice([-1, 1], matrix.shape)
            matrix[:] = signs * random.integers(2, 10, matrix.shape) / 10
        return network

    def _split(self, weights: faulty.Weights) -> Matrices:
        parts = (
            weights.syn0,
            weights.outputs[: weights.tree_rows],
            weights.outputs[weights.tree_rows :],
        )
        return {name: part for name, part in zip(MATRICES, parts, strict=True) if len(part)}

    def result(self, returned: Any, given: Mapping[str, Any]) -> Matrices | None:
        """The new matrices, if a function returned them all: perhaps with a loss beside them."""
        names = self.matrices
        if isinstance(returned, Mapping):
            returned = [returned.get(name) for name in names]
        if not isinstance(returned, tuple | list):
            return None
        found = [matrix for matrix in map(_matrix, returned) if matrix is not None]
        if len(found) != len(names):
            return None
        if (shapes := [m.shape for m in found]) != (wanted := [given[n].shape for n in names]):
            raise WrongAnswer(
                f"It should return {', '.join(names)} in that order, with the shapes "
                f"{str(wanted)[1:-1]}, but their shapes are {str(shapes)[1:-1]}."
            )
        return dict(zip(names, found, strict=True))

    def read(self, returned: Any, given: dict[str, Any], case: Case) -> Matrices:
        answer = self.result(returned, given)
        if answer is not None:
            return answer
        answer = {name: given[name] for name in self.matrices}
        if not self.same(answer, case.arguments):
            return answer
        names = ", ".join(self.matrices)
        if returned is not None:
            raise wrong_kind(returned, f"all of {names}, unless it changes them in place")
        raise WrongAnswer(
            f"It changes nothing and returns nothing. Change {names} in place, or return them. "
            "Note that syn0 = syn0 + ... makes a new array, which the caller never sees."
        )

    def same(self, expected: Matrices, answer: Matrices) -> bool:
        return all(close(matrix, answer[name]) for name, matrix in expected.items())

    def imitate(self, case: Any, keys: Keys) -> list[Matrices]:
        weights = case.before.copy()
        for batch in case.swapped if "swapped" in keys else case.batches:
            seen = weights.copy() if "old_weights" in keys else weights
            if "whole_window" in keys:
                seen = (case.before if "old_weights" in keys else seen)._replace(
                    syn0=case.before.syn0
                )
            if "pivot_in_context" in keys:
                batch = faulty.with_pivot_in_context(batch)
            faulty.apply(weights, batch, keys, seen)
        return [self._split(weights)]

    def contrast(self, case: Any, expected: Matrices, answer: Matrices) -> Difference:
        is_engines = self.same(case.expected, expected)
        return first_difference(case.steps, case.arguments, expected, answer, is_engines)


def _matrix(value: Any) -> np.ndarray | None:
    try:
        matrix = np.asarray(value, np.float64)
    except TypeError, ValueError:
        return None
    return matrix if matrix.ndim == 2 else None


class Tree(Update):
    name, deviations = "tree", (*ANY_UPDATE, *CBOW, *TREE)
    settings: ClassVar = {"hs": True, "negative": 0}
    solution = staticmethod(solutions.tree_update)


class Negatives(Update):
    name, deviations = "negatives", (*ANY_UPDATE, *CBOW, *NEGATIVES)
    settings: ClassVar = {"hs": False, "negative": 5}
    solution = staticmethod(solutions.negative_update)


class Both(Update):
    name, deviations = "update", tuple(dict.fromkeys([*ANY_UPDATE, *CBOW, *TREE, *NEGATIVES]))
    settings: ClassVar = {"hs": True, "negative": 5}
    solution = staticmethod(solutions.update)


class Softmax(Update):
    name, deviations = "softmax", (*ANY_UPDATE, *CBOW, "frozen_syn1neg", "no_softmax")
    settings: ClassVar = {"softmax": True}
    solution = staticmethod(solutions.softmax_update)


class SkipGram(Update):
    """A function that trains on all the examples of one pivot."""

    name, deviations = "skipgram", (*ANY_UPDATE, *NEGATIVES, "swapped")
    settings: ClassVar = {"sg": True, "hs": False, "negative": 5}
    solution = staticmethod(solutions.skipgram_update)
    takes_window = True

    def situations(self) -> Iterator[tuple[str, list[Example], tuple[str, ...]]]:
        windows: list[tuple[str, int, list[int], list[list[int]], tuple[str, ...]]] = [
            ("one context word", 2, [4], [[0, 5]], ()),
            ("two context words", 1, [3, 6], [[5, 0], [4, 2]], ("whole_window",)),
            ("a negative drawn twice", 4, [1], [[0, 3, 0]], ("old_weights", "repeated_output")),
            ("a negative equals the target", 5, [3], [[2, 3, 5, 6]], ("unskipped",)),
            ("all of these at once", 1, [7, 1, 8, 7], [[3, 7], [8, 8], [0, 1], [3, 8]], ()),
        ]
        for title, pivot, context, negatives, reveals in windows:
            pairs = zip(context, negatives, strict=True)
            yield title, [Example([pivot], target, drawn) for target, drawn in pairs], reveals

    def arguments(self, network: Network, examples: Sequence[Example]) -> dict[str, Any]:
        inputs, context, negatives = map(list, zip(*examples, strict=True))
        return {"pivot": inputs[0][0], "context": context, "negatives": negatives}
