"""Spreading work over processes, in order and in constant memory. They never outlive the command."""

import multiprocessing
import os
import pickle
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import Any, TypeVar

import click

from sketch_analyzer.processes import start_worker

Task = TypeVar("Task")
Result = TypeVar("Result")

TASKS_AHEAD = 3  # For each process.
MOST_ON_WINDOWS = 61  # Processes. Python refuses a larger pool there.
MOST_UNASKED = 4  # Processes, unless the user gives a number. Each needs its own memory.
ALONE_SECONDS = 0.7  # Work that takes less would not repay starting them.
# A forked process has the models at once, but only Linux forks safely.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"

_work: Callable[[Any], Any]  # In a worker, what it does with each task.


def in_order(work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int | None) -> Iterator[Result]:
    """What `work` makes of each task, in `jobs` processes. -1 is one a core, -2 one fewer, and so on.

    With None, this process starts alone, and others take over if the work turns out to be long.
    """
    if jobs is None:
        tasks, deadline = iter(tasks), time.monotonic() + ALONE_SECONDS
        jobs = 1
        for task in tasks:
            yield work(task)
            if time.monotonic() > deadline:
                waiting = list(islice(tasks, min(os.cpu_count() or 1, MOST_UNASKED)))
                tasks, jobs = chain(waiting, tasks), max(len(waiting), 1)
                break
    if jobs < 0:
        jobs = max(1, (os.cpu_count() or 1) + 1 + jobs)
    if sys.platform == "win32":
        jobs = min(jobs, MOST_ON_WINDOWS)
    if jobs == 1:
        yield from map(work, tasks)
        return
    # Unpickling imports for seconds. It must wait until the worker has been told to ignore Ctrl+C.
    sent = work if START_METHOD == "fork" else pickle.dumps(work)
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context(START_METHOD), _start, (sent,))
    running: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            running.append(pool.submit(_do, task))
            if len(running) > TASKS_AHEAD * jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BrokenExecutor as error:
        for worker in multiprocessing.active_children():  # The pool waits forever for one that was starting.
            worker.kill()
        raise click.ClickException(
            f"one of {jobs} processes was ended, perhaps for lack of memory"
        ) from error
    finally:
        pool.shutdown(wait=not running, cancel_futures=True)


def _start(work: Callable[[Any], Any] | bytes) -> None:
    global _work
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if parent := multiprocessing.parent_process():
        start_worker(parent.sentinel)
    _work = pickle.loads(work) if isinstance(work, bytes) else work


def _do(task: object) -> Any:
    return _work(task)
