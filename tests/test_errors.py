import subprocess
import sys

import pytest

import w2v_viz as w2v
from w2v_viz.errors import explain


def test_only_a_surprise_is_explained_with_its_kind():
    assert explain(w2v.InputError("Too big.")) == "Too big."
    assert explain(ZeroDivisionError("by zero")) == "ZeroDivisionError: by zero"


def test_a_warning_points_at_the_users_line(tmp_path):
    path = tmp_path / "old.txt"
    path.write_text("a café and a fiancée", encoding="cp1252")
    with pytest.warns(UserWarning, match="cp1252") as caught:
        w2v.Model(path, min_count=1)
    assert [warning.filename for warning in caught] == [__file__]


def test_ipython_shows_only_the_users_lines_and_the_message(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    cell = "import w2v_viz as w2v\ndef mine():\n    w2v.read('')\nmine()"
    command = [sys.executable, "-m", "IPython", "-c", cell]
    *lines, message = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    assert lines == ["line 4: mine()", "mine, line 3: w2v.read('')"]
    assert "InputError" in message and "empty" in message
