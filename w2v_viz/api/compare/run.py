"""One run of a comparison. It may be on another machine, so it reads no file."""

import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache

from w2v_viz.api.model import Model
from w2v_viz.api.training import train
from w2v_viz.engine.settings import Settings
from w2v_viz.errors import explain
from w2v_viz.text.corpus import Corpus
from w2v_viz.vectors.questions import Sections

Test = Sections | Callable[[Model], float]
Code = tuple[int, bool, bool, bool, int]  # see `Trial.code`

_warming = threading.Lock()


@dataclass(frozen=True)
class Material:
    """What many runs share, and is worth sending only once."""

    corpus: Corpus
    tests: dict[str, Test]


@dataclass(frozen=True)
class Trial:
    """A run to make, on the Material with this index."""

    material: int
    settings: Settings

    @property
    def code(self) -> Code:
        """The settings that decide which compiled code it needs."""
        s = self.settings
        return s.vector_size, s.hs, bool(s.negative), s.softmax, min(2, s.workers or 1)


@dataclass
class Outcome:
    """What a run measured. If only a test failed, the rest is there beside the `error`."""

    seconds: float | None = None
    words: int | None = None
    losses: list[float] = field(default_factory=list)
    scores: dict[str, float] = field(default_factory=dict)
    coverage: dict[str, float] = field(default_factory=dict)
    error: str = ""


def run(trial: Trial, codes: Iterable[Code], material: Material) -> Outcome:
    """Train and test one model. `codes` are those of all the runs that this process may get."""
    try:
        with _warming:  # compiling in one thread would slow a run that another is timing
            for code in codes:
                _warm_up(*code)
        start = time.perf_counter()
        model = train(material.corpus, **vars(trial.settings))
    except Exception as error:
        return Outcome(error=explain(error))
    outcome = Outcome(time.perf_counter() - start, len(model.words), model.losses)
    for name, test in material.tests.items():
        try:
            if callable(test):
                outcome.scores[name] = float(test(model))
            else:
                found = model.vectors.evaluate(test)
                outcome.scores[name], outcome.coverage[name] = found.score, found.coverage
        except Exception as error:
            outcome.error = f"In {name}: {explain(error)}"
    return outcome


@cache
def _warm_up(vector_size: int, hs: bool, negative: bool, softmax: bool, workers: int) -> None:
    """Compile or load code on a few words, so that no run's time includes that."""
    outputs = {"hs": hs, "negative": int(negative), "softmax": softmax}
    small = {"min_count": 1, "sample": 0, "epochs": 1, "seed": 0, "progress": False}
    train([list("abcabd")], vector_size=vector_size, workers=workers, **outputs | small)  # type: ignore[arg-type]
