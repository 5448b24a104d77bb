import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import w2v_viz as w2v
from tests import textbook
from w2v_viz.compiled import compiled
from w2v_viz.engine.sigmoid import log_loss, sigmoid
from w2v_viz.engine.simd import four, set_four
from w2v_viz.engine.visits import apply_traced

COUNTS = dict(zip("abcdefgh", [20, 9, 9, 5, 3, 3, 1, 1], strict=True))
WORD = st.integers(0, len(COUNTS) - 1)


def random_model(seed=0, counts=COUNTS, vector_size=5, **settings):
    model = w2v.Model(counts, vector_size=vector_size, **settings)
    random = np.random.default_rng(seed)
    for name in textbook.weights_of(model):
        matrix = getattr(model, name)
        matrix[:] = random.normal(0, 1.3 / vector_size**0.5, matrix.shape)
    return model


@given(
    kind=st.sampled_from(textbook.KINDS),
    mean=st.booleans(),
    size=st.sampled_from([1, 5, 16, 100, 300]),
    inputs=st.lists(WORD, min_size=1, max_size=5),
    target=WORD,
    negatives=st.lists(WORD, max_size=20),
)
def test_an_example_is_the_textbook_update(kind, mean, size, inputs, target, negatives):
    model = random_model(vector_size=size, cbow_mean=mean, **kind)
    negatives = negatives if kind["negative"] else []
    expected = textbook.weights_of(model)
    outputs = textbook.outputs_of(model, target, negatives)
    loss = textbook.update(expected, inputs, outputs, 0.1, mean)

    batch = model.network.example(inputs, target, negatives, 0.1)
    rehearsal = model.network.rehearse(batch)
    visit = apply_traced(model.network, batch, None)

    assert visit.loss == pytest.approx(loss, abs=3e-4)
    for name, weights in expected.items():
        np.testing.assert_allclose(getattr(model, name), weights, atol=2e-5)
    textbook.check_visit(visit, mean)
    assert all(map(np.array_equal, rehearsal, visit.tape, strict=True))
    assert not model.network.inputs["values"][:, size:].any()


@pytest.mark.parametrize("mean", [False, True])
@pytest.mark.parametrize("kind", [*textbook.KINDS[:3], {"softmax": True}], ids=str)
def test_the_step_is_minus_alpha_times_the_finite_difference_gradient(kind, mean):
    model = random_model(cbow_mean=mean, **kind)
    inputs, target, alpha = [1, 4, 1], 5, 0.5
    negatives = [0, 7, 2] if kind.get("negative") else []
    weights = textbook.weights_of(model)

    def loss():
        h = weights["syn0"][inputs].sum(axis=0) / (3 if mean else 1)
        if model.settings.softmax:
            f = weights["syn1neg"] @ h
            return np.log(np.exp(f).sum()) - f[target]
        outputs = textbook.outputs_of(model, target, negatives)
        return sum(np.logaddexp(0, (1 - 2 * y) * (weights[m][row] @ h)) for m, row, y in outputs)

    reported = model.network.apply(model.network.example(inputs, target, negatives, alpha))
    assert reported == pytest.approx(loss(), abs=1e-4)
    for name, matrix in weights.items():
        gradient = np.zeros_like(matrix)
        for cell in np.ndindex(matrix.shape):
            value = matrix[cell]
            matrix[cell] = value + 1e-5
            gradient[cell] = loss()
            matrix[cell] = value - 1e-5
            gradient[cell] = (gradient[cell] - loss()) / 2e-5
            matrix[cell] = value
        times = len(inputs) if mean and name == "syn0" else 1  # word2vec does not divide e
        assert np.abs(gradient).max() > 0.01
        step = getattr(model, name) - matrix
        np.testing.assert_allclose(step, -alpha * times * gradient, atol=2e-5)


def test_the_sigmoid_and_the_loss_are_true_to_1e_5():
    def tabulate(f, labels, p, doubts, loss):
        for i in range(0, len(f), 4):
            chance, doubt = sigmoid(four(f, i))
            set_four(p, i, chance)
            set_four(doubts, i, doubt)
        for i in range(len(f)):
            loss[i] = log_loss(f, doubts, labels, i, i + 1)

    tabulate = compiled(tabulate)
    tabulate._cache.disable()
    f = np.concatenate([np.linspace(-40, 40, 400_001), [-1e30, 1e30, 1e-30]]).astype(np.float32)
    exact = f.astype(np.float64)
    for label in 0, 1:
        p, doubts, loss = np.empty((3, len(f)), np.float32)
        tabulate(f, np.full_like(f, label), p, doubts, loss)
        true_p, true_loss = (
            np.exp(-np.logaddexp(0, -exact)),
            np.logaddexp(0, (1 - 2 * label) * exact),
        )
        np.testing.assert_allclose(p, true_p, atol=1e-6, rtol=0)
        np.testing.assert_allclose(loss, true_loss, atol=1e-5)
        near = np.abs(f) < 16  # where even a tiny number has its first digits right
        np.testing.assert_allclose(
            [p[near], loss[near]], [true_p[near], true_loss[near]], rtol=5e-4
        )
        assert p.min() >= 0 and p.max() <= 1 and loss.min() >= 0
        assert p[200_000] == 0.5


@pytest.mark.parametrize("negatives", [5, 999, 1000, 5000])
def test_any_number_of_even_chances_cost_log_2_each(negatives):
    network = w2v.Model({f"w{i}": 1 for i in range(5001)}, vector_size=4).network
    batch = network.example([0], 0, range(1, negatives + 1), 0.1)
    assert network.apply(batch) == pytest.approx((negatives + 1) * np.log(2))


@pytest.mark.parametrize("kind", [{"hs": True}, {"negative": 5}, {"softmax": True}], ids=str)
def test_predict_learns_the_true_conditional_probabilities(kind):
    truth = {"x": 0.6, "y": 0.3, "z": 0.1}
    lines = [["a", word] for word, share in truth.items() for _ in range(int(300 * share))]
    lines += [["b", "z"]] * 500  # z is common, but not after a
    lines = [lines[i] for i in np.random.default_rng(0).permutation(len(lines))]
    model = w2v.train(lines, vector_size=8, sample=0, epochs=60, seed=0, progress=False, **kind)
    predicted = dict(model.predict(["a"]))
    assert sum(predicted.values()) == pytest.approx(1)
    assert {word: predicted[word] for word in truth} == pytest.approx(truth, abs=0.03)
    assert [word for word, _ in model.predict("a", topn=2)] == ["x", "y"]
