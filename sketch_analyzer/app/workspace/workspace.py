"""The one drawing that all tabs share."""

from collections.abc import Callable, Iterable

import numpy as np

from sketch_analyzer.app.workspace import corrections, edits
from sketch_analyzer.app.workspace.camera import Camera
from sketch_analyzer.app.workspace.hit_testing import StrokeIndex
from sketch_analyzer.app.workspace.labels import carried, unlabelled
from sketch_analyzer.app.workspace.selection import (
    Ink,
    bounds_of,
    ids_of,
    indices_of,
    ink_of,
    ink_of_part,
    is_whole,
    parts_under,
    things_under,
    whole,
)
from sketch_analyzer.app.workspace.undo import Effect, Page, UndoStack, Version
from sketch_analyzer.ink import Array, Sketch, Stroke, new_id
from sketch_analyzer.ink.provenance import as_drawn
from sketch_analyzer.labelling.result import Labelling

TOUCHING = 6  # Pixels at 100%, within which two strokes count as connected.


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
        self.selection: Ink = ()
        self.focus: int | None = None  # The id of a stroke of the thing last drawn, selected or pointed at.
        self.stroke_index = StrokeIndex()
        self._things_by_id: tuple[Labelling, dict[int | None, int]] = self.labelling, {}
        self._measured: tuple[int, Ink, tuple[Array, Array]] = -1, (), (np.zeros(2), np.zeros(2))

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

    @property
    def thing_in_focus(self) -> int | None:
        """The index of the thing that has the `focus` stroke or, failing that, the latest stroke."""
        if self._things_by_id[0] is not self.labelling:
            strokes, things = self.sketch.strokes, enumerate(self.labelling.things)
            numbers = {index: number for number, thing in things for index in thing.strokes}
            self._things_by_id = self.labelling, {strokes[i].id: numbers[i] for i in sorted(numbers)}
        by_id = self._things_by_id[1]
        return by_id.get(self.focus, next(reversed(by_id.values()), None))

    @property
    def selection_bounds(self) -> tuple[Array, Array]:
        """The `bounds_of` the selection, which must not be empty."""
        if self._measured[:2] != (self.revision, self.selection):
            self._measured = self.revision, self.selection, bounds_of(self.sketch, self.selection)
        return self._measured[2]

    def nameable(self, piece: Ink) -> Ink:
        """What a person means who points at a stroke, or a piece of one.

        That is its part; or its thing, if that has no parts; or else all the unlabelled ink that is
        connected to it.
        """
        sketch, labelling = self.sketch, self.labelling
        for part in parts_under(sketch, labelling, piece):
            return ink_of_part(sketch, part)
        thing = next(iter(things_under(sketch, labelling, piece)), None)
        if thing is None or not is_whole(piece[0]):
            return piece
        free = set(thing.strokes).difference(*(part.strokes for part in labelling.parts))
        if len(free) == len(thing.strokes):
            return ink_of(sketch, thing.strokes)
        reach = TOUCHING / self.camera.natural_zoom
        return ink_of(
            sketch, self.stroke_index.connected(sketch.strokes, indices_of(sketch, piece)[0], free, reach)
        )

    def change(self, sketch: Sketch, effect: Effect | None = None, join: bool = False) -> None:
        """Makes `sketch` the drawing's next state, as one step of Undo or, with `join`, as part of the last.

        The caller has already carried out `effect`.
        """
        if effect or sketch != self.sketch:
            same = self.sketch.strokes and sketch.strokes
            self._push(
                Version(sketch if sketch.strokes else Sketch(), self.page if same else Page()), effect, join
            )

    def change_in_view(self, sketch: Sketch, join: bool = False) -> None:
        """As `change`, for what the user has put in its place on the screen: the view stays as it is."""
        self.change(sketch, join=join)
        self.camera.keep(self.page, self.sketch.strokes)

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

    def add(self, stroke: Stroke, label: str | None = None) -> None:
        """Adds a stroke of the pen's, drawn in the camera's view."""
        stroke = stroke.with_id(new_id())
        self.change_in_view(edits.appended(self.sketch, stroke, label, self.camera.from_pointer))
        self.selection, self.focus = (), stroke.id

    def erase(self, indices: Iterable[int], join: bool = False) -> None:
        self.change(edits.without(self.sketch, ids_of(ink_of(self.sketch, indices))), join=join)

    def label(self, ink: Ink, label: str | None) -> None:
        """None leaves it to the labeller again."""
        self.change(corrections.labelled(self.sketch, self.labelling, ink, label))

    def select(self, ink: Ink) -> None:
        """Ink that the sketch no longer has is left out."""
        ids = self.sketch.index_by_id() if ink else {}
        self.selection = tuple(span for span in ink if span.stroke_id in ids)
        if self.selection:
            self.focus = self.selection[0].stroke_id

    def edit_selection(self, edit: Callable[[Sketch, list[int]], Sketch], join: bool = False) -> None:
        """`edit` gets the sketch and the ids of the selected strokes. A selected piece is first cut free."""
        sketch, ids = edits.isolated(self.sketch, self.selection)
        self.change_in_view(edit(sketch, ids), join)
        self.select(whole(ids))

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
            self.select(_still_there(self.selection, old.sketch, version.sketch))
        else:
            self.labelling, self.selection, self.focus = unlabelled(version.sketch), (), None


def _still_there(ink: Ink, old: Sketch, new: Sketch) -> Ink:
    """Shares of a stroke's length mean something else once the stroke has been cut."""
    if all(map(is_whole, ink)):
        return ink
    changed = {stroke.id for stroke in set(old.strokes) - set(new.strokes)}
    return tuple(span for span in ink if is_whole(span) or span.stroke_id not in changed)
