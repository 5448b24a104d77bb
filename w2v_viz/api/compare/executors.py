"""Handing the runs of a comparison to an executor, so that no failure takes the others along."""

import sys
import warnings
from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, as_completed
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from typing import Any

from w2v_viz.api.compare.plan import Plan
from w2v_viz.api.compare.run import Material, Outcome, run
from w2v_viz.errors import explain

Ended = Generator[tuple[int, Future]]


def outcomes(plan: Plan, executor: Any) -> Generator[tuple[int, Outcome]]:
    """Each trial's index and outcome, as they end. Closing this cancels those yet to start."""
    if executor is None:
        for index, trial in enumerate(plan.trials):
            yield index, run(trial, plan.codes, plan.materials[trial.material])
        return
    stranded = []
    with closing(_ended(plan, executor, range(len(plan.trials)))) as ended:
        for index, future in ended:
            if _lost_its_process(executor, future):
                stranded.append(index)
            else:
                yield index, _outcome(future)
    # A dead process takes along the runs that waited for it. Alone, only the guilty one dies again.
    for index in sorted(stranded):
        with _working(executor) as working, closing(_ended(plan, working, [index])) as ended:
            yield index, _outcome(next(ended)[1])


def _ended(plan: Plan, executor: Any, indices: Iterable[int]) -> Ended:
    executor, materials = _shared(executor, plan.materials)
    futures: dict[Future, int] = {}
    try:
        for index in indices:
            trial = plan.trials[index]
            try:
                future = executor.submit(partial(run, trial, plan.codes), materials[trial.material])
            except BrokenExecutor as error:
                future = Future()
                future.set_exception(error)
            futures[future] = index
        for future in as_completed(futures):
            yield futures[future], future
    finally:
        for future in futures:
            future.cancel()


def _lost_its_process(executor: Any, future: Future) -> bool:
    if isinstance(executor, ProcessPoolExecutor):
        return isinstance(_error(future), BrokenExecutor)
    return type(_error(future)).__name__ == "KilledWorker"  # Dask's


def _working(executor: Any) -> AbstractContextManager[Any]:
    """An executor to try again on: Dask replaces a dead worker, but a pool stays broken."""
    if isinstance(executor, ProcessPoolExecutor):
        return ProcessPoolExecutor(1, getattr(executor, "_mp_context", None))
    return nullcontext(executor)


def _error(future: Future) -> BaseException | None:
    return RuntimeError("The run was cancelled.") if future.cancelled() else future.exception()


def _outcome(future: Future) -> Outcome:
    error = _error(future)
    return future.result() if error is None else Outcome(error=explain(error))


def _shared(executor: Any, materials: list[Material]) -> tuple[Any, list[Any]]:
    """The executor and what to pass to it: on a Dask cluster, the materials are sent just once."""
    dask = sys.modules.get("distributed")  # whoever has a Client has imported it
    client = getattr(executor, "_client", executor)  # `get_executor()` offers no other way back
    if not dask or not isinstance(client, dask.Client):
        return executor, materials
    # Not `scatter`: scattered data dies with its worker, but the scheduler keeps a task.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        handles = [client.submit(partial(_same, material), pure=False) for material in materials]
    return client.get_executor(pure=False) if executor is client else executor, handles


def _same(material: Material) -> Material:
    return material
