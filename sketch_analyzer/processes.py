"""Setting up a worker process. It must import this, which therefore imports next to nothing."""

import os
import signal
from multiprocessing.connection import Connection, wait
from threading import Thread

from sketch_analyzer.threads import lower_priority

BACKGROUND_NICENESS = 5


def start_worker(parent_alive: Connection | int) -> None:
    """Leaves Ctrl+C to the parent, and ends this process when the parent's end of a pipe closes."""

    def end_with_parent() -> None:
        wait([parent_alive])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()


def start_background_worker(parent_alive: Connection) -> None:
    """The same, for a process that must give way to its parent."""
    start_worker(parent_alive)
    lower_priority(BACKGROUND_NICENESS)
