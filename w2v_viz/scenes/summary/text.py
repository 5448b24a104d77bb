"""The sentences: as a list, weighed within a cluster, and with the summary marked."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from w2v_viz.engine.evolution.steps import Choose
from w2v_viz.engine.evolution.summary import Summary, spread
from w2v_viz.scenes.marks import Line, Mark, Shape, Text
from w2v_viz.scenes.parts import heading, note
from w2v_viz.scenes.summary.shared import chip, label_map, opening, tag
from w2v_viz.scenes.theme import MARGIN, SMALL, WIDTH, category, pale
from w2v_viz.scenes.typeset import Span, fit, number, wrap
from w2v_viz.scenes.wording import many

ROWS, TOP, PITCH = 12, 36, 29  # of a list
LEFT, RIGHT = MARGIN + 52, WIDTH - MARGIN  # of a sentence
LINES, LINE = 18, 20  # of the whole text


def listed(summary: Summary, shown: Sequence[int], w: float, lit: Sequence[int] = ()) -> list[Mark]:
    """Sentences, one a row, with those that are `lit` on a pale band."""
    n = len(summary.text)
    title = "Sentences" if len(shown) == n else f"{len(shown)} of {n:,} sentences"
    marks: list[Mark] = [heading("list", MARGIN, 18, title)]
    for row, i in enumerate(shown):
        marks += _row(summary, i, _middle(row), w, pale("accent") if i in lit else "")
    return marks


def words(summary: Summary, shown: Sequence[int]) -> list[Mark]:
    """Beside the list, the words that count."""
    marks: list[Mark] = [heading("words", 570, 18, "Words that count")]
    for row, i in enumerate(shown):
        text = " ".join(summary.measure.words[i][:40]) or "(none)"
        marks.append(Text(f"words:{i}", 570, _middle(row), Span(text), color="accent", size=13,
                          max_width=RIGHT - 570, tags=[tag(i)]))  # fmt: skip
    return marks


def candidates(summary: Summary, label: int) -> list[int]:
    """A cluster's sentences with most merit, in the order of the text."""
    members = summary.members(label)
    order = np.argsort(-summary.merit[members].round(12), kind="stable")
    return sorted(members[order[:ROWS]].tolist())


def weighed(summary: Summary, event: Choose) -> list[Mark]:
    """A cluster's sentences with the factors of their merit, and once one is chosen, the merit."""
    shown, size = candidates(summary, event.label), len(summary.members(event.label))
    color, merit = category(event.label), summary.merit
    columns = {"nearness": summary.nearness}
    if summary.plan.by_merit:
        columns |= {"earliness": summary.earliness, "substance": summary.substance}
        columns |= {} if event.sentence is None else {"merit": merit}
    first = RIGHT - 8 - 72 * (3 if summary.plan.by_merit else 0)
    count = many(size, "sentence") if size == len(shown) else f"the best {ROWS} of {size:,}"
    marks: list[Mark] = [heading("list", MARGIN, 18, f"Cluster {event.label}: {count}")]
    for row, i in enumerate(shown):
        band = pale(color) if i == event.sentence else "panel"
        marks.append(Shape(f"band:{i}", MARGIN, _middle(row) - 13, RIGHT - MARGIN, 26, fill=band,
                           stroke=color if i == event.sentence else "", tags=[tag(i)]))  # fmt: skip
        marks += _row(summary, i, _middle(row), first - 60 - LEFT, "", color)
    for column, (name, values) in enumerate(columns.items()):
        x = first + 72 * column
        marks.append(note(name, x, 18, name, "end", bold=True))
        marks += [
            Text(f"{name}:{i}", x, _middle(row), number(values[i]), anchor="end",
                 bold=i == event.sentence, tags=[tag(i)])
            for row, i in enumerate(shown)
        ]  # fmt: skip
    return marks


