"""Finding what a lesson asks for in a drawing, and knowing when not to be sure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from sketch_analyzer.ink import Array, Group, Sketch, Stroke, bounds
from sketch_analyzer.labelling import BUNDLED, Auto, Labeller, Labelling, Part, bundled
from sketch_analyzer.lessons.finding import part_finding, probability_of, thing_finding
from sketch_analyzer.lessons.hand_in import ink_only
from sketch_analyzer.lessons.lesson import Lesson, Requirement
from sketch_analyzer.lessons.marks import Finding, Mark
from sketch_analyzer.lessons.sizes import bundled_sizes, measured_parts, usual_sizes
from sketch_analyzer.library import Library
from sketch_analyzer.things import features
from sketch_analyzer.things.recogniser import Recogniser
from sketch_analyzer.wording import with_article

MOST_MEASURED = 60  # Of a taught subject's sketches, for the usual sizes of its parts.
# In standard deviations below a part's usual size.
USUAL_WITHIN = 1.5  # Down to here, its confidence stands.
HALVED_BY = 1.0  # Each further step of this size halves it.

# The recogniser's probability that the drawing shows the subject. Between the two, the answer is "unsure".
SURE_SUBJECT, POSSIBLE_SUBJECT = 0.05, 1e-5
PLAINLY_ANOTHER = (
    0.6  # Its probability for some other thing, above which a drawing is no start on the subject.
)

TOUCHING = 0.05  # The widest gap between the boxes of things that touch, as a share of the subject's size.
# Names that the recogniser also gives to a loose part of something larger.
SHAPES = ("circle", "hexagon", "line", "mountain", "octagon", "square", "squiggle", "triangle", "zigzag")


class Checker:
    """Marks drawings against one lesson, by their ink alone.

    The user's own sets play no part, so every computer marks alike.
    """

    def __init__(self, lesson: Lesson, library: Library) -> None:
        self.lesson = lesson
        self._parts = [required for required in lesson.requirements if not required.thing]
        self._things = [required for required in lesson.requirements if required.thing]
        self._labeller: Labeller | None = None
        self._sizes = bundled_sizes().get(lesson.subject or "", {})
        taught = []
        if lesson.taught and lesson.subject:
            self._labeller = lesson.taught.labeller(lesson.subject, library)
            taught.append(self._labeller)
            examples = lesson.taught.sketches[-MOST_MEASURED:]
            self._sizes = usual_sizes((sketch, self._labeller.analyse(sketch)) for sketch in examples)
        elif lesson.subject in BUNDLED and self._parts:
            self._labeller = bundled(lesson.subject)
        self._auto = Auto(taught)
        self._recogniser = Recogniser(
            {one.model.subject: one.model.prototype for one in taught if one.model.prototype}
        )

    def check(self, sketch: Sketch, finished: bool = True) -> Mark:
        return self.check_many([sketch], finished)[0]

    def check_many(self, sketches: Sequence[Sketch], finished: bool = True) -> list[Mark]:
        """In a drawing that is not `finished`, parts count unless it is plainly something else."""
        marks = [Mark(())] * len(sketches)
        if self._parts and self._labeller:
            marks = list(self._by_parts(self._labeller, sketches, finished))
        if self._things:
            scenes = self._auto.label_many(sketches)
            if self.lesson.subject and not self._parts:
                itself = Requirement(self.lesson.subject, thing=True)
                marks = [
                    Mark((), self._doubt(thing_finding(itself, scene.things).found > 0)) for scene in scenes
                ]
            found = ([thing_finding(required, scene.things) for required in self._things] for scene in scenes)
            marks = [
                replace(mark, findings=(*mark.findings, *more))
                for mark, more in zip(marks, found, strict=True)
            ]
        return [self._in_order(mark) for mark in marks]

    def _by_parts(self, labeller: Labeller, sketches: Sequence[Sketch], finished: bool) -> Iterator[Mark]:
        """Parts are counted within one thing, the most complete: two one-eyed faces are not a whole one."""
        labellings = [
            _with_neighbours(labeller, sketch, labelling)
            for sketch, labelling in zip(sketches, labeller.label_many(sketches), strict=True)
        ]
        candidates = [
            [i for i, thing in enumerate(one.things) if thing.subject == labeller.subject]
            for one in labellings
        ]
        inks = [
            [sketch.strokes[index] for index in labelling.things[number].strokes]
            for sketch, labelling, numbers in zip(sketches, labellings, candidates, strict=True)
            for number in numbers
        ]
        probabilities = iter(self._recogniser.probabilities(features(inks)) if inks else ())
        for sketch, labelling, numbers in zip(sketches, labellings, candidates, strict=True):
            marks = [
                self._of_thing(sketch, labelling, number, next(probabilities), finished) for number in numbers
            ]
            yield max(
                marks, key=_completeness, default=Mark(tuple(Finding(one, 0, 0) for one in self._parts))
            )

    def _of_thing(
        self, sketch: Sketch, labelling: Labelling, number: int, probabilities: Array, finished: bool
    ) -> Mark:
        subject = str(self.lesson.subject)
        by_name = dict(zip(self._recogniser.names, probabilities.tolist(), strict=True))
        probability = probability_of(subject, by_name)
        looks_like_a_thing = any(p > PLAINLY_ANOTHER for name, p in by_name.items() if name not in SHAPES)
        parts = [self._weighed(*measured) for measured in measured_parts(sketch, labelling, number)]
        findings = [part_finding(required, sketch, parts, labelling, number) for required in self._parts]
        if (finished or looks_like_a_thing) and probability < POSSIBLE_SUBJECT:
            findings = [replace(finding, found=0, ink=()) for finding in findings]
        return Mark(tuple(findings), self._doubt(probability >= SURE_SUBJECT))

    def _doubt(self, recognised: bool) -> str:
        return "" if recognised else f"may not be {with_article(str(self.lesson.subject))}"

    def _weighed(self, part: Part, measures: Array) -> Part:
        """The part with less confidence, the further it falls short of the usual size."""
        shortfall = self._sizes[part.label].shortfall(measures) if part.label in self._sizes else 0
        return replace(
            part, confidence=part.confidence * 2 ** (-max(shortfall - USUAL_WITHIN, 0) / HALVED_BY)
        )

    def _in_order(self, mark: Mark) -> Mark:
        """With its findings in the lesson's order. What this program cannot look for is marked unsure."""
        found = {finding.required: finding for finding in mark.findings}
        findings = (found.get(one) or Finding(one, 0, one.count) for one in self.lesson.requirements)
        return replace(mark, findings=tuple(findings))


