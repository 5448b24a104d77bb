"""The dashboard's settings and buttons."""

from collections.abc import Callable
from typing import Any

import ipywidgets as ui

from w2v_viz.api.form_widget import alert, blame, control_for, labelled
from w2v_viz.api.forms import Choice, Number, Words
from w2v_viz.api.live.dashboard import ENDED, Live
from w2v_viz.api.live.fields import FIRST_ROW, changes_of, fields_of
from w2v_viz.engine.visits import ROLES
from w2v_viz.errors import InputError, explain
from w2v_viz.scenes.live.readings import State

_WORDS = Words("words", "Neighbours of")


class Controls(ui.VBox):
    """Gives each command to `attempt`, and calls `arrange` when another panel is wanted."""

    def __init__(
        self,
        live: Live,
        attempt: Callable[[Callable[[], object]], None],
        arrange: Callable[[], None],
    ) -> None:
        self.live, self._attempt = live, attempt
        self.mistake: Exception | None = None
        self._filling = False
        self._filled: dict[str, Any] = {}  # what Python last put in each control
        self._fields = fields_of(live.plan, live.pace)
        self.inputs = {field.name: control_for(field) for field in self._fields}
        for field in self._fields:
            self.inputs[field.name].layout.width = "62px" if isinstance(field, Number) else None
            self._on_edit(self.inputs[field.name], self._apply)
        words = self.inputs["words"] = ui.Text(description=_WORDS.label, continuous_update=False)
        words.layout.width, words.style.description_width = "240px", "initial"
        self._on_edit(words, lambda: live.set(words=_WORDS.read(words.value)))
        word = self.inputs["break"] = ui.Text(placeholder="a word", continuous_update=False)
        word.layout.width = "96px"
        self.role = ui.Dropdown(options={f"as {role}": role for role in ROLES})

        self.picking = ui.ToggleButton(icon="folder-open", layout={"width": "130px"})
        self.inspecting, more = _toggle("Inspector"), _toggle("More")
        for toggle in self.picking, self.inspecting:
            toggle.observe(lambda _: arrange(), "value")
        self.start = self._button("Start", self._start).add_class("w2v-main")
        self.pause = self._button("Pause", self._pause_or_resume)
        self.stop, self.breaks = (
            self._button("Stop", live.stop),
            self._button("Break on", self._break),
        )

        cells = [labelled(field.label, self.inputs[field.name]) for field in self._fields]
        others = _row(*cells[FIRST_ROW:])
        ui.dlink((more, "value"), (others.layout, "display"), lambda on: None if on else "none")
        self.settings = ui.VBox(
            [_row(labelled("Text", self.picking), *cells[:FIRST_ROW], more), others]
        )
        ui.dlink(
            (self.inspecting, "value"),
            (self.settings.layout, "display"),
            lambda on: "none" if on else None,
        )
        commands = _row(
            ui.HBox([self.start, self.pause, self.stop]),
            words,
            ui.HBox([self.breaks, word, self.role, self.inspecting]),
        )
        self.error = ui.HTML().add_class("w2v-error")
        layout = {"margin": "0 0 4px", "padding": "2px 8px 4px"}
        super().__init__([self.settings, commands, self.error], layout=layout)
        self.add_class("w2v-form")

    def follow(self, state: State) -> None:
        """Show what the run allows now, and what Python has changed."""
        live, resting, ended = self.live, state in ("paused", "break"), state in ENDED
        begun = live.session.begun
        self.start.description = "Restart" if begun else "Start"
        self.pause.description = "Resume" if resting else "Pause"
        self.pause.disabled = not (resting or state == "running")
        self.stop.disabled = ended or state == "ready"
        self.breaks.disabled = ended or state == "reading"
        self.inspecting.disabled = state != "break"
        self.picking.description = self.picking.tooltip = live.plan.name.removeprefix("the ")

        followed, unknown = live.followed()
        gauges = live.session.gauges
        self._fill(live.words or [gauges.model.words[i] for i in followed if gauges])
        mistake = self.mistake or unknown
        blame(self.inputs, mistake.setting if isinstance(mistake, InputError) else None)
        waiting = "" if live.plan.trains_like(live.session.plan) else "Restart to use the changes."
        self.error.value = alert(explain(mistake) if mistake else waiting)
        self.error.layout.display = None if mistake or waiting else "none"

    def _fill(self, words: list[str]) -> None:
        """Only what has changed in Python is written: a poll must not undo what is being typed."""
        self._fields, self._filling = fields_of(self.live.plan, self.live.pace), True
        try:
            for field in [*self._fields, Words("words", "", words)]:
                control, shown = self.inputs[field.name], field.show(field.value)
                if shown != self._filled.get(field.name):
                    if isinstance(field, Choice):
                        control.options = list(field.labelled())
                    self._filled[field.name] = control.value = shown
        finally:
            self._filling = False

    def _apply(self) -> None:
        typed = {name: control.value for name, control in self.inputs.items()}
        self.live.set(**changes_of(self._fields, typed))

    def _start(self) -> None:
        self._apply()  # refuses while a setting is wrong
        self.picking.value = False
        self.live.start()

    def _pause_or_resume(self) -> None:
        """By its label: a click on Pause must not resume a run that has just met its break."""
        self.live.resume() if self.pause.description == "Resume" else self.live.pause()

    def _break(self) -> None:
        """Run on to the word. An empty box takes the break back."""
        live, word = self.live, self.inputs["break"].value.strip()
        if not (word or live.session.awaited):
            raise InputError("Type the word to break on.", "break")
        if not live.session.begun:
            self._apply()
        before = live.state  # a running run may meet the word at once, and must then stay there
        live.break_on(word or None, self.role.value)
        if word and before != "running":
            live.resume() if live.session.begun else live.start()

    def _on_edit(self, control: ui.Widget, command: Callable[[], object]) -> None:
        control.observe(lambda _: self._filling or self._attempt(command), "value")

    def _button(self, label: str, command: Callable[[], object]) -> ui.Button:
        button = ui.Button(description=label, layout={"width": "auto", "min_width": "72px"})
        button.on_click(lambda _: self._attempt(command))
        return button


def _toggle(label: str) -> ui.ToggleButton:
    return ui.ToggleButton(description=label, layout={"width": "auto"})


def _row(*cells: ui.Widget) -> ui.HBox:
    return ui.HBox(cells, layout={"align_items": "flex-end"}).add_class("w2v-row")
