"""The table of word, count, code and length."""

from functools import lru_cache

from w2v_viz.engine.steps.codebook import Codebook
from w2v_viz.scenes.huffman.folding import page
from w2v_viz.scenes.marks import Action, Line, Mark, Shape, Text
from w2v_viz.scenes.parts import note
from w2v_viz.scenes.theme import MARGIN, SMALL, WIDTH, pale
from w2v_viz.scenes.tree import TreePanel, amount
from w2v_viz.scenes.typeset import Rich, Span, symbol, width
from w2v_viz.scenes.wording import many

TOP, BOTTOM = 22, 376  # of the rows
_PITCH = 19.6  # the least between rows
_LONGEST = 22  # bits shown of a code


class CodeTable:
    """Stands at the right edge. A long table shows one page or, if it may `split`, two columns."""

    def __init__(self, book: Codebook, split: bool) -> None:
        self.book, total = book, len(book.words)
        most = int((BOTTOM - TOP) // _PITCH)
        self.size = size = 18 if total <= 8 else 15 if total <= 14 else 13
        names = max(width(symbol(word), size, True) for word in book.words[:200])
        longest = min(int(book.lengths.max()), _LONGEST)
        self.widths = (
            max(min(names, 6.5 * size), width(book.noun, SMALL, True) * (not book.letters)) + 4,
            max(width(amount(int(book.counts[0])), size), 34) + 6,
            max(width("0" * longest, size, mono=True), 30) + 1,
            1.5 * size,
        )
        self.pad = size - 5
        self.column = sum(self.widths) + 4 * self.pad
        self.columns = 2 if most < total <= 2 * most and split and self.column < 200 else 1
        self.rows = -(-total // self.columns) if total <= most * self.columns else most - 2
        self.paged = self.rows * self.columns < total
        self.pitch = min((BOTTOM - TOP) / (self.rows + 2 * self.paged), 2.5 * size)
        self.left = WIDTH - MARGIN - self.columns * (self.column + 8) + 8
        self._row = lru_cache(128)(self._draw_row)

    def marks(self, panel: TreePanel, word: int | None, known: int, bits: int) -> list[Mark]:
        """The table with the first `known` codes, and the row of `word` lit up to `bits` bits."""
        total, noun = len(self.book.words), self.book.noun
        shown = page(total, word or 0, self.rows * self.columns)
        marks: list[Mark] = []
        for column in range(self.columns):
            marks += self._header(column)
        for i, leaf in enumerate(shown):
            column, row = divmod(i, self.rows)
            x, y = self._x(column), TOP + self.pitch * (row + self.paged)
            marks += self._row(panel, leaf, x, y, leaf < known, bits * (leaf == word))
        others = {"earlier": (shown.start, 0), "more": (total - shown.stop, self.rows + 1)}
        for kind, (count, row) in others.items():
            if count:
                at = self.left + self.column / 2, TOP + self.pitch * (row + 0.5)
                text = "+" + many(count, f"{kind} {noun}")
                marks.append(note(f"table:{kind}", *at, text, "middle"))
        return marks

    def _x(self, column: int) -> float:
        return self.left + column * (self.column + 8)

    def _cells(self, key: str, x: float, y: float, texts: list[Rich], size: float) -> list[Text]:
        cells, x = [], x + self.pad / 2
        for i, (text, w) in enumerate(zip(texts, self.widths, strict=True)):
            cell = Text(f"{key}:{i}", x + w * (i % 2), y, text, size=size, max_width=w)
            cell.anchor = "end" if i % 2 else "start"
            cells.append(cell)
            x += w + self.pad * (0.5, 1.5, 1, 0)[i]  # keeps a count clear of its code
        return cells

    def _header(self, column: int) -> list[Mark]:
        x, titles = self._x(column), ["" if self.book.letters else "word", "count", "code", "bits"]
        cells = self._cells(f"table:head:{column}", x, 10, list(titles), SMALL)
        for cell in cells:
            cell.color, cell.bold, cell.max_width = "muted", True, None
        rule = Line(f"table:rule:{column}", [(x, 20), (x + self.column, 20)], width=1)
        return [*(cell for cell in cells if cell.text), rule]

    def _draw_row(
        self, panel: TreePanel, leaf: int, x: float, y: float, known: bool, bits: int
    ) -> list[Mark]:
        code = self.book.tree.code(leaf)
        shown, cut = code, bits
        if (hidden := len(code) - _LONGEST) > 0:  # the end is what tells neighbours apart
            shown, cut = f"{code[:6]}…{code[7 + hidden :]}", min(bits, max(7, bits - hidden))
        lit: Rich = [Span(shown[:cut], "path", True), shown[cut:]]
        texts: list[Rich] = [
            panel.name(leaf),
            amount(int(self.book.counts[leaf])),
            lit,
            str(len(code)),
        ]
        cells = self._cells(f"row:{leaf}", x, y + self.pitch / 2, texts, self.size)
        cells[0].bold, cells[1].color, cells[2].mono = True, "muted", True
        fill = pale("path") if bits else "panel" if leaf % 2 else "paper"
        band = Shape(f"row:{leaf}", x, y, self.column, self.pitch, fill=fill)
        marks: list[Mark] = [band, *cells[: 4 if known or bits else 2]]
        lights, tip = panel.lights(leaf), panel.tip(leaf)
        for mark in marks:
            mark.tags, mark.lights, mark.tip = [panel.tag(leaf)], lights, tip
            mark.action = selecting(leaf)
        return marks


def selecting(word: int) -> Action:
    """The click that traces a word."""
    return Action("select", word, "Click to trace the path")
