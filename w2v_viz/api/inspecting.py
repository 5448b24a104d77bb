"""What is behind `Model.inspect`: a watched word's recorded updates, or trials of any word's."""

from functools import partial

import numpy as np

from w2v_viz.api.forms import Choice, Field, Form, Number
from w2v_viz.api.model import Model
from w2v_viz.api.stepper import Stepper
from w2v_viz.api.training import can_rerun
from w2v_viz.engine.network import Network
from w2v_viz.engine.rule import Rule
from w2v_viz.engine.sampler import Token
from w2v_viz.engine.steps import runs
from w2v_viz.engine.steps.trace import Trace, Weights
from w2v_viz.engine.visits import ROLES, check_role, trial_visits
from w2v_viz.scenes.scene import Scene
from w2v_viz.scenes.updates.history.scene import HistoryScene
from w2v_viz.scenes.updates.layout import MOST_WORDS
from w2v_viz.scenes.updates.scene import UpdateScene
from w2v_viz.text.corpus import Corpus
from w2v_viz.text.reading import Source

LIMIT = Rule(int, "Pivots to trace.", 1, 5_000)
OCCURRENCES = 20
PANELS = {"Rows": False, "Plane": True}
KINDS = {"Recorded, if watched": False, "Trials": True}


def inspect(
    model: Model,
    word: str,
    role: str = "pivot",
    *,
    trial: bool = False,
    source: Source | None = None,
    limit: int | None = None,
    plane: bool = False,
    quiz: bool = False,
) -> Stepper:
    """A watched word's history and recorded updates; otherwise trials from all over the text.

    trial: show trials even of a watched word, as giving a `source` does.
    limit: the most windows to step through: by default all recorded ones, or 20 trials.
    """
    corpus = model.text(source)

    def build(word: str, role: str, limit: int | None, plane: bool, trial: bool = False) -> Scene:
        index = model.network.vocabulary.index(word, "word")
        check_role(model.network, role)
        limit = None if limit is None else LIMIT.check("limit", limit)
        tried = partial(trials, model, corpus, index, limit=limit)
        if word not in model.watched:
            hint = " For a history: model.rerun(word)" * can_rerun(model)
            return tried(role, note=weights_note(model) + hint).with_plane(plane)
        clicked = partial(trial_of, model, model.watched[word].corpus)
        recorded = partial(HistoryScene, model.history(word), role, limit, tried, clicked, plane)
        if not trial:
            return recorded()
        scene = tried(role).with_plane(plane)
        scene.history = recorded
        return scene

    fields = [
        Field("word", "Word", word),
        Choice("role", "Role", role, ROLES if model.settings.negative else ROLES[:2]),
        Number("limit", "Windows", limit, optional=True, hint="usual"),
        Choice("plane", "Large panel", plane, PANELS),
    ]
    if model.watched:
        fields.append(Choice("trial", "Updates", bool(trial) or source is not None, KINDS))
    form = Form(build, fields)
    return Stepper(form.scene(), quiz=quiz, form=form)


def trial_of(model: Model, corpus: Corpus, token: Token, note: str = "") -> UpdateScene:
    """The trials of a clicked word as the pivot, opening on that occurrence."""
    return trials(model, corpus, token.word, "pivot", None, note, token)


def trials(
    model: Model, corpus: Corpus, word: int | None, role: str, limit: int | None, note: str = "",
    clicked: Token | None = None,
) -> UpdateScene:  # fmt: skip
    """The scene of a word's trials, or of the first pivots'. `note` says how the model stands."""
    network = model.network
    limit = limit or max(1, min(OCCURRENCES, runs.most_pivots(network, corpus)))
    runs.check_tape(network, corpus, limit)
    with model.at_rest():
        if word is None:
            visits = runs.first_trials(network, corpus, model.seed, limit)
        else:
            visits = trial_visits(network, corpus, word, role, limit, model.seed)
        if clicked:
            by_position = {int(visit.batch.positions[0]): visit for visit in visits}
            by_position[clicked.position] = runs.trial_at(
                network, corpus, model.seed, clicked.position
            )
            positions = sorted(by_position)
            visits = [by_position[position] for position in positions]
        start = small_weights(network)
    runs.check_finite(visits)
    note = note or weights_note(model)
    elsewhere = partial(trial_of, model, corpus, note=note)
    scene = UpdateScene(Trace(network, visits, "trial", start), word, role, note, elsewhere)
    if clicked:
        scene.opening = int(scene.steps.pivots[positions.index(clicked.position)])
    return scene


def weights_note(model: Model) -> str:
    """Which weights a trial's copied rows hold."""
    return f"They hold the {'final' if model.losses and not model.run else 'present'} weights."


def small_weights(network: Network) -> Weights | None:
    """A copy of the weights, if there are few enough words to draw them all."""
    if len(network.vocabulary) > MOST_WORDS:
        return None
    return np.array(network.syn0), np.array(network.values(network.outputs))
