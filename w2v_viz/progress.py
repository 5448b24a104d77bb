"""Signs and bars for work that is usually quick. They show in a notebook or a terminal, but not in
a log, and they go when the work is done."""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from time import monotonic

PATIENCE = 1.0  # seconds before a bar appears

_due: ContextVar[float | None] = ContextVar("due", default=None)  # when the job's patience ends


@contextmanager
def sign_if(progress: bool) -> Iterator[None]:
    """One job, whose parts share their wait for a bar. Without `progress` it is silent."""
    token = _due.set((_due.get() or monotonic() + PATIENCE) if progress else math.inf)
    try:
        yield
    finally:
        _due.reset(token)


@contextmanager
def counting(
    doing: str, unit: str, total: int | None = None, progress: bool = True
) -> Iterator[Callable[[int], None]]:
    """A function to call with each amount of work that is done."""
    # Not tqdm's own delay: in a notebook, even a bar that never shows makes five widgets.
    due = max(_due.get() or monotonic() + PATIENCE, monotonic() + PATIENCE / 5)
    done, bar = 0, None

    def add(amount: int) -> None:
        nonlocal done, bar
        done += amount
        if bar is not None:
            bar.update(amount)
        elif progress and monotonic() >= due:
            from tqdm.auto import tqdm  # the plain one leaves an empty red box in a notebook

            units = {"unit": f" {unit}s", "unit_scale": total is None or total > 9999}
            bar = tqdm(desc=doing, total=total, initial=done, leave=False, disable=None, **units)
            stack.enter_context(bar)

    with ExitStack() as stack:
        yield add


def bar_if_slow[T](items: Sequence[T], doing: str, unit: str, progress: bool = True) -> Iterator[T]:
    """The items, counted as they are used."""
    with counting(doing, unit, len(items), progress) as add:
        for item in items:
            yield item
            add(1)


def sign(text: str) -> AbstractContextManager[object]:
    """A line that stands from the start of work that cannot be counted."""
    if _due.get() == math.inf:
        return nullcontext()
    if "ipykernel" in sys.modules:
        from IPython.core.getipython import get_ipython

        if hasattr(get_ipython(), "kernel"):
            return _in_notebook(text)
    from tqdm import tqdm

    return tqdm(desc=text, bar_format="{desc}", leave=False, disable=None)


@contextmanager
def _in_notebook(text: str) -> Iterator[None]:
    """A closed progress bar would stay in the saved notebook; an emptied output holds nothing."""
    from IPython.display import DisplayHandle

    output = DisplayHandle()
    output.display({"text/plain": text}, raw=True)
    try:
        yield
    finally:
        output.update({}, raw=True)
