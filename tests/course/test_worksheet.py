"""The key is checked as a marker would: by solving what the sheet prints, in plain Python."""

import heapq
import math
import re
from collections import Counter

import pytest
from pypdf import PdfReader

import w2v_viz as w2v
from tests.course.pdf import words_on
from w2v_viz.course.worksheet.layout import HEIGHT
from w2v_viz.course.worksheet.pages import LOSS_SLACK, SLACK, side
from w2v_viz.scenes.marks import Shape
from w2v_viz.scenes.typeset import plain, width

ODD = ["</script>", "$x$", "<b>", '"a"', "王", "ملك", "я", "é", "a&b", "z" * 60, "猫", "%s"]
SOURCES = {
    "made up": None,
    "story": w2v.builtin("story"),
    "odd words": {word: 3 * i + 1 for i, word in enumerate(ODD)},
}


def table(page, first):
    """The rows of text under the header that starts with `first`."""
    rows = {}
    for mark in page.marks:
        if isinstance(mark, Shape) and mark.radius == 0 and mark.fill:
            rows.setdefault(mark.y, []).append(mark)
    rows = list(rows.values())
    heads = [i for i, row in enumerate(rows) if row[0].fill == "panel"] + [len(rows)]
    texts = [[plain(cell.label) for cell in row] for row in rows]
    at = next(i for i in heads if texts[i][: len(first)] == first)
    return texts[at : heads[heads.index(at) + 1]]


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+\.?\d*", text.replace("−", "-"))]


def huffman(counts):
    heap = [(count, {word: ""}) for word, count in counts.items()]
    seen = list(counts.values())
    heapq.heapify(heap)  # a tie would compare dicts, and raise
    while len(heap) > 1:
        (a, left), (b, right) = heapq.heappop(heap), heapq.heappop(heap)
        codes = {w: "0" + c for w, c in left.items()} | {w: "1" + c for w, c in right.items()}
        heapq.heappush(heap, (a + b, codes))
        seen.append(a + b)
    assert len(set(seen)) == len(seen)
    return heap[0][1]


def update(vs, us, labels, keep=lambda x: x):
    """Every answer of part 3 in the order printed, and the losses. `keep` may round each."""
    h = [(a + b) / 2 for a, b in zip(*vs, strict=True)]
    scores, moves, losses, e = [], [], [], [0, 0]
    for u, label in zip(us, labels, strict=True):
        f = h[0] * u[0] + h[1] * u[1]
        p = keep(1 / (1 + math.exp(-f)))
        g = keep(0.5 * (label - p))
        pull, step = [keep(g * x) for x in u], [keep(g * x) for x in h]
        scores += [label, f, p, g]
        moves += [*pull, *step, u[0] + step[0], u[1] + step[1]]
        e = [e[0] + pull[0], e[1] + pull[1]]
        losses.append(keep(-math.log(p if label else 1 - p)))
    moved = [v[i] + e[i] for v in vs for i in (0, 1)]
    return [*h, *scores, *moves, *e, *moved], [*losses, sum(losses)]


@pytest.fixture(scope="module", params=[(name, hs) for name in SOURCES for hs in (False, True)])
def sheets(request):
    name, hs = request.param
    made = w2v.worksheet(SOURCES[name], copies=15 if SOURCES[name] else 40, seed=100 * hs, hs=hs)
    return [[side(p, i, key) for key in (False, True) for i in (0, 1)] for p in made.sheets]


def codes_of(front):
    words, counts, _ = (row[1:] for row in table(front, ["word"]))
    counts = dict(zip(words, map(int, counts), strict=True))
    return counts, huffman(counts)


def test_the_tree(sheets):
    for front, _, key, _ in sheets:
        counts, codes = codes_of(front)
        assert table(key, ["word"])[2][1:] == [codes[word] for word in counts]
        mean = sum(len(codes[word]) * n for word, n in counts.items()) / sum(counts.values())
        assert f"= {mean:.3f} bits" in key.words()
        nodes = [plain(m.label) for m in key.marks if re.fullmatch(r"tree:\d+", m.key)]
        assert len(nodes) == 11 and {f"{word} {n}" for word, n in counts.items()} < set(nodes)