def _with_neighbours(labeller: Labeller, sketch: Sketch, labelling: Labelling) -> Labelling:
    """Labels again, with unnamed ink that touches the subject as part of it: that may be its legs."""
    inks = [[sketch.strokes[index] for index in thing.strokes] for thing in labelling.things]
    groups = {number: list(ink) for number, ink in enumerate(inks)}
    own = [number for number, thing in enumerate(labelling.things) if thing.subject == labeller.subject]
    for number, thing in enumerate(labelling.things):
        if number not in own and thing.subject in (None, *SHAPES):
            for host in [host for host in own if _touch(inks[host], inks[number])][:1]:
                groups[host] += groups.pop(number)
    if len(groups) == len(inks):
        return labelling
    things = [
        Group(tuple(stroke.id for stroke in ink), labeller.subject if number in own else None)
        for number, ink in groups.items()
    ]
    return labeller.analyse(replace(ink_only(sketch), things=tuple(things)))


def _touch(ink: Sequence[Stroke], other: Sequence[Stroke]) -> bool:
    (low, high), (other_low, other_high) = bounds(ink), bounds(other)
    return bool(np.maximum(low - other_high, other_low - high).max() <= TOUCHING * (high - low).max())


def _completeness(mark: Mark) -> tuple[bool, int, int]:
    wanted = [(finding, finding.required.count) for finding in mark.findings]
    return (
        not mark.doubt,
        sum(min(finding.found, count) for finding, count in wanted),
        sum(min(finding.possible, count) for finding, count in wanted),
    )
