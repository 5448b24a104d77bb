"""`unigram`: the tables that negatives are drawn from, step by step."""

from typing import Any

from w2v_viz.api import forms
from w2v_viz.api.given import SIZE, in_focus, reusable, view_settings, vocabulary_of
from w2v_viz.api.model import Model
from w2v_viz.api.stepper import Stepper
from w2v_viz.engine.noise import Noise
from w2v_viz.engine.settings import RULES
from w2v_viz.progress import sign, sign_if
from w2v_viz.scenes.unigram.scene import UnigramScene
from w2v_viz.text.reading import Source

# Skewed as real counts are, so that a small table misses the last words.
COUNTS = {"the": 200, "of": 90, "king": 30, "queen": 20, "castle": 8, "moat": 3, "jester": 1}
_PLAIN: dict[str, Any] = {
    "source": COUNTS,
    "size": 40,
    "power": 0.75,
    "focus": None,
    "min_count": 1,
}
PRESETS = {
    "A table too small": _PLAIN,
    "Four equal counts": _PLAIN | {"source": dict.fromkeys("abcd", 5), "size": 20},
    "A million slots": _PLAIN | {"size": 1_000_000},
    "Power 0": _PLAIN | {"power": 0},
    "Power 1": _PLAIN | {"power": 1},
}


def unigram(
    source: Source | Model | None = None,
    size: int | None = None,
    power: float | None = None,
    *,
    focus: str | None = None,
    quiz: bool = False,
    **settings: Any,
) -> Stepper:
    """Step from counts to the table that negatives are drawn from, and draw from it.

    size: the number of slots; by default 100, or a power of ten with 5 or more for each word.
    power: what the counts are raised to; by default `ns_exponent`, which is 0.75.
    focus: follow this word alone, and fold the others' steps.
    """
    if source is None:
        source, size = COUNTS, _PLAIN["size"] if size is None else size
    first = view_settings(source, settings)

    def build(source: Any, size: Any, power: float, focus: Any, min_count: int) -> UnigramScene:
        power = RULES["ns_exponent"].check("power", power)
        vocabulary = vocabulary_of(source, first.changed({"min_count": min_count}))
        size = _usual_size(len(vocabulary)) if size is None else SIZE.check("size", size)
        followed = in_focus(vocabulary, focus)
        with sign_if(size > 10**7), sign("Filling the table…"):
            return UnigramScene(Noise(vocabulary, size, power), followed, first.seed or 0)

    fields = [
        forms.Source("source", "Text or counts", reusable(source, first)),
        forms.Number("size", "Slots", size, optional=True, hint="auto"),
        forms.Number("power", "Power", first.ns_exponent if power is None else power, whole=False),
        forms.Field("focus", "Follow", focus, hint="one word"),
        forms.Number("min_count", "min_count", first.min_count),
    ]
    form = forms.Form(build, fields, PRESETS)
    return Stepper(form.scene(), quiz=quiz, form=form)


def _usual_size(words: int) -> int:
    return 10 ** min(8, max(2, len(str(5 * words - 1))))
