"""What can be done with the selection, and with the clipboard."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from sketch_analyzer.app.canvas.tools.tool import ToolContext
from sketch_analyzer.app.services import Naming
from sketch_analyzer.app.ui.command import Command
from sketch_analyzer.app.ui.keys import CTRL
from sketch_analyzer.app.workspace import edits
from sketch_analyzer.app.workspace.selection import ink_of, things_under, whole
from sketch_analyzer.formats.limits import check_ink
from sketch_analyzer.formats.raster import FAR
from sketch_analyzer.ink import Group, Sketch, bounds
from sketch_analyzer.ink.provenance import Similarity

# Layout units.
NUDGE = 2
BESIDE = 24  # Between a copy and its original.

ARROWS = {"Left": -1, "Right": 1, "Up": -1j, "Down": 1j}


class Editing:
    """`context` gives the canvas as it now is."""

    def __init__(self, context: Callable[[], ToolContext], naming: Naming) -> None:
        self._context = context
        self._clipboard: tuple[Sketch, float] | None = None  # With the zoom at which it has its own size.
        self._nudged_at: int | None = None

        def selected() -> bool:
            return bool(context().workspace.selection)

        def nameable() -> bool:
            return selected() and context().name is not None

        def regroup() -> None:
            naming.offer_grouping(context().workspace.selection)

        self._bar = [
            Command("Name…", "Name the selection", ["N", "F2"], self._name, nameable),
            Command("Split or join…", "Say which part or thing it belongs to", [], regroup, nameable),
            Command("Duplicate", "Duplicate the selection", [f"{CTRL}+D"], self._duplicate, selected),
            Command("Delete", "Delete the selection", ["Delete", "Backspace"], self._delete, selected),
        ]
        self.commands = [
            *self._bar,
            Command("", "Select everything", [f"{CTRL}+A"], self._select_all),
            Command("", "Copy", [f"{CTRL}+C"], self._copy, selected),
            Command("", "Cut", [f"{CTRL}+X"], self._cut, selected),
            Command("", "Paste", [f"{CTRL}+V"], self._paste, lambda: self._clipboard is not None),
            Command("", "", ["Esc"], lambda: context().workspace.select(()), selected),
            *(Command("", "", [key], partial(self._nudge, way), selected) for key, way in ARROWS.items()),
        ]

    @property
    def bar(self) -> list[Command]:
        return [command for command in self._bar if command.enabled()]

    def _name(self) -> None:
        context = self._context()
        place = context.pointer.place_of("Name…") or context.rect.move_to(size=(1, 1))
        context.ask_name(context.workspace.selection, place, as_part=False)

    def _select_all(self) -> None:
        workspace = self._context().workspace
        workspace.select(whole(workspace.sketch.index_by_id()))

    def _delete(self) -> None:
        self._context().workspace.edit_selection(edits.without)

    def _nudge(self, way: complex) -> None:
        """A run of them is one step of Undo."""
        workspace, move = self._context().workspace, Similarity(1, way * self._context().units(NUDGE))
        workspace.edit_selection(partial(edits.moved, move=move), join=self._nudged_at == workspace.revision)
        self._nudged_at = workspace.revision

    def _selected_copy(self) -> Sketch:
        """A whole thing's copy stays a thing of its own, even where it is put down on other ink."""
        workspace = self._context().workspace
        sketch, selection = workspace.sketch, set(workspace.selection)
        things = (
            ink_of(sketch, t.strokes) for t in things_under(sketch, workspace.labelling, workspace.selection)
        )
        groups = [Group(tuple(span.stroke_id for span in ink)) for ink in things if selection.issuperset(ink)]
        copy = edits.only(*edits.isolated(sketch, workspace.selection))
        return replace(copy, things=(*groups, *(group for group in copy.things if groups and group.subject)))

    def _copy(self) -> None:
        self._clipboard = self._selected_copy(), self._context().workspace.camera.natural_zoom

    def _cut(self) -> None:
        self._copy()
        self._delete()

    def _duplicate(self) -> None:
        """Beside the original where that is in sight, or else a little way over it."""
        context, copy = self._context(), self._selected_copy()
        (low, high), gap = bounds(copy.strokes), context.units(BESIDE)
        width, height = high - low + gap
        moves = [Similarity(1, shift) for shift in (width, -width, 1j * height, -1j * height)]
        corners = np.array([low, high])
        in_sight = (
            m
            for m in moves
            if all(map(context.rect.collidepoint, context.to_pixels(m(corners)).clip(-1, FAR)))
        )
        self._put(copy, next(in_sight, Similarity(1, complex(gap, gap))))

    def _paste(self) -> None:
        """At the pointer or, if that is not on the canvas, in its middle."""
        if self._clipboard:
            context, (copy, zoom) = self._context(), self._clipboard
            at = context.pointer.at
            place = context.to_drawing(at if at and context.rect.collidepoint(at) else context.rect.center)
            factor, middle = (
                zoom / context.workspace.camera.natural_zoom,
                np.mean(bounds(copy.strokes), axis=0),
            )
            self._put(copy, Similarity(factor, complex(*(place - factor * middle))))

    def _put(self, copy: Sketch, move: Similarity) -> None:
        workspace = self._context().workspace
        strokes = (*workspace.sketch.strokes, *copy.strokes)
        check_ink(len(strokes), sum(map(len, strokes)))
        sketch, ids = edits.merged(workspace.sketch, edits.moved(copy, copy.index_by_id(), move))
        workspace.change_in_view(sketch)
        workspace.select(whole(ids))
