"""What the window does for its tabs: background work, questions, messages, files and the library."""

from dataclasses import dataclass

from sketch_analyzer.app.services.ask import Ask
from sketch_analyzer.app.services.background import Background
from sketch_analyzer.app.services.draft import DraftKeeper
from sketch_analyzer.app.services.files import Files
from sketch_analyzer.app.services.messages import Messages
from sketch_analyzer.app.services.naming import Naming
from sketch_analyzer.app.services.set_keeper import SetKeeper
from sketch_analyzer.app.services.subject import SubjectChoice
from sketch_analyzer.app.ui.pointer import Pointer
from sketch_analyzer.app.workspace import Workspace
from sketch_analyzer.library import Library

__all__ = [
    "Ask",
    "Background",
    "DraftKeeper",
    "Files",
    "Messages",
    "Naming",
    "Services",
    "SetKeeper",
    "SubjectChoice",
]


@dataclass(frozen=True)
class Services:
    """All that a tab is given. None of it knows of the window, the canvas or any tab."""

    workspace: Workspace
    library: Library
    background: Background
    messages: Messages
    pointer: Pointer
    ask: Ask
    draft: DraftKeeper
    files: Files
    sets: SetKeeper
    subject: SubjectChoice
    naming: Naming

    @classmethod
    def start(cls) -> "Services":
        workspace, library, pointer = Workspace(), Library(), Pointer()
        background, messages, ask = Background(workspace), Messages(workspace), Ask(pointer)
        draft = DraftKeeper(workspace, library.draft, background, messages)
        files = Files(workspace, draft, background, messages, ask)
        sets = SetKeeper(workspace, library, background, messages, files)
        subject = SubjectChoice(sets, ask)
        naming = Naming(workspace, ask, messages, sets, subject)
        return cls(
            workspace, library, background, messages, pointer, ask, draft, files, sets, subject, naming
        )
