"""The player as a Jupyter widget: it answers the browser's requests for pages, clicks and files."""

import base64
import html
import io
import re
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import anywidget
import traitlets
from IPython.display import display
from ipywidgets import Widget

from w2v_viz.errors import InputError, explain
from w2v_viz.render import assets, exports, wire
from w2v_viz.render.encoding import Json
from w2v_viz.scenes.marks import Action, Points
from w2v_viz.scenes.scene import Frame, Scene, Sight
from w2v_viz.scenes.theme import HEIGHT, WIDTH
from w2v_viz.scenes.typeset import plain

# A jump may have to wait behind one page, so a page is short. Its numbers make about 400 kB.
_PAGE: Json = {"seconds": 0.02, "numbers": 60_000}


class Player(anywidget.AnyWidget):
    """Plays the scene given to `load`. `act(action, step)` is called when a mark is clicked."""

    _esm = assets.script("widget.js")
    _css = assets.style()

    outline = traitlets.Dict().tag(sync=True)  # a trait, so it is there when a notebook reopens
    step = traitlets.Int().tag(sync=True)
    editing = traitlets.Bool(None, allow_none=True).tag(sync=True)  # is the form open; None: none

    def __init__(self, act: Callable[[Action, int], object]) -> None:
        super().__init__()
        self._act, self._version = act, 0
        self._handlers = {"fetch": self._fetch, "act": self._click, "save": self._save}
        self.on_msg(self._answer)

    def load(self, scene: Scene, step: int = 0, quiz: bool = False, **extras: Any) -> None:
        """Show a scene at a step, with a few steps on either side ready."""
        outline = wire.describe(scene, range(len(scene)), step, quiz=quiz)
        walks = [wire.walk(scene, step, 0, True, 30)]
        if step:
            walks.append(wire.walk(scene, step - 1, 0, False, 10))
        page = partial(wire.page, scene, quiz=quiz, sent={}, **_PAGE)
        pages = [page(steps=steps, base=step) for steps in walks]
        self.scene, self.quiz, self._page = scene, quiz, page
        self._version += 1
        extras |= {"pages": pages, "version": self._version, "still": self._still_class()}
        with self.hold_sync():
            self.outline, self.step = outline | extras, step

    def go(self, step: int) -> None:
        """Move the browser. The frame goes along, as a busy kernel could not be asked for it."""
        self.send(self._fetch({"step": step, "level": 0, "forward": True, "count": 1})[0])
        self.step = step

    def display(self, within: Widget | None = None) -> None:
        """Show the player (or a widget that holds it), then a still that a live player hides.

        The still is an output of its own, so that the browser need not wait for matplotlib, and
        so that it shows even where a front end tries to run the widget and fails.
        """
        display(within or self)
        file = io.BytesIO()
        figure = exports.step_figure(self.scene, self.step)
        with warnings.catch_warnings():  # a font that the still lacks is no concern of the player's
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            figure.savefig(file, format="png", dpi=100, pil_kwargs={"compress_level": 3})
        png = base64.b64encode(file.getvalue()).decode()
        caption = plain(self.scene.frame(self.step).caption)
        image = (
            f'<img class="{self._still_class()}" width="{WIDTH}" alt="{html.escape(caption)}" '
            f'src="data:image/png;base64,{png}">'
        )
        display({"text/html": image, "image/png": png, "text/plain": caption}, raw=True)

    def __repr__(self) -> str:
        return "<Player: run this cell to step through it>"

    def _still_class(self) -> str:
        return f"w2v-still-{self.model_id}"

    def _answer(self, _: Widget, request: Json, buffers: object) -> None:
        """Every request gets one reply, because the browser waits for it."""
        reply: Json = {}
        attached: list[bytes] = []
        try:
            if self._applies(request):
                reply, attached = self._handlers[request["type"]](request)
        except InputError as error:
            reply = {"error": str(error)}
        except Exception as error:
            reply = {"error": explain(error)}
            raise
        finally:
            self.send(reply | {"id": request["id"]}, attached)

    def _applies(self, request: Json) -> bool:
        return request["version"] == self._version

    def _fetch(self, request: Json) -> tuple[Json, list[bytes]]:
        scene, version, page = self.scene, self._version, self._page
        steps = wire.walk(scene, *(request[name] for name in ("step", "level", "forward", "count")))
        return {"version": version, "page": page(steps=steps, base=request.get("base"))}, []

    def _click(self, request: Json) -> tuple[Json, list[bytes]]:
        for mark in self.scene.frame(request["step"]).marks:
            if mark.key == request["key"] and (action := mark.action):
                if isinstance(mark, Points):
                    action = action._replace(value=request["index"])
                self._act(action, request["step"])
        return {}, []

    def _save(self, request: Json) -> tuple[Json, list[bytes]]:
        kind, step = request["kind"], request["step"]
        count = exports.USUAL["html" if kind == "html" else "gif"] if request["many"] else 1
        steps = exports.usual_steps(len(self.scene), step, count)
        file = io.BytesIO()
        theme = None if kind == "html" else request["theme"]
        options: Json = {"step": step, "theme": theme, "quiz": self.quiz, "progress": False}
        exports.write(file, kind, self.scene, steps, **options)
        title = "-".join(re.findall(r"\w+", self.scene.title.lower()))[:60]
        span = f"steps-{steps[0]}-{steps[-1]}" if len(steps) > 1 else f"step-{step}"
        return {"name": f"{title}-{span}.{kind}"}, [file.getvalue()]


class Picture(Player):
    """One changing picture, with no transport controls. Marks glide from one `show` to the next.

    `act(action)` is called when a mark is clicked. While the picture is on a page, the browser
    calls `poll()` `every` so many seconds, and shows the frame that it returns, if any. Polling
    works where updates sent from a background thread are lost. Set `poll` to None to end it.
    Set `glide` to False to have marks jump instead, which spares the processor.
    """

    glide = True

    def __init__(
        self,
        frame: Frame,
        *,
        title: str = "Picture",
        height: int = HEIGHT,
        act: Callable[[Action], object] = lambda action: None,
        poll: Callable[[], Frame | None] | None = None,
        every: float = 0.5,
    ) -> None:
        super().__init__(lambda action, step: act(action))
        self.title, self.height, self.poll, self.every = title, height, poll, every
        self._handlers["poll"] = self._poll
        self.show(frame)

    def show(self, frame: Frame) -> None:
        """Replace the picture."""
        self.frame = frame
        scene = Sight(self.title, frame, height=self.height)
        self.load(scene, every=self.poll and self.every, jumps=not self.glide)

    def _applies(self, request: Json) -> bool:
        return True  # a click still counts if the picture changed while it was on its way

    def _poll(self, request: Json) -> tuple[Json, list[bytes]]:
        if not self.poll:
            self.show(self.frame)  # which tells the browser to stop asking
        elif (frame := self.poll()) is not None:
            self.show(frame)
        return {}, []
