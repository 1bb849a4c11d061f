"""One lesson at this computer: pupils give their names, draw and hand in, one after another."""

from functools import cached_property, partial
from pathlib import Path

from sketch_analyzer.app.services import Ask, Background
from sketch_analyzer.app.ui import Button, Card, Columns, Gap, PictureCache, Widget
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.workspace import Workspace
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Labelling
from sketch_analyzer.lessons.checking import Checker
from sketch_analyzer.lessons.colouring import as_labelling
from sketch_analyzer.lessons.marks import Finding, Mark
from sketch_analyzer.lessons.pupil_store import PupilStore
from sketch_analyzer.library import Library
from sketch_analyzer.library.classes import Pupil
from sketch_analyzer.render.pictures import thumbnail

NAMESAKES_SHOWN = 3


class PupilSession:
    """It is also the workspace's labeller, and `mark` goes with its last answer.

    `handed_in` is the pupil's file, until they draw on. `unsaved` says that the library refused their work.
    """

    def __init__(
        self, library: Library, background: Background, ask: Ask, workspace: Workspace, store: PupilStore
    ) -> None:
        self._library = library
        self._background = background
        self._ask = ask
        self._workspace = workspace
        self.store = store
        self.pupil: Pupil | None = None
        self.handed_in: Path | None = None
        self.unsaved = False
        self.mark = Mark(tuple(Finding(required, 0, 0) for required in store.lesson.requirements))
        self._saved = workspace.sketch
        self._last_handed_in: Sketch | None = None
        if pupil := store.still_drawing():
            self._begin(pupil)
        else:
            self.ask_name()

    @cached_property
    def _checker(self) -> Checker:
        return Checker(self.store.lesson, self._library)

    def analyse(self, sketch: Sketch, previous: Labelling | None = None) -> Labelling:
        # `previous` is ignored, so that the pupil sees the verdict that the teacher will.
        self.mark = mark = self._checker.check(sketch, finished=False)
        return as_labelling(mark, sketch)

    def follow_drawing(self) -> None:
        if self.pupil and self._workspace.sketch is not self._saved:
            self.handed_in = None
            self._save(self.pupil, drawing=True)

    def ask_name(self) -> None:
        self._ask.text("What is your name?", self._named, ok="Start")

    def hand_in(self, then: Action = lambda: None) -> None:
        if self.pupil is None:
            return
        try:
            self.handed_in = self.store.hand_in(self.pupil, self._workspace.sketch)
        except SketchError as error:
            note, answers = (
                f"Ask your teacher where to put it.\n\n{error}",
                {"Choose a folder…": self.choose_folder},
            )
            self._ask.confirm("It cannot be handed in here", note, answers)
        else:
            self._last_handed_in = self._workspace.sketch
            self._save(self.pupil, drawing=False)
            then()

    def choose_folder(self) -> None:
        def chosen(path: Path) -> None:
            self.store.folder = path if path.is_dir() else path.parent
            self.hand_in()

        self._ask.file("Choose the folder to hand in to", chosen, folders=True, ok="Hand in", suffixes=())

    def keep_drawing(self) -> None:
        self.handed_in = None

    def next_pupil(self) -> None:
        self.finish(self.ask_name)

    def finish(self, then: Action) -> None:
        """Ends the turn, after asking about a drawing that was not handed in. The library keeps it."""

        def go() -> None:
            if self.pupil:
                self._save(self.pupil, drawing=False)
            self.pupil = self.handed_in = None
            self._workspace.start_from(Sketch())
            then()

        sketch = self._workspace.sketch
        if self.pupil and sketch.strokes and sketch is not self._last_handed_in:
            fate = "Your drawing will be lost." if self.unsaved else "Your drawing stays on this computer."
            answers: dict[str, Action] = {"Not now": go, "Hand in": partial(self.hand_in, go)}
            self._ask.confirm(
                "Hand in first?", f"If you do not, your teacher will not get it. {fate}", answers
            )
        else:
            go()

    def _named(self, name: str) -> None:
        """A name is no proof of who it is, so a pupil who comes back is shown the drawing."""
        newcomer, earlier = self.store.newcomer(name), self.store.namesakes(name)[:NAMESAKES_SHOWN]
        if not earlier:
            self._begin(newcomer)
            return

        pictures = PictureCache()

        def choice(pupil: Pupil) -> Widget:
            picture = pictures.picture(pupil.token, partial(thumbnail, pupil.sketch), height=180)
            return Card("", [picture, Button("Yes, carry on with it", partial(self._begin, pupil))])

        another = Button(f"No, I am another {newcomer.name}", partial(self._begin, newcomer), primary=True)
        content: list[Widget] = [Columns([choice(pupil) for pupil in earlier]), Gap(), another]
        self._ask.sheet("Is this your drawing?", lambda: content, width=220 * len(earlier) + 160)

    def _begin(self, pupil: Pupil) -> None:
        self._ask.close()
        self.pupil = pupil
        self._workspace.start_from(pupil.sketch)
        self._saved = self._workspace.sketch

    def _save(self, pupil: Pupil, drawing: bool) -> None:
        self._saved = self._workspace.sketch
        self._background.store_draft(
            ("pupil", pupil.token),
            partial(self.store.save, pupil, self._saved, drawing),
            lambda _: setattr(self, "unsaved", False),
            lambda _: setattr(self, "unsaved", True),
        )
