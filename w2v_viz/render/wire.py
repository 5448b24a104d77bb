"""What the browser is told: a scene's outline, and pages of steps as differences.

A page is a list of steps. Each holds the fields of marks that changed since the one before (`put`,
with null for one that went) and a splice of the keys (`order`). The first is whole, unless it names
a `base`: a step that the browser has, which then counts as the one before.
"""

import math
import time
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any

import numpy as np

from w2v_viz.render.encoding import Json, encode, encode_text, lean, packed
from w2v_viz.scenes import theme
from w2v_viz.scenes.marks import Heatmap, Line, Mark, Shape, Text, without_buttons
from w2v_viz.scenes.scene import Question, Scene

Drawn = dict[str, tuple[Mark, Json]]  # a step's marks and their encodings, by key

REMEMBERED = 100  # steps that can be a base
_PLAIN = Text, Shape, Line
_SETTING = attrgetter(*(field.name for field in fields(Heatmap) if field.name != "values"))


def describe(scene: Scene, steps: range, step: int, *, quiz: bool) -> Json:
    """All that the player needs besides pages, to play `steps` of the scene from `step`."""
    return {
        "title": scene.title,
        "total": len(scene),
        "first": steps[0],
        "last": steps[-1],
        "step": step,
        "quiz": quiz,
        "questions": [at for at in scene.questions if at in steps],
        "bare": len(scene) == 1,  # there is nowhere to step to
        "size": [theme.WIDTH, scene.height],
        "code": list(scene.code),
        "levels": [scene.unit, *scene.levels],
        "chapters": [[int(start), title] for start, title in scene.chapters[:200]],
        "fonts": {"sans": theme.SANS, "mono": theme.MONO},
        "palettes": {name: theme.palette(name) for name in theme.THEMES},
        "ramps": {
            name: {scale: packed(theme.ramp(scale, name), "u1") for scale in theme.SCALES}
            for name in theme.THEMES
        },
    }


def neighbours(scene: Scene, step: int) -> list[list[int]]:
    """[previous stop, next stop] for single steps and for each level. Both ends are stops."""
    last = len(scene) - 1
    pairs = [[max(step - 1, 0), min(step + 1, last)]]
    for stops in scene.levels.values():
        before, after = bisect_left(stops, step), bisect_right(stops, step)
        following = int(stops[after]) if after < len(stops) else last
        pairs.append([int(stops[before - 1]) if before else 0, min(following, last)])
    return pairs


def walk(scene: Scene, step: int, level: int, forward: bool, count: int) -> Iterator[int]:
    """Up to `count` steps that the player would visit, starting with `step`."""
    for _ in range(count):
        yield step
        step, previous = neighbours(scene, step)[level][forward], step
        if step == previous:
            return


def page(
    scene: Scene,
    steps: Iterable[int],
    *,
    quiz: bool = False,
    actions: bool = True,
    seconds: float = math.inf,
    numbers: float = math.inf,
    sent: dict[int, Drawn] | None = None,
    base: int | None = None,
) -> list[Json]:
    """The steps in order, stopping early once they take `seconds` or hold so many `numbers`.

    `sent` remembers the latest steps from call to call. The page builds on `base` if it is there.
    """
    deadline = time.perf_counter() + seconds
    entries: list[Json] = []
    sent = {} if sent is None else sent
    before = {} if base is None else sent.get(base, {})
    for step in steps:
        frame = scene.frame(step)
        marks = frame.marks if actions else without_buttons(frame.marks)
        now, put = _changes(before, marks, actions)
        entry = {
            "put": put,
            "order": _splice(list(before), list(now)),
            "caption": encode_text(frame.caption),
            "question": quiz and frame.question and _question(frame.question),
        }
        line = None if frame.line is None else int(frame.line)
        entries.append(lean(entry) | {"step": step, "line": line, "stops": neighbours(scene, step)})
        if before and len(entries) == 1:
            entries[0]["base"] = base
        sent.pop(step, None)
        before = sent[step] = now
        if len(sent) > REMEMBERED:
            del sent[next(iter(sent))]
        numbers -= sum(30 + len(mark.get("data") or "") / 5 for mark in put)
        if numbers < 0 or time.perf_counter() > deadline:
            break
    return entries


def _changes(before: Drawn, marks: Sequence[Mark], actions: bool) -> tuple[Drawn, list[Json]]:
    """Each mark with its encoding, by key; and the fields that differ from `before`."""
    now, put = {}, []
    for mark in marks:
        if mark.key in now:
            raise ValueError(f"Two marks of one frame have the key {mark.key!r}.")
        old, encoded = before.get(mark.key, (None, {}))
        if not _surely_equal(old, mark) and (new := encode(mark, actions)) != encoded:
            patch = dict.fromkeys(name for name in encoded if name not in new)
            patch |= {name: value for name, value in new.items() if value != encoded.get(name)}
            put.append(patch | {"key": mark.key} if encoded else new)
            encoded = new
        now[mark.key] = mark, encoded
    return now, put


def _surely_equal(old: Mark | None, new: Mark) -> bool:
    """Comparing marks is much quicker than encoding them, but arrays do not compare."""
    try:
        if isinstance(new, Heatmap) and isinstance(old, Heatmap):
            return _cells(old) == _cells(new) and bool(_SETTING(old) == _SETTING(new))
        return old is new or (isinstance(new, _PLAIN) and bool(old == new))
    except ValueError:
        return False


def _cells(mark: Heatmap) -> tuple[tuple[int, ...], bytes]:
    values = np.asarray(mark.values, "<f4")
    return values.shape, values.tobytes()


def _splice(old: list[str], new: list[str]) -> list[Any]:
    """[start, how many to remove, keys to insert], which turns `old` into `new`."""
    if old == new:
        return []
    shared = min(len(old), len(new))
    head = next((i for i in range(shared) if old[i] != new[i]), shared)
    tail = next((i for i in range(shared - head) if old[~i] != new[~i]), shared - head)
    return [head, len(old) - head - tail, new[head : len(new) - tail]]


def _question(question: Question) -> Json:
    names = ("accepted", "second", "among", "choices")
    texts = {
        "prompt": encode_text(question.prompt),
        "explanation": encode_text(question.explanation),
    }
    return texts | {name: list(getattr(question, name)) for name in names}
