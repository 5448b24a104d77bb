"""NumPy's rule for combining two arrays of different shapes, cell by cell.

pad      put axes of length 1 in front of the shorter shape, which lines the two up on the right
fit      two lengths fit if they are equal, or if one is 1
stretch  read an axis of length 1 again and again, by giving it a stride of 0; nothing is copied
axis     counted from the right, so -1 is the last one on both sides
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from w2v_viz.engine.broadcasting.fixes import Fix, repairs, second_thoughts
from w2v_viz.engine.broadcasting.operands import (
    MOST_AXES,
    MOST_MADE,
    Dims,
    Operand,
    Operation,
    packed_strides,
)
from w2v_viz.errors import InputError


def pad(shape: Dims, ndim: int) -> Dims:
    """The shape with 1s in front, up to `ndim` axes."""
    return (1,) * (ndim - len(shape)) + shape


def fit(a: int, b: int) -> int | None:
    """The length that two lengths give together, or None if they do not fit."""
    if a == b or b == 1:
        return a
    return b if a == 1 else None


def stretched_strides(operand: Operand, ndim: int) -> Dims:
    """The strides with which the operand is read: its own, but 0 along every axis of length 1."""
    lengths, strides = pad(operand.shape, ndim), pad(operand.strides, ndim)
    return tuple(0 if n == 1 else stride for n, stride in zip(lengths, strides, strict=True))


@dataclass(frozen=True, repr=False)
class Broadcast:
    """`a op b`, worked out from the shapes. No array is made until `values` is asked for."""

    a: Operand
    b: Operand
    op: Operation

    @classmethod
    def of(cls, a: Any, b: Any, op: Any = "+") -> Broadcast:
        """From shapes, arrays or numbers. What NumPy refuses, shapes apart, is an `InputError`."""
        operation = Operation.of(op)
        if np.isscalar(a):
            operation = operation.assigning()  # a number cannot change, so += makes a new one
        unit = 10 if operation.assigning().symbol in ("+", "-") else 1  # 3 + 40 shows its sources
        broadcast = cls(Operand.of("a", a), Operand.of("b", b, unit), operation)
        broadcast._rehearse()
        return broadcast

    @property
    def operands(self) -> dict[str, Operand]:
        return {"a": self.a, "b": self.b}

    @property
    def ndim(self) -> int:
        return max(len(self.a.shape), len(self.b.shape))

    @cached_property
    def padded(self) -> dict[str, Dims]:
        """Both shapes after padding, by name."""
        return {name: pad(operand.shape, self.ndim) for name, operand in self.operands.items()}

    @cached_property
    def lengths(self) -> tuple[int | None, ...]:
        """What each axis gives; None where it does not fit."""
        return tuple(map(fit, self.padded["a"], self.padded["b"], strict=True))

    @property
    def clashes(self) -> Dims:
        """The axes that do not fit, from the right."""
        return tuple(axis for axis in range(-1, -self.ndim - 1, -1) if self.lengths[axis] is None)

    @cached_property
    def needed(self) -> Dims | None:
        """The shape that the rule gives, whether or not an operation in place has room for it."""
        return None if self.clashes else tuple(length or 0 for length in self.lengths)

    @property
    def shape(self) -> Dims | None:
        """The result's shape, or None where the shapes do not fit."""
        return None if self.op.in_place and self.needed != self.a.shape else self.needed

    @property
    def dtype(self) -> np.dtype:
        return self._apply([], []).dtype

    @cached_property
    def values(self) -> Any:
        """What NumPy computes, or None where the shapes do not fit."""
        if self.shape is None:
            return None
        made = [side.shape for side in self.operands.values() if side.given is None]
        if made and max(map(math.prod, [self.shape, *made])) > MOST_MADE:
            raise InputError(f"values makes at most {MOST_MADE:,} cells from a bare shape.")
        return self.op(self.a.whole(), self.b.whole())

    def value(self, index: Dims) -> Any:
        """One cell of the result."""
        a, b = ([side.read(side.source(index))] for side in (self.a, self.b))
        return self._apply(a, b).flat[0]

    @cached_property
    def fixes(self) -> list[Fix]:
        """Rewrites that work: repairs if the shapes do not fit, else what was perhaps meant."""
        a, b = self.a.shape, self.b.shape
        found = list(repairs(a, b) if self.clashes else second_thoughts(a, b))
        if self.op.in_place:
            found = [fix for fix in found if fix.name == "b"]
            found += [Fix("assign", "a", "a", a)] * (self.shape is None)
        best: dict[str, Fix] = {}
        for fix in found:
            if len(fix.shape) <= MOST_AXES and self.after(fix).shape is not None:
                best.setdefault(fix.kind, fix)
        if "axis" in best or "transpose" in best:
            best.pop("outer", None)  # a last resort, as it fits almost anything
        return list(best.values())

    @property
    def suspect(self) -> bool:
        """Whether this is (n,) with (n, 1), which gives (n, n) and is seldom meant."""
        return self.shape is not None and any(fix.kind == "flatten" for fix in self.fixes)

    def after(self, fix: Fix) -> Broadcast:
        """The broadcast with a fix applied. The rewritten operand is never built."""
        if fix.kind == "assign":
            return replace(self, op=self.op.assigning())
        old = self.operands[fix.name]
        strides = packed_strides(fix.shape, old.dtype.itemsize)
        new = Operand(fix.shape, old.dtype, strides, lambda index: old.read(fix.old_index(index)))
        return replace(self, a=new) if fix.name == "a" else replace(self, b=new)

    def _apply(self, a: Any, b: Any) -> np.ndarray:
        with np.errstate(all="ignore"):
            return np.asarray(self.op(self.a.holding(a), self.b.holding(b)))

    def _rehearse(self) -> None:
        """Have NumPy try the dtypes, and the one kind of value it refuses: a negative exponent."""
        cells = [1] if self.shape is not None and 0 not in self.shape else []
        lowest = cells
        if cells and self.op.symbol == "**" and self.b.dtype.kind == "i":
            stored = tuple(slice(None if stride else 1) for stride in self.b.strides)
            lowest = [np.asarray(self.b.given)[stored].min()]
        try:
            self._apply(cells, lowest)
        except (TypeError, ValueError, OverflowError) as error:
            dtypes = f"{self.a.dtype} and {self.b.dtype}"
            raise InputError(f"NumPy refuses {self.op.symbol} on {dtypes}: {error}", "op") from None

    def __repr__(self) -> str:
        outcome = "does not fit" if self.shape is None else f"gives {self.shape}"
        return f"<Broadcast: {self.a.shape} {self.op.symbol} {self.b.shape} {outcome}>"
