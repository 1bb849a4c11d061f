"""Turning what a teacher asks for into a lesson."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sketch_analyzer.errors import SketchError
from sketch_analyzer.labelling import BUNDLED, OTHER, bundled
from sketch_analyzer.lessons.lesson import LONGEST_TASK, Lesson, Requirement, plain_names
from sketch_analyzer.lessons.lesson_set import LessonSet
from sketch_analyzer.library import Library, TrainingSet, read_set_contents
from sketch_analyzer.library.names import tidy
from sketch_analyzer.library.subjects import find_subject
from sketch_analyzer.things import known_subjects
from sketch_analyzer.wording import matching, sentence, suggestion, with_article

# The recogniser knows these when they are drawn alone, but would never find them on a dog or a bicycle.
USUALLY_PARTS = {
    "arm", "beard", "door", "ear", "elbow", "eye", "eyeglasses", "feather", "finger", "foot", "hand", "knee",
    "leaf", "leg", "moustache", "mouth", "nose", "toe", "tooth", "wheel",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class LessonSubject:
    """What a lesson is about, with the `labels` that its parts can get. A scene has no `name`."""

    name: str | None = None
    labels: tuple[str, ...] = ()
    taught: LessonSet | None = None

    @classmethod
    def named(cls, name: str, library: Library) -> "LessonSubject":
        """One of the user's sets, a known subject, a labelled file, or "auto" for a scene."""
        match find_subject(name, library.sets, known_subjects()):
            case TrainingSet() as own:
                taught = LessonSet.of_set(own)
                return cls(own.name, tuple(taught.learned()), taught)
            case "auto":
                return cls()
            case str(known):
                return cls(known, bundled(known).names if known in BUNDLED else ())
            case path:
                contents = read_set_contents(path)
        word = contents.name or next((sketch.word for sketch in contents.sketches if sketch.word), "drawing")
        try:
            taught = LessonSet.of_contents(contents)
        except SketchError as error:
            raise SketchError(f"{name}: {error}") from error
        return cls(tidy(word, "a subject"), tuple(taught.learned()), taught)

    @classmethod
    def of(cls, lesson: Lesson) -> "LessonSubject":
        if lesson.taught:
            return cls(lesson.subject, tuple(lesson.taught.learned()), lesson.taught)
        return cls(lesson.subject, bundled(lesson.subject).names if lesson.subject in BUNDLED else ())

    @property
    def usual_title(self) -> str:
        """`A house`."""
        return sentence(with_article(self.name or "picture"))

    def usual_task(self, required: Sequence[Requirement]) -> str:
        """`Draw a house with a door and 2 windows.`"""
        asked = [str(one) if one.count > 1 else with_article(one.name) for one in required]
        listed = " and ".join(filter(None, [", ".join(asked[:-1]), *asked[-1:]]))
        return f"Draw {with_article(self.name or 'picture')}{f' with {listed}' if listed else ''}."[
            :LONGEST_TASK
        ]

    @property
    def parts(self) -> list[str]:
        """The parts to offer a teacher: `eye`, and not the left and the right one."""
        return list(
            dict.fromkeys(name for label in self.labels if label != OTHER for name in plain_names(label))
        )

    def requirement(self, name: str, count: int = 1) -> Requirement:
        """A part of the subject if it has one of this name, and otherwise a thing."""
        if part := matching(name, {*self.parts, *self.labels} - {OTHER}):
            return Requirement(part, count)
        thing = matching(name, [*known_subjects(), *filter(None, [self.name])])
        if self.name and thing != self.name and thing in USUALLY_PARTS:
            raise SketchError(
                f'it does not know "{thing}" as a part of "{self.name}": teach it that in a set'
            )
        if thing:
            return Requirement(thing, count, thing=True)
        if not self.name and (owners := [one for one in BUNDLED if matching(name, _bundled_parts(one))]):
            raise SketchError(f'"{name}" is a part, so the lesson needs a subject, such as "{owners[0]}"')
        if not self.parts:
            raise SketchError(
                f'"{name}" is no thing that can be recognised{suggestion(name, known_subjects())}'
            )
        raise SketchError(
            f'"{name}" is no part of "{self.name}" and no thing that can be recognised; '
            f"the parts are {', '.join(self.parts)}"
        )

    def lesson(
        self,
        title: str,
        task: str,
        required: Iterable[Requirement],
        hints: bool = True,
        example: bytes | None = None,
    ) -> Lesson:
        """With nothing `required`, the lesson asks for the subject itself."""
        requirements = tuple(required) or ((Requirement(self.name, thing=True),) if self.name else ())
        return Lesson(title, task, self.name, requirements, hints, example, self.taught)


def _bundled_parts(subject: str) -> list[str]:
    return LessonSubject(subject, bundled(subject).names).parts
