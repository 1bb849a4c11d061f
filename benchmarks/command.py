"""What one run of a command costs, as a whole process."""

import json
import subprocess
import sys
from typing import NamedTuple

# A process inherits its parent's peak memory, so a small one starts the command and reports on it.
LAUNCHER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = used.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
print(json.dumps([time.perf_counter() - start, used.ru_utime + used.ru_stime, megabytes, done.stderr]))
"""
HEADER = ["Seconds", "CPU seconds", "Peak MB"]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    errors: str

    def cells(self) -> list[object]:
        return [f"{self.seconds:.2f}", f"{self.cpu_seconds:.2f}", round(self.megabytes)]


def cost_of(*arguments: object) -> Cost:
    command = [sys.executable, "-c", LAUNCHER, sys.executable, "-m", "sketch_analyzer", *map(str, arguments)]
    return Cost(*json.loads(subprocess.run(command, capture_output=True, check=True).stdout))


def rate_cells(sketches: int, *arguments: object) -> list[object]:
    """The cost of a command that must succeed, and its sketches a second. One sketch gets three tries."""
    cost = min(cost_of(*arguments) for _ in range(3 if sketches == 1 else 1))
    assert "Error" not in cost.errors, cost.errors
    return [*cost.cells(), round(sketches / cost.seconds) if sketches > 1 else ""]
