"""The table itself: every slot if they fit, or else a map of it with one stretch opened."""

from math import ceil

import numpy as np

from w2v_viz.engine.steps import hashing as steps
from w2v_viz.scenes.marks import Heatmap, Line, Mark, Shape, Text
from w2v_viz.scenes.parts import heading, note
from w2v_viz.scenes.theme import LARGE, MARGIN, NORMAL, SMALL, WIDTH, pale
from w2v_viz.scenes.typeset import symbol, width, word

TOP = 186
ACROSS = WIDTH - 2 * MARGIN
MOST = 45  # slots that are drawn all at once
OPEN = 11  # slots in the open stretch of a folded table
BINS = 212  # cells in its map

Point = tuple[float, float]


class Slots:
    """Lays the slots out once, and draws them at any step."""

    LEAD = 2  # slots shown before the home slot, in a folded table

    def __init__(self, result: steps.Hashed) -> None:
        self.result, self.size = result, result.size
        self.folded = self.size > MOST
        rows = 1 if self.folded or self.size <= 13 else 2 if self.size <= 26 else 3
        self.columns = OPEN if self.folded else ceil(self.size / rows)
        self.pitch = min((ACROSS - 20) / self.columns, 120)  # leaves room to wrap around
        self.left = MARGIN + (ACROSS - self.columns * self.pitch) / 2
        self.top, self.drop, self.height, self.arc = {
            1: (TOP + 80, 0, 68, 40),
            2: (TOP + 36, 96, 46, 26),
            3: (TOP + 24, 68, 30, 17),
        }[rows]
        if self.folded:
            self.top, self.height, self.arc = TOP + 124, 52, 28
            words, bins = len(result.words), min(BINS, self.size)
            self._widths = np.diff(-(-np.arange(bins + 1) * self.size // bins))
            # Sorted by bin and then by time, so that any moment's map is a few bisections.
            self._bins = np.arange(bins) * words
            keys = result.places.astype(np.int64) * bins // self.size * words
            self._keys = np.sort(keys + np.arange(words))

    def shown(self, home: int, probes: int) -> list[int]:
        """The slots on screen when a search has made that many probes."""
        if not self.folded:
            return list(range(self.size))
        page = OPEN - self.LEAD - 1  # the next slot is always in view
        first = home - self.LEAD + max(0, probes - 1) // page * page
        return [(first + i) % self.size for i in range(OPEN)]

    def draw(self, event: steps.Step, stored: int, middle: tuple[int, int]) -> list[Mark]:
        """The slots when they hold the first `stored` words."""
        shown = self.shown(*middle)
        at = {slot: self._corner(i) for i, slot in enumerate(shown)}
        marks = self._map(stored, shown) if self.folded else []
        for slot, corner in at.items():
            marks += self._slot(slot, corner, event, stored)
        if isinstance(event, steps.Home | steps.Probe | steps.Wrap):
            marks += self._route(event, at)
        return marks

    def _corner(self, i: int) -> Point:
        return self.left + i % self.columns * self.pitch, self.top + i // self.columns * self.drop

    def _slot(self, slot: int, corner: Point, event: steps.Step, stored: int) -> list[Mark]:
        (x, y), w, index = corner, self.pitch - 4, int(self.result.slots[slot])
        full = 0 <= index < stored
        color = self._color(slot, event)
        box = Shape(
            f"slot:{slot}", x + 2, y, w, self.height, radius=6,
            fill=pale(color) if color else pale("muted") if full else "paper",
            stroke=color or "faint", dash=not (full or color),
            stroke_width=3 if color and getattr(event, "slot", None) == slot else 1,
            color=color or "ink", bold=bool(color), tip=f"slot {slot:,}: empty",
        )  # fmt: skip
        if full:
            text, tape = self.result.words[index], self.result.table.inserts
            box.label, box.tags = symbol(text), [f"word:{index}"]
            sizes = (LARGE, NORMAL) if self.height > 40 else (NORMAL,)
            box.size = next((s for s in sizes if width(text, s, True) <= w - 6), SMALL)
            box.tip = (
                f"slot {slot:,}: {text}, word {index:,}\n"
                f"home slot {tape.homes[index]:,}, probes {tape.probes[index]:,}"
            )
        size = NORMAL if self.height > 40 and not self.folded else SMALL
        under = (x + self.pitch / 2, y + self.height + size - 3)
        label = Text(f"index:{slot}", *under, f"{slot:,}", size=size, anchor="middle")
        label.color, label.bold = color or "muted", bool(color)
        return [box, label]

    def _color(self, slot: int, event: steps.Step) -> str:
        if isinstance(event, steps.Home):
            return "accent" if slot == event.slot else ""
        if not isinstance(event, steps.Probe | steps.Wrap):
            return ""
        if (slot - event.search.home) % self.size >= event.number:
            return ""
        if isinstance(event, steps.Wrap | steps.Collision) or slot != event.slot:
            return "negative"
        return "accent" if isinstance(event, steps.Absent) else "path"

    def _route(self, event: steps.Home | steps.Probe | steps.Wrap, at: dict) -> list[Mark]:
        """An arrow down to the home slot, and a hop to each later one."""
        home, marks = event.search.home, []
        hops = 0 if isinstance(event, steps.Home) else event.number - isinstance(event, steps.Probe)
        for slot, (x, y) in at.items():
            after = (slot + 1) % self.size
            if (slot - home) % self.size < hops and after in at:
                marks += self._hop(slot, (x, y), at[after])
        if home in at:
            x, y = at[home][0] + self.pitch * 0.32, at[home][1]
            top = y - self.arc + 2
            marks += [
                Line("home", [(x, top), (x, y - 2)], color="accent", width=2, arrow="end"),
                Text("home:name", x - 7, top + 7, "home", color="accent", size=SMALL, anchor="end"),
            ]
        slot = getattr(event, "slot", self.size - 1)
        if not self.drop and slot in at:  # one row leaves room for the word to travel above it
            name = word(event.search.text, max_width=100)
            w = width(name) + 22
            x = min(max(2, at[slot][0] + (self.pitch - w) / 2), WIDTH - 2 - w)
            marks.append(
                Shape("traveller", x, self.top - self.arc - 26, w, 26, name.text, radius=13,
                      fill=pale("pivot"), stroke="pivot", color="pivot", bold=True)
            )  # fmt: skip
        return marks

    def _hop(self, slot: int, start: Point, end: Point) -> list[Mark]:
        (x0, y0), (x1, y1) = start, end
        a, b, rise = x0 + self.pitch * 0.68, x1 + self.pitch * 0.45, self.arc * 0.9

        def line(key: str, points: list[Point], curve: bool) -> Line:
            return Line(f"{key}:{slot}", points, color="negative", width=2, arrow="end",
                        curve=curve, dash=not curve)  # fmt: skip

        if x1 > x0:
            return [line("hop", [(a, y0 - 2), (a, y0 - rise), (b - 12, y0 - rise), (b, y0 - 2)],
                         curve=True)]  # fmt: skip
        if slot + 1 < self.size:  # on to the next row: out at the right, and in at the left
            edge = self.left + self.columns * self.pitch
            return [
                line("out", [(a, y0 - 2), (a, y0 - rise), (edge + 8, y0 - rise * 0.6)], curve=True),
                line("in", [(x1 - 8, y1 - rise * 0.6), (b, y1 - rise), (b, y1 - 2)], curve=True),
            ]
        # Round the outside, from the last slot to the first.
        right, left = x0 + self.pitch + 6, x1 - 11
        middle, floor = self.height / 2, y0 + self.height + (34 if self.height > 60 else 20)
        route = [(right - 8, y0 + middle), (right, y0 + middle), (right, floor), (left, floor)]
        return [line("wrap", [*route, (left, y1 + middle), (x1 + 1, y1 + middle)], curve=False)]

    def _map(self, stored: int, shown: list[int]) -> list[Mark]:
        """How full each part of the table is, and where the open stretch lies."""
        taken = self._keys.searchsorted(self._bins + stored) - self._keys.searchsorted(self._bins)
        x = MARGIN + ACROSS * (shown[self.LEAD] + 0.5) / self.size
        y, low = TOP + 22, self.top - self.arc - 28
        title = f"All {self.size:,} slots, shaded by how full each part is"
        right, floor = WIDTH - MARGIN, self.top + self.height + 20
        funnel = [(x, y + 22), (right, low), (right, floor), (MARGIN, floor), (MARGIN, low)]
        return [
            heading("map:title", MARGIN, TOP + 10, title),
            note("map:rest", right, TOP + 10, f"+{self.size - OPEN:,} slots folded", "end"),
            Line("map:funnel", funnel, color="", fill="panel"),
            Heatmap("map", MARGIN, y, ACROSS, 20, taken / self._widths, scale="amount",
                    limit=min(1, 2 * self.result.load), name="share taken", stroke="faint"),
            Shape("map:here", x - 2, y - 3, 4, 26, fill="pivot", radius=1),
        ]  # fmt: skip
