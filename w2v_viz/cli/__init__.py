"""The w2v-viz command. Each module in COMMANDS has a `declare` that adds its subcommands.

Results go to stdout; progress, warnings and errors go to stderr. Subcommands import what they
need when they run, so that --help is quick.
"""

import os
import re
import sys
import warnings
from collections.abc import Sequence
from io import TextIOWrapper

from w2v_viz.cli import export, lab, queries, site, summarize, train
from w2v_viz.cli.parser import Parser, UsageError, flag, say
from w2v_viz.engine.settings import RULES
from w2v_viz.errors import InputError
from w2v_viz.progress import sign_if

COMMANDS = (lab, train, queries, export, site, summarize)
EXAMPLES = """
w2v-viz lab
w2v-viz train corpus.txt -o vectors.bin --sg --epochs 5
w2v-viz similar vectors.bin king
w2v-viz evaluate vectors.bin questions-words
w2v-viz export huffman story.txt --quiz -o quiz.html
w2v-viz site -o public
"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line. The exit status is 1 for bad input, 2 for bad usage, 130 for Ctrl-C."""
    if isinstance(sys.stdout, TextIOWrapper):  # a word must not fail on a terminal that lacks it
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = Parser(prog="w2v-viz", description="A debugger for word2vec.", examples=EXAMPLES)
    parser.add_version()
    for module in COMMANDS:
        module.declare(parser)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: say(f"warning: {_for_shell(message)}")
            options = parser.read(sys.argv[1:] if arguments is None else arguments)
            with sign_if(getattr(options, "progress", None) is not False):
                options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (InputError, UsageError, OSError, MemoryError) as error:
        say(f"error: {_one_line(error)}")
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        say("Interrupted.")
        return 130
    return 0


def _one_line(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return f"Out of memory. {error}".strip()
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return _for_shell(error)


def _for_shell(message: object) -> str:
    """The message with Python's `min_count=1` and `hs=True` as `--min-count 1` and `--hs`."""

    def option(match: re.Match[str]) -> str:
        name, value = match.groups()
        if value:
            return flag(name if value == "True" else f"no_{name}")
        return flag(name) + " " * (match.string[match.end() : match.end() + 1] not in ".")

    return re.sub(rf"(?<= )({'|'.join(RULES)}|limit)=(True|False)?", option, str(message))
