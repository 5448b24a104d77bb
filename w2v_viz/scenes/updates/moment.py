"""One step of an update, as every panel sees it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np

from w2v_viz.engine.sampler import Window
from w2v_viz.engine.steps import update as steps
from w2v_viz.engine.steps.trace import Example, Trace, Weights
from w2v_viz.scenes.heatmaps import colour_limit
from w2v_viz.scenes.marks import Box, Heatmap, Mark
from w2v_viz.scenes.theme import Scale
from w2v_viz.scenes.typeset import Span, symbol, word
from w2v_viz.scenes.updates.layout import MOST_DIMENSIONS, ROWS_ONLY, WITH_MATRICES, Columns
from w2v_viz.scenes.updates.projection import Projection

Range = Literal["v", "u", "change"]  # each has its own colour range
SCALES: dict[Range, Scale] = {"v": "weight", "u": "weight", "change": "change"}
NAMED = 6  # words of a folded subtree that its tooltip lists


class Stage:
    """What holds still over all steps. Without a `word`, the view follows each pivot."""

    def __init__(self, trace: Trace, word: int | None, role: str, note: str) -> None:
        self.trace, self.word, self.role, self.note = trace, word, role, note
        self.settings, self.words = trace.settings, trace.vocabulary.words
        self.columns: Columns = WITH_MATRICES if trace.start else ROWS_ONLY
        every = max(1, len(trace.examples) // 40)
        some = [trace.examples[i] for i in range(0, len(trace.examples), every)]
        self.limits: dict[Range, float] = {
            "v": colour_limit(x.v_before[:30] for x in some),
            "u": colour_limit(x.u_before[:30] for x in some),
            "change": colour_limit(a for x in some for a in (_largest_steps(x), x.e)),
        }
        sg = self.settings.sg
        self.input_role, self.target_role = ("pivot", "context") if sg else ("context", "pivot")
        self.some_words = lru_cache(256)(self._some_words)
        self.projection = lru_cache(8)(self._projection)
        self.drawn: Callable[..., dict[Hashable, list[Mark]]] = lru_cache(2)(lambda *_: {})

    def _projection(self, example: int, outputs: tuple[int, ...], field: Box) -> Projection:
        x = self.trace.examples[example]
        whole = len(x.h) <= 2 and self.trace.start  # the true plane of a small model
        return Projection(x, outputs, field, self.bounds if whole else None)

    def _some_words(self, node: int) -> str:
        """The first few words under a node."""
        tree = self.trace.vocabulary.tree
        found: list[str] = []
        waiting = [node]
        while waiting and len(found) < NAMED:
            node = waiting.pop()
            if node < tree.leaves:
                found.append(symbol(self.words[node]))
            else:
                waiting += tree.children[node - tree.leaves].tolist()
        return ", ".join(found) + ", …" * bool(waiting)

    @cached_property
    def symbols(self) -> list[str]:
        """All words, as they are shown."""
        return [symbol(word) for word in self.words]

    @cached_property
    def bounds(self) -> np.ndarray:
        """The lowest and the highest value of each dimension, over the whole trace."""
        tapes = [visit.tape for visit in self.trace.visits]
        rows = [self.trace.values(rows) for tape in tapes for rows in (tape.u_after, tape.v_after)]
        every = np.concatenate([*(self.trace.start or ()), *rows])
        return np.stack([every.min(axis=0), every.max(axis=0)])

    @cached_property
    def leaves(self) -> np.ndarray:
        """How many words lie under each row of syn1."""
        return np.bincount(self.trace.vocabulary.tree.paths.rows)


def _largest_steps(x: Example) -> np.ndarray:
    return np.outer(np.sort(np.abs(x.g))[-3:], x.h)


@dataclass(frozen=True)
class Moment:
    """An event, and how far its example has got."""

    stage: Stage
    event: steps.Event
    first_dimension: int

    @cached_property
    def x(self) -> Example:
        return self.stage.trace.examples[self.event.example]

    @property
    def window(self) -> Window | None:
        return self.stage.trace.visits[self.x.visit].window

    @property
    def projected(self) -> bool:
        return not isinstance(self.event, steps.Pivot)

    @property
    def propagated(self) -> bool:
        return isinstance(self.event, steps.Propagate)

    @cached_property
    def k(self) -> int | None:
        """The output in hand. For the full softmax, the target stands for all."""
        if isinstance(self.event, steps.OutputEvent):
            return self.event.output
        return self.x.target if self.scored and not self.propagated else None

    @cached_property
    def scored(self) -> int:
        """How many outputs have their f and p."""
        return self._count()

    @cached_property
    def graded(self) -> int:
        """How many outputs have their g."""
        return self._count(steps.Score, steps.ScoreAll)

    @cached_property
    def applied(self) -> int:
        """How many outputs have changed their rows."""
        return self._count(steps.Score, steps.ScoreAll, steps.Gradient, steps.GradientAll)

    def kept(
        self, draw: Callable[..., list[Mark]], *more: Hashable, by: Hashable = ()
    ) -> list[Mark]:
        """`draw(self, *more)`, for marks that within an example change only when `by` does."""
        drawn, key = self.stage.drawn(self.event.example, self.first_dimension), (draw, more, by)
        if key not in drawn:
            drawn[key] = draw(self, *more)
        return drawn[key]

    def _count(self, *too_early: type) -> int:
        event = self.event
        if isinstance(event, steps.Pivot | steps.Project):
            return 0
        if isinstance(event, steps.OutputEvent):
            return event.output + (type(event) not in too_early)
        return 0 if type(event) in too_early else len(self.x.rows)

    @cached_property
    def weights(self) -> Weights:
        return self.stage.trace.weights(self.event.example, self.applied, self.propagated)

    @property
    def followed(self) -> int:
        """The word whose rows the view reports on."""
        if self.stage.word is not None:
            return self.stage.word
        return int(self.x.inputs[0]) if self.stage.settings.sg else self.x.target

    @cached_property
    def dimensions(self) -> range:
        """Those that the strips show."""
        return range(len(self.x.h))[self.first_dimension : self.first_dimension + MOST_DIMENSIONS]

    @cached_property
    def dimension_names(self) -> list[str]:
        return [str(d) for d in self.dimensions] if self.first_dimension else []

    def shown(self, values: np.ndarray) -> np.ndarray:
        return values[..., self.dimensions.start : self.dimensions.stop]

    def strip(
        self, key: str, x: float, y: float, height: float, vector: np.ndarray | None, name: str,
        of: Range, stroke: str = "rule", tags: tuple[str, ...] = (),
    ) -> Heatmap:  # fmt: skip
        """A vector centred on y, or an empty box while it is not known."""
        values = self.shown(np.full_like(self.x.h, np.nan) if vector is None else vector)
        return Heatmap(
            key, x, y - height / 2, self.stage.columns.strip, height, values,
            limit=self.stage.limits[of], scale=SCALES[of], name=name,
            columns=self.dimension_names, stroke=stroke, tags=tags,
        )  # fmt: skip

    def role(self, k: int) -> str:
        """The colour of an output."""
        if k < self.x.nodes:
            return "path"
        return self.stage.target_role if self.x.labels[k] else "negative"

    def tag(self, k: int) -> str:
        return f"{'node' if k < self.x.nodes else 'word'}:{self.x.rows[k]}"

    def name(self, k: int) -> str:
        """What an output's row is called: "n5", or its word."""
        row = self.x.rows[k]
        return f"n{row}" if k < self.x.nodes else self.stage.words[row]

    def output(self, k: int) -> Span:
        """An output's name, for a sentence."""
        return word(self.name(k), self.role(k), 110)

    def word(self, index: int, role: str) -> Span:
        return word(self.stage.words[index], role, 110)

    @property
    def target(self) -> Span:
        return self.word(self.x.target, self.stage.target_role)
