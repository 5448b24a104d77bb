"""Taking over a gensim Word2Vec model. gensim itself is not imported."""

from typing import Any

import numpy as np

from w2v_viz.api.model import Model
from w2v_viz.api.restoring import check_finite, restore_tree, restore_vocabulary
from w2v_viz.engine.network import Network
from w2v_viz.engine.settings import Settings
from w2v_viz.errors import InputError

_SAME_SETTINGS = (
    *("vector_size", "window", "sg", "hs", "negative", "ns_exponent"),
    *("alpha", "epochs", "cbow_mean", "shrink_windows"),
)


def from_gensim(model: Any) -> Model:
    """A copy of the model's words, counts, settings, weights and tree."""
    _check_kind(model)
    vectors = model.wv
    counts = np.asarray(vectors.expandos["count"][: len(vectors)], np.int64)
    order = np.argsort(-counts, kind="stable")  # gensim appends the words of a later text unsorted
    settings = _settings_of(model, int(counts.sum()))
    words = [vectors.index_to_key[i] for i in order.tolist()]
    vocabulary = restore_vocabulary(words, counts[order], settings.min_count)

    network = Network(vocabulary, settings)
    network.syn0[:] = vectors.vectors[order]
    if settings.hs:
        codes, points = (vectors.expandos[name][order] for name in ("code", "point"))
        vocabulary.tree = restore_tree(vocabulary.counts, *_edges(codes, points))
        network.syn1[:] = model.syn1[:-1]  # gensim has a spare last row
    if settings.negative:
        network.syn1neg[:] = model.syn1neg[order]
    check_finite(network)
    copy = Model.of(network, int(model.seed) % 2**63)
    copy.runs = [None]
    return copy


def _check_kind(model: Any) -> None:
    kinds = {kind.__name__ for kind in type(model).__mro__}
    name = type(model).__name__
    if "KeyedVectors" in kinds:
        raise InputError(
            f"{name} has no output weights. Give the whole Word2Vec model, or for queries alone "
            "use w2v.Vectors(vectors.index_to_key, vectors.vectors)."
        )
    if kinds & {"FastText", "Doc2Vec"}:
        raise InputError(
            f"{name} trains on more than words, so word2vec's steps would misrepresent it. For "
            "queries, use w2v.Vectors(model.wv.index_to_key, model.wv.vectors)."
        )
    if "Word2Vec" not in kinds:
        raise InputError(f"Expected a gensim Word2Vec model, as Word2Vec.load gives, not {name}.")
    if not len(model.wv):
        raise InputError("This gensim model has no vocabulary yet: call its build_vocab first.")
    for matrix, needed in (("syn1", model.hs), ("syn1neg", model.negative)):
        if needed and len(getattr(model, matrix, ())) != len(model.wv):
            raise InputError(
                f"This gensim model's {matrix} is missing, or lacks some of its words."
            )


def _settings_of(model: Any, total: int) -> Settings:
    sample = model.sample or 0
    if sample >= 1:  # gensim then takes it for a count, and scales it
        sample = min(1, int(sample * (3 + 5**0.5) / 2) / total)
    return Settings.of(
        {name: getattr(model, name) for name in _SAME_SETTINGS},
        sample=sample,
        min_alpha=min(model.min_alpha, model.alpha),
        min_count=getattr(model, "effective_min_count", model.min_count),
        tokenizer="whitespace",  # gensim takes tokens as they are
    )


def _edges(codes: np.ndarray, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each node's parent and bit, from each word's bits and rows of syn1, root first."""
    leaves = len(codes)
    above = np.concatenate(list(points)).astype(np.int64) + leaves
    below = np.roll(above, -1)  # each node on a path leads to the next, and the last to its word
    below[np.cumsum(list(map(len, points))) - 1] = np.arange(leaves)
    parents = np.full(2 * leaves - 1, 2 * leaves - 2, np.int32)
    bits = np.zeros(2 * leaves - 1, np.uint8)
    parents[below], bits[below] = above, np.concatenate(list(codes))
    return parents, bits
