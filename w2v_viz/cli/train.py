"""w2v-viz train."""

import os
from argparse import Namespace
from contextlib import suppress
from itertools import compress, count
from pathlib import Path
from typing import TYPE_CHECKING

from w2v_viz.atomic import check_writable
from w2v_viz.cli.parser import Parser, say
from w2v_viz.cli.settings import add_settings, given_settings
from w2v_viz.engine.settings import Settings
from w2v_viz.errors import InputError
from w2v_viz.text.downloads import dataset
from w2v_viz.vectors.writing import check_name, check_words

if TYPE_CHECKING:
    from w2v_viz.api.model import Model

EXAMPLES = """
w2v-viz train corpus.txt -o vectors.bin --sg --epochs 5
w2v-viz train books/ --paragraphs --hs -o model.npz -o vectors.txt
w2v-viz train more.txt.gz --resume model.npz -o model.npz --epochs 1
"""


def declare(parser: Parser) -> None:
    command = parser.command(train, EXAMPLES, usage="%(prog)s TEXT... -o FILE [SETTING ...]")
    command.add_argument(
        "text",
        nargs="+",
        type=Path,
        metavar="TEXT",
        help="files, compressed or not; folders; or text8",
    )
    command.add_argument(
        "-o",
        "--output",
        action="append",
        required=True,
        type=Path,
        metavar="FILE",
        help=".npz for the whole model, .bin for binary vectors, any other name for text vectors; "
        "may be repeated",
    )
    command.add_argument("--resume", type=Path, metavar="MODEL", help="train this .npz further")
    add_settings(command)


def train(options: Namespace) -> None:
    """Train a model on text, and save it or its vectors."""
    given = given_settings(options)
    outputs = sorted(options.output, key=_takes_vectors)  # the model first: it can give the rest
    for output in outputs:
        check_writable(output, options.text)
        if _takes_vectors(output):
            check_name(output)
    texts = list(map(_found, options.text))

    from w2v_viz.api import training
    from w2v_viz.api.model_file import load
    from w2v_viz.text.reading import read

    earlier = load(options.resume) if options.resume else None
    settings = earlier.settings.changed(given) if earlier else Settings.of(given)
    corpus = read(texts[0] if len(texts) == 1 else texts, **settings.reading)
    if settings.progress:
        for line in repr(corpus.summary(1 if earlier else settings.min_count)).splitlines():
            say(line)
    kept = list(compress(corpus.words, corpus.counts >= settings.min_count))
    if _takes_vectors(outputs[-1]) and (words := earlier.words if earlier else kept):
        check_words(words)

    try:
        model = earlier.train(corpus, **given) if earlier else training.train(corpus, **given)
    except KeyboardInterrupt:
        with suppress(InputError):  # training had not begun
            _rescue(training.last_model(), outputs[0])
        raise
    for output in outputs:
        (model.vectors if _takes_vectors(output) else model).save(output)
        if settings.progress:
            say(f"Saved {output}: {len(model.words):,} words x {settings.vector_size}.")


def _found(text: Path) -> Path:
    """The file or folder, which must exist: an argument is never taken for the text itself."""
    if str(text) == "text8" and not text.exists():
        return dataset("text8")
    text.stat()
    return text


def _takes_vectors(output: Path) -> bool:
    return output.suffix.lower() != ".npz"


def _rescue(model: "Model", output: Path) -> None:
    """Save an interrupted model beside the output, under a name that is not in use."""
    if output.exists() and not output.is_file():  # such as /dev/null
        return
    names = (output.with_name(f"{output.stem}.interrupted-{n}.npz") for n in count(1))
    model.save(path := next(name for name in names if not os.path.lexists(name)))
    say(f"The model so far is in {path}; --resume trains it further.")
