"""Clear, Open and Save."""

import webbrowser
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import as_file, files
from itertools import chain, islice
from pathlib import Path
from typing import Any, Protocol, TypeVar

from sketch_analyzer.app.services.ask import Ask
from sketch_analyzer.app.services.background import Background
from sketch_analyzer.app.services.draft import DraftKeeper
from sketch_analyzer.app.services.gallery import Gallery
from sketch_analyzer.app.services.messages import Messages
from sketch_analyzer.app.services.recent import show_recent
from sketch_analyzer.app.ui import MenuItem
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.workspace import Page, Workspace
from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import READ_SUFFIXES, WRITE_SUFFIXES, iter_sketches, read_sketches
from sketch_analyzer.ink import Sketch
from sketch_analyzer.render.pictures import write_labelled
from sketch_analyzer.wording import counted

T = TypeVar("T")

VIEWABLE = (".html", ".htm", ".csv", ".png", ".svg")  # What any computer has a program for.
MOST_LISTED = 240  # Of a file with more drawings, only the first are read.
EXAMPLES = ("scene", "face", "house", "car")
FORMATS = {
    ".ndjson": ("Sketch file", "to open again"),
    ".png": ("Picture", "to show or print"),
    ".svg": ("Vector picture", "for drawing apps"),
    ".inkml": ("Digital ink", "for note apps"),
}


def example(name: str) -> Sketch:
    """A bundled drawing, without its labels: finding those is the program's job."""
    with as_file(files("sketch_analyzer") / "examples" / f"{name}.ndjson") as path:
        return Sketch(read_sketches(path)[0].strokes)


class Opener(Protocol):
    """A tab, which may take opened files before the canvas does."""

    suffixes: Sequence[str]

    def opens(self, paths: Sequence[Path]) -> bool: ...

    def takes(self, paths: Sequence[Path], sketches: Sequence[Sketch]) -> bool: ...


