import copy
import os
import pickle
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import w2v_viz as w2v
from tests import textbook
from w2v_viz.api.training import training
from w2v_viz.engine.network import Network
from w2v_viz.engine.sampler import Sampler
from w2v_viz.engine.visits import train_traced
from w2v_viz.text.grammar import questions

QUICK = {"vector_size": 8, "min_count": 1, "progress": False}
STORY = w2v.builtin("story")


def same_weights(a, b):
    return all(
        map(
            np.array_equal,
            textbook.weights_of(a).values(),
            textbook.weights_of(b).values(),
            strict=True,
        )
    )


def workers_alive():
    return [thread for thread in threading.enumerate() if thread.name == "w2v_viz worker"]


def python(code, **env):
    run = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | env, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.mark.parametrize("size", [8, 100])
@pytest.mark.parametrize("kind", [*textbook.KINDS, {"softmax": True}], ids=str)
def test_a_traced_run_gives_the_weights_of_an_untraced_one(kind, size):
    settings = QUICK | kind | {"seed": 3, "epochs": 2, "sample": 0.02, "vector_size": size}
    plain = w2v.train(w2v.builtin("kingdom"), **settings)
    traced = w2v.Model(plain.corpus, **settings)
    sampler = Sampler(traced.network, traced.corpus, traced.run_key())
    losses = []
    for epoch in range(2):
        visits = list(train_traced(sampler, epoch))
        losses.append(sum(v.loss for v in visits) / sum(len(v.batch.targets) for v in visits))
    assert same_weights(plain, traced)
    assert plain.losses == pytest.approx(losses)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))])
def test_a_deep_copy_or_a_pickle_trains_on_like_the_model(copied):
    model = w2v.train(STORY, hs=True, negative=2, watch="the", seed=0, **QUICK)
    assert model.vectors.words == model.words
    twins = [copied(model) for _ in range(4)]  # one might be aligned by luck
    updates = model.history("the").updates
    model.train()
    for twin in twins:
        assert twin.history("the").updates == updates and len(twin.inspect("the")) > 0
        assert not same_weights(twin, model) and same_weights(twin.train(), model)
        assert np.array_equal(twin.vectors.matrix, model.syn0)


def test_a_seed_repeats_in_another_process_which_finds_the_compiled_code_on_disk():
    model = w2v.train(STORY, seed=5, **QUICK)
    output = python(
        f"import sys, w2v_viz as w2v; model = w2v.train(w2v.builtin('story'), seed=5, **{QUICK})\n"
        "from w2v_viz.engine.update import update\n"
        "print(model.syn0.tobytes().hex(), len(update.stats.cache_misses))\n"
        "print({'matplotlib', 'ipywidgets', 'anywidget', 'pandas'} & set(sys.modules))"
    )
    assert output.split() == [model.syn0.tobytes().hex(), "0", "set()"]
    assert not np.array_equal(model.syn0, w2v.train(STORY, seed=6, **QUICK).syn0)


def test_code_runs_where_no_cache_can_be_written():
    output = python(
        "from unittest.mock import patch\n"
        "with patch('tempfile.TemporaryFile', side_effect=PermissionError):\n"
        "    import numpy as np; from w2v_viz.engine.huffman import Tree, merge_all\n"
        "print(Tree.huffman(np.array([5, 3])).code(0), merge_all.stats.cache_path)"
    )
    assert output.split() == ["1", "None"]


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("lengths", [[150_000], [10_010], [70_000, 2, 3, 2]])
def test_each_token_is_a_pivot_once_an_epoch(lengths, workers, monkeypatch):
    lines = [[f"w{i % 50}" if n - i > 10 else f"new{i}" for i in range(n)] for n in lengths]
    pivots, apply = [], Network.apply

    def spy(network, batch, *args, **options):
        pivots.append(batch.positions.copy())
        return apply(network, batch, *args, **options)

    monkeypatch.setattr(Network, "apply", spy)
    model = w2v.train(lines, sample=0, epochs=2, workers=workers, **QUICK)
    positions, times = np.unique(np.concatenate(pivots), return_counts=True)
    assert len(positions) == sum(lengths) and set(times) == {2}
    assert model.syn1neg.any(axis=1).all()


