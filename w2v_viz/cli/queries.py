"""w2v-viz similar and w2v-viz evaluate, on a model file or a vector file."""

import json
import math
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from w2v_viz.cli.parser import Parser, printable
from w2v_viz.progress import sign

if TYPE_CHECKING:
    from w2v_viz.vectors.evaluation import Evaluation
    from w2v_viz.vectors.vectors import Vectors

SIMILAR = """
w2v-viz similar vectors.bin king
w2v-viz similar model.npz king woman --minus man --topn 3
w2v-viz similar glove.txt.gz frog --limit 50000
"""
EVALUATE = """
w2v-viz evaluate vectors.bin questions-words
w2v-viz evaluate model.npz wordsim353 my-pairs.csv --json
"""


def declare(parser: Parser) -> None:
    command = _with_file(parser.command(similar, SIMILAR))
    command.add_argument("words", nargs="+", metavar="WORD", help="words to add up")
    command.add_argument(
        "--minus", nargs="+", action="extend", metavar="WORD", help="words to subtract"
    )
    command.add_argument(
        "-n", "--topn", type=int, default=10, metavar="N", help="how many (default: %(default)s)"
    )

    command = _with_file(parser.command(evaluate, EVALUATE))
    command.add_argument(
        "questions",
        nargs="+",
        metavar="QUESTIONS",
        help="a file of analogies or scored pairs, or questions-words, wordsim353 or grammar",
    )
    command.add_argument(
        "--restrict-vocab",
        type=int,
        metavar="N",
        help="use only the first N words (default: 300,000)",
    )
    command.add_argument("--case-sensitive", action="store_true", help="tell 'Bank' from 'bank'")


def similar(options: Namespace) -> None:
    """List a word's nearest neighbours, or solve an analogy."""
    with sign("Searching..."):
        neighbours = _vectors(options).most_similar(options.words, options.minus, options.topn)
    if options.json:
        print(json.dumps([{"word": word, "cosine": cosine} for word, cosine in neighbours]))
        return
    for word, cosine in neighbours:
        print(f"{cosine:.4f}\t{printable(word)}")


def evaluate(options: Namespace) -> None:
    """Score vectors on analogies or on word pairs."""
    from w2v_viz.vectors.questions import read_questions

    sets = {name: read_questions(name) for name in options.questions}  # fails before a long load
    rules = {"case_insensitive": not options.case_sensitive}
    if options.restrict_vocab is not None:
        rules["restrict_vocab"] = options.restrict_vocab
    with sign("Evaluating..."):
        vectors = _vectors(options)
        results = {name: vectors.evaluate(sections, **rules) for name, sections in sets.items()}
    if options.json:
        print(json.dumps({name: _plain(result) for name, result in results.items()}))
        return
    for line in "\n\n".join(f"{name}\n{result!r}" for name, result in results.items()).split("\n"):
        print(printable(line))


def _with_file(command: Parser) -> Parser:
    command.add_argument("file", type=Path, metavar="FILE", help="a model file or a vector file")
    command.add_argument("--limit", type=int, metavar="N", help="read only the first N words")
    command.add_argument("--encoding", help="of a vector file's words (default: detected)")
    command.add_argument("--json", action="store_true", help="print JSON")
    return command


def _vectors(options: Namespace) -> "Vectors":
    from w2v_viz.api.any_vectors import vectors_in

    return vectors_in(options.file.expanduser(), options.limit, options.encoding)


def _plain(result: "Evaluation") -> dict[str, Any]:
    return vars(result) | {
        "score": None if math.isnan(result.score) else result.score,
        "coverage": result.coverage,
        "sections": {name: _plain(part) for name, part in result.sections.items()},
    }
