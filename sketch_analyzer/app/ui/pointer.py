"""Sends mouse, stylus and touch to whatever was painted under them."""

from collections.abc import Callable, Hashable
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
    on_swipe: Callable[[float, float], object] | None = None  # As `on_wheel`, with notches across and down.
    any_button: bool = False  # Otherwise only the left one presses it.
    hint: str = ""  # Shown in the status line while it is pointed at.
    strokes: tuple[Hashable, ...] = ()  # Indices or spans, highlighted on the canvas while it is pointed at.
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
        self.button = 0  # The one that is down, if any.
        self.held: set[str] = set()  # Of the modifier keys and Space.
        self._pressed: Target | None = None

    @property
    def target(self) -> Target | None:
        if self._pressed and self.gesture:
            return self._pressed
        return next((target for target in self._under() if target.solid), None)

    def place_of(self, name: str) -> pygame.Rect | None:
        """Where the topmost target of this name is."""
        return next((target.rect for target in reversed(self.targets) if target.name == name), None)

    def press(self, at: Point, time: float, button: int = pygame.BUTTON_LEFT) -> None:
        self.cancel()
        self.at = at
        if (target := self.target) and (target.any_button or button == pygame.BUTTON_LEFT):
            self._pressed, self.button = target, button
            self.anchor = target.rect
            self.gesture = target.on_press(at, time) if target.on_press else None

    def move(self, at: Point, time: float) -> None:
        self.at = at
        if self.gesture:
            self.gesture.move(at, time)

    def release(self, at: Point, time: float) -> None:
        if at != self.at:
            self.move(at, time)
        # Background work may have removed the control, or switched it off, since it was pressed.
        pressed, there = self._pressed, self.target
        self.cancel()
        if not (pressed and there and there.on_click):
            return
        if there.name == pressed.name and pressed.rect.collidepoint(at):
            there.on_click()

    def cancel(self) -> None:
        """Ends a press whose release will never come, where the pointer last was."""
        gesture = self.gesture
        self.abandon()
        if gesture:
            gesture.end()

    def abandon(self) -> None:
        """Forgets a press that was not meant."""
        self.gesture, self._pressed, self.button = None, None, 0

    def wheel(self, notches: float, across: float = 0) -> None:
        for target in self._under():
            if target.on_swipe:
                target.on_swipe(across, notches)
                return
            if target.on_wheel:
                target.on_wheel(notches)
                return

    def _under(self) -> list[Target]:
        at = self.at
        return [target for target in reversed(self.targets) if target.rect.collidepoint(at)] if at else []
