"""A choice of who is at the pen: somebody enrolled, somebody new, or nobody in particular."""

from collections.abc import Callable
from functools import partial

from sketch_analyzer.app.authors.enrolled import Enrolled
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import MenuItem, Picker


class AuthorPicker:
    def __init__(
        self, services: Services, enrolled: Enrolled, changed: Callable[[], object] = lambda: None
    ) -> None:
        self._services = services
        self._enrolled = enrolled
        self._changed = changed
        self._new = False  # Whether `name` is still missing from the enrolled people.
        self.name: str | None = None

    def refresh(self) -> None:
        """Lets go of a name that was changed or forgotten, which would otherwise come back."""
        if self.name in self._enrolled.people:
            self._new = False
        elif not self._new:
            self.name = None

    def picker(self, nobody: str, hint: str) -> Picker:
        return Picker(self.name or nobody, partial(self._offer, nobody), hint)

    def _offer(self, nobody: str) -> None:
        ask = self._services.ask
        first = [
            MenuItem(nobody, partial(self._choose, None), selected=self.name is None),
            MenuItem("A new name…", partial(ask.text, "Who is drawing?", self._add, ok="Add")),
        ]
        self._enrolled.people.offer(ask, self._choose, self.name, first, least=0)

    def _add(self, name: str) -> None:
        authors = self._services.library.authors
        authors.enrol(name)
        self._new = True
        self._choose(authors.get(name).name)
        self._enrolled.reload()

    def _choose(self, name: str | None) -> None:
        self.name = name
        self._changed()