def marked(summary: Summary) -> list[Mark]:
    """The text in its clusters' colours, folded far from the chosen sentences."""
    n, marks = len(summary.text), _overview(summary)
    chosen = summary.indices[: LINES // 2 - 1]
    each = min(3, (LINES - 1) // len(chosen) - 1)
    lines = {i: _wrapped(summary.text[i], each) for i in chosen}
    around = (i + by for far in range(1, LINES) for i in chosen for by in (far, -far))
    for i in around:
        if 0 <= i < n and i not in lines:
            more = lines | {i: _wrapped(summary.text[i], 3 if i in summary.indices else 1)}
            folds = sum(b - a > 1 for a, b in pairwise([-1, *sorted(more), n]))
            lines = more if folds + sum(map(len, more.values())) <= LINES else lines

    folds = sum(b - a > 1 for a, b in pairwise([-1, *sorted(lines), n]))
    pitch = min(PITCH, LINES * LINE / (folds + sum(map(len, lines.values()))))
    y = 62 + pitch / 2
    for before, i in pairwise([-1, *sorted(lines), n]):
        if i - before > 1:
            hidden = sum(before < j < i for j in summary.indices)
            text = "+" + many(i - before - 1, "sentence") + (f", {hidden} chosen" if hidden else "")
            marks.append(note(f"fold:{i}", LEFT, y, text))
            y += pitch
        if i < n:
            marks += _passage(summary, i, lines[i], y, pitch)
            y += pitch * len(lines[i])
    return marks


def _overview(summary: Summary) -> list[Mark]:
    """The whole text as one strip, with a pointer to each chosen sentence."""
    n, w = len(summary.text), RIGHT - MARGIN
    cells = spread(n, 400)
    marks: list[Mark] = [
        heading("list", MARGIN, 12, f"The text by cluster, from sentence 0 to {n - 1:,}"),
        label_map(
            "strip", (MARGIN, 24, w, 14), summary.labels[cells], columns=list(map(str, cells))
        ),
    ]
    for i in summary.indices[:100]:
        x = MARGIN + w * (i + 0.5) / n
        marks.append(Line(f"pointer:{i}", [(x, 41), (x + 5, 50), (x - 5, 50)], color="", fill="ink",
                          tags=[tag(i)], tip=opening(summary.text[i])))  # fmt: skip
    return marks


def _passage(
    summary: Summary, i: int, lines: list[list[Span]], y: float, pitch: float
) -> list[Mark]:
    label, chosen = int(summary.labels[i]), i in summary.indices
    color, tip = category(label), opening(summary.text[i])
    marks: list[Mark] = []
    if chosen:
        box = MARGIN, y - pitch / 2 + 1, RIGHT - MARGIN, pitch * len(lines) - 2
        marks.append(Shape(f"band:{i}", *box, fill=pale(color), stroke=color, tags=[tag(i)]))
    fill = {"fill": color, "color": "paper"} if chosen else {}
    marks.append(chip(f"number:{i}", MARGIN + 2, y, 44, label, str(i), tags=[f"cluster:{label}"],
                      tip=f"Sentence {i:,}, in cluster {label}", **fill))  # fmt: skip
    for at, line in enumerate(lines):
        marks.append(Text(f"text:{i}:{at}", LEFT, y + pitch * at, line, color=color, bold=chosen,
                          tags=[tag(i)], tip=tip, max_width=RIGHT - LEFT - 4))  # fmt: skip
    return marks


def _wrapped(sentence: str, most: int) -> list[list[Span]]:
    """At most so many lines. The last takes all the rest, and is cut where it is drawn."""
    whole = opening(sentence)
    lines = wrap(Span(whole), RIGHT - LEFT - 4, bold=True) if most > 1 else [[Span(whole)]]
    if len(lines) > most:
        lines[most - 1] = fit([lines[most - 1], " ", lines[most], "…"], RIGHT - LEFT - 4, bold=True)
    return lines[:most]


def _row(summary: Summary, i: int, y: float, w: float, band: str, color: str = "ink") -> list[Mark]:
    text, tags = opening(summary.text[i]), [tag(i)]
    marks: list[Mark] = [
        Shape(f"number:{i}", MARGIN + 2, y - 9, 44, 18, str(i), fill="", color="muted", size=SMALL,
              tags=tags),
        Text(f"text:{i}:0", LEFT, y, Span(text), color=color, size=13, max_width=w, tags=tags,
             tip=text),
    ]  # fmt: skip
    behind = Shape(f"band:{i}", MARGIN, y - 13, LEFT + w + 4 - MARGIN, 26, fill=band, tags=tags)
    return [behind, *marks] if band else marks


def _middle(row: int) -> float:
    return TOP + PITCH * (row + 0.5)
