"""The sentence for each event."""

import math
import sys

from w2v_viz.engine.broadcasting import steps as ev
from w2v_viz.engine.broadcasting.fixes import Fix
from w2v_viz.engine.broadcasting.rule import Broadcast
from w2v_viz.scenes.broadcast.notation import (
    WRONG,
    axis_name,
    cell_name,
    count,
    dims,
    memory,
    named,
)
from w2v_viz.scenes.typeset import Rich, Span

A, B = named("a"), named("b")
_WHY = {
    "axis": "Its lengths match, but on the wrong axes. None adds an axis of length 1 to move them",
    "transpose": "The axes may be in the wrong order. Reversed, they fit",
    "tile": "If a repeat is what you meant, ask for it. Tiling makes a real copy",
    "outer": "If you meant every cell with every other, give each side an axis of its own",
    "flatten": "To pair the cells one to one, drop the axis of length 1",
    "rows": "A square hides a mistake: a flat array goes with the columns. For one value per row, "
    "add an axis",
}


def caption(broadcast: Broadcast, event: ev.Event) -> Rich:
    match event:
        case ev.Given(a, b):
            start: Rich = [
                A,
                " has shape ",
                named("a", dims(a)),
                " and ",
                B,
                " ",
                named("b", dims(b)),
            ]
            return [start, ". To work cell by cell, NumPy must find each cell a partner."]
        case ev.Align() if len(broadcast.a.shape) == len(broadcast.b.shape):
            return "Both shapes have the same number of axes, so they already line up."
        case ev.Align():
            return "Line the shapes up on the right, last axis with last. NumPy tries no other way."
        case ev.Pad(name, before, after):
            return [
                [named(name), " has fewer axes, so 1s go in front: ", named(name, dims(before))],
                [" becomes ", named(name, dims(after)), ". An axis of length 1 adds no cells."],
            ]
        case ev.Judge():
            return [f"On {axis_name(event.axis)}, the lengths ", verdict(event)]
        case ev.Refuse():
            return _refusal(broadcast)
        case ev.Stretch(name, axis, 0):
            return [
                named(name),
                f" is repeated 0 times along {axis_name(axis)}, so no cell is left.",
            ]
        case ev.Stretch(name, axis, length):
            folded = " This axis is folded: see the count of blocks." * (axis < -3)
            return [
                [named(name), f" is stretched from 1 to {length:,} along {axis_name(axis)}. "],
                f"The pale cells are virtual: the same memory, read again.{folded}",
            ]
        case ev.Compute(index, a_index, b_index):
            return [
                [named("result", cell_name("result", index)), " reads "],
                [named("a", cell_name("a", a_index)), " and ", named("b", cell_name("b", b_index))],
                ". Each side takes the result's index, but 0 on any axis where its length is 1.",
            ]
        case ev.Finish(shape) if 0 in shape:
            return f"An axis of length 0 is legal. The result has shape {dims(shape)} and no cells."
        case ev.Finish(()):
            return "Two scalars have no axes to line up or stretch, so the result is a scalar too."
        case ev.Finish(shape):
            return [
                [
                    named("a", dims(broadcast.a.shape)),
                    " with ",
                    named("b", dims(broadcast.b.shape)),
                ],
                [" gives ", named("result", dims(shape)), f": {count(math.prod(shape), 'cell')}, "],
                "each from one stored cell of each side. Point at a result cell to light them.",
            ]
        case ev.Measure():
            return _savings(event)
        case ev.Warn(n):
            return [
                Span("Legal, but seldom meant. ", WRONG, bold=True),
                f"({n},) acts as a row and ({n}, 1) is a column, so you get all {count(n * n)} "
                f"pairs instead of {count(n)}, and no error.",
            ]
        case Fix():
            return _advice(broadcast, event)


def verdict(judge: ev.Judge) -> Rich:
    """Why two lengths fit or do not."""
    a, b = named("a", f"{judge.a:,}"), named("b", f"{judge.b:,}")
    if judge.a == judge.b:
        return [a, " and ", b, " are equal, so they fit as they are."]
    if judge.length is not None:
        return [
            a,
            " and ",
            b,
            " fit, because one is 1: ",
            A if judge.a == 1 else B,
            " will stretch.",
        ]
    short, long = sorted((judge.a, judge.b))
    tiling = " NumPy never tiles, even where it would come out even."
    return [
        [a, " and ", b, " ", Span("do not fit", WRONG, bold=True)],
        [": they differ, and neither is 1.", tiling if short and long % short == 0 else ""],
    ]


def _refusal(broadcast: Broadcast) -> Rich:
    hope = "Step on for a fix." if broadcast.fixes else "No simple fix applies."
    if not broadcast.clashes:
        return [
            [
                f"The shapes fit, but {broadcast.op.symbol} writes into ",
                A,
                ", which cannot change ",
            ],
            [f"from {dims(broadcast.a.shape)} to {dims(broadcast.needed or ())}. {hope}"],
        ]
    axis, others = broadcast.clashes[0], len(broadcast.clashes) - 1
    a, b = (named(name, f"{shape[axis]:,}") for name, shape in broadcast.padded.items())
    more = {0: "", 1: " Another axis fails too."}.get(others, f" Another {others} axes fail too.")
    return [
        Span("The shapes do not fit. ", WRONG, bold=True),
        [
            f"On {axis_name(axis)}, the lengths ",
            a,
            " and ",
            b,
            f" differ and neither is 1.{more} {hope}",
        ],
    ]


def _savings(measure: ev.Measure) -> Rich:
    stored, copied = (
        measure.a.nbytes + measure.b.nbytes,
        measure.a.copy_nbytes + measure.b.copy_nbytes,
    )
    if stored == copied:
        return f"Nothing is stretched, so copies would take the same {memory(stored)}."
    huge = ", more than NumPy can address" * (measure.result_nbytes > sys.maxsize)
    return [
        ["Stretching is free: ", A, " and ", B, f" stay at {memory(stored)}, where real copies "],
        f"would take {memory(copied)}. The result is real, and takes "
        f"{memory(measure.result_nbytes)}{huge}.",
    ]


def _advice(broadcast: Broadcast, fix: Fix) -> Rich:
    result = named("result", dims(broadcast.after(fix).shape or ()))
    if fix.kind == "assign":
        return ["Make a new array instead of writing into ", A, ". It has shape ", result, "."]
    rewrite = named(fix.name, fix.code[:40])
    return [f"{_WHY[fix.kind]}. With ", rewrite, ", the result is ", result, "."]
