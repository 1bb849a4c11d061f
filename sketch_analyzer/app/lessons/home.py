"""The Lessons tab's first page: lessons to set, classes that were marked, and Play."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from sketch_analyzer.app.lessons.page import LessonsPage
from sketch_analyzer.app.lessons.pictures import example_surface
from sketch_analyzer.app.lessons.widgets import LargeButton, Tile, Tiles
from sketch_analyzer.app.services import Ask, Background
from sketch_analyzer.app.ui import Button, Card, Columns, Gap, MenuItem, Picture, Row, Text, Widget, theme
from sketch_analyzer.app.ui.layout import Stack
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.lessons.file import read_lesson, ready_lessons
from sketch_analyzer.lessons.lesson import Lesson
from sketch_analyzer.library import Library
from sketch_analyzer.library.classes import Role, SchoolClass
from sketch_analyzer.wording import counted

BUTTON_WIDTH = 176  # Layout units.


@dataclass(frozen=True)
class HomeActions:
    """What the first page's buttons do."""

    edit: Callable[[Lesson | None], object]
    mark: Action
    open: Callable[[SchoolClass], object]
    delete: Callable[[int], object]  # A class or a lesson, by its id.
    open_lesson: Action
    play: Action


class HomePage(LessonsPage):
    def __init__(self, library: Library, background: Background, ask: Ask, actions: HomeActions) -> None:
        self._library, self._background, self._ask, self._actions = library, background, ask, actions
        self._ready: list[Lesson] = []
        self._kept: list[SchoolClass] = []

    def reload(self) -> None:
        self._ready = self._ready or [*map(read_lesson, ready_lessons().values())]
        self._background.run("classes", self._library.classes.all, partial(setattr, self, "_kept"))

    def cover(self) -> Widget:
        new = Button("New lesson", partial(self._actions.edit, None), primary=True)
        about = Text(
            "Start from a ready lesson, or make your own about any subject, even one that you taught."
        )
        setting: list[Widget] = [
            Tiles(len(self._ready), self._tile, 112),
            Columns([about, new], gap=16, widths=[0, BUTTON_WIDTH]),
            *self._rows(Role.LESSON),
        ]
        how = Text("Drop the folder of hand-ins, or of photos of paper drawings, on this window.")
        marking: list[Widget] = [
            Columns([how, Button("Mark a folder…", self._actions.mark)], gap=16, widths=[0, BUTTON_WIDTH]),
            *self._rows(Role.TEACHER),
        ]
        return Stack([Card("Set a task", setting), Card("Mark a class", marking)], theme.GAP)

    def cards(self) -> list[Widget]:
        play: list[Widget] = [
            Text("Draw six things, and see if it can guess them."),
            Gap(4),
            LargeButton("Play", self._actions.play),
        ]
        pupil: list[Widget] = [
            Text("Got a lesson from your teacher? Drop the file on this window."),
            Button("Open a lesson…", self._actions.open_lesson),
            *self._rows(Role.PUPIL),
        ]
        return [Card("Just for fun", play), Card("For pupils", pupil)]

    def _tile(self, index: int) -> Tile:
        lesson = self._ready[index]
        picture = Picture(partial(example_surface, lesson.example)) if lesson.example else Gap()
        asked = counted(len(lesson.requirements), "part" if lesson.subject else "thing")
        return Tile(picture, lesson.title, asked, on_click=partial(self._actions.edit, lesson))

    def _rows(self, role: Role) -> list[Widget]:
        return [
            Row(
                kept.name,
                _detail(kept),
                on_click=partial(self._actions.open, kept),
                on_more=partial(self._ask.menu, [MenuItem("Delete…", partial(self._confirm, kept))]),
                height=32,
            )
            for kept in self._kept
            if kept.role is role
        ]

    def _confirm(self, kept: SchoolClass) -> None:
        delete = partial(self._actions.delete, kept.id)
        self._ask.confirm(f"Delete “{kept.name}”?", erasure_note(kept.pupils), {"Delete": delete})


def erasure_note(pupils: int) -> str:
    what = (
        f"It is erased with {counted(pupils, 'drawing')} and all names and marks"
        if pupils
        else "It is erased"
    )
    return f"{what}, for good. Files that were saved or handed in stay where they are."


def _detail(kept: SchoolClass) -> str:
    return "Your lesson" if kept.role is Role.LESSON else counted(kept.pupils, "pupil")
