"""The Lessons tab: turns between its pages, and takes the files that a teacher drops."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sketch_analyzer.app.lessons.class_page import ClassPage
from sketch_analyzer.app.lessons.drawing_page import SHORTCUTS, DrawingPage
from sketch_analyzer.app.lessons.editor import EditorPage
from sketch_analyzer.app.lessons.home import HomeActions, HomePage
from sketch_analyzer.app.lessons.marking import Marking
from sketch_analyzer.app.lessons.page import LessonsPage
from sketch_analyzer.app.lessons.play import PlayTab
from sketch_analyzer.app.lessons.pupil import PupilTab
from sketch_analyzer.app.lessons.widgets import CentredPanel
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.services.analysis import Analyser, LazyAnalyser
from sketch_analyzer.app.tab import Tab
from sketch_analyzer.app.ui import Bar, Button, Widget
from sketch_analyzer.app.ui.layout import Stack
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.workspace import Workspace
from sketch_analyzer.ink import Sketch
from sketch_analyzer.lessons.file import decode_lesson, is_lesson
from sketch_analyzer.lessons.hand_in import holds_hand_ins
from sketch_analyzer.lessons.lesson import Lesson
from sketch_analyzer.lessons.markbook import Markbook
from sketch_analyzer.lessons.pupil_store import PupilStore
from sketch_analyzer.lessons.table import ClassTable, PupilRow
from sketch_analyzer.library.classes import Role, SchoolClass


class LessonsTab(Tab):
    """`pupil` and `play` are tabs too, which the window must be given."""

    title = "Lessons"
    shortcuts = SHORTCUTS

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.workspace = Workspace()  # An empty one, so that no key changes a drawing that is out of sight.
        self._idle = LazyAnalyser(lambda: None)
        self.pupil = PupilTab(services, self.come_to_front)
        self.play = PlayTab(services, self.come_to_front)
        library, background, ask = services.library, services.background, services.ask
        self._marking = Marking(library, background, ask, services.messages, self._show_class)
        actions = HomeActions(
            self._edit, self._marking.browse, self._open, self._delete, self.pupil.browse, self.play.start
        )
        self._home = HomePage(library, background, ask, actions)
        self._pages: list[LessonsPage] = [self._home]  # The last is shown, and Back leads to the one before.
        self._progress_shown = self._marking.progress

    @property
    def page(self) -> LessonsPage:
        return self._pages[-1]

    def refresh(self) -> None:
        if self.in_front:
            self._home.reload()

    def tick(self, seconds: float) -> bool:
        before, self._progress_shown = self._progress_shown, self._marking.progress
        return self.in_front and (self.page.tick(seconds) or before != self._progress_shown)

    def key(self, name: str) -> None:
        if name == "Esc":
            self._back()
        else:
            self.page.key(name)

    def opens(self, paths: Sequence[Path]) -> bool:
        if all(map(is_lesson, paths)) or self.pupil.in_front or self.play.in_front:
            return False
        if not (self.in_front or holds_hand_ins(paths)):
            return False
        into = self.page.marks_into() if self.in_front else None
        self.come_to_front()
        start = partial(self._marking.start, paths, into)
        if into:
            start()
        else:  # Another class will take the place of the page that is open.
            self.page.leave(start)
        return True

    def before_quitting(self, then: Action) -> None:
        self.page.leave(then)

    def labeller(self) -> Analyser:
        return self._idle

    def scrolled(self) -> LessonsPage:
        return self.page

    def cover(self) -> Widget:
        if progress := self._marking.progress:
            doing, count, total = progress
            return CentredPanel(
                [Bar(f"{doing}…", count / max(total, 1), detail=f"{count:,} of {total:,}" if total else "")]
            )
        return self.page.cover()

    def header(self) -> Widget | None:
        if self.page is self._home:
            return None
        back = Button(
            "‹  Back to the class" if isinstance(self.page, DrawingPage) else "‹  All lessons", self._back
        )
        return Stack([back, *filter(None, [self.page.header()])], 6)

    def cards(self) -> list[Widget]:
        return self.page.cards()

    def status(self) -> str:
        return self.page.status()

    def _back(self) -> None:
        def turn() -> None:
            del self._pages[max(len(self._pages) - 1, 1) :]
            self._home.reload()

        self.page.leave(turn)

    def _edit(self, lesson: Lesson | None) -> None:
        services = self.services
        self._pages[1:] = [
            EditorPage(
                services.library,
                services.background,
                services.ask,
                services.messages,
                services.files,
                services.sets,
                services.workspace,
                self._marking.browse,
                lesson,
            )
        ]

    def _open(self, kept: SchoolClass) -> None:
        library, store = self.services.library, partial(self.services.background.store, "open")

        def read_class() -> tuple[Markbook, ClassTable]:
            book = Markbook(library, kept.id)
            return book, book.table()

        def show_class(found: tuple[Markbook, ClassTable]) -> None:
            page = self._show_class(*found)
            self._marking.find_late_work(page.book, Path(kept.folder), partial(setattr, page, "late_files"))

        if kept.role is Role.TEACHER:
            store(read_class, show_class)
        elif kept.role is Role.PUPIL:
            store(partial(PupilStore.kept, library, kept), self.pupil.begin)
        else:
            store(lambda: decode_lesson(library.classes.lesson(kept.id)), self._edit)

    def _delete(self, class_id: int) -> None:
        def deleted(_: None) -> None:
            del self._pages[1:]
            self._home.reload()

        self.services.background.store(
            object(), partial(self.services.library.classes.remove, class_id), deleted
        )

    def _show_class(self, book: Markbook, table: ClassTable) -> ClassPage:
        ask, files = self.services.ask, self.services.files

        def open_drawing(rows: list[PupilRow], place: int) -> None:
            self._pages[2:] = [DrawingPage(ask, self._copy_to_canvas, page, rows, place, self._back)]

        add, delete = partial(self._marking.browse, book), partial(self._delete, book.id)
        mark = partial(self._marking.start, into=book)
        page = ClassPage(ask, files, book, table, open_drawing, add, mark, delete)
        self._pages[1:] = [page]
        return page

    def _copy_to_canvas(self, sketch: Sketch) -> None:
        news = "This is a copy with no name. In the Teach tab you can add it to a set."
        self.services.files.show(sketch, then=partial(self.services.messages.show, news))
