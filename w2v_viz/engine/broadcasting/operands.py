"""The two sides of a broadcast and the operation between them, checked. Cells are read singly."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from w2v_viz.engine.rule import Rule
from w2v_viz.errors import InputError

Dims = tuple[int, ...]  # a shape, an index or strides

MOST_AXES = 64  # NumPy's own limit
MOST_COPIED = 100_000  # cells; a larger array is read where it lies
MOST_MADE = 10_000_000  # cells that `values` will make from a bare shape

SYMBOLS = {
    "+": "add", "-": "sub", "*": "mul", "/": "truediv", "//": "floordiv", "%": "mod", "**": "pow",
    "<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne", "&": "and_", "|": "or_",
    "^": "xor", "+=": "iadd", "-=": "isub", "*=": "imul", "/=": "itruediv",
}  # fmt: skip
_UFUNC_SYMBOLS = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "power": "**"}


@dataclass(frozen=True)
class Operation:
    """What is done to each pair of cells. `symbol` is an operator, or else a ufunc's name."""

    symbol: str
    function: Callable[[Any, Any], Any]

    @classmethod
    def of(cls, op: Any) -> Operation:
        """From a symbol, a function of `operator`, or a ufunc of two arguments or its name."""
        for symbol, name in SYMBOLS.items():
            if op is getattr(operator, name) or (isinstance(op, str) and op == symbol):
                return cls(symbol, getattr(operator, name))
        ufunc = vars(np).get(op) if isinstance(op, str) else op
        if isinstance(ufunc, np.ufunc) and (ufunc.nin, ufunc.nout, ufunc.signature) == (2, 1, None):
            return cls(_UFUNC_SYMBOLS.get(ufunc.__name__, ufunc.__name__), ufunc)
        raise InputError(
            f"op must work cell by cell: one of {' '.join(SYMBOLS)}, or a NumPy function of two "
            f"arguments such as np.maximum, not {op!r:.60}.",
            "op",
        )

    @property
    def in_place(self) -> bool:
        return self.symbol in ("+=", "-=", "*=", "/=")

    def assigning(self) -> Operation:
        """The same arithmetic into a new array: + for +=."""
        return Operation.of(self.symbol[:-1]) if self.in_place else self

    def __call__(self, a: Any, b: Any) -> Any:
        """NumPy's answer. Neither argument is changed."""
        if self.in_place or not (isinstance(a, np.ndarray) or isinstance(b, np.ndarray)):
            a = np.array(a)
        return self.function(a, b)


@dataclass(frozen=True, eq=False)
class Operand:
    """An array, a number, or a bare shape whose cells hold example numbers."""

    shape: Dims
    dtype: np.dtype
    strides: Dims
    read: Callable[[Any], Any]  # the value at an index
    given: Any = None  # the array or the Python number, if there is one

    @classmethod
    def of(cls, name: str, value: Any, unit: int = 1) -> Operand:
        """A tuple is a shape, filled with 1, 2, 3... times `unit`. All else is values."""
        if isinstance(value, tuple):
            return cls._example(_checked_shape(name, value), unit)
        array = _checked_array(name, value)
        # Later changes to the caller's array should not rewrite the lesson.
        kept = array.copy() if array.size <= MOST_COPIED else array
        # A Python number stays one, as NumPy gives it the dtype of the other side.
        given = value if type(value) in (int, float, complex) else kept
        return cls(array.shape, array.dtype, array.strides, kept.__getitem__, given)

    @classmethod
    def _example(cls, shape: Dims, unit: int) -> Operand:
        def read(index: Any) -> Any:
            place = 0
            for i, length in zip(index, shape, strict=True):
                place = (place * (length % 999) + i) % 999  # starts again, to fit in a cell
            return unit * (place + 1.0)

        return cls(shape, np.dtype(float), packed_strides(shape, 8), read)

    @property
    def nbytes(self) -> int:
        """Bytes stored. Unlike NumPy's `nbytes`, it counts a stretched axis once."""
        pairs = zip(self.shape, self.strides, strict=True)
        return self.dtype.itemsize * math.prod(n if stride else min(n, 1) for n, stride in pairs)

    @property
    def is_number(self) -> bool:
        """Whether this is a Python number, which has no dtype until it meets the other side."""
        return isinstance(self.given, int | float | complex)

    def source(self, index: Dims) -> Dims:
        """The stored cell that serves an index of the result: 0 along every axis of length 1."""
        own = index[len(index) - len(self.shape) :]
        return tuple(0 if length == 1 else i for i, length in zip(own, self.shape, strict=True))

    def holding(self, values: Any) -> Any:
        """A small array of this dtype to stand in for the operand; a Python number is its own."""
        return self.given if self.is_number else np.array(values, self.dtype)

    def whole(self) -> Any:
        """All the values. Those of a bare shape are made now."""
        if self.given is not None:
            return self.given
        if 0 in self.shape:
            return np.empty(self.shape, self.dtype)
        return np.asarray(self.read(np.indices(self.shape, sparse=True)), self.dtype)


def packed_strides(shape: Dims, itemsize: int) -> Dims:
    """The strides of a fresh array, which is stored row after row."""
    return tuple(itemsize * math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


def _checked_shape(name: str, shape: tuple) -> Dims:
    if len(shape) > MOST_AXES:
        raise InputError(f"{name} has {len(shape):,} axes, and NumPy allows {MOST_AXES}.", name)
    rule = Rule(int, "", 0, np.iinfo(np.intp).max)
    try:
        return tuple(rule.check("each length", length) for length in shape)
    except InputError as error:
        message = f"{name} is a tuple, so it is a shape: {error} Give values as a list or an array."
        raise InputError(message, name) from None


def _checked_array(name: str, value: Any) -> np.ndarray:
    if isinstance(value, np.matrix | np.ma.MaskedArray):
        kind = type(value).__name__
        message = f"{name} is a {kind}, which has rules of its own: give np.asarray({name})."
        raise InputError(message, name)
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(
            f"The rows of {name} differ in length, so it has no shape.", name
        ) from None
    if array.dtype.kind not in "biufc":
        raise InputError(
            f"{name} must be a shape such as (3, 1), a number or an array of numbers, "
            f"but NumPy reads this {type(value).__name__} as dtype {array.dtype}.",
            name,
        )
    return array
