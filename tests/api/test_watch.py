import threading
from collections import Counter

import numpy as np
import pytest

import w2v_viz as w2v
from tests import textbook
from w2v_viz.api.training import training
from w2v_viz.engine.sampler import Sampler
from w2v_viz.engine.visits import train_traced

STORY = w2v.builtin("story")
SETTINGS = {"vector_size": 8, "min_count": 1, "progress": False, "seed": 2, "sample": 0.01}


def weights(model):
    return model.network.inputs.tobytes(), model.network.outputs.tobytes()


def has_role(model, visit, word, role):
    if role == "negative":
        return 2 * (model.network.tree_rows + model.words.index(word)) in visit.batch.outputs
    tokens = [visit.window.pivot] if role == "pivot" else visit.window.context
    return word in [token.text for token in tokens]


@pytest.mark.parametrize("kind", textbook.KINDS, ids=str)
def test_watching_changes_nothing_and_records_true_updates(kind):
    plain = w2v.train(STORY, **SETTINGS, **kind)
    model = w2v.train(STORY, watch=["the", "and"], **SETTINGS, **kind)
    assert weights(model) == weights(plain) and model.losses == pytest.approx(plain.losses)

    watch = model.watched["the"]
    assert ("negative" in watch.updates) == bool(kind["negative"])
    for role in watch.updates:
        visits = watch.visits(role)
        assert 30 <= len(visits) <= 80
        per_epoch = Counter(visit.epoch for visit in visits)
        assert sorted(per_epoch) == [0, 1, 2, 3, 4] and max(per_epoch.values()) < len(visits) / 3
        assert all(has_role(model, visit, "the", role) for visit in visits)
        for visit in visits[::4]:
            textbook.check_visit(visit)


@pytest.mark.parametrize("sg", [False, True])
def test_a_history_counts_every_update_and_runs_from_first_to_last(sg):
    model = w2v.train(STORY, watch="the", sg=sg, **SETTINGS)
    again = w2v.Model(STORY, sg=sg, **SETTINGS)
    start, counts = again.vectors["the"].copy(), Counter()
    sampler = Sampler(again.network, STORY, again.run_key())
    for visit in (visit for epoch in range(5) for visit in train_traced(sampler, epoch)):
        counts["pivot"] += (visit.window.pivot.text == "the") * len(visit.batch.targets)
        counts["context"] += sum(token.text == "the" for token in visit.window.context)
        counts["negative"] += int((visit.batch.outputs == 0).sum())

    first, *middle, last = model.watched["the"].checkpoints
    assert last.updates == counts and len(middle) > 10
    assert (first.epoch, last.epoch) == (0, 5)
    assert np.array_equal(first.vector, start) and np.array_equal(last.vector, model.vectors["the"])
    assert last.neighbours == model.vectors.most_similar("the")


@pytest.mark.parametrize("pace", [None, 4000])  # which cuts each piece in two
def test_several_workers_take_the_same_examples_shuffled_and_the_rate_falls_in_time(pace):
    settings = SETTINGS | {"epochs": 2, "sample": 0}
    text = ["the cat sat on the mat", "a dog saw the cat"] * 100
    alone, model = w2v.train(text, watch="the", **settings), w2v.Model(text, workers=3, **settings)
    with training(model, watch="the") as run:
        run.pace = pace
        run.finish()
    assert run.done == run.total
    assert model.watched["the"].updates == alone.watched["the"].updates

    for trained, in_reading_order in (alone, True), (model, False):
        places = [
            (v.epoch, v.window.pivot.position) for v in trained.watched["the"].visits("pivot")
        ]
        assert (places == sorted(places)) == in_reading_order
        updates = trained.history("the").recorded["pivot"]
        epochs = np.array([update.epoch for update in updates])
        assert (np.diff(epochs) >= 0).all() and epochs[0] < 0.2 and 1.8 < epochs[-1] < 2
        rates = np.interp(epochs, [0, 2], [model.settings.alpha, model.settings.min_alpha])
        assert [update.alpha for update in updates] == pytest.approx(rates, abs=1e-7)
    times = [at for at, _ in run.curve]
    assert times == sorted(times) and times[-1] == 2


def test_all_visits_of_a_rare_word_are_recorded_with_several_workers():
    model = w2v.Model(STORY, **SETTINGS)
    rare = model.words[-1]
    model.train(watch=rare, workers=3)
    assert [visit.epoch for visit in model.watched[rare].visits("pivot")] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("kind", textbook.KINDS[1::4], ids=str)
def test_breaking_on_each_occurrence_and_pausing_change_nothing(kind):
    settings = SETTINGS | kind | {"sample": 0, "epochs": 2}
    model = w2v.Model(STORY, **settings)
    word, hits = 8, []
    with training(model) as run:
        run.break_on, run.pace = (word, "pivot"), 20_000
        thread = threading.Thread(target=run.finish, daemon=True)
        thread.start()
        while thread.join(0.001) or thread.is_alive():
            if visit := run.hit:
                hits.append(visit)
                textbook.check_visit(visit)
                with model.at_rest():  # the run stands at that very update
                    row = visit.batch.inputs[-1]
                    assert model.network.inputs[row] == visit.tape.v_after[-1]
                run.break_on = word, "pivot"
                run.resume()
    assert {visit.window.pivot.word for visit in hits} == {word}
    assert len(hits) == 2 * model.counts[word]
    assert weights(model) == weights(w2v.train(STORY, **settings))


@pytest.mark.parametrize("kind", [{}, {"hs": True, "sg": True}, {"seed": None}], ids=str)
def test_a_rerun_has_the_history_that_watching_would_have_given(kind, tmp_path):
    model = w2v.train(STORY, watch="king", **SETTINGS | kind)
    model.save(tmp_path / "model.npz")
    for again in model.rerun("king"), w2v.load(tmp_path / "model.npz").rerun("king", STORY):
        assert weights(again) == weights(model) and again.losses == model.losses
        assert again.history("king").table.equals(model.history("king").table)


def test_only_one_whole_run_is_rerun():
    model = w2v.train(STORY, **SETTINGS)
    assert "model.rerun" in str(model.inspect("king").frame().marks)
    model.train(epochs=1)
    assert "model.rerun" not in str(model.inspect("king").frame().marks)
    with pytest.raises(w2v.InputError, match="one whole run"):
        model.rerun("king")
    halves = w2v.Model(STORY, **SETTINGS).train(epochs=2).train(epochs=3)
    with pytest.raises(w2v.InputError, match="one whole run"):
        halves.rerun("king")


def test_a_rerun_has_the_settings_that_were_given_to_train(tmp_path):
    model = w2v.Model(STORY, **SETTINGS).train(alpha=0.2, window=1, epochs=3)
    model.save(tmp_path / "model.npz")
    for again in model.rerun("king"), w2v.load(tmp_path / "model.npz").rerun("king", STORY):
        assert weights(again) == weights(model) and again.settings == model.settings
