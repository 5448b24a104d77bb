"""Vectors as points on a page: flat views, which can place any vector, and t-SNE, which cannot."""

from typing import NamedTuple

import numpy as np

from w2v_viz.unit import unit


class Plane(NamedTuple):
    """A flat view. Keep one and project changing vectors on it, and its axes hold still."""

    origin: np.ndarray  # (D,)
    axes: np.ndarray  # (2, D), each of length 1; all zero where the data has no such direction

    def project(self, rows: np.ndarray) -> np.ndarray:
        """The (n, 2) places of (n, D) rows, or the place of one vector."""
        return (rows - self.origin) @ self.axes.T

    def distances(self, rows: np.ndarray) -> np.ndarray:
        """How far each row lies from the plane, if the axes are at right angles."""
        return np.linalg.norm(rows - self.origin - self.project(rows) @ self.axes, axis=-1)

    def shares(self, rows: np.ndarray) -> np.ndarray:
        """The share of the rows' variance that lies along each axis."""
        total = rows.var(axis=0, dtype=np.float64).sum()
        return self.project(rows).var(axis=0) / total if total > 0 else np.zeros(2)


def pca(rows: np.ndarray) -> Plane:
    """The plane through the rows' mean along which they spread most."""
    origin = rows.mean(axis=0, dtype=np.float64)
    centred = rows - origin
    # Both products have the same leading eigenvalues, so decompose the smaller.
    tall = len(centred) >= centred.shape[1]
    spreads, vectors = np.linalg.eigh(centred.T @ centred if tall else centred @ centred.T)
    leading = vectors[:, spreads > 1e-12 * spreads[-1]].T[::-1][:2]
    axes = np.zeros((2, len(origin)))
    for i, axis in enumerate(leading if tall else leading @ centred):
        # An eigenvector's sign is arbitrary: fix it, so that a map is not mirrored by chance.
        axes[i] = axis / np.linalg.norm(axis) * np.sign(axis[np.abs(axis).argmax()])
    return Plane(origin, axes)


def plane_through(a: np.ndarray, b: np.ndarray, c: np.ndarray) -> Plane:
    """The plane that holds three points: `a` at its origin, `b` to the right, and `c` above."""
    origin, axes = a.astype(np.float64), np.zeros((2, len(a)))
    for i, side in enumerate([b - origin, c - origin]):
        rest = side - (axes @ side) @ axes
        if (length := np.linalg.norm(rest)) > 1e-6 * np.linalg.norm(side):
            axes[i] = rest / length
    return Plane(origin, axes)


def along(x: np.ndarray, y: np.ndarray) -> Plane:
    """Axes in two directions, at any angle. A unit vector is placed at its cosines with them."""
    return Plane(np.zeros(len(x)), unit(np.stack([x, y]), np.float64))


def tsne(rows: np.ndarray, seed: int = 0) -> np.ndarray:
    """(n, 2) places that keep near rows near, by scikit-learn's t-SNE, starting from PCA."""
    from sklearn.manifold import TSNE
    from threadpoolctl import threadpool_limits

    start = pca(rows).project(rows)
    if len(rows) < 4 or not start.any():
        return start  # PCA is exact for these
    perplexity = min(30, (len(rows) - 1) / 3)
    start = (1e-4 * start / start[:, 0].std()).astype(np.float32)
    method = TSNE(perplexity=perplexity, init=start, max_iter=500, random_state=seed)
    # One thread leaves a core to the notebook, and gives the same map every time.
    with threadpool_limits(1, user_api="openmp"):
        xy = method.fit_transform(rows)
    return pca(xy).project(xy)  # any turn is as true, and pages are wider than high
