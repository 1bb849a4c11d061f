"""Sends each of the system's events where it belongs."""

from pathlib import Path

import pygame

from sketch_analyzer.app.services import Services
from sketch_analyzer.app.shell.commands import Commands
from sketch_analyzer.app.shell.tabs import Tabs
from sketch_analyzer.app.ui.keys import key_name
from sketch_analyzer.app.ui.pointer import Action

POINTER_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)
GESTURE_ENDERS = (pygame.WINDOWFOCUSLOST, pygame.WINDOWSIZECHANGED, pygame.WINDOWMINIMIZED, pygame.DROPFILE)
MODIFIER_KEYS = range(pygame.K_LCTRL, pygame.K_RGUI + 1)


class Router:
    """`refresh` brings the screen's targets up to date with the events so far."""

    def __init__(
        self, services: Services, tabs: Tabs, commands: Commands, refresh: Action, quit: Action
    ) -> None:
        self._services = services
        self._tabs = tabs
        self._commands = commands
        self._refresh = refresh
        self._quit = quit
        self._dropped: list[Path] = []

    def route(self, event: pygame.Event, time: float, density: float) -> None:
        """`time` is in milliseconds, and `density` in pixels for each step of the pointer."""
        pointer, overlay = self._services.pointer, self._services.ask.overlay
        if overlay:
            overlay.handle(event)
        if event.type in POINTER_EVENTS:
            self._point(event, time, density)
        elif event.type == pygame.MOUSEWHEEL and not pointer.gesture:
            pointer.wheel(event.precise_y)
        elif event.type == pygame.KEYDOWN and event.key not in MODIFIER_KEYS:
            pointer.cancel()
            self._refresh()
            if overlay:
                if not (overlay.entry and overlay.entry.composing):  # Those keys are the input method's.
                    overlay.key(key_name(event))
            else:
                self._key(key_name(event))
        elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._quit()
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self._services.sets.reload()  # A command or another window may have changed them.
        elif event.type == pygame.WINDOWLEAVE and not pointer.gesture:
            pointer.at = None
        elif event.type in GESTURE_ENDERS:
            pointer.cancel()
            if event.type == pygame.DROPFILE:
                self._dropped.append(Path(event.file))

    def open_dropped(self) -> None:
        """Files that are dropped together arrive as a run of events, and are opened together."""
        paths, self._dropped = self._dropped, []
        if paths:
            self._services.files.open(*paths)

    def _key(self, name: str) -> None:
        if name == "Esc" and self._services.messages.current:
            self._services.messages.dismiss()
        elif not self._commands.key(name):
            self._tabs.front.key(name)

    def _point(self, event: pygame.Event, time: float, density: float) -> None:
        """SDL reports a stylus and the first finger as a mouse too, so this serves all three."""
        pointer, at = self._services.pointer, (event.pos[0] * density, event.pos[1] * density)
        if event.type == pygame.MOUSEMOTION:
            if not event.buttons[0]:
                pointer.cancel()  # It was let go where we could not see.
            pointer.move(at, time)
        elif event.button == pygame.BUTTON_LEFT:
            if event.type == pygame.MOUSEBUTTONDOWN:
                pointer.cancel()
                self._refresh()
                pointer.press(at, time)
            else:
                pointer.release(at, time)
