"""The two shapes one above the other, with the result's below a line, like a sum on paper."""

from w2v_viz.engine.broadcasting.rule import Broadcast
from w2v_viz.scenes.broadcast.notation import COLORS, WRONG, axis_name, named
from w2v_viz.scenes.broadcast.progress import Progress
from w2v_viz.scenes.marks import Line, Mark, Shape, Text
from w2v_viz.scenes.parts import note
from w2v_viz.scenes.theme import LARGE, MARGIN, pale
from w2v_viz.scenes.typeset import width

LEFT, RIGHT = 96, 506
ROWS = {"a": 24, "b": 57, "result": 98}
CHIP = 28


def table(broadcast: Broadcast, now: Progress) -> list[Mark]:
    """The table. If the axes are too many, it shows those around the current one."""
    ndim = broadcast.ndim
    longest = max((n for shape in broadcast.padded.values() for n in shape), default=1)
    least = width(f"1→{longest}", LARGE, bold=True) + 18
    room = RIGHT - LEFT
    pitch = min(max(least, 92), max(least, room / max(ndim, 1)))
    shown = min(ndim, int(room / pitch + 1e-9))
    last = min(-1, (now.axis or -1) + max(shown, 1) - 1)
    first = last - shown + 1
    right = LEFT + pitch * max(shown, 1)

    marks: list[Mark] = [Line("table:sum", [(MARGIN, 91.5), (right, 91.5)])]
    if now.axis is not None:
        x = LEFT + pitch * (now.axis - first)
        fill = pale(WRONG if now.axis in broadcast.clashes else "accent")
        marks.insert(0, Shape("table:now", x, 2, pitch, 129, fill=fill, radius=8))
    for name, y in ROWS.items():
        middle = y + CHIP / 2
        marks.append(
            Text(f"table:{name}", LEFT - 24, middle, named(name), size=LARGE, anchor="end")
        )
        for side, x, more in (("left", LEFT - 10, first > -ndim), ("right", right + 10, last < -1)):
            if more:
                marks.append(Text(f"table:{name}:{side}", x, middle, "…", anchor="middle"))
        own = len(broadcast.operands[name].shape) if name != "result" else ndim
        if own == 0 and not (now.padded and ndim):
            marks.append(Text(f"table:{name}:none", LEFT + 4, middle, "no axes", color="muted"))
        for axis in range(first, last + 1):
            if name == "result" and not now.aligned:
                continue
            if axis < -own and not now.padded:
                continue
            column = axis - first if now.aligned else axis - max(first, -own)
            chip = Shape(f"table:{name}:{axis}", LEFT + pitch * column + 4, y, pitch - 8, CHIP)
            chip.size, chip.bold, chip.radius = LARGE, True, 6
            if name == "result":
                _fill_verdict(chip, broadcast, axis, now)
            else:
                _fill_length(chip, broadcast, name, axis, now)
            marks.append(chip)
    for axis in range(first, last + 1) if now.aligned else ():
        x = LEFT + pitch * (axis - first + 0.5)
        text = axis_name(axis)
        marks.append(note(f"table:{axis}", x, 13, text, "middle"))
    return marks


def _fill_length(chip: Shape, broadcast: Broadcast, name: str, axis: int, now: Progress) -> None:
    own, length = broadcast.padded[name][axis], broadcast.lengths[axis]
    judged, color = -axis <= now.judged, COLORS[name]
    stretches = judged and length is not None and length != own
    chip.label = f"1→{length}" if stretches else str(own)
    chip.fill, chip.color = color, "paper"
    if axis < -len(broadcast.operands[name].shape):
        chip.fill, chip.color, chip.stroke, chip.dash = "paper", color, color, True
        chip.tip = f"Padding: {name} has no {axis_name(axis)} of its own"
    if stretches:
        chip.fill, chip.color, chip.stroke, chip.dash = pale(color), color, color, True


def _fill_verdict(chip: Shape, broadcast: Broadcast, axis: int, now: Progress) -> None:
    length = broadcast.lengths[axis]
    if -axis > now.judged:
        chip.label, chip.color = "?", "muted"
    elif length is None:
        chip.label, chip.fill, chip.color, chip.size = "no fit", WRONG, "paper", 14
    else:
        lacking = axis < -len(broadcast.a.shape) or broadcast.padded["a"][axis] != length
        grows = now.refused and not broadcast.clashes and lacking
        chip.label, chip.fill, chip.color = (
            str(length),
            WRONG if grows else COLORS["result"],
            "paper",
        )
