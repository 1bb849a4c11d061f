"""The library: how fast it saves and pages, and how well and how fast a set learns."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from benchmarks.table import print_table
from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.ink import bounds
from sketch_analyzer.labelling import bundled, evaluation, parts_of
from sketch_analyzer.library import Library, TrainingSet
from sketch_analyzer.library.assessment import assess, cached_assessment
from sketch_analyzer.library.learning import cached_labeller, labeller_of, train
from sketch_analyzer.library.people_files import by_person
from sketch_analyzer.library.styles import styles_of
from training_sets.generator import generate

DRAWS = 3  # Of ten sketches each, from the start of the training file.
Rows = Iterator[Sequence[object]]


def run(data: Path) -> None:
    with TemporaryDirectory() as folder:
        homes = (Library(Path(folder, str(number))) for number in range(1000))
        print_table("Storage, in ms", ["Action", "Usual", "Large"], storage(homes))
        header = ["Drawings under Recent", "File, MB", "Start, ms", "Read a page of 40, ms"]
        print_table("Recent", header, recent(data, next(homes)))
        header = ["Enrolled drawings", "File, MB", "First start, ms", "Later starts, ms"]
        print_table("Reading the enrolled drawings with their styles", header, enrolled(data, homes))
        print_table(
            "From adding a sketch to a new model, in ms of processor time",
            ["Set", "10 sketches", "50", "500", "Assessing 10", "50"],
            retraining(data, homes),
        )
        print_table(
            "Ten sketches teach a based-on set a new label",
            ["Base", "New label", "New label right", "Old labels: base", "Old labels: set"],
            new_labels(data, homes),
        )
        print_table(
            "Suspect sketches",
            ["Sketches in the set", "Mislabelled and suspected", "Others suspected"],
            suspects(data, homes),
        )


def milliseconds(
    action: Callable[[], object], repeats: int = 1, clock: Callable[[], float] = time.perf_counter
) -> float:
    times = []
    for _ in range(repeats):
        start = clock()
        action()
        times.append(1000 * (clock() - start))
    return median(times)


def taught(library: Library, sketches: Sequence[Sketch], base: str | None = None) -> TrainingSet:
    found = library.sets.create("taught", base)
    found.add(*sketches)
    return found


def storage(homes: Iterator[Library]) -> Rows:
    flowers = generate("flower", 5020)
    usual, large = storage_times(next(homes), flowers, 50, 50), storage_times(next(homes), flowers, 5000, 500)
    return ((action, usual[action], large[action]) for action in usual)


def storage_times(library: Library, flowers: list[Sketch], size: int, strokes: int) -> dict[str, float]:
    ink = Sketch(stroke for flower in flowers[:100] for stroke in flower.strokes).strokes
    library.draft.save(Sketch(ink[:strokes]))
    drafts = iter([Sketch(ink[: strokes + extra]) for extra in range(1, 21)])
    found, later = library.sets.create("flowers"), iter(flowers[size:])
    names = iter(["petal", "a", "a", "b", "b", "c"])
    return {
        "Save the draft after a stroke (50; 500 strokes)": milliseconds(
            lambda: library.draft.save(next(drafts)), 20
        ),
        "Load that draft": milliseconds(library.draft.load, 5),
        "Import a set (50; 5,000 sketches)": milliseconds(lambda: found.add(*flowers[:size])),
        "Open it: list its sketches and count its labels": milliseconds(
            lambda: (found.ids(), found.labels()), 5
        ),
        "Its counts, advice and last assessment": milliseconds(lambda: cached_assessment(found), 5),
        "Read a page of 24 sketches": milliseconds(lambda: found.sketches(range(size - 24, size)), 5),
        "Add a sketch": milliseconds(lambda: found.add(next(later)), 20),
        "Rename a label": milliseconds(lambda: found.rename_label(next(names), next(names)), 3),
        "Merge two labels": milliseconds(lambda: found.merge_labels("leaf", "stem")),
        "Undo that": milliseconds(library.history.undo),
    }


def recent(data: Path, library: Library) -> Rows:
    faces = cycle(read_sketches(data / "formats/quickdraw-raw-face.ndjson"))
    for count in range(1, 3001):
        library.draft.new(next(faces))
        if count in (300, 3000):
            start = milliseconds(lambda: Library(library.path.parent).draft.load(), 5)
            yield count, megabytes(library), start, milliseconds(lambda: library.draft.recent(0, 40), 5)


def enrolled(data: Path, homes: Iterator[Library]) -> Rows:
    def start(folder: Path) -> None:
        authors = Library(folder).authors
        list(styles_of(authors, authors.drawings()))

    drawings = read_sketches(data / "authors/canvas.test.ndjson")
    for count in (80, 800):
        library = next(homes)
        for name, own in by_person(drawings[:count]).items():
            library.authors.enrol(name, own)
        first, later = (round(milliseconds(partial(start, library.path.parent))) for _ in range(2))
        yield count, megabytes(library), first, later


def megabytes(library: Library) -> float:
    return library.path.stat().st_size / 1e6


def retraining(data: Path, homes: Iterator[Library]) -> Rows:
    train(taught(next(homes), generate("flower", 2)))  # The training process has its imports behind it.
    for name, sketches, base in [
        ("pig", read_sketches(data / "spg/pig.train.ndjson"), None),
        ("based on face", read_sketches(data / "parts/face.train.ndjson"), "face"),
    ]:
        sets = [taught(next(homes), sketches[: size - 1], base) for size in (10, 50, 500)]
        actions = [partial(add_and_train, found, sketches[499]) for found in sets]
        actions += [partial(assess, found) for found in sets[:2]]
        yield name, *(round(milliseconds(action, clock=time.process_time)) for action in actions)


def add_and_train(found: TrainingSet, sketch: Sketch) -> None:
    found.add(sketch)
    train(found)
    cached_labeller(found)


def suspects(data: Path, homes: Iterator[Library]) -> Rows:
    """In every fifth sketch, one part is given another of the set's labels."""
    chance = random.Random(0)
    for size in (10, 30):
        spoiled, sound = [], []
        for subject in ("alarm_clock", "ant", "backpack", "duck", "ice_cream"):
            sketches = read_sketches(data / f"spg/{subject}.train.ndjson")[:size]
            names = {label for sketch in sketches for label in sketch.labels if label}
            for index in range(0, size, 5):
                part, labels = chance.choice(parts_of(sketches[index])), sketches[index].labels
                wrong = chance.choice(sorted(names - {part.label}))
                labels = [wrong if stroke in part.strokes else label for stroke, label in enumerate(labels)]
                sketches[index] = sketches[index].with_labels(labels)
            found = taught(next(homes), sketches)
            suspected = {suspect.id for suspect in assess(found).trial.suspects}
            for index, id in enumerate(found.ids()):
                (sound if index % 5 else spoiled).append(id in suspected)
        yield size, f"{sum(spoiled)} of {len(spoiled)}", f"{sum(sound)} of {len(sound)}"


