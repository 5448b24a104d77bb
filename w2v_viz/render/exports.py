"""Steps of a scene as a file: one picture, a GIF, a PDF of many pages, or a page that plays."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from w2v_viz.errors import InputError
from w2v_viz.progress import bar_if_slow
from w2v_viz.render import wire
from w2v_viz.render.offline import html_page
from w2v_viz.scenes.scene import Scene
from w2v_viz.scenes.theme import Theme, check_theme

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMATS = ("html", "svg", "png", "pdf", "gif")
# The steps that a file holds if none are named, and the most that it may hold.
USUAL = {"html": 1000, "gif": 100, "pdf": 1, "svg": 1, "png": 1}
MOST = {"html": 10_000, "gif": 500, "pdf": 1000, "svg": 1, "png": 1}


def format_of(path: Path, formats: Sequence[str] = FORMATS) -> str:
    """The format that a file's suffix asks for."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in formats:
        suffixes = ", ".join(f".{name}" for name in formats)
        raise InputError(f"Cannot save {path.name!r}: the suffix must be one of {suffixes}.")
    return kind


def step_figure(scene: Scene, step: int, theme: Theme = "light") -> "Figure":
    """One step as a matplotlib figure."""
    from w2v_viz.render.still import figure

    check_theme(theme)
    frame = scene.frame(step)
    code = "" if frame.line is None or not scene.code else scene.code[frame.line]
    place = f"step {step:,} of {len(scene) - 1:,}" if len(scene) > 1 else ""
    return figure(frame, theme, scene.height, code, place)


def usual_steps(total: int, step: int, count: int) -> range:
    """All the steps if there are at most `count`; otherwise that many, from `step` if possible."""
    first = max(0, min(step, total - count))
    return range(first, min(total, first + count))


def write(
    file: BinaryIO,
    kind: str,
    scene: Scene,
    steps: range,
    *,
    step: int = 0,
    theme: Theme | None = None,
    quiz: bool = False,
    fps: float = 1,
    progress: bool = True,
) -> None:
    """Write `steps` in one of the FORMATS. A page opens at `step`, by default in any theme."""
    check_theme(theme or "light")
    if len(steps) > MOST[kind]:
        limit = f"at most {MOST[kind]:,} steps" if MOST[kind] > 1 else "one step"
        raise InputError(f"A .{kind} file holds {limit}, not {len(steps):,}.", "steps")
    counted = bar_if_slow(steps, "Saving", "step", progress)
    if kind == "html":
        if len(steps) > 1 and steps.step != 1:
            raise InputError("A page holds consecutive steps; leave out the stride.", "steps")
        page = wire.page(scene, counted, quiz=quiz, actions=False)
        file.write(html_page(scene, page, step, theme=theme, quiz=quiz).encode())
        return
    figures = (step_figure(scene, at, theme or "light") for at in counted)
    if kind == "gif":
        from w2v_viz.render.gif import write_gif

        write_gif(file, figures, theme or "light", fps)
    elif kind == "pdf":
        from matplotlib.backends.backend_pdf import PdfPages

        with PdfPages(file, metadata={"Title": scene.title}) as pages:
            for figure in figures:
                pages.savefig(figure)
    else:
        next(figures).savefig(file, format=kind, dpi=200)
