"""The scene that puts the panels together."""

from collections.abc import Callable
from copy import copy

import numpy as np

from w2v_viz.engine.sampler import Token
from w2v_viz.engine.settings import Settings
from w2v_viz.engine.steps import update as steps
from w2v_viz.engine.steps.trace import Example, Trace
from w2v_viz.scenes.marks import Action
from w2v_viz.scenes.scene import Frame, Scene
from w2v_viz.scenes.updates.captions import caption, question
from w2v_viz.scenes.updates.folding import page
from w2v_viz.scenes.updates.formulas import card
from w2v_viz.scenes.updates.inputs import inputs
from w2v_viz.scenes.updates.layout import LARGE_PLANE, PLANE
from w2v_viz.scenes.updates.matrices import input_matrix, output_matrices
from w2v_viz.scenes.updates.moment import Moment, Stage
from w2v_viz.scenes.updates.outputs import outputs
from w2v_viz.scenes.updates.path import path
from w2v_viz.scenes.updates.plane import plane, reading
from w2v_viz.scenes.updates.sentence import sentence
from w2v_viz.scenes.updates.status import legends, status

OPENERS = 8  # the scene opens on one of this many visits
LINES: dict[type, int] = {
    steps.Pivot: 0,
    steps.Project: 1,
    steps.Skip: 2,
    steps.Score: 3,
    steps.ScoreAll: 3,
    steps.Gradient: 4,
    steps.GradientAll: 4,
    steps.Adjust: 5,
    steps.AdjustAll: 5,
    steps.Propagate: 6,
}


