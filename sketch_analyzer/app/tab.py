"""What a tab gives the window. Every method has a default: override those that you need."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from sketch_analyzer.app.look import Look
from sketch_analyzer.app.ui import Picker, Widget, invitation
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling.result import Labelling, Part
from sketch_analyzer.render.colours import Run

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window


class Tab:
    """The methods that describe the screen are called at each repaint: they only read what is at hand."""

    title = ""
    shortcuts: Sequence[tuple[str, str]] = ()  # (keys, what they do), for the ? sheet.
    guests_after = 99  # How many of its own cards come before those that other tabs add.

    def __init__(self, window: "Window") -> None:
        self.window = window

    @property
    def in_front(self) -> bool:
        return self.window.tab is self

    # What happens

    def refresh(self) -> None:
        """The drawing has changed, or another tab has come to the front. Every tab is told."""

    def tick(self, seconds: float) -> bool:
        """Called on every tab 60 times a second. True asks for a repaint."""
        return False

    def key(self, event: pygame.Event) -> None:
        """A key that is none of the window's shortcuts."""

    def tap(self, part: Part | None, stroke: int | None) -> bool:
        """A tap on the canvas, perhaps on a part's tag or on a stroke. Unless True, it draws a dot."""
        return False

    def label_for_new_stroke(self) -> str | None:
        return None

    def takes(self, paths: Sequence[Path], sketches: Sequence[Sketch]) -> bool:
        """Each tab is offered opened or dropped files, with their first sketches. True takes them."""
        return False

    def close(self) -> None:
        """The window is closing."""

    # What is shown while this tab is in front

    def picker(self) -> Picker | None:
        """The choice beside the tabs, in the toolbar."""
        return None

    def side_width(self, window_width: float) -> float:
        return 312

    def header(self) -> Widget | None:
        """Stays at the top of the side panel while the cards scroll."""
        return None

    def cards(self) -> list[Widget]:
        return []

    def footer(self) -> Widget | None:
        """A strip under the canvas."""
        return None

    def invitation(self) -> list[Widget]:
        """What an empty canvas says."""
        return invitation("Draw here", "")

    def look(self) -> Look:
        return Look()

    def status(self) -> str:
        return ""

    def labelling_to_save(self) -> Labelling | None:
        """None saves only the labels that a person gave."""
        return None

    # What it adds to the tab that is in front

    def author_of_drawing(self) -> str | None:
        """Who drew the drawing, asked when it is added to a set."""
        return None

    def cards_for(self, title: str) -> list[Widget]:
        """Cards to follow those of the tab with this title."""
        return []

    def ink_for(self, title: str) -> Sequence[Run] | None:
        """Colours for the ink, in place of its parts' colours. Return the same object until it changes."""
        return None
