"""The Huffman scene: its events in order, and who draws each."""

from collections.abc import Sequence
from copy import copy
from typing import Any

import numpy as np

from w2v_viz.engine.steps.codebook import Codebook
from w2v_viz.engine.steps.events import Events
from w2v_viz.engine.steps.huffman import Building, Code, Label, Start, Summary, code_of, coding
from w2v_viz.engine.steps.message import Message, ReadBit, Saving, WriteBit
from w2v_viz.scenes.huffman.building import BuildingFrames
from w2v_viz.scenes.huffman.codes import CodeFrames
from w2v_viz.scenes.huffman.message import MessageFrames
from w2v_viz.scenes.huffman.questions import worth_asking
from w2v_viz.scenes.huffman.style import CODE
from w2v_viz.scenes.marks import Action
from w2v_viz.scenes.scene import Frame, Scene


class HuffmanScene(Scene):
    """Builds the tree, traces its codes and, given a message, encodes and decodes it."""

    title = "Huffman coding"
    code = tuple(CODE.values())

    def __init__(self, book: Codebook, message: Message | None, focus: int | None) -> None:
        self.result, self.focus = book, focus
        self.selection: tuple[int, int] | None = None  # a step, and the word clicked in it
        self._codes = CodeFrames(book)

        # Each part has its events, and the steps within it at which coarse stepping stops.
        parts: dict[str, tuple[Sequence[Any], Any]] = {}
        if book.tree.pointers is not None:  # a tree taken from gensim was not built here
            building = Building(book.tree, focus)
            self._building = BuildingFrames(book, building, focus)
            start = [Start(book.tree.leaves, int(book.counts.sum()))]
            parts["Merges"] = Events.join([start, building.events]), building.events.starts
            self.questions = worth_asking(building)  # Start shifts them: each is the step before
        codes = coding(book, focus)
        parts["Codes"] = codes, np.arange(len(codes))
        if message:
            self._message = MessageFrames(self._codes, message)
            parts["Encode"] = message.writing, message.starts[1:] - 1
            parts["Decode"] = message.reading, message.starts[1:] - 1
            parts["Saving"] = [message.saving], np.arange(1)

        self.events = events = Events.join([part for part, _ in parts.values()])
        firsts = events.starts[:-1].tolist()
        self.chapters = list(zip(firsts, parts, strict=True))
        # Open on the finished tree, or a step later on the path of the word in focus.
        self.opening = firsts[list(parts).index("Codes")] + (focus is not None)
        stops = [first + own for first, (_, own) in zip(firsts, parts.values(), strict=True)]
        self.levels = {f"merge or {book.noun}": np.concatenate(stops)}

    def frame(self, step: int) -> Frame:
        if self.selection and self.selection[0] == step:
            return self._codes.code(code_of(self.result.tree, self.selection[1]))
        match event := self.events[step]:
            case Label():
                return self._codes.label()
            case Code():
                return self._codes.code(event, known=event.word if self.focus is None else None)
            case Summary():
                return self._codes.summary(event, self.focus)
            case WriteBit():
                return self._message.write(event)
            case ReadBit():
                return self._message.read(event)
            case Saving():
                return self._message.saving(event)
        return self._building.frame(event, step in self.questions)

    def act(self, action: Action, step: int) -> Scene:
        """Trace the clicked word in place of this step; a second click brings the step back."""
        scene, selection = copy(self), (step, action.value)
        scene.opening, scene.selection = step, None if selection == self.selection else selection
        return scene
