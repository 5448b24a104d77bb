"""Word vectors from whatever holds them."""

import os
from pathlib import Path
from typing import Any

import w2v_viz  # which loads the model's code only when it is used
from w2v_viz.errors import InputError
from w2v_viz.vectors.layout import is_model_file
from w2v_viz.vectors.reading import load_vectors
from w2v_viz.vectors.vectors import Vectors, check_count


def vectors_in(path: Path, limit: int | None = None, encoding: str | None = None) -> Vectors:
    """The vectors of a model file or a vector file, or only the first `limit` of them."""
    if not is_model_file(path):
        return load_vectors(path, limit, encoding=encoding)
    check_count("limit", limit)
    model = w2v_viz.load(path)
    return Vectors(model.words[:limit], model.syn0[:limit]) if limit else model.vectors


def vectors_of(given: Any, name: str = "vectors") -> Vectors:
    """Of a Model, Vectors or the path of either. `name` is the argument that gave it."""
    if isinstance(given, str | os.PathLike):
        return vectors_in(Path(given).expanduser())
    vectors = given.vectors if isinstance(given, w2v_viz.Model) else given
    if not isinstance(vectors, Vectors):
        raise InputError(
            f"{name} must be a Model, Vectors or the path of either, not {type(given).__name__}. "
            "For a matrix of your own, pass Vectors(words, matrix).",
            name,
        )
    return vectors
