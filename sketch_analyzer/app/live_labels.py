"""Labels the drawing in the background as it changes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Protocol

from sketch_analyzer.app.document import shares
from sketch_analyzer.ink import Sketch, Stroke
from sketch_analyzer.labelling import Labelling, parts_of

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window

NOTHING = Labelling(None, [], [], [])


class Labels(Protocol):
    """A `Labeller`, or what stands in for one."""

    def label(
        self, sketch: Sketch, fixed: Mapping[int, str] | None = None, previous: Labelling | None = None
    ) -> Labelling: ...


class LiveLabels:
    """`labelling` always fits the drawing, stroke for stroke. Call `refresh` from the tab's own.

    Until the answer for a changed drawing arrives, the strokes that remain keep their labels and new ones
    have none. `model` is called on the background thread, so it may load one; None labels nothing.
    """

    def __init__(
        self,
        window: "Window",
        model: Callable[[], Labels | None],
        on_answer: Callable[[], object] = lambda: None,
    ) -> None:
        self._window = window
        self._model = model
        self._on_answer = on_answer
        self.labelling = NOTHING
        self.current = False  # Whether it is the answer for the drawing as it now is.
        self._restarts = 0
        self._strokes: Sequence[Stroke] = ()
        self._last: tuple[Sketch, Labelling] | None = None

    def refresh(self, ask: bool = True) -> None:
        """Follows the drawing. A tab that is out of sight passes `ask=False`, which costs no labelling."""
        sketch = self._window.document.sketch
        self.labelling = _carried(self.labelling, self._strokes, sketch.strokes)
        self._strokes = sketch.strokes
        self.current = self._last is not None and self._last[0] is sketch
        if self._last and self.current:
            self.labelling = self._last[1]
        elif ask:
            job = partial(_label, self._model, sketch, self._last)
            self._window.background.analyse(self, job, partial(self._take, sketch, self._restarts))

    def restart(self, ask: bool = True) -> None:
        """The model has changed, so earlier answers no longer count."""
        self._last = None
        self._restarts += 1
        self.refresh(ask)

    def _take(self, sketch: Sketch, restarts: int, labelling: Labelling) -> None:
        if restarts == self._restarts:
            self.labelling, self.current, self._last = labelling, True, (sketch, labelling)
            self._on_answer()


def unlabelled(sketch: Sketch) -> Labelling:
    return _carried(NOTHING, (), sketch.strokes)


def corrections_of(sketch: Sketch) -> dict[int, str]:
    """The labels that a person gave, by stroke."""
    return {index: label for index, label in enumerate(sketch.labels) if label}


def as_given(sketch: Sketch, names: Sequence[str] = ()) -> Labelling:
    """The sketch's own labels, and the parts that they form."""
    labels = [label or None for label in sketch.labels]
    names = tuple(names) or tuple(dict.fromkeys(filter(None, labels)))
    return Labelling(sketch.word, labels, [1.0] * len(labels), parts_of(sketch.with_labels(labels)), names)


def _label(
    model: Callable[[], Labels | None], sketch: Sketch, last: tuple[Sketch, Labelling] | None
) -> Labelling:
    labeller = model()
    if labeller is None or not sketch.strokes:
        return unlabelled(sketch)
    previous = None
    if last and shares(last[0].strokes, sketch.strokes):
        before, previous = last
        count = len(before.strokes)
        if (sketch.strokes[:count], sketch.labels[:count]) != (before.strokes, before.labels):
            # After erasing or correcting, every label is decided afresh, but the subject holds.
            previous = replace(NOTHING, subject=previous.subject)
    return labeller.label(sketch, fixed=corrections_of(sketch), previous=previous)


def _carried(labelling: Labelling, old: Sequence[Stroke], new: Sequence[Stroke]) -> Labelling:
    """The labelling of the `old` strokes, for those of them that are among the `new`."""
    if old is new:
        return labelling
    places = {id(stroke): index for index, stroke in enumerate(old)}
    sources = [places.get(id(stroke)) for stroke in new]
    moved = {source: index for index, source in enumerate(sources) if source is not None}
    parts = (
        replace(part, strokes=[moved[i] for i in part.strokes if i in moved]) for part in labelling.parts
    )
    return Labelling(
        labelling.subject if moved else None,
        [None if i is None else labelling.labels[i] for i in sources],
        [0.0 if i is None else labelling.confidence[i] for i in sources],
        [part for part in parts if part.strokes],
        labelling.names,
        [{} if i is None or not labelling.probabilities else labelling.probabilities[i] for i in sources],
    )
