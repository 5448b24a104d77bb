"""Private rows and their merges, with the threads taking turns so that every run is the same."""

import numpy as np
import pytest
from numba import typeof

import w2v_viz as w2v
from w2v_viz.engine.sampler import Sampler
from w2v_viz.engine.worker import Job, Worker


def sampler_of(source, **settings):
    model = w2v.Model(source, progress=False, seed=0, **settings)
    return model, Sampler(model.network, model.corpus, 0)


@pytest.mark.parametrize("workers", [2, 3, 8, 64])
def test_small_changes_add_up_and_the_same_large_one_counts_once(workers):
    model, sampler = sampler_of(w2v.builtin("story"), epochs=10**6)
    team = [Worker(sampler, workers) for _ in range(workers)]
    for i, worker in enumerate(team):
        private = worker.layers[1].private["values"]
        worker.layers[1].alpha[0] = 0.05
        private[0, 0], private[1, 0], private[2, i] = 5, 1e-3, 0.1
        worker.merge()
    assert model.syn1neg[0, 0] == pytest.approx(5)
    assert model.syn1neg[1, 0] == pytest.approx(1e-3 * workers, rel=0.01)
    assert model.syn1neg[2, :workers] == pytest.approx(0.1, rel=0.01)


def test_a_merge_with_nothing_new_changes_no_bit():
    model, sampler = sampler_of(w2v.builtin("story"), epochs=10**6)
    worker = Worker(sampler, 2)
    model.syn0[:] = expected = np.random.default_rng(0).random(model.syn0.shape, np.float32)
    worker.merge()
    assert np.array_equal(model.syn0, expected)


@pytest.mark.parametrize("kind", [{}, {"sg": True}, {"hs": True, "negative": 2}], ids=str)
def test_private_rows_lose_no_change(kind):
    """With the other worker idle, merging early, late or never must come to the same weights."""
    ids = np.random.default_rng(0).zipf(1.1, 200_000) % 5000
    corpus = w2v.read([[f"w{i}" for i in ids]])
    weights = []
    for workers in 1, 2:
        model, sampler = sampler_of(corpus, epochs=1000, **kind)
        worker = Worker(sampler, workers)
        for start in range(0, 100_000, 10_000):
            batch = worker.sample(Job(0, start, start + 10_000))
            assert not list(worker.train(batch, lambda _: None))
        unmerged = model.network.outputs["values"].copy()
        worker.merge()
        weights.append([model.syn0, model.network.outputs["values"]])
    assert not np.array_equal(unmerged, weights[1][1]) and unmerged[model.network.tree_rows].any()
    for alone, private in zip(*weights, strict=True):
        np.testing.assert_allclose(private, alone, atol=1e-4)


@pytest.mark.parametrize("kind", [{}, {"sg": True, "hs": True}], ids=str)
def test_32_workers_that_all_start_from_stale_rows_learn_nearly_as_well_as_one(kind):
    losses = []
    for workers in 1, 32:
        _, sampler = sampler_of(w2v.builtin("grammar"), epochs=10**4, **kind)
        team, size = [Worker(sampler, workers) for _ in range(workers)], sampler.corpus.size
        step, last = 1000 if kind else 6000, []
        for turn in range(640):
            worker, (epoch, start) = team[turn % workers], divmod(turn * step, size)
            list(worker.train(worker.sample(Job(epoch, start, start + step)), lambda _: None))
            worker.merge()
            last.append((worker.loss, worker.examples))
        loss, examples = np.sum(last[-64:], axis=0)
        losses.append(loss / examples)
    assert losses[1] < 1.1 * losses[0]


@pytest.mark.parametrize("workers", [2, 64, 100])
def test_more_workers_need_no_more_compiling(workers):
    _, sampler = sampler_of(w2v.builtin("story"), epochs=10**6, window=1)
    assert typeof(Worker(sampler, workers).layers) == typeof(Worker(sampler, 1).layers)