def test_text_as_strings_token_lists_or_a_generator_trains_alike():
    lines = [" ".join(line) for line in STORY]
    models = [w2v.train(source, seed=1, **QUICK) for source in (lines, iter(lines), list(STORY))]
    assert same_weights(*models[:2]) and same_weights(*models[1:])


@pytest.mark.parametrize("kind", [{}, {"sg": True, "hs": True}], ids=str)
def test_loss_and_quality_hold_with_many_workers(kind):
    settings = QUICK | kind | {"vector_size": 100, "seed": 0}
    one, *others = (w2v.train(w2v.builtin("grammar"), workers=n, **settings) for n in (1, 2, 32))
    assert len(one.losses) == 5 and one.losses[-1] < one.losses[0]
    for model in others:
        assert model.losses[-1] == pytest.approx(one.losses[-1], rel=0.05)
        assert model.vectors.evaluate(questions()).score > 0.95


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"hs": False, "negative": 0}, "hs=False and negative=0"),
        ({"workers": -1}, "workers must be a whole number from 1 to 1,024, not -1"),
        ({"window": 0}, "window must be a whole number from 1"),
        ({"window": 2.5}, "window must be a whole number"),
        ({"alpha": -0.1}, "alpha must be a number from 0"),
        ({"alpha": float("nan")}, "alpha must be a number"),
        ({"min_alpha": 1}, "min_alpha must be from 0 to alpha"),
        ({"sg": "yes"}, "sg must be True or False"),
        ({"sigmoid": "fast"}, "'exact' or 'table'"),
        ({"widnow": 3}, "no setting 'widnow'. Did you mean 'window'"),
        ({"size": 3}, "Did you mean 'vector_size'"),
        ({"softmax": True, "hs": True}, "replaces hs and negative"),
        ({"vector_size": 10**6}, "to 2,048"),
        (
            {"min_count": 10**6},
            r"No word reaches min_count=1000000.*highest count is \d+, for 'the'",
        ),
        ({"watch": ["zzz"]}, "'zzz' is not in the vocabulary"),
    ],
)
def test_bad_settings_are_refused_by_name(settings, message):
    with pytest.raises(w2v.InputError, match=message):
        w2v.train(STORY, **settings)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("la la la la la la", r"only 'la' \(count 6\)"),
        ("", "no words"),
        ("cat\ndog\n" * 5, "no line has two words"),
        ({"a": 9, "b": 9}, "needs sentences"),
    ],
)
def test_a_text_that_cannot_train_says_why(source, message):
    with pytest.raises(w2v.InputError, match=message):
        w2v.train(source, progress=False)


def test_matrices_past_the_limit_are_refused_before_they_are_made(monkeypatch):
    monkeypatch.setattr("w2v_viz.engine.network.MAX_BYTES", 1000)
    with pytest.raises(w2v.InputError, match="over the limit"):
        w2v.Model(STORY)


def test_hs_alone_means_the_tree_only():
    model = w2v.Model({"a": 5, "b": 2, "c": 2}, vector_size=4, hs=True)
    assert (model.syn0.shape, model.syn1.shape, model.syn1neg) == ((3, 4), (2, 4), None)


def test_the_vocabulary_keeps_the_threshold_and_breaks_ties_by_first_appearance():
    model = w2v.Model("b a rare c c a b c", min_count=2)
    assert (model.words, model.counts.tolist()) == (["c", "b", "a"], [3, 2, 2])
    with pytest.raises(KeyError, match="its count, 1, is under min_count=2"):
        model.vectors["rare"]
    with pytest.raises(KeyError, match="Did you mean 'king'"):
        w2v.Model("the king", min_count=1).predict("kimg")


