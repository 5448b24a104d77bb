"""What every subcommand shares: argparse with examples, and errors of one line."""

import re
import sys
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from functools import cached_property
from textwrap import indent
from typing import Any, NoReturn

from w2v_viz.errors import did_you_mean


class UsageError(Exception):
    """A command line that cannot be understood."""


class Parser(ArgumentParser):
    def __init__(self, *, examples: str, **options: Any) -> None:
        epilog = "examples:" + indent(examples.rstrip(), "  ")
        options |= {"formatter_class": RawDescriptionHelpFormatter, "allow_abbrev": False}
        super().__init__(epilog=epilog, **options)

    @cached_property
    def _commands(self) -> Any:
        return self.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(self, run: Callable[[Namespace], None], examples: str, **options: Any) -> Parser:
        """A subcommand with the name and docstring of `run`, to add arguments to."""
        parser = self._commands.add_parser(
            run.__name__, help=run.__doc__, description=run.__doc__, examples=examples, **options
        )
        parser.set_defaults(run=run)
        return parser

    def add_version(self) -> None:
        self.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")

    def read(self, arguments: Sequence[str]) -> Namespace:
        """The options. Unknown ones are refused, unless the command has a default for `extra`."""
        name, *rest = arguments or ["--help"]
        commands = self._commands.choices
        if name not in commands:
            if name.startswith("-"):
                self.parse_args([name])  # --help and --version end here
            self.error(f"there is no command {name!r}.{did_you_mean(name, commands)}")
        command = commands[name]
        options, extra = command.parse_known_intermixed_args(rest)
        if extra and "extra" not in options:
            known = re.findall(r"--[\w-]+", command.format_help())
            hint = did_you_mean(extra[0].partition("=")[0], set(known))
            command.error(f"{extra[0]!r} is not understood.{hint}")
        options.extra = extra
        return options

    def error(self, message: str) -> NoReturn:
        stop = "" if message.endswith((".", "?")) else "."
        raise UsageError(f"{message[0].upper()}{message[1:]}{stop} See {self.prog} --help.")


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import distributions

        versions = (found.version for found in distributions(name="w2v-viz"))
        print("w2v-viz", next(versions, "(not installed)"))
        parser.exit()


def flag(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def printable(text: str) -> str:
    """The text with control characters spelt out, so that a word cannot steer the terminal."""
    return re.sub(r"[\0-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], text)


def say(message: str) -> None:
    """One line on stderr, above any progress bar."""
    from tqdm import tqdm

    tqdm.write(printable(message), sys.stderr)
