"""One model's life behind the dashboard: a thread that prepares it, and one that trains it."""

import math
import time
from collections.abc import Callable
from threading import Event, Lock, Thread

from w2v_viz.api.live.gauges import Gauges
from w2v_viz.api.live.plan import BUILT_IN, Plan
from w2v_viz.api.model import Model
from w2v_viz.api.training import training
from w2v_viz.engine.trainer import Run
from w2v_viz.errors import InputError
from w2v_viz.scenes.live.readings import Progress, State
from w2v_viz.text.builtin import builtin
from w2v_viz.text.corpus import Corpus
from w2v_viz.text.reading import read

RECENT = 15  # reports, a tenth of a second apart, that the speed is measured over


class _Stopped(Exception):
    """Ends a thread of a session that was stopped."""


class Session:
    """Prepares at once, and trains after `begin`. Its threads never touch a widget."""

    def __init__(self, plan: Plan, pace: float, corpus: Corpus | None = None) -> None:
        self.plan, self.corpus, self.tokens = plan, corpus, 0
        self.gauges: Gauges | None = None  # once it is prepared
        self.run: Run | None = None
        self.error: Exception | None = None
        self.begun = self.stopped = False
        self.expires = math.inf  # the time.monotonic() at which it stops by itself
        self.prepared, self._ended = Event(), Event()
        self._lock = Lock()
        self._pace, self._paused = pace, False
        self._first_break: tuple[int, str] | None = None  # set before there is a run
        self._laps: list[tuple[float, int]] = []  # recent (seconds, positions), without pauses
        self._seconds = 0.0
        self._last = 0.0, 0, False  # the last report's time and position, and whether it was paused
        self._threads: list[Thread] = []
        self._spawn(self._prepare, self.prepared)

    @property
    def state(self) -> State:
        run, ended = self.run, self._ended.is_set()
        if self.error:
            return "failed"
        if ended and run and run.done == run.total:
            return "finished"
        if self.stopped:
            return "stopped"
        if not self.prepared.is_set():
            return "reading"
        if not self.begun:
            return "ready"
        return "break" if run and run.hit else "paused" if self._paused else "running"

    @property
    def model(self) -> Model:
        """Waits until there is one."""
        self.prepared.wait()
        if self.error or not self.gauges:
            raise self.error or InputError("There is no model: it was stopped while reading.")
        return self.gauges.model

    @property
    def awaited(self) -> tuple[int, str] | None:
        """The word and role to break on, until the run has met them."""
        return self.run.break_on if self.run else self._first_break

    def begin(self) -> None:
        self.begun = True
        self._spawn(self._train, self._ended)

    def pause(self) -> None:
        """Returns once no weight changes any more."""
        with self._lock:
            self._paused = self.begun
            if run := self.run:
                run.pause()
                with run.at_rest():
                    pass

    def resume(self) -> None:
        with self._lock:
            self._paused = False
            if self.run:
                self.run.resume()

    def break_on(self, target: tuple[int, str] | None) -> None:
        with self._lock:
            self._first_break = target
            if self.run:
                self.run.break_on = target

    def set_pace(self, pace: float) -> None:
        with self._lock:
            self._pace = pace
            self._laps = []
            if self.run:
                self._slow(self.run)

    def stop(self) -> None:
        """Returns once no thread is left."""
        with self._lock:
            self.stopped = True
            if self.run:
                self.run.stop()
        for thread in self._threads:
            thread.join()

    def settle(self) -> None:
        """Wait for the threads that are about to end, and for workers that are about to rest."""
        state = self.state
        if state in ("ready", "finished", "stopped", "failed"):
            for thread in self._threads:
                thread.join()
        elif state == "break":
            self.pause()

    def progress(self) -> Progress:
        settings, run, corpus = self.plan.settings, self.run, self.corpus
        assert corpus
        done, ended = run.done if run else 0, self._ended.is_set()
        if run and (hit := run.hit):  # within a job, which `done` does not count yet
            done = max(done, hit.epoch * corpus.size + hit.turn)
        share = done / run.total if run else 0
        laps = [(self._seconds, run.done)] if ended and run else self._laps
        seconds, positions = sum(lap[0] for lap in laps), sum(lap[1] for lap in laps)
        rate = positions / seconds if seconds else 0
        return Progress(
            epochs=settings.epochs,
            share=share,
            alpha=settings.alpha - share * (settings.alpha - settings.min_alpha),
            curve=run.curve if run else [],
            seconds=self._seconds,
            speed=rate * corpus.tokens / corpus.size,
            left=(run.total - run.done) / rate if run and rate else None,
            slowed=self._pace < math.inf,
        )

    def _spawn(self, task: Callable[[], None], done: Event) -> None:
        def guarded() -> None:
            try:
                task()
            except _Stopped:
                pass
            except Exception as error:
                self.error = error
            finally:
                done.set()

        thread = Thread(target=guarded, name="w2v_viz live", daemon=True)
        thread.start()
        self._threads.append(thread)

    def _prepare(self) -> None:
        plan, options = self.plan, self.plan.settings.reading
        if self.corpus is None:
            options["progress"] = self._count
            self.corpus = builtin(BUILT_IN) if plan.source is None else read(plan.source, **options)
        self.tokens = self.corpus.tokens
        self.gauges = Gauges(Model(self.corpus, **plan.given), self._check)

    def _count(self, tokens: int) -> None:
        self.tokens += tokens
        self._check()

    def _check(self) -> None:
        if time.monotonic() > self.expires:
            self.stopped = True
        if self.stopped:
            raise _Stopped

    def _train(self) -> None:
        self.prepared.wait()
        if not self.gauges:
            return
        with training(self.gauges.model, watch=self.plan.watch) as run:
            with self._lock:
                self._check()
                run.break_on = self._first_break
                self._slow(run)
                if self._paused:
                    run.pause()
                self.run = run
            self._last = time.perf_counter(), 0, run.is_paused
            run.finish(lambda: self._lap(run))

    def _slow(self, run: Run) -> None:
        positions = self._pace * run.corpus.size / run.corpus.tokens  # line ends count too
        run.pace = positions if positions < math.inf else None

    def _lap(self, run: Run) -> None:
        then, done, was_paused = self._last
        self._last = now, reached, _ = time.perf_counter(), run.done, run.is_paused
        if reached > done or not (was_paused or run.is_paused):
            self._laps = [*self._laps[1 - RECENT :], (now - then, reached - done)]
            self._seconds += now - then
        self._check()
