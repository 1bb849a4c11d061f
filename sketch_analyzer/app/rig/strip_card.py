"""The card under the canvas: the strip's buttons, pictures and menus."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import nan

from sketch_analyzer.app.rig.face import Face
from sketch_analyzer.app.rig.preferences import Preferences
from sketch_analyzer.app.rig.reel import Reel
from sketch_analyzer.app.rig.strip import Strip
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import Button, Card, Columns, MenuItem, Picker, Widget
from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression import Pose
from sketch_analyzer.expression.poses import FASTEST_RATE, LONGEST_HOLD

HOLDS = (0.2, 0.5, 1, 2)
RATES = (24, 25, 30, 60)


class StripCard:
    def __init__(self, services: Services, strip: Strip, face: Face, preferences: Preferences) -> None:
        self._services, self._strip, self._face, self._preferences = services, strip, face, preferences
        self._reel = Reel(strip, self._reopen, self._offer_changes)

    def widget(self) -> Widget:
        strip, reel, posed = self._strip, self._reel, self._face.expression.is_face
        reel.mirror = self._preferences.values.mirror
        playing = strip.playing is not None
        update = partial(self._replace, reel.selected) if reel.selected in strip.poses else None
        buttons: list[Widget] = [
            Button(
                "Add pose",
                self.add,
                primary=True,
                enabled=posed,
                hint="Put this face at the end of the strip (A)",
            ),
            Button(
                "Update pose",
                update or self.add,
                enabled=posed and bool(update),
                hint="Put this face in place of the pose that you reopened",
            ),
            Button(
                "Stop" if playing else "Play",
                self.toggle_play,
                selected=playing,
                enabled=bool(strip.poses),
                hint="Stop playing (Space)" if playing else "Play the strip in a loop (Space)",
            ),
            Picker("Export", self._offer_exports, "As a GIF, or as CSV for Blender, Maya or Unreal")
            if strip.poses
            else Button("Export", self._offer_exports, enabled=False),
        ]
        return Card("", [Columns(buttons, [1.1, 1.25, 0.8, 1]), reel])

    def add(self) -> None:
        if self._face.expression.is_face:
            self._strip.add(Pose(self._services.workspace.sketch, self._face.expression))
            self._reel.selected = None

    def toggle_play(self) -> None:
        self._strip.play(self._strip.playing is None)

    def _reopen(self, id: int) -> None:
        self._strip.play(False)
        self._reel.selected = id
        self._face.reopen(self._strip.poses[id])

    def _replace(self, id: int) -> None:
        old = self._strip.poses[id]
        self._strip.update(
            id, replace(old, sketch=self._services.workspace.sketch, expression=self._face.expression)
        )
        self._services.messages.say("Updated the pose.", ("Undo", self._services.workspace.undo))

    def _offer_changes(self, id: int) -> None:
        strip = self._strip
        index, hold, set_hold = list(strip.poses).index(id), strip.poses[id].hold, partial(strip.set_hold, id)
        other = partial(self._ask_number, "Hold for how many seconds?", hold, 0.01, LONGEST_HOLD, set_hold)
        items = [
            MenuItem(f"Hold for {time:g} s", partial(set_hold, time), selected=time == hold) for time in HOLDS
        ]
        items.append(MenuItem("Another time…", other, selected=hold not in HOLDS))
        items += [
            MenuItem(text, partial(strip.move, id, place))
            for text, place in (("Move earlier", index - 1), ("Move later", index + 1))
            if 0 <= place < len(strip.poses)
        ]
        self._services.ask.menu([*items, MenuItem("Remove", partial(strip.remove, id))])

    def _offer_exports(self) -> None:
        def export(suffix: str, rate: float = 60) -> None:
            if rate % 1:
                raise SketchError("a timecode needs a whole number of frames a second")
            self._strip.export(suffix, self._preferences.values.mirror, int(rate))

        other = partial(
            self._ask_number, "How many frames a second?", 60, 1, FASTEST_RATE, partial(export, ".csv")
        )
        self._services.ask.menu(
            [
                MenuItem("Animation (.gif)", partial(export, ".gif")),
                MenuItem("Sheet of poses (.png)", partial(export, ".png")),
                MenuItem("Weights for Live Link Face (.csv), at"),
                *(MenuItem(f"{rate} frames a second", partial(export, ".csv", rate)) for rate in RATES),
                MenuItem("Another rate…", other),
            ]
        )

    def _ask_number(
        self, title: str, now: float, low: float, high: float, take: Callable[[float], object]
    ) -> None:
        def check(text: str) -> None:
            try:
                number = float(text.replace(",", "."))
            except ValueError:
                number = nan
            if not low <= number <= high:
                raise SketchError(f"give a number from {low:g} to {high:g}")
            take(number)

        self._services.ask.text(title, check, f"{now:g}")
