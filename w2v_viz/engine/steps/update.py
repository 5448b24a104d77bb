"""The update as events. An example is Project, then three events an output, then Propagate."""

from dataclasses import dataclass

import numpy as np

from w2v_viz.engine.sampler import Window
from w2v_viz.engine.steps.events import Events
from w2v_viz.engine.steps.trace import Example, Trace
from w2v_viz.progress import bar_if_slow


@dataclass(frozen=True, eq=False)
class Event:
    example: int  # its place in `Trace.examples`


@dataclass(frozen=True, eq=False)
class Pivot(Event):
    """A pivot has its window. An example given by hand has none."""

    window: Window | None
    epoch: int


@dataclass(frozen=True, eq=False)
class Project(Event):
    """The input rows make h."""

    inputs: tuple[int, ...]
    h: np.ndarray


@dataclass(frozen=True, eq=False)
class OutputEvent(Event):
    output: int  # its place in the example
    matrix: str
    row: int


@dataclass(frozen=True, eq=False)
class Score(OutputEvent):
    """f = h.u, and p = sigmoid(f)."""

    f: float
    p: float


@dataclass(frozen=True, eq=False)
class Gradient(OutputEvent):
    """g = (label - p) alpha. Nothing has moved yet."""

    label: int
    g: float
    loss: float


@dataclass(frozen=True, eq=False)
class Adjust(OutputEvent):
    """e += g u, and then u += g h."""

    e: np.ndarray
    before: np.ndarray
    after: np.ndarray


@dataclass(frozen=True, eq=False)
class Skip(OutputEvent):
    """An output is left alone: a negative that is the "target", or a "saturated" node."""

    reason: str


@dataclass(frozen=True, eq=False)
class ScoreAll(Event):
    """The full softmax scores every word at once, since each p needs every f."""

    f: np.ndarray
    p: np.ndarray


@dataclass(frozen=True, eq=False)
class GradientAll(Event):
    """The full softmax has a g for every word."""

    g: np.ndarray
    loss: float


@dataclass(frozen=True, eq=False)
class AdjustAll(Event):
    """The full softmax moves all of syn1neg."""

    e: np.ndarray
    before: np.ndarray
    after: np.ndarray


@dataclass(frozen=True, eq=False)
class Propagate(Event):
    """Each input's row gets e, in order. `before` and `after` have a row for each."""

    inputs: tuple[int, ...]
    e: np.ndarray
    before: np.ndarray
    after: np.ndarray


class Steps(Events[Event]):
    """A trace's events, grouped by example, and the steps at which things begin and end."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        sizes, gradients, done = [], [], 0
        for number in bar_if_slow(range(len(trace.visits)), "Listing steps", "pivot"):
            for n, example in enumerate(trace.of_visit(number)):
                lengths = self._lengths(example)
                ends = done + (n == 0) + 1 + lengths.cumsum()
                gradients.append(ends - 1 - (lengths == 3))
                sizes.append(int(ends[-1]) + 1 - done)
                done += sizes[-1]
        super().__init__(sizes, self._event)
        self.outputs = gradients  # per example: the step of each output's Gradient, or its Skip
        self.pivots = self.starts[trace.examples.starts[:-1]]

    @property
    def sentences(self) -> np.ndarray:
        """The first step in each sentence."""
        opens, last = [], None
        for visit in self.trace.visits:
            tokens = visit.window.tokens if visit.window else ()
            opens.append(last not in [(visit.epoch, token.position) for token in tokens])
            last = visit.window and (visit.epoch, visit.window.pivot.position)
        return self.pivots[opens]

    def _lengths(self, example: Example) -> np.ndarray:
        """How many events each output has."""
        if self.trace.settings.softmax:
            return np.array([3])
        return 3 - 2 * example.skipped - example.saturated

    def _event(self, number: int, i: int) -> Event:
        x = self.trace.examples[number]
        i -= self.trace.examples.locate(number)[1] == 0
        if i < 0:
            visit = self.trace.visits[x.visit]
            return Pivot(number, visit.window, visit.epoch)
        inputs = tuple(x.inputs.tolist())
        if i == 0:
            return Project(number, inputs, x.h)
        outputs = Events(self._lengths(x), lambda k, phase: self._output(number, x, k, phase))
        if i > len(outputs):
            return Propagate(number, inputs, x.e, x.v_before, x.v_after)
        return outputs[i - 1]

    def _output(self, number: int, x: Example, k: int, phase: int) -> Event:
        if self.trace.settings.softmax:
            return (
                ScoreAll(number, x.f, x.p),
                GradientAll(number, x.g, x.loss),
                AdjustAll(number, x.e, x.u_before, x.u_after),
            )[phase]
        where = number, k, x.matrix(k), int(x.rows[k])
        if x.skipped[k]:
            return Skip(*where, "target")
        if phase == 0:
            return Score(*where, float(x.f[k]), float(x.p[k]))
        if x.saturated[k]:
            return Skip(*where, "saturated")
        if phase == 1:
            return Gradient(*where, int(x.labels[k]), float(x.g[k]), float(x.losses[k]))
        return Adjust(*where, x.shares[k], x.u_before[k], x.u_after[k])
