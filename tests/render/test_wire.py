import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.render.sample import Fixed, Tour
from w2v_viz.api.stepper import Stepper
from w2v_viz.render import wire
from w2v_viz.scenes.marks import Heatmap, Line, Points, Shape, Text
from w2v_viz.scenes.scene import Frame, Scene


class Listed(Scene):
    def __init__(self, pictures):
        self.events = pictures

    def frame(self, step):
        return Frame([Text(key, x, 9, key) for key, x in self.events[step].items()])


@given(st.lists(st.dictionaries(st.sampled_from("abcdef"), st.integers(1, 3)), min_size=1))
def test_differences_add_up_to_each_frame(pictures):
    scene, marks, keys = Listed(pictures), {}, []
    for entry in wire.page(scene, range(len(scene))):
        marks |= {m["key"]: marks.get(m["key"], {}) | m for m in entry.get("put", [])}
        start, removed, inserted = entry.get("order", [0, 0, []])
        keys[start : start + removed] = inserted
        assert [(key, marks[key]["at"][0]) for key in keys] == list(pictures[entry["step"]].items())


def test_a_page_builds_on_a_base_only_while_that_is_remembered():
    scene, sent = Tour(steps=200), {}
    wire.page(scene, [0], sent=sent)
    (later,) = wire.page(scene, [12], sent=sent, base=0)
    assert later == wire.page(scene, [0, 12])[1] | {"base": 0}
    wire.page(scene, range(1, 1 + wire.REMEMBERED), sent=sent)
    assert wire.page(scene, [12], sent=sent, base=0) == wire.page(scene, [12])


def test_only_what_changed_is_sent():
    second = wire.page(Tour(), [0, 12])[1]
    assert second["put"] == [{"key": "count", "runs": ["12"]}]


@given(st.sets(st.integers(0, 29)), st.integers(0, 29))
def test_stops_are_the_nearest_of_a_level_or_the_ends(stops, step):
    scene = Tour(steps=30, points=6)
    scene.levels = {"some": np.array(sorted(stops))}
    before = max([0, *(stop for stop in stops if stop < step)])
    after = min([29, *(stop for stop in stops if stop > step)])
    assert wire.neighbours(scene, step)[1] == [before, after]


def test_a_huge_trace_builds_few_frames_and_sends_little():
    scene, built = Tour(steps=10**12, opening=10**9, filler=476), []
    scene.frame = lambda step: built.append(step) or Tour.frame(scene, step)
    outline = Stepper(scene).widget.outline
    assert len(built) <= 40
    assert len(json.dumps(outline)) < 2_000_000


def test_numpy_numbers_and_empty_or_infinite_data_make_strict_json():
    x = np.float32(5)
    marks = [
        Shape("shape", x, np.int64(4), x, np.nan, "a", bold=np.True_, opacity=x / 10),
        Line("line", np.array([[0, 0], [0, 0]]), arrow="both"),
        Heatmap("heat", 0, 0, 9, 9, np.array([np.nan, np.inf]), limit=np.nan),
        Heatmap("none", 0, 0, 9, 9, np.zeros((0, 3))),
        Points("empty", 0, 0, 50, 50, np.zeros((0, 2)), colors=[]),
        Points("lone", 0, 0, 50, 50, np.array([[1, 1], [np.nan, 0]]), labels=["a", "b"]),
    ]
    json.dumps(wire.page(Fixed(marks), [0, 0]), allow_nan=False)
    Stepper(Fixed(marks)).figure().draw_without_rendering()


@pytest.mark.parametrize(
    ("marks", "message"),
    [
        ([Text("a", 9, 9, "x"), Text("a", 9, 9, "y")], "have the key 'a'"),
        ([Text("a", 9, 9, "x", color="red")], "unknown color 'red'"),
    ],
)
def test_a_scenes_mistakes_are_named(marks, message):
    with pytest.raises(ValueError, match=message):
        wire.page(Fixed(marks), [0])
