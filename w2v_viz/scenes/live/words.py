"""The map, and the neighbours of the followed words."""

from w2v_viz.scenes.live.readings import FOLLOWED, Readings
from w2v_viz.scenes.marks import Action, Box, Mark, Points, Shape, Text
from w2v_viz.scenes.parts import button, heading, note
from w2v_viz.scenes.theme import SMALL, pale
from w2v_viz.scenes.typeset import number, symbol, word
from w2v_viz.scenes.wording import figures

_MAP = Box(474, 78, 390, 240)
_TOP, _PITCH, _GAP = 354, 15, 12


def word_map(readings: Readings) -> list[Mark]:
    chart, (x, _, w, _) = readings.chart, _MAP
    near = {index for found in readings.neighbours.values() for index, _ in found}
    strong = {i: "pivot" for i, index in enumerate(chart.words) if index in readings.neighbours}
    since = "" if chart.fitted is None else f" since epoch {figures(chart.fitted, 2)}"
    title = heading("map:title", x, 66, f"Axes fixed{since}: {chart.share:.0%} of the variance")
    title.tip = (
        f"{len(chart.words)} vectors at length 1, on one plane. It never turns by itself, so a "
        "word moves only when it learns. Words may look close here and differ in other directions."
    )
    refit = Action("refit", None, "Fit the axes and the colour ranges to the vectors as they are")
    return [
        title,
        button("refit", x + w, 66, "Refit", refit),
        Shape("map:frame", *_MAP, fill="", stroke="rule", radius=6),
        Points(
            f"map:{chart.fitted}",  # a refit is no learning, so its points must not glide
            *_MAP, chart.xy, labels=[readings.words[index] for index in chart.words],
            colors=["context" if index in near else "faint" for index in chart.words],
            strong=strong, extent=chart.extent, action=Action("point", None, "Click to follow it"),
        ),
    ]  # fmt: skip


def neighbours(readings: Readings) -> list[Mark]:
    """A column for each followed word. The bar behind a neighbour is as long as its cosine."""
    w = (_MAP.w - _GAP * (FOLLOWED - 1)) / FOLLOWED
    marks: list[Mark] = [heading("near:title", _MAP.x, _TOP - 21, "Nearest words, by cosine")]
    for column, (index, found) in enumerate(readings.neighbours.items()):
        x, name = _MAP.x + column * (w + _GAP), word(readings.words[index], "pivot", 1000)
        marks.append(Text(f"near:{column}", x, _TOP - 4, name, max_width=w, tags=[f"word:{index}"]))
        for row, (other, cosine) in enumerate(found):
            key, y = f"near:{column}:{row}", _TOP - 3 + _PITCH * (row + 1)
            text = readings.words[other]
            marks += [
                Shape(f"{key}:bar", x, y - 7, w * max(cosine, 0), 14, fill=pale("context"),
                      radius=2),
                Text(key, x + 3, y, symbol(text), size=SMALL, max_width=w - 38,
                     tags=[f"word:{other}"], action=Action("word", text, "Click to follow it")),
                note(f"{key}:cosine", x + w - 2, y, number(round(cosine, 2), 2), "end"),
            ]  # fmt: skip
    return marks
