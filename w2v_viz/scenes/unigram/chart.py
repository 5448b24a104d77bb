"""The bars above the words. They keep their keys, so each quantity grows out of the last."""

from collections.abc import Callable
from typing import NamedTuple

from w2v_viz.engine.steps import unigram as steps
from w2v_viz.scenes.marks import Line, Mark, Shape, Text
from w2v_viz.scenes.parts import heading, note
from w2v_viz.scenes.theme import MARGIN, NORMAL, SMALL, pale
from w2v_viz.scenes.typeset import Rich, sup, width
from w2v_viz.scenes.unigram.layout import LEFT, RIGHT, Layout
from w2v_viz.scenes.wording import figures, many, percent

FLOOR, TALLEST = 164, 122
CEILING = 3  # of the alias columns: the commonest word's can be thousands high


class Bar(NamedTuple):
    """`mark` is a value to compare it with; a bar with a `base` floats."""

    value: float
    label: str
    mark: float | None = None
    base: float = 0


class Chart:
    """Draws whichever quantity a step is about."""

    def __init__(self, trace: steps.Trace, layout: Layout) -> None:
        self.trace, self.result, self.layout = trace, trace.result, layout
        self.width = min(72, layout.pitch * 0.66)
        self.singles = [column for column in layout.columns if len(column) == 1]
        self.total = int(trace.result.counts.sum())

    def counts(self) -> list[Mark]:
        counts = self.result.counts
        return self._bars(
            "How often each word occurs", lambda w: Bar(counts[w], figures(counts[w]))
        )

    def weights(self) -> list[Mark]:
        counts, weights = self.result.counts, self.trace.weights
        scale = max(weights[0], weights[-1]) / counts[0]
        return self._bars(
            ["weight = count", sup(f"{self.result.power:g}")],
            lambda w: Bar(weights[w], figures(weights[w]), counts[w] * scale),
            "the shape of the counts",
        )

    def shares(self) -> list[Mark]:
        counts, shares = self.result.counts, self.result.shares
        return self._bars(
            "Chance of being drawn as a negative",
            lambda w: Bar(shares[w], percent(shares[w]), counts[w] / self.total),
            "share of the text",
        )

    def staircase(self, summed: int) -> list[Mark]:
        """Each of the first `summed` shares stands on those before it."""
        cumulative, shares = self.result.cumulative, self.result.shares
        marks = self._frame("The shares, stacked up to 1", "")
        for column in self.layout.columns:
            before, after = cumulative[column.start] - shares[column.start], cumulative[column[-1]]
            if column.start < summed:
                bar = Bar(after - before, figures(after), base=max(0, before))
            else:
                bar = Bar(after - before, "")
            marks += self._bar(column.start, bar, TALLEST)
        return marks

    def slots(self, filled: int) -> list[Mark]:
        result = self.result

        def bar(w: int) -> Bar:
            held = int(min(result.slots[w], max(0, filled - result.edges[w])))
            return Bar(held, f"{held:,}", result.shares[w] * result.size)

        most = max(result.slots[column.start] for column in self.singles)
        return self._bars("Slots that each word holds", bar, f"share × {result.size:,}", most)

    def histogram(self, event: steps.Draws) -> list[Mark]:
        drawn, shares = event.tally, self.result.shares
        table = "alias table" if event.alias else "table of slots"
        return self._bars(
            f"Share of {many(event.total, 'draw')} from the {table}",
            lambda w: Bar(drawn[w] / event.total, percent(drawn[w] / event.total), shares[w]),
            "target",
        )

    def columns(self, done: int) -> list[Mark]:
        """The alias table after that many top-ups."""
        trace, layout, alias = self.trace, self.layout, self.result.alias
        first, now = (max(trace.height(w, t) for (w,) in self.singles) for t in (0, done))
        ceiling = min(CEILING, first) if now > 1.001 else 1
        scale = TALLEST / ceiling
        marks = self._frame("The alias table: one column for each word", "")
        marks += [
            Line("level", [(LEFT, FLOOR - scale), (RIGHT, FLOOR - scale)], dash=True),
            note("level:name", LEFT - 8, FLOOR - scale, "height 1", "end"),
        ]  # fmt: skip
        for (w,) in self.singles:
            height, topped = trace.height(w, done), trace.turns[w] <= done
            label = "" if topped else figures(height) + "↑" * (height > ceiling + 0.005)
            marks += self._bar(w, Bar(min(height, ceiling), label), scale, FLOOR - scale)
            if topped:
                giver, h = int(alias["alias"][w]), (1 - height) * scale
                color = layout.color(giver)
                marks.append(
                    Shape(f"top:{w}", layout.x(w) - self.width / 2, FLOOR - scale, self.width, h,
                          layout.words[giver] if h >= 16 else "", size=SMALL, radius=2,
                          fill=pale(color), stroke=color, color=color, tags=layout.tags(giver),
                          tip=f"{1 - height:.4g} of {layout.words[giver]}")
                )  # fmt: skip
        return marks

    def dart(self, event: steps.Draw) -> list[Mark]:
        """Where a draw hit the finished alias table: its column, at the height of its coin."""
        x, y = self.layout.x(event.place), FLOOR - TALLEST * event.coin
        x += self.width / 2  # on the edge, clear of the giver's name
        return [Shape("dart", x - 7, y - 7, 14, 14, ellipse=True, fill="ink", stroke="paper",
                      stroke_width=2)]  # fmt: skip

    def _bars(
        self, title: Rich, bar: Callable[[int], Bar], key: str = "", top: float = 0
    ) -> list[Mark]:
        bars = {w: bar(w) for (w,) in self.singles}
        top = max(top, *(max(bar.value, bar.mark or 0) for bar in bars.values()))
        marks = self._frame(title, key)
        for w in bars:
            marks += self._bar(w, bars[w], TALLEST / top)
        return marks

    def _frame(self, title: Rich, key: str) -> list[Mark]:
        marks: list[Mark] = [
            heading("chart", MARGIN, 12, title),
            Line("floor", [(LEFT, FLOOR), (RIGHT, FLOOR)], width=1),
        ]
        if key:
            x = RIGHT - width(key, SMALL) - 8
            marks += [
                Line("key:line", [(x - 26, 12), (x, 12)], color="ink", width=2),
                note("key", RIGHT, 12, key, "end"),
            ]
        return marks

    def _bar(self, w: int, bar: Bar, scale: float, line: float = 0) -> list[Mark]:
        """One bar, whose label keeps clear of its mark, or of another line at that y."""
        x, half, tags = self.layout.x(w), self.width / 2, self.layout.tags(w)
        h = max(1.0, bar.value * scale) if bar.value else 0.0
        top = FLOOR - bar.base * scale - h
        color = self.layout.color(w)
        marks: list[Mark] = [
            Shape(f"bar:{w}", x - half, top, self.width, h, fill=color, radius=2, tags=tags)
        ]
        if bar.mark is not None:
            line = FLOOR - bar.mark * scale
            ends = [(x - half - 5, line), (x + half + 5, line)]
            marks.append(Line(f"mark:{w}", ends, color="ink", width=2, tags=tags))
        top = line if top - 20 < line < top else top
        size = NORMAL if width(bar.label, bold=True) < self.layout.pitch - 4 else SMALL
        label = Text(f"value:{w}", x, top - 10, bar.label, size=size, anchor="middle", tags=tags)
        label.color, label.bold = color, True
        return [*marks, label] if bar.label else marks
