"""Puts the panels of the windows view together, and moves the pivot on a click."""

from collections.abc import Mapping
from copy import copy
from math import ceil

from w2v_viz.engine.sampler import Sampler, Window
from w2v_viz.engine.steps import excerpts
from w2v_viz.engine.steps.windows import Radius, Tally, Trace, Windowed
from w2v_viz.scenes.marks import Action, Mark
from w2v_viz.scenes.parts import heading, note
from w2v_viz.scenes.scene import Frame, Scene
from w2v_viz.scenes.theme import MARGIN, WIDTH
from w2v_viz.scenes.windows import examples, odds, text, wording
from w2v_viz.scenes.windows.moment import Moment
from w2v_viz.scenes.wording import formula_line

CHAPTERS = 24  # at most


class WindowsScene(Scene):
    """The line with its draws, the line closed up, and the examples made of one window.

    It follows the text from the position `where`, or visits each of a list of positions.
    """

    title = "Subsampling and windows"
    code = wording.CODE

    def __init__(
        self, samplers: Mapping[bool, Sampler], epoch: int, where: int | list[int], limit: int
    ) -> None:
        self.samplers, self.epoch, self.where, self.limit = samplers, epoch, where, limit
        if isinstance(where, list):
            self.result = Windowed(excerpts.at_positions(samplers, epoch, where))
        else:
            self.result = Windowed(excerpts.from_position(samplers, epoch, where, limit))
        self.trace = Trace(self.result)
        self.events = self.trace.events
        sampler = self.result.passages[0].excerpt.sampler
        self.total, self.settings = int(sampler.network.vocabulary.counts.sum()), sampler.settings
        self.curve = odds.KeepCurve(sampler.network.vocabulary, self.settings.sample)
        tally = self.trace.tally
        whole = tally.pivots + tally.dropped + tally.unknown == sampler.corpus.tokens
        self.scope = "focus" if isinstance(where, list) else "whole" if whole else "part"

        starts, groups = self.events.starts.tolist(), list(enumerate(self.trace.groups[:-1]))
        # The last step of each pivot.
        self.pivots = {at: starts[g + 1] - 1 for g, (_, at) in groups if at is not None}
        lines = [starts[g] for g, (passage, at) in groups if at is None and passage.opens]
        self.levels = {
            "pivot": [*self.pivots.values(), len(self) - 1],
            "sentence": [*(step - 1 for step in lines[1:]), len(self) - 1],
        }
        noun = "Occurrence" if isinstance(where, list) else "Sentence"
        self.chapters = _chapters(noun, lines)
        # Open on whichever of the first windows reaches furthest, with all of its examples.
        early = [(g, at) for g, (_, at) in groups if at is not None][:6]
        if early:
            _, pivot = max(early, key=lambda pair: _breadth(self.trace.window(pair[0])))
            self.opening = self.pivots[pivot]

    def frame(self, step: int) -> Frame:
        group, _ = self.trace.events.locate(step)
        moment = Moment(self.events[step], self.trace.groups[group][0], self.trace.window(group))
        caption, formula, line = wording.tell(moment, self.total, self.scope)
        settings = self.settings
        state = (
            f"sample = {settings.sample:g} · window = {settings.window} · epoch {self.epoch + 1:,}"
        )
        rule = "A word is kept if its dot falls inside its bar"
        marks = [
            heading("title", MARGIN, 12, rule if settings.sample else "Every known word is kept"),
            note("state", WIDTH - MARGIN, 12, state, "end"),
            *text.draw(moment),
            *self._card(moment),
            formula_line(formula),
        ]
        return Frame(marks, caption, line, wording.question(moment, text.kept_keys(marks)))

    def _card(self, moment: Moment) -> list[Mark]:
        if isinstance(moment.event, Radius):
            return odds.reach(moment)
        if moment.window or isinstance(moment.event, Tally):
            return examples.draw(moment)
        return self.curve.draw(moment)

    def act(self, action: Action, step: int) -> WindowsScene:
        """Make a token the pivot: in this trace if it is one there, or else in a new one."""
        position, scene = action.value, copy(self)
        if position not in scene.pivots:
            epoch = excerpts.epoch_that_keeps(self.samplers, self.epoch, position)
            if isinstance(self.where, int):
                scene = WindowsScene(self.samplers, epoch, self.where, self.limit)
            if position not in scene.pivots:
                scene = WindowsScene(self.samplers, epoch, position, self.limit)
        scene.opening = scene.pivots[position]
        return scene


def _chapters(noun: str, starts: list[int]) -> list[tuple[int, str]]:
    """A chapter for each start, or for each run of them if there are many."""
    each, chapters = ceil(len(starts) / CHAPTERS), []
    for i in range(0, len(starts), each):
        last = min(i + each, len(starts))
        title = f"{noun} {last}" if last == i + 1 else f"{noun}s {i + 1}–{last}"
        chapters.append((starts[i], title))
    return chapters


def _breadth(window: Window | None) -> int:
    positions = [token.position for token in (window.pivot, *window.context)] if window else [0]
    return max(positions) - min(positions)
