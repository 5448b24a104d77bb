"""The rule, the values and the fixes, against NumPy itself."""

import operator
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

import w2v_viz as w2v
from w2v_viz.engine.broadcasting import steps as ev
from w2v_viz.engine.broadcasting.rule import Broadcast

shapes = hnp.array_shapes(min_dims=0, max_dims=5, min_side=0, max_side=4)
fitting = hnp.mutually_broadcastable_shapes(num_shapes=2, max_dims=4, min_side=0, max_side=3)
pairs = st.tuples(shapes, shapes) | fitting.map(lambda found: found.input_shapes)
dtypes = st.sampled_from(["?", "u1", "i1", "i8", "u8", "f2", "f4", "f8", "c16"])
numbers = st.booleans() | st.integers(-300, 300) | st.floats(-9, 9) | st.just(np.float32(2))
OPS = ["+", "-", "*", "/", "//", "%", "**", "<", "==", "&", "+=", "-=", "*=", "/="]


def numpy_says(a, op, b):
    """What the same line of Python gives, or None if it raises."""
    scope = {"a": a.copy() if isinstance(a, np.ndarray) else a, "b": b}
    line = f"a {op} b" if op.endswith("=") and op != "==" else f"a = a {op} b"
    try:
        exec(line, scope)
    except TypeError, ValueError, OverflowError:
        return None
    return scope["a"]


def events(broadcast, kind):
    return [event for event in ev.steps(broadcast) if isinstance(event, kind)]


@settings(max_examples=400)
@given(pairs)
def test_shapes_and_failures_are_numpys(pair):
    try:
        expected = np.broadcast_shapes(*pair)
    except ValueError:
        expected = None
    broadcast = Broadcast.of(*pair)
    assert broadcast.shape == expected
    judged = tuple(judge.length for judge in events(broadcast, ev.Judge))[::-1]
    if expected is None:
        assert None in judged and events(broadcast, ev.Refuse) and broadcast.values is None
    else:
        assert judged == expected == np.shape(broadcast.values)


@settings(max_examples=600)
@given(pairs, st.sampled_from(OPS), st.sampled_from(["", "", "a", "b"]), st.data())
@np.errstate(all="ignore")
def test_values_dtypes_and_errors_are_numpys(pair, op, scalar, data):
    a, b = (
        data.draw(numbers if name == scalar else hnp.arrays(dtypes, shape))
        for name, shape in zip("ab", pair, strict=True)
    )
    expected, before = numpy_says(a, op, b), np.array(a)
    try:
        broadcast = Broadcast.of(a, b, op)
    except w2v.InputError:
        assert expected is None
        return
    if expected is None:
        assert broadcast.shape is None
        return
    expected = np.asarray(expected)
    assert (broadcast.shape, broadcast.dtype) == (expected.shape, expected.dtype)
    np.testing.assert_array_equal(broadcast.values, expected, strict=True)
    np.testing.assert_array_equal(a, before)
    for cell in events(broadcast, ev.Compute):
        np.testing.assert_allclose(cell.value, expected[cell.index], rtol=1e-6)
        np.testing.assert_equal(cell.a, np.broadcast_to(a, expected.shape)[cell.index])
        np.testing.assert_equal(cell.b, np.asarray(b)[cell.b_index])


@given(fitting, st.booleans())
def test_replaying_pads_and_stretches_rebuilds_numpys_views(found, transposed):
    arrays = {
        name: np.ones(shape[::-1], "f4").T if transposed else np.ones(shape, "i2")
        for name, shape in zip("ab", found.input_shapes, strict=True)
    }
    broadcast = Broadcast.of(*arrays.values())
    now = {name: list(array.shape) for name, array in arrays.items()}
    for pad in events(broadcast, ev.Pad):
        now[pad.name] = list(pad.after)
    for stretch in events(broadcast, ev.Stretch):
        assert now[stretch.name][stretch.axis] == 1
        now[stretch.name][stretch.axis] = stretch.length
    assert tuple(now["a"]) == tuple(now["b"]) == found.result_shape
    for measure in events(broadcast, ev.Measure):
        assert measure.result_nbytes == np.asarray(broadcast.values).nbytes
        for cost, array in zip((measure.a, measure.b), arrays.values(), strict=True):
            view = np.broadcast_to(array, found.result_shape)
            copy = view.copy()
            assert cost == ev.Footprint(view.strides, array.nbytes, copy.strides, copy.nbytes)


