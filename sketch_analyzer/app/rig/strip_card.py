"""The card under the canvas: the take's buttons, its poses and its timeline."""

from functools import partial

import pygame

from sketch_analyzer.app.rig.ask_number import ask_number
from sketch_analyzer.app.rig.face import Face
from sketch_analyzer.app.rig.player import Player
from sketch_analyzer.app.rig.reel import Reel
from sketch_analyzer.app.rig.strip import Strip
from sketch_analyzer.app.rig.take_menus import TakeMenus
from sketch_analyzer.app.rig.timeline import Timeline
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import Button, Card, Columns, MenuItem, Picker, Widget
from sketch_analyzer.expression import Pose
from sketch_analyzer.expression.poses import EASINGS, LONGEST_HOLD, SHORTEST_HOLD

HOLDS = (0.2, 0.5, 1, 2)  # Seconds.
TRANSITIONS = (0, 0.1, 0.3, 0.6, 1)  # Seconds.


class StripCard:
    def __init__(
        self, services: Services, strip: Strip, player: Player, face: Face, menus: TakeMenus
    ) -> None:
        self._services, self._strip, self._player = services, strip, player
        self._face, self._menus = face, menus
        self._reel = Reel(strip, player, self._reopen, self._offer_changes)
        self._timeline = Timeline(strip, player)

    def widget(self, mirror: bool) -> Widget:
        strip, reel, playing = self._strip, self._reel, self._player.playing
        reel.mirror, posed = mirror, self._face.expression.is_face
        buttons: list[Widget] = [
            Button("Add pose", self.add, primary=True, enabled=posed, hint="Put this face at the end (A)"),
            Button(
                "Update pose",
                self._update,
                enabled=posed and reel.selected in strip.poses,
                hint="Put this face in place of the pose that you reopened",
            ),
            Button(
                "Stop" if playing else "Play",
                self._player.toggle,
                selected=playing,
                enabled=bool(strip.poses),
                hint="Stop playing (Space)" if playing else "Play the take in a loop (Space)",
            ),
            Picker(
                "Take", self._menus.offer_take, "Name, save or open a take, and give it blinks or a sound"
            ),
            Picker(
                "Export", self._menus.offer_exports, "As a video, or as animation for Blender, Maya or Unreal"
            )
            if strip.poses
            else Button("Export", self._menus.offer_exports, enabled=False),
        ]
        timeline = [self._timeline] if strip.poses else []
        return Card("", [Columns(buttons, [1.05, 1.25, 0.7, 0.95, 1.1], gap=6), reel, *timeline])

    def add(self) -> None:
        if self._face.expression.is_face:
            self._strip.add(Pose(self._services.workspace.sketch, self._face.expression))
            self._reel.selected = None

    def _reopen(self, id: int) -> None:
        self._player.stop()
        self._reel.selected = id
        self._face.reopen(self._strip.poses[id])

    def _update(self) -> None:
        if (id := self._reel.selected) is not None:
            self._strip.update(id, sketch=self._services.workspace.sketch, expression=self._face.expression)
            self._services.messages.say("Updated the pose.", ("Undo", self._services.workspace.undo))

    def _offer_changes(self, id: int) -> None:
        strip, index, pose = self._strip, list(self._strip.poses).index(id), self._strip.poses[id]
        items = self._times(id, "hold", "Hold for", HOLDS, SHORTEST_HOLD)
        transition = partial(self._offer_transitions, id)
        items.append(MenuItem("Transition…", transition, f"{pose.transition:g} s, {pose.easing}"))
        items.append(MenuItem("Duplicate", partial(strip.duplicate, id)))
        items += [
            MenuItem(text, partial(strip.move, id, place))
            for text, place in (("Move earlier", index - 1), ("Move later", index + 1))
            if 0 <= place < len(strip.poses)
        ]
        self._services.ask.menu([*items, MenuItem("Remove", partial(strip.remove, id))], at=self._place(id))

    def _offer_transitions(self, id: int) -> None:
        now = self._strip.poses[id].easing
        easings = [
            MenuItem(name.capitalize(), partial(self._strip.update, id, easing=name), selected=name == now)
            for name in EASINGS
        ]
        times = self._times(id, "transition", "Arrive in", TRANSITIONS, 0)
        self._services.ask.menu([*times, MenuItem("Easing"), *easings], at=self._place(id))

    def _times(
        self, id: int, field: str, words: str, usual: tuple[float, ...], least: float
    ) -> list[MenuItem]:
        """The choices for one of a pose's times."""

        def choose(seconds: float) -> None:
            self._strip.update(id, **{field: seconds})

        now = getattr(self._strip.poses[id], field)
        title = f"{words} how many seconds?"
        other = partial(ask_number, self._services.ask, title, now, least, LONGEST_HOLD, choose)
        items = [
            MenuItem(f"{words} {time:g} s", partial(choose, time), selected=time == now) for time in usual
        ]
        return [*items, MenuItem("Another time…", other, selected=now not in usual)]

    def _place(self, id: int) -> pygame.Rect | None:
        return self._services.ask.place_of(f"More for Pose {list(self._strip.poses).index(id) + 1}")
