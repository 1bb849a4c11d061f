"""On busy cores, numerical libraries' threads are up to hundreds of times slower than one thread."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from threadpoolctl import ThreadpoolController


@contextmanager
def one_thread() -> Iterator[None]:
    """Holds the BLAS and OpenMP libraries that are loaded by now to one thread. Also a decorator."""
    with _libraries(len(sys.modules)).limit(limits=1):
        yield


def lower_priority(niceness: int) -> None:
    """Has this process give way to the window. `niceness` is Unix's; Windows has only the one step."""
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)


@lru_cache(maxsize=1)
def _libraries(_modules_imported: int) -> ThreadpoolController:
    """Finding them takes milliseconds, so it is done again only after an import."""
    return ThreadpoolController()
