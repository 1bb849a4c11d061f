"""The sheet that shows which of a 3D character's shapes each weight drives, and lets the user change that."""

from functools import partial

import pygame

from sketch_analyzer.app.rig.own_character import OwnCharacter
from sketch_analyzer.app.services import Ask
from sketch_analyzer.app.ui import (
    Columns,
    Gap,
    LinkButton,
    MenuItem,
    Picker,
    Picture,
    Row,
    Text,
    Widget,
    theme,
)
from sketch_analyzer.app.ui.layout import EvenRows, Stack
from sketch_analyzer.app.ui.scroll import Pane
from sketch_analyzer.avatar.names import summary
from sketch_analyzer.expression.arkit import NAMES
from sketch_analyzer.expression.presets import PRESETS

ROW = 44
HEIGHT = 420


class ShapesSheet:
    def __init__(self, ask: Ask, character: OwnCharacter) -> None:
        self._ask, self._character = ask, character
        self._pane = Pane(HEIGHT, framed=True)
        # What the character lacks of its own kind comes first, since that is what may need correcting.
        own, other = (NAMES, PRESETS) if character.matches.keys() & set(NAMES) else (PRESETS, NAMES)
        self._channels = [*sorted(own, key=character.matches.__contains__), *other]

    def show(self) -> None:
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
            if character.corrections
            else []
        )
        return [
            note,
            Gap(),
            Columns([self._pane, Stack([Picture(self._preview), *reset])], [1.45, 1], gap=16),
        ]

    def _preview(self, size: tuple[int, int]) -> pygame.Surface | None:
        picture = self._character.picture
        return picture and pygame.transform.smoothscale(picture, picture.get_rect().fit((0, 0), size).size)

    def _row(self, channel: str) -> Widget:
        character, shapes = self._character, self._character.matches.get(channel, ())
        name = Row(
            channel,
            "preset" if channel in PRESETS else "",
            theme.GOOD if shapes else theme.LINE,
            on_click=partial(setattr, character, "solo", channel),
            selected=channel == character.solo,
            colour=theme.ACCENT if channel in character.corrections else theme.TEXT,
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
            character.correct_matches({**character.corrections, channel: shapes})

        character.solo = channel
        self._ask.search("Type to find a shape", items)
