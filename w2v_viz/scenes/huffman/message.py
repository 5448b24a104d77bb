"""The frames in which a message is encoded and decoded, one bit at a time."""

from bisect import bisect_right

from w2v_viz.engine.steps.message import Bit, Message, ReadBit, Saving, WriteBit
from w2v_viz.scenes.huffman.codes import LOWER, UPPER, CodeFrames, comparison
from w2v_viz.scenes.huffman.folding import page
from w2v_viz.scenes.huffman.style import INNER, LEAF, LINE, mention
from w2v_viz.scenes.marks import Mark, Shape, Text
from w2v_viz.scenes.parts import note
from w2v_viz.scenes.scene import Frame
from w2v_viz.scenes.theme import MARGIN, WIDTH, pale
from w2v_viz.scenes.typeset import Rich, Span, numeral, width
from w2v_viz.scenes.wording import many

LEFT, RIGHT = MARGIN + 72, WIDTH - MARGIN - 76  # of both rows; their counters stand to the right


class MessageFrames:
    """The tree and table, above a row of words and a row of bits. Long rows turn pages."""

    def __init__(self, codes: CodeFrames, message: Message) -> None:
        self.codes, self.message, self.panel = codes, message, codes.panel
        self.noun = codes.book.noun
        self.bit_width = max(15, min(26, (RIGHT - LEFT) // len(message.bits)))
        self.widths = {
            word: max(min(width(self.panel.name(word), 15, True), 100) + 10, self.bit_width, 22)
            for word in set(message.words)
        }
        self.pages, used = [0], 0.0
        for position, word in enumerate(message.words):
            used += self.widths[word]
            if used > RIGHT - LEFT:
                self.pages.append(position)
                used = self.widths[word]
        self.pages.append(len(message.words))

    def write(self, event: WriteBit) -> Frame:
        """The encoder walks one edge towards its word."""
        name, code = mention(self.panel, event.word, "path"), self.panel.tree.code(event.word)
        caption: list[Rich] = [
            "Encoding ", name, f": the way to its leaf goes {_side(event)} from ",
            self._from(event), ", so write ", Span(str(event.bit), "path", True), ". ",
        ]  # fmt: skip
        if event.node == event.word:
            caption.append(f"That completes its code, {code[:40]}{'…' * (len(code) > 40)}.")
            if event.position + 1 < len(self.message.words):
                caption.append(" The next code follows with no separator.")
        marks = self.codes.picture(event.word, event.node)
        marks += self._words(event, "message", len(self.message.words), True)
        marks += self._bits(event, event.offset + 1)
        return Frame(marks, caption, LINE["write"])

    def read(self, event: ReadBit) -> Frame:
        """The decoder walks one edge, and outputs a word if that ends at a leaf."""
        caption: list[Rich] = [
            "Decoding: the next bit is ", Span(str(event.bit), "path", True),
            f", so go {_side(event)} from ", self._from(event), ". ",
        ]  # fmt: skip
        found = event.word is not None
        if found:
            caption += [
                "That is a leaf: output ", mention(self.panel, event.node, "path"),
                " and return to the root. No other code starts with these bits, so there is no "
                "need to look ahead.",
            ]  # fmt: skip
        else:
            caption.append(f"That is another fork, so the {self.noun} is not known yet.")
        marks = self.codes.picture(self.message.words[event.position], event.node, row=found)
        marks += self._words(event, "decoded", event.position + found, found)
        marks += self._bits(event, len(self.message.bits))
        return Frame(marks, caption, LINE["found" if found else "read"])

    def saving(self, event: Saving) -> Frame:
        """The message's size against that with codes of fixed length."""
        book, length = self.codes.book, len(self.message.words)
        if event.share > 0:
            verdict = f"a saving of {event.share:.1%}, because common {self.noun}s have short codes"
        elif event.share < 0:
            verdict = f"{-event.share:.1%} more, because this message favours rare {self.noun}s"
        else:
            verdict = "no saving here"
        caption: Rich = [
            "The message is back, whole. It took ", Span(many(event.bits, "bit"), "path", True),
            f" against {event.fixed_bits:,} with codes of fixed length: {verdict}. The decoder "
            "needs the tree as well, which is not counted.",
        ]  # fmt: skip
        share = Span(numeral(f"{event.share:.1%}"), "path", True)
        lines: list[Rich] = [
            f"fixed length = {many(length, self.noun)} × {many(book.fixed_length, 'bit')} = "
            + many(event.fixed_bits, "bit"),
            [f"saving = 1 − {event.bits:,} / {event.fixed_bits:,} = ", share],
        ]
        sizes = {"Huffman": event.bits, "fixed length": event.fixed_bits}
        return Frame(self.codes.picture() + comparison(lines, sizes, ","), caption, LINE["saving"])

    def _from(self, event: Bit) -> Rich:
        parent = int(self.panel.tree.nodes.parents[event.node])
        if parent == self.panel.layout.root:
            return "the root"
        return f"the fork that counts {self.panel.tree.nodes.counts[parent]:,}"

    def _words(self, event: Bit, title: str, known: int, lit: bool) -> list[Mark]:
        words, at = self.message.words, bisect_right(self.pages, event.position)
        marks = _row_ends("words", UPPER, title, event.position + lit, len(words))
        x: float = LEFT
        for position in range(self.pages[at - 1], min(self.pages[at], known)):
            word, now = words[position], position == event.position
            marks.append(
                Shape(f"said:{position}", x, UPPER - 11, self.widths[word] - 2, 22,
                      self.panel.name(word), size=15, bold=True, tags=[self.panel.tag(word)],
                      lights=self.panel.lights(word), color="paper" if now else "ink",
                      fill="path" if now else _shade(position, event))
            )  # fmt: skip
            x += self.widths[word]
        return marks

    def _bits(self, event: Bit, known: int) -> list[Mark]:
        bits = self.message.bits
        marks = _row_ends("bits", LOWER, "bits", event.offset + 1, len(bits))
        shown = page(len(bits), event.offset, (RIGHT - LEFT) // self.bit_width)
        for offset in range(shown.start, min(shown.stop, known)):
            x = LEFT + self.bit_width * (offset - shown.start)
            cell = Shape(
                f"bit:{offset}", x, LOWER - 11, self.bit_width, 22,
                bits[offset], size=15, mono=True, radius=0, fill="panel", color="muted",
            )  # fmt: skip
            if offset == event.offset:
                cell.fill, cell.color, cell.bold = "path", "paper", True
            elif offset < event.offset:
                position = self.message.writing.locate(offset)[0]
                cell.fill, cell.color = _shade(position, event), "ink"
                cell.tags = [self.panel.tag(self.message.words[position])]
            marks.append(cell)
        return marks


def _side(event: Bit) -> str:
    return ("left", "right")[event.bit]


def _shade(position: int, event: Bit) -> str:
    """Finished words take turns in two shades, which their bits share."""
    if position >= event.position:
        return pale("path") if position == event.position else "panel"
    return pale(INNER if position % 2 else LEAF)


def _row_ends(key: str, y: float, title: str, done: int, total: int) -> list[Mark]:
    return [
        Text(f"{key}:title", MARGIN, y, title, color="muted", bold=True),
        note(f"{key}:done", WIDTH - MARGIN, y, f"{done:,} / {total:,}", "end", max_width=72),
    ]  # fmt: skip
