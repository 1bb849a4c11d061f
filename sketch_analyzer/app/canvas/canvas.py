"""The paper: shows the front tab's drawing, and gives presses on it to the tool in use."""

from dataclasses import replace
from functools import partial
from math import inf
from time import monotonic

import pygame

from sketch_analyzer.app.canvas.display import Display
from sketch_analyzer.app.canvas.editing import Editing
from sketch_analyzer.app.canvas.handles import MOVE, Handles, cursor_of
from sketch_analyzer.app.canvas.painting import PaintJob
from sketch_analyzer.app.canvas.toolbox import RAIL_WIDTH, Toolbox
from sketch_analyzer.app.canvas.tools.pen import PenStroke
from sketch_analyzer.app.canvas.tools.tool import CanvasGesture, Tool, ToolContext
from sketch_analyzer.app.services import Ask, Background, Naming, SetKeeper
from sketch_analyzer.app.tab import Tab
from sketch_analyzer.app.ui import Box, Button, Painter, theme
from sketch_analyzer.app.ui.keys import CTRL
from sketch_analyzer.app.ui.layout import Stack
from sketch_analyzer.app.ui.pointer import Point, Pointer
from sketch_analyzer.app.ui.scroll import NOTCH
from sketch_analyzer.app.workspace import Ink, Workspace
from sketch_analyzer.app.workspace.camera import View
from sketch_analyzer.app.workspace.selection import whole
from sketch_analyzer.ink import Span
from sketch_analyzer.render.captions import Caption
from sketch_analyzer.render.colours import INK, PAPER, Colour, label_colour
from sketch_analyzer.render.ink import PEN_WIDTH
from sketch_analyzer.render.tags import Tag

NAME = "Canvas"
INVITATION_WIDTH = 420

SWIPE_TIME = 0.1  # Seconds after a step of the wheel for which more are expected.
ZOOM_NOTCH = 1.15  # The factor by which one step of the wheel zooms.
ZOOM_SPREAD = 3000.0  # The zoom factor for a pinch that spreads by the whole screen.


def paper_in(box: Box) -> Box:
    """The part of the canvas's box that lies beside the rail of tools."""
    return Box(box.left + RAIL_WIDTH + 8, box.top, box.width - RAIL_WIDTH - 8, box.height)


