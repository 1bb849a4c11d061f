"""Puts the Face rig tab together."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sketch_analyzer import avatar
from sketch_analyzer.app.rig.character import ShownCharacter
from sketch_analyzer.app.rig.character_view import CharacterView
from sketch_analyzer.app.rig.face import CanvasFace
from sketch_analyzer.app.rig.header import WIDEST, Header
from sketch_analyzer.app.rig.parts_card import PartsCard
from sketch_analyzer.app.rig.player import Player
from sketch_analyzer.app.rig.preferences import Preferences
from sketch_analyzer.app.rig.shapes_sheet import ShapesSheet
from sketch_analyzer.app.rig.stored_take import StoredTake
from sketch_analyzer.app.rig.stream import Stream
from sketch_analyzer.app.rig.take_card import TakeCard
from sketch_analyzer.app.rig.take_menus import TakeMenus
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.services.analysis import Analyser
from sketch_analyzer.app.tab import Look, Tab
from sketch_analyzer.app.ui import (
    Button,
    Columns,
    Gap,
    LinkButton,
    MenuItem,
    Picker,
    Switch,
    Text,
    Widget,
    invitation,
    theme,
)
from sketch_analyzer.app.ui.pointer import Drag
from sketch_analyzer.expression import Expression, sound, takes
from sketch_analyzer.expression.overrides import with_stroke_ids

LEAST_TILT = 4  # Degrees. No hand draws two eyes quite level.


class RigTab(Tab):
    title = "Face rig"
    shortcuts = (
        ("A", "Add the pose to the take"),
        ("Space", "Play or stop the take"),
        ("F", "Freeze the stream"),
    )
    suffixes = (*avatar.SUFFIXES, takes.SUFFIX)

    def __init__(self, services: Services, vmc: str | None = None) -> None:
        super().__init__(services)
        self.preferences = Preferences(services)
        self.face = CanvasFace(services)
        self.character = ShownCharacter(services)
        self.view = CharacterView(self.character, theme.BACKGROUND)
        self.preview = CharacterView(self.character, theme.CARD)  # For the sheets.
        self._target = Expression()
        self.stored = StoredTake(services)
        self.player = Player(services, self.stored)
        self.stream = Stream(services, self.preferences, vmc)
        self._menus = TakeMenus(services, self.stored, self.preferences, self.character)
        self._parts_card = PartsCard(services, self.face, self.preview)
        self._take_card = TakeCard(services, self.stored, self.player, self.face, self.character, self._menus)
        self._loaded = self._played = False
        self._sketch = self.workspace.sketch

    @property
    def _live(self) -> bool:
        return self.in_front or self.stream.on

    def refresh(self) -> None:
        if self._live:
            self._load()
        before, self._sketch = self._sketch, self.workspace.sketch
        if before is not self._sketch or not self.in_front:
            self.player.stop()
        self.face.refresh()

    def analysed(self) -> None:
        # Overrides of version 1.0 name strokes by their places, so they get ids before anything is moved.
        if (upgraded := with_stroke_ids(self.workspace.sketch)) is not self.workspace.sketch:
            self.workspace.change(upgraded, join=True)
        elif self._live:
            self.face.read()

    def labeller(self) -> Analyser:
        return self.face.labeller

    def tick(self, seconds: float) -> bool:
        if not self._live:
            return False
        played = self.player.tick(seconds)
        target = played or self.face.expression
        self._target = target.mirrored() if self.preferences.values.mirror else target
        # A slider or the take moves the target itself, and easing after that would only lag.
        sliding = isinstance(self.services.pointer.gesture, Drag)
        moved = self.view.ease(self._target, seconds, steer=sliding or (self._played and played is not None))
        self._played = played is not None
        self.stream.tick(seconds, self.view.shown)
        drawn = self.view.picture.tick() | self.preview.picture.tick() | self._take_card.row.tick()
        return (drawn or moved or self.player.playing) and self.in_front

    def key(self, name: str) -> None:
        actions = {"A": self._take_card.add, "Space": self.player.toggle, "F": self.stream.toggle_freeze}
        if action := actions.get(name):
            action()

    def opens(self, paths: Sequence[Path]) -> bool:
        openers = {
            **dict.fromkeys(avatar.SUFFIXES, self.character.open),
            **dict.fromkeys(sound.SUFFIXES, self._menus.open_sound),
            takes.SUFFIX: self._menus.open,
        }
        # A .gltf is often dropped with its pictures, which are then no drawings to trace.
        ours = [path for path in paths if path.suffix.lower() in openers]
        if ours:
            self._load(character=not any(path.suffix.lower() in avatar.SUFFIXES for path in ours))
            self.come_to_front()
        for path in ours:
            openers[path.suffix.lower()](path)
        return bool(ours)

    def close(self) -> None:
        self.stream.switch(False)
        self.player.stop()
        self.character.close()

    def picker(self) -> Picker:
        name = self.character.path.name if self.character.path else "Built-in character"
        return Picker(
            name, self._offer_characters, "Pose your own 3D character, from a .glb, .gltf or .vrm file"
        )

    def side_width(self, window_width: float) -> float:
        return min(window_width * 0.475, WIDEST)

    def header(self) -> Widget:
        mirror = Switch(
            "Mirror",
            self.preferences.values.mirror,
            lambda on: self.preferences.change(mirror=on),
            "Swap the character's left and right, also in exports and the stream",
        )
        title, note = self._caption()
        return Header(self.view, self._target.weights, title, [note, mirror, *self.stream.widgets()])

    def cards(self) -> list[Widget]:
        return [self._parts_card.widget()]

    def footer(self) -> Widget:
        return self._take_card.widget(self.preferences.values.mirror)

    def invitation(self) -> list[Widget]:
        example = Button("Show me an example", partial(self.services.files.show_example, "face"))
        return [
            *invitation("Draw a face", "The character takes its expression as each stroke ends."),
            Gap(12),
            Columns([Gap(), example, Gap()], [1, 1.8, 1]),
        ]

    def look(self) -> Look:
        labelling = self.workspace.labelling
        return Look(labelling, things=len(labelling.things) > 1 or not self.face.found)

    def status(self) -> str:
        if self._menus.exporting:
            return f"Exporting {self._menus.exporting[0].name}… You can go on working meanwhile"
        if self.stream.on:
            return f"Streaming to {self.stream.address}"
        if self.workspace.sketch.strokes and not self.face.found:
            return "It sees no face in this picture yet. Draw one, or click Read it as a face"
        if self.face.expression.is_face:
            return "Erase a part and redraw it to change the expression · Click a tag to correct it"
        return "Try a wink, one raised brow, pupils that look aside, or features to one side of the head"

    def _load(self, character: bool = True) -> None:
        if not self._loaded:
            self._loaded = True
            self.preferences.load()
            self.face.load()
            self.stored.load()
            if character:
                self.character.load()

    def _offer_characters(self) -> None:
        ask, character = self.services.ask, self.character
        find = partial(ask.file, "Open a 3D character", character.open, suffixes=avatar.SUFFIXES)
        items = [MenuItem("Built-in character", character.use_built_in, selected=not character.path)]
        if last := character.last_path:
            items.append(MenuItem(last.name, partial(character.open, last), selected=bool(character.path)))
        items.append(MenuItem("Your own…", find, ".glb, .gltf, .vrm"))
        if character.path:
            items.append(
                MenuItem("Match its shapes…", lambda: ShapesSheet(ask, character, self.preview).show())
            )
        ask.menu(items)

    def _caption(self) -> tuple[str, Widget]:
        expression, player = self.face.expression, self.player
        if player.index is not None:
            place = f"Pose {player.index + 1} of {len(self.stored.poses)}, {player.time:.1f} s"
            return self.stored.take.name or ("Playing" if player.playing else "Paused"), Text(place)
        if feeling := expression.feeling:
            tilt = round(abs(expression.roll))
            return feeling.capitalize(), Text(
                f"Head tilted {tilt}°" if tilt >= LEAST_TILT else "Head upright"
            )
        if self.workspace.sketch.strokes and not self.face.found:
            return "Not a face yet", LinkButton("Read it as a face", self.face.read_as_face, "left")
        return "No face yet", Text("Draw eyes or a mouth")
