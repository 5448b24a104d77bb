"""The canvas and its colours. Marks name a colour by meaning; each theme gives it a value.

Greys    "ink" (text), "muted" (lesser text), "faint" (strokes; too pale for text),
         "rule" (hairlines), "panel" (a box's fill), "paper" (the background)
Roles    "pivot", "context", "negative", "path"; "accent" is for what is current but has no role
Groups   `category(i)`, for clusters
Fills    `pale(name)` of any role or group, of "ink" or of "muted"
Scales   "weight" and "change" diverge from a neutral zero; "amount" runs from zero up;
         "group", with a limit of 127, gives the value i the colour `category(i)`
"""

from functools import cache
from typing import Literal

import numpy as np

from w2v_viz.errors import InputError

# A JupyterLab cell in a 1366x768 window is 899 px wide, so one unit is at least one pixel.
WIDTH, HEIGHT = 880, 440
MARGIN = 16  # keep marks this far from the left and right edges, to line up with the caption
SMALL, NORMAL, LARGE = 12, 14, 17  # text sizes; nothing may be under SMALL

# Arial and its metric twins are on nearly every machine, so Python can measure what is drawn.
SANS = ("Arial", "Liberation Sans", "Arimo", "Helvetica", "DejaVu Sans")
MONO = ("Menlo", "DejaVu Sans Mono", "Consolas", "Liberation Mono")

Theme = Literal["light", "dark"]
Scale = Literal["weight", "change", "amount", "group"]
THEMES: tuple[Theme, ...] = ("light", "dark")
SCALES: tuple[Scale, ...] = ("weight", "change", "amount", "group")

_GREYS = {
    "paper": ("#ffffff", "#16181d"),
    "panel": ("#f4f5f8", "#22252d"),
    "rule": ("#e1e4ea", "#333844"),
    "faint": ("#aab1bd", "#626a7a"),
    "muted": ("#5f6877", "#a0a8b7"),
    "ink": ("#1d2330", "#e9ecf2"),
}
_HUES = {
    "pivot": ("#a35400", "#ffb84d"),
    "context": ("#1a5fd6", "#6ea8ff"),
    "negative": ("#a3123f", "#ff6b81"),
    "path": ("#00747c", "#63e0d2"),
    "accent": ("#5b3fc4", "#b4a2ff"),
}
_GROUPS = [
    ("#1a5fd6", "#6ea8ff"),
    ("#a35400", "#ffb84d"),
    ("#00747c", "#63e0d2"),
    ("#a3123f", "#ff6b81"),
    ("#43268f", "#c9b8ff"),
    ("#626b00", "#d9e06b"),
    ("#a8368c", "#f08fd8"),
    ("#5c3d1e", "#bf9a73"),
]
_SCALES = {
    "weight": (
        ("#1d4f9c", "#7fb0e3", "#f1f2f4", "#ee9f7c", "#ad2a24"),
        ("#8cc2ff", "#3569ad", "#2a2d35", "#ad4f38", "#ffab8a"),
    ),
    "change": (
        ("#62267f", "#bb9bd1", "#f1f2f4", "#86c58b", "#14692f"),
        ("#dcaaff", "#7c4ba3", "#2a2d35", "#357f4b", "#9cf0a8"),
    ),
    "amount": (
        ("#f1f2f4", "#bcd0ef", "#7c9ce0", "#4a5fbf", "#272a78"),
        ("#2a2d35", "#344579", "#4d69bd", "#86a5ee", "#dbe7ff"),
    ),
}


def check_theme(theme: Theme) -> None:
    if theme not in THEMES:
        raise InputError(f"theme must be 'light' or 'dark', not {theme!r}.", "theme")


def category(index: int) -> str:
    """The colour of the group with this number. There are eight, and then they repeat."""
    return f"group{index % len(_GROUPS)}"


def pale(color: str) -> str:
    """A fill on which text in `color` can be read."""
    return f"{color}-pale"


@cache
def palette(theme: Theme) -> dict[str, str]:
    """Every colour name with its "#rrggbb"."""
    side = THEMES.index(theme)
    groups = {category(i): pair for i, pair in enumerate(_GROUPS)}
    colors = {name: pair[side] for name, pair in (_GREYS | _HUES | groups).items()}
    paper, share = _rgb(colors["paper"]), (0.12, 0.2)[side]
    for name in [*_HUES, *groups, "ink", "muted"]:
        mixed = paper + share * (_rgb(colors[name]) - paper)
        colors[pale(name)] = "#" + mixed.round().astype(np.uint8).tobytes().hex()
    return colors


@cache
def ramp(scale: Scale, theme: Theme) -> np.ndarray:
    """The 255 colours of a scale from lowest to highest, as (255, 3) bytes."""
    if scale == "group":
        return np.array([_rgb(palette(theme)[category(i - 127)]) for i in range(255)], np.uint8)
    stops = np.array([_rgb(stop) for stop in _SCALES[scale][THEMES.index(theme)]])
    at = np.linspace(0, len(stops) - 1, 255)
    channels = [np.interp(at, range(len(stops)), channel) for channel in stops.T]
    return np.column_stack(channels).round().astype(np.uint8)


def _rgb(color: str) -> np.ndarray:
    return np.array(list(bytes.fromhex(color[1:])), dtype=float)


# Python cannot know the notebook's theme, so a dark one turns a light picture over, hues kept.
DARK_CHART = """
:is([data-jp-theme-light="false"], .vscode-dark, html[theme="dark"]) .w2v-chart {
  filter: invert(0.95) hue-rotate(180deg) brightness(1.3);
}
"""