class UpdateScene(Scene):
    """Steps through a trace, following a `word` in a `role`, or else each pivot.

    `note` is a sentence on the state of the model. `elsewhere` makes the scene for a clicked token
    that is no pivot of this trace; without it, only the trace's own pivots can be clicked.
    """

    result: Trace
    first_dimension = 0  # of those that the strips show
    large_plane = False  # in place of the output rows
    history: Callable[[], Scene] | None = None  # makes the scene that the History button opens

    def __init__(
        self,
        trace: Trace,
        word: int | None = None,
        role: str = "pivot",
        note: str = "",
        elsewhere: Callable[[Token], UpdateScene] | None = None,
    ) -> None:
        self.stage, self.elsewhere = Stage(trace, word, role, note), elsewhere
        self.events = self.steps = steps.Steps(trace)
        self.result, self.code = trace, pseudo_code(trace.settings)
        self.title = "Updates" if word is None else f"Updates of {self.stage.words[word]}"
        self.levels = {
            "output": np.concatenate(self.steps.outputs),
            "example": self.steps.starts[1:] - 1,
        }
        if len(trace.visits) > 1:
            self.levels["pivot" if word is None else "occurrence"] = self.steps.pivots
            self.levels["sentence"] = self.steps.sentences
        self._visits_at: dict[int, list[int]] = {}
        for number, visit in enumerate(trace.visits):
            if visit.window:
                self._visits_at.setdefault(visit.window.pivot.position, []).append(number)
        self.chapters = self._chapters()
        self.opening = self.highlight(self._opener())

    def frame(self, step: int) -> Frame:
        m = Moment(self.stage, self.steps[step], self.first_dimension)
        lines = page(m)
        marks = m.kept(status) + m.kept(legends)
        marks += m.kept(sentence, self._can_be_pivot, bool(self.history), by=m.projected)
        if self.large_plane:
            marks += inputs(m) + reading() + plane(m, lines, LARGE_PLANE)
        else:
            marks += outputs(m, lines) + inputs(m) + plane(m, lines, PLANE)
            marks += path(m, lines) if m.x.nodes else []
        if self.result.start:
            marks += m.kept(input_matrix, by=m.propagated)
            marks += [] if self.large_plane else output_matrices(m, lines)
        marks += card(m)
        return Frame(marks, caption(m), LINES[type(m.event)], question(m))

    def with_plane(self, large: bool) -> UpdateScene:
        """The same scene with the plane large or small."""
        twin = copy(self)
        twin.large_plane = large
        return twin

    def act(self, action: Action, step: int) -> Scene | None:
        if action.name == "history" and self.history:
            return self.history()
        twin = copy(self)
        if action.name == "dimensions":
            twin.first_dimension, twin.opening = action.value, step
        elif action.name == "plane":
            twin.large_plane, twin.opening = not self.large_plane, step
        elif visits := self._visits_at.get(action.value.position):
            now = self.result.examples[self.steps[step].example].visit
            twin.opening = int(self.steps.pivots[min(visits, key=lambda n: abs(n - now))])
        elif self.elsewhere:
            twin = self.elsewhere(action.value)
            twin.large_plane, twin.history = self.large_plane, self.history
        return twin

    def _opener(self) -> int:
        """An early example that fills the picture, is no special case, and is typical."""
        starts = self.result.examples.starts[:-1][:OPENERS]
        examples = [self.result.examples[start] for start in starts]
        usual = np.median([x.loss for x in examples])

        def merit(x: Example) -> tuple[bool, int, int, float]:
            inputs = len(set(x.inputs.tolist()))
            plain = inputs == len(x.inputs) and not x.skipped.any()
            return plain, min(inputs, 3), min(x.nodes, 4), -abs(x.loss - usual)

        visit = max(examples, key=merit).visit
        own = [self._own_outputs(x).any() for x in self.result.of_visit(visit)]
        return int(starts[visit] + np.argmax(own))

    def highlight(self, example: int) -> int:
        """The step of an example that shows most: the word's own output, or a large, late g."""
        x, stops = self.result.examples[example], self.steps.outputs[example]
        if self.stage.settings.softmax:
            return int(stops[0])
        own = self._own_outputs(x)
        if self.stage.role != "negative":
            own = np.arange(len(x.g)) >= 2 * len(x.g) // 3
        return int(stops[np.argmax(np.where(own, np.abs(x.g), -1))])

    def _own_outputs(self, x: Example) -> np.ndarray:
        """The outputs that concern the followed word in its role."""
        if self.stage.role != "negative":
            return np.full(len(x.g), x.target == self.stage.word)
        is_word = np.arange(len(x.g)) >= x.nodes
        return is_word & (x.rows == self.stage.word) & (x.labels == 0) & ~x.skipped

    def _can_be_pivot(self, token: Token) -> bool:
        return self.elsewhere is not None or token.position in self._visits_at

    def _chapters(self) -> list[tuple[int, str]]:
        """A tick for each epoch of a run, or for each trial, if there are not too many."""
        visits, starts = self.result.visits, self.steps.pivots.tolist()
        if self.result.kind == "trial":
            ticks = {f"Window {n + 1}": start for n, start in enumerate(starts)}
        else:
            ticks = {
                f"Epoch {v.epoch + 1}": at for v, at in zip(visits[::-1], starts[::-1], strict=True)
            }
        return sorted((at, name) for name, at in ticks.items()) if 1 < len(ticks) <= 40 else []


def pseudo_code(settings: Settings) -> tuple[str, ...]:
    asked = ["every word"] * settings.softmax + ["the target's path"] * settings.hs
    asked += ["the target and its negatives"] * bool(settings.negative)
    example = "([pivot], word) for word in context" if settings.sg else "(context, pivot)"
    chance = "exp(f) / Z" if settings.softmax else "sigmoid(f)"
    return (
        f"for inputs, target in [{example}]:",
        f"    h = {'mean' if settings.cbow_mean else 'sum'}(syn0[inputs]);  e = 0",
        f"    for u, label in {', then '.join(asked)}:",
        f"        f = h · u;  p = {chance}",
        "        g = (label - p) * alpha",
        "        e += g * u;  u += g * h",
        "    for word in inputs:  syn0[word] += e",
    )
