"""Checks one value against what it may be."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from w2v_viz.errors import InputError


@dataclass(frozen=True)
class Rule:
    """What a setting means and may hold. `kind` is int, float, bool or str."""

    kind: type
    help: str
    low: float = 0
    high: float = math.inf
    choices: tuple[str, ...] = ()

    def check(self, name: str, value: Any) -> Any:
        """The value as a plain Python one, or an error that gives the valid range."""
        if self.kind is bool:
            valid = isinstance(value, Integral | np.bool_) and value in (0, 1)
            wanted = "True or False"
        elif self.kind is str:
            valid = isinstance(value, str) and (not self.choices or value in self.choices)
            wanted = " or ".join(map(repr, self.choices)) or "a string"
        else:
            number = isinstance(value, Integral if self.kind is int else Real)
            valid = number and not isinstance(value, bool) and self.low <= value <= self.high
            valid = valid and value != math.inf
            wanted = "a whole number" if self.kind is int else "a number"
            bounded = self.high < math.inf
            wanted += f" from {self.low:,} " + (f"to {self.high:,}" if bounded else "up")
        if not valid:
            raise InputError(f"{name} must be {wanted}, not {value!r}.", name)
        return self.kind(value)
