"""The options of w2v-viz export, made from a view's signature and docstring."""

import inspect
import re
from argparse import ArgumentTypeError, BooleanOptionalAction, Namespace
from ast import literal_eval
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, get_args

from w2v_viz.cli.parser import Parser, flag
from w2v_viz.cli.settings import METAVARS, add_settings
from w2v_viz.engine.settings import CLASSROOM, READING, RULES, Settings

EXAMPLES = {
    "hashing": "story.txt --size 503 --focus queen --quiz -o quiz.html",
    "huffman": "--text abracadabra --tokenizer characters --step -1 -o tree.svg",
    "unigram": '--text "the: 50, cat: 8, mat: 1" --size 20 --theme dark -o slide.png',
    "windows": "story.txt --window 3 --steps 0:12 -o windows.gif",
    "updates": "--builtin kingdom --sg --hs --steps 0:8 -o handout.pdf",
    "inspect": "model.npz king corpus.txt --role context -o king.html",
    "broadcast": '--a "(3, 1)" --op "*" --b "[1, 2]" -o outer.html',
    "summarize": "article.txt --sentences 3 -o summary.html",
    "worksheet": "--seed 1 --copies 30 -o sheets.pdf --key keys.pdf",
}
NO_FLAG = ("model", "word", "trial")  # two are positional; a saved model gives only trials
SOURCES = {"source", "text"}  # what the views call their first argument


def read_options(view: Callable[..., Any], arguments: list[str]) -> Namespace:
    """Parse what follows the view's name."""
    name, own = view.__name__, inspect.signature(view).parameters
    parser = Parser(prog="w2v-viz export", examples="")
    texts = {"inspect": "MODEL WORD TEXT... ", "broadcast": ""}.get(name, "[TEXT ...] ")
    usage = f"%(prog)s {texts}-o FILE [OPTION ...]"
    command = parser.command(view, f"\nw2v-viz export {name} {EXAMPLES[name]}", usage=usage)
    # A docstring explains an argument on a line that starts with its name.
    explained = re.compile(rf"^({'|'.join(own)}): (.*)\n?", re.MULTILINE)
    about = inspect.getdoc(view) or ""
    command.description, helps = explained.sub("", about), dict(explained.findall(about))
    if "model" in own:
        command.add_argument("model", type=Path, metavar="MODEL", help="a saved .npz")
        command.add_argument("word", metavar="WORD", help="whose updates to show")
    if SOURCES & own.keys():
        _add_source(command, "model" in own)
    group = command.add_argument_group("this view's options")
    for key, parameter in own.items():
        if key not in (*SOURCES, *NO_FLAG) and parameter.kind != parameter.VAR_KEYWORD:
            default = "" if parameter.default is None else f" (default: {parameter.default})"
            text = (helps.get(key, "") + default).replace("%", "%%")
            group.add_argument(flag(key), help=text, **_how(parameter.annotation))
    _add_saving(command, name == "worksheet")
    if "settings" in own:
        unused = RULES.keys() - set(READING) if name == "worksheet" else set()
        add_settings(
            command, settings_class(name), {*own, *unused}, **CLASSROOM | {"progress": True}
        )
    else:
        add_settings(command, Settings, RULES.keys() - {"progress"})
    return parser.read([name, *arguments])


def settings_class(view: str) -> Any:
    """The class that declares a view's settings."""
    return import_module("w2v_viz.api.summarize").Plan if view == "summarize" else Settings


def _add_source(command: Parser, needed: bool) -> None:
    files = "files or folders of text" + ("" if needed else ", or a saved .npz")
    command.add_argument("files", nargs="*", metavar="TEXT", help=files)
    command.add_argument(
        "--text", dest="typed", metavar="TEXT", help='the text itself, or counts: "a: 5, b: 2"'
    )
    command.add_argument("--builtin", metavar="NAME", help="tiny, kingdom, story or grammar")


def _add_saving(command: Parser, worksheet: bool) -> None:
    add = command.add_argument_group("saving").add_argument
    suffixes = ".html, .pdf, .svg or .png" if worksheet else ".html, .pdf, .svg, .png or .gif"
    add("-o", "--output", required=True, type=Path, metavar="FILE", help=suffixes)
    if worksheet:
        add("--key", type=Path, metavar="FILE", help="save the answer key here")
        add("--step", type=int, metavar="N", help="only this page, from 0")
        return
    add("--step", type=int, metavar="N", help="the step to show, from 0; -1 is the last")
    add("--steps", type=_steps, metavar="A:B", help="steps A to B - 1, as a slice in Python")
    add("--theme", choices=("light", "dark"), help="default: light; a page follows its reader")
    add("--fps", type=float, metavar="X", help="steps a second in a GIF (default: 1)")


def _how(annotation: Any) -> dict[str, Any]:
    """How argparse reads an argument with this annotation."""
    kinds = get_args(annotation) or (annotation,)
    if bool in kinds:
        return {"action": BooleanOptionalAction}
    if annotation is Any:
        return {"type": _literal, "metavar": "VALUE"}
    kind = next((kind for kind in (str, float, int) if kind in kinds), str)
    return {"type": kind, "metavar": "TEXT" if kind is str else METAVARS[kind]}


def _literal(typed: str) -> Any:
    try:
        return literal_eval(typed)
    except SyntaxError, ValueError:
        return typed


def _steps(typed: str) -> slice:
    if not re.fullmatch(r"(-?\d+)?:(-?\d+)?(:[1-9]\d*)?", typed):
        raise ArgumentTypeError(f"{typed!r} is not a range such as 0:10, 5: or 0:100:10")
    return slice(*(int(part) if part else None for part in typed.split(":")))
