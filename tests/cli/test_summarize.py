import json
import subprocess
import sys
from pathlib import Path

import pytest

import w2v_viz as w2v
from w2v_viz.api.summarize import TEXT
from w2v_viz.cli import main


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "text.txt"
    path.write_text(TEXT)
    return str(path)


def test_it_prints_what_python_gives(file, capsys):
    assert main(["summarize", file, "-n", "4", "--variant", "published", "--seed", "2"]) == 0
    expected = w2v.summarize(TEXT, 4, variant="published", seed=2).result
    assert capsys.readouterr().out.splitlines() == expected.sentences


def test_json_with_vectors_loads_no_widget_or_plotting_code(file, tmp_path):
    vectors = w2v.Vectors(["ferry", "honey", "teacher"], [[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    vectors.save(tmp_path / "v.txt")
    script = (
        "import sys; from w2v_viz.cli import main; main(sys.argv[1:]);"
        "assert not {'matplotlib', 'ipywidgets', 'anywidget', 'IPython', 'w2v_viz.render',"
        "'w2v_viz.scenes'} & set(sys.modules)"
    )
    line = ["summarize", file, "--json", "--vectors", tmp_path / "v.txt"]
    root = Path(w2v.__file__).parents[1]
    out = subprocess.check_output([sys.executable, "-c", script, *line], cwd=root)
    assert json.loads(out) == [{"index": i, "sentence": TEXT.splitlines()[i]} for i in (0, 2, 7)]


def test_a_text_cannot_steer_the_terminal(file, capsys):
    Path(file).write_text("Red \x1b[31m alert.")
    assert main(["summarize", file]) == 0
    assert capsys.readouterr().out == "Red \\x1b[31m alert.\n"


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"", [], "text.txt has no words"),
        (b"%PDF-1.4 x", [], "not plain text"),
        (b"Fine.", ["-n", "0"], "sentences must be"),
        (b"Fine.", ["--vectors", "missing.bin"], "missing.bin"),
    ],
)
def test_errors_take_one_line(file, capsys, content, options, message):
    Path(file).write_bytes(content)
    assert main(["summarize", file, *options]) == 1
    out, err = capsys.readouterr()
    assert not out and message in err and err.count("\n") == 1
