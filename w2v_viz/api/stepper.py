"""The Stepper, which every view returns."""

import operator
import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from w2v_viz.api.forms import Form
from w2v_viz.atomic import atomic_write
from w2v_viz.errors import InputError
from w2v_viz.render import exports
from w2v_viz.scenes.marks import Action
from w2v_viz.scenes.scene import Frame, Scene
from w2v_viz.scenes.theme import Theme

if TYPE_CHECKING:
    from ipywidgets import Widget
    from matplotlib.figure import Figure

    from w2v_viz.render.widget import Player


class Stepper:
    """The steps of an algorithm. It shows itself in Jupyter as a player.

    With `quiz=True` the player stops at each of the scene's questions. A `form` lets the user
    rebuild the scene from their own input.
    """

    def __init__(self, scene: Scene, *, quiz: bool = False, form: Form | None = None) -> None:
        self.quiz, self.form = quiz, form
        self._player: Player | None = None  # made when it is first shown
        self.show(scene)

    def show(self, scene: Scene) -> None:
        """Replace the scene, in place wherever this stepper is on screen."""
        self.scene = scene
        self._step = 0 if self.quiz else self._index(scene.opening)
        if self._player:
            self._player.load(scene, self._step, self.quiz)

    @property
    def events(self) -> Sequence[Any]:
        """What happened, one event for each step."""
        return self.scene.events

    @property
    def result(self) -> Any:
        """What the algorithm made."""
        return self.scene.result

    @property
    def step(self) -> int:
        """The step on screen, from 0. Setting it moves the player; -1 is the last."""
        # The browser's report of a step may cross with a new, shorter scene.
        return min(self._player.step, len(self) - 1) if self._player else self._step

    @step.setter
    def step(self, step: int) -> None:
        self._step = self._index(step)
        if self._player:
            self._player.go(self._step)

    @cached_property
    def widget(self) -> "Widget":
        """The player and its form, to put inside other ipywidgets."""
        from w2v_viz.api.form_widget import with_form
        from w2v_viz.render.widget import Player

        player = Player(self._act)
        player.load(self.scene, self._step, self.quiz)
        self._player = player
        return with_form(player, self.form, self.show) if self.form else player

    def _act(self, action: Action, step: int) -> None:
        if (scene := self.scene.act(action, step)) is not None:
            self.show(scene)

    def _ipython_display_(self) -> None:
        widget = self.widget
        assert self._player
        self._player.display(widget)

    def __len__(self) -> int:
        return len(self.scene)

    def __repr__(self) -> str:
        return f"<Stepper: {self.scene.title}, at step {self.step:,} of {len(self):,} steps>"

    def frame(self, step: int | None = None) -> Frame:
        """The marks and caption of a step; by default, of the current one."""
        return self.scene.frame(self._index(step))

    def figure(self, step: int | None = None, theme: Theme = "light") -> "Figure":
        """A step as a matplotlib figure; by default, the current one."""
        return exports.step_figure(self.scene, self._index(step), theme)

    def save(
        self,
        path: str | os.PathLike[str],
        step: int | None = None,
        *,
        steps: range | slice | None = None,
        theme: Theme | None = None,
        fps: float = 1,
        progress: bool = True,
    ) -> Path:
        """Save to a file whose suffix says what to make, and return its path.

        .svg .png .pdf   one `step`; by default, the current one
        .pdf .gif        a range of `steps`, one to a page or at `fps` a second
        .html            a player that needs no kernel and no network
        """
        path = Path(path).expanduser()
        kind = exports.format_of(path)
        if not 0.01 <= fps <= 50:
            raise InputError(f"fps must be from 0.01 to 50, not {fps}.", "fps")
        step = self._index(step)
        if steps is None:
            chosen = exports.usual_steps(len(self), step, exports.USUAL[kind])
        else:
            chosen = self._range(steps)
        with atomic_write(path) as file:
            options: dict[str, Any] = {"theme": theme, "fps": fps, "progress": progress}
            exports.write(file, kind, self.scene, chosen, step=step, quiz=self.quiz, **options)
        return path

    def _index(self, step: int | None) -> int:
        if step is None:
            return self.step
        try:
            return range(len(self))[operator.index(step)]
        except IndexError, TypeError:
            message = f"step must be a whole number from 0 to {len(self) - 1:,}, not {step!r}."
            raise InputError(message, "step") from None

    def _range(self, steps: range | slice) -> range:
        every = range(len(self))
        chosen = every[steps] if isinstance(steps, slice) else steps
        if not (
            isinstance(chosen, range) and chosen and chosen[0] in every and chosen[-1] in every
        ):
            raise InputError(f"steps must be a range within {every}, not {steps!r}.", "steps")
        return chosen
