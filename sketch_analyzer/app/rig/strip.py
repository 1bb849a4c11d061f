"""The user's poses, in order: keeping, playing and exporting them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from sketch_analyzer.app.services import Services
from sketch_analyzer.app.workspace import Effect
from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression import Animation, Expression, Pose
from sketch_analyzer.expression.records import pose_from, pose_record
from sketch_analyzer.formats.sheet import MAX_ON_SHEET
from sketch_analyzer.library.shelves import Item
from sketch_analyzer.render.character.pictures import write_poses


class Strip:
    """`poses` follows the library: a change shows once it is safely stored."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._shelf = services.library.poses
        self.poses: dict[int, Pose] = {}  # By id.
        self._animation: Animation | None = None
        self._clock = 0.0

    @property
    def playing(self) -> int | None:
        """The index of the pose that is being played."""
        return self._animation.index_at(self._clock) if self._animation else None

    def load(self) -> None:
        self._change(lambda: None)

    def add(self, pose: Pose) -> None:
        if len(self.poses) >= MAX_ON_SHEET:
            raise SketchError(f"the strip holds {MAX_ON_SHEET} poses: export it, and remove some")
        self._step("add", None, partial(self._shelf.add, pose_record(pose), pose.sketch))

    def update(self, id: int, pose: Pose) -> None:
        self._step("update", id, partial(self._shelf.replace, id, pose_record(pose), pose.sketch))

    def set_hold(self, id: int, seconds: float) -> None:
        if seconds != self.poses[id].hold:
            self.update(id, replace(self.poses[id], hold=seconds))

    def move(self, id: int, index: int) -> None:
        if [*self.poses][index : index + 1] != [id]:
            self._step("move", id, partial(self._shelf.move, id, index))

    def remove(self, id: int) -> None:
        number = list(self.poses).index(id) + 1
        self._step("remove", id, partial(self._shelf.remove, id))
        self._services.messages.say(f"Removed pose {number}.", ("Undo", self._services.workspace.undo))

    def play(self, on: bool) -> None:
        self._animation = Animation(list(self.poses.values()), loop=True) if on and self.poses else None
        self._clock = 0.0

    def tick(self, seconds: float) -> Expression | None:
        if not self._animation:
            return None
        self._clock = (self._clock + seconds) % self._animation.seconds
        return self._animation.at(self._clock)

    def export(self, suffix: str, mirror: bool, rate: int = 60) -> None:
        services = self._services
        poses = [replace(p, expression=p.expression.mirrored()) if mirror else p for p in self.poses.values()]

        def write(path: Path, overwrite: bool) -> None:
            services.messages.say(f"Exporting {path.name}…")
            job = partial(write_poses, poses, path, rate, overwrite)
            services.background.export(job, lambda _: services.messages.say(f"Exported as {path}"))

        services.ask.destination("Export the poses", "poses", (suffix,), write)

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
                self._shelf.restore(id, states[1 - state][0], *states[state])

        def reverse(state: int, news: str) -> None:
            self._change(partial(restore, state))
            self._services.messages.say(f"{news}: {verb} a pose.")

        self._change(store)
        self._services.workspace.record(Effect(partial(reverse, 0, "Undone"), partial(reverse, 1, "Redone")))

    def _find(self, id: int | None) -> tuple[Item | None, int | None]:
        """The pose as it is stored, and its index."""
        return next(((item, i) for i, item in enumerate(self._shelf.all()) if item.id == id), (None, None))

    def _change(self, write: Callable[[], object]) -> None:
        def job() -> dict[int, Pose]:
            write()
            return {item.id: pose_from(item.data, item.sketch) for item in self._shelf.all()}

        self._services.background.store(object(), job, self._take)

    def _take(self, poses: dict[int, Pose]) -> None:
        self.poses = poses
        self.play(self._animation is not None)