@pytest.mark.parametrize("sigmoid", ["exact", "table"])
@pytest.mark.parametrize("kind", [*textbook.KINDS[1::3], {"hs": True}, {"softmax": True}], ids=str)
def test_a_huge_rate_is_an_error_and_spoils_nothing(kind, sigmoid):
    model = w2v.train(STORY, sigmoid=sigmoid, **QUICK, **kind)
    before = model.snapshot()
    with pytest.raises(w2v.InputError, match="Use a lower rate"):
        model.train(alpha=50)
    assert same_weights(model, before) and model.losses == before.losses
    with pytest.raises(w2v.InputError, match="Use a lower rate"):
        w2v.train(STORY, alpha=50, sigmoid=sigmoid, **QUICK, **kind)
    assert w2v.last_model() is model


def test_training_further_keeps_the_vocabulary_and_adds_losses():
    model = w2v.train(STORY, epochs=2, **QUICK)
    before = model.snapshot()
    assert model.train([*STORY, ["unheard", "of"]], epochs=1) is model
    assert model.words == before.words and model.losses[:2] == before.losses
    assert len(model.losses) == 3 and not same_weights(model, before)
    with pytest.raises(w2v.InputError, match="vector_size is fixed"):
        model.train(vector_size=9)
    with pytest.raises(w2v.InputError, match="No word of this text"):
        model.train("qq rr")


def test_an_interrupt_joins_the_threads_and_keeps_the_model(monkeypatch):
    apply, calls = Network.apply, iter(range(10**9))

    def interrupting(*args, **options):
        if next(calls) == 5:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        return apply(*args, **options)

    monkeypatch.setattr(Network, "apply", interrupting)
    with pytest.raises(KeyboardInterrupt):
        w2v.train(STORY, epochs=10**6, workers=2, watch="the", **QUICK)
    model = w2v.last_model()
    assert not workers_alive() and model.run is None
    assert 0 < len(model.losses) < 10**6 and model.syn1neg.any()
    assert np.array_equal(model.watched["the"].checkpoints[-1].vector, model.vectors["the"])


def test_the_loss_of_a_long_run_is_summed_without_rounding():
    # Two words and a rate of nearly 0: each example is a coin toss. Float32 sums are off by 1e-4.
    model = w2v.train("a b " * 200_000, hs=True, alpha=1e-12, sample=0, epochs=1, **QUICK)
    assert model.losses == pytest.approx([np.log(2)], rel=1e-6)


def test_an_error_in_a_worker_reaches_the_caller(monkeypatch):
    monkeypatch.setattr(Network, "apply", lambda *args, **options: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        w2v.train(STORY, workers=3, **QUICK)
    assert not workers_alive()


def test_nothing_is_written_while_a_running_model_is_at_rest():
    model = w2v.Model(STORY, epochs=10**6, workers=2, **QUICK)
    with training(model) as run:
        thread = threading.Thread(target=run.finish)
        thread.start()
        try:
            while not run.done:
                thread.join(0.01)
            with model.at_rest():
                first = model.snapshot()
                thread.join(0.05)
                assert same_weights(first, model) and first.losses
            assert not np.shares_memory(model.vectors.matrix, model.syn0)
        finally:
            run.stop()
            thread.join()


def test_the_bar_ends_full_and_shows_the_loss(capsys):
    model = w2v.train(STORY, vector_size=8)
    last = capsys.readouterr().err.split("\r")[-1]
    assert "Epoch 5/5: 100%" in last and f"loss {model.losses[-1]:.3f}" in last


def test_king_has_sensible_neighbours_in_wikipedia(data):
    model = w2v.train(data / "corpora" / "wiki.txt.gz", epochs=2, progress=False)
    assert len(model.words) == 69_404
    royal = {"prince", "queen", "emperor", "kings", "throne", "monarch", "duke", "sultan", "ruler"}
    assert len(royal & dict(model.vectors.most_similar("king")).keys()) >= 3
