"""Long lists of events, each built only when someone looks at it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


class Events[E](Sequence[E]):
    """Events in groups of the given sizes: `build(group, i)` makes event i of a group."""

    def __init__(self, sizes: ArrayLike, build: Callable[[int, int], E]) -> None:
        self.starts = np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])
        self._build = build

    @classmethod
    def join(cls, parts: Sequence[Sequence[E]]) -> Events[E]:
        """The parts' events, one part after another."""
        return cls([len(part) for part in parts], lambda group, i: parts[group][i])

    def locate(self, index: int) -> tuple[int, int]:
        """The group that holds event `index`, and the event's place in it."""
        group = int(np.searchsorted(self.starts, index, side="right")) - 1
        return group, index - int(self.starts[group])

    def __len__(self) -> int:
        return int(self.starts[-1])

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"There is no event {index}: there are {len(self):,}.")
        return self._build(*self.locate(int(index) % len(self)))

    def __repr__(self) -> str:
        return f"<{len(self):,} events>"
