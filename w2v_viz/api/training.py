"""`train`, and what surrounds a run: its watches, its progress bar, and what the model keeps."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from w2v_viz.api.model import Model
from w2v_viz.engine.network import Network
from w2v_viz.engine.sampler import Sampler
from w2v_viz.engine.settings import Settings
from w2v_viz.engine.trainer import Run
from w2v_viz.engine.watch import Watch
from w2v_viz.errors import InputError, warn
from w2v_viz.progress import sign_if
from w2v_viz.text.reading import Source

MAX_WATCHED = 50

_last: Model | None = None


def train(source: Source, *, watch: str | Sequence[str] = (), **settings: Any) -> Model:
    """A model trained on a file, a folder, a text or an iterable of sentences.

    `watch` names words whose real updates are recorded, for `inspect`.
    """
    with sign_if(settings.get("progress", True)):
        model = Model(source, **settings)
    if model.corpus and model.corpus.wrapped and settings.get("paragraphs") is None:
        warn(
            "The text seems to be wrapped at a fixed width, and no window crosses a line end. "
            "Read it with paragraphs=True to join each paragraph's lines."
        )
    with training(model, source if isinstance(source, Mapping) else None, watch=watch) as run:
        finish(run)
    return model


def rerun(model: Model, watch: str | Sequence[str], source: Source | None) -> Model:
    """The model's run again, from its first weights. With one worker it ends on the same ones."""
    if not can_rerun(model):
        raise InputError(
            "rerun repeats a model's one whole run, but this model is untrained, was interrupted, "
            "was trained further or comes from gensim. Train a new one with watch=."
        )
    (settings,) = model.runs
    twin = Model.of(Network(model.network.vocabulary, model.settings), model.seed)
    twin.network.randomise(twin.seed)
    with training(twin, model.text(source, settings), settings, watch) as run:
        finish(run)
    return twin


def can_rerun(model: Model) -> bool:
    return not model.run and len(model.runs) == 1 and model.runs[0] is not None


def last_model() -> Model:
    """The model that was trained last: after an interrupt, as far as it got."""
    if _last is None:
        raise InputError("No model has been trained yet.")
    return _last


@contextmanager
def training(
    model: Model,
    source: Source | None = None,
    settings: Settings | None = None,
    watch: str | Sequence[str] = (),
) -> Iterator[Run]:
    """A run to `finish` inside. The model keeps its losses and histories unless it diverges."""
    global _last
    if model.run:
        raise InputError("This model is already being trained.")
    settings = settings or model.settings
    corpus = model.text(source, settings)
    with sign_if(settings.progress):
        sampler = Sampler(model.network.with_settings(settings), corpus, model.run_key())
    watches = _watches(model, sampler, watch)
    run = Run(sampler, list(watches.values()))
    earlier, _last, model.run = _last, model, run
    diverged = False
    try:
        yield run
    except InputError:
        diverged, _last = True, earlier
        raise
    finally:
        model.run = None
        if not diverged:
            model.corpus, model.losses = corpus, model.losses + run.losses
            model.runs = [*model.runs, settings if run.done == run.total else None]
            model.watched = model.watched | watches
    if run.done == run.total and not run.losses:
        _last = earlier
        raise _nothing_trained(settings)


def finish(run: Run) -> None:
    """Run to the end, with a bar that shows words a second, the epoch and its loss."""
    settings, corpus = run.network.settings, run.corpus
    if not settings.progress:
        with sign_if(False):
            run.finish()
        return
    from tqdm.auto import tqdm

    words = corpus.tokens / corpus.size
    total = settings.epochs * corpus.tokens
    with tqdm(desc="Starting", total=total, unit=" words", unit_scale=True) as bar:

        def report() -> None:
            if not run.done:
                bar.unpause()  # the time spent compiling is no part of the rate
            if losses := run.losses:
                bar.set_description_str(f"Epoch {len(losses)}/{settings.epochs}", refresh=False)
                bar.set_postfix_str(f"loss {losses[-1]:.3f}", refresh=False)
                bar.update(round(run.done * words) - bar.n)

        run.finish(report)


def _watches(model: Model, sampler: Sampler, words: str | Sequence[str]) -> dict[str, Watch]:
    indices = {model.words[index]: index for index in model.indices(words, "watch")}
    if len(indices) > MAX_WATCHED:
        raise InputError(f"watch takes {MAX_WATCHED} words at most, not {len(indices)}.", "watch")
    return {
        word: Watch(sampler, index, len(model.losses), partial(model.vectors.most_similar, word))
        for word, index in indices.items()
    }


def _nothing_trained(settings: Settings) -> InputError:
    thinned = f", once sample={settings.sample:g} has thinned it" if settings.sample else ""
    return InputError(
        f"Nothing was trained: no line has two words of the vocabulary{thinned}. A window never "
        "crosses a line end. Use longer lines (paragraphs=True joins them), more text or sample=0.",
        "source",
    )
