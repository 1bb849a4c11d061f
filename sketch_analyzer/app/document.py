"""The one drawing that all tabs share, and its undo history."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from sketch_analyzer.ink import Sketch, Stroke

UNDO_STEPS = 500


@dataclass(frozen=True)
class Effect:
    """A change outside the drawing, such as to a set, that Undo and Redo take along."""

    undo: Callable[[], object]
    redo: Callable[[], object]


@dataclass(frozen=True)
class _Step:
    before: Sketch
    after: Sketch
    effect: Effect | None


class Document:
    """`sketch.labels` holds the labels that a person gave, never a model's. `revision` counts changes."""

    def __init__(self) -> None:
        self.sketch = Sketch()
        self.revision = 0
        self._done: deque[_Step] = deque(maxlen=UNDO_STEPS)
        self._undone: list[_Step] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def add(self, stroke: Stroke, label: str | None = None) -> None:
        old = self.sketch
        self.change(replace(old, strokes=(*old.strokes, stroke), labels=[*old.labels, label]))

    def erase(self, indices: Iterable[int], *, join: bool = False) -> None:
        """With `join`, this undoes together with the last change: one sweep of the eraser is one step."""
        gone = set(indices)
        kept = self.sketch.select(i for i in range(len(self.sketch.strokes)) if i not in gone)
        if join and self._done and self._done[-1].effect is None:
            self.sketch = self._done.pop().before
        self.change(kept if kept.strokes else Sketch())

    def label(self, indices: Iterable[int], label: str | None, effect: Effect | None = None) -> None:
        chosen = set(indices)
        labels = [label if i in chosen else old for i, old in enumerate(self.sketch.labels)]
        self.change(self.sketch.with_labels(labels), effect)

    def clear(self) -> None:
        self.change(Sketch())

    def change(self, sketch: Sketch, effect: Effect | None = None) -> None:
        """Makes `sketch` the drawing, as one step. The caller has already carried out `effect`."""
        if sketch == self.sketch and effect is None:
            return
        self._done.append(_Step(self.sketch, sketch, effect))
        self._undone.clear()
        self._show(sketch)

    def start_from(self, sketch: Sketch) -> None:
        """Makes `sketch` the drawing, with nothing to undo."""
        self._done.clear()
        self._undone.clear()
        self._show(sketch)

    def undo(self) -> None:
        """A step whose effect fails is dropped, so that it cannot bar the way to those before it."""
        if self._done:
            step = self._done.pop()
            self._show(step.before)
            if step.effect:
                step.effect.undo()
            self._undone.append(step)

    def redo(self) -> None:
        if self._undone:
            step = self._undone.pop()
            if step.effect:
                step.effect.redo()
            self._done.append(step)
            self._show(step.after)

    def _show(self, sketch: Sketch) -> None:
        self.sketch = sketch
        self.revision += 1


def shares(strokes: Sequence[Stroke], others: Sequence[Stroke]) -> bool:
    """Whether the two are states of one drawing: edits keep the very strokes that they leave alone."""
    return not set(map(id, strokes)).isdisjoint(map(id, others))
