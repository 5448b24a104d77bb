"""Write a file whole or not at all, so that a kill or a full disk leaves the earlier one."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from w2v_viz.errors import InputError


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` if the block ends without an error."""
    path = Path(path).expanduser()
    if _is_stream(path):
        with path.open("wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))  # replace what a link points to, not the link
    draft = _create_draft(path, target)
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # there is no earlier file, or the disk has no modes
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        draft.unlink(missing_ok=True)


def check_writable(path: str | os.PathLike[str], texts: Iterable[str | Path] = ()) -> None:
    """Raise now what saving to `path` would raise later, or if it is among the `texts` to read."""
    path = Path(path).expanduser()
    for text in texts:
        if path.is_file() and path.resolve().is_relative_to(Path(text).expanduser().resolve()):
            raise InputError(f"{path} is part of the text to read. Choose another output.")
    if not _is_stream(path):
        _create_draft(path, Path(os.path.realpath(path))).unlink()


def _is_stream(path: Path) -> bool:
    """Whether this is something like /dev/null or a pipe, which must not be replaced."""
    return path.is_char_device() or path.is_fifo()


def _create_draft(path: Path, target: Path) -> Path:
    """A new empty file beside `target`. Errors name `path`, as the user wrote it."""
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, "This is a folder, not a file", str(path))
    if not target.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "The folder to save in does not exist", str(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.part")
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    return draft
