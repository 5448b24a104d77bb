"""What `live` returns: the same commands for Python and for the buttons."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from threading import RLock
from typing import TYPE_CHECKING, Any, ClassVar, Self

from w2v_viz.api.live.following import check_words, look_up
from w2v_viz.api.live.plan import Plan, check_pace, describe
from w2v_viz.api.live.session import Session
from w2v_viz.api.model import Model
from w2v_viz.api.stepper import Stepper
from w2v_viz.api.updates import show_visits
from w2v_viz.engine.visits import check_role
from w2v_viz.errors import InputError, explain
from w2v_viz.scenes.live.dashboard import dashboard
from w2v_viz.scenes.live.readings import Readings, State, Status
from w2v_viz.scenes.scene import Frame
from w2v_viz.text.reading import Source

if TYPE_CHECKING:
    from w2v_viz.api.live.widget import LiveWidget

BUSY = ("reading", "running")
ENDED = ("finished", "stopped", "failed")


def live(
    source: Source | None = None,
    *,
    words: str | Sequence[str] = (),
    pace: float | None = None,
    watch: str | Sequence[str] = (),
    **settings: Any,
) -> Live:
    """A dashboard that trains in the background, once it is started.

    words: up to three whose neighbours are shown.
    pace: words a second, at most. By default only the built-in text is slowed.
    `watch` and the settings are those of `train`.
    """
    return Live(Plan.of(source, settings, watch), words, pace)


class Live:
    """A run and its dashboard. Each command returns this object, so that they chain."""

    _last: ClassVar[Live | None] = None  # the only one that may be training

    def __init__(self, plan: Plan, words: str | Sequence[str], pace: float | None) -> None:
        self.plan, self.pace = plan, check_pace(plan.pace if pace is None else pace)
        self.words = check_words(words)
        # Jupyter may run a button's handler and a cell in different threads.
        self.lock = RLock()
        self._target: tuple[int, str] | None = None  # of the last break that was set
        self._inspector: Stepper | None = None
        self._met: tuple[int, str] | None = None  # of the break that the inspector shows
        self._why_stopped = ""
        self._take_over()
        self.session = Session(plan, self.pace)

    @property
    def state(self) -> State:
        """Reading, ready, running, paused, break, finished, stopped or failed, in lower case."""
        return self.session.state

    @property
    def model(self) -> Model:
        """The model as far as it has got. This waits for the text to be read."""
        return self.session.model

    @property
    def inspector(self) -> Stepper | None:
        """At a break, the pivot inspector on that update."""
        with self.lock:
            run = self.session.run
            if not (self._inspector or self.state != "break") and run and run.hit and self._target:
                note = "The run is paused just after it."
                shown = show_visits(run.network, [run.hit], *self._target, "recorded", note=note)
                shown.step, self._inspector, self._met = 0, shown, self._target
            return self._inspector

    def set(self, **changes: Any) -> Self:
        """Change `source` or settings for the next start, or `words` or `pace` at once."""
        with self._command():
            words = check_words(changes.pop("words", self.words))
            pace = changes.pop("pace", None)
            plan = self.plan.changed(changes)
            if pace is None:
                pace = self.pace if plan.pace == self.plan.pace else plan.pace
            self.pace, self.plan, self.words = check_pace(pace), plan, words
            self.session.set_pace(self.pace)
            if not (self.session.begun or plan.trains_like(self.session.plan)):
                self._renew()
        return self

    def start(self) -> Self:
        """Train. If a run has begun before, stop it and start again with a new model."""
        with self._command():
            if self.session.begun or self.state in ENDED:
                self._renew()
            self._take_over()
            self.session.begin()
        return self

    def pause(self) -> Self:
        with self._command():
            self.session.pause()
        return self

    def resume(self) -> Self:
        with self._command():
            self._inspector = None
            self.session.resume()
        return self

    def stop(self) -> Self:
        """End the run, and keep the model so far. No thread is left."""
        with self._command():
            self._inspector = None
            self.session.stop()
        return self

    def break_on(self, word: str | None, role: str = "pivot") -> Self:
        """Pause the next time that a word is trained in a role. None takes that back."""
        network = self.model.network
        check_role(network, role)
        target = None if word is None else (network.vocabulary.index(word, "break"), role)
        with self._command():
            if self.state in ENDED:
                message = "The run has ended. Start again, or use .model.inspect(word)."
                raise InputError(message, "break")
            self.session.break_on(None)  # so that the break in hand is known before it is replaced
            self._inspector, self._target = self.inspector, target or self._target
            self.session.break_on(target)
        return self

    def refit(self) -> Self:
        """Fit the map's axes and the colour ranges to the weights as they are now."""
        with self._command():
            if gauges := self.session.gauges:
                progress = self.session.progress()
                gauges.fit(progress.share * progress.epochs)
        return self

    def wait(self) -> Self:
        """Wait until the run pauses, breaks or ends. If it has failed, raise its error."""
        while self.state in BUSY:
            time.sleep(0.02)
        with self._command():
            self.session.settle()
        if self.session.error:
            raise self.session.error
        return self

    def close(self) -> None:
        """Stop, and take the dashboard off the page."""
        self.stop()
        if widget := vars(self).pop("widget", None):
            widget.close()

    def followed(self) -> tuple[list[int], InputError | None]:
        """The words to follow that the model knows, and the error for one that it does not."""
        gauges = self.session.gauges
        return look_up(gauges.model.network.vocabulary, tuple(self.words)) if gauges else ([], None)

    def readings(self) -> Readings | None:
        """The numbers behind the picture, as they are now; None while there is no model."""
        gauges = self.session.gauges
        return gauges.read(self.session.progress(), self.followed()[0]) if gauges else None

    def frame(self) -> Frame:
        """The picture as it is now."""
        session, state = self.session, self.state
        target = self._met if state == "break" and self.inspector else session.awaited
        words = session.gauges.model.words if session.gauges else []
        status = Status(
            state=state,
            source=session.plan.name,
            tokens=session.tokens,
            model=describe(session.plan.settings),
            breaking=target and (words[target[0]], target[1]),
            message=explain(session.error) if session.error else self._why_stopped,
        )
        return dashboard(status, self.readings())

    @cached_property
    def widget(self) -> "LiveWidget":
        """The dashboard, to put inside other ipywidgets."""
        from w2v_viz.api.live.widget import LiveWidget

        return LiveWidget(self)

    def _ipython_display_(self) -> None:
        self.session.expires = math.inf  # a busy kernel hears of the new view only later
        self.session.prepared.wait(1)  # so that the notebook's still picture usually has a model
        self.widget.picture.display(self.widget)

    def __repr__(self) -> str:
        return f"<Live: {describe(self.plan.settings)} on {self.plan.name}, {self.state}>"

    @contextmanager
    def _command(self) -> Iterator[None]:
        with self.lock:
            yield
            if "widget" in vars(self):
                self.widget.refresh()

    def _take_over(self) -> None:
        """A rerun cell drops its old dashboard, which nobody could then stop."""
        earlier, Live._last = Live._last, self
        if earlier and earlier is not self and earlier.state not in ("ready", *ENDED):
            earlier._why_stopped = "Another dashboard took over."
            earlier.stop()

    def _renew(self) -> None:
        old = self.session
        old.stop()
        self._inspector, self._why_stopped = None, ""
        corpus = old.corpus if self.plan.reads_like(old.plan) else None
        self.session = Session(self.plan, self.pace, corpus)
