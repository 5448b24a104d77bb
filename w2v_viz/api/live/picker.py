"""Choosing a text: a list of files to click through, or a box whose content is never a path."""

import html
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as ui

from w2v_viz.api.form_widget import alert
from w2v_viz.text.reading import Source

MOST = 2000  # entries of a folder that are listed


class Picker(ui.VBox):
    """Lists the kernel's files, and calls `choose` with a source; None is the built-in text."""

    def __init__(self, folder: Path, choose: Callable[[Source | None], object]) -> None:
        self.where, self.error = ui.HTML().add_class("w2v-label"), ui.HTML().add_class("w2v-error")
        self.entries = ui.Select(rows=16, layout={"width": "auto"})
        self.entries.observe(self._clicked, "value")
        self.typed = ui.Textarea(placeholder="One sentence a line", rows=16)
        self._picked: Path | None = None
        self.use_file = _button("Use this folder", lambda: choose(self._picked or self.folder))
        self.use_text = _button("Use this text", lambda: choose([self.typed.value]))
        files = [self.where, self.entries, ui.HBox([self.use_file]), self.error]
        others = [
            ui.HTML("Or type or paste a text").add_class("w2v-label"),
            self.typed,
            ui.HBox([self.use_text, _button("Use the built-in text", lambda: choose(None))]),
        ]
        halves = [ui.VBox(half).add_class("w2v-wide") for half in (files, others)]
        super().__init__([ui.HBox(halves).add_class("w2v-row")])
        self.add_class("w2v-form")
        self.folder = folder

    def browse(self, folder: Path) -> None:
        """List a folder: its folders first, and nothing hidden."""
        try:
            paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
            paths.sort(key=lambda path: (not path.is_dir(), path.name.casefold()))
            options = [(_label(path), path) for path in paths[:MOST] if path.exists()]
        except OSError as error:
            self.error.value = alert(f"Cannot open {folder}: {error.strerror}.")
            return
        self.folder, self.error.value = folder, ""
        more = f" (the first {MOST:,} of {len(paths):,})" if len(paths) > MOST else ""
        self.where.value = html.escape(f"Files in {folder}{more}")
        self.entries.value = None
        self.entries.options = [("../", folder.parent), *options]

    def _clicked(self, change: Any) -> None:
        path = change.new
        if path and path.is_dir():
            self.browse(path)
        else:
            self._picked = path
            self.use_file.description = "Use this file" if path else "Use this folder"


def _label(path: Path) -> str:
    if path.is_dir():
        return f"{path.name}/"
    size = path.stat().st_size
    return f"{path.name}  ({size / 1e6:,.1f} MB)" if size >= 1e5 else f"{path.name}  ({size:,} B)"


def _button(label: str, press: Callable[[], object]) -> ui.Button:
    button = ui.Button(description=label)
    button.on_click(lambda _: press())
    return button
