"""How long enrolling and answering take, with a class and with a school."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.authorship.held_out import HeldOut
from benchmarks.table import print_table
from sketch_analyzer.authorship import AuthorRecognizer
from sketch_analyzer.ink import Sketch
from training_sets.augment.device_noise import resized
from training_sets.train.authorship import people_of


def run(sets: HeldOut) -> None:
    print_table("Speed (ms of processor time)", ["Job", "30 authors", "500 authors"], speed(sets))


def speed(sets: HeldOut) -> Iterator[Sequence[object]]:
    everyone = sets.sketches("canvas.test")
    strokes = [stroke for each in everyone[-40:] for stroke in each.strokes][:100]
    columns = []
    for authors in (30, 500):
        copies = [
            replace(resized(each, 1 + copy / 7), author=f"{each.author} {copy}")
            for copy in range(-(-authors // 100))
            for each in people_of(everyone, slice(authors))
        ]
        recognizer = AuthorRecognizer()
        first, again = (milliseconds(partial(recognizer.fit, some)) for some in (copies[:-1], copies))
        updates = [
            milliseconds(partial(recognizer.identify, Sketch(strokes[:count]))) for count in range(1, 101)
        ]
        columns.append([first, again, float(np.median(updates[5:15])), float(np.median(updates[-10:]))])
    jobs = (
        "Enrol everyone, 8 drawings each",
        "Enrol one more drawing",
        "Answer after the 10th stroke",
        "Answer after the 100th stroke",
    )
    yield from zip(jobs, *columns, strict=True)


def milliseconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)
