"""Opens the window on a display, and keeps it going until it is closed."""

import os
from functools import partial
from pathlib import Path

from sketch_analyzer.app.authors import AuthorsTab
from sketch_analyzer.app.draw import DrawTab
from sketch_analyzer.app.draw.subject import AUTO, Choice, choice_named
from sketch_analyzer.app.rig import RigTab
from sketch_analyzer.app.screen import has_display
from sketch_analyzer.app.teach import TeachTab
from sketch_analyzer.app.window import MakeTab, Window
from sketch_analyzer.errors import SketchError


def usual_tabs(subject: Choice = AUTO, vmc: str | None = None) -> list[MakeTab]:
    return [partial(DrawTab, subject=subject), TeachTab, AuthorsTab, partial(RigTab, vmc=vmc)]


def open_window(file: Path | None = None, subject: str = AUTO, vmc: str | None = None) -> None:
    if not (has_display() or os.environ.get("SDL_VIDEODRIVER")):
        raise SketchError("there is no display to open a window on; the other commands need none")
    window = Window(usual_tabs(choice_named(subject), vmc))
    if vmc:
        window.show_tab(RigTab.title)
    if file:
        window.files.open(file)
    window.run()
