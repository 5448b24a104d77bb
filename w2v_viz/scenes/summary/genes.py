"""Three donors and their child: a row of genes for each stage so far."""

from typing import NamedTuple

import numpy as np

from w2v_viz.engine.evolution.search import Search
from w2v_viz.engine.evolution.steps import PUBLISHED, REPAIRED, Breed, Child, Stage
from w2v_viz.scenes.marks import Mark, Shape, Text
from w2v_viz.scenes.parts import heading, note
from w2v_viz.scenes.summary.population import PANEL, Population
from w2v_viz.scenes.summary.shared import chip, score, tag
from w2v_viz.scenes.summary.text import RIGHT

COLUMNS, LEFT, PITCH = 12, 398, 34


class Strip(NamedTuple):
    name: str
    stage: Stage  # at which it appears
    genes: np.ndarray
    ringed: np.ndarray | None = None  # the genes that its stage chose
    row: int | None = None  # in the population


def columns(child: Child, search: Search) -> np.ndarray:
    """The genes to show: all, or those to which most happens."""
    interest = 1 * child.taken
    if not search.plan.published:
        interest += 8 * (child.stored != child.settled) + 4 * child.flipped
        interest += 2 * (child.settled != child.inverted)
        return np.sort(np.argsort(-interest, kind="stable")[:COLUMNS])
    # Inversion swaps the two ends, so show both.
    return np.unique(np.r_[0 : COLUMNS // 2, -COLUMNS // 2 : 0] % search.n)


def example(child: Child, search: Search) -> int:
    """A gene on show whose mutation is worth working through: a half, if there is one."""
    shown = columns(child, search)
    return int(shown[np.argmax(2 * (child.mutant[shown] % 1 > 0) + child.taken[shown])])


def draw(event: Breed, population: Population, sample: np.ndarray) -> list[Mark]:
    child, search = event.child, population.search
    order = PUBLISHED if search.plan.published else REPAIRED
    shown, now = columns(child, search).tolist(), order.index(event.stage)
    title = "Sentence" if len(shown) == search.n else f"{len(shown)} of {search.n:,}"
    marks: list[Mark] = [heading("genes:title", PANEL, 18, title)]
    for at, i in enumerate(sample[shown]):
        marks.append(
            note(f"column:{i}", LEFT + PITCH * at + 15, 18, str(i), "middle", tags=[tag(i)])
        )

    places = {}
    for at, strip in enumerate(_strips(child, search)):
        if order.index(strip.stage) > now:
            continue
        y = places[strip.name] = 40 + 24 * at + 8 * min(2, max(0, at - 2))
        new = strip.stage == event.stage
        name = strip.name if strip.row is None else f"{strip.name}: {'row ' * (at < 3)}{strip.row}"
        marks.append(Text(f"{strip.name}:name", PANEL, y, name, size=13, bold=new))
        if strip.row is not None:
            marks += population.link(strip.name, strip.row, y, "ink" if new else "muted")
        for column, gene in enumerate(shown):
            ringed = new and strip.ringed is not None and strip.ringed[gene]
            x = LEFT + PITCH * column
            marks.append(chip(f"{strip.name}:{gene}", x, y, 30, strip.genes[gene],
                              stroke="ink" if ringed else "", stroke_width=1.5,
                              tags=[tag(sample[gene])]))  # fmt: skip

    if event.stage in ("donors", "mutate"):
        x = LEFT + PITCH * shown.index(example(child, search))
        marks.append(Shape("ring", x - 2, 28, 34, max(places.values()) - 16, fill="", stroke="ink"))
    if now >= order.index("judge"):
        marks += _verdict(event, search, places)
    return marks


def _strips(child: Child, search: Search) -> list[Strip]:
    before = search.populations[child.generation - 1]
    donors = zip("abc", child.donors, strict=True)
    strips = [
        *(Strip(name, "donors", before[row], row=row) for name, row in donors),
        Strip("mutant", "mutate", child.mutant),
        Strip("parent", "donors", child.parent, row=child.row),
        Strip("child", "cross", child.crossed, child.taken),
    ]  # fmt: skip
    if search.plan.published:
        strips.append(Strip("survivor", "select", child.stored if child.won else child.parent))
    strips.append(Strip("inverted", "invert", child.inverted, child.flipped))
    if search.rates.settling:
        strips.append(Strip("settled", "settle", child.settled, child.settled != child.inverted))
    if not search.plan.published and (refilled := child.stored != child.settled).any():
        strips.append(Strip("refilled", "refill", child.stored, refilled))
    return strips


def _verdict(event: Breed, search: Search, places: dict[str, int]) -> list[Mark]:
    """The fitness beside each row that was scored, and a ring round the winner."""
    child = event.child
    scored = "child" if search.plan.published else list(places)[-1]
    values = {"parent": search.fitness[child.generation - 1, child.row], scored: child.scores[-1]}
    if event.stage == "invert":
        values["inverted"] = search.fitness[child.generation, child.row]
    marks: list[Mark] = [
        Text(f"{name}:fitness", RIGHT, places[name], score(value), size=13, bold=True, anchor="end")
        for name, value in values.items()
    ]
    marks.append(note("fitness", RIGHT, 18, "Fitness", "end", bold=True))
    if event.stage == "select":
        y = places[scored if child.won else "parent"]
        box = PANEL - 4, y - 12, RIGHT - PANEL + 8, 24
        marks.append(Shape("ring", *box, fill="", stroke="accent", stroke_width=2))
    return marks
