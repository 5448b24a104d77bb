"""Reading a source into a Corpus, or into counts."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, groupby, islice
from numbers import Real
from typing import Any

import numpy as np

from w2v_viz.errors import InputError
from w2v_viz.progress import counting
from w2v_viz.text.blocks import looks_wrapped, text_blocks, token_blocks
from w2v_viz.text.corpus import END, Corpus
from w2v_viz.text.numbering import Numbering, check_words
from w2v_viz.text.sources import Pieces, Source, why_empty
from w2v_viz.text.tokenizers import NEWLINE, Rules, Tokenizer, rules_of

__all__ = ["Source", "Tokenizer", "read", "read_counts", "tokenize"]

LONG = 8  # blocks of text that are worth loading compiled code for
MAX_TOTAL = 2**53  # of given counts: sums stay exact, even as floats


def read(
    source: Source,
    *,
    tokenizer: Tokenizer = "words",
    encoding: str | None = None,
    paragraphs: bool = False,
    progress: bool | Callable[[int], object] = True,
) -> Corpus:
    """Read a text once, to use in any number of calls.

    source: a file, a folder, a string, or an iterable of strings, token lists or Paths.
    tokenizer: "words" (lower case, no punctuation), "whitespace", "characters", or a function
        from one line to its tokens.
    encoding: of the files; by default it is detected.
    paragraphs: sentences end at blank lines only, for text that is wrapped at a fixed width.
    progress: a bar for a read that takes over a second; or a function that is given each block's
        number of tokens, and may raise to end the read.
    """
    if isinstance(source, Corpus):
        return source
    if isinstance(source, Mapping):
        raise InputError("This needs sentences, but was given counts, which have no word order.")
    rules = rules_of(tokenizer)
    pieces, numbering = Pieces(source, encoding), Numbering()
    with counting("Reading", "token", progress=bool(progress)) as bar:
        tell = progress if callable(progress) else bar
        for ids in _id_blocks(pieces, rules, paragraphs, numbering):
            numbering.store(ids)
            tell(int(np.count_nonzero(ids != END)))
    if not numbering.words:
        raise InputError(why_empty(pieces.source))
    encodings = tuple(sorted(pieces.encodings))
    pieces.warn_of_guess()
    wrapped = not paragraphs and looks_wrapped(pieces.start)
    return Corpus(
        numbering.words, numbering.counts, tokenizer, encodings, wrapped, numbering.stream
    )


def read_counts(source: Source, **options: Any) -> tuple[list[str], np.ndarray]:
    """The words and int64 counts of a source, which may be a mapping from words to counts."""
    if not isinstance(source, Mapping):
        corpus = read(source, **options)
        return list(corpus.words), corpus.counts.copy()
    if not source:
        raise InputError('The counts are empty. Give at least one word, as in {"cat": 3}.')
    check_words(list(source))
    if "" in source:
        raise InputError("A word in the counts is the empty string.")
    for word, count in source.items():
        if isinstance(count, bool) or not isinstance(count, Real) or count < 1 or count % 1:
            raise InputError(
                f"The count of {word!r} must be a whole number of 1 or more, not {count!r:.40}."
            )
    counts = [int(count) for count in source.values()]
    if sum(counts) > MAX_TOTAL:
        raise InputError(f"The counts add up to more than {MAX_TOTAL:,}, the limit.")
    return list(map(str, source)), np.array(counts, np.int64)


def tokenize(text: str, tokenizer: Tokenizer = "words") -> list[str]:
    """The tokens of a short text, which is never taken for a path."""
    rules = rules_of(tokenizer)
    blocks = text_blocks([text], rules, paragraphs=False)
    return [token for block in blocks for token in rules.split(block) if token not in ("", NEWLINE)]


def _id_blocks(
    pieces: Pieces, rules: Rules, paragraphs: bool, numbering: Numbering
) -> Iterator[np.ndarray]:
    def ids_of(text: str) -> np.ndarray:
        return numbering.number(rules.split(text))

    run: Any
    for kind, run in groupby(pieces, type):
        if not issubclass(kind, str):
            yield from map(numbering.number, token_blocks(run))
            continue
        blocks = text_blocks(run, rules, paragraphs)
        first = list(islice(blocks, LONG))
        if rules.by_chunk and len(first) == LONG:
            from w2v_viz.text.chunks import chunk_ids

            yield from chunk_ids(chain(first, blocks), ids_of)
        else:
            yield from map(ids_of, chain(first, blocks))
