"""`huffman`: the tree of hierarchical softmax, and Huffman coding, step by step."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from w2v_viz.api import forms
from w2v_viz.api.given import builtin_text, in_focus, reusable, view_settings, vocabulary_of
from w2v_viz.api.model import Model
from w2v_viz.api.stepper import Stepper
from w2v_viz.engine.settings import Settings
from w2v_viz.engine.steps.codebook import Codebook
from w2v_viz.engine.steps.message import Message
from w2v_viz.engine.vocabulary import Vocabulary
from w2v_viz.errors import InputError
from w2v_viz.scenes.huffman.scene import HuffmanScene
from w2v_viz.text.corpus import Corpus
from w2v_viz.text.letters import count_letters, letters_of, text_of
from w2v_viz.text.reading import Source, tokenize
from w2v_viz.text.sources import as_path

TEXT = "the king rules the land\nthe queen rules the king\nthe old king loves the queen"
SHORT = 80  # a text of at most this many letters is its own message

_PLAIN = {"source": TEXT, "tokenizer": "words", "message": None, "focus": None, "min_count": 1}
_LETTERS = _PLAIN | {"tokenizer": "characters"}
_FIBONACCI = dict(zip("abcdefghij", (55, 34, 21, 13, 8, 5, 3, 2, 1, 1), strict=True))


def huffman(
    source: Source | Model | None = None,
    *,
    message: str | Sequence[str] | None = None,
    focus: str | None = None,
    quiz: bool = False,
    **settings: Any,
) -> Stepper:
    """Step through building a Huffman tree, reading off its codes and coding a message.

    message: text to encode and decode; with tokenizer="characters", a short text is its own.
    focus: follow the merges above this word, and fold the others.
    """
    source = TEXT if source is None else source
    own = {"tokenizer": source.tokenizer} if isinstance(source, Corpus) else {}
    first = view_settings(source, own | settings)
    given = source if isinstance(source, Model) or as_path(source) else reusable(source, first)
    given_book = cache(partial(codebook, given))  # so that the form reads a file only once

    def build(source: Any, message: Any, focus: Any, **changed: Any) -> HuffmanScene:
        now = first.changed(changed)
        book = given_book(now) if source is given else codebook(source, now)
        if message is None and book.letters and now.min_count <= 1:
            text = text_of(source)
            message = text if text and len(text) <= SHORT else None
        coded = None if message is None else Message(book, message)
        followed = in_focus(book.vocabulary, focus)
        return HuffmanScene(book, coded if coded and coded.words else None, followed)

    tokenizers = {"words": "words", "letters": "characters"}
    fields = [
        forms.Source("source", "Text or counts", given),
        forms.Choice("tokenizer", "Leaves", first.tokenizer, tokenizers),
        _Verbatim("message", "Message", message, hint="to encode"),
        forms.Field("focus", "Follow", focus, hint="one word"),
        forms.Number("min_count", "min_count", first.min_count),
    ]
    form = forms.Form(build, fields, presets())
    return Stepper(form.scene(), quiz=quiz, form=form)


def codebook(source: Source | Model, settings: Settings) -> Codebook:
    """The code of a source, which splits messages as the source was split."""
    tokenizer = settings.tokenizer
    if isinstance(source, Corpus | Model):
        own = source.tokenizer if isinstance(source, Corpus) else source.settings.tokenizer
        if tokenizer != own:
            problem = f"This source is already split into tokens, with tokenizer={own!r}."
            raise InputError(problem, "tokenizer")
    if isinstance(source, Mapping):
        vocabulary = vocabulary_of(source, settings)
        letters = tokenizer == "characters" or all(len(word) == 1 for word in vocabulary.words)
        split = partial(tokenize, tokenizer=tokenizer if callable(tokenizer) else "whitespace")
        return Codebook(vocabulary, _spelling(source) if letters else split, letters)
    if tokenizer != "characters":
        return Codebook(vocabulary_of(source, settings), partial(tokenize, tokenizer=tokenizer))
    if isinstance(source, Model):
        return Codebook(vocabulary_of(source, settings), letters_of, letters=True)
    vocabulary = Vocabulary.select(*count_letters(source, **settings.reading), settings.min_count)
    return Codebook(vocabulary, letters_of, letters=True)


@cache
def presets() -> dict[str, dict[str, Any]]:
    """The form's examples."""
    story = " ".join(builtin_text("story").split()[:120])
    pangram = f"{story} the lazy fox jumped and the queen gave it six prizes"
    return {
        "A few words": _PLAIN,
        "Abracadabra": _LETTERS | {"source": "abracadabra"},
        "English letters": _LETTERS | {"source": pangram, "message": "the lazy queen"},
        "All tied": _PLAIN | {"source": dict.fromkeys("abcdefgh", 1)},
        "Deepest tree": _PLAIN | {"source": _FIBONACCI},
        "Follow one word": _PLAIN | {"source": story, "focus": "queen"},
    }


def _spelling(known: Mapping[str, int]) -> Callable[[str], list[str]]:
    """Splits a message into letters. White space that has no count only sets them apart."""
    return lambda text: [c for c in letters_of(text) if c in known or not c.isspace()]


class _Verbatim(forms.Field):
    """A line that keeps its spaces, which may be letters. Empty is None."""

    def show(self, value: Any) -> str:
        return " ".join(map(str, value)) if isinstance(value, list | tuple) else super().show(value)

    def read(self, typed: str) -> str | None:
        return typed or None
