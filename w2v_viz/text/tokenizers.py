"""The rules that turn text into tokens."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from unicodedata import normalize

import regex

from w2v_viz.errors import InputError, did_you_mean

type Tokenizer = str | Callable[[str], Iterable[str]]

NEWLINE = "\n"  # the token that ends a sentence


@dataclass(frozen=True)
class Rules:
    """How one tokenizer reads a long text."""

    split: Callable[[str], list[str]]  # text to tokens, with a NEWLINE for each line end
    last_gap: Callable[[str], regex.Match | None]  # starts where a cut would change no token
    by_chunk: bool = False  # whether the text between two spaces always gives the same tokens


# Scripts that are written without spaces give one token a character.
_SINGLE = r"[[\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&[\p{L}\p{Nl}]]"
_KATAKANA = r"[\p{Katakana}ー]"
_LETTER = rf"[[\p{{L}}\p{{N}}]--{_SINGLE}--{_KATAKANA}]"
_WORD = regex.compile(
    rf"""(?xV1) \n
    | [a-z]++ (?=[\n\x20-\x26(-/:-@])    # a short cut for most words: the next rule finds the same
    | {_LETTER}++ (?: (?: \p{{M}}++ | ['\u200c\u200d](?={_LETTER}) | (?<=\d)[.,](?=\d) )
                      {_LETTER}*+ )*+    # marks, and the signs inside don't and 3.14
    | {_SINGLE} \p{{M}}*+
    | {_KATAKANA}++"""
)
# Soft hyphens, direction marks, the stroke that stretches Arabic: they spell nothing.
_INVISIBLE = regex.compile(r"(?V1)[\p{Default_Ignorable_Code_Point}\u0640--[\u200b-\u200d]]")
# What can be one character with its neighbour. Most texts have none, and need no search.
_JOINING = regex.compile(r"[^\n\p{GCB=Other}\p{GCB=Control}]")
_PLAIN = {"’": "'", "ʼ": "'", "´": "'", "™": " ", "İ": "i"}


def _words(text: str) -> list[str]:
    if text.isascii() and text.replace(NEWLINE, "").isalnum():  # a word a line needs no search
        return list(filter(None, text.lower().replace(NEWLINE, " \n ").split(" ")))
    if not text.isascii():
        text = normalize("NFC", _INVISIBLE.sub("", text))
        for fancy, plain in _PLAIN.items():
            text = text.replace(fancy, plain)
        text = normalize("NFKC", text)
    # Not casefold(), which misspells words: it would show straße as strasse and λόγος as λόγοσ.
    return _WORD.findall(text.lower())


def _characters(text: str) -> list[str]:
    text = normalize("NFC", text)
    return regex.findall(r"\X", text) if _JOINING.search(text) else list(text)


def _last(pattern: str) -> Callable[[str], regex.Match | None]:
    return regex.compile(f"(?rV1){pattern}").search


_SPACE = r"\s\x00-\x20\ufeff"
TOKENIZERS = {
    "words": Rules(_words, _last(rf"\s|{_SINGLE}|[\p{{P}}--['’＇]](?=\P{{N}})"), by_chunk=True),
    "whitespace": Rules(regex.compile(rf"\n|[^{_SPACE}]+").findall, _last(f"[{_SPACE}]"), True),
    "characters": Rules(_characters, _last(r"[\x00-\x7f\p{Han}]")),
}


def rules_of(tokenizer: Tokenizer) -> Rules:
    """The rules of a named tokenizer, or of a function that is called with one line at a time."""
    if callable(tokenizer):
        return Rules(lambda text: _by_line(text, tokenizer), _last(NEWLINE))
    if not isinstance(tokenizer, str) or tokenizer not in TOKENIZERS:
        raise InputError(
            f"tokenizer must be {', '.join(map(repr, TOKENIZERS))} or a function, not "
            f"{tokenizer!r}.{did_you_mean(str(tokenizer), TOKENIZERS)}",
            "tokenizer",
        )
    return TOKENIZERS[tokenizer]


def _by_line(text: str, function: Callable[[str], Iterable[str]]) -> list[str]:
    tokens: list[str] = []
    for line in filter(None, text.split(NEWLINE)):
        found = function(line)
        if isinstance(found, str) or not isinstance(found, Iterable):
            raise InputError(
                f"tokenizer must return a list of strings, not {type(found).__name__}.", "tokenizer"
            )
        tokens += found
        tokens.append(NEWLINE)
    return tokens
