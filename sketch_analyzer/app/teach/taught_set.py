"""The set that is being taught, as the panel shows it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from sketch_analyzer.app.services import Background, SetKeeper
from sketch_analyzer.app.services.set_keeper import KnownSet
from sketch_analyzer.errors import SketchError
from sketch_analyzer.library import Library, TrainingSet
from sketch_analyzer.library.assessment import Assessment, assess, cached_assessment

SETTING = "set being taught"


@dataclass(frozen=True)
class Contents:
    known: KnownSet
    ids: list[int]  # Newest first.
    unfinished: list[int]  # Those with unlabelled strokes.
    assessment: Assessment

    @property
    def names(self) -> list[str]:
        return [label.name for label in self.assessment.labels]


class TaughtSet:
    """`contents` is read in the background after each change to the sets; then `on_change` is called."""

    def __init__(
        self,
        library: Library,
        sets: SetKeeper,
        background: Background,
        wanted: Callable[[], bool],
        on_change: Callable[[], object],
    ) -> None:
        self._library = library
        self._sets = sets
        self._background = background
        self._wanted = wanted
        self._on_change = on_change
        self.contents: Contents | None = None
        self.loaded = False
        self._chosen: int | None = None
        self._assessed: tuple[int, int] | None = None
        self._sets.watchers.append(self._read)

    def choose(self, handle: TrainingSet) -> None:
        self._chosen = handle.id
        remember = partial(self._library.settings.put, SETTING, handle.id)
        self._background.store(SETTING, remember, failed=lambda _: None)  # It is not worth a message.
        self._sets.reload()

    def _read(self) -> None:
        if self._wanted():
            job = partial(_contents, self._library, self._sets.known, self._chosen)
            self._background.run(self, job, self._take)

    def _take(self, contents: Contents | None) -> None:
        self.contents, self.loaded = contents, True
        if contents:
            self._prepare(contents)
        self._on_change()

    def _prepare(self, contents: Contents) -> None:
        """Assessing waits for training, which the teacher needs first. It also starts the process early."""
        known, sets = contents.known, self._sets
        state = known.handle.id, known.revision
        if known.trained and not contents.assessment.current and self._assessed != state:
            self._assessed = state
            job, failed = partial(assess, known.handle), partial(sets.report_failure, known)
            self._background.train("assess", job, lambda _: sets.reload(), failed)


def _contents(library: Library, sets: list[KnownSet], chosen: int | None) -> Contents | None:
    if not sets:
        return None
    chosen = chosen or library.settings.get(SETTING)
    known = next((known for known in sets if known.handle.id == chosen), sets[0])
    handle = known.handle
    try:
        return Contents(known, handle.ids()[::-1], handle.ids(unfinished=True), cached_assessment(handle))
    except SketchError:
        if handle in library.sets.all():
            raise
        return None  # It was deleted just now.
