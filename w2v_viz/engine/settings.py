"""Every setting, declared and checked once. The names are gensim's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from w2v_viz.engine.rule import Rule
from w2v_viz.errors import InputError, did_you_mean


def setting(default: Any, kind: type, help: str, *bounds: Any, **rule: Any) -> Any:
    """A field of Settings. A default of None depends on other settings, as its help says."""
    return field(default=default, metadata={"rule": Rule(kind, help, *bounds, **rule)})


@dataclass(frozen=True)
class Settings:
    """How to read a text and train on it. Make one with `Settings.of`."""

    vector_size: int = setting(100, int, "Dimensions of a word's vector.", 1, 2048)
    window: int = setting(5, int, "Context words on each side of the pivot, at most.", 1, 10_000)
    min_count: int = setting(5, int, "Leave out words seen fewer times than this.", 0)
    sample: float = setting(1e-3, float, "Thin out words above this share of the text.", 0, 1)
    sg: bool = setting(False, bool, "Skip-gram instead of CBOW.")
    hs: bool = setting(False, bool, "Hierarchical softmax, on the Huffman tree.")
    negative: int = setting(None, int, "Negatives per example: 5, or 0 with hs.", 0, 1000)
    share_negatives: bool = setting(
        False, bool, "Skip-gram draws negatives once for each target, not for each pair: faster."
    )
    softmax: bool = setting(False, bool, "The full softmax, for small vocabularies.")
    ns_exponent: float = setting(0.75, float, "Negatives are drawn by count to this power.", -4, 4)
    alpha: float = setting(None, float, "First learning rate: 0.05, or 0.025 with sg.", 0)
    min_alpha: float = setting(None, float, "Last learning rate: alpha / 10,000.", 0)
    epochs: int = setting(5, int, "Passes over the text.", 1, 1_000_000)
    cbow_mean: bool = setting(True, bool, "h is the mean of the inputs, not their sum.")
    shrink_windows: bool = setting(True, bool, "Draw each window's radius from 1 to window.")
    sigmoid: str = setting("exact", str, "'table' is word2vec.c's.", choices=("exact", "table"))
    workers: int | None = setting(None, int, "Threads: the cores, or 1 with a seed.", 1, 1024)
    seed: int | None = setting(None, int, "With one worker, repeats a run exactly.", 0, 2**63 - 1)
    tokenizer: str | Callable[[str], Any] = setting(
        "words", str, "How lines become tokens.", choices=("words", "whitespace", "characters")
    )
    encoding: str | None = setting(None, str, "Of the files: found from their bytes if not given.")
    paragraphs: bool = setting(
        False, bool, "Join hard-wrapped lines; a blank line ends a sentence."
    )
    progress: bool = setting(True, bool, "Show a progress bar.")

    @classmethod
    def of(cls, given: Mapping[str, Any], **defaults: Any) -> Settings:
        """Checked settings: those given, then the caller's defaults, then the usual ones."""
        values = defaults | {name: value for name, value in given.items() if value is not None}
        for name in given:
            if name not in RULES:
                hint = did_you_mean(GENSIM_3.get(name, name), RULES)
                hint = hint or f" The settings are {', '.join(RULES)}."
                raise InputError(f"There is no setting {name!r}.{hint}", name)
        for name, value in values.items():
            if value is not None and not (name == "tokenizer" and callable(value)):
                values[name] = RULES[name].check(name, value)

        usual = {
            "negative": 0 if values.get("hs") or values.get("softmax") else 5,
            "alpha": 0.025 if values.get("sg") else 0.05,
        }
        values = usual | values
        return cls(**{"min_alpha": values["alpha"] * 1e-4} | values)

    def __post_init__(self) -> None:
        if self.softmax and (self.hs or self.negative):
            raise InputError("softmax=True replaces hs and negative: leave them out.", "softmax")
        if not (self.softmax or self.hs or self.negative):
            message = "With hs=False and negative=0 nothing is trained: set hs=True or negative=5."
            raise InputError(message, "negative")
        if self.share_negatives and not (self.sg and self.negative):
            message = "share_negatives=True is for skip-gram with negatives: sg=True, negative=5."
            raise InputError(message, "share_negatives")
        if self.alpha == 0:
            raise InputError("alpha must be above 0, or nothing is trained.", "alpha")
        if self.min_alpha > self.alpha:
            message = f"min_alpha must be from 0 to alpha ({self.alpha}), not {self.min_alpha}."
            raise InputError(message, "min_alpha")

    def changed(self, given: Mapping[str, Any]) -> Settings:
        """These settings with some replaced. A new alpha brings its own min_alpha."""
        current = dict(vars(self))
        if given.get("alpha") is not None:
            del current["min_alpha"]
        return self.of(given, **current)

    @property
    def reading(self) -> dict[str, Any]:
        """The arguments of `read`."""
        return {name: getattr(self, name) for name in READING}


RULES: dict[str, Rule] = {item.name: item.metadata["rule"] for item in fields(Settings)}
READING = ("tokenizer", "encoding", "paragraphs", "progress")
GENSIM_3 = {"size": "vector_size", "iter": "epochs"}

# What the views start from. The usual sample and min_count would erase a classroom text.
CLASSROOM: dict[str, Any] = {
    "vector_size": 4,
    "window": 2,
    "min_count": 1,
    "sample": 0,
    "seed": 0,
    "progress": False,
}
