"""How long labelling and training take, through the API and the command, on one core."""

import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from libsvm import svm as libsvm

from benchmarks.command import HEADER, rate_cells
from benchmarks.labelling import SPG, tests
from benchmarks.table import print_table
from sketch_analyzer import Sketch, read_sketches, write_sketches
from sketch_analyzer.labelling import MAIN, Auto, Labeller, bundled
from sketch_analyzer.labelling.attributes import Features
from sketch_analyzer.labelling.layout import Layout, lines_of
from sketch_analyzer.labelling.scorers import TwoPassScorer
from sketch_analyzer.labelling.svm import STEP


def run(data: Path) -> None:
    print_table("One sketch never seen before, in ms", ["Call", "Median", "99th percentile"], _single(data))
    print_table("Large sketches", ["Strokes", "ms", "Peak MB"], _large(data))
    header = ["Command", "Input", *HEADER, "Sketches a second"]
    print_table("Commands, whole process", header, _commands(data))
    print_table("Training, in seconds", ["Subject", "10 sketches", "50", "650"], _training(data))


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _spread(name: str, seconds: list[float]) -> list[str]:
    return [name, *(f"{1000 * value:.2f}" for value in np.percentile(seconds, [50, 99]))]


def _single(data: Path) -> Iterator[list[str]]:
    sets = {name: tests(data, "spg", name) for name in SPG}
    for method in ("default", "paper"):
        seconds = []
        for name, sketches in sets.items():
            labeller = bundled(name, method)
            labeller.label(Sketch([[(0, 0)]]))  # Loads the model.
            seconds += [_seconds(partial(labeller.label, sketch)) for sketch in sketches]
        yield _spread(f"`Labeller.label`, SPG, {method}", seconds)
    auto = Auto()
    mixed = [sketch for name in MAIN for sketch in tests(data, "parts", name)]
    auto.label_many(mixed[::20])
    yield _spread(
        "`auto`, faces, houses and cars", [_seconds(partial(auto.label, sketch)) for sketch in mixed]
    )
    yield from _first_pass(sets["pig"])


def _first_pass(sketches: list[Sketch]) -> Iterator[list[str]]:
    """Our predictor beside libsvm's, with the same kernel and number of support vectors."""
    scorer = bundled("pig").model.scorer
    assert isinstance(scorer, TwoPassScorer)
    svm = scorer.first
    vectors = svm.kernel.lift(svm.vectors * STEP).astype(float)
    # With a cost this small every row is a support vector.
    parameters = libsvm.svm_parameter(f"-t 1 -d {svm.kernel.degree} -g 1 -c 1e-6 -q")
    libsvm.libsvm.svm_set_print_string_function(parameters.print_func)
    problem = libsvm.svm_problem(np.arange(len(vectors)) % 2, vectors)
    model = libsvm.toPyModel(libsvm.libsvm.svm_train(problem, parameters))
    rows = [Features(Layout.of(lines[None])).rows[0] for lines in lines_of(sketches)]
    yield _spread("First pass alone, pigs, numpy", [_seconds(partial(svm.scores, some)) for some in rows])
    lifted = (svm.kernel.lift((some - svm.mean) * svm.scale).astype(float) for some in rows)
    nodes = ([libsvm.gen_svm_nodearray(row)[0] for row in some] for some in lifted)
    seconds = [
        sum(_seconds(partial(libsvm.libsvm.svm_predict, model, row)) for row in some) for some in nodes
    ]
    yield _spread("First pass alone, pigs, libsvm's predictor", seconds)


def _large(data: Path) -> Iterator[list[object]]:
    labeller = bundled("house")
    strokes = [stroke for sketch in tests(data, "parts", "house") for stroke in sketch.strokes]
    for count in (100, 1000, 10_000):
        sketches = [Sketch(islice(cycle(strokes), start, start + count)) for start in range(0, 500, 100)]
        seconds = np.median([_seconds(partial(labeller.label, sketch)) for sketch in sketches])
        tracemalloc.start()
        labeller.label(sketches[0])
        yield [f"{count:,}", 1000 * float(seconds), tracemalloc.get_traced_memory()[1] / 1e6]
        tracemalloc.stop()


def _commands(data: Path) -> Iterator[list[object]]:
    faces, pigs = tests(data, "spg", "face"), tests(data, "spg", "pig")
    mixed = [sketch for name in MAIN for sketch in tests(data, "parts", name)]
    cases = [
        ("one face", faces, 1, "label"),
        ("10,000 faces", faces, 10_000, "label --jobs 1"),
        ("10,000 faces", faces, 10_000, "label --jobs 1 --subject face"),
        ("10,000 pigs", pigs, 10_000, "label --jobs 1 --subject pig"),
        ("10,000 faces, houses and cars", mixed, 10_000, "label --jobs 1"),
        ("10,000 faces, houses and cars", mixed, 10_000, "label"),
        ("100 pigs", pigs, 100, "evaluate --subject pig"),
        ("1,000 pigs", pigs, 1000, "evaluate --subject pig"),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for name, sketches, count, command in cases:
            file = Path(folder, "sketches.ndjson")
            write_sketches(islice(cycle(sketches), count), file, overwrite=True)
            yield [f"`{command}`", name, *rate_cells(count, *command.split(), file, "--json")]


def _training(data: Path) -> Iterator[list[object]]:
    for name in ("apple", "face", "pig", "ant"):
        sketches = read_sketches(data / f"spg/{name}.train.ndjson")
        yield [
            name,
            *(f"{_seconds(partial(Labeller().fit, sketches[:count])):.2f}" for count in (10, 50, 650)),
        ]
