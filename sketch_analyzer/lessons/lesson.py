"""A drawing task, and what must be in a drawing that fulfils it."""

import unicodedata
from dataclasses import dataclass
from hashlib import blake2b

import msgspec

from sketch_analyzer.errors import SketchError
from sketch_analyzer.lessons.lesson_set import LessonSet
from sketch_analyzer.library.names import tidy
from sketch_analyzer.wording import counted, key, spoken

LONGEST_TASK = 300  # Characters: what fits above the canvas in large type.
MOST_REQUIREMENTS = 20
LARGEST_COUNT = 99


@dataclass(frozen=True, slots=True)
class Requirement:
    """At least `count` of a part of the lesson's subject or, if `thing`, of a whole thing such as a sun."""

    name: str
    count: int = 1
    thing: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", tidy(self.name, "a part"))
        if not 1 <= self.count <= LARGEST_COUNT:
            raise SketchError(f'the count of "{self.name}" must be from 1 to {LARGEST_COUNT}')

    def __str__(self) -> str:
        """`door`, `2 windows`."""
        return spoken(self.name) if self.count == 1 else counted(self.count, spoken(self.name))

    def met_by(self, label: str) -> bool:
        """A left eye is an eye, and one line for the "walls and roof" is both a wall and a roof."""
        return self.name in (label, *plain_names(label))


@dataclass(frozen=True, slots=True)
class Lesson:
    """`subject` is what has the required parts, and None in a lesson that asks only for things.

    `taught` is the teacher's set, if the subject is not bundled. `example` is a PNG picture.
    With `hints`, the pupil's checklist ticks itself.
    """

    title: str
    task: str
    subject: str | None
    requirements: tuple[Requirement, ...]
    hints: bool = True
    example: bytes | None = None
    taught: LessonSet | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", tidy(self.title, "a lesson"))
        object.__setattr__(self, "task", tidy_task(self.task))
        if not 1 <= len(self.requirements) <= MOST_REQUIREMENTS:
            raise SketchError(f"a lesson must ask for 1 to {MOST_REQUIREMENTS} parts or things")
        names = [key(required.name) for required in self.requirements]
        if twice := [name for name in names if names.count(name) > 1]:
            raise SketchError(f'"{twice[0]}" is asked for twice; give it once, with a count')
        if self.subject is None and (self.taught or not all(one.thing for one in self.requirements)):
            raise SketchError("a lesson that asks for parts needs a subject")

    @property
    def key(self) -> str:
        """What hand-ins know their lesson by. Hints, the example and a better set do not change it."""
        asked = [[required.name, required.count] for required in self.requirements]
        summary = msgspec.json.encode([self.title, self.task, self.subject, asked])
        return blake2b(summary, digest_size=8).hexdigest()


def tidy_task(task: str) -> str:
    """The task as it is kept and shown: one line."""
    task = " ".join(task.split())
    if not task:
        raise SketchError("a lesson needs a task, such as: Draw a house with a door")
    if len(task) > LONGEST_TASK:
        raise SketchError(f"a task may have at most {LONGEST_TASK} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in task):
        raise SketchError("the task holds a character that is not text")
    return task


def plain_names(label: str) -> list[str]:
    """What a teacher would call the parts that a label stands for."""
    if label == "walls and roof":
        return ["wall", "roof"]
    return [label.removeprefix("left ").removeprefix("right ")]
