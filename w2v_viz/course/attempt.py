"""A student's function: which exercise it is for, and how to call it."""

import inspect
from annotationlib import Format
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from w2v_viz.course.exercises import CHOICES, EXERCISES, named
from w2v_viz.course.exercises.base import Exercise, brief
from w2v_viz.errors import InputError


@dataclass(frozen=True)
class Attempt:
    """A function may be written for lists or for arrays, so there is an attempt with each."""

    function: Callable[..., Any]
    exercise: Exercise
    arrays: bool = False

    @property
    def name(self) -> str:
        return getattr(self.function, "__name__", "your function")

    @cached_property
    def by_name(self) -> bool:
        """Whether it has the exercise's own parameter names, in whatever order."""
        return _has_parameters(self.function, self.exercise)

    def misfit(self) -> str:
        """What is wrong with its signature, if anything."""
        signature, wanted = _signature(self.function), self.exercise.parameters
        try:
            if signature and not self.by_name:
                signature.bind(*wanted)
        except TypeError:
            own = f"{self.name}({', '.join(signature.parameters if signature else ())})"
            return f"It is {own}, but the exercise calls {self.exercise.signature}."
        return ""

    def convert(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """The exercise's arguments in order, with lists as arrays if this attempt takes those."""
        values = ((name, arguments[name]) for name in self.exercise.parameters)
        return {n: np.array(v) if self.arrays and isinstance(v, list) else v for n, v in values}

    def fresh(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """A case's arguments as copies, with the matrices in float64."""
        return self.convert(
            {
                name: value.astype(float).round(6)
                if isinstance(value, np.ndarray)
                else deepcopy(value)
                for name, value in arguments.items()
            }
        )

    def call(self, given: Mapping[str, Any]) -> Any:
        """What the function returns, or the list of what it yields."""
        returned = self.function(**given) if self.by_name else self.function(*given.values())
        return list(returned) if isinstance(returned, Iterator) else returned


def exercise_for(function: Any, name: str | None) -> Exercise:
    """The exercise that is named, or else the one that a function's name or parameters give."""
    if not callable(function):
        raise InputError(
            f"Give the function itself, without calling it: {brief(function)} is not a function.",
            "function",
        )
    if name is not None:
        # "update" stands for the tree, the negatives or both: the parameters tell which.
        parts = [named("tree"), named("negatives")] if name == "update" else []
        return next((part for part in parts if _has_parameters(function, part)), named(name))
    for exercise in EXERCISES.values():
        if _has_parameters(function, exercise):
            return exercise
    with suppress(InputError):
        return named(getattr(function, "__name__", ""))
    raise InputError(f"Say with exercise= which one this function solves. {CHOICES}", "exercise")


def _signature(function: Callable[..., Any]) -> inspect.Signature | None:
    try:
        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    except ValueError:  # as for many functions written in C
        return None


def _has_parameters(function: Callable[..., Any], exercise: Exercise) -> bool:
    signature = _signature(function)
    if signature is None or not set(exercise.parameters) <= set(signature.parameters):
        return False
    try:
        signature.bind(**dict.fromkeys(exercise.parameters))
    except TypeError:
        return False
    return True
