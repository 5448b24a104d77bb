"""The scene of a watched word: the pages of its history, and then its recorded updates."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass

import numpy as np

from w2v_viz.engine.sampler import Token
from w2v_viz.engine.steps.events import Events
from w2v_viz.engine.steps.history import History
from w2v_viz.engine.steps.trace import Trace
from w2v_viz.scenes.marks import Action
from w2v_viz.scenes.scene import Frame, Scene
from w2v_viz.scenes.updates.history.contexts import contexts
from w2v_viz.scenes.updates.history.header import header
from w2v_viz.scenes.updates.history.neighbours import neighbours
from w2v_viz.scenes.updates.history.overview import overview
from w2v_viz.scenes.updates.scene import UpdateScene, pseudo_code

PAGES = {"Overview": overview, "Contexts": contexts, "Neighbours": neighbours}


@dataclass(frozen=True)
class Summary:
    """The event of a page of the history."""

    page: str


class HistoryScene(Scene):
    """Up to `limit` of the visits in a role are stepped through; the pages use all of them.

    `trial` makes the scene of the word's trials in a role, and `elsewhere` that of a clicked token.
    """

    result: Trace

    def __init__(
        self,
        history: History,
        role: str,
        limit: int | None,
        trial: Callable[[str], UpdateScene],
        elsewhere: Callable[[Token], UpdateScene],
        plane: bool = False,
    ) -> None:
        self.history, self.role, self.limit = history, role, limit
        self.trial, self.elsewhere = trial, elsewhere
        self.title, self.code = f"History of {history.word}", pseudo_code(history.settings)
        self.result = self._thinned(history.traces[role])
        self.result.history = history
        self.events = pages = [Summary(name) for name in PAGES]
        self.chapters = [(0, "History")]
        self.updates: UpdateScene | None = None
        if self.result.visits:
            shown = sum(u.visit in self._shown for u in history.recorded[role])
            total = history.updates[role]
            share = f"all {total:,}" if shown == total else f"{shown:,} of the {total:,}"
            note = f"You see {share} updates as {role}."
            updates = UpdateScene(self.result, history.index, role, note, elsewhere)
            updates.large_plane, updates.history = plane, lambda: self._at(0)
            self.updates, self.events = updates, Events.join([pages, updates.events])
            self.levels = {
                name: np.append(range(len(PAGES)), np.add(stops, len(PAGES)))
                for name, stops in updates.levels.items()
            }
            later = updates.chapters or [(0, "Updates")]
            self.chapters = [(0, "History"), *((at + len(PAGES), name) for at, name in later)]

    def _thinned(self, trace: Trace) -> Trace:
        count = len(trace.visits)
        chosen = (
            np.linspace(0, count - 1, min(self.limit or count, count)).round().astype(int).tolist()
        )
        self._shown = set(chosen)
        return Trace(self.history.network, [trace.visits[n] for n in chosen], "recorded")

    def frame(self, step: int) -> Frame:
        if self.updates and step >= len(PAGES):
            return self.updates.frame(step - len(PAGES))
        caption, marks = list(PAGES.values())[step](self.history, self.role)
        return Frame(
            [*header(self.history, list(PAGES), step, bool(self.updates)), *marks], caption
        )

    def act(self, action: Action, step: int) -> Scene | None:
        plane = bool(self.updates and self.updates.large_plane)
        match action.name:
            case "page":
                return self._at(action.value)
            case "history":
                return self._at(0)
            case "trial":
                trial = self.trial(self.role).with_plane(plane)
                trial.history = lambda: self._at(0)
                return trial
            case "role":
                return self._in_role(action.value, self.limit, plane)
            case "update":
                update = action.value
                scene = self._in_role(update.role, None, plane)
                assert scene.updates
                return scene._at(len(PAGES) + scene.updates.highlight(update.example))
        assert self.updates
        changed = self.updates.act(action, step - len(PAGES))
        if not isinstance(changed, UpdateScene) or changed.result is not self.result:
            return changed
        twin = self._at(len(PAGES) + changed.opening)
        twin.updates = changed
        return twin

    def _at(self, step: int) -> HistoryScene:
        twin = copy(self)
        twin.opening = step
        return twin

    def _in_role(self, role: str, limit: int | None, plane: bool) -> HistoryScene:
        return HistoryScene(self.history, role, limit, self.trial, self.elsewhere, plane)
