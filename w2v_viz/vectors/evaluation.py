"""Scoring vectors on analogies and on word pairs, by the same rules as gensim."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from html import escape
from unicodedata import normalize

import numpy as np

from w2v_viz.errors import InputError
from w2v_viz.unit import unit
from w2v_viz.vectors.analogies import answer_all
from w2v_viz.vectors.questions import UNNAMED, Sections


@dataclass(frozen=True, repr=False)
class Evaluation:
    """A score with what it rests on. Questions with an unknown word are left out of it."""

    measure: str  # "accuracy" for analogies, "Spearman" for pairs
    score: float  # NaN if too few words are known
    covered: int  # questions whose words are all known
    total: int
    correct: int | None = None  # of the analogies
    sections: dict[str, Evaluation] = field(default_factory=dict)

    @property
    def coverage(self) -> float:
        """The share of the questions that could be asked, from 0 to 1."""
        return self.covered / self.total if self.total else 0.0

    def __repr__(self) -> str:
        rows = self._table()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join(
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:], strict=True)])
            for row in rows
        )

    def _repr_html_(self) -> str:
        head, *body, last = ([escape(cell) for cell in row] for row in self._table())
        rows = [("th", head), *(("td", row) for row in body), ("th", last)]
        cells = ("".join(f"<{tag}>{cell}</{tag}>" for cell in row) for tag, row in rows)
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"

    def _table(self) -> list[tuple[str, ...]]:
        rows: list[tuple[str, ...]] = [("section", self.measure, "asked", "of", "coverage")]
        for name, part in [*self.sections.items(), ("all", self)]:
            score = f"{part.score:.3f}" if self.correct is None else f"{part.score:.1%}"
            counts = f"{part.covered:,}", f"{part.total:,}", f"{part.coverage:.0%}"
            rows.append((name or "(none)", "-" if np.isnan(part.score) else score, *counts))
        return rows


def evaluate(
    words: list[str], matrix: np.ndarray, sections: Sections, case_insensitive: bool, strict: bool
) -> Evaluation:
    """The score of all the questions, and of each section."""
    questions = [question for section in sections.values() for question in section]
    are_pairs = len(questions[0]) == 3

    def key(word: str) -> str:
        return normalize("NFC", word.upper() if case_insensitive else word)

    # Where words differ only in case, the earliest (and so the commonest) stands for them all.
    first: dict[str, int] = {}
    stands_for = np.array([first.setdefault(key(w), row) for row, w in enumerate(words)], np.intp)
    row_of = cache(lambda word: first.get(key(word), -1))
    rows = np.array([list(map(row_of, q[:2] if are_pairs else q)) for q in questions])
    known = (rows >= 0).all(axis=1)
    if strict and not known.any():
        missing = next(word for word in questions[0] if row_of(word) < 0)
        raise InputError(
            f"None of the {len(questions):,} questions can be asked: each has a word that is not "
            f"among these {len(words):,}, such as {missing!r}."
        )

    rows = rows[known]
    summary: Callable[[np.ndarray, int], Evaluation]
    if are_pairs:
        cosines = np.einsum("ij,ij->i", unit(matrix[rows[:, 0]]), unit(matrix[rows[:, 1]]))
        human = np.array([question[2] for question in questions])[known]
        summary, outcomes = _correlation, np.column_stack([human, cosines])
    else:
        summary, outcomes = _accuracy, answer_all(matrix, rows[:, :3], stands_for) == rows[:, 3]

    whole = summary(outcomes, len(questions))
    if strict and np.isnan(whole.score):
        raise InputError(
            f"A correlation needs pairs that differ in score and in cosine, and only "
            f"{whole.covered:,} of the {whole.total:,} pairs have both words known."
        )
    if list(sections) != [UNNAMED]:
        section_of = np.repeat(np.arange(len(sections)), list(map(len, sections.values())))[known]
        parts = np.split(outcomes, section_of.searchsorted(np.arange(1, len(sections))))
        for (name, section), part in zip(sections.items(), parts, strict=True):
            whole.sections[name] = summary(part, len(section))
    return whole


def _accuracy(right: np.ndarray, total: int) -> Evaluation:
    correct = int(right.sum())
    score = correct / len(right) if len(right) else np.nan
    return Evaluation("accuracy", score, len(right), total, correct)


def _correlation(pairs: np.ndarray, total: int) -> Evaluation:
    from scipy.stats import spearmanr

    varied = len(pairs) > 1 and np.ptp(pairs, axis=0).all()
    return Evaluation(
        "Spearman", float(spearmanr(pairs)[0]) if varied else np.nan, len(pairs), total
    )
