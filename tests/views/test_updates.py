"""The inspector's steps are the trainer's, and the numbers that it shows are right."""

import re
from functools import cache

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import w2v_viz as w2v
from tests import textbook
from tests.views.tables import check_frames, steps_of, texts
from tests.views.updates import KINDS, NUMBER, TEXT, by_the_book, mark, numbers, rounds_to, trained
from w2v_viz.engine.settings import CLASSROOM
from w2v_viz.engine.steps import update as steps
from w2v_viz.render import wire

LINES = st.lists(st.lists(st.sampled_from("abcde"), min_size=2, max_size=6), min_size=1, max_size=3)
OPTIONS = st.fixed_dictionaries(
    {
        "cbow_mean": st.booleans(),
        "sigmoid": st.sampled_from(["exact", "table"]),
        "window": st.integers(1, 3),
        "seed": st.integers(0, 99),
    }
)
SHARE = rf"[<>]?{NUMBER}%?"


def replay(events, model):
    """Write each event's rows into a model, checking that it starts from what is there."""
    for event in events:
        if isinstance(event, steps.Adjust):
            changes = [(getattr(model, event.matrix)[event.row], event.before, event.after)]
        elif isinstance(event, steps.AdjustAll):
            changes = [(model.syn1neg, event.before, event.after)]
        elif isinstance(event, steps.Propagate):
            rows = [model.syn0[word] for word in event.inputs]
            changes = zip(rows, event.before, event.after, strict=True)
        else:
            continue
        for row, before, after in changes:
            assert np.array_equal(row, before)
            row[:] = after


@pytest.mark.parametrize("kind", KINDS, ids=str)
@settings(max_examples=10)
@given(LINES.filter(lambda lines: len({word for line in lines for word in line}) > 1), OPTIONS)
@example([["a", "b"]], {})
@example([["a", "b", "c", "d"]], {})
@example([["a", "a", "b", "a", "a"]], {"shrink_windows": False})
def test_replaying_the_events_gives_the_trainers_weights(kind, lines, options):
    given = CLASSROOM | kind | options | {"epochs": 2}
    s, model = w2v.updates(lines, warmup=0, **given), w2v.Model(lines, **given)
    replay(s.events, model)
    for other in w2v.train(lines, **given), s.result.model:
        for name, matrix in textbook.weights_of(model).items():
            assert np.array_equal(matrix, getattr(other, name))


def test_the_whole_matrices_follow_a_long_trace_in_any_order():
    s = w2v.updates(warmup=0, limit=120, hs=True, negative=2)
    ends = [step for step, _ in steps_of(s, steps.Propagate)]
    for pivots in 120, 7, 51, 100:
        model = w2v.updates(warmup=0, limit=pivots, hs=True, negative=2).result.model
        for name, matrix in textbook.weights_of(model).items():
            assert np.array_equal(mark(s, f"matrix:{name}", ends[pivots - 1]).values, matrix)


def check_workings(drawn):
    """Every sum or product that the card spells out comes to the result beside it."""
    checked = 0
    for key, text in drawn.items():
        *_, working, result = ["", *text.split(" = ")]
        arithmetic = re.fullmatch(r"[\d.e−+×/()% ]+", working) and " " in working
        if key.startswith("formula") and arithmetic and re.fullmatch(SHARE, result):
            code = working.replace("−", "-").replace("×", "*").replace("%", "/100")
            loose = 0.1 if "%" in working else 0.02
            terms = max(map(abs, numbers(working))) * ("+" in working or " − " in working)
            wanted = numbers(result)[0] / (100 if result.endswith("%") else 1)
            assert eval(code) == pytest.approx(wanted, rel=loose, abs=0.006 * terms), text
            checked += 1
    return checked


def result_of(drawn, line):
    return re.findall(SHARE, drawn[f"formula:{line}"])[-1]


@pytest.mark.parametrize("kind", [*KINDS, {"cbow_mean": False, "vector_size": 2}], ids=str)
def test_every_number_on_show_agrees_with_the_textbook(kind):
    model = trained(kind)
    s, visit, workings = model.inspect("king", "context", limit=2 - model.settings.sg), None, 0
    s.scene.frame = cache(s.scene.frame)
    check_frames(s)
    for step, event in enumerate(s.events):
        x, drawn = s.result.examples[event.example], texts(s, step)
        workings += check_workings(drawn)
        if x.visit != visit:  # each trial starts from the model's weights
            visit, weights = x.visit, textbook.weights_of(model)
        if isinstance(event, steps.Project):
            h, e, lines = by_the_book(model, weights, x)
            np.testing.assert_allclose(mark(s, "h", step).values, h, atol=1e-5)
            assert rounds_to(result_of(drawn, 1), h[np.abs(h).argmax()])
        if isinstance(event, steps.Pivot | steps.Project | steps.Skip):
            continue
        for key, text in drawn.items():
            column, _, k = key.partition(":")
            if column in ("f", "p", "label", "g", "loss", "share") and k.isdigit():
                assert rounds_to(text, lines[int(k)]["p" if column == "share" else column]), key
        if isinstance(event, steps.Propagate):
            assert rounds_to(result_of(drawn, 0), sum(line["loss"] for line in lines.values()))
            assert rounds_to(result_of(drawn, 2), np.linalg.norm(e))
            for i, word in enumerate(x.inputs):
                shown = mark(s, f"v:{i}", step).values
                np.testing.assert_allclose(shown, weights["syn0"][word], atol=1e-5)
        else:
            k = getattr(event, "output", x.target)
            check_output(s, step, k, lines[k], h, model.settings.softmax)
    assert workings > 3


