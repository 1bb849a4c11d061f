"""The card under the canvas: the take's buttons, its poses and its timeline."""

from functools import partial

import pygame

from sketch_analyzer.app.rig.ask_number import ask_number
from sketch_analyzer.app.rig.character import ShownCharacter
from sketch_analyzer.app.rig.face import CanvasFace
from sketch_analyzer.app.rig.player import Player
from sketch_analyzer.app.rig.pose_row import PoseRow
from sketch_analyzer.app.rig.stored_take import StoredTake
from sketch_analyzer.app.rig.take_menus import TakeMenus
from sketch_analyzer.app.rig.timeline import Timeline
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import Button, Card, Columns, MenuItem, Picker, Widget
from sketch_analyzer.expression import Pose
from sketch_analyzer.expression.poses import EASINGS, LONGEST_HOLD, SHORTEST_HOLD

HOLDS = (0.2, 0.5, 1, 2)  # Seconds.
TRANSITIONS = (0, 0.1, 0.3, 0.6, 1)  # Seconds.


class TakeCard:
    def __init__(
        self,
        services: Services,
        stored: StoredTake,
        player: Player,
        face: CanvasFace,
        character: ShownCharacter,
        menus: TakeMenus,
    ) -> None:
        self._services, self._stored, self._player = services, stored, player
        self._face, self._menus = face, menus
        self.row = PoseRow(stored, player, character, self._reopen, self._offer_changes)
        self._timeline = Timeline(stored, player)

    def widget(self, mirror: bool) -> Widget:
        stored, row, playing = self._stored, self.row, self._player.playing
        row.mirror, posed = mirror, self._face.expression.is_face
        buttons: list[Widget] = [
            Button("Add pose", self.add, primary=True, enabled=posed, hint="Put this face at the end (A)"),
            Button(
                "Update pose",
                self._update,
                enabled=posed and row.selected in stored.poses,
                hint="Click a pose below and change its face. This then keeps the change",
            ),
            Button(
                "Stop" if playing else "Play",
                self._player.toggle,
                selected=playing,
                enabled=bool(stored.poses),
                hint="Stop playing (Space)" if playing else "Play the take in a loop (Space)",
            ),
            Picker(
                "Take", self._menus.offer_take, "Name, save or open a take, and give it blinks or a sound"
            ),
            Picker(
                "Export", self._menus.offer_exports, "As a video, or as animation for Blender, Maya or Unreal"
            )
            if stored.poses
            else Button("Export", self._menus.offer_exports, enabled=False),
        ]
        timeline = [self._timeline] if stored.poses else []
        return Card("", [Columns(buttons, [1.05, 1.25, 0.7, 0.95, 1.1], gap=6), row, *timeline])

    def add(self) -> None:
        if self._face.expression.is_face:
            self._stored.add(Pose(self._services.workspace.sketch, self._face.expression))
            self.row.selected = None

    def _reopen(self, id: int) -> None:
        self._player.stop()
        self.row.selected = id
        self._face.reopen(self._stored.poses[id])

    def _update(self) -> None:
        if (id := self.row.selected) is not None:
            self._stored.update(id, sketch=self._services.workspace.sketch, expression=self._face.expression)
            self._services.messages.show("Updated the pose.", ("Undo", self._services.workspace.undo))

    def _offer_changes(self, id: int) -> None:
        stored, index, pose = self._stored, list(self._stored.poses).index(id), self._stored.poses[id]
        items = self._times(id, "hold", "Hold for", HOLDS, SHORTEST_HOLD)
        transition = partial(self._offer_transitions, id)
        items.append(MenuItem("Transition…", transition, f"{pose.transition:g} s, {pose.easing}"))
        items.append(MenuItem("Duplicate", partial(stored.duplicate, id)))
        items += [
            MenuItem(text, partial(stored.move, id, place))
            for text, place in (("Move earlier", index - 1), ("Move later", index + 1))
            if 0 <= place < len(stored.poses)
        ]
        self._services.ask.menu([*items, MenuItem("Remove", partial(stored.remove, id))], at=self._place(id))

    def _offer_transitions(self, id: int) -> None:
        now = self._stored.poses[id].easing
        easings = [
            MenuItem(name.capitalize(), partial(self._stored.update, id, easing=name), selected=name == now)
            for name in EASINGS
        ]
        times = self._times(id, "transition", "Arrive in", TRANSITIONS, 0)
        self._services.ask.menu([*times, MenuItem("Easing"), *easings], at=self._place(id))

    def _times(
        self, id: int, field: str, words: str, usual: tuple[float, ...], least: float
    ) -> list[MenuItem]:
        """The choices for one of a pose's times."""

        def choose(seconds: float) -> None:
            self._stored.update(id, **{field: seconds})

        now = getattr(self._stored.poses[id], field)
        title = f"{words} how many seconds?"
        other = partial(ask_number, self._services.ask, title, now, least, LONGEST_HOLD, choose)
        items = [
            MenuItem(f"{words} {time:g} s", partial(choose, time), selected=time == now) for time in usual
        ]
        return [*items, MenuItem("Another time…", other, selected=now not in usual)]

    def _place(self, id: int) -> pygame.Rect | None:
        return self._services.ask.place_of(f"More for Pose {list(self._stored.poses).index(id) + 1}")