def with_part(sketch: Sketch, part: Sketch, label: str, box: tuple[float, float, float, float]) -> Sketch:
    """The sketch with a part added in a box: left, top, width and height, as shares of the sketch's own."""
    (low, high), (part_low, part_high) = bounds(sketch.strokes), bounds(part.strokes)
    corner, size = low + (high - low) * box[:2], (high - low) * box[2:]
    added = [(stroke.points - part_low) / (part_high - part_low) * size + corner for stroke in part.strokes]
    return Sketch([*sketch.strokes, *added], [*sketch.labels, *[label] * len(added)])


def generated_parts(subject: str, labels: set[str]) -> Iterator[Sketch]:
    for sketch in generate(subject, 300):
        yield sketch.select(index for index, label in enumerate(sketch.labels) if label in labels)


def new_labels(data: Path, homes: Iterator[Library]) -> Rows:
    """Real sketches gain a generated part. The old labels are scored on the test sketches as they were."""
    for base, label, parts, box in [
        ("face", "cap", generated_parts("boat", {"hull"}), (0.05, 0.05, 0.9, -0.3)),
        ("house", "flower", generated_parts("flower", {"centre", "stem", "leaf"}), (1.05, 0.65, 0.15, 0.35)),
        ("car", "sign", generated_parts("fish", {"body"}), (0.4, -0.25, 0.2, 0.25)),
    ]:
        teach, plain = (read_sketches(data / f"parts/{base}.{split}.ndjson") for split in ("train", "test"))
        teach, test = (
            [with_part(sketch, next(parts), label, box) for sketch in sketches]
            for sketches in (teach[: 10 * DRAWS], plain)
        )
        labellers = [labeller_of(taught(next(homes), teach[i::DRAWS], base)) for i in range(DRAWS)]
        new = [one.with_labels(name if name == label else None for name in one.labels) for one in test]
        yield (
            base,
            label,
            100 * mean(evaluation.accuracy(new, labeller.label_many(test)) for labeller in labellers),
            100 * evaluation.accuracy(plain, bundled(base).label_many(plain)),
            100 * mean(evaluation.accuracy(plain, labeller.label_many(plain)) for labeller in labellers),
        )
