"""The sheet that shows which of a 3D character's shapes each weight drives, and lets the user mend that."""

from functools import partial

import pygame

from sketch_analyzer.app.rig.puppet import Puppet
from sketch_analyzer.app.services import Ask
from sketch_analyzer.app.ui import Columns, Gap, Link, MenuItem, Picker, Picture, Row, Text, Widget, theme
from sketch_analyzer.app.ui.layout import EvenRows, Stack
from sketch_analyzer.app.ui.scroll import Pane
from sketch_analyzer.avatar.mending import summary
from sketch_analyzer.expression.arkit import NAMES
from sketch_analyzer.expression.presets import PRESETS

ROW = 44
HEIGHT = 420


class ShapesSheet:
    def __init__(self, ask: Ask, puppet: Puppet) -> None:
        self._ask, self._puppet = ask, puppet
        self._pane = Pane(HEIGHT, framed=True)
        # What the character lacks of its own kind comes first, since that is what may need mending.
        own, other = (NAMES, PRESETS) if puppet.matches.keys() & set(NAMES) else (PRESETS, NAMES)
        self._channels = [*sorted(own, key=puppet.matches.__contains__), *other]

    def show(self) -> None:
        self._ask.sheet(
            f"The shapes of {self._puppet.path.name if self._puppet.path else ''}", self._content, 860
        )

    def _content(self) -> list[Widget]:
        puppet = self._puppet
        self._pane.content = EvenRows(
            len(self._channels), lambda index: self._row(self._channels[index]), ROW
        )
        note = Text(f"{summary(puppet.matches)} Click a name to see what it moves.")
        reset = [Link("Match by name again", partial(puppet.mend, {}), "left")] if puppet.mended else []
        return [
            note,
            Gap(),
            Columns([self._pane, Stack([Picture(self._preview), *reset])], [1.45, 1], gap=16),
        ]

    def _preview(self, size: tuple[int, int]) -> pygame.Surface | None:
        picture = self._puppet.picture
        return picture and pygame.transform.smoothscale(picture, picture.get_rect().fit((0, 0), size).size)

    def _row(self, channel: str) -> Widget:
        puppet, shapes = self._puppet, self._puppet.matches.get(channel, ())
        name = Row(
            channel,
            "preset" if channel in PRESETS else "",
            theme.GOOD if shapes else theme.LINE,
            on_click=partial(setattr, puppet, "solo", channel),
            selected=channel == puppet.solo,
            colour=theme.ACCENT if channel in puppet.mended else theme.TEXT,
            height=ROW,
        )
        shape = Picker(", ".join(shapes) or "nothing", partial(self._offer, channel))
        return Columns([name, shape], [1, 1.15], gap=20)

    def _offer(self, channel: str) -> None:
        puppet, now = self._puppet, self._puppet.matches.get(channel, ())

        def items(typed: str) -> list[MenuItem]:
            found = [
                shape for shape in dict.fromkeys([*now, *puppet.shapes]) if typed.lower() in shape.lower()
            ]
            choices = [MenuItem(shape, partial(choose, shape), selected=shape in now) for shape in found]
            return choices if typed and choices else [MenuItem("nothing", choose, selected=not now), *choices]

        def choose(*shapes: str) -> None:
            puppet.mend({**puppet.mended, channel: shapes})

        puppet.solo = channel
        self._ask.search("Type to find a shape", items)
