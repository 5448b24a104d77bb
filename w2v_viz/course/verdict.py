"""What `check` found, and how it is put to the student."""

import traceback
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten
from typing import Any

import numpy as np

from w2v_viz.course.attempt import Attempt
from w2v_viz.course.deviations import MISTAKES, VARIANTS, Deviation
from w2v_viz.course.exercises.base import Case, Difference, Keys
from w2v_viz.course.page import Block, Lines, Paragraph, Table, as_html, as_text

FRAMES = 4  # of a traceback, at most


@dataclass(frozen=True, repr=False, eq=False)
class Verdict:
    """True if the function passed. Otherwise it has a difference, an error or a complaint."""

    attempt: Attempt
    case: Case | None = None  # the first that failed
    difference: Difference | None = None
    keys: Keys = frozenset()
    error: BaseException | None = None  # that the function raised
    complaint: str = ""  # about its signature, or the kind of thing that it returned
    explained: int = 0  # how many cases the keys account for

    @property
    def passed(self) -> bool:
        return self.case is None and not self.complaint

    def __bool__(self) -> bool:
        return self.passed

    @property
    def exercise(self) -> str:
        return self.attempt.exercise.name

    @property
    def mistakes(self) -> list[str]:
        """The names of the known mistakes that the function makes."""
        return [mistake.name for mistake in self._found(MISTAKES)]

    @property
    def variants(self) -> list[str]:
        """The names of its accepted differences from the engine."""
        return [variant.name for variant in self._found(VARIANTS)]

    @property
    def arguments(self) -> dict[str, Any] | None:
        """A fresh copy of the arguments on which it failed."""
        return self.attempt.fresh(self.case.arguments) if self.case else None

    @property
    def frames(self) -> list[traceback.FrameSummary]:
        """The way to the error from the student's function on, without any library's frames."""
        frames = traceback.extract_tb(self.error.__traceback__) if self.error else []
        own = [frame for frame in frames if Path(frame.filename).parent != Path(__file__).parent]
        return own[:1] + [frame for frame in own[1:] if "site-packages" not in frame.filename]

    def require(self) -> Verdict:
        """Raise an AssertionError that holds the whole report, unless the function passed."""
        if not self.passed:
            raise AssertionError(f"\n{self}")
        return self

    def __repr__(self) -> str:
        return as_text(list(self._blocks()))

    def _repr_html_(self) -> str:
        return as_html(list(self._blocks()))

    def _found(self, known: Mapping[str, Deviation]) -> list[Deviation]:
        return [deviation for key, deviation in known.items() if key in self.keys]

    def _blocks(self) -> Iterator[Block]:
        name, exercise = self.attempt.name, self.attempt.exercise
        subject = f"{name}, for the exercise {exercise.name!r},"
        if isinstance(self.error, NotImplementedError):
            yield Paragraph("Not written yet.", f"{subject} raises NotImplementedError.", "muted")
            return
        if self.passed:
            text = f"{subject} is right in all {len(exercise.cases)} cases."
            yield Paragraph("✓ Passed.", text, "path")
        elif self.error:
            yield Paragraph("✗ Not passed.", f"{subject} raises an error.", "negative")
        elif self.complaint:
            yield Paragraph(
                "✗ Not passed.", f"{subject} does not fit. {self.complaint}", "negative"
            )
        else:
            yield Paragraph("✗ Not passed.", f"{subject} gives a wrong answer.", "negative")

        for mistake in self._found(MISTAKES):
            yield Paragraph(f"Mistake: {mistake.name}.", mistake.explanation, "pivot")
        if self.difference and self.mistakes and self.explained < len(exercise.cases):
            title = exercise.cases[self.explained].title
            yield Paragraph(
                "", f"Something else goes wrong too, in case {self.explained + 1}: {title}."
            )
        for variant in self._found(VARIANTS):
            yield Paragraph(f"Accepted variant: {variant.name}.", variant.explanation, "context")
        if self.case:
            yield from self._failure(self.case)

    def _failure(self, case: Case) -> Iterator[Block]:
        cases = self.attempt.exercise.cases
        yield Paragraph(f"Case {cases.index(case) + 1} of {len(cases)}: {case.title}.")
        arguments = (
            name if isinstance(value, np.ndarray) else f"{name}={shorten(repr(value), 200)}"
            for name, value in case.arguments.items()
        )
        yield Lines([f"{self.attempt.name}({', '.join(arguments)})"])
        if self.error:
            lines = [f"line {f.lineno}, in {f.name}:  {f.line}" for f in self.frames[-FRAMES:]]
            message = "".join(traceback.format_exception_only(self.error)).strip()
            yield Paragraph("", message, "muted")
            yield Lines(lines)
        if difference := self.difference:
            yield Paragraph("", f"{difference.step} {difference.hint}")
            rows = difference.rows
            marked = [(i, 2) for i, (_, wanted, got) in enumerate(rows) if wanted != got]
            yield Table(("", "expected", "yours"), rows, marked, mono=(1, 2))
            if difference.working:
                yield Paragraph("", "The expected value comes from:")
                yield Lines(difference.working)
