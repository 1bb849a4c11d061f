"""Puts the Face rig tab together."""

from functools import partial

from sketch_analyzer.app.rig.face import Face
from sketch_analyzer.app.rig.header import WIDEST, Header
from sketch_analyzer.app.rig.parts_card import PartsCard
from sketch_analyzer.app.rig.preferences import Preferences
from sketch_analyzer.app.rig.stage import Stage
from sketch_analyzer.app.rig.stream import Stream
from sketch_analyzer.app.rig.strip import Strip
from sketch_analyzer.app.rig.strip_card import StripCard
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.services.analysis import Analyser
from sketch_analyzer.app.tab import Look, Tab
from sketch_analyzer.app.ui import Button, Columns, Gap, Link, Switch, Text, Widget, invitation
from sketch_analyzer.app.ui.pointer import Drag

LEAST_TILT = 4  # Degrees. No hand draws two eyes quite level.


class RigTab(Tab):
    title = "Face rig"
    shortcuts = (
        ("A", "Add the pose to the strip"),
        ("Space", "Play or stop the strip"),
        ("H", "Hold the stream"),
    )

    def __init__(self, services: Services, vmc: str | None = None) -> None:
        super().__init__(services)
        self.preferences = Preferences(services)
        self.face = Face(services)
        self.stage = Stage()
        self.strip = Strip(services)
        self.stream = Stream(services, self.preferences, vmc)
        self._parts_card = PartsCard(services, self.face)
        self._strip_card = StripCard(services, self.strip, self.face, self.preferences)
        self._loaded = self._played = False

    @property
    def _live(self) -> bool:
        return self.in_front or self.stream.on

    def refresh(self) -> None:
        if self._live and not self._loaded:
            self._loaded = True
            for kept in (self.preferences, self.face, self.strip):
                kept.load()
        self.strip.play(False)
        self.face.refresh()

    def analysed(self) -> None:
        if self._live:
            self.face.read()

    def labeller(self) -> Analyser:
        return self.face.labeller

    def tick(self, seconds: float) -> bool:
        if not self._live:
            return False
        played = self.strip.tick(seconds)
        target = played or self.face.expression
        target = target.mirrored() if self.preferences.values.mirror else target
        # A slider or the strip moves the target itself, and easing after that would only lag.
        sliding = isinstance(self.services.pointer.gesture, Drag)
        moved = self.stage.tick(seconds, target, steer=sliding or (self._played and played is not None))
        self._played = played is not None
        self.stream.tick(seconds, self.stage.shown)
        return (moved or self._played) and self.in_front

    def key(self, name: str) -> None:
        actions = {
            "A": self._strip_card.add,
            "Space": self._strip_card.toggle_play,
            "H": self.stream.toggle_hold,
        }
        if action := actions.get(name):
            action()

    def close(self) -> None:
        self.stream.switch(False)

    def side_width(self, window_width: float) -> float:
        return min(window_width * 0.475, WIDEST)

    def header(self) -> Widget:
        mirror = Switch(
            "Mirror",
            self.preferences.values.mirror,
            lambda on: self.preferences.change(mirror=on),
            "Swap the character's left and right, also in exports and the stream",
        )
        title, note = self._verdict()
        return Header(self.stage, title, [note, mirror, *self.stream.widgets()])

    def cards(self) -> list[Widget]:
        return [self._parts_card.widget()]

    def footer(self) -> Widget:
        return self._strip_card.widget()

    def invitation(self) -> list[Widget]:
        example = Button("Show me an example", partial(self.services.files.show_example, "face"))
        return [
            *invitation("Draw a face", "The character takes its expression as each stroke ends."),
            Gap(12),
            Columns([Gap(), example, Gap()], [1, 1.8, 1]),
        ]

    def look(self) -> Look:
        return Look(self.workspace.labelling, things=False)

    def status(self) -> str:
        if self.stream.on:
            return f"Streaming to {self.stream.address}"
        if self.workspace.labelling.parts:
            return "Erase a part and redraw it to change the expression · Click a tag to correct it"
        return "Try a wink, one raised brow, pupils that look aside, or a tilted head"

    def _verdict(self) -> tuple[str, Widget]:
        expression = self.face.expression
        if (playing := self.strip.playing) is not None:
            return "Playing", Text(f"Pose {playing + 1} of {len(self.strip.poses)}")
        if emotion := expression.emotion:
            tilt = round(abs(expression.roll))
            return emotion.capitalize(), Text(
                f"Head tilted {tilt}°" if tilt >= LEAST_TILT else "Head upright"
            )
        if self.workspace.sketch.strokes and self.workspace.labelling.subject is None:
            return "Not a face yet", Link("Read it as a face", self.face.insist, "left")
        return "No face yet", Text("Draw eyes or a mouth")
