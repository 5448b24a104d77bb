"""The lower half: the exact shares over the table of slots, or the two tables compared."""

from w2v_viz.engine.noise import Noise
from w2v_viz.scenes.marks import Line, Mark, Shape, Text
from w2v_viz.scenes.parts import heading, note
from w2v_viz.scenes.theme import MARGIN, NORMAL, SMALL, pale
from w2v_viz.scenes.typeset import symbol
from w2v_viz.scenes.unigram.layout import LEFT, RIGHT, Layout
from w2v_viz.scenes.wording import figures, many

SHARES, TABLE, LENS = 284, 302, 346  # the top of each strip
NAMES, ACROSS = LEFT - 8, RIGHT - LEFT
CELLS = 120  # a larger table is drawn as bands
OPEN = 9  # slots under the lens


def shares(result: Noise, layout: Layout, summed: int) -> list[Mark]:
    """The line from 0 to 1, cut at the cumulative share of each of the first `summed` words."""
    marks: list[Mark] = [
        note("shares", NAMES, SHARES + 7, "exact shares", "end"),
        Shape("shares:all", LEFT, SHARES, ACROSS, 14, radius=0),
    ]
    for column in layout.columns:
        w = column.start
        if w < summed:
            start, stop = result.cumulative[w - 1] if w else 0, result.cumulative[column[-1]]
            marks.append(_piece(f"share:{w}", start, stop, SHARES, 14, layout, w))
    return marks


def table(result: Noise, layout: Layout, filled: int) -> list[Mark]:
    """The table, to the same scale, with its first `filled` slots in their words' colours."""
    size = result.size
    marks: list[Mark] = [
        note("table", NAMES, TABLE + 13, "table", "end"),
        Shape("table:all", LEFT, TABLE, ACROSS, 26, radius=0),
    ]
    if size <= CELLS:
        for slot, w in enumerate(result.table.tolist()):
            cell = _piece(f"slot:{slot}", slot / size, (slot + 1) / size, TABLE, 26, layout, w)
            cell.tip = f"slot {slot}: {layout.words[w] if slot < filled else 'empty'}"
            if slot >= filled:
                cell.fill, cell.tags = "rule", ()
            marks.append(cell)
        return marks
    for column in layout.columns:
        w = column.start
        start, stop = result.edges[w], min(filled, result.edges[column.stop])
        if start < stop:
            band = _piece(f"band:{w}", start / size, stop / size, TABLE, 26, layout, w)
            band.tip = f"{band.tip}: slots {start:,} to {stop - 1:,}"
            marks.append(band)
    return marks


def lens(result: Noise, layout: Layout, filled: int, slot: int, lit: bool) -> list[Mark]:
    """The slots around one of them, large enough to read."""
    n = min(OPEN, result.size)
    first, pitch = min(max(0, slot - n // 2), result.size - n), ACROSS / n
    a, b = (LEFT + ACROSS * edge / result.size for edge in (first, first + n))
    funnel = [(a, TABLE + 27), (b, TABLE + 27), (RIGHT, LENS - 1), (LEFT, LENS - 1)]
    marks: list[Mark] = [
        Line("lens:funnel", funnel, color="", fill="rule"),
        note("lens", NAMES, LENS + 16, "close up", "end"),
        note("lens:slots", NAMES, LENS + 43, "slot", "end"),
    ]
    for i, w in enumerate(result.table[first : first + n].tolist()):
        at, x = first + i, LEFT + pitch * i
        now, color = lit and at == slot, layout.color(w)
        cell = Shape(f"lens:{at}", x + 1, LENS, pitch - 2, 32, fill="paper", stroke="faint")
        if at < filled:
            cell.label, cell.tags = symbol(layout.words[w]), layout.tags(w)
            cell.fill, cell.color = (color, "paper") if now else (pale(color), color)
            cell.stroke, cell.bold = color, now
        cell.dash = at >= filled
        marks += [
            cell,
            Text(f"lens:{at}:slot", x + pitch / 2, LENS + 43, f"{at:,}", size=SMALL, bold=now,
                 color="ink" if now else "muted", anchor="middle"),
        ]  # fmt: skip
    if lit:
        x = LEFT + ACROSS * slot / result.size
        marks.append(Line("cursor", [(x, SHARES - 4), (x, TABLE + 27)], color="ink", width=2))
    return marks


def comparison(result: Noise) -> list[Mark]:
    """Why the trainer draws from the alias table."""
    missed, w = len(result.words) - result.reached, (RIGHT - MARGIN - 16) / 2
    cards = {
        "word2vec.c's table of slots": [
            f"{many(result.size, 'slot')}, in {_bytes(result.table.nbytes)}",
            f"A word's chance is off by up to {figures(100 * result.error, 2)} points",
            f"{many(missed, 'word')} can never be drawn" if missed else "Each word has a slot",
        ],
        "The trainer's alias table": [
            f"{len(result.words):,} columns, in {_bytes(result.alias.nbytes)}",
            "Each word's chance is exact, but for rounding",
            "A draw still reads only one entry",
        ],
    }
    marks: list[Mark] = []
    for i, (title, lines) in enumerate(cards.items()):
        x = MARGIN + (w + 16) * i
        marks += [
            Shape(
                f"card:{i}", x, SHARES + 2, w, 108, radius=8, fill=pale("path") if i else "panel"
            ),
            heading(f"card:{i}:title", x + 12, SHARES + 20, title),
        ]
        for j, line in enumerate(lines):
            marks.append(Text(f"card:{i}:{j}", x + 12, SHARES + 45 + 23 * j, line, size=NORMAL + 1))
    return marks


def _piece(key: str, a: float, b: float, y: float, h: float, layout: Layout, w: int) -> Shape:
    across = ACROSS * (b - a)
    tags = layout.tags(w)
    return Shape(
        key, LEFT + ACROSS * a, y, max(1.5, across - (across > 3)), h, radius=0, tags=tags,
        fill=layout.color(w) if tags else "faint", tip=layout.words[w] if tags else "folded words",
    )  # fmt: skip


def _bytes(n: int) -> str:
    if n < 1000:
        return f"{n} bytes"
    return f"{figures(n / 1e3)} kB" if n < 1e6 else f"{figures(n / 1e6)} MB"
