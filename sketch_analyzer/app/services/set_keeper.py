"""The user's sets as the window sees them: changed in step with Undo, and kept trained."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from sketch_analyzer.app.services.background import Background
from sketch_analyzer.app.services.files import Files
from sketch_analyzer.app.services.messages import Messages
from sketch_analyzer.app.workspace import Effect, Page, Workspace
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Labeller
from sketch_analyzer.library import Library, SetContents, TrainingSet, learning
from sketch_analyzer.render.colours import ChosenColours

T = TypeVar("T")


@dataclass(frozen=True)
class KnownSet:
    handle: TrainingSet
    name: str
    revision: int
    names: tuple[str, ...]  # Its labels, oldest first.
    colours: dict[str, str]  # Those that the user chose, by label.
    labelled: bool  # Whether it has a sketch to learn from.
    model: Labeller | None  # The last one trained.
    trained: bool  # Whether that is up to date.


@dataclass(frozen=True)
class _StoredSource:
    """The stored sketch that the drawing on the canvas came from, or was added as."""

    handle: TrainingSet
    id: int
    page: Page
    stroke_ids: frozenset[int] | None = None  # If it is only one thing of the drawing.


class SetKeeper:
    """`known` is read in the background; `watchers` are called whenever it has been."""

    def __init__(
        self, workspace: Workspace, library: Library, background: Background, messages: Messages, files: Files
    ) -> None:
        self._workspace = workspace
        self._library = library
        self._background = background
        self._messages = messages
        self._files = files
        self.current_author: Callable[[], str | None] = lambda: None  # Who is said to be drawing.
        self.known: list[KnownSet] = []
        self.colours: ChosenColours = {}
        self.watchers: list[Callable[[], object]] = []
        self._asked: dict[int, int] = {}  # For each set, the revision last sent for training.
        self._origin: _StoredSource | None = None
        self._accepted: tuple[int, Collection[int]] = -1, ()
        self._unreadable = False

    def find(self, name: str | None) -> KnownSet | None:
        return next((known for known in self.known if known.name == name), None)

    def reload(self) -> None:
        self._background.run("sets", partial(_read, self._library), self._take, self._fail)

    def change(self, action: Callable[[], T], then_show: Callable[[T], Sketch] | None = None) -> T:
        """Makes one change to the sets, and perhaps to the drawing, as one step of Undo."""
        result, changed = self._noting_change(action)
        self._workspace.change(
            then_show(result) if then_show else self._workspace.sketch, self._effect(changed)
        )
        self.reload()
        return result

    def change_slowly(self, action: Callable[[], T], done: Callable[[T], object]) -> None:
        """As `change`, in the background: for one that may touch thousands of sketches."""

        def finish(outcome: tuple[T, bool]) -> None:
            self._workspace.record(self._effect(outcome[1]))
            self.reload()
            done(outcome[0])

        self._background.store(object(), partial(self._noting_change, action), finish)

    def announce(self, text: str) -> None:
        """Reports the change that was just made, and offers to undo it."""
        self._messages.show(text, ("Undo", self._workspace.undo))

    def edit(
        self, handle: TrainingSet, id: int, sketch: Sketch, then: Callable[[], object] = lambda: None
    ) -> None:
        """Puts a sketch of a set on the canvas. Accepting it then replaces the stored one."""

        def shown() -> None:
            self._origin = _StoredSource(handle, id, self._workspace.page)
            then()

        self._files.show(sketch, then=shown)

    def editing(self, handle: TrainingSet, stroke_ids: frozenset[int] | None = None) -> int | None:
        """The id in this set of the drawing on the canvas, if it came from there or went there.

        With `stroke_ids`, that of the thing which has these strokes.
        """
        origin = self._origin
        if not origin or (origin.handle, origin.page) != (handle, self._workspace.page):
            return None
        if origin.stroke_ids and stroke_ids:
            return origin.id if origin.stroke_ids & stroke_ids else None
        return None if origin.stroke_ids or stroke_ids else origin.id

    def accept(self, name: str, base: str | None, labelled: Sketch, clear: bool) -> bool:
        """Stores the drawing, or one thing of it, in a set, made if need be. True if it is new there."""
        sets, drawing = self._library.sets, self._workspace.sketch
        author = drawing.author or self.current_author()
        enrol = author == self.current_author()  # A name that only came with a file enrols nobody.
        ids = frozenset(labelled.index_by_id()) if len(labelled.strokes) < len(drawing.strokes) else None
        sketch = replace(labelled, author=author, word=name if ids else drawing.word or name)

        def store() -> bool:
            handle = sets.find(name)
            id = self.editing(handle, ids) if handle else None
            if handle and id is not None and handle.sketches([id]):
                handle.replace(id, sketch, enrol)
                return False
            if handle and (id := handle.id_of(sketch)):
                handle.replace(id, _updated(handle.sketches([id])[id], sketch), enrol)
                return False
            added = sets.merge(name, SetContents([sketch], base=base), enrol=enrol).ids
            if added:
                self._origin = _StoredSource(sets.get(name), added[0], self._workspace.page, ids)
            return bool(added)

        is_new = self.change(store, lambda _: Sketch() if clear else drawing)
        self._accepted = self._workspace.revision, sketch.index_by_id()
        return is_new

    def has_just_accepted(self, stroke_id: int) -> bool:
        """Whether this stroke went into a set, and nothing has changed or been undone since."""
        revision, ids = self._accepted
        return revision == self._workspace.revision and stroke_id in ids

    def _noting_change(self, action: Callable[[], T]) -> tuple[T, bool]:
        history = self._library.history
        before = history.steps_made
        return action(), history.steps_made != before

    def _effect(self, changed: bool) -> Effect | None:
        def reverse(step: Callable[[], str | None], verb: str) -> None:
            if description := step():
                self._messages.show(f"{verb}: {description}.")
            self.reload()

        history = self._library.history
        effect = Effect(partial(reverse, history.undo, "Undone"), partial(reverse, history.redo, "Redone"))
        return effect if changed else None

    def _take(self, known: list[KnownSet]) -> None:
        self.known, self._unreadable = known, False
        self.colours = {one.name: one.colours for one in known if one.colours}
        for one in known:
            if one.trained:
                self._asked.pop(one.handle.id, None)
            elif self._asked.get(one.handle.id) != one.revision:
                self._asked[one.handle.id] = one.revision
                job = partial(learning.train, one.handle)
                failed = partial(self.report_failure, one)
                self._background.train(("train", one.handle.id), job, lambda _: self.reload(), failed)
        for watcher in self.watchers:
            watcher()

    def report_failure(self, known: KnownSet, error: Exception) -> None:
        """A set that was changed or deleted while it was being learned has not failed."""
        if known.handle in self._library.sets.all() and known.handle.revision == known.revision:
            self._messages.show_error(error)

    def _fail(self, error: Exception) -> None:
        if not self._unreadable:
            self._messages.show_error(error)
        self._take([])
        self._unreadable = True


def _updated(stored: Sketch, again: Sketch) -> Sketch:
    """Merges a drawing that was added a second time: its labels win, and stored ones fill its gaps."""
    labels = [new or old for new, old in zip(again.labels, stored.labels, strict=True)]
    richer = again if again.spans or again.parts or again.things else stored
    return replace(richer, labels=labels, author=again.author or stored.author)


def _read(library: Library) -> list[KnownSet]:
    known = []
    for handle in library.sets.all():
        try:
            known.append(_known(handle))
        except SketchError:
            if handle in library.sets.all():  # Otherwise it was deleted just now.
                raise
    return known


def _known(handle: TrainingSet) -> KnownSet:
    revision, labelled, model = handle.revision, bool(handle.labelled_ids()), learning.cached_labeller(handle)
    trained = model is not None or not labelled
    model = model if trained else learning.cached_labeller(handle, stale=True)
    names = tuple(entry.name for entry in handle.vocabulary().entries.values())
    return KnownSet(handle, handle.name, revision, names, handle.colours(), labelled, model, trained)
