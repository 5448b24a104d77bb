"""Words with their vectors, and the questions one can ask of them."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from numbers import Real
from pathlib import Path
from typing import Any, overload

import numpy as np

from w2v_viz.engine.rule import Rule
from w2v_viz.errors import InputError, UnknownWordError, did_you_mean
from w2v_viz.unit import unit
from w2v_viz.vectors.cosine import cosines, largest
from w2v_viz.vectors.evaluation import Evaluation, evaluate
from w2v_viz.vectors.questions import Questions, read_questions
from w2v_viz.vectors.writing import write_vectors

Term = str | np.ndarray  # a word, or a vector that stands for one
Terms = Term | Iterable[Term | tuple[Term, float]] | None
Neighbours = list[tuple[str, float]]


class Vectors:
    """Row i of `matrix` is the vector of `words[i]`.

    A float32 matrix is not copied and nothing is cached from it, so answers follow its changes.
    `unknown` makes the error for a word that is not here.
    """

    def __init__(
        self,
        words: Iterable[str],
        matrix: np.ndarray,
        *,
        unknown: Callable[[str], UnknownWordError] | None = None,
    ) -> None:
        self.words = list(words)
        self.matrix = np.asarray(matrix, dtype=np.float32)
        self._rows = dict(zip(self.words, range(len(self.words)), strict=True))
        self._unknown = unknown
        if self.matrix.ndim != 2 or len(self.matrix) != len(self.words) or not self.matrix.shape[1]:
            raise InputError(
                f"{len(self.words):,} words need a matrix with as many rows and at least one "
                f"column, but its shape is {self.matrix.shape}.",
                "matrix",
            )
        for kind in set(map(type, self.words)):
            if not issubclass(kind, str):
                raise InputError(f"Words must be strings, not {kind.__name__}.", "words")
        if len(self._rows) < len(self.words):
            ((word, times),) = Counter(self.words).most_common(1)
            raise InputError(f"Words must differ, but {word!r} is given {times} times.", "words")

    @property
    def vector_size(self) -> int:
        return self.matrix.shape[1]

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self._rows

    def __getitem__(self, words: str | Iterable[str]) -> np.ndarray:
        """A copy of one word's vector, or a matrix with a row for each of several words."""
        if isinstance(words, str) or not isinstance(words, Iterable):
            return self.matrix[self.index(words)].copy()
        return self.matrix[[self.index(word) for word in words]]

    def __repr__(self) -> str:
        return f"<Vectors: {len(self):,} words x {self.vector_size} dimensions>"

    def index(self, word: str) -> int:
        """The word's row. An unknown word raises an error that offers near spellings."""
        if not isinstance(word, str):
            raise InputError(f"Expected a word, not {word!r}.")
        if word in self._rows:
            return self._rows[word]
        if self._unknown:
            raise self._unknown(word)
        # A slip spares one end of a word, and comparing with 400,000 others would take a second.
        first, last = word[:1].lower(), word[-1:].lower()
        hint = did_you_mean(word, (w for w in self.words if w[:1] == first or w[-1:] == last))
        raise UnknownWordError(f"{word!r} is not among the {len(self):,} words.{hint}")

    def similarity(self, first: Term, second: Term) -> float:
        """The cosine of two words or vectors, from -1 to 1."""
        return float(np.clip(unit(self._vector(first)) @ unit(self._vector(second)), -1, 1))

    @overload
    def most_similar(
        self,
        positive: Terms = None,
        negative: Terms = None,
        topn: int = 10,
        *,
        restrict_vocab: int | None = None,
    ) -> Neighbours: ...

    @overload
    def most_similar(
        self,
        positive: Terms = None,
        negative: Terms = None,
        *,
        topn: None,
        restrict_vocab: int | None = None,
    ) -> np.ndarray: ...

    def most_similar(
        self,
        positive: Terms = None,
        negative: Terms = None,
        topn: int | None = 10,
        *,
        restrict_vocab: int | None = None,
    ) -> Neighbours | np.ndarray:
        """[(word, cosine)] nearest to `direction(positive, negative)`, without the words given.

        `topn=None` gives every word's cosine, in the order of `words`. `restrict_vocab` searches
        only that many words from the start.
        """
        check_count("topn", topn, minimum=0)
        check_count("restrict_vocab", restrict_vocab)
        terms = _weighted(positive, 1.0) + _weighted(negative, -1.0)
        scores = cosines(self.matrix[:restrict_vocab], self.direction(terms))
        if topn is None:
            return scores
        given = {self._rows[term] for term, _ in terms if isinstance(term, str)}
        rows = [row for row in largest(scores, topn + len(given)).tolist() if row not in given]
        return [(self.words[row], float(scores[row])) for row in rows[:topn]]

    def direction(self, positive: Terms = None, negative: Terms = None) -> np.ndarray:
        """The sum of `positive` minus that of `negative`, scaled to length 1.

        Each is a word, a vector, or a list of those or of (word, weight). As in gensim, a word's
        vector is scaled to length 1 before it is added, and a vector is added as it is.
        """
        terms = _weighted(positive, 1.0) + _weighted(negative, -1.0)
        if not terms:
            raise InputError("Give at least one word or vector.", "positive")
        total = np.zeros(self.vector_size)
        for term, weight in terms:
            vector = self._vector(term)
            total += weight * (unit(vector) if isinstance(term, str) else vector)
        return unit(total)

    def analogy(self, a: str, b: str, c: str, topn: int = 10) -> Neighbours:
        """`a` is to `b` as `c` is to what? The words nearest to b - a + c."""
        return self.most_similar([b, c], [a], topn)

    def odd_one_out(self, words: str | Iterable[str]) -> str:
        """The word that points furthest from the mean direction of all those given."""
        words = words.split() if isinstance(words, str) else list(words)
        if len(words) < 3:
            raise InputError(f"An odd one out needs 3 words or more, not {len(words)}.", "words")
        return words[int(np.argmin(unit(self[words]) @ self.direction(words)))]

    doesnt_match = odd_one_out  # gensim's name

    def evaluate(
        self,
        questions: Questions = "questions-words",
        *,
        restrict_vocab: int | None = 300_000,
        case_insensitive: bool = True,
        strict: bool = True,
    ) -> Evaluation:
        """Accuracy on analogies, or Spearman's correlation with people's scores of word pairs.

        `questions` is a file; "questions-words", "wordsim353" or "grammar"; a list of (a, b, c, d)
        or of (word, word, score); or a dict of such lists by section. The defaults are gensim's.
        If too few words are known for a score, it is an error, or with strict=False a NaN.
        """
        check_count("restrict_vocab", restrict_vocab)
        sections, kept = read_questions(questions), slice(restrict_vocab)
        return evaluate(self.words[kept], self.matrix[kept], sections, case_insensitive, strict)

    def save(self, path: str | os.PathLike[str], *, binary: bool | None = None) -> None:
        """Write word2vec's binary format if the name ends in .bin, otherwise its text format.

        A further .gz, .bz2 or .xz compresses the file. Both formats keep every value exactly.
        """
        write_vectors(Path(path), self.words, self.matrix, binary)

    def _vector(self, term: Term) -> np.ndarray:
        vector = term if isinstance(term, np.ndarray) else self.matrix[self.index(term)]
        if vector.shape != (self.vector_size,):
            raise InputError(f"A vector needs the shape ({self.vector_size},), not {vector.shape}.")
        if not np.isfinite(vector).all():
            whose = f"The vector of {term!r}" if isinstance(term, str) else "The vector"
            raise InputError(f"{whose} holds NaN or infinity.")
        return vector


def check_count(setting: str, value: Any, minimum: int = 1) -> None:
    """Refuse anything but None or a whole number from `minimum` up."""
    if value is not None:
        Rule(int, "", minimum).check(setting, value)


def _weighted(terms: Any, sign: float) -> list[tuple[Term, float]]:
    """Any of gensim's ways to give terms, as [(term, weight)]. A given weight overrides `sign`."""
    if terms is None:
        return []
    is_vector = isinstance(terms, np.ndarray) and terms.ndim == 1 and terms.dtype.kind in "fiu"
    if is_vector or isinstance(terms, str) or not isinstance(terms, Iterable):
        return [(terms, sign)]
    return [(term[0], float(term[1])) if _has_weight(term) else (term, sign) for term in terms]


def _has_weight(term: Any) -> bool:
    return isinstance(term, tuple | list) and len(term) == 2 and isinstance(term[1], Real)
