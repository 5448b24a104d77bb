"""What the explorer has been asked to show, checked against the vectors."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Number
from typing import Any

from w2v_viz.engine.rule import Rule
from w2v_viz.errors import InputError
from w2v_viz.scenes.explore.map import Pairs
from w2v_viz.scenes.explore.neighbours import MOST
from w2v_viz.vectors.vectors import Vectors

Axis = str | Sequence[str] | Sequence[Sequence[str]]  # "he she", ("he", "she") or several pairs

MAPS = {"pca": "PCA", "tsne": "t-SNE", "pairs": "Word pairs"}
MOST_WORDS = {"pca": 20_000, "tsne": 5000, "pairs": 20_000}

_USUAL_PAIRS = [("he", "she"), ("man", "woman"), ("small", "large"), ("king", "queen")]


@dataclass(frozen=True)
class Query:
    """Each view keeps its own part while another is shown."""

    word: str
    analogy: tuple[str, ...]
    x: Pairs
    y: Pairs
    view: str = "neighbours"  # or "analogy" or "map"
    map: str = "pca"
    words: int | tuple[str, ...] = 1000
    topn: int = 10
    sort: bool = True

    @classmethod
    def opening(cls, vectors: Vectors) -> Query:
        """The textbook's examples if their words are here, or else words that are fairly common."""
        start = min(100, len(vectors) // 10)
        a, b, c = (vectors.words[(start + i) % len(vectors)] for i in range(3))
        known = [pair for pair in _USUAL_PAIRS if all(word in vectors for word in pair)]
        x, *_ = *known, (a, b)
        y, *_ = *(pair for pair in known if pair not in (x, _USUAL_PAIRS[1])), (b, c)
        analogy = ("man", "king", "woman")
        analogy = analogy if all(word in vectors for word in analogy) else (a, b, c)
        return cls("king" if "king" in vectors else a, analogy, [x], [y])

    def changed(self, vectors: Vectors, **given: Any) -> Query:
        """This query with the parts that are not None replaced. Giving an axis implies "pairs"."""
        parts = {name: value for name, value in given.items() if value is not None}
        if parts.keys() & {"x", "y"} and parts.setdefault("map", "pairs") != "pairs":
            raise InputError("x and y are the axes of map='pairs' only.", "map")
        for name, value in parts.items():
            try:
                parts[name] = _checked(vectors, name, value)
            except InputError as error:
                error.setting = name
                raise
        query = replace(self, **parts)
        count = query.words if isinstance(query.words, int) else len(query.words)
        if min(count, len(vectors)) > (most := MOST_WORDS[query.map]):
            message = f"A map by {MAPS[query.map]} takes {most:,} words at most, not {count:,}."
            raise InputError(message, "words")
        return query


def _checked(vectors: Vectors, name: str, value: Any) -> Any:
    match name:
        case "word":
            vectors.index(value)
        case "analogy":
            if len(value := _words(vectors, value)) != 3:
                raise InputError("An analogy takes three words, such as: man king woman.")
        case "x" | "y":
            value = _pairs(_words(vectors, value))
        case "words" if isinstance(value, Number):
            value = Rule(int, "", 2).check(name, value)
        case "words":
            if len(value := tuple(dict.fromkeys(_words(vectors, value)))) < 2:
                raise InputError("A map takes a number of words, or a list of two or more.")
        case "map":
            value = Rule(str, "", choices=tuple(MAPS)).check(name, value)
        case "topn":
            value = Rule(int, "", 1, MOST).check(name, value)
    return value


def _words(vectors: Vectors, given: Any) -> tuple[str, ...]:
    """Known words, from a list, a list of pairs, or a string with spaces or commas between them."""
    if isinstance(given, str):
        # A comma may itself be a word, or part of one.
        parts = ([part] if part in vectors else part.split(",") for part in given.split())
        given = [word for words in parts for word in words if word]
    words = []
    for item in given if isinstance(given, Iterable) else [given]:
        for word in item if isinstance(item, list | tuple) else [item]:
            words.append(vectors.words[vectors.index(word)])
    return tuple(words)


def _pairs(words: tuple[str, ...]) -> Pairs:
    if not words or len(words) % 2:
        raise InputError("An axis takes pairs of words, such as: he she, man woman.")
    if sorted(words[::2]) == sorted(words[1::2]):
        raise InputError("An axis needs different words at its two ends.")
    return list(zip(words[::2], words[1::2], strict=True))
