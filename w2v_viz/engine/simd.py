"""Rows for compiled code, where `u[j]` is not one number but a vector register full of them.

The trainer has no other low-level module, and nothing here is about word2vec. It emits generic LLVM
vectors, which become AVX on x86 and NEON on Arm. A matrix carries its width in its dtype, so numba
compiles (and caches) each function once per width, and a loop over a short row is unrolled.
"""

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, codegen
from numba.extending import intrinsic, models, overload, register_model

from w2v_viz.compiled import INLINE, inlined

LINE = 16  # floats in a cache line
LANES = 16 if "+avx512f" in codegen.get_host_cpu_features() else 8  # floats in a register
STRIP = 14 if LANES == 16 else 7  # registers for a piece of a row, so that two pieces fit
FLOAT, INT = ir.FloatType(), ir.IntType(32)
FLOATS = ir.VectorType(FLOAT, LANES)
FUSED = ("contract",)  # a * b + c may be one instruction; nothing is reordered

Row = Any  # in annotations
Four = Any


def zero_matrix(rows: int, columns: int) -> np.ndarray:
    """Rows for `row`, each padded with zeros to whole registers, and starting on a cache line."""
    dtype = _row_dtype(max(LINE, _round_up(columns, LANES)))
    memory = np.zeros(rows * dtype.itemsize + 64, np.uint8)
    return np.ndarray(rows, dtype, memory.data, -memory.ctypes.data % 64)


@cache
def _row_dtype(width: int) -> np.dtype:
    layout = {"names": ["values"], "formats": [(np.float32, (width,))]}
    return np.dtype(layout | {"itemsize": 4 * _round_up(width, LINE)})  # type: ignore[call-overload]


def _round_up(n: int, unit: int) -> int:
    return -(-n // unit) * unit


class LanesType(types.Type):
    """`count` floats in a register. Arithmetic acts on each, and a plain number stands for all."""

    def __init__(self, count: int) -> None:
        super().__init__(f"Lanes{count}")
        self.count = count


class RowType(types.Type):
    """The address of `length` full registers."""

    def __init__(self, length: int) -> None:
        super().__init__(f"Row{length}")
        self.length, self.stride = length, _round_up(length, LINE // LANES)


FULL, FOUR = LanesType(LANES), LanesType(4)
register_model(LanesType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, ir.VectorType(FLOAT, kind.count))
)
register_model(RowType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, FLOATS.as_pointer())
)


def primitive(definition: Callable[..., Any]) -> Callable[..., Any]:
    """A function for compiled code. Its definition gets types, and returns the code to emit."""
    return intrinsic(definition)


def _operation(signature: Any, emit: Callable[..., Any]) -> Any:
    return signature, lambda context, builder, _, arguments: emit(builder, *arguments)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _shuffle(builder: Any, a: Any, b: Any, order: Any) -> Any:
    return builder.shuffle_vector(a, b, ir.VectorType(INT, len(order))(list(order)))


def _entries(context: Any, builder: Any, count: int, kind: Any, array: Any, start: Any) -> Any:
    first = builder.gep(context.make_array(kind)(context, builder, array).data, [start])
    return builder.bitcast(
        first, ir.VectorType(context.get_data_type(kind.dtype), count).as_pointer()
    )


