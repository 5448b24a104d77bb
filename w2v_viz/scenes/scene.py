"""What a lesson gives the player: a Scene, which draws any of its steps as a Frame.

class Counting(Scene):
    title = "Counting"
    code = ("for i in range(n):", "    total += 1")

    def __init__(self, n):
        self.events, self.result = range(n), n

    def frame(self, step):
        ball = Shape("ball", 20 + 30 * step, 200, 28, 28, str(step + 1), ellipse=True)
        return Frame([ball], f"That makes {step + 1}.", line=1)

Stepper(Counting(10))
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from w2v_viz.scenes.marks import Action, Mark
from w2v_viz.scenes.theme import HEIGHT
from w2v_viz.scenes.typeset import Rich


@dataclass(frozen=True)
class Question:
    """Asked in quiz mode over the picture of its own frame; the next step shows the answer.

    So the frame that carries a question must not give the answer away.

    accepted     keys or tags of the marks to click; any of them is right
    explanation  shown after the answer, right or wrong; on a tie, say which the algorithm takes
    second       for two clicks: one from `accepted` and a different one from here, in any order
    among        keys or tags of all the marks on offer, which the keyboard also steps through;
                 by default, every labelled Shape
    choices      buttons to press instead of marks; `accepted` then holds the right labels

    The prompt and the explanation have two lines each, of about 100 letters.
    """

    prompt: Rich
    accepted: Sequence[str]
    explanation: Rich
    _: KW_ONLY
    second: Sequence[str] = ()
    among: Sequence[str] = ()
    choices: Sequence[str] = ()


@dataclass(frozen=True)
class Frame:
    """One step's picture. The caption goes above it, and has two lines of about 120 letters.

    `line` is the index of the current line of `Scene.code`.
    """

    marks: Sequence[Mark]
    caption: Rich = ""
    line: int | None = None
    question: Question | None = None


class Scene(ABC):
    """A trace and the way to draw it. Set these attributes on the class or in `__init__`.

    events    one for each step; any sequence, so it may be lazy
    result    what the algorithm made
    title     names the view, its exported page and its downloads
    code      pseudo-code; the player shows the current line under the picture, and all of it on
              a click
    opening   the step shown first (a quiz starts at step 0); negative counts from the end
    levels    for coarse stepping, {name: the steps to stop at, ascending}, finest first, such as
              {"pivot": array, "sentence": range(0, n, 40)}. They are only ever bisected
    unit      what the player calls a single step, beside the levels
    chapters  (first step, title) pairs, drawn as ticks on the scrubber; a few dozen at most
    questions the steps that ask one, if they are few: a quiz then counts them and can skip ahead
    height    of the canvas; less than the default if the picture needs less
    """

    events: Sequence[Any] = ()
    result: Any = None
    title: str = "Steps"
    code: Sequence[str] = ()
    opening: int = 0
    levels: Mapping[str, Sequence[int] | np.ndarray] = {}
    unit: str = "step"
    chapters: Sequence[tuple[int, str]] = ()
    questions: Sequence[int] = ()
    height: int = HEIGHT

    def __len__(self) -> int:
        return len(self.events)

    @abstractmethod
    def frame(self, step: int) -> Frame:
        """The picture at a step in `range(len(self))`.

        Steps are asked for in any order, so this is a pure function of the step, and should take
        a few milliseconds however long the trace is.
        """

    def act(self, action: Action, step: int) -> Scene | None:
        """The scene to show after a click at `step`, or None to change nothing.

        The new scene is shown at its `opening`; set that to `step` to stay in place. An
        `InputError` is shown to the user.
        """
        return None


class Sight(Scene):
    """A scene of one picture."""

    events = (None,)

    def __init__(self, title: str, frame: Frame, result: Any = None, height: int = HEIGHT) -> None:
        self.title, self._frame, self.result, self.height = title, frame, result, height

    def frame(self, step: int) -> Frame:
        return self._frame
