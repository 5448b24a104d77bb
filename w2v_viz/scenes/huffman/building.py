"""The frames in which the tree is built: each comparison, pick and merge, told and drawn."""

from w2v_viz.engine.steps.codebook import Codebook
from w2v_viz.engine.steps.huffman import Building, Compare, Merge, Pick, Skip, Start
from w2v_viz.scenes.huffman.array import CountArray
from w2v_viz.scenes.huffman.forest import Forest
from w2v_viz.scenes.huffman.questions import question
from w2v_viz.scenes.huffman.style import INNER, LEAF, LINE, mention
from w2v_viz.scenes.marks import Line, Mark, Text
from w2v_viz.scenes.scene import Frame
from w2v_viz.scenes.theme import LARGE, MARGIN, WIDTH
from w2v_viz.scenes.typeset import Rich, Span, numeral
from w2v_viz.scenes.wording import many

Event = Start | Compare | Pick | Merge | Skip

_PICKS = (("first", "left", "of all"), ("second", "right", "still waiting"))


class BuildingFrames:
    """The count array above the forest, with the step's arithmetic underneath."""

    def __init__(self, book: Codebook, building: Building, focus: int | None) -> None:
        self.building, self.focus, self.noun = building, focus, book.noun
        self.tree, self.counts = book.tree, book.tree.nodes.counts
        self.forest = Forest(book, building, focus)
        self.array = CountArray(self.forest.panel, building)

    def frame(self, event: Event, asks: bool) -> Frame:
        """An event's frame. If it `asks`, the question is about the next merge."""
        strong: dict[int, str] = {}
        picks = 0
        match event:
            case Start():
                merges, line, told = 0, "start", self._start(event)
            case Skip():
                merges, line, told = event.stop, "skip", self._skip(event)
            case Compare():
                merges, picks, line, told = event.merge, event.bit, "compare", self._compare(event)
                strong = {event.pos1: LEAF, event.pos2: INNER}
            case Pick():
                merges, picks, told = event.merge, event.bit + 1, self._pick(event)
                line = "leaf" if event.node < self.tree.leaves else "inner"
            case Merge():
                merges, line, told = event.merge + 1, "merge", self._merge(event)
                strong = {event.node: "accent"}
        picked = self.tree.children[merges, :picks].tolist() if picks else []
        strong |= dict.fromkeys(picked, "accent")

        caption, formula = told
        marks: list[Mark] = [
            *self.array.marks(merges, picks, strong),
            Line("rule", [(MARGIN, 110), (WIDTH - MARGIN, 110)], color="rule", width=1),
            *(self.forest.bars() if isinstance(event, Start) else ()),
            *self.forest.marks(merges, strong, picked),
            Text("formula", WIDTH / 2, 426, formula, size=LARGE, anchor="middle"),
        ]
        return Frame(marks, caption, LINE[line], question(self.forest, merges) if asks else None)

    def _name(self, node: int) -> Span:
        return mention(self.forest.panel, node)

    def _counted(self, node: int) -> Rich:
        return [self._name(node), f" ({self.counts[node]:,})"]

    def _start(self, event: Start) -> tuple[Rich, Rich]:
        caption = (
            f"Each {self.noun} starts as a tree of its own, sorted by count. Merging the two "
            f"smallest trees again and again buries the rare {self.noun}s deepest, so the common "
            "ones get the short codes."
        )
        merges = many(event.leaves - 1, "merge")
        return caption, f"V = {event.leaves:,} {self.noun}s, so V − 1 = {merges} will make one tree"

    def _skip(self, event: Skip) -> tuple[Rich, Rich]:
        assert self.focus is not None
        merges = event.stop - event.first
        caption: Rich = [
            f"This step stands for {many(merges, 'merge')} of other trees. They came first because "
            "they were no larger than the tree that holds ",
            mention(self.forest.panel, self.focus, "path"),
            ".",
        ]
        left = many(self.tree.leaves - event.stop, "tree")
        return caption, f"{event.stop:,} of {self.tree.leaves - 1:,} merges done, {left} left"

    def _compare(self, event: Compare) -> tuple[Rich, Rich]:
        leaf, inner = self._name(event.pos1), self._name(event.pos2)
        caption: Rich
        if event.count1 == event.count2:
            sign, winner = "=", inner
            caption = [
                "A tie: ", leaf, " and ", inner, f" both count {event.count1:,}. Either would give "
                f"an optimal code. word2vec takes the {self.noun} only if it is strictly smaller, "
                "so ", inner, " wins.",
            ]  # fmt: skip
        else:
            smaller = event.count1 < event.count2
            sign, winner = ("<", leaf) if smaller else (">", inner)
            low, high = (event.pos1, event.pos2)[:: 1 if smaller else -1]
            caption = [
                "Both queues are sorted, so the smallest tree is at one of the two pointers: ",
                self._counted(low), " is smaller than ", self._counted(high), ".",
            ]  # fmt: skip
        formula: Rich = [
            Span(f"count[pos1] = {event.count1:,}", LEAF, True), f"  {sign}  ",
            Span(f"count[pos2] = {event.count2:,}", INNER, True), ",  so take ", winner,
        ]  # fmt: skip
        return caption, formula

    def _pick(self, event: Pick) -> tuple[Rich, Rich]:
        pos1, pos2 = self.building.pointers(event.merge, event.bit)
        empty, is_leaf = self.tree.leaves + event.merge, event.node < self.tree.leaves
        why = "No inner node is waiting, so " if pos2 == empty else ""
        why = f"No {self.noun} is left, so " if pos1 < 0 else why
        order, side, among = _PICKS[event.bit]
        caption: list[Rich] = [
            f"{why}the" if why else "The", f" {order} pick is ", self._counted(event.node),
            f", the smallest tree {among}. It will be the {side} child. ",
        ]  # fmt: skip
        rival = event.pos1 if is_leaf else event.pos2
        if 0 <= rival < empty and self.counts[rival] == event.count:
            rule = "pos1 meets this one first" if is_leaf else "the older node goes first"
            caption += ["It ties with ", self._name(rival), f", which would do as well; {rule}."]
        else:
            caption.append(f"{'pos1' if is_leaf else 'pos2'} moves past it.")
        pointer, hue, old, new = (
            ("pos1", LEAF, pos1, event.pos1) if is_leaf else ("pos2", INNER, pos2, event.pos2)
        )
        move = numeral(f"{pointer}: {old:,} → {new:,}")
        there: Rich = [", at ", self._name(new)] if new >= 0 else ""
        child: Rich = [f"{side} child = ", self._name(event.node), ",   "]
        return caption, [child, Span(move, hue, True), there]

    def _merge(self, event: Merge) -> tuple[Rich, Rich]:
        if event.merge == self.tree.leaves - 2:
            then = "Only this tree is left, so it is the root, and it holds the sum of all counts."
        else:
            then = "No earlier sum is larger, so it joins the end of its queue: no heap is needed."
        caption: Rich = [
            self._name(event.left), " and ", self._name(event.right), " merge into ",
            self._name(event.node), f", which owns row {event.merge} of syn1. {then}",
        ]  # fmt: skip
        parts = f"] = {self.counts[event.left]:,} + {self.counts[event.right]:,} = "
        total = Span(f"{event.count:,}", "accent", True)
        return caption, ["count[", self._name(event.node), parts, total]
