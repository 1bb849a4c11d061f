"""What a pupil sees of a lesson: the task, the canvas and a checklist."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from sketch_analyzer.app.lessons.pictures import example_surface
from sketch_analyzer.app.lessons.session import PupilSession
from sketch_analyzer.app.lessons.widgets import (
    LARGE,
    AbovePicture,
    CentredPanel,
    CheckRow,
    Headline,
    LargeButton,
)
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.services.analysis import Analyser, LazyAnalyser
from sketch_analyzer.app.tab import Look, PenStyle, Tab
from sketch_analyzer.app.ui import Button, Card, Columns, Gap, LinkButton, Text, Widget, theme
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.workspace import Workspace
from sketch_analyzer.errors import SketchError
from sketch_analyzer.lessons.colouring import finding_colours
from sketch_analyzer.lessons.file import SUFFIX, is_lesson, read_lesson
from sketch_analyzer.lessons.marks import LessonVerdict, Mark, Presence
from sketch_analyzer.lessons.pupil_store import PupilStore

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
        self._session: PupilSession | None = None
        self._idle = LazyAnalyser(lambda: None)

    @property
    def _hinting(self) -> PupilSession | None:
        return self._session if self._session and self._session.store.lesson.hints else None

    def resume(self) -> None:
        """For a window that is starting: goes back to a lesson that a crash or a closed lid cut short."""
        with suppress(SketchError):  # The draft reports a library that cannot be read.
            if store := PupilStore.interrupted(self.services.library):
                self.begin(store)
                self.in_front = True

    def begin(self, store: PupilStore) -> None:
        def start() -> None:
            library, background, ask = self.services.library, self.services.background, self.services.ask
            self._session = PupilSession(library, background, ask, self.workspace, store)

        self.come_to_front()
        before = self._session
        if before is None:
            start()
        elif before.pupil and not before.handed_in and before.store.lesson.key == store.lesson.key:
            before.store = store
        else:
            before.finish(start)

    def browse(self) -> None:
        self.services.ask.file("Open a lesson", self.services.files.open, suffixes=self.suffixes)

    def opens(self, paths: Sequence[Path]) -> bool:
        if all(map(is_lesson, paths)):
            library, path = self.services.library, paths[0].absolute()
            self.services.background.store(
                "open", lambda: PupilStore(library, read_lesson(path), path.parent), self.begin
            )
            return True
        if self.in_front:
            self.services.messages.show("Other files cannot be opened during a lesson.")
        return self.in_front

    def refresh(self) -> None:
        if self._session:
            self._session.follow_drawing()
            if self._session.pupil is None:
                self.pen = PenStyle()  # The next pupil starts with a plain pen.

    def labeller(self) -> Analyser:
        return self._hinting or self._idle

    def look(self) -> Look:
        return Look(self.workspace.labelling if self._hinting else None, tags=False, things=False)

    def banner(self) -> Widget:
        session = self._session
        leave = Button("Leave", partial(session.finish, self._on_leave) if session else self._on_leave)
        following = Button("Next pupil", session.next_pupil) if session and not self.cover() else Gap()
        name = Headline(session.pupil.name if session and session.pupil else "", size=20, height=44)
        return Columns([leave, following, name], gap=12, widths=[96, 128, 0])

    def side_width(self, window_width: float) -> float:
        return max(312, window_width * 0.27)

    def cards(self) -> list[Widget]:
        if not self._session:
            return []
        lesson = self._session.store.lesson
        task = Text(lesson.task, theme.TEXT, LARGE if len(lesson.task) <= SHORT_TASK else 18, bold=True)
        plain = [Text(f"•  {required}", theme.SOFT, 18) for required in lesson.requirements]
        ticks = _ticks(self._session.mark, coloured=not self.pen.own_colours) if lesson.hints else plain
        card = Card("", [task, Gap(), *ticks])
        return [AbovePicture(card, partial(example_surface, lesson.example)) if lesson.example else card]

    def cover(self) -> Widget | None:
        session = self._session
        if not (session and session.pupil):
            start = LargeButton("Start", session.ask_name if session else self.browse)
            return CentredPanel([] if self.services.ask.overlay else [start], 240)
        if not session.handed_in:
            return None
        buttons = [
            LargeButton("Keep drawing", session.keep_drawing, False),
            LargeButton("Next pupil", session.next_pupil),
        ]
        return CentredPanel(
            [
                Text("Handed in", theme.GOOD, 34, bold=True, align="centre"),
                Text(f"Thank you, {session.pupil.name}!", theme.TEXT, 20, align="centre"),
                Gap(16),
                Columns(buttons, gap=12),
                Gap(16),
                Text(f"Saved as {session.handed_in.name}\nin {session.handed_in.parent}", align="centre"),
                LinkButton("Hand in somewhere else…", session.choose_folder, "centre"),
            ]
        )

    def footer(self) -> Widget | None:
        if not self._session or self.cover():
            return None
        inked, mark = bool(self.workspace.sketch.strokes), self._session.mark
        colour = theme.GOOD if mark.verdict is LessonVerdict.COMPLETE else theme.TEXT
        advice = Headline(mark.advice() if inked and self._hinting else "", colour)
        return Columns(
            [advice, LargeButton("Hand in", self._session.hand_in, enabled=inked)], gap=16, widths=[0, 184]
        )

    def status(self) -> str:
        unsaved = self._session and self._session.unsaved
        return "This computer cannot keep your drawing: hand it in before you go." if unsaved else ""


def _ticks(mark: Mark, coloured: bool) -> list[Widget]:
    """A pupil sees ticks and empty rings, never a cross. With `coloured` ink, dots give its key."""
    return [
        CheckRow(
            str(finding.required),
            Presence.THERE if finding.presence is Presence.THERE else None,
            f"{finding.found} of {finding.required.count}"
            if 0 < finding.found < finding.required.count
            else "",
            size=18,
            dot=colour if coloured and finding.found else None,
        )
        for finding, colour in zip(mark.findings, finding_colours(mark), strict=True)
    ]
