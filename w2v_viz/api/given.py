"""What the views make of the source and the settings that they are given."""

from collections.abc import Mapping
from typing import Any

from w2v_viz.api.model import Model
from w2v_viz.engine.rule import Rule
from w2v_viz.engine.settings import CLASSROOM, Settings
from w2v_viz.engine.vocabulary import Vocabulary
from w2v_viz.errors import InputError
from w2v_viz.text.builtin import builtin
from w2v_viz.text.corpus import Corpus
from w2v_viz.text.reading import Source, read, read_counts
from w2v_viz.text.sources import as_path

SIZE = Rule(int, "Slots in the table.", 1, 100_000_000)


def view_settings(source: Source | Model, given: Mapping[str, Any]) -> Settings:
    """The settings given, on top of a model's own or else the classroom's."""
    if isinstance(source, Model):
        return source.settings.changed({"seed": source.seed}).changed(given)
    return Settings.of(given, **CLASSROOM | {"progress": True})  # for reading a long text


def reusable(source: Source | Model, settings: Settings) -> Source | Model:
    """The source as a form can show it and use it again: files and iterators are read now."""
    if isinstance(source, Model | Mapping) or (isinstance(source, str) and not as_path(source)):
        return source
    if isinstance(source, list | tuple) and all(isinstance(line, str) for line in source):
        return source
    return read(source, **settings.reading)


def builtin_text(name: str) -> str:
    """A built-in corpus as text for a form."""
    return "\n".join(map(" ".join, builtin(name)))


def vocabulary_of(source: Source | Model, settings: Settings) -> Vocabulary:
    """The vocabulary of a text, of counts or of a model."""
    if isinstance(source, Model):
        if settings.min_count != source.settings.min_count:
            message = f"This model's vocabulary is fixed, at min_count={source.settings.min_count}."
            raise InputError(message, "min_count")
        return source.network.vocabulary
    if isinstance(source, Corpus):
        return Vocabulary.select(source.words, source.counts, settings.min_count)
    return Vocabulary.select(*read_counts(source, **settings.reading), settings.min_count)


def in_focus(vocabulary: Vocabulary, focus: str | None) -> int | None:
    """The index of the word to follow. A form's empty field is none."""
    return None if focus in (None, "") else vocabulary.index(focus, "focus")
