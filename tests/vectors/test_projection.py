import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist
from sklearn.decomposition import PCA

from w2v_viz.unit import unit
from w2v_viz.vectors.projection import along, pca, plane_through, tsne


def cloud(count, size, seed=0):
    return np.random.default_rng(seed).normal(1, 1, (count, size)).astype(np.float32)


@pytest.mark.parametrize("shape", [(200, 10), (5, 300), (3, 2)])
def test_pca_agrees_with_scikit_learn(shape):
    rows = cloud(*shape)
    plane, reference = pca(rows), PCA(2, svd_solver="full").fit(rows.astype(float))
    assert plane.project(rows) == pytest.approx(reference.transform(rows), abs=1e-5)
    assert plane.shares(rows) == pytest.approx(reference.explained_variance_ratio_)


@pytest.mark.parametrize("rows", [cloud(1, 5), cloud(2, 5), cloud(9, 1), np.ones((6, 3))])
def test_too_few_directions_leave_an_axis_empty(rows):
    for xy in pca(rows).project(rows), tsne(rows[:3]):
        assert not xy[:, 1].any()
        assert pdist(xy) == pytest.approx(pdist(rows[: len(xy)]), abs=1e-6)
    assert np.isfinite(pca(rows).shares(rows)).all()


@given(st.integers(1, 20), st.tuples(*[st.integers(0, 2)] * 3), st.integers(0, 99))
def test_the_plane_through_three_points_keeps_their_parallelogram(size, picks, seed):
    points = cloud(4, size, seed)
    a, b, c = points[list(picks)]
    plane, corners = plane_through(a, b, c), np.stack([a, b, c, b - a + c])
    assert pdist(plane.project(corners)) == pytest.approx(pdist(corners), abs=1e-4)
    assert plane.distances(corners) == pytest.approx(0, abs=1e-4)
    shadow, height = plane.project(points[3]), plane.distances(points[3])
    assert np.hypot(np.hypot(*shadow), height) == pytest.approx(np.linalg.norm(points[3] - a))


def test_chosen_axes_give_cosines():
    rows = cloud(8, 6)
    expected = 1 - cdist(rows, rows[:2], "cosine")
    assert along(*rows[:2]).project(unit(rows)) == pytest.approx(expected, abs=1e-6)


def test_tsne_keeps_clusters_together_and_repeats():
    groups = np.arange(45) % 3
    rows = cloud(45, 12) + 10 * np.eye(3, 12, dtype=np.float32)[groups]
    xy = tsne(rows)
    assert (groups[cdist(xy, xy).argsort()[:, 1]] == groups).all()
    assert (tsne(rows) == xy).all()
