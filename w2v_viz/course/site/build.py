"""Building the site, without replacing any page that is not its own."""

import hashlib
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

import nbformat

from w2v_viz.api.lab import lessons_folder
from w2v_viz.atomic import atomic_write, check_writable
from w2v_viz.course.site.pages import Lesson, index_page, lesson_page
from w2v_viz.course.site.running import run_notebook
from w2v_viz.errors import InputError

INDEX = "index.html"
_SOLUTION = re.compile(r"<details[^>]*>\s*<summary>[^\n]*?solution.*?</details>", re.I | re.S)


def build_site(
    given: Sequence[Path], folder: Path, title: str, solutions: bool, report: Callable[[str], None]
) -> Path:
    """Run the notebooks, and return the index. Nothing is written unless they all run."""
    paths = _notebooks(given or [lessons_folder()])
    notebooks = [_read(path, solutions) for path in paths]
    names = [f"{path.stem}.html" for path in paths]
    _check_folder(folder, [INDEX, *names])

    lessons: list[Lesson] = []
    for path, notebook, name in zip(paths, notebooks, names, strict=True):
        report(f"Running {path.name} ({len(lessons) + 1} of {len(paths)})")
        run_notebook(notebook, path, leave_out=folder)
        lessons.append(Lesson.of(notebook, path, name, names))
    pages = {lesson.name: lesson_page(lessons, i, title) for i, lesson in enumerate(lessons)}
    pages[INDEX] = index_page(lessons, title)

    _check_folder(folder, list(pages))  # again, since the notebooks took a while
    for name, page in pages.items():
        with atomic_write(folder / name) as file:
            file.write(page.encode() + _seal(name, page.encode()))
    for old in sorted(folder.glob("*.html")):
        if old.name not in pages and _is_ours(old):
            old.unlink()
            report(f"Removed {old.name}, whose notebook is no longer in the site.")
    return folder / INDEX


def _notebooks(given: Sequence[Path]) -> list[Path]:
    paths = []
    for path in given:
        path.stat()
        found = sorted(path.glob("[!.]*.ipynb"), key=_natural) if path.is_dir() else [path]
        if not found:
            raise InputError(f"There is no notebook in {path}.")
        paths += found
    taken = {"index": "the index"}
    for path in paths:
        if other := taken.get(path.stem.casefold()):
            raise InputError(f"{path} and {other} would both be {path.stem}.html. Rename it.")
        taken[path.stem.casefold()] = str(path)
    return paths


def _natural(path: Path) -> str:
    """Sorts week-2 before week-10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name)


def _read(path: Path, solutions: bool) -> nbformat.NotebookNode:
    try:
        notebook = nbformat.read(path, as_version=4)
    except ValueError, AttributeError, nbformat.ValidationError:
        raise InputError(f"{path} is not a Jupyter notebook.") from None
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and not solutions:
            cell.source = _SOLUTION.sub("", cell.source)
    return notebook


def _check_folder(folder: Path, names: list[str]) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. The site needs a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for path in (folder / name for name in names):
        if os.path.lexists(path) and not _is_ours(path):
            raise InputError(
                f"{path} was not made by this command, or has been edited since. Move it away, or "
                "choose another folder."
            )
        check_writable(path)


def _seal(name: str, page: bytes) -> bytes:
    """A last line that fits only this page under this name, so an edit or a copy is the user's."""
    digest = hashlib.sha256(os.fsencode(name) + page).hexdigest()
    return f"<!-- Made by w2v-viz site: {digest} -->\n".encode()


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    content, size = path.read_bytes(), len(_seal("", b""))
    return content[-size:] == _seal(path.name, content[:-size])
