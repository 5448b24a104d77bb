"""`w2v.broadcast`: NumPy's broadcasting, step by step."""

from ast import literal_eval
from dataclasses import dataclass
from typing import Any

import numpy as np

from w2v_viz.api.forms import Choice, Field, Form
from w2v_viz.api.stepper import Stepper
from w2v_viz.engine.broadcasting.operands import SYMBOLS
from w2v_viz.engine.broadcasting.rule import Broadcast
from w2v_viz.errors import InputError
from w2v_viz.scenes.broadcast import BroadcastScene

PRESETS: dict[str, dict[str, Any]] = {
    "Scalar with a block": {"a": (2, 3, 4), "b": 10, "op": "*"},
    "Column times row": {"a": (4, 1), "b": (1, 5), "op": "*"},
    "Five axes": {"a": (2, 5, 3, 7, 10), "b": (3, 1, 10), "op": "+"},
    "No fit": {"a": (1, 1, 3), "b": (2, 6), "op": "+"},
    "(n,) with (n, 1)": {"a": [1, 2, 3], "b": [[1], [2], [3]], "op": "-"},
    "In place": {"a": (3, 1), "b": (4,), "op": "+="},
}


@dataclass(frozen=True)
class ShapeOrValues(Field):
    """A shape, a number or nested lists, as Python writes them. A large array shows as empty."""

    def show(self, value: Any) -> str:
        if isinstance(value, tuple):
            return str(tuple(np.array(value).tolist()))
        array = np.asarray(value)
        return str(array.tolist()) if 0 < array.size <= 24 else ""

    def read(self, typed: str) -> Any:
        try:
            return literal_eval(typed.strip())
        except SyntaxError, ValueError, TypeError, MemoryError, RecursionError:
            message = "Type a shape such as (3, 1), values such as [[1], [2]], or a number."
            raise InputError(message, self.name) from None


def broadcast(a: Any = (3, 1), b: Any = (4,), op: Any = "+", *, quiz: bool = False) -> Stepper:
    """Step through NumPy's broadcasting of `a op b`.

    A tuple is a shape; an array, a list or a number is values. `op` is a symbol such as "*" or
    "+=", or a ufunc such as `np.maximum`. Shapes that do not fit are drawn, not raised, and then
    `result.shape` is None. Neither argument is changed.
    """

    def build(a: Any, b: Any, op: Any) -> BroadcastScene:
        return BroadcastScene(Broadcast.of(a, b, op))

    hint = "(3, 1) or [[1], [2]]"
    fields = [
        ShapeOrValues("a", "a: shape or values", a, hint=hint),
        Choice("op", "Operation", op, list(SYMBOLS)),
        ShapeOrValues("b", "b: shape or values", b, hint=hint),
    ]
    form = Form(build, fields, PRESETS)
    return Stepper(form.scene(), quiz=quiz, form=form)
