"""Puts the tabs together, opens the window on a display, and keeps it going until it is closed."""

import os
from functools import partial
from pathlib import Path

from sketch_analyzer.app.authors import AuthorsTab
from sketch_analyzer.app.draw import DrawTab
from sketch_analyzer.app.lessons import LessonsTab
from sketch_analyzer.app.rig import RigTab
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.services.subject import AUTO, choice_named
from sketch_analyzer.app.shell.screen import has_display
from sketch_analyzer.app.shell.window import Window
from sketch_analyzer.app.tab import Tab
from sketch_analyzer.app.teach import TeachTab
from sketch_analyzer.errors import SketchError


def usual_tabs(services: Services, vmc: str | None = None) -> list[Tab]:
    """All that one tab knows of another is handed to it here."""
    authors = AuthorsTab(services)
    teach = TeachTab(services, authors.signing)
    services.naming.teach = teach.learn
    draw = DrawTab(services, authors.guessing)
    rig = RigTab(services, vmc)
    rig.in_front = bool(vmc)
    lessons = LessonsTab(services)
    if not vmc:
        lessons.pupil.resume()
    return [draw, teach, lessons, authors, rig, lessons.pupil, lessons.play]


def open_window(file: Path | None = None, subject: str = AUTO, vmc: str | None = None) -> None:
    if not (has_display() or os.environ.get("SDL_VIDEODRIVER")):
        raise SketchError("there is no display to open a window on; the other commands need none")
    choice = choice_named(subject)
    window = Window(partial(usual_tabs, vmc=vmc))
    window.services.subject.choose(choice)
    if file:
        with window.services.messages.catching():
            window.services.files.open(file)
    window.run()
