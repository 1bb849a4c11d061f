"""The enrolled people as the window sees them, kept in step with the library in the background."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile

from sketch_analyzer.app.services import Ask, Services
from sketch_analyzer.app.ui import MenuItem
from sketch_analyzer.authorship import AuthorRecognizer
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.library import Author, LibraryError
from sketch_analyzer.library.styles import styles_of
from sketch_analyzer.wording import counted, key

FEW_NAMES = 10  # So many fit in a menu with no scrolling.


@dataclass(frozen=True, eq=False)
class People:
    """`recognizer` is None until somebody has a drawing."""

    authors: list[Author] = field(default_factory=list)
    drawings: Drawings = field(default_factory=Drawings)
    recognizer: AuthorRecognizer | None = None

    def __contains__(self, name: str | None) -> bool:
        return any(author.name == name for author in self.authors)

    def offer(
        self,
        ask: Ask,
        pick: Callable[[str], object],
        chosen: str | None,
        first: Sequence[MenuItem] = (),
        least: int = 1,
    ) -> None:
        """Opens a menu of the `first` items, and then of those who have at `least` so many drawings."""
        people = [
            MenuItem(
                each.name,
                partial(pick, each.name),
                counted(each.drawings, "drawing"),
                selected=each.name == chosen,
            )
            for each in self.authors
            if each.drawings >= least
        ]
        offer_names(ask, people, first)


def offer_names(ask: Ask, names: Sequence[MenuItem], first: Sequence[MenuItem] = ()) -> None:
    """Opens a menu of the `first` items and the names. If those are many, it can be typed into."""

    def matching(typed: str) -> list[MenuItem]:
        return [item for item in names if key(typed) in key(item.text)] if typed else [*first, *names]

    if len(names) > FEW_NAMES:
        ask.search("Type a name, or choose", matching)
    else:
        ask.menu(matching(""))


class Enrolled:
    """`changed` is called whenever `people` has been replaced."""

    def __init__(self, services: Services, changed: Callable[[], object]) -> None:
        self._services = services
        self._changed = changed
        self._revision: int | None = 0  # Of the library's authors, when they were last asked for.
        self.people = People()
        self.busy = False
        # The sets are reloaded at each change of tab, and when a sketch with an author is added or removed.
        services.sets.watchers.append(self.reload)

    def reload(self) -> None:
        services = self._services
        services.background.run(
            self, lambda: services.library.authors.revision, self._read_if_changed, self._fail
        )

    def _read_if_changed(self, revision: int) -> None:
        if revision != self._revision:
            self._revision, self.busy = revision, True
            self._services.background.run_slow(self, self._read, self._receive, self._fail)

    def _read(self) -> People:
        library = self._services.library.authors
        authors, sketches = library.all(), library.drawings()
        # A whole school takes a while to measure the first time, and quitting must not wait for that.
        styles = list(
            takewhile(lambda _: not self._services.background.closing, styles_of(library, sketches))
        )
        drawings = Drawings(sketches[: len(styles)], styles)
        return People(authors, drawings, AuthorRecognizer().fit_measured(drawings) if drawings else None)

    def _receive(self, people: People) -> None:
        self.people, self.busy = people, False
        self._changed()

    def _fail(self, error: Exception) -> None:
        """An unreadable library is reported once, by the reader of its sets."""
        self._revision, self.busy = None, False
        if not isinstance(error, LibraryError):
            raise error
