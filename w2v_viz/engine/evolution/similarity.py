"""Two ways to say how alike sentences are. `words` holds those that count in each."""

from itertools import chain
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from w2v_viz.errors import InputError
from w2v_viz.text.prose import Prose
from w2v_viz.unit import unit


class Jaccard:
    """Shared stems over all stems of the two sentences; 0 where neither has any."""

    def __init__(self, prose: Prose) -> None:
        self.words = [list(dict.fromkeys(map(prose.stems.__getitem__, s))) for s in prose.content]
        self._sets = _counts(self.words, list(dict.fromkeys(chain(*self.words))))
        self.sizes = np.diff(self._sets.indptr)

    def between(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The similarity of each of the first sentences, by index, to each of the second."""
        shared = (self._sets[first] @ self._sets[second].T).toarray()
        return shared / np.maximum(1, self.sizes[first, None] + self.sizes[second] - shared)

    def nearness(self, members: np.ndarray) -> np.ndarray:
        """The cosine of each of these sentences with their centroid, as a 0 or 1 a stem."""
        sets = self._sets[members]
        return sets @ unit(sets.sum(axis=0), float) / np.sqrt(np.maximum(1, self.sizes[members]))


class Cosine:
    """Of the sums of the words' unit vectors. `vectors` has `in`, and `[]` of a list of words."""

    def __init__(self, prose: Prose, vectors: Any) -> None:
        self.words = [[word for word in words if word in vectors] for words in prose.content]
        known = list(dict.fromkeys(chain(*self.words)))
        if not known:
            problem = "The vectors have none of the text's words, apart from stop words."
            raise InputError(f"{problem} Words are looked up in lower case.", "vectors")
        self._rows = unit(_counts(self.words, known) @ unit(vectors[known], float), float)

    def between(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return np.clip(self._rows[first] @ self._rows[second].T, -1, 1)


def _counts(sentences: list[list[str]], vocabulary: list[str]) -> csr_array:
    """How often each sentence has each word."""
    column = {word: i for i, word in enumerate(vocabulary)}
    columns = np.array([column[word] for word in chain(*sentences)], int)
    starts = np.cumsum([0, *map(len, sentences)])
    return csr_array((np.ones(len(columns)), columns, starts), (len(sentences), len(vocabulary)))
