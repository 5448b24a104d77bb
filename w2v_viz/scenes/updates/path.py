"""The target's path, a fork a line. What branches off is folded, and it all sums to 1."""

from w2v_viz.scenes.marks import Line, Mark, Shape, Text
from w2v_viz.scenes.parts import note
from w2v_viz.scenes.theme import SMALL
from w2v_viz.scenes.typeset import Rich, Span, fit, symbol, width
from w2v_viz.scenes.updates.folding import LEAF, Page
from w2v_viz.scenes.updates.moment import Moment
from w2v_viz.scenes.updates.numbers import about, percent
from w2v_viz.scenes.wording import many

SPREAD = 8  # from the middle of the column to a left or a right child


def path(m: Moment, page: Page) -> list[Mark]:
    x, at, tree = m.x, m.stage.columns, m.stage.trace.vocabulary.tree
    middle = (at.words + at.end) / 2
    depths = {x.nodes if k == LEAF else k: y for k, y in page.middles.items() if k < x.nodes}
    edges: list[Mark] = []
    nodes: list[Mark] = []

    def side(depth: int) -> int:
        """-1 if the path's node at this depth is a left child, 1 if a right, 0 for the root."""
        return 1 - 2 * int(x.labels[depth - 1]) if depth else 0

    for depth, y in depths.items():
        known = depth <= m.scored and m.projected
        on_path = x.target if depth == x.nodes else tree.leaves + int(x.rows[depth])
        share = x.reach[depth] if known else None
        nodes += m.kept(_node, on_path, middle, side(depth), y, share, True, depth == m.k)
        if depth:
            other = int(tree.children[x.rows[depth - 1], x.labels[depth - 1]])
            share = x.reach[depth - 1] - x.reach[depth] if known else None
            nodes += m.kept(_node, other, middle, -side(depth), y, share, False, False)
            parent = middle + SPREAD * side(depth - 1), y - page.pitch
            off, on = ((middle + SPREAD * way * side(depth), y) for way in (-1, 1))
            edges += [
                Line(f"edge:off:{depth}", [parent, off], width=1.25),
                Line(f"edge:on:{depth}", [parent, on], color="path", width=3 if known else 1.25),
            ]
    if depths and (first := min(depths)) > 1:
        gone = f"{percent(1 - x.reach[first - 1])} turned off above"
        y = depths[first] - page.pitch
        nodes.append(note("turned", at.end - 2, y, gone, "end"))
        edges = edges[2:]
    return edges + nodes


def _node(
    m: Moment, node: int, middle: float, side: int, y: float, share: float | None, lit: bool,
    current: bool,
) -> list[Mark]:  # fmt: skip
    """A dot, and beside it the node's name and the chance of getting there."""
    stage = m.stage
    row = node - len(stage.words)
    tags = (f"word:{node}" if row < 0 else f"node:{row}",)
    color = ("path" if row >= 0 else stage.target_role) if lit else "muted"
    chance = "" if share is None else percent(share)
    room = (stage.columns.end - stage.columns.words) / 2 - SPREAD - 8
    free = room - width(chance, SMALL, lit) - 4
    if row < 0:
        name = tip = symbol(stage.words[node])
    else:
        count = int(stage.leaves[row])
        tip = f"Row {row:,} of syn1, above {many(count, 'word')}: {stage.some_words(node)}"
        names = [f"n{row}"] if lit else [f"{about(count)} words", f"+{about(count)}"]
        name = next((name for name in names if width(name, SMALL, lit) <= free), names[-1])
    label: list[Rich] = [fit(Span(name, color, lit), free, SMALL), " " * bool(chance)]
    label.append(Span(chance, "ink", lit))
    x, radius = middle + SPREAD * side, 5.5 if current else 4 if lit else 3
    tip += f"\nP = {chance}" * bool(chance)
    return [
        Shape(f"dot:{node}", x - radius, y - radius, 2 * radius, 2 * radius, ellipse=row >= 0,
              radius=1, fill=color if lit else "faint", tags=tags, tip=tip),
        Text(f"node:{node}", x + (-8 if side < 0 else 8), y, label,
             size=SMALL, anchor="end" if side < 0 else "start", tags=tags, tip=tip),
    ]  # fmt: skip
