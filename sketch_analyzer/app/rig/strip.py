"""The user's poses, in order: keeping, playing and exporting them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression import Animation, Expression, Pose
from sketch_analyzer.expression.records import pose_from, pose_record
from sketch_analyzer.formats.sheet import MAX_ON_SHEET
from sketch_analyzer.render.character.pictures import write_poses

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window


class Strip:
    """`poses` follows the library: a change shows once it is safely stored."""

    def __init__(self, window: "Window") -> None:
        self._window = window
        self._shelf = window.library.poses
        self.poses: dict[int, Pose] = {}  # By id.
        self._animation: Animation | None = None
        self._clock = 0.0

    @property
    def playing(self) -> int | None:
        """The index of the pose that is being played."""
        return self._animation.index_at(self._clock) if self._animation else None

    def load(self) -> None:
        self._change(lambda: None)

    def add(self, pose: Pose, index: int | None = None) -> None:
        if len(self.poses) >= MAX_ON_SHEET:
            raise SketchError(f"the strip holds {MAX_ON_SHEET} poses: export it, and remove some")
        self._change(partial(self._shelf.add, pose_record(pose), pose.sketch, index))

    def update(self, id: int, pose: Pose) -> None:
        self._change(partial(self._shelf.replace, id, pose_record(pose), pose.sketch))

    def set_hold(self, id: int, seconds: float) -> None:
        self.update(id, replace(self.poses[id], hold=seconds))

    def move(self, id: int, index: int) -> None:
        self._change(partial(self._shelf.move, id, index))

    def remove(self, id: int) -> None:
        pose, index = self.poses[id], list(self.poses).index(id)
        self._change(partial(self._shelf.remove, id))
        self._window.messages.say(f"Removed pose {index + 1}.", ("Undo", partial(self.add, pose, index)))

    def play(self, on: bool) -> None:
        self._animation = Animation(list(self.poses.values()), loop=True) if on and self.poses else None
        self._clock = 0.0

    def tick(self, seconds: float) -> Expression | None:
        if not self._animation:
            return None
        self._clock = (self._clock + seconds) % self._animation.seconds
        return self._animation.at(self._clock)

    def export(self, suffix: str, mirror: bool, rate: int = 60) -> None:
        window = self._window
        poses = [replace(p, expression=p.expression.mirrored()) if mirror else p for p in self.poses.values()]

        def write(path: Path, overwrite: bool) -> None:
            window.messages.say(f"Exporting {path.name}…")
            job = partial(write_poses, poses, path, rate, overwrite)
            window.background.export(job, lambda _: window.messages.say(f"Exported as {path}"))

        window.ask.destination("Export the poses", "poses", (suffix,), write)

    def _change(self, write: Callable[[], object]) -> None:
        def job() -> dict[int, Pose]:
            write()
            return {item.id: pose_from(item.data, item.sketch) for item in self._shelf.all()}

        self._window.background.store(object(), job, self._take)

    def _take(self, poses: dict[int, Pose]) -> None:
        self.poses = poses
        self.play(self._animation is not None)
