"""The enrolled people as the window sees them, kept in step with the library in the background."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import repeat
from time import perf_counter
from typing import TYPE_CHECKING

from sketch_analyzer.app.ui import Item, counted
from sketch_analyzer.authorship import AuthorRecognizer
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.library import Author, LibraryError
from sketch_analyzer.library.styles import styles_of

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window

SLICE = 0.03  # Seconds of measuring at a time, so that labels need not wait for a long list of people.


def count_people(count: int) -> str:
    return "1 person" if count == 1 else f"{count:,} people"


@dataclass(frozen=True, eq=False)
class People:
    """`recognizer` is None until somebody has a drawing."""

    authors: list[Author] = field(default_factory=list)
    drawings: Drawings = field(default_factory=Drawings)
    recognizer: AuthorRecognizer | None = None

    def __contains__(self, name: str | None) -> bool:
        return any(author.name == name for author in self.authors)

    def choices(self, chosen: str | None, pick: Callable[[str], object], least: int = 1) -> list[Item]:
        """A menu of those with at least so many drawings."""
        return [
            Item(
                each.name,
                partial(pick, each.name),
                counted(each.drawings, "drawing"),
                selected=each.name == chosen,
            )
            for each in self.authors
            if each.drawings >= least
        ]


class Roster:
    """`changed` is called whenever `people` has been replaced."""

    def __init__(self, window: "Window", changed: Callable[[], object]) -> None:
        self._window = window
        self._changed = changed
        self._reading: tuple[int, Iterator[People | None]] | None = None
        self.people = People()
        self.busy = False
        # Sets are read again at every change of tab, and whenever a sketch that is "drawn by" comes or goes.
        window.sets.watchers.append(self.reload)

    def reload(self) -> None:
        self._window.background.run(self, self._advance, self._take, self._fail)

    def _advance(self) -> People | None:
        """On the thread: a slice of the reading, and its result if that was the last."""
        revision = self._window.library.authors.revision
        if self._reading is None or self._reading[0] != revision:
            self._reading = revision, self._read()
        return next(self._reading[1])

    def _read(self) -> Iterator[People | None]:
        library = self._window.library.authors
        authors, sketches = library.all(), library.drawings()
        styles, due = [], perf_counter() + SLICE
        for style in styles_of(library, sketches):
            styles.append(style)
            if perf_counter() > due:
                yield None
                due = perf_counter() + SLICE
        drawings = Drawings(sketches, styles)
        recognizer = AuthorRecognizer().fit_measured(drawings) if drawings else None
        yield from repeat(People(authors, drawings, recognizer))

    def _take(self, people: People | None) -> None:
        self.busy = people is None
        if people is None:
            self.reload()
        elif people is not self.people:
            self.people = people
            self._changed()

    def _fail(self, error: Exception) -> None:
        """An unreadable library is reported once, by the reader of its sets."""
        self._reading, self.busy = None, False
        if not isinstance(error, LibraryError):
            raise error
