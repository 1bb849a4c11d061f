"""The window's tabs, and which of them is in front."""

from collections.abc import Callable, Sequence

from sketch_analyzer.app.tab import Tab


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

    def turn(self, step: int) -> None:
        listed = self.listed
        self.show(listed[(listed.index(self.front) + step) % len(listed)])
