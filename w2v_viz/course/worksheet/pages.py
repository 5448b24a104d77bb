"""The two sides of a worksheet, with or without their answers."""

from collections.abc import Iterable

from w2v_viz.course.worksheet.layout import ANSWER, HEIGHT, LEFT, Answer, Page
from w2v_viz.course.worksheet.problems import ALPHA, DIGITS, SLOTS, Hashing, Problems
from w2v_viz.engine.hashing import BASE, EMPTY
from w2v_viz.engine.steps.codebook import Codebook
from w2v_viz.scenes.marks import Box, Text
from w2v_viz.scenes.tree import TreePanel
from w2v_viz.scenes.typeset import Rich, Span, number, symbol, word

SIDES = 2
# How far a student who rounds at every step can end from the key.
SLACK, LOSS_SLACK = 0.005, 0.02

Row = list["Rich | Answer"]


def side(problems: Problems, index: int, key: bool) -> Page:
    """The front (0) or the back (1) of a sheet, or of its key."""
    page, name = Page(key), f"{'key to sheet' if key else 'sheet'} {problems.seed}"
    if index == 0:
        page.title(f"word2vec by hand: {name}")
        _huffman(page, problems.huffman)
        _hashing(page, problems.hashing)
    else:
        _update(page, problems)
    footer = f"{name.capitalize()}, page {index + 1} of {SIDES}"
    page.marks.append(Text("", LEFT, HEIGHT + 10, footer, color="muted", size=12))
    return page


def _huffman(page: Page, book: Codebook) -> None:
    page.heading("1. A Huffman tree")
    page.text(
        "Join the two trees with the smallest counts until one is left. Put the smaller on the "
        "left, with bit 0, and the larger on the right, with bit 1. A word's code is the bits "
        "from the root down to it."
    )
    rows: list[Row] = [
        ["word", *map(word, book.words)],
        ["count", *(f"{count:,}" for count in book.counts)],
        ["code", *(Answer(book.code(text)) for text in book.words)],
    ]
    page.table([1] + [2] * len(book.words), rows)
    box = page.room(350, "The tree")
    if page.key:
        panel = TreePanel(book.tree, book.words, size=14, colors=(ANSWER, ANSWER))
        page.marks += panel.marks(panel.fit(Box(box.x + 8, box.y + 8, box.w - 16, box.h - 16)))
    bits, total = int(book.lengths @ book.counts), int(book.counts.sum())
    page.question(
        "Mean code length, weighted by the counts:",
        f"{bits:,} / {total:,} = {book.mean_length:.3f} bits",
        room=28,
    )


def _hashing(page: Page, hashing: Hashing) -> None:
    table, absent = hashing.table.table, hashing.absent
    page.heading("2. A hash table")
    page.text(
        f"Start at 0, and for each byte set hash = {BASE} × hash + byte. The home slot is hash mod "
        f"{SLOTS}. If a slot holds another word, try the next one; after slot {SLOTS - 1} comes "
        "slot 0. Each slot that you look at is one probe. Work down the list, and fill in the "
        "table of slots as you go." + " Long words are cut short." * hashing.cut
    )
    rows: list[Row] = [["", "bytes", "hash", "home slot", "probes", "ends in slot"]]
    for verb, words, tape in (
        ("insert ", table.words, table.inserts),
        ("look up ", [absent], table.look_up([absent])),
    ):
        read = 0
        for text, home, probes in zip(words, tape.homes, tape.probes, strict=True):
            read += len(text.encode())
            end = f"{(home + probes - 1) % SLOTS}" + ", not found" * (text == absent)
            answers = map(Answer, [f"{tape.hashes[read - 1]:,}", f"{home}", f"{probes}", end])
            rows.append([[verb, word(text)], ", ".join(map(str, text.encode())), *answers])
    page.table([3, 4, 4.5, 2, 2, 3], rows, height=32)
    held = ["(empty)" if i == EMPTY else symbol(table.words[i]) for i in table.slots.tolist()]
    page.table([1] * SLOTS, [[f"slot {i}" for i in range(SLOTS)], list(map(Answer, held))])


def _update(page: Page, problems: Problems) -> None:
    x, words = problems.update, problems.huffman.words
    inputs, target = [word(words[i]) for i in x.inputs], word(words[x.target])
    page.heading("3. One update of CBOW")
    if x.nodes:
        names: list[Rich] = ["root", "second fork", "third fork"]
        task: Rich = [
            "The outputs are the forks on the way down to ", target, " in your tree of part 1. "
            "A fork's label is 1 if the way goes left there, and 0 if it goes right.",
        ]  # fmt: skip
    else:
        names = [word(words[row]) for row in x.rows]
        task = [
            "The outputs are the pivot, with label 1, and the negatives ", names[1], " and ",
            names[2], ", with label 0.",
        ]  # fmt: skip
    page.text(
        "The context words ", inputs[0], " and ", inputs[1], " predict the pivot ", target, ". ",
        task, f" The learning rate is α = {ALPHA}. Round to {DIGITS} decimals.",
    )  # fmt: skip
    page.table([1, 1], [["context word", "its vector v"], *_beside(inputs, map(_pair, x.v_before))])
    page.question([_part(1), "h, the mean of the two vectors v:"], _pair(x.h))

    page.y += 14
    page.text(_part(2), "Score each output. The sigmoid is σ(f) = 1 / (1 + exp(−f)).")
    head: Row = ["output", "its vector u", "label", "f = h · u", "p = σ(f)", "g = α (label − p)"]
    scores = [[f"{label}" for label in x.labels], [number(f, 2) for f in x.f]]
    scores += [[number(value, DIGITS) for value in values] for values in (x.p, x.g)]
    columns: list[Iterable[Answer]] = [map(Answer, column) for column in scores]
    page.table([3, 3, 2, 3, 3, 4], [head, *_beside(names, map(_pair, x.u_before), *columns)], 40)

    page.text(_part(3), "Find each output's pull g × u on the context, and then move the output.")
    vectors = (x.g[:, None] * x.u_before, x.steps, x.u_after)
    columns = [[Answer(_pair(row, DIGITS)) for row in rows] for rows in vectors]
    head = ["output", "g × u, with the old u", "g × h", "new u = u + g × h"]
    page.table([3, 5, 5, 5], [head, *_beside(names, *columns)], 40)
    page.question([_part(4), "e, the sum of the pulls:"], _pair(x.e, DIGITS))

    page.y += 14
    page.text(_part(5), "Move the context. Each word gets all of e, not half of it.")
    moved = (Answer(_pair(row, DIGITS)) for row in x.v_after)
    page.table([1, 1], [["context word", "new v = v + e"], *_beside(inputs, moved)], 40)
    page.text(_part(6), "An output's loss is −ln p if its label is 1, and otherwise −ln(1 − p).")
    losses = " + ".join(number(loss, DIGITS) for loss in x.losses)
    page.question("The sum of the three losses:", f"{losses} ≈ {x.loss:.{DIGITS}f}", room=26)
    page.y += 16
    if page.key:
        page.text(
            f"A student who rounds at each step comes within {SLACK} of these numbers, and within "
            f"{LOSS_SLACK} of the loss.",
            color=ANSWER,
        )
    else:
        page.room(HEIGHT - page.y - 10, "Working")


def _part(place: int) -> Span:
    return Span(f"3.{place}  ", bold=True)


def _pair(vector: Iterable[float], digits: int = 1) -> str:
    return f"({', '.join(number(round(float(value), digits), digits) for value in vector)})"


def _beside(*columns: Iterable[Rich | Answer]) -> list[Row]:
    return [list(row) for row in zip(*columns, strict=True)]
