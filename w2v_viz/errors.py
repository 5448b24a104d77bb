"""The errors that name a user's mistake. Forms and the command line show them as one line."""

import sys
import traceback
import warnings
from collections.abc import Iterable
from difflib import get_close_matches
from types import FrameType


class InputError(ValueError):
    """Input that cannot be used. `setting` names the argument at fault, where there is one."""

    def __init__(self, message: str, setting: str | None = None) -> None:
        super().__init__(message)
        self.setting = setting

    def _render_traceback_(self) -> list[str]:
        """What IPython shows: the user's own lines and the message, which fit on one screen."""
        frames = list(traceback.walk_tb(self.__traceback__))[1:]  # the first is IPython's
        own = traceback.StackSummary.extract(pair for pair in frames if not _is_ours(pair[0]))
        lines = [f"{f.name}, line {f.lineno}: {f.line}".removeprefix("<module>, ") for f in own]
        return [*lines, f"\x1b[31m{type(self).__name__}\x1b[0m: {self}"]


class UnknownWordError(InputError, KeyError):
    """A word that the vocabulary lacks."""

    __str__ = ValueError.__str__  # KeyError would put the whole message in quotes


def explain(error: BaseException) -> str:
    """An error in one line: with its kind, unless it is a user's mistake."""
    known = isinstance(error, InputError | OSError)
    return str(error) if known else f"{type(error).__name__}: {error}"


def warn(message: str) -> None:
    """A warning that points at the user's line, however deep in the package it arises."""
    frames = enumerate(traceback.walk_stack(sys._getframe()), 1)
    warnings.warn(message, stacklevel=next((n for n, (f, _) in frames if not _is_ours(f)), 1))


def _is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] == __package__


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence that offers near spellings, to append to a message; empty if there are none."""
    near = get_close_matches(name.lower(), known, cutoff=0.7)
    return f" Did you mean {' or '.join(map(repr, near))}?" if near else ""