class Files:
    def __init__(
        self, workspace: Workspace, draft: DraftKeeper, background: Background, messages: Messages, ask: Ask
    ) -> None:
        self._workspace = workspace
        self._draft = draft
        self._background = background
        self._messages = messages
        self._ask = ask
        self.openers: Sequence[Opener] = ()
        self.on_shown: Action = lambda: None  # The window's, to bring the canvas into sight.
        self._shown: Sketch | None = None  # Unchanged, it is still where it came from: Recent needs no copy.
        self._saved: Sketch | None = None

    def guard(self, question: str, answer: str, action: Action) -> None:
        """Does `action`, by which the drawing leaves the canvas. If that would lose it, asks first."""
        sketch = self._workspace.sketch
        if self._draft.failing and sketch.strokes and sketch is not self._shown and sketch is not self._saved:
            note = "This drawing could not be kept in the library. Save it to a file, or it will be lost."
            self._ask.confirm(question, note, {answer: action, "Save…": self.save})
        else:
            action()

    def show(self, sketch: Sketch, enlarge: bool = True, then: Action = lambda: None) -> None:
        """Puts another drawing on the canvas. The one that was there goes to Recent, and Undo brings it back.

        Pass `enlarge=False` for a drawing that was made in this window, to keep it at its own size.
        `then` is called once it is there, which may be after a question, or never.
        """

        def show() -> None:
            if self._workspace.sketch.strokes and self._workspace.sketch is not self._shown:
                self._draft.move_to_recent()
            self._workspace.open(sketch, Page(foreign=enlarge))
            self._shown = self._workspace.sketch
            self.on_shown()
            then()

        if sketch.strokes:
            self.guard("Open another drawing?", "Open anyway", show)
        else:
            self.guard("Start a new drawing?", "Clear anyway", show)

    def clear(self, then: Action = lambda: None) -> None:
        def cleared() -> None:
            if not self._draft.failing:
                self._messages.show("Cleared. The drawing is kept under Open, Recent drawings.")
            then()

        self._shown = self._shown if self._draft.failing else None
        self.show(Sketch(), enlarge=False, then=cleared)

    def offer(self) -> None:
        recent = partial(show_recent, self._draft, self._ask, partial(self.show, enlarge=False))
        examples = [MenuItem(f"Example: a {name}", partial(self.show_example, name)) for name in EXAMPLES]
        self._ask.menu(
            [MenuItem("A file or a photo…", self.browse), MenuItem("Recent drawings…", recent), *examples]
        )

    def show_example(self, name: str) -> None:
        self.show(example(name))

    def browse(self) -> None:
        suffixes = [*READ_SUFFIXES, *(suffix for opener in self.openers for suffix in opener.suffixes)]
        self._ask.file("Open a drawing or a photo of one", self.open, suffixes=suffixes)

    def open(self, *paths: Path) -> None:
        if not any(opener.opens(paths) for opener in self.openers):
            self._messages.show(f"Opening {paths[0].name}…")
            self._background.store("open", partial(_first_sketches, paths), partial(self._opened, paths))

    def save(self, **look: Any) -> None:
        """Saves the drawing with its things and labels. `look` is for `write_labelled`."""
        sketch = self._workspace.sketch
        write = partial(write_labelled, [(sketch, self._workspace.labelling)], **look)
        items = [
            MenuItem(f"{name} ({suffix})", partial(self._save_as, suffix, sketch, write), use)
            for suffix, (name, use) in FORMATS.items()
        ]
        self._ask.menu(items, at=self._ask.place_of("Save"))

    def export(
        self,
        title: str,
        name: str,
        suffixes: Sequence[str],
        write: Callable[[Path, bool], T],
        done: Callable[[Path, T], object] | None = None,
        private: bool = False,
        slow: bool = False,
    ) -> None:
        """Asks where to save (see `Ask.destination`), and calls `write(path, overwrite)` in the background.

        `done` gets the path and the result; without it the user is told where the file is.
        A `slow` write runs in the training process.
        """

        def start(path: Path, overwrite: bool) -> None:
            def finish(result: T) -> None:
                if done:
                    done(path, result)
                else:
                    self.announce_saved(path)

            self._messages.show("Saving…")
            run = self._background.export if slow else partial(self._background.store, object())
            run(partial(write, path, overwrite), finish)

        self._ask.destination(title, name, suffixes, start, private)

    def announce_saved(self, path: Path) -> None:
        show = ("Open it", partial(webbrowser.open, path.absolute().as_uri()))
        self._messages.show(f"Saved as {path}", show if path.suffix.lower() in VIEWABLE else None)

    def _opened(self, paths: Sequence[Path], found: list[Sketch]) -> None:
        self._messages.dismiss()
        if any(opener.takes(paths, found) for opener in self.openers):
            return
        sketches = [sketch for sketch in found if sketch.strokes]
        name = paths[0].name if len(paths) == 1 else counted(len(paths), "file")
        if not sketches:
            raise SketchError(f"{name}: there is no ink in it")
        if len(sketches) == 1:
            news = f"Opened {name}: {counted(len(sketches[0].strokes), 'stroke')}."
            self.show(sketches[0], then=partial(self._messages.show, news))
            return
        count = min(len(sketches), MOST_LISTED)
        which = f"the first {count}" if len(sketches) > count else f"the {count}"
        gallery = Gallery(range(count), sketches.__getitem__, lambda index: self.show(sketches[index]))
        gallery.show(self._ask, f"Choose one of {which} drawings in {name}")

    def _save_as(self, suffix: str, sketch: Sketch, write: Callable[[Path, bool], None]) -> None:
        def saved(path: Path, _: None) -> None:
            self._saved = sketch
            self.announce_saved(path)

        title = f"Save the drawing as {suffix}"
        self.export(title, sketch.word or "drawing", (suffix, *WRITE_SUFFIXES), write, saved)


def _first_sketches(paths: Sequence[Path]) -> list[Sketch]:
    return list(islice(chain.from_iterable(map(iter_sketches, paths)), MOST_LISTED + 1))
