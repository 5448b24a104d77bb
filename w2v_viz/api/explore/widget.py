"""The explorer's row of controls, above its picture."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as ui

from w2v_viz.api.explore.query import MAPS, Query
from w2v_viz.api.form_widget import alert, blame, labelled
from w2v_viz.errors import InputError, explain
from w2v_viz.render.widget import Picture
from w2v_viz.scenes.marks import Action
from w2v_viz.scenes.scene import Sight

_VIEWS = {"Neighbours": "neighbours", "Analogy": "analogy", "Map": "map"}
_TEXTS = {  # each part of a Query that is typed: its label, and its width
    "word": ("Word", 110),
    "analogy": ("Three words: a is to b as c is to what?", 280),
    "words": ("How many, or which", 110),
    "x": ("Left, right", 116),
    "y": ("Bottom, top", 116),
}


class ExplorerWidget(ui.VBox):
    """Calls `change` with the part of the query that was edited, and shows a mistake beside it."""

    def __init__(
        self, sight: Sight, change: Callable[..., object], act: Callable[[Action], object]
    ) -> None:
        self.picture = Picture(sight.frame(0), title=sight.title, act=act)
        self._change, self._filling = change, False
        self._query: Query | None = None
        self.controls: dict[str, ui.Widget] = {
            "view": ui.ToggleButtons(options=_VIEWS, style={"button_width": "auto"}),
            "map": ui.Dropdown(options={label: name for name, label in MAPS.items()}),
            **{name: ui.Text(continuous_update=False) for name in _TEXTS},
        }
        labels = {"view": "Show", "map": "Layout"} | {n: label for n, (label, _) in _TEXTS.items()}
        self.cells: dict[str, ui.VBox] = {}
        for name in "view", "word", "analogy", "map", "words", "x", "y":
            control = self.controls[name]
            control.observe(partial(self._edited, name), "value")
            if name in _TEXTS:
                control.layout.width = f"{_TEXTS[name][1]}px"
            self.cells[name] = labelled(labels[name], control)
            self.cells[name].layout.max_width = "none"
        self.error = ui.HTML(layout={"flex": "1 1 260px", "align_self": "center"})
        row = ui.HBox([*self.cells.values(), self.error.add_class("w2v-error")])
        form = ui.VBox(
            [row.add_class("w2v-row")], layout={"margin": "0 0 4px", "padding": "0 8px 2px"}
        )
        super().__init__([form.add_class("w2v-form"), self.picture])

    def show(self, query: Query, sight: Sight, poll: Callable[[], None] | None) -> None:
        """Draw the picture. While `poll` is given, the browser calls it twice a second."""
        if query != self._query:  # a poll must not undo what is being typed
            self._fill(query)
        self.picture.title, self.picture.poll = sight.title, poll
        self.picture.show(sight.frame(0))

    def _fill(self, query: Query) -> None:
        shown = {"view", "analogy" if query.view == "analogy" else "word"}
        if query.view == "map":
            shown |= {"map", "words", "x", "y"} if query.map == "pairs" else {"map", "words"}
        self._query, self._filling = query, True
        try:
            for name, control in self.controls.items():
                control.value = _typed(getattr(query, name))
                self.cells[name].layout.display = None if name in shown else "none"
        finally:
            self._filling = False
        self._say("")

    def _edited(self, name: str, change: Any) -> None:
        if self._filling:
            return
        value = change.new.strip() or change.new
        if name == "words" and (digits := value.replace(",", "")).isdecimal():
            value = int(digits)
        self._say("")
        try:
            self._change(**{name: value})
        except InputError as error:
            self._refuse(name, str(error))
        except Exception as error:  # Jupyter would only log it, and the explorer would seem dead
            self._refuse(name, explain(error))
            raise

    def _refuse(self, name: str, message: str) -> None:
        """Typed text stays, to be corrected; a choice goes back to what is on screen."""
        if name not in _TEXTS and self._query:
            self._fill(self._query)
        self._say(message, name)

    def _say(self, message: str, blamed: str = "") -> None:
        blame(self.controls, blamed)
        self.error.value = alert(message)
        self.error.layout.display = None if message else "none"


def _typed(value: Any) -> str:
    """A part of a query as the user would type it."""
    if isinstance(value, list):
        return ", ".join(map(_typed, value))
    return " ".join(value) if isinstance(value, tuple) else str(value)