def test_the_hash_table(sheets):
    for front, _, key, _ in sheets:
        slots, rows = ["(empty)"] * 7, table(front, ["", "bytes"])[1:]
        for row, answers in zip(rows, table(key, ["", "bytes"])[1:], strict=True):
            word = row[0].split()[-1]
            assert numbers(row[1]) == list(word.encode())
            h = sum(byte * 257**i for i, byte in enumerate(reversed(word.encode())))
            probes = next(n for n in range(1, 8) if slots[(h + n - 1) % 7] == "(empty)")
            end, inserts = (h + probes - 1) % 7, row[0].startswith("insert")
            assert word not in slots and h < 10**10
            outcome = f"{end}" if inserts else f"{end}, not found"
            assert answers[2:] == [f"{h:,}", f"{h % 7}", f"{probes}", outcome]
            slots[end] = word if inserts else slots[end]
        assert table(key, ["slot 0"])[1] == slots and probes > 1


def test_the_update(sheets):
    for front, back, _, key in sheets:
        vs = [numbers(row[1]) for row in table(back, ["context word", "its vector v"])[1:]]
        us = [numbers(row[1]) for row in table(back, ["output", "its vector u"])[1:]]
        labels = [1, 0, 0]
        if "forks" in back.words():
            pivot = re.search(r"the pivot (\S+)\. ", back.words())[1]
            labels = [1 - int(bit) for bit in codes_of(front)[1][pivot]]

        def cells(head, skip, key=key):
            return " ".join(cell for row in table(key, head)[1:] for cell in row[skip:])

        def line(prompt, key=key):
            return re.search(rf"{prompt}: (\(.*?\)|.*?≈ \S+)", key.words())[1]

        printed = [
            line("two vectors v"),
            cells(["output", "its vector u"], 2),
            cells(["output", "g × u, with the old u"], 1),
            line("the pulls"),
            cells(["context word", "new v = v + e"], 1),
        ]
        printed, losses = numbers(" ".join(printed)), numbers(line("three losses"))
        exact, exact_losses = update(vs, us, labels)
        assert printed + losses == [round(x, 3) for x in exact + exact_losses]
        by_hand, hand_losses = update(vs, us, labels, lambda x: round(x, 3))
        assert by_hand == pytest.approx(printed, abs=SLACK)
        assert hand_losses == pytest.approx(losses, abs=LOSS_SLACK)


def test_all_fits_and_the_sheet_gives_nothing_away(sheets):
    for pages in sheets:
        for page in pages:
            assert page.y <= HEIGHT
            for cell in (m for m in page.marks if isinstance(m, Shape)):
                assert width(cell.label, cell.size, cell.bold) <= cell.w - 4 or cell.ellipse
        for page in pages[:2]:
            assert "'context'" not in repr(page.marks)  # the colour of answers
    assert len({str(table(pages[1], ["output"])) for pages in sheets}) == len(sheets)


def test_a_seed_gives_one_sheet():
    sheets = w2v.worksheet(copies=60).sheets
    for head, index in (["word"], 0), (["", "bytes"], 0), (["output"], 1):
        assert len({str(table(side(p, index, False), head)) for p in sheets}) == 60
    alone = w2v.worksheet(seed=7).sheets[0]
    assert all(side(alone, i, True).words() == side(sheets[7], i, True).words() for i in (0, 1))
    # A key must still fit a sheet that was printed by an earlier version.
    assert alone.huffman.words == ["cow", "oak", "ash", "gnu", "fir", "jay"]


def test_a_text_gives_its_own_counts():
    story = w2v.builtin("story")
    counts, _ = codes_of(side(w2v.worksheet(story, seed=5).sheets[0], 0, False))
    assert counts.items() <= Counter(word for line in story for word in line).items()


def test_files(tmp_path):
    sheet = w2v.worksheet(seed=3, copies=2, paper="letter")
    pages = PdfReader(sheet.save(tmp_path / "sheet.pdf")).pages
    assert [tuple(page.mediabox[2:]) for page in pages] == [(612, 792)] * 4
    assert "sheet 4" in words_on(pages[2]) and "not found" not in words_on(pages[2])
    key = PdfReader(sheet.key.save(tmp_path / "key.pdf", 2)).pages
    assert len(key) == 1 and "not found" in words_on(key[0])

    odd = w2v.worksheet({f"<{i}>": i * i + 1 for i in range(20)})
    page = odd.save(tmp_path / "odd.html").read_text("utf-8")
    assert page.count("<img") == 2 and re.search(r"&lt;\d+&gt;", page)
    assert not re.search(r"<\d+>", page + odd._repr_html_())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": -1}, "seed must be"),
        ({"copies": 501}, "from 1 to 500"),
        ({"paper": "a3"}, "'a4' or 'letter'"),
        ({"alpha": 0.1}, "leave alpha out"),
        ({"source": "the cat sat on the mat"}, "2 different counts. Give a longer text"),
        ({"source": {f"word{i}": i * i + 1 for i in range(20)}}, "first 4 bytes"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(w2v.InputError, match=message):
        w2v.worksheet(**arguments)
