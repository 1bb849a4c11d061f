"""How long authorship takes, with a class and with a school, through the API and the command."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.table import print_table
from sketch_analyzer import AuthorRecognizer, Sketch, Verifier, read_sketches, write_sketches
from training_sets.train.authorship import people_of

PEOPLE = (10, 300)  # Each has 8 drawings.


def run(data: Path) -> None:
    everyone = read_sketches(data / "authors/canvas.train.ndjson")
    groups = [people_of(everyone, slice(count)) for count in PEOPLE]
    header = ["Job", *(f"{count} people" for count in PEOPLE)]
    for title, measure in (("API (ms", through_api), ("command (seconds", through_command)):
        columns = [dict(measure(group)) for group in groups]
        rows = ([job, *(column[job] for column in columns)] for job in columns[0])
        print_table(f"Authorship through the {title} of processor time)", header, rows)


def through_api(sketches: list[Sketch]) -> Iterator[tuple[str, float]]:
    AuthorRecognizer().fit(sketches[:2])  # Imports and the shipped metrics are not timed.
    recognizer = AuthorRecognizer()
    yield "Enrol everyone", milliseconds(partial(recognizer.fit, sketches[:-1]))
    yield "Enrol one more drawing", milliseconds(partial(recognizer.fit, sketches))
    strokes = [stroke for each in sketches[:40] for stroke in each.strokes][:100]
    updates = [milliseconds(partial(recognizer.identify, Sketch(strokes[:count]))) for count in range(1, 101)]
    yield "Identify after the 10th stroke", median(updates[5:15])
    yield "Identify after the 100th stroke", median(updates[-10:])
    verifier = Verifier().fit(sketches[:8], sketches[8:80])
    yield "Verify", median(milliseconds(partial(verifier.verify, each)) for each in sketches[-20:])


def through_command(sketches: list[Sketch]) -> Iterator[tuple[str, float]]:
    with TemporaryDirectory() as folder:
        everyone, one = Path(folder, "everyone.ndjson"), Path(folder, "one.ndjson")
        write_sketches(sketches[:-1], everyone)
        write_sketches(sketches[-1:], one)
        name, author = str(sketches[-1].author), partial(seconds, Path(folder, "home"))
        yield "`author import`", author("import", everyone)
        yield "`author enrol`, one drawing", author("enrol", name, one)
        yield "`author identify`", author("identify", one)
        yield "`author verify`", author("verify", one, "--author", name)
        yield "`author evaluate`", author("evaluate")
        yield "`author evaluate --studies`", author("evaluate", "--studies")


def milliseconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)


def seconds(home: Path, *arguments: object) -> float:
    """The processor time of one `author` command, on the library in `home`."""
    command = [sys.executable, "-m", "sketch_analyzer", "author", *map(str, arguments)]
    before = os.times()
    subprocess.run(
        command, env=os.environ | {"SKETCH_ANALYZER_HOME": str(home)}, check=True, capture_output=True
    )
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system
