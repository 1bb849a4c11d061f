"""Sends each of the system's events where it belongs."""

from pathlib import Path

import pygame

from sketch_analyzer.app.canvas.canvas import Canvas
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.shell.commands import Commands
from sketch_analyzer.app.shell.pointing import Pointing
from sketch_analyzer.app.shell.screen import Screen
from sketch_analyzer.app.shell.tabs import Tabs
from sketch_analyzer.app.ui.keys import CTRL, key_name
from sketch_analyzer.app.ui.pointer import Action

POINTER_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)
GESTURE_ENDERS = (pygame.WINDOWFOCUSLOST, pygame.WINDOWSIZECHANGED, pygame.WINDOWMINIMIZED, pygame.DROPFILE)
HELD_KEYS = {
    **dict.fromkeys((pygame.K_LCTRL, pygame.K_RCTRL, pygame.K_LGUI, pygame.K_RGUI), CTRL),
    **dict.fromkeys((pygame.K_LSHIFT, pygame.K_RSHIFT), "Shift"),
    **dict.fromkeys((pygame.K_LALT, pygame.K_RALT), "Alt"),
    pygame.K_SPACE: "Space",
}


class Router:
    """`refresh` brings the screen's targets up to date with the events so far."""

    def __init__(
        self,
        services: Services,
        tabs: Tabs,
        canvas: Canvas,
        commands: Commands,
        refresh: Action,
        quit: Action,
    ) -> None:
        self._services = services
        self._tabs = tabs
        self._commands = commands
        self._refresh = refresh
        self._quit = quit
        self._pointing = Pointing(services.pointer, canvas, refresh)
        self._dropped: list[Path] = []
        self._space_tapped = False
        self._opened_by_key = False  # The letter that opened a menu must not be typed into it.

    def route(self, event: pygame.Event, time: float, screen: Screen) -> None:
        """`time` is in milliseconds."""
        pointer, overlay = self._services.pointer, self._services.ask.overlay
        if event.type in (*POINTER_EVENTS, pygame.KEYDOWN):
            self._services.messages.note_input()
        if overlay and not (self._opened_by_key and event.type == pygame.TEXTINPUT):
            overlay.handle(event)
        if event.type in POINTER_EVENTS:
            self._space_tapped = self._space_tapped and event.type != pygame.MOUSEBUTTONDOWN
            self._pointing.mouse(event, time, screen.density)
        elif event.type == pygame.MULTIGESTURE and not overlay:
            self._pointing.pinch(event, screen.surface.get_size())
        elif event.type == pygame.FINGERUP:
            self._pointing.lift_finger()
        elif event.type == pygame.MOUSEWHEEL and not pointer.gesture:
            pointer.wheel(event.precise_y, event.precise_x)
        elif event.type == pygame.KEYDOWN:
            self._key_down(event)
        elif event.type == pygame.KEYUP:
            self._key_up(event)
        elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._quit()
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self._services.sets.reload()  # A command or another window may have changed them.
        elif event.type == pygame.WINDOWLEAVE and not pointer.gesture:
            pointer.at = None
        elif event.type in GESTURE_ENDERS:
            pointer.cancel()
            if event.type == pygame.WINDOWFOCUSLOST:
                pointer.held.clear()
            elif event.type == pygame.DROPFILE:
                self._dropped.append(Path(event.file))

    def open_dropped(self) -> None:
        """Files that are dropped together arrive as a run of events, and are opened together."""
        paths, self._dropped = self._dropped, []
        if paths:
            self._services.files.open(*paths)

    def _key_down(self, event: pygame.Event) -> None:
        pointer, ask, name = self._services.pointer, self._services.ask, key_name(event)
        messages, self._opened_by_key = self._services.messages, False
        if event.key in HELD_KEYS and not (event.key == pygame.K_SPACE and ask.overlay):
            pointer.held.add(HELD_KEYS[event.key])
            self._space_tapped = event.key == pygame.K_SPACE
            return
        pointer.cancel()
        self._refresh()
        if overlay := ask.overlay:
            if not (overlay.entry and overlay.entry.composing):  # Those keys are the input method's.
                overlay.key(name)
        elif name == "Esc" and messages.current and messages.current.is_error:
            messages.dismiss()
        else:
            if name == "Esc":
                messages.dismiss()
            if not self._commands.key(name):
                self._tabs.front.key(name)
            self._opened_by_key = ask.overlay is not None

    def _key_up(self, event: pygame.Event) -> None:
        """Space is held to drag the paper, so it counts as a key only if it was not."""
        self._services.pointer.held.discard(HELD_KEYS.get(event.key, ""))
        tapped, self._space_tapped, self._opened_by_key = self._space_tapped, False, False
        if tapped and event.key == pygame.K_SPACE:
            self._tabs.front.key("Space")
