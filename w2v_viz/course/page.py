"""Reports made of a few kinds of block, each of which shows as plain text and as HTML."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import zip_longest
from textwrap import fill, indent, wrap
from typing import Literal

from w2v_viz.scenes.theme import DARK_CHART, MONO, palette

WIDTH = 100  # characters of plain text
Tone = Literal["negative", "path", "pivot", "context", "muted"]  # wrong, right, a cause, a note
_MONO = f"font-family:{','.join(MONO)},monospace;font-size:13px;white-space:pre-wrap"


def _tinted(tone: Tone) -> str:
    """A see-through fill, under which the notebook's own text colour reads in light and dark."""
    return f"background:{palette('light')[tone]}22"


@dataclass(frozen=True)
class Paragraph:
    """Text after a bold lead. With a tone, it is set off in a box."""

    lead: str
    text: str = ""
    tone: Tone | None = None

    def plain(self) -> str:
        return fill(f"{self.lead} {self.text}".strip(), WIDTH, break_on_hyphens=False)

    def html(self) -> str:
        style = "margin:8px 0"
        if self.tone:
            edge = palette("light")[self.tone]
            style += f";padding:7px 12px;border-left:4px solid {edge};{_tinted(self.tone)}"
        return f'<div style="{style}"><b>{escape(self.lead)}</b> {escape(self.text)}</div>'


@dataclass(frozen=True)
class Lines:
    """Code or arithmetic."""

    lines: Sequence[str]

    def plain(self) -> str:
        return indent("\n".join(self.lines), "    ")

    def html(self) -> str:
        text = escape("\n".join(self.lines))
        return f'<div style="margin:6px 0 6px 16px;{_MONO};overflow-wrap:anywhere">{text}</div>'


@dataclass(frozen=True)
class Table:
    """`marked` are the (row, column) of cells to draw the eye to; `mono` are columns of numbers."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: Sequence[tuple[int, int]] = ()
    mono: Sequence[int] = ()

    def plain(self) -> str:
        rows = [[wrap(cell, 42) or [""] for cell in row] for row in [self.header, *self.rows]]
        lines = [line for row in rows for line in zip_longest(*row, fillvalue="")]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return Lines(
            ["  ".join(map(str.ljust, line, widths, strict=True)).rstrip() for line in lines]
        ).plain()

    def html(self) -> str:
        plain = "text-align:left;vertical-align:top;padding:4px 12px;border-bottom:1px solid #8884"
        rows = ["".join(f'<th style="{plain}">{escape(cell)}</th>' for cell in self.header)]
        for i, row in enumerate(self.rows):
            cells = ""
            for j, cell in enumerate(row):
                styles = [plain, f"{_MONO};white-space:pre" * (j in self.mono and len(cell) < 40)]
                styles.append(f"font-weight:bold;{_tinted('negative')}" * ((i, j) in self.marked))
                cells += f'<td style="{";".join(filter(None, styles))}">{escape(cell)}</td>'
            rows.append(cells)
        body = "".join(f'<tr style="background:none">{row}</tr>' for row in rows)
        style = "border-collapse:collapse;table-layout:auto;font-size:13px;margin:6px 0 10px 4px"
        return f'<table style="{style}">{body}</table>'


@dataclass(frozen=True)
class Picture:
    png: bytes
    description: str

    def plain(self) -> str:
        return self.description

    def html(self) -> str:
        source = f"data:image/png;base64,{b64encode(self.png).decode()}"
        image = f'<img class="w2v-chart" src="{source}" alt="{escape(self.description)}"'
        return f'<style>{DARK_CHART}</style>{image} style="width:100%">'


Block = Paragraph | Lines | Table | Picture


def as_text(blocks: Sequence[Block]) -> str:
    return "\n\n".join(block.plain() for block in blocks)


def as_html(blocks: Sequence[Block]) -> str:
    # The classes keep MathJax from reading $...$ in a student's text.
    style = "max-width:880px;font-size:14px;line-height:1.45"
    body = "".join(block.html() for block in blocks)
    return f'<div class="w2v-report tex2jax_ignore mathjax_ignore" style="{style}">{body}</div>'
