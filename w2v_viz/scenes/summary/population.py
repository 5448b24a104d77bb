"""The population as a heatmap, and its fitness over the generations."""

import numpy as np

from w2v_viz.engine.evolution.search import Search
from w2v_viz.engine.evolution.steps import Generation
from w2v_viz.engine.evolution.summary import spread
from w2v_viz.scenes.marks import Line, Mark, Shape, Text
from w2v_viz.scenes.parts import heading, note
from w2v_viz.scenes.summary.shared import CELLS, label_map, score
from w2v_viz.scenes.summary.text import RIGHT
from w2v_viz.scenes.theme import MARGIN, SMALL
from w2v_viz.scenes.wording import many

TOP, HIGH, WIDE = 36, 350, 192  # of the heatmap
BARS, EDGE = MARGIN + WIDE + 6, 262  # the ends of the fitness bars
PANEL = 316  # where the panels to the right begin
CURVE = 380, 296, 386  # its left, top and bottom


class Population:
    def __init__(self, search: Search, sample: np.ndarray) -> None:
        self.search, self.genes = search, spread(search.n, CELLS)
        self.names = list(map(str, sample[self.genes]))
        self.pitch = HIGH / search.plan.population
        fitness = search.fitness
        self.curves = {"mean": fitness.mean(axis=1), "best": fitness.max(axis=1)}
        self.low, self.high = float(fitness.min()), float(fitness.max())

    def middle(self, row: int) -> float:
        return TOP + self.pitch * (row + 0.5)

    def draw(self, generation: int, opacity: float) -> list[Mark]:
        """A chromosome a row, each with a bar for its fitness."""
        labels, n = self.search.populations[generation][:, self.genes], self.search.n
        outline = [(float(BARS), float(TOP))]
        for row, share in enumerate(_shares(self.search.fitness[generation], self.low, self.high)):
            x = BARS + 2 + (EDGE - BARS - 2) * share
            outline += [(x, TOP + self.pitch * row), (x, TOP + self.pitch * (row + 1))]
        across = many(n, "sentence") if n <= CELLS else f"{CELLS} of {n:,} sentences"
        return [
            heading("population:title", MARGIN, 18, f"Population, generation {generation:,}"),
            label_map("population", (MARGIN, TOP, WIDE, HIGH), labels, columns=self.names,
                      opacity=opacity),
            heading("bars:title", BARS, 18, "Fitness"),
            Line("bars", [*outline, (BARS, TOP + HIGH)], color="", fill="faint"),
            note("population:size", MARGIN, TOP + HIGH + 12, f"{len(labels)} rows × {across}"),
            *self._curve(generation),
        ]  # fmt: skip

    def link(self, key: str, row: int, y: float, color: str) -> list[Mark]:
        """A ring round a row, and a line from it to the panel at height y."""
        at = self.middle(row)
        bends = [(EDGE + 2, at), (EDGE + 32, at), (PANEL - 36, y), (PANEL - 6, y)]
        box = MARGIN - 2, at - self.pitch / 2, EDGE - MARGIN + 4, self.pitch
        return [
            Shape(f"{key}:ring", *box, fill="", stroke=color, stroke_width=1.5, radius=1),
            Line(f"{key}:link", bends, color=color, curve=True, arrow="end"),
        ]

    def fittest(self, event: Generation, x: float) -> list[Mark]:
        """The figures of a generation's best chromosome."""
        cohesion, separation, fitness = self.search.scores[event.number, event.fittest]
        population = self.search.populations[event.number]
        sizes = np.bincount(population[event.fittest], minlength=self.search.k)
        facts = {
            "Cluster sizes": ", ".join(map(str, sizes)),
            "Cohesion F1, within squares": score(cohesion),
            "Separation F2, between them": score(separation),
            "Fitness": score(fitness),
            "Best so far": score(self.curves["best"][: event.number + 1].max()),
        }
        marks: list[Mark] = [heading("facts", x, 48, f"The fittest: row {event.fittest}")]
        for row, (name, value) in enumerate(facts.items()):
            y, bold = 78 + 28 * row, name == "Fitness"
            marks += [
                Text(f"fact:{row}", x, y, name, bold=bold),
                Text(f"value:{row}", RIGHT, y, value, anchor="end", bold=bold, max_width=110),
            ]
        return marks

    def _curve(self, generation: int) -> list[Mark]:
        left, top, bottom = CURVE
        last = self.search.plan.generations
        low, high = float(self.curves["mean"].min()), self.high
        marks: list[Mark] = [
            heading("curve:title", PANEL, top - 18, "Fitness by generation"),
            Line("axes", [(left, top), (left, bottom), (RIGHT, bottom)], width=1),
            *(
                note(f"tick:{i}", x, y, text, "end")
                for i, (x, y, text) in enumerate([
                    (left - 6, top + 2, score(high)), (left - 6, bottom - 4, score(low)),
                    (left + 4, bottom + 12, "0"), (RIGHT, bottom + 12, f"{last:,}"),
                ])
            ),
        ]  # fmt: skip
        so_far = spread(generation + 1, 200)
        xs = (left + (RIGHT - left) * so_far / max(1, last)).tolist()
        for at, (name, color) in enumerate([("mean", "muted"), ("best", "accent")]):
            ys = [
                bottom - (bottom - top) * s for s in _shares(self.curves[name][so_far], low, high)
            ]
            points, now = list(zip(xs, ys, strict=True)), score(self.curves[name][generation])
            marks += [
                Line(f"curve:{name}", points[:1] + points, color=color, width=1.5 + at / 2),
                Shape(f"dot:{name}", xs[-1] - 3, ys[-1] - 3, 6, 6, fill=color, ellipse=True),
                Text(f"key:{name}", RIGHT - 120 * at, top - 18, f"{name} {now}",
                     color=color, size=SMALL, bold=True, anchor="end"),
            ]  # fmt: skip
        return marks


def _shares(values: np.ndarray, low: float, high: float) -> list[float]:
    return ((values - low) / (high - low if high - low > 1e-9 else 1)).tolist()
