"""Sends mouse, stylus and touch to whatever was painted under them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import pygame

Point = tuple[float, float]
Action = Callable[[], object]


class Gesture(Protocol):
    """Follows the pointer from a press until it is let go. Times are in milliseconds."""

    def move(self, at: Point, time: float) -> None: ...

    def end(self) -> None: ...


@dataclass(frozen=True)
class Target:
    """A rectangle of pixels that answers the pointer."""

    rect: pygame.Rect
    name: str = ""
    on_click: Action | None = None
    on_press: Callable[[Point, float], Gesture | None] | None = None
    on_wheel: Callable[[float], object] | None = None
    hint: str = ""  # Shown in the status line while it is pointed at.
    strokes: tuple[int, ...] = ()  # Highlighted on the canvas while it is pointed at.
    solid: bool = True  # False lets the pointer through to what lies under it.

    def is_like(self, other: "Target | None") -> bool:
        """Whether the two are one thing, painted in different frames."""
        return other is not None and (self.rect, self.name) == (other.rect, other.name)


@dataclass(frozen=True)
class Drag:
    """The gesture of a slider or a scroll bar."""

    on_move: Callable[[Point], object]
    on_end: Action | None = None

    def move(self, at: Point, time: float) -> None:
        self.on_move(at)

    def end(self) -> None:
        if self.on_end:
            self.on_end()


class Pointer:
    def __init__(self) -> None:
        self.at: Point | None = None
        self.targets: list[Target] = []  # As last painted, bottom first.
        self.anchor = pygame.Rect(0, 0, 0, 0)  # What was last pressed: a menu opens under it.
        self.gesture: Gesture | None = None
        self._pressed: Target | None = None

    @property
    def target(self) -> Target | None:
        if self._pressed and self.gesture:
            return self._pressed
        return next((target for target in self._under() if target.solid), None)

    def place_of(self, name: str) -> pygame.Rect | None:
        """Where the topmost target of this name is."""
        return next((target.rect for target in reversed(self.targets) if target.name == name), None)

    def press(self, at: Point, time: float) -> None:
        self.cancel()
        self.at = at
        self._pressed = target = self.target
        if target:
            self.anchor = target.rect
            self.gesture = target.on_press(at, time) if target.on_press else None

    def move(self, at: Point, time: float) -> None:
        self.at = at
        if self.gesture:
            self.gesture.move(at, time)

    def release(self, at: Point, time: float) -> None:
        if at != self.at:
            self.move(at, time)
        pressed = self._pressed
        self.cancel()
        if pressed and pressed.on_click and pressed.rect.collidepoint(at):
            pressed.on_click()

    def cancel(self) -> None:
        """Ends a press whose release will never come, where the pointer last was."""
        gesture, self.gesture, self._pressed = self.gesture, None, None
        if gesture:
            gesture.end()

    def wheel(self, notches: float) -> None:
        for target in self._under():
            if target.on_wheel:
                target.on_wheel(notches)
                return

    def _under(self) -> list[Target]:
        at = self.at
        return [target for target in reversed(self.targets) if target.rect.collidepoint(at)] if at else []
