"""The sheet that shows which of a 3D character's shapes each weight drives, and lets the user change that."""

from functools import partial

from sketch_analyzer.app.rig.character import ShownCharacter
from sketch_analyzer.app.rig.character_view import CharacterView
from sketch_analyzer.app.services import Ask
from sketch_analyzer.app.ui import (
    Columns,
    Gap,
    LinkButton,
    MenuItem,
    Picker,
    Row,
    Text,
    Widget,
    theme,
)
from sketch_analyzer.app.ui.layout import EvenRows, Stack
from sketch_analyzer.app.ui.scroll import Pane
from sketch_analyzer.avatar.names import summary
from sketch_analyzer.expression import Expression
from sketch_analyzer.expression.arkit import NAMES
from sketch_analyzer.expression.presets import PRESETS

ROW = 44
HEIGHT = 420


class ShapesSheet:
    def __init__(self, ask: Ask, character: ShownCharacter, preview: CharacterView) -> None:
        self._preview = preview
        self._solo: str | None = None  # The channel that the preview shows alone.
        self._ask, self._character = ask, character
        self._pane = Pane(HEIGHT, framed=True)
        # ARKit's names lead unless it has only presets. Those with no match come first, to be corrected.
        own, other = (NAMES, PRESETS) if character.matches.keys() & set(NAMES) else (PRESETS, NAMES)
        self._channels = [*sorted(own, key=character.matches.__contains__), *other]

    def show(self) -> None:
        self._preview.shown = Expression()
        self._ask.sheet(
            f"The shapes of {self._character.path.name if self._character.path else ''}", self._content, 860
        )

    def _content(self) -> list[Widget]:
        character = self._character
        self._pane.content = EvenRows(
            len(self._channels), lambda index: self._row(self._channels[index]), ROW
        )
        note = Text(f"{summary(character.matches)} Click a name to see what it moves.")
        reset = (
            [LinkButton("Match by name again", partial(character.correct_matches, {}), "left")]
            if character.appearance.corrections
            else []
        )
        return [
            note,
            Gap(),
            Columns([self._pane, Stack([self._preview, *reset])], [1.45, 1], gap=16),
        ]

    def _show_alone(self, channel: str) -> None:
        self._solo = channel
        self._preview.shown = Expression(dict.fromkeys(NAMES, 0.0) | {channel: 1.0})

    def _row(self, channel: str) -> Widget:
        character, shapes = self._character, self._character.matches.get(channel, ())
        name = Row(
            channel,
            "preset" if channel in PRESETS else "",
            theme.GOOD if shapes else theme.LINE,
            on_click=partial(self._show_alone, channel),
            selected=channel == self._solo,
            colour=theme.ACCENT if channel in character.appearance.corrections else theme.TEXT,
            height=ROW,
        )
        shape = Picker(", ".join(shapes) or "nothing", partial(self._offer, channel))
        return Columns([name, shape], [1, 1.15], gap=20)

    def _offer(self, channel: str) -> None:
        character, now = self._character, self._character.matches.get(channel, ())

        def items(typed: str) -> list[MenuItem]:
            found = [
                shape for shape in dict.fromkeys([*now, *character.shapes]) if typed.lower() in shape.lower()
            ]
            choices = [MenuItem(shape, partial(choose, shape), selected=shape in now) for shape in found]
            return choices if typed and choices else [MenuItem("nothing", choose, selected=not now), *choices]

        def choose(*shapes: str) -> None:
            character.correct_matches({**character.appearance.corrections, channel: shapes})

        self._show_alone(channel)
        self._ask.search("Type to find a shape", items)
