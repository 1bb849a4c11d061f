"""Sends each of the system's events where it belongs."""

from pathlib import Path
from typing import TYPE_CHECKING

import pygame

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window

POINTER_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)
GESTURE_ENDERS = (pygame.WINDOWFOCUSLOST, pygame.WINDOWSIZECHANGED, pygame.WINDOWMINIMIZED, pygame.DROPFILE)
MODIFIER_KEYS = range(pygame.K_LCTRL, pygame.K_RGUI + 1)


def route(window: "Window", event: pygame.Event, time: float) -> None:
    pointer, overlay = window.pointer, window.ask.overlay
    if overlay:
        overlay.handle(event)
    if event.type in POINTER_EVENTS:
        _route_pointer(window, event, time)
    elif event.type == pygame.MOUSEWHEEL and not pointer.gesture:
        pointer.wheel(event.precise_y)
    elif event.type == pygame.KEYDOWN and event.key not in MODIFIER_KEYS:
        pointer.cancel()
        window.catch_up()
        if overlay:
            overlay.key(event)
        elif event.key == pygame.K_ESCAPE and window.messages.current:
            window.messages.dismiss()
        elif not window.commands.key(event):
            window.tab.key(event)
    elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
        window.quit()
    elif event.type == pygame.WINDOWFOCUSGAINED:
        window.sets.reload()  # A command or another window may have changed them.
    elif event.type == pygame.WINDOWLEAVE and not pointer.gesture:
        pointer.at = None
    elif event.type in GESTURE_ENDERS:
        pointer.cancel()
        if event.type == pygame.DROPFILE:
            window.files.open(Path(event.file))


def _route_pointer(window: "Window", event: pygame.Event, time: float) -> None:
    """SDL reports a stylus and the first finger as a mouse too, so this serves all three."""
    pointer, density = window.pointer, window.screen.density
    at = event.pos[0] * density, event.pos[1] * density
    if event.type == pygame.MOUSEMOTION:
        if not event.buttons[0]:
            pointer.cancel()  # It was let go where we could not see.
        pointer.move(at, time)
    elif event.button == pygame.BUTTON_LEFT:
        if event.type == pygame.MOUSEBUTTONDOWN:
            pointer.cancel()
            window.catch_up()
            window.update_targets()
            pointer.press(at, time)
        else:
            pointer.release(at, time)
