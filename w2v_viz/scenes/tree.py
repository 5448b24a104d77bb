"""The panel that draws a Huffman tree, or any of its subtrees, folded to fit.

    panel = TreePanel(tree, words, counts=False)        # once for a scene: it keeps its layouts
    drawing = panel.fit(Box(300, 40, 320, 300), follow=word)
    marks = panel.marks(drawing, lit=word)              # the path down to that node is lit
    drawing.boxes[node]                                 # to put more beside a visible node

Nodes are numbered as in `engine.huffman`: the words, then V + row for each row of syn1.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from w2v_viz.engine.huffman import Tree
from w2v_viz.scenes.marks import Box, Line, Mark, Shape
from w2v_viz.scenes.theme import SMALL, pale
from w2v_viz.scenes.tree_layout import Kind, Layout, Plan, Spot
from w2v_viz.scenes.typeset import Rich, Span, fit, numeral, plain, symbol, width


class Drawing(NamedTuple):
    """A plan on the canvas: one box for each of its spots."""

    plan: Plan
    places: list[Box]

    @property
    def boxes(self) -> dict[int, Box]:
        """The box of each visible node."""
        pairs = zip(self.plan.spots, self.places, strict=True)
        return {spot.node: box for spot, box in reversed(list(pairs))}


def amount(count: int) -> str:
    """A count, exact unless it would be too wide for a node."""
    return f"{count:,}" if count < 10**8 else numeral(f"{count:.3e}")


class TreePanel:
    """Draws one tree at one text size.

    counts       inner nodes show their counts; otherwise their rows of syn1, as "n5"
    names        inner nodes show their rows before their counts, as "n5 12"
    leaf_counts  leaves show their counts too; by default, as `counts`
    noun         what a leaf is
    colors       of the leaves and of the inner nodes
    """

    def __init__(
        self,
        tree: Tree,
        words: Sequence[str],
        *,
        size: float = 13,
        counts: bool = True,
        names: bool = False,
        leaf_counts: bool | None = None,
        noun: str = "word",
        colors: tuple[str, str] = ("ink", "muted"),
    ) -> None:
        self.tree, self.words, self.size, self.noun, self.colors = tree, words, size, noun, colors
        self.counts, self.leaf_counts = counts, counts if leaf_counts is None else leaf_counts
        self.names = names
        self.height = round(1.75 * size - 3)  # of a node
        self.margin = max(3, size - 10)  # between neighbours
        self.bit_size = max(SMALL, size - 4)
        self.pitch = self.height + self.bit_size + 3  # the least between levels that carry bits
        self.layout = Layout(tree, lru_cache(4096)(self._measure))
        self._label = lru_cache(1024)(self._lettered)
        self.lights, self.tip = lru_cache(1024)(self._lights), lru_cache(1024)(self._tip)

    def name(self, node: int) -> str:
        """A leaf's word, or "n5" for the owner of row 5 of syn1."""
        row = node - self.tree.leaves
        return symbol(self.words[node]) if row < 0 else f"n{row}"

    def tag(self, node: int) -> str:
        """The tag of a node and of the edge above it: "word:3" or, by row of syn1, "node:5"."""
        row = node - self.tree.leaves
        return f"word:{node}" if row < 0 else f"node:{row}"

    def _lights(self, node: int) -> tuple[str, ...]:
        """The tags of a node and of the path down to it."""
        return tuple(map(self.tag, self.layout.lineage(node)))

    def _tip(self, node: int, code: bool = True) -> str:
        """A node's count and row of syn1; for a leaf, with `code`, its code and path."""
        lines = [self.name(node), f"count {self.tree.nodes.counts[node]:,}"]
        if node >= self.tree.leaves:
            lines[0] += f": row {node - self.tree.leaves} of syn1"
            lines.append(f"{self.layout.size(node):,} {self.noun}s below it")
        elif code:
            rows = ", ".join(map(str, self.tree.path(node)))
            lines += [f"code {self.tree.code(node)}", f"syn1 rows {rows}"]
        return "\n".join(lines)

    def levels(self, height: float) -> int:
        """How many levels fit in a height."""
        return 1 + int((height - self.height) // self.pitch)

    def fit(self, box: Box, follow: int | None = None, fill: bool = True) -> Drawing:
        """The whole tree in a box, with the way to the node `follow` open.

        Without `fill`, all that branches off that way stays folded.
        """
        room = (self.layout.root, box.w, self.levels(box.h))
        plan = self.layout.plan(*room) if fill else None
        if plan is None or (follow is not None and not plan.shows(follow)):
            plan = self.layout.plan(*room, follow, fill)
        pitch = min((box.h - self.height) / (plan.levels - 1), 3.2 * self.height)
        spread = max(1, min(box.w / plan.width, 1.7))
        top = box.y + (box.h - self.height - pitch * (plan.levels - 1)) / 2 * plan.whole
        return self.place(plan, box.centre - spread * plan.width / 2, top, pitch, spread)

    def place(self, plan: Plan, x: float, y: float, pitch: float, spread: float = 1) -> Drawing:
        """A plan with its top left at (x, y) and its levels `pitch` apart."""
        places = []
        for spot in plan.spots:
            w = spot.w - self.margin
            places.append(Box(x + spread * spot.x - w / 2, y + pitch * spot.level, w, self.height))
        return Drawing(plan, places)

    def marks(
        self,
        drawing: Drawing,
        *,
        lit: int | None = None,
        rows: bool = False,
        bits: bool = True,
        strong: Mapping[int, str] | None = None,
    ) -> list[Mark]:
        """Edges, bits and nodes. A node's key is "tree:" and its number.

        lit     the path down to this node is drawn in the "path" colour
        rows    the lit inner nodes show their rows of syn1 in place of their counts
        strong  {node: colour} of the nodes to fill solidly
        """
        spots, places = drawing.plan.spots, drawing.places
        line = set() if lit is None else set(self.layout.lineage(lit))
        edges: list[Mark] = []
        labels: list[Mark] = []
        for spot, box in zip(spots, places, strict=True):
            on = spot.node in line
            stub = spot.parent >= 0 and spots[spot.parent].node == spot.node
            key = f"tree:{spot.node}" + ":fold" * stub
            solid = "" if stub else (strong or {}).get(spot.node, "")
            shape = self._node(key, spot, box, on, rows, solid, bits)
            labels.append(shape)
            if spot.kind == "gap":
                below = next(s.node for s in spots if s.level == spot.level + 1)
                hidden = self.layout.lineage(below, spot.node)[:-1]
                shape.label = f"+{len(hidden)} forks"
                shape.tip = "Folded: " + ", ".join(map(self.name, hidden))
            if spot.parent < 0:
                continue
            above, tags = places[spot.parent], [self.tag(spot.node)]
            lean = max(-1, min(1, (box.centre - above.centre) / 16)) * self.height / 4
            x0, y0, x1, y1 = above.centre + lean, above.y + above.h, box.centre, box.y
            edges.append(
                Line(f"{key}:edge", [(x0, y0), (x1, y1)], color="path" if on else "faint",
                     width=3 if on else 1.5, dash=stub, tags=tags)
            )  # fmt: skip
            if bits and not stub:
                d, bit = self.bit_size + 2, str(self.tree.nodes.bits[spot.node])
                labels.append(
                    Shape(f"{key}:bit", (x0 + x1 - d) / 2, (y0 + y1 - d) / 2, d, d, bit,
                          ellipse=True, fill="path" if on else "paper", size=self.bit_size,
                          color="paper" if on else "muted", bold=True, tags=tags)
                )  # fmt: skip
        return edges + labels

    def _node(
        self, key: str, spot: Spot, box: Box, on: bool, rows: bool, solid: str, coded: bool
    ) -> Shape:
        node, kind = spot.node, spot.kind
        hue = "path" if on else self.colors[kind != "leaf"]
        renamed = on and rows and kind == "inner" and not self.names
        label = self.name(node) if renamed else self._label(node, kind)
        shape = Shape(
            key, *box, label, size=self.size, tags=[self.tag(node)], lights=self.lights(node),
            tip=self.tip(node, coded), fill=pale(hue), stroke=hue, stroke_width=2 if on else 1,
            radius=4 if kind == "leaf" else self.height / 2,
        )  # fmt: skip
        if kind in ("fold", "gap"):
            shape.fill, shape.dash, shape.size, shape.radius = "paper", True, self.bit_size, 4
            shape.color, shape.stroke = ("path", "path") if on else ("muted", "faint")
        if solid:
            shape.fill, shape.stroke, shape.color = solid, solid, "paper"
            shape.label = label if renamed else self._label(node, kind, "")
        return shape

    def _lettered(self, node: int, kind: Kind, count_color: str = "muted") -> Rich:
        count = amount(int(self.tree.nodes.counts[node]))
        if kind == "leaf":
            name = Span(plain(fit(self.name(node), 7 * self.size, self.size, True)), bold=True)
            return [name, Span(f" {count}", count_color)] if self.leaf_counts else name
        if kind == "inner" and self.names:
            return [Span(self.name(node), bold=True), Span(f" {count}", count_color)]
        if kind == "inner":
            return count if self.counts else self.name(node)
        return f"+{self.layout.size(node):,} {self.noun}s" if kind == "fold" else "+00 forks"

    def _measure(self, node: int, kind: Kind) -> float:
        size = self.bit_size if kind in ("fold", "gap") else self.size
        needed = width(self._label(node, kind), size)
        if kind == "inner":
            needed = max(needed, width(self.name(node), size))
        return max(needed + 0.7 * size, 1.2 * self.height) + self.margin
