"""The decorators that turn a function into machine code."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, cast
from zlib import crc32

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from w2v_viz.progress import sign, sign_if

COMPILING = "Compiling for this processor, once. It takes about ten seconds..."

# Without numba's runtime (_nrt), code cannot allocate, and threads share no reference counts.
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}
INLINE: Any = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}


def compiled[F: Callable[..., Any]](function: F) -> F:
    """Compile on first call and keep the code on disk. The caller supplies every array."""
    dispatcher = njit(**_OPTIONS)(function)
    # numba calls this only for code that is neither in memory nor on disk.
    dispatcher._compiler.compile = _compiling()(dispatcher._compiler.compile)
    with suppress(RuntimeError):  # no folder is writable: compile in each process
        dispatcher._cache = _Cache(function)
    return cast(F, dispatcher)


def inlined[F: Callable[..., Any]](function: F) -> F:
    """A helper for compiled functions of the same folder, which costs no call. Not for Python."""
    return cast(F, njit(**INLINE)(function))


def reordered[F: Callable[..., Any]](function: F) -> F:
    """`inlined`, and free to add or multiply in whichever order is quickest."""
    return cast(F, njit(**INLINE, fastmath={"reassoc"})(function))


@contextmanager
def _compiling() -> Iterator[None]:
    with sign(COMPILING), sign_if(False):  # nested, there is still one
        yield


class _Cache(FunctionCache):
    """numba's disk cache, made to notice more edits and to load sooner."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # numba watches the function's own file only, not those of the helpers that it inlines.
        self._cache_file._source_stamp = _fingerprint(Path(function.__code__.co_filename).parent)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # numba would first set up its whole compiler, which doubles the time to start.
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            code = self._load_overload(sig, target_context)
            # Two processes that save at once can leave one's code under the other's types.
            return code if code and code.signature.args == tuple(sig) else None


@cache
def _fingerprint(folder: Path) -> int:
    return crc32(b"".join(path.read_bytes() for path in sorted(folder.glob("*.py"))))
