"""The inspector on updates that are applied: `updates`, and what is behind `Model.step`."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from w2v_viz.api.forms import Choice, Field, Form, Number, Words
from w2v_viz.api.forms import Source as SourceField
from w2v_viz.api.given import builtin_text, in_focus, reusable, view_settings
from w2v_viz.api.inspecting import (
    LIMIT,
    PANELS,
    inspect,
    small_weights,
    trial_of,
    trials,
    weights_note,
)
from w2v_viz.api.model import Model
from w2v_viz.api.stepper import Stepper
from w2v_viz.engine.network import Network
from w2v_viz.engine.rule import Rule
from w2v_viz.engine.settings import CLASSROOM, RULES
from w2v_viz.engine.steps import runs
from w2v_viz.engine.steps.trace import Kind, Trace
from w2v_viz.engine.visits import Visit, apply_traced, check_role
from w2v_viz.errors import InputError
from w2v_viz.scenes.updates.scene import UpdateScene
from w2v_viz.text.reading import Source

WARMUP = Rule(int, "Words to train on before the first step.", 0, 10**9)

OUTPUTS = {  # hs, softmax, and whether there are negatives
    "Huffman tree": (True, False, False),
    "Negatives": (False, False, True),
    "Tree and negatives": (True, False, True),
    "Full softmax": (False, True, False),
}
PRESETS: dict[str, dict[str, Any]] = {
    "CBOW, tree": {"sg": False, "outputs": OUTPUTS["Huffman tree"]},
    "Skip-gram, negatives": {"sg": True, "outputs": OUTPUTS["Negatives"]},
    "Full softmax": {"outputs": OUTPUTS["Full softmax"]},
    "True plane": {"vector_size": 2, "sg": True, "plane": True},
    "Untrained": {"warmup": 0},
}


def show_visits(
    network: Network,
    visits: Sequence[Visit],
    word: int | None,
    role: str,
    kind: Kind,
    *,
    note: str = "",
    quiz: bool = False,
) -> Stepper:
    """A Stepper over any visits. Of the network it uses the vocabulary and settings, no weights."""
    if not visits:
        raise InputError(f"There is no update to show in the role {role!r}.", "role")
    return Stepper(UpdateScene(Trace(network, visits, kind), word, role, note), quiz=quiz)


def step(
    model: Model,
    inputs: str | Sequence[str],
    target: str,
    negatives: str | Sequence[str] | None = None,
    alpha: float | None = None,
    *,
    trial: bool = False,
    quiz: bool = False,
) -> Stepper:
    """Apply one example to the model, or with `trial` to copies of its rows.

    Unless they are given, the negatives are drawn. The form's examples are always trials.
    """
    scene = _example(model, inputs, target, negatives, alpha, trial)

    def build(inputs: list[str], target: str, negatives: Any, alpha: float | None) -> UpdateScene:
        return _example(model, inputs, target, negatives or None, alpha, trial=True)

    fields = [
        Words("inputs", "Inputs", inputs),
        Field("target", "Target", target),
        Words("negatives", "Negatives", negatives, hint="drawn" if model.settings.negative else ""),
        Number("alpha", "Rate α", alpha, whole=False, optional=True, hint="usual"),
    ]
    return Stepper(scene, quiz=quiz, form=Form(build, fields))


def _example(
    model: Model,
    inputs: str | Sequence[str],
    target: str,
    negatives: str | Sequence[str] | None,
    alpha: float | None,
    trial: bool,
) -> UpdateScene:
    network, settings = model.network, model.settings
    rows, index = model.indices(inputs, "inputs"), network.vocabulary.index(target, "target")
    if not rows:
        raise InputError("An example needs at least one input word.", "inputs")
    alpha = settings.changed({"alpha": alpha}).alpha
    drawn = None if negatives is None else model.indices(negatives, "negatives")
    if drawn and not settings.negative:
        raise InputError("This model takes no negatives: it has negative=0.", "negatives")
    RULES["negative"].check("negatives", len(drawn or ()))

    with model.at_rest():
        if drawn is None:
            drawn = runs.draw_negatives(network, model.seed, rows, index)
        batch = network.example(rows, index, drawn, alpha)
        rehearsal = [Visit(None, batch, network.rehearse(batch))]
        runs.check_finite(rehearsal)
        start = small_weights(network)
        if trial:
            return UpdateScene(Trace(network, rehearsal, "trial", start), note=weights_note(model))
        trace = Trace(network, [apply_traced(network, batch, None)], "applied", start)
    trace.model = model
    return UpdateScene(trace)


def updates(
    source: Source | Model | None = None,
    limit: int = 200,
    *,
    warmup: int | None = None,
    focus: str | None = None,
    role: str = "pivot",
    plane: bool = False,
    quiz: bool = False,
    **settings: Any,
) -> Stepper:
    """Training, step by step: the first `limit` pivots of a run on `source`.

    warmup: words to train on first, since the output rows start at zero; 0 for the untrained start.
    focus: a word to follow instead, in a `role`, through trials at its occurrences.
    plane: give the large panel to the plane, instead of the output rows.
    A Model as the source is tried on its own text, and does not change.
    """
    if isinstance(source, Model):
        if settings or warmup is not None:
            name = next(iter(settings), "warmup")
            raise InputError(f"A model is shown as it is: leave {name} out.", name)
        if source.corpus is None:
            message = "This model holds no text: use model.inspect(word, source=...)."
            raise InputError(message, "source")
        if focus is not None:
            return inspect(source, focus, role, trial=True, limit=limit, plane=plane, quiz=quiz)
        scene = trials(source, source.corpus, None, "pivot", LIMIT.check("limit", limit))
        return Stepper(scene.with_plane(plane), quiz=quiz)

    source = builtin_text("kingdom") if source is None else source
    first = view_settings(source, settings)
    source = reusable(source, first)

    def build(
        source: Source,
        outputs: tuple[bool, ...],
        warmup: int | None,
        focus: str | None,
        limit: int,
        plane: bool,
        **form: Any,
    ) -> UpdateScene:
        hs, softmax, sampled = outputs
        chosen = {"hs": hs, "softmax": softmax, "negative": (first.negative or 5) * sampled}
        given = settings | form | chosen
        model = Model(source, **CLASSROOM | {k: v for k, v in given.items() if v is not None})
        scene = _run(model, LIMIT.check("limit", limit), warmup, focus, role)
        return scene.with_plane(plane)

    fields = [
        SourceField("source", "Text", source, counts=False),
        Choice("sg", "Model", first.sg, {"CBOW": False, "Skip-gram": True}),
        Choice("outputs", "Outputs", (first.hs, first.softmax, bool(first.negative)), OUTPUTS),
        Number("vector_size", "Dimensions", first.vector_size),
        Number("window", "Window", first.window),
        Number("alpha", "Rate α", settings.get("alpha"), whole=False, optional=True, hint="usual"),
        Number("warmup", "Warm-up words", warmup, optional=True, hint="usual"),
        Number("limit", "Pivots", limit),
        Field("focus", "Follow", focus, hint="one word"),
        Choice("plane", "Large panel", plane, PANELS),
    ]
    form = Form(build, fields, PRESETS)
    return Stepper(form.scene(), quiz=quiz, form=form)


def _run(model: Model, limit: int, warmup: int | None, focus: str | None, role: str) -> UpdateScene:
    """The scene of a new model's first steps."""
    if model.corpus is None:
        raise InputError("Training needs sentences, and counts have no word order.", "source")
    network, corpus = model.network, model.corpus
    check_role(network, role)
    word = in_focus(network.vocabulary, focus)
    if word is None and role != "pivot":
        raise InputError(f"role={role!r} needs a word to follow: give focus= as well.", "focus")
    runs.check_tape(network, corpus, limit)
    warmup = (
        runs.usual_warmup(network, corpus) if warmup is None else WARMUP.check("warmup", warmup)
    )
    runs.warm_up(network, corpus, warmup, model.seed)
    note = (
        f"The model has warmed up on {warmup:,} words." if warmup else "The model starts untrained."
    )
    if word is not None:
        return trials(model, corpus, word, role, limit, note)

    start = small_weights(network)
    visits = runs.first_visits(network, corpus, model.run_key(), limit)
    runs.check_finite(visits)
    trace = Trace(network, visits, "applied", start)
    trace.model = model
    elsewhere = partial(trial_of, model, corpus, note="The model is as the steps left it.")
    return UpdateScene(trace, note=note, elsewhere=elsewhere)
