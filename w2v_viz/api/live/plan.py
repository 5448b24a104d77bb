"""What a dashboard will train, checked before any thread starts."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

from w2v_viz.engine.settings import Settings
from w2v_viz.errors import InputError
from w2v_viz.scenes.wording import many
from w2v_viz.text.reading import Source, read
from w2v_viz.text.sources import as_path

BUILT_IN = "grammar"
BUILT_IN_PACE = 50_000  # words a second: half a minute for five epochs


@dataclass(frozen=True, eq=False)
class Plan:
    """A source of None is the built-in corpus. Make one with `Plan.of`."""

    source: Source | None
    given: Mapping[str, Any]
    watch: str | Sequence[str] = ()

    @classmethod
    def of(cls, source: Source | None, given: Mapping[str, Any], watch: Any) -> Plan:
        settings = Settings.of(given)
        if isinstance(source, Iterator):  # a read that is stopped could not be made again
            source = read(source, **settings.reading)
        return cls(source, given, watch)

    @cached_property
    def settings(self) -> Settings:
        return Settings.of(self.given)

    @property
    def name(self) -> str:
        if self.source is None:
            return "the built-in text"
        path = as_path(self.source)
        return path.name or str(path) if path else "your text"

    @property
    def pace(self) -> float:
        """The usual one for this source."""
        return BUILT_IN_PACE if self.source is None else math.inf

    def changed(self, changes: Mapping[str, Any]) -> Plan:
        """This plan with other settings, or another "source". None is a setting's usual value."""
        given = {**self.given, **changes}
        return self.of(given.pop("source", self.source), given, self.watch)

    def trains_like(self, other: Plan) -> bool:
        return self.source is other.source and self.settings == other.settings

    def reads_like(self, other: Plan) -> bool:
        return self.source is other.source and self.settings.reading == other.settings.reading


def check_pace(pace: Any) -> float:
    if isinstance(pace, bool) or not (isinstance(pace, Real) and float(pace) >= 1):
        message = f"pace must be words a second from 1 up, or math.inf, not {pace!r}."
        raise InputError(message, "pace")
    return float(pace)


def describe(settings: Settings) -> str:
    """Such as "CBOW with the tree and 5 negatives"."""
    outputs = ["the full softmax"] * settings.softmax + ["the tree"] * settings.hs
    outputs += [many(settings.negative, "negative")] * bool(settings.negative)
    return f"{'Skip-gram' if settings.sg else 'CBOW'} with {' and '.join(outputs)}"
