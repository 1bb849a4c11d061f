"""The operating system's window: its pixels, and its events, to which we add times."""

import ctypes
import os
import sys
import time
from contextlib import suppress

import numpy as np
import pygame

from sketch_analyzer.app.ui import theme
from sketch_analyzer.errors import SketchError
from sketch_analyzer.render.ink import draw_box, draw_ink

TITLE = "Sketch Analyzer"
SMALLEST = (1024, 640)
USUAL = (1280, 800)
LARGEST_UNSCALED = (1500, 840)  # A window that is larger both ways gets larger text and controls.
BARS = 80  # Of the desktop's height, left for the title bar and the taskbar.
UNSCALED_DPI = 96  # On Windows.
OFF_SCREEN_DRIVERS = ("offscreen", "dummy", "evdev")
KEY_REPEAT = (400, 35)  # ms until a held key repeats, and between its repeats.
LONGEST_SPREAD = 50  # ms. Events that waited longer are taken to be from the end of the wait.

Stamped = tuple[pygame.Event, float]


def has_display() -> bool:
    """SDL falls back to drawing into memory when it finds no display, so its choice of driver tells."""
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return False  # Asking SDL would have Wayland's library print an error of its own.
    try:
        _start()
    except SketchError:
        return False
    return pygame.display.get_driver() not in OFF_SCREEN_DRIVERS


def _start() -> None:
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")  # The click that gives focus also draws.
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    try:
        pygame.display.init()  # Not `pygame.init`, which would start the sound system.
    except pygame.error as error:
        raise SketchError(f"cannot open a window: {error}") from error
    if pygame.display.get_driver() == "x11":
        # SDL would pass each frame through OpenGL, which without a graphics card takes ten times as long.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()


class Screen:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        _start()
        width, height = _desktop_size()
        size = size or _first_size(width, height)
        self.window = pygame.Window(TITLE, size, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = min(SMALLEST[0], width), min(SMALLEST[1], height - BARS)
        self.window.get_surface()  # Also sets the pixel format that new surfaces get.
        self.window.set_icon(icon())
        self._polled = _now()
        self._caret: pygame.Rect | None = None
        self._cursor: pygame.Cursor | None = None

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def density(self) -> float:
        """Pixels for each step of the pointer: 2 on a typical scaled display."""
        return self.surface.get_width() / self.window.size[0]

    @property
    def scale(self) -> float:
        """Pixels for each layout unit.

        Text and controls grow, in quarters, in a large window, and shrink on a desktop under SMALLEST.
        """
        width, height = self.window.size
        grown = int(min(width / LARGEST_UNSCALED[0], height / LARGEST_UNSCALED[1]) * 4) / 4
        return self.density * min(max(1, grown), width / SMALLEST[0], height / SMALLEST[1])

    def events(self) -> list[Stamped]:
        """New events, spread evenly over the time since the last call, in milliseconds."""
        events, now = pygame.event.get(), _now()
        span, self._polled = min(now - self._polled, LONGEST_SPREAD), now
        return [(event, now - span * (1 - (i + 1) / len(events))) for i, event in enumerate(events)]

    def show_cursor(self, cursor: pygame.Cursor) -> None:
        if cursor is not self._cursor:
            self._cursor = cursor
            with suppress(pygame.error):  # Off screen there is none.
                pygame.mouse.set_cursor(cursor)

    def show_typing(self, caret: pygame.Rect | None) -> None:
        """Puts an input method's popup at the caret, in pixels. While there is one, held keys repeat."""
        if caret != self._caret:
            if (caret is None) != (self._caret is None):
                pygame.key.set_repeat(*(KEY_REPEAT if caret else ()))
            if caret:
                pygame.key.set_text_input_rect([round(value / self.density) for value in caret])
            self._caret = caret

    def close(self) -> None:
        self.window.destroy()
        pygame.event.clear()


def _now() -> float:
    return time.perf_counter() * 1000


def icon(size: int = 64) -> pygame.Surface:
    """The program's icon, `size` pixels square."""
    surface, scale = pygame.Surface((size, size), pygame.SRCALPHA), size / 64
    draw_box(surface, surface.get_rect(), round(14 * scale), theme.ACCENT)
    face = [(23, 19), (23, 27)], [(41, 19), (41, 27)], [(15, 38), (22, 46), (32, 49), (42, 46), (49, 38)]
    draw_ink(surface, [np.array(line) * scale for line in face], theme.CARD, 6 * scale)
    return surface


def _desktop_size() -> tuple[int, int]:
    """In the units of a window's size. On Windows, SDL gives pixels, which a scaled display has more of."""
    if sys.platform == "win32" and pygame.display.get_driver() == "windows":
        user = ctypes.windll.user32
        width, height = (
            user.GetSystemMetrics(axis) * UNSCALED_DPI // user.GetDpiForSystem() for axis in (0, 1)
        )
        return width, height
    return pygame.display.get_desktop_sizes()[0]


def _first_size(width: int, height: int) -> tuple[int, int]:
    """For a desktop of this size."""
    return min(max(USUAL[0], width * 2 // 3), width), min(max(USUAL[1], height * 3 // 4), height - BARS)