def check_output(s, step, k, line, h, softmax):
    event, drawn = s.events[step], texts(s, step)
    shares, p, label = re.findall(rf">?{NUMBER}%", drawn["caption"]), line["p"], line["label"]
    is_node = getattr(event, "matrix", "") == "syn1"
    if isinstance(event, steps.Score | steps.ScoreAll):
        assert rounds_to(result_of(drawn, 0), line["f"])
        assert rounds_to(result_of(drawn, 2 if softmax else 1), p) and rounds_to(shares[0], p)
        assert not is_node or rounds_to(shares[1], 1 - p)
    elif isinstance(event, steps.Gradient | steps.GradientAll):
        for i, value in enumerate([line["loss"], p - label, line["g"], line["g"]]):
            assert rounds_to(result_of(drawn, i), value)
        assert rounds_to(shares[-1], 1 - p if is_node and not label else p)
        assert not is_node or f"to the {'left' if label else 'right'} of" in drawn["caption"]
        assert ("along h" in drawn["caption"]) == (line["g"] > 0)
        change = mark(s, f"change:{k}", step).values
        np.testing.assert_allclose(change, line["new"] - line["u"], atol=1e-5)
        np.testing.assert_allclose(mark(s, f"u:{k}", step).values, line["u"], atol=1e-5)
    else:
        np.testing.assert_allclose(mark(s, f"u:{k}", step).values, line["new"], atol=1e-5)
        assert rounds_to(result_of(drawn, 1), line["new"][np.abs(h).argmax()])
        if not softmax:
            f = h @ line["new"]
            after = [line["f"], f, line["loss"], np.logaddexp(0, -f if label else f)]
            assert all(map(rounds_to, re.findall(NUMBER, drawn["formula:2"]), after, strict=True))
            assert ("raises" in drawn["caption"]) == (f > line["f"])
            np.testing.assert_allclose(mark(s, "e", step).values, line["e"], atol=1e-5)


@pytest.mark.parametrize("mean", [True, False])
def test_the_gradient_by_an_input_agrees_with_finite_differences(mean):
    model = trained({"hs": True, "negative": 2, "cbow_mean": mean})
    inputs, negatives = ["wise", "rules", "old"], ["cat", "land"]
    rows, (target,) = model.indices(inputs), model.indices("king")
    outputs = textbook.outputs_of(model, target, model.indices(negatives))

    def loss(change):
        weights = textbook.weights_of(model)
        weights["syn0"][rows[0]] += change
        return textbook.update(weights, rows, outputs, 0, mean)

    gradient = np.array([(loss(d) - loss(-d)) / 2e-5 for d in 1e-5 * np.eye(4)])
    s = model.step(inputs, "king", negatives, alpha=0.1)
    drawn, times = texts(s, -1), 3 if mean else 1
    assert rounds_to(result_of(drawn, 1), np.linalg.norm(gradient))
    assert ("3 times the true step" in drawn["caption"]) == mean
    np.testing.assert_allclose(s.events[-1].e, -0.1 * times * gradient, atol=1e-5)


@pytest.mark.parametrize("target", ["the", "cat"])
def test_the_drawn_leaves_are_those_of_predict_and_sum_to_one(target):
    model = trained({"hs": True})
    chances, tree = dict(model.predict(["wise", "rules"])), model.network.vocabulary.tree
    s = model.step(["wise", "rules"], target, trial=True)
    on_path = {tree.leaves + row for row in tree.path(model.words.index(target))}
    total = 0
    for key, text in texts(s, -1).items():
        if key.startswith("node:"):
            node = int(key[5:])
            below = [i for i in range(tree.leaves) if node - tree.leaves in tree.path(i)] or [node]
            chance = sum(chances[model.words[i]] for i in below)
            assert rounds_to(text.split()[-1], chance)
            assert "words" not in text or numbers(text)[0] == len(below)
            total += chance * (node not in on_path)
    assert total == pytest.approx(1)
    last = texts(s, steps_of(s, steps.Score)[-1][0])
    assert f"P({target})" in last["formula:2"] and rounds_to(result_of(last, 2), chances[target])


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_the_view_says_which_rows_move(kind):
    model = trained(kind)
    king = model.words.index("king")
    for role in ["pivot", "context"] + ["negative"] * bool(model.settings.negative):
        s = model.inspect("king", role, limit=1)
        before, after = textbook.weights_of(model), textbook.weights_of(model)
        for x in s.result.examples:
            by_the_book(model, after, x)
        moved = {name: (before[name] != after[name]).any(axis=1) for name in before}
        fate = texts(s, 0)["fate"]
        for name in moved.keys() - {"syn1"}:
            assert f"{name} row {'moves' if moved[name][king] else 'stays'}" in fate
        if model.settings.hs:
            path = model.network.vocabulary.tree.path(king)
            assert f"{moved['syn1'][path].sum()} of {len(path)} move" in fate


