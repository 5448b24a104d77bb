"""Vectors of length 1. A vector of zeros has no direction, and stays as it is."""

import math

import numpy as np

from w2v_viz.errors import InputError


def unit(vectors: np.ndarray, dtype: type = np.float32) -> np.ndarray:
    """A copy with every row (or the one vector) scaled to length 1."""
    # Squares are summed in float64, where no float32 overflows or vanishes.
    if vectors.ndim == 1:  # a query: few calls matter more than few copies
        vector = vectors.astype(np.float64)
        if 0 < (length := math.sqrt(vector @ vector)) < math.inf:
            return (vector / length).astype(dtype)
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors, dtype=np.float64))[..., None]
    if not np.isfinite(lengths).all():
        raise InputError("The vectors hold NaN or infinity, so they cannot be compared.")
    out: np.ndarray = np.empty(vectors.shape, dtype)
    return np.divide(vectors, np.where(lengths > 0, lengths, 1), out=out, casting="same_kind")
