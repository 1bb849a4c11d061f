"""The take that the user is working on, as the library keeps it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from sketch_analyzer.app.services import Services
from sketch_analyzer.app.workspace import Effect
from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression import Pose, Take
from sketch_analyzer.expression.records import pose_from, pose_record
from sketch_analyzer.expression.sound import Sound
from sketch_analyzer.expression.takes import MOST_POSES
from sketch_analyzer.library.items import Item

# The library's setting for each of the take's fields. They are apart, since a sound is large.
SETTINGS = {"name": "take name", "blinks": "take blinks", "sound": "take sound"}


class StoredTake:
    """`poses` and `take` follow the library: a change shows once it is safely stored."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._items, self._settings = services.library.poses, services.library.settings
        self.poses: dict[int, Pose] = {}  # By id.
        self.take = Take(())

    def load(self) -> None:
        self._change(lambda: None, with_settings=True)

    def add(self, pose: Pose, index: int | None = None) -> None:
        """Puts a pose at this index, or at the end."""
        if len(self.poses) >= MOST_POSES:
            raise SketchError(f"a take holds {MOST_POSES} poses: save it, and start another")

        def write() -> int:
            id = self._items.add(pose_record(pose), pose.sketch)
            if index is not None:
                self._items.move(id, index)
            return id

        self._step("add", None, write)

    def duplicate(self, id: int) -> None:
        self.add(self.poses[id], list(self.poses).index(id) + 1)

    def update(self, id: int, **fields: Any) -> None:
        """Changes these fields of a pose."""
        if id in self.poses and (pose := replace(self.poses[id], **fields)) != self.poses[id]:
            self._step("update", id, partial(self._items.replace, id, pose_record(pose), pose.sketch))

    def move(self, id: int, index: int) -> None:
        if [*self.poses][index : index + 1] != [id]:
            self._step("move", id, partial(self._items.move, id, index))

    def remove(self, id: int) -> None:
        number = list(self.poses).index(id) + 1
        self._step("remove", id, partial(self._items.remove, id))
        self._services.messages.show(f"Removed pose {number}.", ("Undo", self._services.workspace.undo))

    def set(self, field: str, value: str | bool | Sound | None) -> None:
        """Changes one of the SETTINGS, as a step of Undo."""

        def put(value: object) -> None:
            def done(_: None) -> None:
                self.take = replace(self.take, **{field: value})  # type: ignore[arg-type]

            self._services.background.store(
                object(), partial(self._settings.put, SETTINGS[field], value), done
            )

        put(value)
        self._services.workspace.record(Effect(partial(put, getattr(self.take, field)), partial(put, value)))

    def replace_all(self, take: Take) -> None:
        """Puts another take in this one's place, as a step of Undo."""
        states: list[tuple[list[Item], Take]] = []  # Before and after, once the write has succeeded.

        def put(expected: list[Item], items: list[Item], take: Take) -> None:
            self._items.fill(expected, items)
            for field, setting in SETTINGS.items():
                self._settings.put(setting, getattr(take, field))

        def store(old: Take) -> None:
            before = self._items.all()
            put(before, [Item(0, pose_record(pose), pose.sketch) for pose in take.poses], take)
            states.extend([(before, old), (self._items.all(), take)])

        def restore(state: int) -> None:
            if states:
                put(states[1 - state][0], *states[state])

        self._change(partial(store, self.take), with_settings=True)
        undo, redo = (partial(self._change, partial(restore, state), with_settings=True) for state in (0, 1))
        self._services.workspace.record(Effect(undo, redo))

    def _step(self, verb: str, id: int | None, write: Callable[[], int | None]) -> None:
        """Changes one pose, as a step of Undo. For a new pose, `write` returns the id."""
        states: list[tuple[Item | None, int | None]] = []  # Before and after, once the write has succeeded.

        def store() -> None:
            nonlocal id
            before = self._find(id)
            id = write() or id
            states.extend([before, self._find(id)])

        def restore(state: int) -> None:
            if states and id is not None:
                self._items.restore(id, states[1 - state][0], *states[state])

        def reverse(state: int, news: str) -> None:
            self._change(partial(restore, state))
            self._services.messages.show(f"{news}: {verb} a pose.")

        self._change(store)
        self._services.workspace.record(Effect(partial(reverse, 0, "Undone"), partial(reverse, 1, "Redone")))

    def _find(self, id: int | None) -> tuple[Item | None, int | None]:
        """The pose as it is stored, and its index."""
        return next(((item, i) for i, item in enumerate(self._items.all()) if item.id == id), (None, None))

    def _change(self, write: Callable[[], object], with_settings: bool = False) -> None:
        """Writes, and then reads the poses again: `with_settings`, also the name, blinks and sound."""

        def job() -> tuple[dict[int, Pose], Take | None]:
            write()
            poses = {item.id: pose_from(item.data, item.sketch) for item in self._items.all()}
            return poses, self._stored_settings() if with_settings else None

        def done(stored: tuple[dict[int, Pose], Take | None]) -> None:
            self.poses, settings = stored
            self.take = replace(settings or self.take, poses=tuple(self.poses.values()))

        self._services.background.store(object(), job, done)

    def _stored_settings(self) -> Take:
        name, blinks, sound = map(self._settings.get, SETTINGS.values())
        return Take((), name or "", bool(blinks), sound and msgspec.convert(sound, Sound))