@pytest.mark.parametrize(
    ("kind", "negatives", "touched"),
    [
        ({"softmax": True}, None, "8 of 8 output rows (all V)"),
        ({"negative": 3}, ["cat", "cat", "king"], "2 of 8 output rows (k + 1 = 4)"),
        ({"hs": True}, None, "3 of 7 output rows (log₂ V ≈ 3)"),
    ],
)
def test_rows_touched(kind, negatives, touched):
    model = trained(kind)
    before = model.network.values(model.network.outputs).copy()
    s = model.step("wise", "king", negatives)
    changed = (before != model.network.values(model.network.outputs)).any(axis=1).sum()
    assert texts(s, 0)["touched"] == f"Touches {touched}" and changed == int(touched[0])


def test_the_special_cases_are_explained():
    model = w2v.Model(TEXT, **CLASSROOM, hs=True, negative=3, sigmoid="table")

    def captions(*example):
        s = model.step(*example)
        check_frames(s)
        return " ".join(texts(s, step)["caption"] for step in range(len(s)))

    assert "the output rows were all zero" in captions("wise", "king", [])
    told = captions(["wise", "wise"], "king", ["cat", "king", "cat"])
    assert all(part in told for part in ["is king itself", "drawn again", "gets e twice"])
    model.syn0[:], model.syn1[:] = 1, 2
    assert "off the end of word2vec.c's sigmoid table" in captions("wise", "king", [])
    assert (model.syn1 == 2).all()


@pytest.mark.parametrize("size", [2, 5])
def test_the_planes_arrows_pull_the_target_and_push_the_negatives(size):
    model = trained({"negative": 2}, vector_size=size)
    s = model.step("wise", "king", ["the", "rules"], trial=True)
    s.show(s.scene.with_plane(True))
    x = s.result.examples[0]

    def arrow(key):
        start, end = np.array(mark(s, f"plane:{key}", -1).points)
        return (end - start) * (1, -1)

    h, gains = arrow("h"), numbers(texts(s, -1)["plane:gain"])
    assert ("true plane" in texts(s, -1)["plane:title"]) == (size == 2)
    if size == 2:
        np.testing.assert_allclose(h / np.linalg.norm(h), x.h / np.linalg.norm(x.h), atol=1e-5)
    shrink = (numbers(texts(s, -1)["plane:key"]) or [1])[0]
    for k, g in enumerate(x.g):
        assert (g > 0) == (k == 0)
        np.testing.assert_allclose(arrow(f"step:{k}"), gains[0] * g * shrink * h, atol=0.01)
    ratio = np.linalg.norm(arrow("e:0")) / np.linalg.norm(h)
    assert ratio == pytest.approx(gains[1] * np.linalg.norm(x.e) / np.linalg.norm(x.h), rel=1e-3)


@pytest.mark.parametrize("kind", KINDS[2::2], ids=str)
def test_the_table_and_the_quiz_hold_the_same_numbers(kind):
    s = trained(kind).inspect("king", quiz=True)
    table, examples = s.result.table, list(s.result.examples)
    assert np.array_equal(table.g.fillna(0), np.concatenate([x.g for x in examples]))
    assert set(table["pivot"]) == {"king"}
    for x in examples:
        np.testing.assert_allclose(x.u_before + x.steps, x.u_after, atol=1e-6)
        np.testing.assert_allclose(x.gradients, np.outer(x.p - x.labels, x.h), atol=1e-6)
    for step, event in steps_of(s, steps.Score):
        assert f"g:{event.output}" not in texts(s, step)
        assert s.frame(step).question.accepted == ["g > 0" if s.events[step + 1].label else "g < 0"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_frame_does_not_depend_on_the_frames_drawn_before_it(kind):
    scene = w2v.updates(TEXT, 2, **kind).scene
    in_turn = [wire.page(scene, [step]) for step in range(len(scene))]
    for step, page in enumerate(in_turn):
        scene.stage.drawn.cache_clear()
        assert wire.page(scene, [step]) == page
