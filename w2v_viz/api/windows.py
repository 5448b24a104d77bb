"""`windows`: from a line of text to training examples, step by step."""

from dataclasses import replace
from typing import Any

from w2v_viz.api import forms
from w2v_viz.api.given import in_focus, reusable, view_settings, vocabulary_of
from w2v_viz.api.model import Model
from w2v_viz.api.stepper import Stepper
from w2v_viz.engine.network import Network
from w2v_viz.engine.rule import Rule
from w2v_viz.engine.sampler import Sampler
from w2v_viz.engine.settings import RULES, Settings
from w2v_viz.engine.visits import occurrences
from w2v_viz.engine.vocabulary import Vocabulary
from w2v_viz.errors import InputError
from w2v_viz.scenes.windows.scene import WindowsScene
from w2v_viz.text.reading import Source, read

TEXT = """\
at dawn the wise king rides the long road north
the young queen of the south rules the land
then the king and the queen meet by the sea"""
LIMIT = Rule(int, "Pivots to trace.", 1, 10_000)
WINDOW = replace(RULES["window"], high=100)
EPOCH = replace(RULES["epochs"], help="The pass whose draws are shown.")
KINDS = {"both": None, "CBOW": False, "skip-gram": True}

_PLAIN = {"source": TEXT, "window": 2, "sample": None, "min_count": 1, "focus": None}
PRESETS = {
    "Thinning out": _PLAIN,
    "Keep every word": _PLAIN | {"sample": 0},
    "A wide window": _PLAIN | {"window": 5},
    "Unknown words": _PLAIN | {"min_count": 2, "sample": 0},
}


def windows(
    source: Source | Model | None = None,
    *,
    limit: int = 200,
    epoch: int = 1,
    focus: str | None = None,
    quiz: bool = False,
    **settings: Any,
) -> Stepper:
    """Step through subsampling, windows and the examples that the trainer makes of them.

    limit: how many pivots to trace.
    epoch: the pass over the text whose draws to show, from 1.
    focus: visit this word's occurrences, spread over the whole text, and fold the rest.
    sample: by default, one that thins out the commonest words of this text.
    sg: show skip-gram alone, or with False, CBOW alone.
    """
    source = TEXT if source is None else source
    first = view_settings(source, settings)
    limit, epoch = LIMIT.check("limit", limit), EPOCH.check("epoch", epoch)
    chosen = isinstance(source, Model) or settings.get("sample") is not None

    def build(source: Any, focus: Any, sg: bool | None, **given: Any) -> WindowsScene:
        WINDOW.check("window", given["window"])
        samplers = _samplers(source, first, given, (False, True) if sg is None else (sg,))
        sampler = next(iter(samplers.values()))
        if (word := in_focus(sampler.network.vocabulary, focus)) is None:
            return WindowsScene(samplers, epoch - 1, 0, limit)
        if not (positions := occurrences(sampler.corpus, sampler.tokens_of(word), limit)):
            raise InputError(f"{focus!r} does not occur in this text.", "focus")
        return WindowsScene(samplers, epoch - 1, positions, limit)

    fields = [
        forms.Source("source", "Text", reusable(source, first), counts=False),
        forms.Number("window", "window", first.window),
        forms.Number("sample", "sample", first.sample if chosen else None, whole=False,
                     optional=True, hint="auto"),
        forms.Number("min_count", "min_count", first.min_count),
        forms.Number("seed", "seed", first.seed),
        forms.Choice("sg", "Model", None if settings.get("sg") is None else first.sg, KINDS),
        forms.Field("focus", "Follow", focus, hint="one word"),
    ]  # fmt: skip
    form = forms.Form(build, fields, PRESETS)
    return Stepper(form.scene(), quiz=quiz, form=form)


def _samplers(
    source: Any, first: Settings, given: dict[str, Any], kinds: tuple[bool, ...]
) -> dict[bool, Sampler]:
    """A sampler for each kind of model, with the key that training would use next."""
    settings, model = first.changed(given), isinstance(source, Model)
    corpus = source.text() if model else read(source, **settings.reading)
    vocabulary = vocabulary_of(source if model else corpus, settings)
    if given["sample"] is None:
        settings = replace(settings, sample=_telling_sample(vocabulary))
    # The outputs and the vectors have no say in the windows, so take the cheapest.
    bare = replace(settings, vector_size=1, hs=False, softmax=False, negative=1)
    networks = {sg: Network(vocabulary, replace(bare, sg=sg)) for sg in kinds}
    key = Model.of(networks[kinds[0]], losses=source.losses if model else ()).run_key()
    return {sg: Sampler(network, corpus, key) for sg, network in networks.items()}


def _telling_sample(vocabulary: Vocabulary) -> float:
    """The trainer's for a real corpus; for a short text, one that halves its commonest word."""
    total = vocabulary.counts.sum()
    return (
        Settings.sample if total >= 10_000 else float(f"{0.15 * vocabulary.counts[0] / total:.1g}")
    )
