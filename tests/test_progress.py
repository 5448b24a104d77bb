import sys

import numpy as np
import pytest

import w2v_viz as w2v
from w2v_viz import progress
from w2v_viz.progress import sign_if


@pytest.fixture
def slow(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(type(sys.stderr), "isatty", lambda _: True)


def test_quick_work_shows_nothing(slow, capsys, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 60)
    assert list(progress.bar_if_slow("abc", "Saving", "step")) == ["a", "b", "c"]
    assert not capsys.readouterr().err


def test_a_bar_counts_what_was_done_before_it_appeared(slow, capsys):
    w2v.read("one two three")
    assert "Reading: 3.00 tokens" in capsys.readouterr().err


def test_bars_can_be_switched_off(slow, capsys):
    counts = []
    w2v.read("one two three", progress=False)
    w2v.read("one two three", progress=counts.append)
    with sign_if(False):
        w2v.read("one two three")
    assert sum(counts) == 3 and not capsys.readouterr().err


def test_slow_work_on_vectors_has_a_bar(slow, capsys, tmp_path):
    w2v.Vectors("abcd", np.eye(4)).save(tmp_path / "v.txt")
    w2v.load_vectors(tmp_path / "v.txt").evaluate([("a", "b", "c", "d")])
    shown = capsys.readouterr().err
    assert "Saving" in shown and "Loading" in shown and "Answering" in shown


def test_a_large_model_has_a_sign_from_the_start(slow, capsys, tmp_path, monkeypatch):
    w2v.Model({"a": 2, "b": 1}).save(tmp_path / "m.npz")
    monkeypatch.setattr(progress, "PATIENCE", 60)
    w2v.load(tmp_path / "m.npz")
    assert "Loading" not in capsys.readouterr().err
    monkeypatch.setattr("w2v_viz.api.model_file.LARGE", 10)
    w2v.load(tmp_path / "m.npz")
    assert "Loading" in capsys.readouterr().err
