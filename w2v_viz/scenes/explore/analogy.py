"""An analogy as arrows on the plane through its three words, beside the ranking that answers it."""

import numpy as np

from w2v_viz.errors import InputError
from w2v_viz.scenes.explore.parallelogram import parallelogram
from w2v_viz.scenes.explore.shared import Strips, bar, crowding, name
from w2v_viz.scenes.marks import Mark, Text
from w2v_viz.scenes.parts import heading, note
from w2v_viz.scenes.scene import Frame, Sight
from w2v_viz.scenes.theme import MARGIN, WIDTH
from w2v_viz.scenes.typeset import Rich, number, word
from w2v_viz.unit import unit
from w2v_viz.vectors.cosine import largest
from w2v_viz.vectors.vectors import Vectors

ANSWERS = 6
_COLORS = ("negative", "context", "path")  # of a, b and c; the answer is in "pivot"
_LIST, _BARS = 504, 640


def analogy(vectors: Vectors, a: str, b: str, c: str) -> Sight:
    """`a` is to `b` as `c` is to what?"""
    answers = vectors.analogy(a, b, c, ANSWERS)
    if not answers:
        raise InputError("An analogy needs a word besides those given, and there is none.")
    colors = dict(zip((a, b, c), _COLORS, strict=True)) | {answers[0][0]: "pivot"}
    cosines = vectors.most_similar([b, c], [a], topn=None)
    ranking = [vectors.words[row] for row in largest(cosines, ANSWERS + 3)]
    ranking = ranking[: ranking.index(answers[-1][0]) + 1]
    shown = {text: word(text, color, 80) for text, color in colors.items()}
    formula: Rich = [shown[b], " − ", shown[a], " + ", shown[c]]
    marks = [
        *parallelogram(vectors, (a, b, c), [text for text, _ in answers], colors),
        heading("ranking", _LIST, 12, ["Cosine with ", formula]),
        *_ranking(vectors, ranking, cosines, (a, b, c), colors),
        *_sum(vectors, (a, b, c), answers[0][0]),
    ]
    caption: list[Rich] = [
        shown[a], " is to ", shown[b], " as ", shown[c], " is to ", shown[answers[0][0]],
        f" (cosine {number(answers[0][1], 2)}), the best of {len(vectors) - len({a, b, c}):,} "
        "words. ",
    ]  # fmt: skip
    excluded: list[Rich] = ["The words of the question are excluded from the answer"]
    if ranking[0] in (a, b, c):
        best = number(cosines[vectors.index(ranking[0])], 2)
        excluded += [": otherwise ", shown[ranking[0]], f" itself would win, with {best}."]
    else:
        excluded += [", though here none of them would have won."]
    caption.append(crowding(vectors) or excluded)
    return Sight(f"{a} is to {b} as {c} is to what", Frame(marks, caption), answers)


def _ranking(
    vectors: Vectors,
    ranking: list[str],
    cosines: np.ndarray,
    given: tuple[str, ...],
    colors: dict[str, str],
) -> list[Mark]:
    marks: list[Mark] = []
    lowest = min(0, cosines[vectors.index(ranking[-1])])
    scale = (WIDTH - MARGIN - _BARS - 90) / (1 - lowest)
    for i, text in enumerate(ranking):
        y, row = 40 + min(30, 210 / len(ranking)) * i, vectors.index(text)
        color = "faint" if text in given else colors.get(text, "muted")
        marks += [
            name(
                vectors,
                text,
                _LIST,
                y,
                _BARS - _LIST - 8,
                colors.get(text, "ink"),
                color == "pivot",
            ),
            *bar(str(row), _BARS - lowest * scale, y, scale, float(cosines[row]), color),
        ]
        if text in given:
            marks.append(note(f"excluded:{row}", WIDTH - MARGIN, y, "excluded", "end"))
    return marks


def _sum(vectors: Vectors, given: tuple[str, str, str], answer: str) -> list[Mark]:
    """The same sum, value by value."""
    a, b, c, d = unit(vectors[[*given, answer]])
    rows = [
        ("", given[1], _COLORS[1], b),
        ("−", given[0], _COLORS[0], a),
        ("+", given[2], _COLORS[2], c),
        ("=", "the sum", "accent", b - a + c),
        ("", answer, "pivot", d),
    ]
    strips = Strips(_LIST + 100, WIDTH - MARGIN - _LIST - 100, len(a), b - a + c)
    marks: list[Mark] = [heading("values", _LIST, 264, "Value by value, sorted by the sum")]
    for i, (sign, text, color, vector) in enumerate(rows):
        y = 288 + 25 * i + 7 * (i > 2)
        marks += [
            Text(f"sign:{i}", _LIST, y, sign),
            Text(f"term:{i}", _LIST + 14, y, text, color=color, bold=True, max_width=82),
            strips.strip(f"values:{i}", y, 20, vector, text),
        ]
    return marks + strips.legend(426)
