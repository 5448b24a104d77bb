"""How far a passage has come at one step."""

from dataclasses import dataclass
from functools import cached_property

from w2v_viz.engine.sampler import Token, Window
from w2v_viz.engine.steps import windows as steps
from w2v_viz.engine.steps.excerpts import Passage


@dataclass(frozen=True)
class Moment:
    """One event, with the passage and the window that it belongs to."""

    event: steps.Step
    passage: Passage
    window: Window | None

    @cached_property
    def token(self) -> Token | None:
        """The token that is being kept or dropped."""
        return getattr(self.event, "token", None)

    @cached_property
    def anchor(self) -> int:
        """The position to keep in view."""
        if current := self.window.pivot if self.window else self.token:
            return current.position
        if isinstance(self.event, steps.CloseUp):
            return self.passage.pivots[0]
        if isinstance(self.event, steps.Sentence):
            return self.event.position
        return (self.passage.pivots or self.passage.judged)[-1]

    @cached_property
    def closed(self) -> bool:
        """Whether the line has closed up."""
        return not (self.token or isinstance(self.event, steps.Sentence))

    @cached_property
    def decided(self) -> int:
        """The position before which every token's fate is known."""
        if self.closed:
            return self.passage.settled
        return self.anchor + isinstance(self.event, steps.Keep | steps.Drop)

    @cached_property
    def context(self) -> tuple[Token, ...]:
        """The pivot's context, once it has been shown."""
        return (
            self.window.context if self.window and not isinstance(self.event, steps.Radius) else ()
        )

    @cached_property
    def _in_context(self) -> set[int]:
        return {token.position for token in self.context}

    def role(self, position: int) -> str:
        """The colour of a token, or "" if it plays no part."""
        if self.window and position == self.window.pivot.position:
            return "pivot"
        if position in self._in_context:
            return "context"
        current = self.token or (not self.closed and len(self.passage.judged) == 1)
        return "accent" if current and position == self.anchor else ""
