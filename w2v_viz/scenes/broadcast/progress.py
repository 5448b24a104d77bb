"""How far the lesson has come at a step, which is all that the picture needs to know."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from w2v_viz.engine.broadcasting import steps as ev
from w2v_viz.engine.broadcasting.operands import Dims


@dataclass
class Progress:
    aligned: bool = False
    padded: bool = False
    judged: int = 0  # axes, from the right
    refused: bool = False
    stretched: set[tuple[str, int]] = field(default_factory=set)  # (operand, axis)
    computed: set[Dims] = field(default_factory=set)
    finished: bool = False
    warned: bool = False
    axis: int | None = None  # the one that this step is about
    cell: Dims | None = None  # the one that this step computes
    next_cell: Dims | None = None

    @classmethod
    def at(cls, events: Sequence[ev.Event], step: int) -> Progress:
        now = cls()
        for event in events[: step + 1]:
            now.axis = now.cell = None
            match event:
                case ev.Align():
                    now.aligned = True
                case ev.Pad():
                    now.padded = True
                case ev.Judge(axis):
                    now.judged, now.axis = -axis, axis
                case ev.Refuse(axes):
                    now.refused, now.axis = True, axes[0] if axes else None
                case ev.Stretch(name, axis):
                    now.stretched.add((name, axis))
                    now.axis = axis
                case ev.Compute(index):
                    now.computed.add(index)
                    now.cell = index
                case ev.Finish():
                    now.finished = True
                case ev.Warn():
                    now.warned = True
        for event in events[step + 1 : step + 2]:
            now.next_cell = event.index if isinstance(event, ev.Compute) else None
        return now
