"""Clear, Open and Save."""

from functools import partial
from importlib.resources import as_file, files
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from sketch_analyzer.app.gallery import Gallery
from sketch_analyzer.app.live_labels import as_given
from sketch_analyzer.app.recent import show_recent
from sketch_analyzer.app.ui import Item
from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import WRITE_SUFFIXES, iter_sketches, read_sketches
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import MAIN, Labelling
from sketch_analyzer.render.pictures import write_labelled
from sketch_analyzer.wording import counted

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window

MOST_LISTED = 240  # Of a file with more drawings, only the first are read.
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


class Files:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self._shown: Sketch | None = None  # Unchanged, it is still where it came from: Recent needs no copy.
        self._opening: list[Path] = []

    def show(self, sketch: Sketch, enlarge: bool = True) -> None:
        """Puts another drawing on the canvas. The one that was there goes to Recent, and Undo brings it back.

        Pass `enlarge=False` for a drawing that was made in this window, to keep it at its own size.
        """
        window = self._window
        window.pointer.cancel()
        if window.document.sketch.strokes and window.document.sketch is not self._shown:
            window.draft.turn_page()
        if enlarge:
            window.canvas.framing.enlarge(sketch.strokes)
        window.document.change(sketch)
        self._shown = window.document.sketch

    def clear(self) -> None:
        window = self._window
        if window.draft.trouble:
            note = "This drawing could not be kept under Recent. Undo brings it back until you quit."
            window.ask.confirm("Start a new drawing?", note, {"Clear": window.document.clear})
        else:
            self._shown = None
            self.show(Sketch(), enlarge=False)
            window.messages.say("Cleared. The drawing is kept under Open, Recent drawings.")

    def offer(self) -> None:
        examples = [Item(f"Example: a {name}", partial(self.show_example, name)) for name in MAIN]
        recent = Item("Recent drawings…", partial(show_recent, self._window))
        self._window.ask.menu([Item("A file or a photo…", self.browse), recent, *examples])

    def show_example(self, name: str) -> None:
        self.show(example(name))

    def browse(self) -> None:
        self._window.ask.file("Open a drawing or a photo of one", self.open)

    def open(self, path: Path) -> None:
        """Files that are dropped together arrive one by one, and are opened together."""
        self._opening.append(path)
        job = partial(_first_sketches, [*self._opening])
        self._window.messages.say(f"Opening {path.name}…")
        self._window.background.store("open", job, self._opened, self._not_opened)

    def save(self) -> None:
        items = [
            Item(f"{name} ({suffix})", partial(self._save_as, suffix), use)
            for suffix, (name, use) in FORMATS.items()
        ]
        self._window.ask.menu(items, at=self._window.pointer.place_of("Save"))

    def _not_opened(self, error: Exception) -> None:
        self._opening = []
        self._window.messages.complain(error)

    def _opened(self, found: list[Sketch]) -> None:
        window, paths, self._opening = self._window, self._opening, []
        window.messages.dismiss()
        if any(tab.takes(paths, found) for tab in window.tabs):
            return
        sketches = [sketch for sketch in found if sketch.strokes]
        name = paths[0].name if len(paths) == 1 else counted(len(paths), "file")
        if not sketches:
            raise SketchError(f"{name}: there is no ink in it")
        if len(sketches) == 1:
            self.show(sketches[0])
            window.messages.say(f"Opened {name}: {counted(len(sketches[0].strokes), 'stroke')}.")
            return
        count = min(len(sketches), MOST_LISTED)
        which = f"the first {count}" if len(sketches) > count else f"the {count}"
        gallery = Gallery(range(count), sketches.__getitem__, lambda index: self.show(sketches[index]))
        gallery.show(window, f"Choose one of {which} drawings in {name}")

    def _save_as(self, suffix: str) -> None:
        window = self._window
        sketch, labelling = window.document.sketch, window.tab.labelling_to_save()

        def write(path: Path, overwrite: bool) -> None:
            job = partial(_write, sketch, labelling, path, overwrite)
            window.background.store(object(), job, lambda _: window.messages.say(f"Saved as {path}"))

        title = f"Save the drawing as {suffix}"
        window.ask.destination(title, sketch.word or "drawing", (suffix, *WRITE_SUFFIXES), write)


def _first_sketches(paths: list[Path]) -> list[Sketch]:
    return list(islice(chain.from_iterable(map(iter_sketches, paths)), MOST_LISTED + 1))


def _write(sketch: Sketch, labelling: Labelling | None, path: Path, overwrite: bool) -> None:
    """A drawing of no known subject still keeps the labels that a person gave it."""
    shown = labelling if labelling and labelling.subject else as_given(sketch)
    write_labelled([(sketch, shown)], path, overwrite)
