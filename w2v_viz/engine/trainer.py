"""A training run: hands out jobs to threads, and lets others pause, watch and stop them.

All of that only decides where batches are cut. So with one worker, it cannot change a result.
"""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import numpy as np

from w2v_viz.engine.batch import Batch
from w2v_viz.engine.sampler import Sampler
from w2v_viz.engine.visits import Visit, examples_with
from w2v_viz.engine.watch import CHECKPOINTS, Watch
from w2v_viz.engine.worker import Job, Worker, diverged

TOKENS_PER_WORKER = 100_000
JOBS_PER_WORKER = 100  # at least, so that the jobs in hand have about the same rate
CURVE_POINTS = 200


class Run:
    """One run over a sampler's corpus. Every method may be called from any thread."""

    def __init__(self, sampler: Sampler, watches: Sequence[Watch] = ()) -> None:
        self.sampler, self.network, self.corpus = sampler, sampler.network, sampler.corpus
        self.watches = watches
        self.workers = count_workers(sampler)
        self.total = sampler.settings.epochs * self.corpus.size  # positions, over all epochs
        self.done = 0
        self.pace: float | None = None  # positions a second at most, to slow a small run down
        self.break_on: tuple[int, str] | None = None  # a word and a role; cleared when it is hit
        self.hit: Visit | None = None  # where the run stands, if `break_on` paused it

        self._jobs = self._plan_jobs()
        self._sums: dict[tuple[int, int], list[float]] = {}  # (epoch, part): loss, examples, done
        self._parts = max(1, CURVE_POINTS // sampler.settings.epochs)
        self._team: list[Worker] = []
        self._ended = threading.Semaphore(0)
        self._error: BaseException | None = None
        self._state = threading.Condition()
        self._busy = self._holds = 0
        self._paused = self._stopping = False
        self._next_job_at = 0.0

    @property
    def losses(self) -> list[float]:
        """The mean loss of an example, in each epoch that has had one."""
        epochs: dict[int, np.ndarray] = {}
        with self._state:
            for (epoch, _), sums in sorted(self._sums.items()):
                epochs[epoch] = epochs.get(epoch, 0) + np.array(sums)
        return [float(loss / examples) for loss, examples, _ in epochs.values()]

    @property
    def curve(self) -> list[tuple[float, float]]:
        """The same in finer parts: (epochs done, mean loss)."""
        with self._state:
            return [(at, loss / examples) for _, (loss, examples, at) in sorted(self._sums.items())]

    @property
    def is_paused(self) -> bool:
        return self._paused

    def finish(self, report: Callable[[], object] = lambda: None) -> None:
        """Run until done or stopped, calling `report` now and then. No thread outlives this."""
        workers = [Worker(self.sampler, self.workers) for _ in range(self.workers)]
        workers[0].warm_up()  # here, where an interrupt can reach the compiler
        self._team = workers
        threads = [
            threading.Thread(target=self._work, args=[worker], name="w2v_viz worker", daemon=True)
            for worker in workers
        ]
        try:
            report()
            for thread in threads:
                thread.start()
            for _ in threads:  # an interrupted Thread.join would lose track of its thread
                while not self._ended.acquire(timeout=0.1):
                    report()
        finally:
            self.stop()
            for thread in threads:
                with suppress(RuntimeError):  # it never started
                    thread.join()
            with self.at_rest():
                self._team = []
            if finite := self.network.is_finite():
                for watch in self.watches:
                    watch.check(self.done / self.corpus.size)
        if self._error:
            raise self._error
        if not finite:
            raise diverged(self.network.settings.alpha)
        report()

    def stop(self) -> None:
        """End the run after the jobs in hand."""
        with self._state:
            self._stopping = True
            self._state.notify_all()

    def pause(self) -> None:
        """Take no more jobs until `resume`."""
        self._paused = True

    def resume(self) -> None:
        with self._state:
            self._paused, self.hit = False, None
            self._state.notify_all()

    @contextmanager
    def at_rest(self) -> Iterator[None]:
        """Inside, no worker writes, and all of their changes are in the network."""
        with self._state:
            self._holds += 1
        try:
            with self._state:
                self._state.wait_for(lambda: not self._busy)
                for worker in self._team:
                    worker.merge()
            yield
        finally:
            with self._state:
                self._holds -= 1
                self._state.notify_all()

    def _plan_jobs(self) -> Iterator[Job]:
        size = self.corpus.size
        share = max(256, self.total // (JOBS_PER_WORKER * self.workers))
        largest = min(self.sampler.job_size, share)
        for epoch in range(self.sampler.settings.epochs):
            # Shuffled pieces learn a little better. One worker keeps the order, to be followed.
            starts, turn = range(0, size, largest), 0
            for start in self.sampler.shuffled(epoch, starts) if self.workers > 1 else starts:
                end, delay = min(size, start + largest), turn - start
                while start < end:
                    stop = min(end, start + 1 + int(self.pace / 20)) if self.pace else end
                    yield Job(epoch, start, stop, delay)
                    start, turn = stop, stop + delay

    def _work(self, worker: Worker) -> None:
        try:
            while job := self._take_job():
                try:
                    self._do(worker, job)
                finally:
                    self._end_job(worker, job)
        except BaseException as error:
            self._error = self._error or error
            self.stop()
        finally:
            self._ended.release()

    def _wait_for_turn(self) -> None:
        self._state.wait_for(lambda: self._stopping or not (self._paused or self._holds))

    def _take_job(self) -> Job | None:
        with self._state:
            while not self._stopping and (early := self._next_job_at - time.monotonic()) > 0:
                self._state.wait(early)
            self._wait_for_turn()
            if self._stopping or (job := next(self._jobs, None)) is None:
                return None
            if pace := self.pace:
                self._next_job_at = time.monotonic() + (job.stop - job.start) / pace
            self._busy += 1
            return job

    def _do(self, worker: Worker, job: Job) -> None:
        batch = worker.sample(job)
        chosen = [(watch, watch.choose(batch)) for watch in self.watches]
        watched = {position for _, positions in chosen for position in positions}

        def next_stop(n: int) -> int | None:
            if n == len(batch.targets):
                return None
            stops = [*watched, *self._breaks(batch)]
            return min((at for at in stops if at >= batch.positions[n]), default=None)

        for visit in worker.train(batch, next_stop):
            for watch, positions in chosen:
                for role, number in positions.get(int(visit.batch.positions[0]), ()):
                    watch.record(visit, role, number)
            if self._breaks(visit.batch):
                self._wait_at(visit)

        reached = job.epoch * self.corpus.size + job.turn
        marks = (CHECKPOINTS * (reached + n) // self.total for n in (0, job.stop - job.start))
        if next(marks) < next(marks) < CHECKPOINTS:
            for watch in self.watches:
                watch.check(self._epochs_after(job))

    def _epochs_after(self, job: Job) -> float:
        return job.epoch + (job.stop + job.delay) / self.corpus.size

    def _breaks(self, batch: Batch) -> list[int]:
        """The pivots of a batch that `break_on` applies to."""
        if not (break_on := self.break_on):
            return []
        return batch.positions[examples_with(self.network, batch, *break_on)].tolist()

    def _wait_at(self, visit: Visit) -> None:
        with self._state:
            if self.break_on:  # unless another worker got there first
                self.break_on, self.hit, self._paused = None, visit, True
            self._busy -= 1
            self._state.notify_all()
            self._wait_for_turn()
            self._busy += 1

    def _end_job(self, worker: Worker, job: Job) -> None:
        with self._state:
            if worker.examples:
                part = job.epoch, job.turn * self._parts // self.corpus.size
                loss, examples, at = self._sums.get(part, (0, 0, 0))
                at = max(at, self._epochs_after(job))
                self._sums[part] = [loss + worker.loss, examples + worker.examples, at]
            self.done += job.stop - job.start
            self._busy -= 1
            self._state.notify_all()


def count_workers(sampler: Sampler) -> int:
    """As asked; otherwise one with a seed, or the usable cores if the text can feed them."""
    settings = sampler.settings
    if settings.workers or settings.seed is not None:
        return settings.workers or 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, sampler.corpus.tokens // TOKENS_PER_WORKER))
