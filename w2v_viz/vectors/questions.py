"""Evaluation questions, from a file, by name or as Python values: analogies or scored pairs."""

import csv
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any
from unicodedata import normalize

from w2v_viz.errors import InputError, did_you_mean
from w2v_viz.text.decoding import decode
from w2v_viz.text.downloads import dataset
from w2v_viz.text.files import open_binary

Question = tuple[Any, ...]  # (a, b, c, d) for "a is to b as c is to d", or (word, word, score)
Sections = dict[str, list[Question]]
Questions = str | os.PathLike[str] | Mapping[str, Iterable[Sequence[Any]]] | Iterable[Sequence[Any]]

MAX_CHARACTERS = 100_000_000
NAMES = ("grammar", "questions-words", "wordsim353")
UNNAMED = ""  # the section of questions that are under no heading

_SEPARATORS = ("\t", ";", ",", "|", " ")
_COLUMNS = (r"(word|term)[ _]?1$", r"(word|term)[ _]?2$", r".*(score|sim|human|mean|rating)")
_ANALOGY_COLUMNS = tuple(rf"({letter}|(word|term)[ _]?{n})$" for n, letter in enumerate("abcd", 1))
_SHAPES = {3: "two words and a score", 4: "four words"}


def read_questions(source: Questions) -> Sections:
    """The questions of each section, all of one kind."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if path.is_file() or (path.exists() and source not in NAMES):
            return _read_file(path)
        if source == "grammar":
            from w2v_viz.text.grammar import questions

            return _checked(questions())
        if source in NAMES:
            return _read_file(dataset(str(source)))
        hint = did_you_mean(path.stem, NAMES) or f" The named sets are {', '.join(NAMES)}."
        raise FileNotFoundError(f"There is no file of questions at {path}.{hint}")
    return _checked(source if isinstance(source, Mapping) else {UNNAMED: source})


def _checked(given: Mapping[str, Any]) -> Sections:
    sections: Sections = {}
    width = None
    for name, rows in given.items():
        if not isinstance(rows, Iterable):
            raise InputError(f"Questions are a path, a name, or lists of tuples, not {rows!r:.60}.")
        questions = sections.setdefault(str(name), [])
        for row in rows:
            fields = row.split() if isinstance(row, str) else row
            question = _question(list(fields)) if isinstance(fields, Iterable) else None
            if not question or len(question) != (width := width or len(question)):
                wanted = _SHAPES[width] if width else " or ".join(_SHAPES.values())
                raise InputError(f"A question here is {wanted}, not {row!r:.80}.", "questions")
            questions.append(question)
    if not width:
        raise InputError("There are no questions.", "questions")
    return sections


def _read_file(path: Path) -> Sections:
    lines = [(n, line) for n, line in enumerate(_lines(path), 1) if _has_content(line)]
    separator, width, header, columns = _table_of([s for _, s in lines[:300] if s[0] != ":"])
    lines = [(n, line) for n, line in lines if line != header]
    sections: Sections = {}
    name = UNNAMED
    for number, line in lines:
        cells = _cells(line, separator)
        question = _question([cells[i] for i in columns if i < len(cells)] if columns else cells)
        if line.startswith((":", '":')):
            sections.setdefault(name := line.strip('":;,\t '), [])
        elif question and len(question) == width:
            sections.setdefault(name, []).append(question)
        elif sections or not (len(cells) == 1 or re.search(_COLUMNS[2], line[:200].lower())):
            raise InputError(f"{path}, line {number:,}: expected {_SHAPES[width]}: {line[:80]!r}.")
        # What is left comes before the first question: a title, or the names of the columns.
    questions = [question for section in sections.values() for question in section]
    if not questions:
        raise InputError(
            f"{path} holds no questions. Each line needs {' or '.join(_SHAPES.values())}."
        )
    numeric = [None not in map(_score, column) for column in zip(*questions[1:], strict=True)]
    if width == 4 and sum(numeric) == 1:
        raise InputError(
            f"{path} has four columns, like analogies, but one holds numbers, like scored pairs. "
            "For pairs, remove a column or add a first line that names word1, word2 and score."
        )
    return sections


def _table_of(lines: list[str]) -> tuple[str, int, str, list[int]]:
    """The separator, the fields of a question, and any header with the columns that it names."""
    for line, separator, signs in product(lines[:5], _SEPARATORS, (_ANALOGY_COLUMNS, _COLUMNS)):
        names = _cells(line[:1000].lower(), separator)
        found = [[i for i, name in enumerate(names) if re.match(sign, name)] for sign in signs]
        if all(found) and line != "a b c d":  # with spaces, that is a question about letters
            return separator, len(signs), line, [places[0] for places in found]

    def fits(way: tuple[str, int]) -> int:
        return sum(len(_question(_cells(line, way[0])) or ()) == way[1] for line in lines)

    return *max(product(_SEPARATORS, _SHAPES), key=fits), "", []


def _lines(path: Path) -> list[str]:
    blocks, size = [], 0
    with open_binary(path) as stream:
        for block in decode(stream, str(path), None, set(), "Save it again as UTF-8."):
            blocks.append(block)
            if (size := size + len(block)) > MAX_CHARACTERS:
                raise InputError(f"{path} is over the limit of {MAX_CHARACTERS:,} characters.")
    return [line.rstrip().lstrip(" ") for line in "".join(blocks).splitlines()]


def _has_content(line: str) -> bool:
    return bool(line.strip('\t ;,"')) and not line.startswith(("#", '"#'))


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    line = line.rstrip(separator)
    if line.startswith('"') and line.count('"') == 1:  # a quoted cell that runs over several lines
        return []
    reader = csv.reader([line], delimiter=separator, skipinitialspace=True)
    try:
        return [cell.strip() for cell in next(reader)]
    except csv.Error:  # a cell of over 100 kB
        return []


def _question(fields: list[Any]) -> Question | None:
    """The fields as an analogy or as a scored pair; None if they are neither."""
    words = fields[:2] if len(fields) == 3 else fields
    if len(fields) not in _SHAPES or not all(isinstance(word, str) and word for word in words):
        return None
    if len(fields) == 4:
        return tuple(words)
    return None if (score := _score(fields[2])) is None else (*words, score)


def _score(field: Any) -> float | None:
    try:
        score = float(normalize("NFKC", str(field)).replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return score if math.isfinite(score) else None
