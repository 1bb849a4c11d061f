"""The operating system's window: its pixels, and its events with the times that they lack."""

import os
import time

import pygame

from sketch_analyzer.errors import SketchError

TITLE = "Sketch Analyzer"
SMALLEST = (1024, 640)
USUAL = (1280, 800)
OFF_SCREEN_DRIVERS = ("offscreen", "dummy", "evdev")
LONGEST_SPREAD = 50  # ms. Events that waited longer are taken to be from the end of the wait.

Stamped = tuple[pygame.Event, float]


def has_display() -> bool:
    """SDL falls back to drawing into memory when it finds no display, so its choice of driver tells."""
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
    pygame.font.init()


class Screen:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        _start()
        self.window = pygame.Window(TITLE, size or _first_size(), resizable=True, allow_high_dpi=True)
        self.window.minimum_size = SMALLEST
        self.window.get_surface()  # Also sets the pixel format that new surfaces get.
        self._polled = _now()

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def density(self) -> float:
        """Pixels for each step of the pointer: 2 on a typical scaled display."""
        return self.surface.get_width() / self.window.size[0]

    @property
    def scale(self) -> float:
        """Pixels for each layout unit. Text and controls grow, in quarters, in a large window."""
        width, height = self.window.size
        return self.density * max(1, int(min(width / 1500, height / 840) * 4) / 4)

    def events(self) -> list[Stamped]:
        """New events, spread evenly over the time since the last call, in milliseconds."""
        events, now = pygame.event.get(), _now()
        span, self._polled = min(now - self._polled, LONGEST_SPREAD), now
        return [(event, now - span * (1 - (i + 1) / len(events))) for i, event in enumerate(events)]

    def close(self) -> None:
        self.window.destroy()
        pygame.event.clear()


def _now() -> float:
    return time.perf_counter() * 1000


def _first_size() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    wanted = max(USUAL[0], width * 2 // 3), max(USUAL[1], height * 3 // 4)
    return max(min(wanted[0], width), SMALLEST[0]), max(min(wanted[1], height - 80), SMALLEST[1])
