"""`hashing`: the vocabulary's hash table, step by step."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from w2v_viz.api import forms
from w2v_viz.api.given import SIZE, in_focus, reusable, view_settings, vocabulary_of
from w2v_viz.api.model import Model
from w2v_viz.api.stepper import Stepper
from w2v_viz.engine.hashing import EMPTY
from w2v_viz.engine.steps.hashing import Hashed, Trace
from w2v_viz.errors import InputError
from w2v_viz.scenes.hashing.scene import HashingScene
from w2v_viz.text.reading import Source

TEXT = "the young cat sat on the rug"  # two collisions and a wrap-around, in the trainer's table

_PLAIN: dict[str, Any] = {"source": TEXT, "size": None, "lookup": (), "focus": None, "min_count": 1}
PRESETS = {
    "Collisions and a wrap-around": _PLAIN,
    "A full table": _PLAIN | {"size": 6},
    "Anagrams in 16 slots": _PLAIN | {"source": "stop pots tops spot post", "size": 16,
                                      "lookup": ["post", "opts"]},
    "Other scripts": _PLAIN | {"source": "king könig король 王 ملك"},
}  # fmt: skip


def hashing(
    source: Source | Model | None = None,
    size: int | None = None,
    *,
    lookup: str | Iterable[str] | None = None,
    focus: str | None = None,
    quiz: bool = False,
    **settings: Any,
) -> Stepper:
    """Step through putting a vocabulary into a hash table, and looking words up in it.

    size: the number of slots; by default, the table is the trainer's own.
    lookup: words to look up; by default, one that is present and one that is absent.
    focus: follow this word alone, and fold the other inserts.
    """
    source = TEXT if source is None else source
    first = view_settings(source, settings)

    def build(
        source: Any, size: Any, lookup: list[str], focus: Any, min_count: int
    ) -> HashingScene:
        vocabulary = vocabulary_of(source, first.changed({"min_count": min_count}))
        result = Hashed(vocabulary, size if size is None else SIZE.check("size", size))
        followed = in_focus(vocabulary, focus)
        return HashingScene(Trace(result, lookup or _telling_words(result, followed), followed))

    fields = [
        forms.Source("source", "Text or counts", reusable(source, first)),
        forms.Number("size", "Slots", size, optional=True, hint="usual"),
        forms.Words("lookup", "Look up", _words(lookup), hint="any words"),
        forms.Field("focus", "Follow", focus, hint="one word"),
        forms.Number("min_count", "min_count", first.min_count),
    ]
    form = forms.Form(build, fields, PRESETS)
    return Stepper(form.scene(), quiz=quiz, form=form)


def _words(lookup: Any) -> list[str]:
    if lookup is None or isinstance(lookup, str):
        return (lookup or "").split()
    words = list(lookup) if isinstance(lookup, Iterable) else [lookup]
    for word in words:
        if not (isinstance(word, str) and word):
            raise InputError(f"lookup takes words, and {word!r} is not one.", "lookup")
    return words


def _telling_words(result: Hashed, focus: int | None) -> list[str]:
    """The word in focus or the slowest to find, and an absent word that meets a collision."""
    table = result.table
    present = int(table.inserts.probes.argmax()) if focus is None else focus
    strangers = ["dog", "owl", "fox", "elf", "yak", "zorp", "blick", "wug", "florp"]
    tape = table.look_up(strangers)
    ranked = sorted(zip(tape.probes == 1, count(), tape.found, strangers))
    return [result.words[present], *[text for _, _, found, text in ranked if found == EMPTY][:1]]
