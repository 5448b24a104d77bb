"""The frames of the finished tree: its bits, each code, and what the codes cost."""

from collections.abc import Mapping

from w2v_viz.engine.steps.codebook import Codebook
from w2v_viz.engine.steps.huffman import Code, Summary
from w2v_viz.scenes.huffman.style import LINE, ROOM, largest_panel, mention
from w2v_viz.scenes.huffman.table import BOTTOM, CodeTable, selecting
from w2v_viz.scenes.marks import Box, Line, Mark, Shape, Text
from w2v_viz.scenes.scene import Frame
from w2v_viz.scenes.theme import LARGE, MARGIN, WIDTH, pale
from w2v_viz.scenes.tree import TreePanel
from w2v_viz.scenes.typeset import Rich, Span, width
from w2v_viz.scenes.wording import many, percent

UPPER, LOWER = 399, 425  # the y of the two lines under the tree


class CodeFrames:
    """The tree beside its table, above a strip that explains the step."""

    def __init__(self, book: Codebook) -> None:
        self.book, depth = book, int(book.lengths.max())

        def fits(panel: TreePanel) -> bool:
            return depth < panel.levels(self.box.h) and panel.fit(self.box).plan.whole

        for split in True, False:  # the table takes a second column only if the tree can spare it
            self.table = CodeTable(book, split)
            self.box = Box(MARGIN, 4, self.table.left - MARGIN - 14, BOTTOM - 4)
            self.panel = largest_panel(book, fits, names=True)
            if self.table.columns == 1 or fits(self.panel):
                break

    def picture(
        self,
        word: int | None = None,
        node: int | None = None,
        *,
        known: int | None = None,
        syn1: bool = False,
        row: bool = True,
    ) -> list[Mark]:
        """The tree, open towards `word` and lit down to `node`; the table, with `known` codes.

        With `syn1`, lit forks show their rows of syn1. Without `row`, the table lights none.
        """
        panel, layout = self.panel, self.panel.layout
        drawing = panel.fit(self.box, word)
        if node is not None and not drawing.plan.shows(node):
            drawing = panel.fit(self.box, node)
        strong = {} if node is None else {node: "path"}
        marks = panel.marks(drawing, lit=node, rows=syn1, strong=strong)
        tips = {f"tree:{s.node}": s.node for s in drawing.plan.spots if s.kind in ("leaf", "fold")}
        for mark in marks:
            if mark.key in tips:
                mark.action = selecting(layout.commonest(tips[mark.key]))
        bits = len(layout.lineage(node)) - 1 if row and node is not None else 0
        known = len(self.book.words) if known is None else known
        rule = Line("rule", [(MARGIN, 382), (WIDTH - MARGIN, 382)], color="rule", width=1)
        return [*marks, *self.table.marks(panel, word, known, bits), rule]

    def label(self) -> Frame:
        """The bits appear on the edges."""
        noun = self.book.noun
        built = ", or go back to watch the merges" * (self.book.tree.pointers is not None)
        caption = (
            f"The finished tree. A {noun}'s code is the bits on the way down to it. The {noun}s "
            f"are all leaves, so no code is the start of another. Step on to fill in the table"
            f"{built}."
        )
        shortest, longest = self.book.lengths.min(), self.book.lengths.max()
        span = f"{shortest} to {longest} bits" if shortest < longest else many(int(longest), "bit")
        codes = len(self.book.words)
        text = f"{many(codes - 1, 'merge')} made {codes:,} codes of {span}:  left = 0,  right = 1"
        formula = Text("formula", WIDTH / 2, (UPPER + LOWER) / 2, text, size=LARGE, anchor="middle")
        return Frame([*self.picture(known=0), formula], caption, LINE["label"])

    def code(self, event: Code, known: int | None = None) -> Frame:
        """One word's path, code and rows of syn1."""
        book, name = self.book, mention(self.panel, event.word, "path")
        share = book.counts[event.word] / book.tree.nodes.counts[-1]
        part = f"has {percent(share)} of all counts"
        if share < 0.001:
            part = f"comes up once in {1 / share:,.0f} {book.noun}s"
        length = len(event.code)
        caption: Rich = [
            name, f" {part} and lies {many(length, 'step')} below the "
            f"root, so its code has {many(length, 'bit')}. To predict it, word2vec asks “left or "
            f"right?” at each fork, and trains {many(length, 'row')} of syn1.",
        ]  # fmt: skip
        marks = self.picture(event.word, event.word, known=known, syn1=True)
        return Frame(marks + self._path(event), caption, LINE["code"])

    def summary(self, event: Summary, focus: int | None) -> Frame:
        """The mean length, between the entropy and the fixed length."""
        noun, total = self.book.noun, int(self.book.tree.nodes.counts[-1])
        mean, saved = event.mean_length, 1 - event.mean_length / event.fixed_length
        gain = f"{saved:.1%} less than" if saved > 1e-12 else "the same as"
        caption: Rich = [
            f"A {noun} of this text takes ", Span(f"{mean:.2f} bits", "path", True),
            f" on average, {gain} with codes of fixed length. No table of codes can beat the "
            f"entropy, {event.entropy:.2f} bits, and Huffman's is always within one bit of it.",
        ]  # fmt: skip
        # The line has no room for the sums of a larger text.
        bits = f" = {round(mean * total):,} / {total:,}" if total < 10**9 else ""
        lines: list[Rich] = [
            ["mean = Σ count × bits / Σ count", bits, " = ", Span(f"{mean:.2f}", "path", True)],
            ["entropy = −Σ p log₂ p = ", Span(f"{event.entropy:.2f}", bold=True),
             ",  with p = count / Σ count"],
        ]  # fmt: skip
        sizes = {"entropy": event.entropy, "Huffman": mean, "fixed length": event.fixed_length}
        marks = self.picture(focus, focus) + comparison(lines, sizes, ".2f")
        return Frame(marks, caption, LINE["summary"])

    def _path(self, event: Code) -> list[Mark]:
        """Each row of syn1 over the bit that is chosen there; the middle folds if it must."""
        marks: list[Mark] = [
            Text("path:rows", MARGIN, UPPER, "syn1 rows", color="muted", bold=True),
            Text("path:code", MARGIN, LOWER, "code", color="muted", bold=True),
        ]
        x, room, length = MARGIN + 76.0, ROOM - 76, len(event.code)
        size = 16 if length * (width(str(event.rows[0]), 16) + 16) <= room else 12
        w = max(width(str(event.rows[0]), size) + size - 2, 2.2 * size)
        fit = int(room // w)
        head = (fit - 2) // 2
        shown = (
            range(length) if length <= fit else [*range(head), -1, *range(length - head, length)]
        )
        for i in shown:
            if i < 0:
                at = x + w - 1, (UPPER + LOWER) / 2
                hidden = f"+{length - 2 * head}"
                marks.append(Text("path:fold", *at, hidden, color="muted", anchor="middle"))
                x += 2 * w
                continue
            tags = [self.panel.tag(self.book.tree.leaves + event.rows[i])]
            marks += [
                Shape(f"path:row:{i}", x, UPPER - 11, w - 3, 22, str(event.rows[i]), size=size,
                      fill=pale("path"), radius=11, tags=tags),
                Shape(f"path:bit:{i}", x, LOWER - 11, w - 3, 22, event.code[i], size=16, bold=True,
                      fill="path", color="paper", tags=tags),
            ]  # fmt: skip
            x += w
        return marks


def comparison(lines: list[Rich], sizes: Mapping[str, float], digits: str) -> list[Mark]:
    """The strip under the tree: two formulas on the left, and a bar for each size in bits."""
    marks: list[Mark] = [
        Text(f"sum:{i}", MARGIN, y, line, size=15, max_width=490)
        for i, (y, line) in enumerate(zip((UPPER, LOWER), lines, strict=True))
    ]
    for i, (name, bits) in enumerate(sizes.items()):
        y, w = 412 + 18 * (i - (len(sizes) - 1) / 2), max(1, 180 * bits / max(sizes.values()))
        ours = name == "Huffman"
        color = "path" if ours else "muted"
        marks += [
            Text(f"size:{name}", 594, y, name, color=color, size=13, anchor="end", bold=ours),
            Shape(f"size:{name}:bar", 602, y - 6, w, 12, fill=color if ours else "faint", radius=2),
            Text(f"size:{name}:bits", 608 + w, y, f"{bits:{digits}} bits", color=color, size=13,
                 bold=ours),
        ]  # fmt: skip
    return marks
