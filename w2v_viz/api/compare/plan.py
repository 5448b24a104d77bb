"""The runs of a comparison, with everything read and checked before the first of them starts."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice, product
from pathlib import Path
from typing import Any

import numpy as np

from w2v_viz.api.compare.run import Material, Test, Trial
from w2v_viz.engine.network import Network
from w2v_viz.engine.rule import Rule
from w2v_viz.engine.settings import RULES, Settings
from w2v_viz.engine.vocabulary import Vocabulary
from w2v_viz.errors import InputError
from w2v_viz.text.corpus import Corpus
from w2v_viz.text.reading import Source, read
from w2v_viz.text.sources import as_path
from w2v_viz.vectors.questions import read_questions
from w2v_viz.vectors.vectors import Vectors

Grid = Mapping[str, Any] | Sequence[Mapping[str, Any]]

MAX_RUNS = 10_000
_TAKEN = {*RULES, "runs", "seconds", "objective", "loss", "losses", "words", "error"}


class Plan:
    """`trials` holds each of `combinations` once for each of `seeds`. `varied` names the grid."""

    def __init__(
        self, source: Source, grid: Grid, seeds: Any, evaluate: Any, fixed: dict[str, Any]
    ) -> None:
        parts = _parts(grid)
        self.varied = list(dict.fromkeys(name for part in parts for name in part))
        for name in self.varied:
            if name == "seed":
                raise InputError("Give the seeds as seeds=[...], not in the grid.", "grid")
            if name in fixed:
                raise InputError(f"{name} is given both in the grid and as a setting.", name)
        self.seeds = _seeds(seeds, fixed.get("seed"))
        runs = len(self.seeds) * sum(math.prod(map(len, part.values())) for part in parts)
        if runs > MAX_RUNS:
            raise InputError(f"That makes {runs:,} runs, over the limit of {MAX_RUNS:,}.", "grid")
        self.combinations = list(dict.fromkeys(_combinations(parts, fixed)))
        self.progress = self.combinations[0].progress
        self.tests = _tests(evaluate)

        readings = [_reading(settings) for settings in self.combinations]
        distinct = dict(zip(readings, self.combinations, strict=True))
        source = _rereadable(source) if len(distinct) > 1 else source
        self.materials = [
            Material(read(source, **s.reading), self.tests) for s in distinct.values()
        ]
        which = [list(distinct).index(reading) for reading in readings]
        self._check(which)
        # The text has been read, and a tokenizer of the user's own might not travel.
        self.trials = [
            Trial(material, replace(settings, seed=seed, tokenizer="words", progress=False))
            for settings, material in zip(self.combinations, which, strict=True)
            for seed in self.seeds
        ]
        self.codes = sorted({trial.code for trial in self.trials})

    def values(self, settings: Settings) -> dict[str, Any]:
        """The varied settings of a combination, with a function as its name."""
        values = {name: getattr(settings, name) for name in self.varied}
        return {name: getattr(value, "__name__", value) for name, value in values.items()}

    def _check(self, which: list[int]) -> None:
        """Refuse what only the text shows to be wrong: no words left, or no question to ask."""
        vocabularies: dict[tuple[int, int], Vocabulary] = {}
        for settings, material in zip(self.combinations, which, strict=True):
            key, corpus = (material, settings.min_count), self.materials[material].corpus
            with _blaming(self.values(settings)):
                if key not in vocabularies:
                    vocabularies[key] = Vocabulary.select(corpus.words, corpus.counts, key[1])
                    _try_tests(vocabularies[key].words, self.tests)
                Network(vocabularies[key], settings)


def label(values: Mapping[str, Any]) -> str:
    """Settings as one would type them."""
    return ", ".join(f"{name}={value!r}" for name, value in values.items())


@contextmanager
def _blaming(values: Mapping[str, Any], preposition: str = "With") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if not values:
            raise
        raise InputError(f"{preposition} {label(values)}: {error}", error.setting) from None


def _parts(grid: Grid) -> list[dict[str, list[Any]]]:
    parts: Sequence[Any] = grid if isinstance(grid, list | tuple) else [grid]
    if not parts or not all(isinstance(part, Mapping) for part in parts):
        message = "grid must be a dict such as {'window': [2, 5]}, or a list of such dicts"
        raise InputError(f"{message}, not {grid!r:.60}.", "grid")
    return [{str(name): _listed(name, values) for name, values in part.items()} for part in parts]


def _listed(name: str, values: Any) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [values]
    if not (values := list(islice(values, MAX_RUNS + 1))):
        raise InputError(f"There are no values for {name}.", name)
    return values


def _combinations(parts: list[dict[str, list[Any]]], fixed: dict[str, Any]) -> Iterator[Settings]:
    for part in parts:
        for chosen in product(*part.values()):
            values = dict(zip(part, chosen, strict=True))
            with _blaming(values):
                settings = Settings.of(fixed | values)
            yield settings


def _seeds(seeds: Any, seed: int | None) -> list[int]:
    if seeds is None:
        seeds = [0 if seed is None else seed]
    elif seed is not None:
        raise InputError("Give seed or seeds, not both.", "seeds")
    elif not isinstance(seeds, Iterable):
        seeds = range(Rule(int, "", 1, MAX_RUNS).check("seeds", seeds))
    return list(dict.fromkeys(RULES["seed"].check("seeds", s) for s in _listed("seeds", seeds)))


def _reading(settings: Settings) -> tuple[Any, ...]:
    return tuple(value for name, value in settings.reading.items() if name != "progress")


def _rereadable(source: Source) -> Source:
    if isinstance(source, Corpus) or hasattr(source, "read"):
        raise InputError(
            "To compare ways of reading, give a path or the text itself: a Corpus has been read "
            "already, and an open file can be read only once.",
            "source",
        )
    return list(source) if isinstance(source, Iterator) else source


def _tests(evaluate: Any) -> dict[str, Test]:
    """Each test by the name of its column. Files are read here, as workers may not see them."""
    if evaluate is None:
        return {}
    if isinstance(evaluate, Mapping):
        named = [(str(name), test) for name, test in evaluate.items()]
    elif isinstance(evaluate, list | tuple) and all(map(_name, evaluate)):
        named = [(_name(test), test) for test in evaluate]
    else:
        named = [(_name(evaluate) or "score", evaluate)]
    tests: dict[str, Test] = {}
    for name, test in named:
        if name in tests or name in _TAKEN:
            message = f"Two columns would be called {name!r}: name the tests, in a dict."
            raise InputError(message, "evaluate")
        tests[name] = test if callable(test) else read_questions(test)
    return tests


def _name(test: Any) -> str:
    """What a function, a file or a named set is called. Questions themselves have no name."""
    if callable(test):
        return getattr(test, "__name__", "score").replace("<lambda>", "score")
    is_name = isinstance(test, str) and (len(test.split()) == 1 or as_path(test))
    if is_name or isinstance(test, os.PathLike):
        return Path(test).name.partition(".")[0] or "score"
    return ""


def _try_tests(words: list[str], tests: dict[str, Test]) -> None:
    """Models are not kept, so a test that cannot be taken would waste every run."""
    for name, test in tests.items():
        if not callable(test):
            with _blaming({"evaluate": name}, "for"):
                Vectors(words, np.random.default_rng(0).normal(size=(len(words), 2))).evaluate(test)
