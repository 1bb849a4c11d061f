"""The one drawing that all tabs share."""

from collections.abc import Iterable
from dataclasses import replace

from sketch_analyzer.app.workspace.camera import Camera
from sketch_analyzer.app.workspace.labels import carried, unlabelled
from sketch_analyzer.app.workspace.undo import Effect, Page, UndoStack, Version
from sketch_analyzer.ink import Sketch, Stroke, new_id
from sketch_analyzer.ink.drawn import Provenance, Similarity, as_drawn
from sketch_analyzer.labelling.result import Labelling


class Workspace:
    """`sketch` holds what a person has said about the ink, never what a model has. `revision` counts changes.

    `labelling` always fits the sketch, stroke for stroke. Until it is `analysed` anew after a change, the
    strokes that remain keep their things and labels, and new ones have none.
    """

    def __init__(self) -> None:
        self._version = Version()
        self.revision = 0
        self.history = UndoStack(self._show)
        self.camera = Camera()
        self.labelling = unlabelled(self.sketch)
        self.analysed = False

    @property
    def sketch(self) -> Sketch:
        return self._version.sketch

    @property
    def page(self) -> Page:
        """The same object for as long as it is the same drawing, however that is edited."""
        return self._version.page

    @property
    def as_drawn(self) -> Sketch:
        """The sketch with each stroke where the hand put it, for telling who drew it."""
        return as_drawn(self.sketch)

    def change(self, sketch: Sketch, effect: Effect | None = None, join: bool = False) -> None:
        """Makes `sketch` the drawing's next state, as one step of Undo or, with `join`, as part of the last.

        The caller has already carried out `effect`.
        """
        if effect or sketch != self.sketch:
            same = self.sketch.strokes and sketch.strokes
            self._push(
                Version(sketch if sketch.strokes else Sketch(), self.page if same else Page()), effect, join
            )

    def record(self, effect: Effect | None) -> None:
        """Makes a change outside the drawing a step of Undo."""
        self.change(self.sketch, effect)

    def open(self, sketch: Sketch, page: Page) -> None:
        """Puts another drawing in this one's place. `Files.show` does so without losing this one."""
        if sketch.strokes or self.sketch.strokes:
            self._push(Version(sketch, page), None, join=False)

    def start_from(self, sketch: Sketch) -> None:
        """Makes `sketch` the drawing, with nothing to undo."""
        self.history.forget()
        self._show(Version(sketch, self.page if sketch.strokes == self.sketch.strokes else Page()))

    def add(self, stroke: Stroke, label: str | None = None, move: Similarity | None = None) -> None:
        """Adds a stroke of the pen's. `move` took it from steps of the pointer to the drawing's units."""
        old, stroke = self.sketch, stroke.with_id(new_id())
        provenance = Provenance.of(old) if old.strokes else Provenance(own=True)
        drawn = replace(old, strokes=(*old.strokes, stroke), labels=[*old.labels, label])
        self.change(provenance.with_moves([(stroke.id, move or Similarity())]).onto(drawn))

    def erase(self, indices: Iterable[int], join: bool = False) -> None:
        gone = set(indices)
        self.change(
            self.sketch.select(i for i in range(len(self.sketch.strokes)) if i not in gone), join=join
        )

    def label(self, indices: Iterable[int], label: str | None) -> None:
        chosen = set(indices)
        labels = [label if i in chosen else old for i, old in enumerate(self.sketch.labels)]
        self.change(self.sketch.with_labels(labels))

    def clear(self) -> None:
        """For a drawing that has just been stored elsewhere. `Files.clear` keeps it under Recent."""
        self.change(Sketch())

    def undo(self) -> None:
        self.history.undo()

    def redo(self) -> None:
        self.history.redo()

    def take(self, labelling: Labelling) -> None:
        """The analysis of the sketch as it now is."""
        self.labelling, self.analysed = labelling, True

    def _push(self, version: Version, effect: Effect | None, join: bool) -> None:
        self.history.push(self._version, version, effect, join)
        self._show(version)

    def _show(self, version: Version) -> None:
        old, self._version = self._version, version
        self.revision += 1
        self.analysed = False
        if old.page is version.page:
            self.labelling = carried(self.labelling, old.sketch, version.sketch)
        else:
            self.labelling = unlabelled(version.sketch)
