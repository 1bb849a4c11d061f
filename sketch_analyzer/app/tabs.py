"""The tabs that the window has."""

from functools import partial

from sketch_analyzer.app.authors import AuthorsTab
from sketch_analyzer.app.draw import DrawTab
from sketch_analyzer.app.draw.subject import AUTO, Choice
from sketch_analyzer.app.rig import RigTab
from sketch_analyzer.app.teach import TeachTab
from sketch_analyzer.app.window import MakeTab


def usual_tabs(subject: Choice = AUTO, vmc: str | None = None) -> list[MakeTab]:
    return [partial(DrawTab, subject=subject), TeachTab, AuthorsTab, partial(RigTab, vmc=vmc)]
