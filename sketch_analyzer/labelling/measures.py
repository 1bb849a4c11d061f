"""How right some answers are: their labels, their names for lone drawings, and their things in scenes.

Each function takes sketches that hold the truth, and an answer for each. Every share is from 0 to 1.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling.result import OTHER, Labelling, Thing
from sketch_analyzer.things import subject_of
from sketch_analyzer.wording import key

# An answer may be finer than the truth, unless the sketches use that finer label themselves.
FINER: dict[str, set[str | None]] = {
    "chimney": {"smoke"},
    OTHER: {"smoke", "path", "step", None},
    "mouth": {"teeth", "tongue"},
    "hair": {"hat", "beard"},
    "moustache": {"beard"},
    "head": {"neck", "beard"},
}
# A true label that names several of ours, any of which is right.
EITHER: dict[str, set[str | None]] = {
    "walls and roof": {"wall", "roof"},
    "eye or eyebrow": {"eye", "eyebrow", "left eye", "right eye", "left eyebrow", "right eyebrow"},
}


@dataclass(frozen=True, slots=True)
class JudgedStroke:
    """A labelled stroke, by its index, with the label that it was `given`."""

    stroke: int
    label: str
    given: str | None
    right: bool


@dataclass(frozen=True, slots=True)
class ThingScores:
    """Of lone drawings, each judged by the thing found in it that has the most strokes."""

    drawings: int
    first_guess: float
    in_five: float
    named: float  # The rest were answered "I don't know".
    right_when_named: float | None  # None if none was named.


@dataclass(frozen=True, slots=True)
class SceneScores:
    """`whole` and `overlap` are averaged over a scene's things, then over scenes."""

    scenes: int
    whole: float  # Things that were found with exactly their strokes.
    overlap: float  # A thing's best intersection over union, in strokes, with one found.
    strokes_named: float | None  # Whose thing's first guess is right. None if no thing's subject is known.
    shuffled: float | None = None  # The overlap when the strokes come in random order.


def true_labels(sketch: Sketch) -> list[str | None]:
    """Each stroke's label. One that has only labelled spans has the label of most of their length."""
    lengths: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for span in sketch.spans:
        if span.label is not None:
            lengths[span.stroke_id][span.label] += span.end - span.start
    longest = {id: max(labels, key=labels.__getitem__) for id, labels in lengths.items()}
    pairs = zip(sketch.strokes, sketch.labels, strict=True)
    return [longest.get(stroke.id) if label is None else label for stroke, label in pairs]


def judge(sketches: Iterable[Sketch], answers: Iterable[Labelling]) -> list[list[JudgedStroke]]:
    """Each sketch's labelled strokes. No answer is wrong; case and spacing make no difference."""
    sketches = list(sketches)
    used = {label: key(label) for label in {label for sketch in sketches for label in sketch.used_labels()}}
    accepted = {
        label: {plain} | EITHER.get(plain, set()) | FINER.get(plain, set()).difference(used.values())
        for label, plain in used.items()
    }
    return [
        [
            JudgedStroke(index, label, given, (given and key(given)) in accepted[label])
            for index, (label, given) in enumerate(zip(true_labels(sketch), answer.labels, strict=True))
            if label is not None
        ]
        for sketch, answer in zip(sketches, answers, strict=True)
    ]


def accuracy(sketches: Iterable[Sketch], answers: Iterable[Labelling]) -> float:
    """The share of a sketch's labelled strokes that get the right label, averaged over sketches."""
    shares = [fmean(stroke.right for stroke in judged) for judged in judge(sketches, answers) if judged]
    if not shares:
        raise SketchError("there is nothing to score: no stroke has a label")
    return fmean(shares)


def confusions(sketches: Iterable[Sketch], answers: Iterable[Labelling]) -> Counter[tuple[str, str | None]]:
    """How many strokes of each true label got each wrong one."""
    strokes = (stroke for judged in judge(sketches, answers) for stroke in judged)
    return Counter((stroke.label, stroke.given) for stroke in strokes if not stroke.right)


def subject_key(name: str | None) -> str:
    """What is compared of a subject's name: "Alarm clock" is `alarm_clock`, and a smiley is a face."""
    return subject_of(key(name or ""))


def main_thing(answer: Labelling) -> Thing:
    """The thing that has the most strokes; for a drawing with none, one with no name."""
    return max(answer.things, key=lambda thing: len(thing.strokes), default=Thing(None, 0, [], []))


def thing_scores(sketches: Sequence[Sketch], answers: Sequence[Labelling]) -> ThingScores:
    """For one or more drawings, each of the one subject that its `word` names."""
    pairs = [
        (subject_key(sketch.word), main_thing(answer))
        for sketch, answer in zip(sketches, answers, strict=True)
    ]
    named = [subject_key(thing.subject) == word for word, thing in pairs if thing.subject]
    return ThingScores(
        len(pairs),
        first_guess=fmean(word in map(subject_key, thing.guesses[:1]) for word, thing in pairs),
        in_five=fmean(word in map(subject_key, thing.guesses[:5]) for word, thing in pairs),
        named=len(named) / len(pairs),
        right_when_named=fmean(named) if named else None,
    )


def scene_scores(
    scenes: Sequence[Sketch], answers: Sequence[Labelling], known: Collection[str]
) -> SceneScores:
    """For one or more sketches that have `things`. Only the `known` subjects count in `strokes_named`."""
    known = set(map(subject_key, known))
    overlaps, named = [], []
    for scene, answer in zip(scenes, answers, strict=True):
        index = scene.index_by_id()
        found = {stroke: number for number, thing in enumerate(answer.things) for stroke in thing.strokes}
        guesses = [subject_key(next(iter(thing.guesses), None)) for thing in answer.things]
        best = []
        for thing in scene.things:
            numbers = [found.get(index[id]) for id in thing.stroke_ids]
            shared = Counter(number for number in numbers if number is not None)
            unions = {
                number: len(numbers) + len(answer.things[number].strokes) - n for number, n in shared.items()
            }
            best.append(max((shared[number] / union for number, union in unions.items()), default=0))
            if (subject := subject_key(thing.subject)) in known:
                named += [number is not None and guesses[number] == subject for number in numbers]
        overlaps.append(best)
    return SceneScores(
        len(scenes),
        whole=fmean(fmean(overlap == 1 for overlap in best) for best in overlaps),
        overlap=fmean(map(fmean, overlaps)),
        strokes_named=fmean(named) if named else None,
    )
