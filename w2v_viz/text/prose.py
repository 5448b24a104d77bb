"""A text as a summariser sees it: sentences, and the words that carry their meaning."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import Stemmer
import stopwordsiso

from w2v_viz.errors import InputError
from w2v_viz.progress import bar_if_slow
from w2v_viz.text.corpus import Corpus
from w2v_viz.text.sentences import is_complete, split_sentences, without_licence
from w2v_viz.text.sources import BREAK, Pieces, Source, why_empty
from w2v_viz.text.tokenizers import rules_of

LONGEST = 10_000_000  # letters: three times War and Peace

# The library's English list would drop such words as "fire", "young" and "computer".
ENGLISH = """
a about above after again against all almost also although always am among an and another any are
aren't around as at be because been before being below between both but by can can't cannot could
couldn't did didn't do does doesn't doing don't down during each either else even ever every few
for from had hadn't has hasn't have haven't having he he'd he'll he's her here hers herself him
himself his how however i i'd i'll i'm i've if in into is isn't it it's its itself just least less
let's like many may me might more most much must my myself neither never no nor not now of off
often oh on once one only onto or other others our ours ourselves out over own quite rather really
said same say says shall she she'd she'll she's should shouldn't since so some still such than that
that's the their theirs them themselves then there there's therefore these they they'd they'll
they're they've this those though through thus to too toward towards under until up upon us very
was wasn't we we'd we'll we're we've were weren't what what's when where whether which while who
whom whose why will with within without won't would wouldn't yes yet you you'd you'll you're you've
your yours yourself
"""

_split = rules_of("words").split


@dataclass(frozen=True)
class Prose:
    """For each sentence: its text, and its words that are not stop words, with their stems."""

    sentences: list[str]
    content: list[list[str]]
    stems: dict[str, str]
    complete: list[bool]  # False for a heading or another fragment
    language: str

    @classmethod
    def of(cls, text: str, language: str | None = None) -> Prose:
        """Of a text that is never taken for a path. By default its stop words tell its language."""
        text = without_licence(text)
        language = _language_of(text) if language is None else _checked(language)
        sentences = split_sentences(text, language)
        if not sentences:
            raise InputError(why_empty(text), "text")
        stop = _stop_words()[language]
        counted = bar_if_slow(sentences, "Reading", "sentence")
        content = [[word for word in _split(s) if word not in stop] for s in counted]
        distinct = list({word for sentence in content for word in sentence})
        stems = distinct
        with suppress(KeyError):  # not every language has a stemmer
            stems = Stemmer.Stemmer(language, 0).stemWords(distinct)
        complete = list(map(is_complete, sentences))
        return cls(sentences, content, dict(zip(distinct, stems, strict=True)), complete, language)


def read_text(source: Source, encoding: str | None = None) -> str:
    """All of a source as one string, with a blank line between its files or items."""
    if isinstance(source, Mapping | Corpus):
        raise InputError(
            "A summary needs the text as it was written, not counts or tokens.", "text"
        )
    pieces, parts, length = Pieces(source, encoding), [], 0
    for piece in pieces:
        parts.append(piece if isinstance(piece, str) else " ".join(map(str, piece)) + BREAK)
        length += len(parts[-1])
        if length > LONGEST:
            message = f"The text has over {LONGEST:,} letters, the limit. Summarise it in parts."
            raise InputError(message, "text")
    text = "".join(parts).strip()
    if not any(map(str.isalnum, text)):
        raise InputError(why_empty(pieces.source), "text")
    pieces.warn_of_guess()
    return text


@cache
def _stop_words() -> dict[str, set[str]]:
    """By language, with English first so that it wins ties."""
    others = sorted(stopwordsiso.langs() - {"en"})
    return {"en": set(ENGLISH.split())} | {code: stopwordsiso.stopwords(code) for code in others}


def _language_of(text: str) -> str:
    """The language whose stop words make up most of the text's start."""
    counts = Counter(_split(text[:2000]))
    seen, lists = set(counts), _stop_words()
    return max(lists, key=lambda code: sum(counts[word] for word in seen & lists[code]))


def _checked(language: str) -> str:
    if not isinstance(language, str) or language not in _stop_words():
        codes = ", ".join(sorted(_stop_words()))
        raise InputError(f"language must be one of {codes}, not {language!r}.", "language")
    return language
