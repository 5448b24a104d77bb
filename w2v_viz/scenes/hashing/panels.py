"""What stands above and below the slots: the words, the hash's arithmetic, and the costs."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from w2v_viz.engine.hashing import BASE
from w2v_viz.engine.steps import hashing as steps
from w2v_viz.scenes.marks import Line, Mark, Shape, Text
from w2v_viz.scenes.parts import heading, note, paragraph
from w2v_viz.scenes.theme import LARGE, MARGIN, NORMAL, SMALL, WIDTH, pale
from w2v_viz.scenes.typeset import Rich, Span, sup, width, word

TOP, HEIGHT = 46, 132  # of the two cards
SPLIT = 424  # where the right card begins
BARS = 8  # of the histogram; the last takes all longer searches
QUEUE = 7  # words on a page of a long queue
CELLS = 9  # bytes on a page of a long word

InSearch = steps.Byte | steps.Home | steps.Probe | steps.Wrap


def queue(
    title: str, words: Sequence[str], done: int, current: int | None, search: steps.Search | None
) -> list[Mark]:
    """The words in turn, of which the first `done` are behind us. A long list is folded."""
    shown, widest = range(len(words)), 110
    if len(words) > 24 or sum(_chip(text, widest) + 5 for text in words) > WIDTH - 96:
        first = min(done if current is None else current, len(words) - 1) // QUEUE * QUEUE
        shown, widest = shown[first : first + QUEUE], 80
    marks: list[Mark] = [heading("queue", MARGIN, 20, title)]
    x = 76.0
    if shown.start:
        marks.append(note("queue:before", x, 20, f"+{shown.start:,} before"))
        x += 100
    for i in shown:
        w = _chip(words[i], widest)
        chip = Shape(f"{title}:{i}", x, 7, w, 26, word(words[i]).text, radius=13, tip=words[i])
        if i == current:
            chip.fill, chip.stroke, chip.color, chip.bold = pale("pivot"), "pivot", "pivot", True
        elif i < done:
            chip.color = "muted"
        else:
            chip.fill, chip.stroke = "paper", "faint"
        if title == "Insert":
            chip.tags = [f"word:{i}"]
        elif i == current and search and search.word is not None:
            chip.tags = [f"word:{search.word}"]
        marks.append(chip)
        x += w + 5
    if shown.stop < len(words):
        marks.append(note("queue:after", x + 4, 20, f"+{len(words) - shown.stop:,} more"))
    return marks


def letters(event: InSearch) -> list[Mark]:
    """The word's letters over their UTF-8 bytes, with the one being hashed lit."""
    search = event.search
    n = len(search.spelling)
    now = event.index if isinstance(event, steps.Byte) else n
    first = min(now, n - 1) // CELLS * CELLS
    shown = range(first, min(n, first + CELLS))
    pitch = min(56, 368 / min(n, CELLS))
    left = MARGIN + 12 + (368 - pitch * min(n, CELLS)) / 2
    part = f": {first + 1} to {shown.stop} of {n:,}" if n > CELLS else ""
    marks = _card("left", MARGIN, SPLIT - 16 - MARGIN, f"Letters and their UTF-8 bytes{part}")

    sizes = [len(letter.encode("utf-8", "surrogatepass")) for letter in search.text]
    for letter, size, stop in zip(search.text, sizes, accumulate(sizes), strict=True):
        a, b = max(stop - size, first), min(stop, shown.stop)
        if a < b:
            lit = a <= now < b
            marks.append(
                Shape(f"letter:{a - first}", left + (a - first) * pitch + 2, TOP + 34,
                      (b - a) * pitch - 4, 52, word(letter).text, size=26, bold=True, radius=6,
                      fill=pale("pivot") if lit else "paper", stroke="pivot" if lit else "rule",
                      stroke_width=1 + lit, color="pivot" if a <= now else "muted")
            )  # fmt: skip
    for i in shown:
        marks.append(
            Shape(f"byte:{i - first}", left + (i - first) * pitch + 2, TOP + 92, pitch - 4, 26,
                  str(search.spelling[i]), bold=i == now, fill="pivot" if i == now else "",
                  color="paper" if i == now else "ink" if i < now else "muted")
        )  # fmt: skip
    return marks


def arithmetic(event: InSearch, size: int) -> list[Mark]:
    """The latest line of the hash, and the home slot once it is known."""
    search, hashing = event.search, isinstance(event, steps.Byte)
    i = event.index if isinstance(event, steps.Byte) else len(search.spelling) - 1
    before, byte, after = search.hashes[i - 1] if i else 0, search.spelling[i], search.hashes[i]
    overflow: Rich = [" (mod 2", sup(64), ")"] if BASE * before + byte != after else ""
    home: Rich = f"h mod {size:,}"
    if not hashing:
        home = [home, " = ", Span(f"{search.home:,}", "accent", True)]
    rows: list[tuple[str, Rich]] = [
        ("h =", [f"{BASE} × {before:,} + ", Span(str(byte), "pivot", True)]),
        ("=", [Span(f"{after:,}", bold=True), overflow]),
        ("home =", home),
    ]
    return _formulas("From bytes to a slot", rows, faded=2 if hashing else None)


