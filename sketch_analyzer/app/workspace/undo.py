"""The one undo history: of the drawing, and of whatever was changed along with it."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from sketch_analyzer.ink import Sketch

UNDO_STEPS = 500


@dataclass(eq=False)
class Page:
    """Stands for one drawing through all of its edits. Stroke ids mean something only within a page."""

    foreign: bool = False  # Whether it came from a file, whose units are not ours.


@dataclass(frozen=True)
class Version:
    """The drawing at one moment."""

    sketch: Sketch = field(default_factory=Sketch)
    page: Page = field(default_factory=Page)


@dataclass(frozen=True)
class Effect:
    """A change outside the drawing, such as to a set, that Undo and Redo take along."""

    undo: Callable[[], object]
    redo: Callable[[], object]


@dataclass(frozen=True)
class _Change:
    before: Version
    after: Version
    effect: Effect | None


class UndoStack:
    """`show` is called with the version that Undo or Redo leads to."""

    def __init__(self, show: Callable[[Version], object]) -> None:
        self._show = show
        self._done: deque[_Change] = deque(maxlen=UNDO_STEPS)
        self._undone: list[_Change] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def push(self, before: Version, after: Version, effect: Effect | None, join: bool) -> None:
        """With `join`, it is undone together with the last change."""
        if join and self._done and self._done[-1].effect is None:
            before = self._done.pop().before
        self._done.append(_Change(before, after, effect))
        self._undone.clear()

    def forget(self) -> None:
        self._done.clear()
        self._undone.clear()

    def undo(self) -> None:
        """A change whose effect fails is dropped, so that it cannot bar the way to those before it."""
        if self._done:
            change = self._done.pop()
            self._show(change.before)
            if change.effect:
                change.effect.undo()
            self._undone.append(change)

    def redo(self) -> None:
        if self._undone:
            change = self._undone.pop()
            if change.effect:
                change.effect.redo()
            self._done.append(change)
            self._show(change.after)
