"""Something that the user can do, by a button or a key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sketch_analyzer.app.ui.pointer import Action


@dataclass(frozen=True)
class Command:
    name: str  # On its button, if it has one.
    about: str  # For the status line and the ? sheet.
    keys: Sequence[str]  # As `key_name` spells them.
    action: Action
    enabled: Callable[[], bool] = lambda: True
    on: Callable[[], bool] = lambda: False
    everywhere: bool = True  # Otherwise a tab that fills the window goes without it.

    @property
    def hint(self) -> str:
        return f"{self.about} ({self.keys[0]})" if self.keys else self.about
