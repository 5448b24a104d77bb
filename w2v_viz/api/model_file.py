"""The model file: a zip of JSON and NumPy arrays, which `numpy.load` can open too."""

import math
import os
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn
from zipfile import ZipFile

import numpy as np

from w2v_viz.api.archive import DAMAGE, Archive, Tell, write_array, write_json
from w2v_viz.api.model import Model
from w2v_viz.api.restoring import check_finite, restore_tree, restore_vocabulary, weights_of
from w2v_viz.atomic import atomic_write
from w2v_viz.engine.network import Network
from w2v_viz.engine.settings import RULES, Settings
from w2v_viz.errors import InputError
from w2v_viz.progress import counting, sign
from w2v_viz.text.files import HEAD
from w2v_viz.vectors.layout import MODEL_MARK, impostor, is_model_file

VERSION = 1
LARGE = 200_000_000  # bytes that take most of a second to save or load


@dataclass(frozen=True)
class LostTokenizer:
    """Stands in for a tokenizer function, which a file cannot hold, so no other is used for it."""

    name: str

    def __call__(self, line: str) -> NoReturn:
        raise InputError(
            f"This model's text was split by the function {self.name}, which a file cannot hold. "
            "Give lists of tokens, or w2v.read(text, tokenizer=...) with that function.",
            "source",
        )


def save(model: Model, path: str | os.PathLike[str]) -> None:
    """Write the model whole, or leave `path` as it was."""
    network, vocabulary = model.network, model.network.vocabulary
    check_finite(network)
    own_tree = model.settings.hs and vocabulary.tree.pointers is None
    about = {"version": VERSION, "seed": model.seed, "losses": model.losses, "own_tree": own_tree}
    about["runs"] = [run and vars(run) | {"tokenizer": None} for run in model.runs]
    arrays = {"counts": vocabulary.counts, **weights_of(network)}
    if own_tree:
        arrays |= {"parents": vocabulary.tree.nodes.parents, "bits": vocabulary.tree.nodes.bits}
    bar = counting("Saving", "value", sum(array.size for array in arrays.values()))
    large = _sign_if_large("Saving", sum(array.nbytes for array in arrays.values()))
    with large, bar as add, atomic_write(path) as file, ZipFile(file, "w") as archive:
        write_json(archive, MODEL_MARK, about | _settings_of(model))
        write_json(archive, "words.json", model.words)
        for name, array in arrays.items():
            write_array(archive, name, array, add)


def load(path: str | os.PathLike[str]) -> Model:
    """The model that `Model.save` wrote. Nothing in the file is run."""
    path = Path(path).expanduser()
    with path.open("rb") as file:
        if not is_model_file(path):
            kind = impostor(file.read(HEAD))
            what = f"It seems to be {kind}" if kind else "For word vectors, use w2v.load_vectors"
            raise InputError(f"{path} is not a file that Model.save wrote. {what}.")
        large = _sign_if_large("Loading", path.stat().st_size)
        try:
            with large, counting("Loading", "value") as add, Archive(file) as archive:
                about = archive.json(MODEL_MARK, dict)
                if about["version"] == VERSION:
                    return _restore(archive, about, add)
        except DAMAGE as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else str(error).rstrip(".")
            raise InputError(
                f"{path} is damaged or cut short: {cause or 'it ends early'}."
            ) from None
    raise InputError(
        f"{path} is a model file of version {about['version']!r:.20}, and this w2v_viz reads "
        f"version {VERSION}. Upgrade w2v_viz."
    )


def _sign_if_large(doing: str, size: int) -> AbstractContextManager[object]:
    """A bar alone would miss the checks around the weights, and the wait for the disk."""
    return sign(f"{doing} the model…") if size > LARGE else nullcontext()


def _settings_of(model: Model) -> dict[str, Any]:
    """The settings as JSON. A text that was read beforehand has the last word on the tokenizer."""
    settings = dict(vars(model.settings))
    tokenizer: Any = model.corpus.tokenizer if model.corpus else settings["tokenizer"]
    if tokenizer in RULES["tokenizer"].choices:
        return {"settings": settings | {"tokenizer": tokenizer}, "tokenizer_function": None}
    if isinstance(tokenizer, LostTokenizer):
        name = tokenizer.name
    else:
        name = getattr(tokenizer, "__name__", type(tokenizer).__name__)
    return {"settings": settings | {"tokenizer": None}, "tokenizer_function": name}


def _restore(archive: Archive, about: dict[str, Any], tell: Tell) -> Model:
    given = dict(about["settings"])
    if about["tokenizer_function"]:
        given["tokenizer"] = LostTokenizer(str(about["tokenizer_function"]))
    settings = Settings.of(given)
    losses = list(map(float, about["losses"]))
    if not all(map(math.isfinite, losses)):
        raise InputError("a loss is not a number")

    words = archive.json("words.json", list)
    count = len(words)
    if count * settings.vector_size * 4 > archive.getinfo("syn0.npy").file_size:
        raise InputError(f"syn0 is too small for {count:,} words x {settings.vector_size:,}")
    counts = archive.fill("counts", np.empty(count, np.int64))
    vocabulary = restore_vocabulary(words, counts, settings.min_count)
    if about["own_tree"]:
        parents = archive.fill("parents", np.empty(2 * count - 1, np.int32))
        bits = archive.fill("bits", np.empty(2 * count - 1, np.uint8))
        vocabulary.tree = restore_tree(counts, parents, bits)

    network = Network(vocabulary, settings)
    for name, matrix in weights_of(network).items():
        archive.fill(name, matrix, tell)
    check_finite(network)
    model = Model.of(network, RULES["seed"].check("seed", about["seed"]), losses)
    model.runs = [settings.changed(run) if run else None for run in about.get("runs", [None])]
    return model
