import os
import pickle
from multiprocessing import get_context

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from w2v_viz import InputError, Vectors
from w2v_viz.errors import UnknownWordError
from w2v_viz.unit import unit
from w2v_viz.vectors.cosine import cosines, largest

RAW = np.linspace(-1, 2, 20, dtype=np.float32)


@pytest.mark.parametrize(
    "call",
    [
        {"positive": "w1"},
        {"positive": ["w1", "w2"], "negative": ["w3"], "topn": 5},
        {"negative": "w3"},
        {"positive": [("w1", 0.3), ("w2", -2)], "negative": [("w3", -0.5)]},
        {"positive": RAW},
        {"positive": [RAW, "w1"]},
        {"positive": np.stack([RAW, RAW**2])},
        {"positive": "w200", "restrict_vocab": 50},
        {"positive": "w1", "topn": 1000},
        {"positive": "w1", "topn": 0},
    ],
)
def test_neighbours_equal_gensims(vectors, in_gensim, call):
    ours, theirs = vectors.most_similar(**call), in_gensim(vectors).most_similar(**call)
    assert [word for word, _ in ours] == [word for word, _ in theirs]
    assert dict(ours) == pytest.approx(dict(theirs), abs=1e-6)


def test_other_queries_equal_gensims(vectors, in_gensim):
    theirs = in_gensim(vectors)
    assert vectors.similarity("w1", "w2") == pytest.approx(theirs.similarity("w1", "w2"), abs=1e-6)
    everything = vectors.most_similar("w1", topn=None)
    assert everything == pytest.approx(theirs.most_similar("w1", topn=None), abs=1e-6)
    answer = theirs.most_similar(["w2", "w3"], ["w1"])[0][0]
    assert vectors.analogy("w1", "w2", "w3")[0][0] == answer
    for start in range(0, 100, 5):
        words = vectors.words[start : start + 5]
        assert vectors.odd_one_out(words) == theirs.doesnt_match(words)


@given(st.integers(1, 70), st.integers(0, 20), st.sampled_from([1, 2, -1]), st.sampled_from("CF"))
def test_cosines_of_any_width_and_layout(size, padding, step, order):
    whole = np.full((9, size + padding), np.nan, np.float32, order=order)
    whole[:, :size] = np.random.default_rng(size).normal(size=(9, size))
    matrix = whole[::step, :size]
    expected = matrix @ unit(matrix[0]) / np.linalg.norm(matrix, axis=1)
    assert cosines(matrix, unit(matrix[0])) == pytest.approx(expected, abs=1e-6)


def test_cosines_of_a_matrix_that_threads_share():
    matrix = np.random.default_rng(0).standard_normal((30_001, 100), np.float32)
    matrix[-1] = 0
    expected = unit(matrix) @ unit(matrix[0])
    np.testing.assert_allclose(cosines(matrix, unit(matrix[0])), expected, atol=1e-6)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_can_share_a_query_too():
    matrix = np.ones((30_001, 100), np.float32)
    query = matrix, unit(matrix[0])
    cosines(*query)
    with get_context("fork").Pool(1) as pool:
        np.testing.assert_allclose(pool.apply_async(cosines, query).get(30), 1, atol=1e-6)


@given(st.integers(1, 3000), st.integers(0, 12))
def test_largest_is_a_stable_sort(length, count):
    scores = np.random.default_rng(length).integers(400, size=length).astype(np.float32)
    assert largest(scores, count).tolist() == np.argsort(-scores, kind="stable")[:count].tolist()


def test_answers_follow_changes_to_the_matrix():
    padded = np.zeros((3, 16), np.float32)
    padded[:, :2] = [[1, 0], [1, 1], [0, 1]]
    vectors = Vectors(["a", "b", "c"], padded[:, :2])
    assert vectors.most_similar("a")[0][0] == "b"
    padded[2, :2] = 40, 30
    assert vectors.most_similar("a")[0] == ("c", pytest.approx(0.8))
    vectors.matrix = vectors.matrix.astype(np.float64)
    assert vectors.most_similar("a")[0] == ("c", pytest.approx(0.8))


def test_a_looked_up_vector_is_a_copy(vectors):
    vectors["w1"][:] = 0
    assert vectors[["w1", "w2"]].all()


def test_a_zero_vector_gives_no_nan(vectors):
    vectors.matrix[0] = 0
    assert vectors.similarity("w0", "w1") == vectors.similarity("w0", "w0") == 0
    assert not vectors.most_similar("w0", topn=None).any()
    assert dict(vectors.most_similar("w1", topn=300))["w0"] == 0
    assert np.isfinite([cosine for _, cosine in vectors.analogy("w0", "w1", "w2")]).all()
    assert vectors.odd_one_out("w0 w1 w1") == "w0"
    assert np.isfinite(vectors.evaluate([("w0", "w1", 1), ("w1", "w2", 2)]).score)
    assert vectors.evaluate([("w0", "w0", "w0", "w1")]).score == 1  # all tie: the first one wins


@pytest.mark.parametrize("scale", [1e-30, 1e30])
def test_cosines_ignore_extreme_lengths(vectors, scale):
    before = dict(vectors.most_similar("w1"))
    vectors.matrix *= np.float32(scale)
    assert dict(vectors.most_similar("w1")) == pytest.approx(before, abs=1e-6)


def test_nan_is_refused(vectors):
    vectors.matrix[7, 0] = np.nan
    for word in ("w1", "w7"):
        with pytest.raises(InputError, match="NaN"):
            vectors.most_similar(word)


def test_an_unknown_word_gets_near_spellings_or_the_owners_reason(vectors):
    with pytest.raises(KeyError, match="Did you mean 'naïve'"):
        vectors["naive"]
    owned = Vectors(["a"], [[1]], unknown=lambda word: UnknownWordError(f"{word} is too rare"))
    with pytest.raises(InputError, match="b is too rare"):
        owned.most_similar("b")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda v: v.most_similar(), "at least one"),
        (lambda v: v.most_similar("w1", topn=-1), "topn"),
        (lambda v: v.most_similar("w1", 5), "Expected a word, not 5"),
        (lambda v: v.most_similar(np.ones(3)), r"\(20,\), not \(3,\)"),
        (lambda v: v.odd_one_out(["w1", "w2"]), "3 words"),
        (lambda v: Vectors(["a", "a"], np.ones((2, 2))), "'a' is given 2 times"),
        (lambda v: Vectors(["a"], np.ones((2, 2))), r"\(2, 2\)"),
        (lambda v: Vectors([1], np.ones((1, 2))), "strings"),
    ],
)
def test_mistakes_are_named(vectors, call, message):
    with pytest.raises(InputError, match=message):
        call(vectors)


def test_vectors_travel_between_processes(vectors):
    assert pickle.loads(pickle.dumps(vectors)).most_similar("w1") == vectors.most_similar("w1")
