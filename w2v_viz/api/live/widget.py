"""The dashboard on the page: its controls above the picture, the inspector or the file picker."""

import math
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as ui

from w2v_viz.api.live.controls import Controls
from w2v_viz.api.live.dashboard import BUSY, Live
from w2v_viz.api.live.picker import Picker
from w2v_viz.api.stepper import Stepper
from w2v_viz.render.widget import Picture
from w2v_viz.scenes.live.readings import FOLLOWED
from w2v_viz.scenes.marks import Action
from w2v_viz.scenes.scene import Frame
from w2v_viz.text.reading import Source
from w2v_viz.text.sources import as_path

EVERY = 1.5  # seconds between pictures at full speed, at least
SLOWED_EVERY = 0.5
UNSEEN = 3  # seconds that a run outlives its last view: moving a cell removes the view briefly
DRAWING = 0.04  # the share of the time that Python may spend on them


class LiveWidget(ui.VBox):
    """Only the browser's polls and the user's commands draw: never a thread of the run."""

    def __init__(self, live: Live) -> None:
        self.live = live
        self._inspector: Stepper | None = None
        self._costs = 0.0, 0.0  # seconds, of the last two pictures
        self._entered = False  # whether Enter was pressed in the box of the word to break on
        self.picture = Picture(Frame([]), title="Training", act=self._act)
        self.controls = Controls(live, self._attempt, self._arrange)
        self.controls.inputs["break"].on_msg(self._enter)
        path = as_path(live.plan.source) if live.plan.source is not None else None
        folder = path.absolute().parent if path and path.exists() else Path.cwd()
        self.picker = Picker(folder, lambda source: self._attempt(partial(self._choose, source)))
        self.inspector = ui.VBox()
        super().__init__([self.controls, self.picker, self.picture, self.inspector])
        self._view_count = 0  # the browser keeps count from here on
        self.observe(self._counted, "_view_count")
        self.refresh()

    def refresh(self) -> None:
        """Show the run as it is now."""
        self.picture.show(self._frame())

    def close(self) -> None:
        if self.comm:
            self.live.session.stop()
        super().close()

    def __repr__(self) -> str:
        return "<Live: run this cell for the dashboard>"

    def _enter(self, *_: object) -> None:
        """Enter is reported before the word itself, so act on it at the next poll."""
        self._entered = True
        self.refresh()

    def _poll(self) -> Frame:
        if self._entered:
            self._entered = False
            self.controls.breaks.click()
        return self._frame()

    def _frame(self) -> Frame:
        live, began = self.live, time.thread_time()
        with live.lock:
            live.session.settle()
            state = live.state  # before the picture: if it moves on meanwhile, one more poll comes
            frame = live.frame()
            self.picture.poll = self._poll if state in BUSY or self._entered else None
            self._costs = self._costs[1], time.thread_time() - began  # one may have compiled
            slowed = live.pace < math.inf  # otherwise the browser's drawing takes time from the run
            self.picture.every = max(SLOWED_EVERY if slowed else EVERY, min(self._costs) / DRAWING)
            self.picture.glide = slowed
            self._inspect(live.inspector)
            self.controls.follow(state)
            return frame

    def _inspect(self, inspector: Stepper | None) -> None:
        if inspector is not self._inspector:
            self._inspector = inspector
            self.inspector.children = [inspector.widget] if inspector else []
            self.controls.inspecting.value = inspector is not None
        self._arrange()

    def _arrange(self) -> None:
        """One panel at a time, so that the dashboard fits a small window."""
        controls = self.controls
        shown = self.inspector if controls.inspecting.value else self.picture
        if controls.picking.value:
            if self.picker.layout.display == "none":
                self.picker.browse(self.picker.folder)
            shown = self.picker
        for panel in self.picker, self.picture, self.inspector:
            panel.layout.display = None if panel is shown else "none"

    def _attempt(self, command: Callable[[], object]) -> None:
        """Jupyter would only log an error, and the dashboard would seem dead."""
        self.controls.mistake = None
        try:
            command()
        except Exception as error:
            self.controls.mistake = error
            self.refresh()

    def _choose(self, source: Source | None) -> None:
        self.live.set(source=source)
        self.controls.picking.value = False

    def _act(self, action: Action) -> None:
        live, readings = self.live, self.live.readings()
        if not (readings and live.session.gauges):
            return
        if action.name == "refit":
            live.refit()
        elif action.name == "outputs":
            live.session.gauges.shown = action.value
            self.refresh()
        else:
            word = action.value
            if action.name == "point":
                word = readings.words[readings.chart.words[action.value]]
            others = [readings.words[index] for index in readings.neighbours]
            live.set(words=list(dict.fromkeys([word, *others]))[:FOLLOWED])

    def _counted(self, change: Any) -> None:
        """Once the output is cleared, or its cell deleted, nobody could stop the run."""
        if self.live.state != "ready":
            self.live.session.expires = math.inf if change.new else time.monotonic() + UNSEEN
