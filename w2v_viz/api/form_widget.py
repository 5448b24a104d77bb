"""The controls for a Form: under the player, opened by its "Your own input" button."""

import html
from collections.abc import Callable, Mapping

import ipywidgets as ui

from w2v_viz.api.forms import Choice, Field, Form, Number, Source
from w2v_viz.errors import InputError, explain
from w2v_viz.progress import sign_if
from w2v_viz.render.widget import Player
from w2v_viz.scenes.scene import Scene


def with_form(player: Player, form: Form, show: Callable[[Scene], None]) -> ui.VBox:
    """The player above its form, which is made when it is first opened.

    A form is about a hundred widgets, which would slow down every view and every reload.
    """
    view = _View([player])

    def toggle(_: object) -> None:
        if len(view.children) == 1:
            view.children = (player, FormWidget(form, show))
        view.children[1].layout.display = "flex" if player.editing else "none"
        (view.add_class if player.editing else view.remove_class)("w2v-editing")

    player.editing = False
    player.observe(toggle, "editing")
    return view


class _View(ui.VBox):
    def __repr__(self) -> str:
        return repr(self.children[0])  # what a reader sees where widgets do not run


class FormWidget(ui.VBox):
    """Calls `show` with a new scene after each edit, or shows the mistake beside its field."""

    def __init__(self, form: Form, show: Callable[[Scene], None]) -> None:
        self.form, self.show = form, show
        self.controls = {field.name: control_for(field) for field in form.fields}
        self.errors = {name: ui.HTML().add_class("w2v-error") for name in [*self.controls, None]}
        self._filling = False
        self._preset: str | None = None
        cells = []
        for field in form.fields:
            control = self.controls[field.name]
            kind = "w2v-wide" if isinstance(field, Source) else "w2v-field"
            cells.append(labelled(field.label, control, self.errors[field.name], kind=kind))
            control.observe(self.redraw, "value")
        self.examples = ui.Dropdown(options={"Choose…": ""} | {name: name for name in form.presets})
        self.examples.observe(lambda change: self.fill(change.new) if change.new else None, "value")
        cells += [labelled("Examples", self.examples)] if form.presets else []
        self.button = ui.Button(description="Redraw").add_class("w2v-main")
        self.button.on_click(self.redraw)
        super().__init__([ui.HBox([*cells, self.button]).add_class("w2v-row"), self.errors[None]])
        self.add_class("w2v-form").add_class("w2v-own")

    def fill(self, preset: str) -> None:
        """Put a preset in the controls, and redraw once."""
        self._filling, self._preset, values = True, preset, self.form.presets[preset]
        try:
            for field in self.form.fields:
                self.controls[field.name].value = field.show(values.get(field.name, field.value))
        finally:
            self._filling = False
        self.redraw()

    def redraw(self, edit: object = None) -> None:
        """Rebuild the scene. After a mistake, the last good one stays on screen."""
        if self._filling:
            return
        if edit:
            self.examples.value = ""  # so that the same example can be chosen again
        for error in self.errors.values():
            error.value = ""
        typed = {name: control.value for name, control in self.controls.items()}
        self.button.description = "Working…"
        try:
            with sign_if(False):  # a handler's output belongs to no cell
                self.show(self.form.scene(typed, self._preset))
        except InputError as error:
            self.errors.get(error.setting, self.errors[None]).value = alert(str(error))
        except Exception as error:  # Jupyter would only log it, and the form would seem dead
            self.errors[None].value = alert(explain(error))
            raise
        finally:
            self.button.description = "Redraw"


def labelled(label: str, *parts: ui.Widget, kind: str = "w2v-field") -> ui.VBox:
    """A control under its label."""
    return ui.VBox([ui.HTML(html.escape(label)).add_class("w2v-label"), *parts]).add_class(kind)


def control_for(field: Field) -> ui.Widget:
    """The widget that edits a field."""
    shown = field.show(field.value)
    if isinstance(field, Choice):
        return ui.Dropdown(options=list(field.labelled()), value=shown)
    if isinstance(field, Source):
        counts = ", or counts such as a: 5, b: 2" if field.counts else ""
        hint = field.hint or f"Type your own text{counts}"
        return ui.Textarea(shown, placeholder=hint, rows=2, continuous_update=False)
    control = ui.Text(shown, placeholder=field.hint or "\u200b", continuous_update=False)
    return control.add_class("w2v-number") if isinstance(field, Number) else control


def alert(message: str) -> str:
    """A message as HTML that a screen reader announces."""
    return f'<span role="alert">{html.escape(message)}</span>'


def blame(controls: Mapping[str, ui.Widget], wrong: str | None) -> None:
    """Turn the text of the control with that name red, and no other's."""
    for name, control in controls.items():
        if isinstance(control, ui.Text):
            control.style.text_color = "var(--jp-error-color1, #c22)" if name == wrong else None