@settings(max_examples=300)
@given(pairs, st.sampled_from(["-", "-="]))
def test_every_fix_runs_in_numpy_and_gives_what_is_drawn(pair, op):
    a, b = (np.random.default_rng(i).normal(size=shape) for i, shape in enumerate(pair))
    broadcast = Broadcast.of(a, b, op)
    for fix in broadcast.fixes:
        sides = {"a": a, "b": b}
        sides[fix.name] = eval(fix.code, {"np": np, **sides})
        expected = numpy_says(sides["a"], "-" if fix.kind == "assign" else op, sides["b"])
        assert sides[fix.name].shape == fix.shape
        np.testing.assert_array_equal(broadcast.after(fix).values, expected, strict=True)


@pytest.mark.parametrize(
    ("a", "b", "codes"),
    [
        ((3, 4), (3,), ["b[:, None]"]),
        ((3,), (3, 4), ["a[:, None]"]),
        ((2, 3, 4), (2, 4), ["b[:, None, :]"]),
        ((3, 4), (4, 3), ["b.T"]),
        ((1, 1, 3), (2, 6), ["np.tile(a, 2)", "b[:, :, None]"]),
        ((3,), (4,), ["a[:, None]"]),
        ((3, 4), (5, 7), []),
        ((3,), (3, 1), ["b[:, 0]"]),
        ((3, 3), (3,), ["b[:, None]"]),
        ((3, 1), (1, 3), []),
    ],
)
def test_the_likeliest_fix_comes_first(a, b, codes):
    assert [fix.code for fix in Broadcast.of(a, b).fixes] == codes


def test_only_a_flat_array_with_its_own_column_is_suspect():
    assert Broadcast.of((5,), (5, 1)).suspect and Broadcast.of((5, 1), (5,)).suspect
    for a, b in [((5,), (4, 1)), ((1, 5), (5, 1)), ((1,), (1, 1)), ((5, 5), (5,))]:
        assert not Broadcast.of(a, b).suspect


@pytest.mark.parametrize("op", [np.subtract, "subtract", operator.sub, "-"])
def test_an_operation_may_be_named_in_several_ways(op):
    assert w2v.broadcast([[5], [7]], [1, 2], op).result.values.tolist() == [[4, 3], [6, 5]]


def test_two_numbers_follow_numpy_and_not_python():
    with pytest.warns(RuntimeWarning):
        assert w2v.broadcast(1, 0, "/").result.values == np.inf


@pytest.mark.parametrize(
    ("arguments", "setting", "cause"),
    [
        (((3, -1), 1), "a", "not -1"),
        ((1, (1.5, 2)), "b", "Give values as a list"),
        (((1,) * 65, 1), "a", "65 axes"),
        (([[1, 2], [3]], 1), "a", "differ in length"),
        (("3, 1", 1), "a", "this str"),
        ((1, None), "b", "this NoneType"),
        ((np.ma.array([1, 2], mask=[0, 1]), 1), "a", "MaskedArray"),
        ((1, 1, "@"), "op", "cell by cell"),
        ((1, 1, np.matmul), "op", "cell by cell"),
        ((1, 1, np.sqrt), "op", "cell by cell"),
        (([1, 2], [0.5], "+="), "op", "Cannot cast"),
        ((2, [*range(500), -1, 3], "**"), "op", "negative integer powers"),
    ],
)
def test_bad_input_names_its_cause(arguments, setting, cause):
    with pytest.raises(w2v.InputError, match=cause) as caught:
        w2v.broadcast(*arguments)
    assert caught.value.setting == setting


def test_huge_shapes_and_arrays_take_no_memory():
    large = np.zeros((4000, 1000))
    endless = np.broadcast_to(2, (10**6, 10**6))
    w2v.broadcast().frame()
    tracemalloc.start()
    for a, b, op, shape in [
        ((10**9, 1), (10**9,), "+", (10**9, 10**9)),
        (large, large[0], "+=", (4000, 1000)),
        (large.T, (4000,), "*", (1000, 4000)),
        (large, large[:2000], "+", None),
        (endless, endless, "**", endless.shape),
    ]:
        stepper = w2v.broadcast(a, b, op)
        assert stepper.result.shape == shape
        assert all(stepper.frame(step).marks for step in range(len(stepper)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < large.nbytes / 10
    with pytest.raises(w2v.InputError, match="at most"):
        _ = w2v.broadcast((10**9, 1), (10**9,)).result.values


def test_changing_a_small_array_later_does_not_change_the_lesson():
    a = np.array([1, 2])
    result = w2v.broadcast(a, 10).result
    a += 5
    assert result.values.tolist() == [11, 12]


def test_the_view_loads_no_compiler():
    code = "import sys, w2v_viz; w2v_viz.broadcast().frame(); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
