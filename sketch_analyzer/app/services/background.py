"""Runs slow work on other threads, and training in another process, so that drawing stays smooth."""

import multiprocessing
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from sketch_analyzer.app.workspace import Workspace
from sketch_analyzer.errors import SketchError
from sketch_analyzer.processes import start_background_worker

T = TypeVar("T")
Failed = Callable[[Exception], object]


@dataclass(frozen=True)
class _Request:
    job: Callable[[], Any]
    done: Callable[[Any], object] | None
    failed: Failed | None
    revision: int | None = None
    saves: bool = False  # Closing waits for it.


class _Queue:
    """Runs one request at a time. A request replaces an unanswered one with the same key."""

    def __init__(
        self, make_executor: Callable[[], Executor], eager: bool = True, drops_replaced: bool = True
    ) -> None:
        self._drops_replaced = drops_replaced  # Otherwise even a request that has been replaced is answered.
        self._eager = eager  # Otherwise a request starts only when `start_next` is called.
        self._make_executor = make_executor
        self._executor: Executor | None = None
        self._waiting: dict[Hashable, _Request] = {}
        self._running: tuple[Hashable, _Request, Future[Any]] | None = None

    @property
    def busy(self) -> bool:
        return self._running is not None or bool(self._waiting)

    @property
    def saving(self) -> bool:
        return any(r.saves for r in [*self._waiting.values(), *([self._running[1]] if self._running else [])])

    def ask(self, key: Hashable, request: _Request) -> None:
        self._waiting[key] = request
        if self._eager:
            self.start_next()

    def answer(self) -> tuple[_Request, Future[Any]] | None:
        """The request that has just finished, unless a later one has replaced it."""
        if self._running is None or not self._running[2].done():
            return None
        key, request, future = self._running
        replaced = self._drops_replaced and key in self._waiting
        self._running = None
        if isinstance(future.exception(), BrokenExecutor):
            self._executor = None
        if self._eager:
            self.start_next()
        return None if replaced else (request, future)

    def close(self) -> None:
        self._waiting.clear()
        if self._executor:
            self._executor.shutdown(wait=False)

    def start_next(self) -> None:
        if self._running is None and self._waiting:
            key = next(iter(self._waiting))
            request = self._waiting.pop(key)
            self._executor = self._executor or self._make_executor()
            try:
                future = self._executor.submit(request.job)
            except BrokenExecutor:  # The process died while it had nothing to do.
                self._executor = self._make_executor()
                future = self._executor.submit(request.job)
            self._running = key, request, future


class Background:
    """Each call returns at once. Of requests with the same `key`, the latest wins.

    `done` gets the job's result, or `failed` its error, on the window's thread, and the window is then
    repainted. Without `failed`, the error is shown as a message.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._alive_reader, self._alive_writer = multiprocessing.Pipe(duplex=False)
        self._analysis = _Queue(partial(ThreadPoolExecutor, 1, "analysis"), eager=False)
        self._painting = _Queue(partial(ThreadPoolExecutor, 1, "painting"), eager=False, drops_replaced=False)
        self._slow = _Queue(partial(ThreadPoolExecutor, 1, "slow"), eager=False)
        self._storage = _Queue(partial(ThreadPoolExecutor, 1, "storage"))
        self._draft = _Queue(partial(ThreadPoolExecutor, 1, "draft"))
        self._process = _Queue(
            lambda: ProcessPoolExecutor(
                1, multiprocessing.get_context("spawn"), start_background_worker, (self._alive_reader,)
            )
        )
        self.closing = False  # A long job may look at this, and stop early.
        self._queues = self._analysis, self._painting, self._slow, self._storage, self._draft, self._process

    @property
    def busy(self) -> bool:
        return any(queue.busy for queue in self._queues)

    @property
    def answering(self) -> bool:
        """Whether an answer is due within moments."""
        return any(queue.busy for queue in self._queues if queue is not self._process)

    @property
    def saving(self) -> bool:
        return any(queue.saving for queue in self._queues)

    def analyse(
        self, key: Hashable, job: Callable[[], T], done: Callable[[T], object], failed: Failed | None = None
    ) -> None:
        """Runs `job` on the analysis thread. Its answer is dropped if the drawing has changed meanwhile."""
        self._analysis.ask(key, _Request(job, done, failed, self._workspace.revision))

    def run(
        self, key: Hashable, job: Callable[[], T], done: Callable[[T], object], failed: Failed | None = None
    ) -> None:
        """Runs `job` on the analysis thread, whatever happens to the drawing."""
        self._analysis.ask(key, _Request(job, done, failed))

    def run_slow(
        self, key: Hashable, job: Callable[[], T], done: Callable[[T], object], failed: Failed | None = None
    ) -> None:
        """As `run`, for work that may take seconds, on a thread where it delays no labelling."""
        self._slow.ask(key, _Request(job, done, failed))

    def paint(self, job: Callable[[], T], done: Callable[[T], object]) -> None:
        """Paints the canvas on a thread of its own, where no analysis delays it."""
        self._painting.ask("canvas", _Request(job, done, None))

    def store(
        self,
        key: Hashable,
        job: Callable[[], T],
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
    ) -> None:
        """Runs work on files, in order, on a thread where it delays no labelling. Closing waits for it."""
        self._storage.ask(key, _Request(job, done, failed, saves=True))

    def store_draft(
        self, key: Hashable, job: Callable[[], T], done: Callable[[T], object], failed: Failed | None = None
    ) -> None:
        """As `store`, for the draft alone, which must never wait for a long export."""
        self._draft.ask(key, _Request(job, done, failed, saves=True))

    def export(self, job: Callable[[], T], done: Callable[[T], object], failed: Failed | None = None) -> None:
        """As `train`, for a job that writes a file. Closing waits for it."""
        self._process.ask(object(), _Request(job, done, failed, saves=True))

    def train(
        self, key: Hashable, job: Callable[[], T], done: Callable[[T], object], failed: Failed | None = None
    ) -> None:
        """Runs `job`, a `partial` of a top-level function, in the training process."""
        self._process.ask(key, _Request(job, done, failed))

    def start_waiting(self) -> None:
        """Called between frames: Python's threads take turns, so work begun earlier would slow the frame."""
        self._analysis.start_next()
        self._painting.start_next()
        self._slow.start_next()

    def start_painting(self) -> None:
        """As `start_waiting`, when nothing else should take turns with the painting."""
        self._painting.start_next()

    def answers(self) -> list[Callable[[], None]]:
        """For each finished request but a painting, the call that hands its outcome over."""
        finished = (queue.answer() for queue in self._queues if queue is not self._painting)
        return [self._delivery(*answer) for answer in finished if answer]

    def painting(self) -> Callable[[], None] | None:
        """The same for a painting, which changes nothing but the canvas."""
        answer = self._painting.answer()
        return self._delivery(*answer) if answer else None

    def close(self) -> None:
        for queue in self._queues:
            queue.close()
        self._alive_writer.close()

    def _delivery(self, request: _Request, future: Future[Any]) -> Callable[[], None]:
        def deliver() -> None:
            if request.revision not in (None, self._workspace.revision):
                return
            try:
                result = future.result()
            except Exception as error:
                stopped = SketchError("Learning was interrupted. Your sketches are safe.")
                cause = stopped if isinstance(error, BrokenExecutor) else error
                if request.failed is None:
                    raise cause from cause.__cause__
                request.failed(cause)
            else:
                if request.done:
                    request.done(result)

        return deliver