def recipe(size: int) -> list[Mark]:
    """The two cards while no single word is being hashed."""
    why = (
        "The trainer needs the number of every word that it reads. Comparing it with each known "
        "word would be slow, so the spelling itself says where to look."
    )
    rows: list[tuple[str, Rich]] = [
        ("h =", [f"{BASE} × h + ", Span("byte", "pivot", True), "   for each byte, from h = 0"]),
        ("home =", f"h mod {size:,}"),
        ("next =", f"(slot + 1) mod {size:,}   if a slot is taken"),
    ]
    return [
        *_card("left", MARGIN, SPLIT - 16 - MARGIN, "Why a hash table"),
        *paragraph("why", MARGIN + 12, TOP + 48, 368, why, size=15),
        *_formulas("From bytes to a slot", rows),
    ]


def histogram(words: np.ndarray) -> list[Mark]:
    """How many words need one probe, two probes, and so on."""
    marks = _card("left", MARGIN, SPLIT - 16 - MARGIN, "Words, by the probes needed to find them")
    floor = TOP + HEIGHT - 24
    for i, count in enumerate(words.tolist()):
        x, h = MARGIN + 35 + 46 * i, max(1, 60 * count / words.max())
        color = "faint" if not count else "negative" if i else "path"
        marks += [
            Shape(f"bar:{i}", x - 17, floor - h, 34, h, fill=color, radius=2),
            Text(f"bar:{i}:n", x, floor - h - 9, f"{count:,}", size=SMALL, anchor="middle"),
            note(f"bar:{i}:probes", x, floor + 12, f"{i + 1}{'+' * (i + 1 == BARS)}", "middle"),
        ]  # fmt: skip
    return marks


def theory(load: float) -> list[Mark]:
    """Knuth's estimates for linear probing, which hold for large tables that are not full."""
    rows: list[tuple[str, Rich]] = [("load α =", f"{load:.3g}")]
    if load < 1:
        hit, miss = ((1 + 1 / (1 - load) ** power) / 2 for power in (1, 2))
        rows += [
            ("present:", ["½ (1 + 1 / (1 − α)) = ", Span(f"{hit:,.2f}", "path", True)]),
            ("absent:", ["½ (1 + 1 / (1 − α)²) = ", Span(f"{miss:,.2f}", "accent", True)]),
        ]
    else:
        rows.append(("absent:", "every slot, as none is empty"))
    return _formulas("Probes to expect in a large table with a random hash", rows)


def costs(stored: int, size: int, probes: int) -> list[Mark]:
    """The load factor, as a gauge, and the mean probes of the words so far."""
    y, left, w = 426, 330, 190
    load: Rich = [f"load = {stored:,} / {size:,} = ", Span(f"{stored / size:.3g}", bold=True)]
    mean = Span(f"{probes / stored:.2f}" if stored else "–", bold=True)
    ratio = f"{probes:,} / {stored:,} = " if stored else ""
    limit = left + 0.7 * w
    return [
        Text("load", left - 12, y, load, anchor="end"),
        Shape("load:all", left, y - 6, w, 12, fill="rule", radius=3),
        Shape("load:taken", left, y - 6, max(0.5, w * stored / size), 12, radius=3,
              fill="negative" if stored > 0.7 * size else "path"),
        Line("load:limit", [(limit, y - 9), (limit, y + 9)], color="ink"),
        note("load:limit:name", limit, y - 17, "0.7", "middle",
             tip="word2vec.c keeps the load under 0.7"),
        Text("probes", left + w + 32, y, [f"mean probes = {ratio}", mean]),
    ]  # fmt: skip


def _card(key: str, x: float, w: float, title: str) -> list[Mark]:
    return [
        Shape(f"card:{key}", x, TOP, w, HEIGHT, radius=8),
        heading(f"card:{key}:title", x + 12, TOP + 17, title, w - 24),
    ]


def _formulas(title: str, rows: list[tuple[str, Rich]], faded: int | None = None) -> list[Mark]:
    marks = _card("right", SPLIT, WIDTH - MARGIN - SPLIT, title)
    for i, (name, formula) in enumerate(rows):
        y, color = TOP + 48 + 30 * i, "muted" if i == faded else "ink"
        marks += [
            Text(f"name:{i}", SPLIT + 78, y, name, size=LARGE, anchor="end", color=color),
            Text(f"formula:{i}", SPLIT + 86, y, formula, size=LARGE, color=color, max_width=348),
        ]
    return marks


def _chip(text: str, widest: float) -> float:
    return min(widest, width(word(text), NORMAL) + 20)
