"""Mouse, stylus and touch. SDL reports all three as a mouse, and marks what came from a finger."""

from math import inf

import pygame

from sketch_analyzer.app.canvas.canvas import Canvas
from sketch_analyzer.app.ui.pointer import Action, Pointer

BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
PALM_TIME = 600  # ms after the pen's last contact within which a touch is taken for the hand that holds it.


class Pointing:
    """A press belongs to the device that began it, and a pen goes before a touch.

    `refresh` brings the screen's targets up to date with the events so far.
    """

    def __init__(self, pointer: Pointer, canvas: Canvas, refresh: Action) -> None:
        self._pointer = pointer
        self._canvas = canvas
        self._refresh = refresh
        self._by_touch = False  # Of the press in progress.
        self._pen_seen = -inf  # When the pen was last down, in ms.
        self._palm = False  # Whether a touch has come during this press, after which SDL may lose the button.
        self._fingers: tuple[float, float] | None = None  # The middle of a pinch, as shares of the window.

    def mouse(self, event: pygame.Event, time: float, density: float) -> None:
        pointer, at = self._pointer, (event.pos[0] * density, event.pos[1] * density)
        touch = getattr(event, "touch", False)
        pen_down = bool(pointer.button) and not self._by_touch
        if touch and (pen_down or time - self._pen_seen < PALM_TIME):
            self._palm = True
            return
        if pen_down:
            self._pen_seen = time
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._press(at, time, event.button, touch)
        elif pointer.button and touch != self._by_touch:
            return  # A pen that hovers while a finger draws.
        elif event.type == pygame.MOUSEMOTION:
            if pointer.button and not (event.buttons[pointer.button - 1] or self._palm):
                pointer.cancel()  # It was released outside the window.
            pointer.move(at, time)
        elif event.button == pointer.button:
            if not pointer.gesture:
                self._refresh()
            pointer.release(at, time)

    def pinch(self, event: pygame.Event, size: tuple[int, int]) -> None:
        """Two fingers on a touch screen zoom and pan. `size` is the window's, in pixels."""
        pointer = self._pointer
        if event.num_fingers != 2 or not (self._fingers or (pointer.button and self._by_touch)):
            return
        pointer.abandon()
        (x, y), self._fingers = self._fingers or (event.x, event.y), (event.x, event.y)
        self._canvas.pinch(event.pinched, (event.x * size[0], event.y * size[1]), (x * size[0], y * size[1]))

    def lift_finger(self) -> None:
        self._fingers = None

    def _press(self, at: tuple[float, float], time: float, button: int, touch: bool) -> None:
        pointer = self._pointer
        if button not in BUTTONS or (pointer.button and button != pygame.BUTTON_LEFT):
            return
        if pointer.button and self._by_touch and not touch:
            pointer.abandon()  # The palm came down first.
            self._palm = True
        else:
            pointer.cancel()
            self._palm = False
        self._by_touch = touch
        self._refresh()
        pointer.press(at, time, button)
