import shlex
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

import w2v_viz as w2v
from tests.course.pdf import words_on
from w2v_viz.cli import main
from w2v_viz.cli.export import EXAMPLES

STORY = Path(w2v.__file__).parent / "text/corpora/story.txt"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "story.txt", "corpus.txt", "article.txt":
        Path(name).write_bytes(STORY.read_bytes())
    w2v.Model("corpus.txt", vector_size=4, min_count=1, seed=0).save("model.npz")


@pytest.fixture
def export(capsys):
    def run(line):
        try:
            status = main(["export", *shlex.split(line)])
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("view", EXAMPLES)
def test_the_example_in_the_help_works(export, view):
    line = f"{view} {EXAMPLES[view]}"
    assert f"w2v-viz export {line}" in export("--help")[1]
    assert f"w2v-viz export {line}" in export(f"{view} --help")[1]
    shorter = {"worksheet": "--copies 1", "inspect": "--limit 1"}
    shorter |= dict.fromkeys(["windows", "updates"], "--steps 0:2 --limit 2")
    status, out, err = export(f"{line} {shorter.get(view, '')}")
    assert (status, out) == (0, "")
    assert Path(line.split(" -o ")[1].split()[0]).stat().st_size > 5000 and "Saved" in err


@pytest.mark.parametrize(
    ("line", "make"),
    [
        (
            "hashing --text 'a b c' --size 5 --lookup 'b z' --quiz",
            lambda: w2v.hashing("a b c", 5, lookup="b z", quiz=True),
        ),
        ("huffman --text 'a: 5, b: 2'", lambda: w2v.huffman({"a": 5, "b": 2})),
        ("huffman --text story.txt", lambda: w2v.huffman(["story.txt"])),
        ("huffman model.npz --focus sea", lambda: w2v.huffman(w2v.load("model.npz"), focus="sea")),
        ("unigram --power 0.5", lambda: w2v.unigram(power=0.5)),
        (
            "windows story.txt corpus.txt --limit 2 --no-sg --seed 4",
            lambda: w2v.windows([STORY, STORY], limit=2, sg=False, seed=4),
        ),
        (
            "inspect model.npz king story.txt --limit 1",
            lambda: w2v.load("model.npz").inspect("king", source=STORY, limit=1),
        ),
        ("broadcast --a 2,3 --b 7 --op=-", lambda: w2v.broadcast((2, 3), 7, "-")),
    ],
)
def test_it_saves_what_python_saves(export, line, make):
    assert export(f"{line} -o shell.html --theme dark --step 2 --no-progress") == (0, "", "")
    assert Path("shell.html").read_bytes() == make().save("py.html", 2, theme="dark").read_bytes()


def test_ranges_and_the_key(export):
    export("huffman --steps=-3: -o a.pdf")
    assert len(PdfReader("a.pdf").pages) == 3
    export("huffman --steps 0:6:3 --fps 4 -o a.gif")
    with Image.open("a.gif") as gif:
        assert (gif.n_frames, gif.info["duration"]) == (2, 250)
    export("worksheet story.txt --seed 9 --hs --step 0 -o a.pdf --key b.pdf")
    sheet, key = (words_on(PdfReader(name).pages[0]) for name in ("a.pdf", "b.pdf"))
    assert "sheet 9" in sheet and "not found" not in sheet and "key to sheet 9" in key


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("hufman -o a.svg", 2, "Did you mean 'huffman'?"),
        ("-o a.svg huffman", 2, "Name the view first: hashing,"),
        ("huffman", 2, "-o/--output"),
        ("huffman --size 3 -o a.svg", 2, "'--size' is not understood"),
        ("huffman --steps 3 -o a.pdf", 2, "a range such as 0:10"),
        ("huffman story.txt --text a -o a.svg", 2, "only one of"),
        ("inspect model.npz king -o a.svg", 2, "give the text after the word"),
        ("huffman absent.txt -o absent/a.svg", 1, "The folder to save in does not exist"),
        ("huffman absent.txt -o a.jpg", 1, "the suffix must be one of"),
        ("worksheet -o a.pdf --key absent/b.pdf", 1, "The folder to save in does not exist"),
        ("worksheet -o a.pdf --key ./a.pdf", 1, "would replace the worksheet"),
        ("worksheet -o a.pdf --key b.png", 1, "the same suffix"),
        ("worksheet -o a.png", 1, "holds one page: choose it with --step 0"),
        ("huffman abracadabra -o a.svg", 1, "use --text"),
        ("huffman . -o old.html", 1, "part of the text"),
        ("huffman --quiz -o a.png", 1, "save as .html"),
        ("huffman --step 999 -o old.html", 1, "step must be a whole number from 0"),
        ("huffman --steps 0:3 -o a.png", 1, "holds one step"),
        ("hashing --size 2 -o a.png", 1, "Try --size 13"),
        ("inspect model.npz kign story.txt -o a.svg", 1, "Did you mean 'king'"),
        ("windows --text 'a: 1, b: 2' -o a.svg", 1, "counts"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(export, line, status, message):
    Path("old.html").write_text("mine")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = export(line)
    assert result[:2] == (status, "")
    assert message in result[2] and result[2].count("\n") == 1
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