def _row_of(matrix: Any) -> RowType:
    return RowType(matrix.dtype.typeof("values").shape[0] // LANES)


@primitive
def row(_: Any, matrix: Any, index: Any) -> Any:
    """A row of a matrix. Here and below, no index is checked."""
    kind = _row_of(matrix)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = context.make_array(matrix)(context, builder, arguments[0]).data
        first, i = builder.bitcast(first, FLOATS.as_pointer()), arguments[1]
        return builder.gep(first, [builder.mul(i, i.type(kind.stride))])

    return kind(matrix, types.intp), emit


@primitive
def address(_: Any, u: Any) -> Any:
    """Where a row is in memory, as a number that an array can hold."""
    return _operation(types.intp(u), lambda builder, u: builder.ptrtoint(u, cgutils.intp_t))


@primitive
def row_at(_: Any, like: Any, at: Any) -> Any:
    """The row at an address, as wide as the row `like`."""
    return _operation(like(like, types.intp), lambda builder, u, at: builder.inttoptr(at, u.type))


@primitive
def strip_widths(_: Any, u: Any) -> Any:
    """Rows as wide as a full strip of u, and as its last. As types, widths unroll every loop."""
    kinds = types.Tuple([RowType(min(u.length, STRIP)), RowType(u.length % STRIP or STRIP)])
    return _operation(kinds(u), lambda builder, u: cgutils.make_anonymous_struct(builder, [u, u]))


@inlined
def strip(u: Row, at: int, like: Row) -> Row:
    """u[at:], as wide as the row `like`."""
    return row_at(like, address(u) + 4 * LANES * at)


@primitive
def local_row(_: Any, like: Any) -> Any:
    """Room for a row as wide as `like`, in registers if it fits, until the caller returns."""

    def emit(builder: Any, _: Any) -> Any:
        with builder.goto_entry_block():
            return builder.bitcast(
                builder.alloca(ir.ArrayType(FLOATS, like.length)), FLOATS.as_pointer()
            )

    return _operation(like(like), emit)


@primitive
def _get(_: Any, u: Any, j: Any) -> Any:
    def emit(builder: Any, u: Any, j: Any) -> Any:
        return builder.load(builder.gep(u, [j]), align=4 * LANES)

    return _operation(FULL(u, types.intp), emit)


@primitive
def _set(_: Any, u: Any, j: Any, lanes: Any) -> Any:
    def emit(builder: Any, u: Any, j: Any, lanes: Any) -> None:
        builder.store(lanes, builder.gep(u, [j]), align=4 * LANES)

    return _operation(types.void(u, types.intp, lanes), emit)


@primitive
def four(_: Any, array: Any, start: Any) -> Any:
    """array[start:start + 4], for float32."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_entries(context, builder, 4, array, *arguments), align=4)

    return FOUR(array, types.intp), emit


@primitive
def set_four(_: Any, array: Any, start: Any, values: Any) -> Any:
    """array[start:start + 4] = values."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        target = _entries(context, builder, 4, array, *arguments[:2])
        builder.store(arguments[2], target, align=4)

    return types.void(array, types.intp, FOUR), emit


@primitive
def copy_line(_: Any, source: Any, start: Any, target: Any, at: Any) -> Any:
    """target[at:at + LINE] = source[start:start + LINE]."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        line = builder.load(_entries(context, builder, LINE, source, *arguments[:2]), align=4)
        builder.store(line, _entries(context, builder, LINE, target, *arguments[2:]), align=4)

    return types.void(source, types.intp, target, types.intp), emit


def _lane_by_lane(emit: Callable[..., Any]) -> Callable[..., Any]:
    @primitive
    def operation(_: Any, a: Any, b: Any) -> Any:
        kind = a if isinstance(a, LanesType) else b

        def spread(builder: Any, x: Any) -> Any:
            if x.type != FLOAT:
                return x
            first = builder.insert_element(FLOATS(None), x, INT(0))
            return _shuffle(builder, first, first, [0] * kind.count)

        return _operation(
            kind(*(x if x == kind else types.float32 for x in (a, b))),
            lambda builder, a, b: emit(builder, spread(builder, a), spread(builder, b)),
        )

    return operation


_add = _lane_by_lane(lambda builder, a, b: builder.fadd(a, b, flags=FUSED))
_subtract = _lane_by_lane(lambda builder, a, b: builder.fsub(a, b, flags=FUSED))
_multiply = _lane_by_lane(lambda builder, a, b: builder.fmul(a, b, flags=FUSED))
_divide = _lane_by_lane(lambda builder, a, b: builder.fdiv(a, b))
# Each keeps a NaN in `a`.
at_most = _lane_by_lane(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", b, a), b, a))
at_least = _lane_by_lane(
    lambda builder, a, b: builder.select(builder.fcmp_ordered(">", b, a), b, a)
)


@primitive
def zeros(_: Any) -> Any:
    """A register full of zeros."""
    return _operation(FULL(), lambda builder: FLOATS(None))


@primitive
def _totals(_: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    def emit(builder: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
        def fold(a: Any, b: Any, picks: list[int]) -> Any:
            low = [start + i for start in range(0, LANES, 4) for i in picks]
            return builder.fadd(*(_shuffle(builder, a, b, [i + n for i in low]) for n in (0, 2)))

        woven, abreast = [0, LANES, 1, LANES + 1], [0, 1, LANES, LANES + 1]
        sums = fold(fold(a, b, woven), fold(c, d, woven), abreast)  # now a b c d, a b c d, ...
        while (half := sums.type.count // 2) >= 4:
            sums = builder.fadd(
                *(_shuffle(builder, sums, sums, range(i, i + half)) for i in (0, half))
            )
        return sums

    return _operation(FOUR(a, b, c, d), emit)


@primitive
def _first(_: Any, lanes: Any) -> Any:
    return _operation(types.float32(lanes), lambda builder, a: builder.extract_element(a, INT(0)))


def _define(symbol: Callable[..., Any], kind: type, meaning: Callable[..., Any]) -> None:
    @overload(symbol, jit_options=INLINE, strict=False)
    def for_kind(*arguments: Any) -> Any:
        return meaning if any(isinstance(argument, kind) for argument in arguments) else None


_define(operator.getitem, RowType, lambda u, j: _get(u, j))
_define(operator.setitem, RowType, lambda u, j, lanes: _set(u, j, lanes))
_define(operator.add, LanesType, lambda a, b: _add(a, b))
_define(operator.iadd, LanesType, lambda a, b: _add(a, b))
_define(operator.sub, LanesType, lambda a, b: _subtract(a, b))
_define(operator.mul, LanesType, lambda a, b: _multiply(a, b))
_define(operator.truediv, LanesType, lambda a, b: _divide(a, b))


@primitive
def parts(_: Any, u: Any) -> Any:
    """How many registers' worth a row has: a constant, to the compiler."""
    return _operation(types.intp(u), lambda *_: cgutils.intp_t(u.length))


@inlined
def dot(a: Row, b: Row) -> np.float32:
    """The dot product of two rows."""
    this = that = zeros()
    for j in range(parts(a)):  # two running sums take turns, so that neither waits long
        this, that = that + a[j] * b[j], this
    both = this + that
    return _first(_totals(both, both, both, both))


@inlined
def dots(h: Row, a: Row, b: Row, c: Row, d: Row) -> Four:
    """h.a, h.b, h.c and h.d, in little more time than one of them takes."""
    w = x = y = z = zeros()
    for j in range(parts(h)):
        w, x, y, z = w + h[j] * a[j], x + h[j] * b[j], y + h[j] * c[j], z + h[j] * d[j]
        in_order()
    return _totals(w, x, y, z)


@inlined
def prefetch(u: Row, start: int, count: int) -> None:
    """Start fetching the cache lines that begin in u[start:start + count], to write them soon."""
    for j in range(0, count, LINE // LANES):
        _prefetch(u, start + min(j + LINE // LANES, count) - 1)


@primitive
def _prefetch(_: Any, u: Any, j: Any) -> Any:
    def emit(builder: Any, u: Any, j: Any) -> None:
        hints = INT(1), INT(3), INT(1)  # to write, keep close, data
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), builder.gep(u, [j]), *hints)

    return _operation(types.void(u, types.intp), emit)


@primitive
def in_order(_: Any) -> Any:
    """No instruction. Stops the compiler from loading so far ahead that registers run out."""

    def emit(builder: Any) -> None:
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "~{memory}", [], side_effect=True)

    return _operation(types.void(), emit)


@primitive
def either(_: Any, condition: Any, yes: Any, no: Any) -> Any:
    """`yes if condition else no`, without a branch for the processor to mispredict."""

    def emit(builder: Any, *arguments: Any) -> Any:
        choice = builder.select(*arguments)
        choice.set_metadata("unpredictable", builder.module.add_metadata([]))
        return choice

    return _operation(yes(types.boolean, yes, yes), emit)


@primitive
def rarely(_: Any, condition: Any) -> Any:
    """The condition, with a hint to the compiler to favour the case that it is false."""

    def emit(builder: Any, condition: Any) -> Any:
        return _call(builder, "llvm.expect.i1", condition.type, condition, condition.type(0))

    return _operation(types.boolean(types.boolean), emit)
