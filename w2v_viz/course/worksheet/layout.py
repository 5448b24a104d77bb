"""A printed page as marks, set from the top down. A sheet and its key share one layout."""

from collections.abc import Sequence
from typing import NamedTuple

from w2v_viz.scenes.marks import Box, Line, Mark, Shape, Text
from w2v_viz.scenes.parts import paragraph
from w2v_viz.scenes.theme import WIDTH
from w2v_viz.scenes.typeset import Rich, Span, plain, width

HEIGHT = 1030  # what fits on US Letter, which is shorter than A4
LEFT, INNER = 60, WIDTH - 120
SIZE = 15  # a little over 10 points on paper
ANSWER = "context"


class Answer(NamedTuple):
    """Text that only the key prints."""

    text: str


class Page:
    """Each call adds a block under the last one."""

    def __init__(self, key: bool) -> None:
        self.key, self.y = key, 0.0
        self.marks: list[Mark] = []

    def title(self, title: str) -> None:
        self.marks.append(Text("", LEFT, self.y + 10, title, size=22, bold=True))
        if not self.key:
            self.marks.append(Text("", LEFT + 400, self.y + 14, "Name", color="muted", size=SIZE))
            self._rule(LEFT + 448, self.y + 22)
        self.y += 30

    def heading(self, text: str) -> None:
        self.marks.append(Text("", LEFT, self.y + 24, text, size=18, bold=True))
        self.y += 38

    def text(self, *text: Rich, color: str = "ink") -> None:
        lines = paragraph("", LEFT, self.y + 10, INNER, text, color, SIZE)
        self.marks += lines
        self.y += 1.4 * SIZE * len(lines) + 8

    def question(self, prompt: Rich, answer: str, room: float = 34) -> None:
        """A prompt, and the rest of its line to answer on."""
        x, y = LEFT + width(prompt, SIZE) + 12, self.y + room - 16
        self.marks.append(Text("", LEFT, y, prompt, size=SIZE))
        self._rule(x, y + 10)
        if self.key:
            self.marks.append(Text("", x + 6, y, answer, color=ANSWER, size=SIZE, bold=True))
        self.y += room

    def table(
        self,
        shares: Sequence[float],
        rows: Sequence[Sequence[Rich | Answer]],
        height: float = 34,
    ) -> None:
        """A header and rows, in columns as wide as their `shares` of the page."""
        for i, row in enumerate(rows):
            x, h = float(LEFT), height if i and any(isinstance(c, Answer) for c in row) else 27
            for share, cell in zip(shares, row, strict=True):
                w = INNER * share / sum(shares)
                label: Rich = self._shown(cell) if isinstance(cell, Answer) else cell
                fill = "paper" if i else "panel"
                self.marks.append(
                    Shape(
                        "", x, self.y, w, h, label, fill=fill, stroke="faint", radius=0, size=SIZE
                    )
                )
                x += w
            self.y += h
        self.y += 10

    def room(self, height: float, hint: str) -> Box:
        """A frame to draw or calculate in."""
        box = Box(LEFT, self.y, INNER, height)
        self.marks.append(Shape("", *box, fill="", stroke="faint", radius=0))
        self.marks.append(Text("", LEFT + 8, self.y + 14, hint, color="muted", size=13))
        self.y += height + 10
        return box

    def words(self) -> str:
        """All that is printed, for readers who cannot see the page."""
        texts = [m.text if isinstance(m, Text) else getattr(m, "label", "") for m in self.marks]
        return " ".join(filter(None, map(plain, texts)))

    def _shown(self, answer: Answer) -> Rich:
        return Span(answer.text, ANSWER, bold=True) if self.key else ""

    def _rule(self, x: float, y: float) -> None:
        self.marks.append(Line("", [(x, y), (LEFT + INNER, y)], width=1))