class Canvas:
    def __init__(
        self,
        workspace: Workspace,
        pointer: Pointer,
        background: Background,
        ask: Ask,
        sets: SetKeeper,
        naming: Naming,
        tab: Tab,
    ) -> None:
        self._main_workspace = workspace
        self._ask = ask
        self._sets = sets
        self._pointer = pointer
        self._display = Display(background)
        self._context = ToolContext(tab, self._display, pointer, pygame.Rect(0, 0, 1, 1), 1, None)
        self._inked: PenStroke | None = None  # The stroke whose ink is on the display's painting.
        self._swiped = -inf
        self.in_sight = True  # Unless the front tab covers it.
        self.toolbox = Toolbox(lambda: self._context, ask)
        self._editing = Editing(lambda: self._context, naming)
        self.commands = [*self.toolbox.commands, *self._editing.commands]

    @property
    def rect(self) -> pygame.Rect:
        """In the window's pixels."""
        return self._context.rect

    @property
    def view(self) -> View:
        return self._context.workspace.camera.view

    @property
    def tags(self) -> list[Tag]:
        return self._display.words.tags

    @property
    def captions(self) -> list[Caption]:
        return self._display.words.captions

    @property
    def in_motion(self) -> bool:
        """Whether a drag or the wheel is at work on the paper, which changes nothing outside it."""
        gesture = self._pointer.gesture
        if gesture is None:
            return monotonic() - self._swiped < SWIPE_TIME
        return isinstance(gesture, CanvasGesture) and not gesture.tapping

    @property
    def pen_lifted(self) -> bool:
        """Whether a stroke has ended since the last frame. Its ink is on the screen already."""
        return self._inked not in (None, self._pointer.gesture)

    def prepare(self) -> bool:
        """Asks for the painting of the drawing as it now is, and says whether that is ready."""
        self._ask_for_painting()
        return self._display.is_current

    def cursor(self, at: Point) -> pygame.Cursor:
        handle = self._handle_at(at)
        return cursor_of(handle) if handle else self._tool.cursor(self._context, at)

    def pinch(self, spread: float, at: Point, before: Point) -> None:
        """Two fingers have moved from around `before` to `at`, and apart by a share of the screen."""
        self._context.workspace.camera.pan((at[0] - before[0], at[1] - before[1]))
        self._zoom_by(ZOOM_SPREAD**spread, at)

    def paint(self, painter: Painter, box: Box, tab: Tab) -> None:
        paper = paper_in(box)
        rect, workspace = painter.pixels(paper.inflate(-8, -8)), tab.workspace
        name = tab.name if tab.names_ink and workspace is self._main_workspace else None
        self._context = ToolContext(tab, self._display, self._pointer, rect, painter.scale, name)
        workspace.camera.follow(workspace.page, workspace.sketch.strokes, rect.size, painter.density)
        self.toolbox.paint(painter, box.move_to(width=RAIL_WIDTH))
        painter.box(paper, None, PAPER, theme.CARD_RADIUS, border_width=6)  # The painting covers the rest.
        painter.box(paper, None, theme.LINE, theme.CARD_RADIUS)
        painter.target(paper, NAME, on_press=self._press, on_swipe=self._swipe, any_button=True)
        self.paint_paper(painter)

    def paint_paper(self, painter: Painter) -> None:
        """The latest painting, with the stroke in progress added, and what lies over it."""
        context, stroke = self._context, self._pointer.gesture
        self._ask_for_painting()
        if isinstance(stroke, PenStroke) and not stroke.tapping:
            self._inked, width = stroke, self.toolbox.pen.width(context)
            self._display.add_ink(context.to_drawing(stroke.pixels), self._pen_colour(), width)
        self._display.show(painter.surface.subsurface(self.rect.clip(painter.surface.get_rect())), self.view)
        with painter.clipped(paper := painter.units(self.rect)):
            self._paint_over(painter, paper)

    @property
    def _tool(self) -> Tool:
        pulled = "Space" in self._pointer.held or self._pointer.button == pygame.BUTTON_MIDDLE
        return self.toolbox.pan if pulled else self.toolbox.tool

    def _handle_at(self, at: Point) -> str | None:
        free = self._tool is not self.toolbox.pan and not self._pointer.gesture
        return Handles(self._context).at(at) if free and self._context.workspace.selection else None

    def _press(self, at: Point, time: float) -> CanvasGesture | None:
        context, select = self._context, self.toolbox.select
        if self._pointer.button == pygame.BUTTON_RIGHT:
            self._ask_about(at)
            return None
        handle = self._handle_at(at)
        if handle and not (handle == MOVE and "Shift" in self._pointer.held):
            return Handles(context).press(handle, at, on_tap=partial(select.click, context, at))
        return (select if handle else self._tool).press(context, at, time)

    def _ask_about(self, at: Point) -> None:
        context, place = self._context, pygame.Rect(at, (8, 8))
        if self._handle_at(at):
            context.ask_name(context.workspace.selection, place, as_part=False)
        elif word := context.word_at(at):
            context.ask_name(word.ink, word.rect, word.is_tag)
        elif piece := context.piece_at(at):
            context.ask_name(context.workspace.nameable(piece), place, as_part=False)

    def _swipe(self, across: float, down: float) -> None:
        """A touchpad's pinch arrives as the wheel with Ctrl held."""
        self._swiped = monotonic()
        held, step = self._pointer.held, NOTCH * self._context.scale
        if CTRL in held:
            self._zoom_by(ZOOM_NOTCH**down, self._pointer.at or self.rect.center)
        else:
            x, y = (down - across, 0.0) if "Shift" in held else (-across, down)
            self._context.workspace.camera.pan((round(x * step), round(y * step)))

    def _zoom_by(self, factor: float, at: Point) -> None:
        camera = self._context.workspace.camera
        camera.zoom_to(camera.magnification * factor, (at[0] - self.rect.left, at[1] - self.rect.top))

    def _ask_for_painting(self) -> None:
        context, gesture = self._context, self._pointer.gesture
        workspace = context.workspace
        if self.pen_lifted:
            self._inked = None
            self._display.lift_pen()
        pointed = self._pointed()
        job = PaintJob(
            workspace.sketch,
            context.tab.look(),
            self.view,
            context.scale,
            PEN_WIDTH * context.scale * workspace.camera.magnification,
            context.tab.pen.own_colours,
            self._sets.colours,
            workspace.thing_in_focus,
            pointed,
            workspace.selection,
            gesture.move_of_selection if isinstance(gesture, CanvasGesture) else None,
        )
        self._display.ask(job, in_motion=self.in_motion and not gesture)

    def _pointed(self) -> Ink:
        """The ink to highlight. Pointing at it on the canvas also brings its thing into focus."""
        pointer, overlay, workspace = self._pointer, self._ask.overlay, self._context.workspace
        if self.in_motion:
            return ()
        target, strokes = pointer.target, workspace.sketch.strokes
        if lit := (target.strokes if target else ()) or (overlay.strokes if overlay else ()):
            indices = (each for each in lit if isinstance(each, int) and each < len(strokes))
            return (*whole(strokes[i].id for i in indices), *(each for each in lit if isinstance(each, Span)))
        if (
            not (target and target.name == NAME and pointer.at)
            or pointer.gesture
            or self._handle_at(pointer.at)
        ):
            return ()
        ink = self._tool.pointed(self._context, pointer.at)
        if ink and not workspace.selection:
            workspace.focus = ink[0].stroke_id
        return ink

    def _pen_colour(self) -> Colour:
        tab = self._context.tab
        labelling = tab.look().labelling
        if tab.pen.own_colours or labelling is None:
            return self.toolbox.pen_colour
        if label := tab.label_for_new_stroke():
            return label_colour(label, labelling.names, self._sets.colours.get(labelling.subject, {}))
        return INK

    def _paint_over(self, painter: Painter, paper: Box) -> None:
        workspace, gesture = self._context.workspace, self._pointer.gesture
        words = [(f"Tag {tag.text}", tag.rect) for tag in self.tags]
        for name, rect in words + [(f"Thing {caption.text}", caption.rect) for caption in self.captions]:
            painter.target(painter.units(rect.move(self.rect.topleft)), name, solid=False)
        move = None
        if isinstance(gesture, CanvasGesture):
            gesture.paint(painter)
            move = gesture.move_of_selection
        if workspace.selection:
            Handles(self._context).paint(painter, move, self._editing.bar)
        if not workspace.sketch.strokes and not (gesture and self.in_motion):
            self._invite(painter, paper)
        elif workspace.sketch.strokes and not gesture and not workspace.camera.sees_ink:
            button = Box(0, 0, 190, 44).move_to(midbottom=(paper.centerx, paper.bottom - 16))
            Button("Back to the drawing", workspace.camera.fit).paint(painter, button)

    def _invite(self, painter: Painter, box: Box) -> None:
        """The invitation's buttons lie just where people start to draw, so a drag from one draws."""
        invitation, first = Stack(self._context.tab.invitation(), gap=4), len(painter.targets)
        width = min(INVITATION_WIDTH, box.width - 24)
        invitation.paint(
            painter, Box(0, 0, width, invitation.measure(painter, width)).move_to(center=box.center)
        )
        press = partial(self.toolbox.pen.press, self._context)
        painter.targets[first:] = [
            replace(button, on_click=None, on_press=partial(press, on_tap=button.on_click))
            for button in painter.targets[first:]
        ]
