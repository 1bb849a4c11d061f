"""How well `auto` finds and names the things in a picture, on test splits."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.labelling import SPG, tests
from benchmarks.table import print_table
from sketch_analyzer import Labeller, Sketch, read_sketches
from sketch_analyzer.labelling import MAIN, Auto
from sketch_analyzer.labelling.evaluation import sample, shuffled_overlap
from sketch_analyzer.labelling.measures import accuracy, main_thing, scene_scores, thing_scores
from sketch_analyzer.things import known_subjects, subject_of
from training_sets.augment.arranging import arranged

KIN = {*MAIN, "beard", "goatee", "the mona lisa", "barn", "church", "hospital", "van", "truck", "bus"}
KIN |= {"school bus", "pickup truck", "police car", "firetruck", "ambulance"}
TAUGHT = ("pig", "cactus", "backpack", "candle")


def run(data: Path) -> None:
    auto, things = Auto(), read_sketches(data / "things/test.ndjson.gz")
    scenes = {name: tests(data, "scenes", name.lower()) for name in ("FrISS", "CBSC")}
    print_table("Lone drawings", ["Measure", "%"], _lone(auto, data, things))
    header = [
        "Scenes",
        "Whole",
        "Overlap",
        "Shuffled",
        "Strokes named",
        "Whole, live",
        "Finished things renamed",
    ]
    print_table("Scenes", header, ([name, *_scenes(auto, each)] for name, each in scenes.items()))
    header = ["A set of ten", "Found", "Other things taken for it", "Ink beside it given its labels"]
    print_table("Taught subjects", header, _taught(data, things[::5]))


def _lone(auto: Auto, data: Path, things: list[Sketch]) -> Iterator[list[object]]:
    def found(subject: str, sketches: Sequence[Sketch]) -> list[bool]:
        return [main_thing(answer).subject == subject for answer in auto.label_many(sketches)]

    answers = auto.label_many(things)
    scores = thing_scores(things, answers)
    yield ["345 subjects: first guess", 100 * scores.first_guess]
    yield ["In five guesses", 100 * scores.in_five]
    yield ["Named", 100 * scores.named]
    yield ["Right when named", 100 * scores.right_when_named]
    others = [
        answer for sketch, answer in zip(things, answers, strict=True) if subject_of(sketch.word) not in KIN
    ]
    yield [
        "Other things called face, house or car",
        100 * fmean(main_thing(a).subject in MAIN for a in others),
    ]
    parts = {name: tests(data, "parts", name) for name in MAIN}
    yield ["Faces, houses and cars found", 100 * fmean(f for name in MAIN for f in found(name, parts[name]))]
    begun = {name: [s.select(range((len(s.strokes) + 1) // 2)) for s in parts[name]] for name in MAIN}
    yield ["After half their strokes", 100 * fmean(f for name in MAIN for f in found(name, begun[name]))]
    houses = [sketch for sketch in tests(data, "authors", "canvas") if sketch.word == "house"]
    yield ["Every house of `authors/canvas`, found", 100 * fmean(found("house", houses))]
    spg = (tests(data, "spg", name) for name in SPG)
    yield ["SPG's strokes, with no subject told", 100 * fmean(accuracy(s, auto.label_many(s)) for s in spg)]
    rng, pool = np.random.default_rng(0), [sketch for each in parts.values() for sketch in each]
    pairs = [
        _side_by_side(*sample(pool, 2, seed), things[rng.integers(len(things))], rng) for seed in range(200)
    ]
    yield ["Strokes of two side by side, under a third thing", 100 * accuracy(pairs, auto.label_many(pairs))]


def _side_by_side(left: Sketch, right: Sketch, above: Sketch, rng: np.random.Generator) -> Sketch:
    size, gap = rng.uniform(200, 400), rng.uniform(15, 100)
    third = (above, rng.uniform(100, 500), -gap - 180, 180)
    return arranged([(left, 0, 0, 400), (right, 400 + gap, 400 - size, size), third])


def _scenes(auto: Auto, scenes: list[Sketch]) -> list[float]:
    scores = scene_scores(scenes, auto.label_many(scenes), known_subjects())
    last, renamed = [], []
    for scene in scenes:
        answer, index, finished = None, scene.index_by_id(), {}
        ends = {max(index[id] for id in thing.stroke_ids) for thing in scene.things}
        for end in range(len(scene.strokes)):
            answer = auto.label(scene.select(range(end + 1)), previous=answer)
            thing = next(thing for thing in answer.things if end in thing.strokes)
            if end in ends and thing.subject:
                finished[thing.strokes[0]] = thing.subject
        now = {stroke: thing.subject for thing in answer.things for stroke in thing.strokes}
        renamed += [now[stroke] != subject for stroke, subject in finished.items()]
        last.append(answer)
    live = scene_scores(scenes, last, ()).whole
    shares = (
        scores.whole,
        scores.overlap,
        shuffled_overlap(auto, scenes),
        scores.strokes_named,
        live,
        fmean(renamed),
    )
    return [100 * share for share in shares]


def _taught(data: Path, things: list[Sketch]) -> Iterator[list[object]]:
    sets = {
        name: (sample(read_sketches(data / f"spg/{name}.train.ndjson"), 10, 0), tests(data, "spg", name))
        for name in TAUGHT
    }
    letters = read_sketches(data / "authors/timed-korean.ndjson")
    letter = [
        each.with_labels(["line"] * len(each.strokes)) for each in letters if each.word == letters[-1].word
    ]
    for name, (examples, own) in (sets | {"a Korean letter": (letter[:10], letter[10:])}).items():
        auto, others = (
            Auto([Labeller().fit(examples, subject="taught")]),
            [each for each in things if each.word != name],
        )
        found, taken = (
            [main_thing(a).subject == "taught" for a in auto.label_many(s)] for s in (own, others)
        )
        pairs = [
            arranged([(one, 0, 0, 400), (two, 440, 100, 250)])
            for one, two in zip(own, others[::13], strict=False)
        ]
        beside = [
            fmean(
                any(index in thing.strokes for thing in answer.things if thing.subject == "taught")
                and answer.labels[index] is not None
                for index in range(len(sketch.strokes), len(answer.labels))
            )
            for sketch, answer in zip(own, auto.label_many(pairs), strict=False)
        ]
        yield [name, 100 * fmean(found), 100 * fmean(taken), 100 * fmean(beside)]
