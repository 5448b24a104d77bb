"""w2v-viz export. A view's options come from its function, so they are read in a second pass."""

import inspect
import re
from argparse import Namespace
from importlib import import_module
from pathlib import Path
from typing import Any

from w2v_viz.atomic import check_writable
from w2v_viz.cli.export_options import EXAMPLES, SOURCES, read_options, settings_class
from w2v_viz.cli.parser import Parser, UsageError, say
from w2v_viz.cli.settings import given_settings
from w2v_viz.errors import InputError, did_you_mean
from w2v_viz.progress import sign, sign_if

USAGE = "%(prog)s VIEW [TEXT ...] -o FILE [OPTION ...]"
SAVING = ("step", "steps", "theme", "fps", "progress")


def declare(parser: Parser) -> None:
    parser.command(export, "", add_help=False).set_defaults(extra=[])


def export(options: Namespace) -> None:
    """Save a view as a page that plays, a picture, a GIF or a PDF; or save a worksheet."""
    name = options.extra[0] if options.extra else "--help"
    if name not in EXAMPLES:
        _list_views(name)
    module = "w2v_viz.api.inspecting" if name == "inspect" else "w2v_viz"
    view = getattr(import_module(module), name)
    options = read_options(view, options.extra[1:])
    outputs = [options.output, *filter(None, [getattr(options, "key", None)])]
    with sign_if(options.progress is not False), sign("Drawing..."):
        _check(options, outputs)
        _save(view, options)
    if options.progress is not False:
        say(f"Saved {' and '.join(map(str, outputs))}.")


def _save(view: Any, options: Namespace) -> None:
    own = inspect.signature(view).parameters
    given = {key: value for key, value in vars(options).items() if key in own}
    if "settings" in own:
        given |= given_settings(options, settings_class(view.__name__))
    for key in SOURCES & own.keys():
        given[key] = _source(options)
    if "model" in own:
        given["model"] = import_module("w2v_viz").load(options.model)
    saving = {key: value for key in SAVING if (value := getattr(options, key, None)) is not None}
    try:
        made = view(**{key: value for key, value in given.items() if value is not None})
        made.save(options.output, **saving)
        if getattr(options, "key", None):
            made.key.save(options.key, **saving)
    except InputError as error:
        names = "|".join([*own.keys() - SOURCES, *SAVING])
        raise InputError(re.sub(rf"(?<= )({names})=(?!True|False)", r"--\1 ", str(error))) from None


def _list_views(asked: str) -> None:
    """End with the help, or with an error that lists the views."""
    views = ", ".join(EXAMPLES)
    if asked not in ("-h", "--help"):
        hint = did_you_mean(asked, EXAMPLES) or f" Name the view first: {views}."
        raise UsageError(f"There is no view {asked!r}.{hint}")
    examples = "".join(f"\nw2v-viz export {name} {rest}" for name, rest in EXAMPLES.items())
    text = f"{export.__doc__}\n\nviews:\n  {views}\n\n`w2v-viz export VIEW --help` has its options."
    Parser(prog="w2v-viz export", usage=USAGE, description=text, examples=examples).parse_args(
        [asked]
    )


def _check(options: Namespace, outputs: list[Path]) -> None:
    """Refuse, before any work, an output that would fail or would replace an input."""
    from w2v_viz.render.exports import format_of

    for output in outputs:
        format_of(output)
        check_writable(output, getattr(options, "files", ()))
    if len({output.suffix.lower() for output in outputs}) > 1:
        raise InputError("Give the worksheet and its --key the same suffix.")
    if len({output.resolve() for output in outputs}) < len(outputs):
        raise InputError("The key would replace the worksheet. Give --key another name.")
    if getattr(options, "quiz", False) and options.output.suffix.lower() != ".html":
        raise InputError("Only a page can ask questions: with --quiz, save as .html.")


def _source(options: Namespace) -> Any:
    """What the view reads; None for its own example. A file's name is never taken for text."""
    import w2v_viz as w2v
    from w2v_viz.api.forms import Source
    from w2v_viz.text.sources import as_path

    ways = bool(options.files) + (options.typed is not None) + (options.builtin is not None)
    if ways > 1:
        raise UsageError("Give only one of files, --text and --builtin.")
    if not ways and "model" in options:
        raise UsageError("A model file holds no text: give the text after the word.")
    if options.typed is not None:
        return Source("source", "").read(options.typed)
    if options.builtin is not None:
        return w2v.builtin(options.builtin)
    paths = [as_path(file) for file in options.files]
    for file, path in zip(options.files, paths, strict=True):
        if not (path and path.exists()):
            raise InputError(f"There is no file {file!r}. If this is the text itself, use --text.")
    if len(paths) == 1 and paths[0]:
        return w2v.load(paths[0]) if paths[0].suffix.lower() == ".npz" else paths[0]
    return paths or None
