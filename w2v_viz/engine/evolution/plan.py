"""The settings of a summary, declared and checked once."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from w2v_viz.engine.settings import setting
from w2v_viz.errors import InputError, did_you_mean

VARIANTS = ("repaired", "published")


@dataclass(frozen=True)
class Plan:
    """A default of None is the variant's own."""

    sentences: int = setting(3, int, "Sentences in the summary.", 1)
    variant: str = setting("repaired", str, "Which algorithm.", choices=VARIANTS)
    choice: str | None = setting(
        None, str, "Within a cluster; 'centroid' ignores position.", choices=("merit", "centroid")
    )
    population: int = setting(50, int, "Chromosomes.", 4, 200)
    generations: int = setting(100, int, "Rounds of breeding.", 0, 1000)
    crossover: float | None = setting(None, float, "Chance that a gene is the mutant's.", 0, 1)
    settling: float | None = setting(None, float, "Chance that a gene seeks its cluster.", 0, 1)
    seed: int = setting(0, int, "The same seed gives the same summary.", 0, 2**63 - 1)
    progress: bool = setting(True, bool, "Show a bar when the summary takes over a second.")

    def __post_init__(self) -> None:
        for field in fields(self):
            name, value = field.name, getattr(self, field.name)
            if value is not None or field.default is not None:
                object.__setattr__(self, name, RULES[name].check(name, value))
        if self.published and self.settling:
            raise InputError("The published variant has no settling.", "settling")

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Plan:
        """From a user's keywords."""
        for name in given.keys() - RULES.keys():
            hint = did_you_mean(name, [*RULES, "vectors", "language", "encoding"])
            raise InputError(f"A summary has no setting {name!r}.{hint}", name)
        return cls(**given)

    @property
    def published(self) -> bool:
        return self.variant == "published"

    @property
    def by_merit(self) -> bool:
        """Whether position counts within a cluster."""
        return self.choice == "merit" if self.choice else not self.published


RULES = {field.name: field.metadata["rule"] for field in fields(Plan)}
