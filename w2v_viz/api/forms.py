"""Own input without code: a view declares its fields, and a function that rebuilds its scene.

    def hashing(source=None, size=13, *, quiz=False):
        def build(source, size):
            return HashingScene(count(source), size)

        form = Form(
            build,
            [Source("source", "Text or counts", source), Number("size", "Slots", size)],
            presets={"Collisions": {"source": "cat act tac", "size": 5}},
        )
        return Stepper(form.scene(), quiz=quiz, form=form)

`build` gets every field by name. A field that the user has not edited gives its `value` untouched.
An `InputError` from `build` appears beside the field named by its `setting`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from w2v_viz.errors import InputError
from w2v_viz.progress import sign_if
from w2v_viz.scenes.scene import Scene
from w2v_viz.text.sources import as_path

_COUNT = re.compile(r"\s*(\S+?)\s*[:=]\s*(-?\d+)\s*")
_LONGEST_SHOWN = 5000  # letters of a source that the form will show for editing


@dataclass(frozen=True)
class Field:
    """A line of text, given as a `str`. `hint` shows while the field is empty."""

    name: str
    label: str
    value: Any = ""
    hint: str = field(default="", kw_only=True)

    def show(self, value: Any) -> Any:
        """What the control holds for this value."""
        return "" if value is None else str(value)

    def read(self, typed: Any) -> Any:
        """The value for what the control holds."""
        return typed.strip()


@dataclass(frozen=True)
class Words(Field):
    """Words separated by spaces or commas, given as a list."""

    value: Any = ()

    def show(self, value: Any) -> str:
        return value if isinstance(value, str) else " ".join(value or ())

    def read(self, typed: str) -> list[str]:
        return typed.replace(",", " ").split()


@dataclass(frozen=True)
class Number(Field):
    """An int, or a float unless `whole`. Empty gives None if `optional`. `build` checks ranges."""

    whole: bool = True
    optional: bool = False

    def read(self, typed: str) -> float | None:
        if self.optional and not typed.strip():
            return None
        try:
            return int(typed) if self.whole else float(typed)
        except ValueError:
            kind = "a whole number" if self.whole else "a number"
            raise InputError(f"{typed!r} is not {kind}.", self.name) from None


@dataclass(frozen=True)
class Choice(Field):
    """One of `options`: a list of values, or {label: value}. For a switch, give two options."""

    options: Sequence[Any] | Mapping[str, Any] = ()

    def labelled(self) -> dict[str, Any]:
        """The options by label. A value given in code that is not among them is added."""
        given = self.options
        options = dict(given) if isinstance(given, Mapping) else {str(v): v for v in given}
        if self.value not in options.values():
            options[getattr(self.value, "__name__", str(self.value))] = self.value
        return options

    def show(self, value: Any) -> str:
        return next(label for label, option in self.labelled().items() if option == value)

    def read(self, typed: str) -> Any:
        return self.labelled()[typed]


@dataclass(frozen=True)
class Source(Field):
    """A box for text or, if `counts` allows, for counts such as "a: 5, b: 2".

    Typed counts are given as a dict, and typed text as `[text]`, which is never taken for a path.
    A file or a long source shows as an empty box, and stays in use until something is typed.
    """

    counts: bool = True

    def show(self, value: Any) -> str:
        if isinstance(value, Mapping) and len(value) <= 200:
            text = ", ".join(f"{word}: {count}" for word, count in value.items())
            return text if self.read(text) == value else ""
        lines = [value] if isinstance(value, str) else value
        if not isinstance(lines, list | tuple) or len(lines) > _LONGEST_SHOWN:
            return ""
        if not all(isinstance(line, str) for line in lines) or as_path(value):
            return ""
        return "\n".join(lines) if sum(map(len, lines)) <= _LONGEST_SHOWN else ""

    def read(self, typed: str) -> list[str] | dict[str, int]:
        pairs = [_COUNT.fullmatch(item) for item in re.split("[,\n]", typed) if item.strip()]
        if not (self.counts and pairs and all(pairs)):
            return [typed]
        counts: dict[str, int] = {}
        for word, count in (pair.groups() for pair in pairs if pair):
            if word in counts:
                raise InputError(f"{word!r} is given two counts.", self.name)
            counts[word] = int(count)
        return counts


@dataclass(frozen=True)
class Form:
    """A view's fields. A preset is {field name: value}; the others go back to their `value`."""

    build: Callable[..., Scene]
    fields: Sequence[Field]
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def scene(self, typed: Mapping[str, Any] | None = None, preset: str | None = None) -> Scene:
        """The scene for what the controls hold, by field name; by default, for the first values.

        An empty source box stands for the source of `preset`, if that is too long to show.
        """
        values = {f.name: f.value for f in self.fields}
        offered = self.presets[preset] if preset else {}
        for f in self.fields:
            if not typed or f.name not in typed:
                continue
            held = typed[f.name]
            if (
                isinstance(f, Source)
                and f.name in offered
                and held == f.show(offered[f.name]) == ""
            ):
                values[f.name] = offered[f.name]
            elif held != f.show(f.value):
                values[f.name] = f.read(held)
        with sign_if(True):  # however many parts it has, a bar appears after one second
            return self.build(**values)
