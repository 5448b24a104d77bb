"""`worksheet`: problems to do with a pencil and a calculator, and a separate answer key."""

import os
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape
from io import BytesIO
from itertools import product
from pathlib import Path
from typing import Any

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from w2v_viz.api.given import view_settings, vocabulary_of
from w2v_viz.api.model import Model
from w2v_viz.atomic import atomic_write
from w2v_viz.course.worksheet.layout import HEIGHT, Page
from w2v_viz.course.worksheet.pages import SIDES, side
from w2v_viz.course.worksheet.problems import Problems, draw_problems
from w2v_viz.engine.rule import Rule
from w2v_viz.engine.settings import READING
from w2v_viz.errors import InputError
from w2v_viz.progress import bar_if_slow
from w2v_viz.render import still
from w2v_viz.render.exports import format_of
from w2v_viz.scenes.scene import Frame
from w2v_viz.text.reading import Source

PAPERS = {"a4": (210 / 25.4, 297 / 25.4), "letter": (8.5, 11)}  # in inches
FORMATS = ("pdf", "html", "svg", "png")
_HTML = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
@page {{ size: {paper}; margin: 0; }}
body {{ margin: 0; }}
img {{ display: block; margin: auto; }}
img + img {{ break-before: page; }}
@media print {{ img {{ width: auto; height: 99.5vh; }} }}
</style>
{pages}
</html>
"""


@dataclass(frozen=True, repr=False)
class Worksheet:
    """One or more sheets of two pages each. It shows its first sheet in Jupyter."""

    sheets: Sequence[Problems]
    paper: str
    is_key: bool = False

    @property
    def key(self) -> Worksheet:
        """The same pages with the answers filled in."""
        return replace(self, is_key=True)

    def save(
        self, path: str | os.PathLike[str], step: int | None = None, *, progress: bool = True
    ) -> Path:
        """Save all pages as .pdf or .html, or the page `step` (from 0) also as .svg or .png."""
        path = Path(path).expanduser()
        kind = format_of(path, FORMATS)
        chosen = list(product(self.sheets, range(SIDES)))
        if step is not None:
            chosen = [chosen[Rule(int, "", 0, len(chosen) - 1).check("step", step)]]
        elif kind in ("svg", "png"):
            raise InputError(f"A .{kind} file holds one page: choose it with step=0.", "step")
        bar = bar_if_slow(chosen, "Saving", "page", progress)
        pages = (side(problems, index, self.is_key) for problems, index in bar)
        with atomic_write(path) as file:
            if kind == "html":
                images = "\n".join(map(self._image, pages))
                file.write(_HTML.format(title=self._title, paper=self.paper, pages=images).encode())
            elif kind == "pdf":
                with PdfPages(file, metadata={"Title": self._title}) as pdf:
                    for page in pages:
                        pdf.savefig(self._figure(page))
            else:
                self._figure(next(pages)).savefig(file, format=kind, dpi=200)
        return path

    @property
    def _title(self) -> str:
        first, last = self.sheets[0].seed, self.sheets[-1].seed
        seeds = f"{first}" if first == last else f"{first} to {last}"
        return f"{'Key to worksheet' if self.is_key else 'Worksheet'} {seeds}"

    def _figure(self, page: Page) -> Figure:
        figure = still.figure(Frame(page.marks), height=HEIGHT)
        figure.set_size_inches(PAPERS[self.paper])  # the marks keep to its width and its top
        return figure

    def _image(self, page: Page) -> str:
        self._figure(page).savefig(svg := BytesIO(), format="svg")
        source = f"data:image/svg+xml;base64,{b64encode(svg.getvalue()).decode()}"
        return f'<img width="880" alt="{escape(page.words())}" src="{source}">'

    def _repr_html_(self) -> str:
        return "".join(self._image(side(self.sheets[0], i, self.is_key)) for i in range(SIDES))

    def __repr__(self) -> str:
        return f"<{self._title}: {SIDES * len(self.sheets)} pages>"


def worksheet(
    source: Source | Model | None = None,
    *,
    seed: int = 0,
    copies: int = 1,
    hs: bool = False,
    paper: str = "a4",
    **settings: Any,
) -> Worksheet:
    """A printable sheet with a Huffman tree, a hash table and one update to do by hand.

    seed: the sheet's number; each gives other problems.
    copies: how many different sheets, numbered from the seed on.
    hs: update the forks of the sheet's tree, instead of the pivot and two negatives.
    paper: a4 or letter.
    """
    seed = Rule(int, "", 0, 10**9).check("seed", seed)
    copies = Rule(int, "", 1, 500).check("copies", copies)
    paper = Rule(str, "", choices=tuple(PAPERS)).check("paper", paper)
    hs = Rule(bool, "").check("hs", hs)
    checked = view_settings({} if source is None else source, settings)
    for name in settings.keys() - set(READING):
        raise InputError(f"A worksheet chooses its own numbers: leave {name} out.", name)
    text = None if source is None else vocabulary_of(source, checked)
    progress = settings.get("progress") is not False
    seeds = bar_if_slow(range(seed, seed + copies), "Drawing", "sheet", progress)
    return Worksheet([draw_problems(number, text, hs) for number in seeds], paper)
