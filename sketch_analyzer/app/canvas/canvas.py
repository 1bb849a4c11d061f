"""The paper: shows the drawing, and turns presses on it into strokes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pygame

from sketch_analyzer.app.canvas.naming import offer_labels
from sketch_analyzer.app.canvas.painting import Painting, Scene, Studio
from sketch_analyzer.app.canvas.tools import Eraser, Pen
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.tab import Tab
from sketch_analyzer.app.ui import Box, Painter, theme
from sketch_analyzer.app.ui.layout import Stack
from sketch_analyzer.app.ui.pointer import Action, Gesture, Point
from sketch_analyzer.app.workspace.camera import View
from sketch_analyzer.app.workspace.finder import StrokeFinder
from sketch_analyzer.ink import Array, Stroke
from sketch_analyzer.labelling.result import Part
from sketch_analyzer.render.colours import INK, PAPER, label_colour
from sketch_analyzer.render.ink import PEN_WIDTH, draw_ink
from sketch_analyzer.render.tags import Tag

NAME = "Canvas"
REACH = 8  # Layout units within which the pointer is on a stroke.
SLACK = 4  # Layout units that a tap may wander.
PAUSE = 1000  # ms put between a drawing from elsewhere and its next stroke.
INVITATION_WIDTH = 420


class Canvas:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._tab = Tab(services)
        self._scale = self._density = 1.0
        self.tool = "Pen"
        self.rect = pygame.Rect(0, 0, 1, 1)  # In the window's pixels.
        self.pointed: tuple[int, ...] = ()  # The strokes of the part under the pointer.
        self._studio = Studio()
        self._finder = StrokeFinder()
        self._scene: Scene | None = None
        self._painting = Painting(pygame.Surface((0, 0)))
        self._pen: Pen | None = None
        self._lifted = False  # Whether the pointer is still on the ink that it drew: that is not pointing.
        self._inked = 0  # How many of the pen's points are on the painting.
        self._clock_zero: float | None = None

    @property
    def view(self) -> View:
        return self._tab.workspace.camera.view

    @property
    def tags(self) -> list[Tag]:
        return self._painting.tags

    @property
    def inking(self) -> bool:
        """Whether a stroke is well under way, so that a move changes nothing but its ink."""
        return self._pen is not None and not self._pen.tapping

    def tag_at(self, at: Point) -> Tag | None:
        x, y = at[0] - self.rect.left, at[1] - self.rect.top
        return next((tag for tag in self.tags if tag.rect.collidepoint(x, y)), None)

    def use(self, tool: str) -> None:
        self.tool = tool

    def paint(self, painter: Painter, box: Box, tab: Tab) -> None:
        self._tab, self._scale, self._density = tab, painter.scale, painter.density
        self.rect = painter.pixels(box.inflate(-8, -8))
        self._ask_for_painting()
        painter.box(box, PAPER, theme.LINE, theme.CARD_RADIUS)
        self.paint_ink(painter.surface)
        painter.target(box, NAME, on_press=self._press)
        for tag in self.tags:
            painter.target(painter.units(tag.rect.move(self.rect.topleft)), f"Tag {tag.text}", solid=False)
        if not self._tab.workspace.sketch.strokes and not self.inking:
            self._invite(painter, box)

    def paint_ink(self, surface: pygame.Surface) -> None:
        """Shows the latest painting, with the stroke in progress added to it as plain ink."""
        paper, pen = self._painting.surface, self._pen
        if pen and not pen.tapping and len(pen.points) > self._inked:
            label = self._tab.label_for_new_stroke()
            colour = (
                label_colour(label, self._tab.workspace.labelling.names) if label and self._scene else INK
            )
            line = np.array(pen.points[max(self._inked - 1, 0) :]) - self.rect.topleft
            draw_ink(paper, [line], colour, PEN_WIDTH * self._scale)
            self._inked = len(pen.points)
        surface.subsurface(self.rect.clip(surface.get_rect())).blit(
            paper, paper.get_rect(center=(self.rect.width // 2, self.rect.height // 2))
        )

    def _invite(self, painter: Painter, box: Box) -> None:
        """The invitation's buttons lie just where people start to draw, so a drag from one draws."""
        invitation, first = Stack(self._tab.invitation(), gap=4), len(painter.targets)
        place = Box(0, 0, INVITATION_WIDTH, invitation.measure(painter, INVITATION_WIDTH))
        invitation.paint(painter, place.move_to(center=box.center))
        painter.targets[first:] = [
            replace(button, on_click=None, on_press=partial(self._press, on_tap=button.on_click))
            for button in painter.targets[first:]
        ]

    def _ask_for_painting(self) -> None:
        services = self._services
        strokes, look = self._tab.workspace.sketch.strokes, self._tab.look()
        self._tab.workspace.camera.follow(self._tab.workspace.page, strokes, self.rect.size, self._density)
        self.pointed = self._pointed_strokes(
            () if look.single_strokes or not look.labelling else look.labelling.parts
        )
        scene = Scene(strokes, look, self.view, self._scale, self.pointed)
        if scene != self._scene:
            self._scene = scene
            services.background.paint(partial(self._studio.paint, scene), partial(self._show, strokes))

    def _show(self, strokes: tuple[Stroke, ...], painting: Painting) -> None:
        if strokes == self._tab.workspace.sketch.strokes:
            self._painting, self._inked = painting, 0
        else:
            self._scene = None

    def _pointed_strokes(self, parts: Sequence[Part]) -> tuple[int, ...]:
        pointer, overlay = self._services.pointer, self._services.ask.overlay
        target = pointer.target
        if overlay:
            return overlay.strokes
        if not target or not pointer.at or pointer.gesture:
            return ()
        if target.name != NAME:
            return target.strokes
        tag, stroke = self._under(pointer.at)
        self._lifted = self._lifted and stroke is not None
        if tag and self.tool == "Pen":
            return tuple(tag.part.strokes)
        if stroke is None or self._lifted:
            return ()
        whole = (part.strokes for part in parts if stroke in part.strokes and self.tool == "Pen")
        return tuple(next(whole, [stroke]))

    def _under(self, at: Point) -> tuple[Tag | None, int | None]:
        return self.tag_at(at), next(iter(self._strokes_near(np.array([at]))), None)

    def _strokes_near(self, path: Array) -> list[int]:
        view, strokes = self.view, self._tab.workspace.sketch.strokes
        reach = REACH * self._scale / view.zoom
        return self._finder.near(strokes, view.to_drawing(path - self.rect.topleft), reach)

    def _press(self, at: Point, time: float, on_tap: Action | None = None) -> Gesture:
        if self.tool == "Eraser" and not on_tap:
            return Eraser(at, self._tab.workspace, self._strokes_near)
        slack = SLACK * self._scale
        self._pen, self._inked = Pen(at, time, slack, self.rect.collidepoint, partial(self._lift, on_tap)), 0
        return self._pen

    def _lift(self, on_tap: Action | None, pen: Pen) -> None:
        services, self._pen, self._scene = self._services, None, None
        if pen.tapping and on_tap:
            on_tap()
            return
        if pen.tapping:
            tag, stroke = self._under(pen.points[0])
            services.pointer.anchor = (
                tag.rect.move(self.rect.topleft) if tag else pygame.Rect(pen.points[0], (8, 8))
            )
            # The painting may be a moment behind the drawing, and its tag name a part that is gone.
            current = tag is not None and tag.part in self._tab.workspace.labelling.parts
            if self._tab.tap(tag.part if tag and current else None, stroke):
                return
            if tag:
                if current and self._tab.names_ink:
                    offer_labels(services, self._tab.workspace, self._tab.workspace.labelling, tag.part)
                return
        points = self.view.to_drawing(np.array(pen.points) - self.rect.topleft)
        self._tab.workspace.add(Stroke(points, self._times(pen.times)), self._tab.label_for_new_stroke())
        self._lifted = True
        self._tab.workspace.camera.keep(self._tab.workspace.page, self._tab.workspace.sketch.strokes)

    def _times(self, times: list[float]) -> Array:
        """Milliseconds on one clock for the whole drawing, which starts with its first stroke."""
        strokes = self._tab.workspace.sketch.strokes
        if not strokes or strokes[-1].times is None:
            self._clock_zero = times[0]
        else:
            latest_zero = times[0] - strokes[-1].times[-1]
            if self._clock_zero is None or self._clock_zero > latest_zero + 1:
                self._clock_zero = latest_zero - PAUSE
        return np.round(np.array(times) - self._clock_zero, 1)
