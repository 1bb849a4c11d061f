"""What a pupil sees of a lesson: the task, the canvas and a checklist."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from sketch_analyzer.app.lessons.pictures import example_surface
from sketch_analyzer.app.lessons.sitting import Sitting
from sketch_analyzer.app.lessons.widgets import LARGE, CheckRow, Headline, LargeButton, Paper
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.services.analysis import Analyser, Lazy
from sketch_analyzer.app.tab import Look, Tab
from sketch_analyzer.app.ui import Button, Card, Columns, Gap, Link, Picture, Text, Widget, theme
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.workspace import Workspace
from sketch_analyzer.errors import SketchError
from sketch_analyzer.lessons.colouring import finding_colours
from sketch_analyzer.lessons.desk import Desk
from sketch_analyzer.lessons.file import SUFFIX, is_lesson, read_lesson
from sketch_analyzer.lessons.marks import Mark, Presence, Verdict

SHORT_TASK = 90  # Characters. A longer task is set in smaller type.


class PupilTab(Tab):
    """It has a drawing of its own, which joins no set and goes to no list of recent ones."""

    title = "Lesson"
    suffixes = (SUFFIX,)
    listed = names_ink = False
    fills_window = True

    def __init__(self, services: Services, on_leave: Action) -> None:
        super().__init__(services)
        self.workspace = Workspace()
        self._on_leave = on_leave
        self._sitting: Sitting | None = None
        self._idle = Lazy(lambda: None)

    @property
    def _hinting(self) -> Sitting | None:
        return self._sitting if self._sitting and self._sitting.desk.lesson.hints else None

    def resume(self) -> None:
        """For a window that is starting: goes back to a lesson that a crash or a closed lid cut short."""
        with suppress(SketchError):  # The draft reports a library that cannot be read.
            if desk := Desk.interrupted(self.services.library):
                self.begin(desk)
                self.in_front = True

    def begin(self, desk: Desk) -> None:
        def sit() -> None:
            self._sitting = Sitting(self.services, self.workspace, desk)

        self.come_to_front()
        before = self._sitting
        if before is None:
            sit()
        elif before.pupil and not before.handed_in and before.desk.lesson.key == desk.lesson.key:
            before.desk = desk
        else:
            before.finish(sit)

    def opens(self, paths: Sequence[Path]) -> bool:
        if all(map(is_lesson, paths)):
            library, path = self.services.library, paths[0].absolute()
            self.services.background.store(
                "open", lambda: Desk(library, read_lesson(path), path.parent), self.begin
            )
            return True
        if self.in_front:
            self.services.messages.say("Other files cannot be opened during a lesson.")
        return self.in_front

    def refresh(self) -> None:
        if self._sitting:
            self._sitting.follow_drawing()

    def labeller(self) -> Analyser:
        return self._hinting or self._idle

    def look(self) -> Look:
        return Look(self.workspace.labelling if self._hinting else None, tags=False, things=False)

    def banner(self) -> Widget:
        sitting = self._sitting
        leave = Button("Leave", partial(sitting.finish, self._on_leave) if sitting else self._on_leave)
        following = Button("Next pupil", sitting.next_pupil) if sitting and not self.cover() else Gap()
        name = Headline(sitting.pupil.name if sitting and sitting.pupil else "", size=20, height=44)
        return Columns([leave, following, name], [4, 6, 13], gap=12)

    def side_width(self, window_width: float) -> float:
        return max(312, window_width * 0.27)

    def cards(self) -> list[Widget]:
        if not self._sitting:
            return []
        lesson = self._sitting.desk.lesson
        task = Text(lesson.task, theme.TEXT, LARGE if len(lesson.task) <= SHORT_TASK else 18, bold=True)
        plain = [Text(f"•  {required}", theme.SOFT, 18) for required in lesson.requirements]
        cards: list[Widget] = [
            Card("", [task, Gap(), *(_ticks(self._sitting.mark) if lesson.hints else plain)])
        ]
        if lesson.example:
            cards.append(Card("", [Picture(partial(example_surface, lesson.example), 190)]))
        return cards

    def cover(self) -> Widget | None:
        sitting = self._sitting
        if not (sitting and sitting.pupil):
            start = LargeButton("Start", sitting.ask_name if sitting else self.services.files.browse)
            return Paper([] if self.services.ask.overlay else [start], 240)
        if not sitting.handed_in:
            return None
        buttons = [
            LargeButton("Keep drawing", sitting.keep_drawing, False),
            LargeButton("Next pupil", sitting.next_pupil),
        ]
        return Paper(
            [
                Text("Handed in", theme.GOOD, 34, bold=True, align="centre"),
                Text(f"Thank you, {sitting.pupil.name}!", theme.TEXT, 20, align="centre"),
                Gap(16),
                Columns(buttons, gap=12),
                Gap(16),
                Text(f"Saved as {sitting.handed_in.name}\nin {sitting.handed_in.parent}"),
                Link("Hand in somewhere else…", sitting.choose_folder, "left"),
            ]
        )

    def footer(self) -> Widget | None:
        if not self._sitting or self.cover():
            return None
        inked, mark = bool(self.workspace.sketch.strokes), self._sitting.mark
        colour = theme.GOOD if mark.verdict is Verdict.COMPLETE else theme.TEXT
        advice = Headline(mark.advice() if inked and self._hinting else "", colour)
        return Columns([advice, LargeButton("Hand in", self._sitting.hand_in, enabled=inked)], [5, 2], gap=16)

    def status(self) -> str:
        unsaved = self._sitting and self._sitting.unsaved
        return "This computer cannot keep your drawing: hand it in before you go." if unsaved else ""


def _ticks(mark: Mark) -> list[Widget]:
    """A pupil sees ticks and empty rings, never a cross."""
    return [
        CheckRow(
            str(finding.required),
            Presence.THERE if finding.presence is Presence.THERE else None,
            f"{finding.found} of {finding.required.count}"
            if 0 < finding.found < finding.required.count
            else "",
            size=18,
            dot=colour if finding.found else None,
        )
        for finding, colour in zip(mark.findings, finding_colours(mark), strict=True)
    ]
