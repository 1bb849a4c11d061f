"""The window's tabs, and which of them is in front."""

from collections.abc import Callable, Sequence

from sketch_analyzer.app.tab import Tab
from sketch_analyzer.app.workspace import Workspace


class Tabs:
    """It starts with the tab that says that it is in front, or else the first."""

    def __init__(self, tabs: Sequence[Tab], on_turn: Callable[[], object]) -> None:
        self.all = tabs
        self.front = next((tab for tab in tabs if tab.in_front), tabs[0])
        self._on_turn = on_turn
        for tab in tabs:
            tab.on_wanted = self.show
        self.show(self.front)

    @property
    def listed(self) -> list[Tab]:
        return [tab for tab in self.all if tab.listed or tab.in_front]

    def show(self, tab: Tab) -> None:
        self.front.in_front = False
        self.front, tab.in_front = tab, True
        self._on_turn()

    def reveal(self, workspace: Workspace) -> None:
        """Turns to a tab that shows this drawing, unless the front one does, or fills the window."""
        showing = [tab for tab in self.all if tab.workspace is workspace]
        if showing and self.front not in showing and not self.front.fills_window:
            self.show(showing[0])

    def turn(self, step: int) -> None:
        listed = self.listed
        self.show(listed[(listed.index(self.front) + step) % len(listed)])
