"""A take, and the file that holds one."""

from codecs import BOM_UTF8
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

import msgspec

from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression.poses import Animation, Pose
from sketch_analyzer.expression.records import Record, pose_from, pose_record
from sketch_analyzer.expression.sound import Sound
from sketch_analyzer.formats import decode_sketch, encode_sketch
from sketch_analyzer.formats.limits import read_at_most

SUFFIX = ".take"
FORMAT = "sketch-analyzer take"
VERSION = 1
MOST_POSES = 100
LARGEST_TAKE = 200 * 2**20  # Bytes.


@dataclass(frozen=True)
class Take:
    """One or more poses in order, with a `name`, perhaps `blinks` between them, and perhaps a `sound`."""

    poses: tuple[Pose, ...]
    name: str = ""
    blinks: bool = False
    sound: Sound | None = None

    def animation(self, loop: bool = False) -> Animation:
        return Animation(self.poses, loop, self.blinks)

    def mirrored(self) -> "Take":
        """The same take with the face's left and right swapped."""
        return replace(self, poses=tuple(replace(p, expression=p.expression.mirrored()) for p in self.poses))


class _Heading(msgspec.Struct):
    format: str
    version: int


class _SavedPose(msgspec.Struct):
    pose: Record
    sketch: msgspec.Raw


class _SavedTake(_Heading):
    poses: list[_SavedPose]
    name: str = ""
    blinks: bool = False
    sound: Sound | None = None


def save_take(take: Take, file: BinaryIO) -> None:
    """Writes the take as JSON, with each pose's sketch and with the sound."""
    if len(take.poses) > MOST_POSES:
        raise SketchError(f"a take holds up to {MOST_POSES} poses")
    poses = [_SavedPose(pose_record(p), msgspec.Raw(encode_sketch(p.sketch).strip())) for p in take.poses]
    file.write(
        msgspec.json.encode(_SavedTake(FORMAT, VERSION, poses, take.name, take.blinks, take.sound)) + b"\n"
    )


def read_take(path: Path) -> Take:
    """The take in a file that `save_take` wrote."""
    text = read_at_most(path, LARGEST_TAKE).removeprefix(BOM_UTF8)
    try:
        heading = msgspec.json.decode(text, type=_Heading, strict=False)
        if heading.format != FORMAT:
            raise SketchError("is not a take")
        if heading.version > VERSION:
            raise SketchError("this take needs a newer Sketch Analyzer")
        saved = msgspec.json.decode(text, type=_SavedTake, strict=False)
        if not 0 < len(saved.poses) <= MOST_POSES:
            raise SketchError(f"a take holds 1 to {MOST_POSES} poses")
        poses = tuple(pose_from(each.pose, decode_sketch(bytes(each.sketch))) for each in saved.poses)
    except SketchError as error:
        raise SketchError(f"{path}: {error}") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise SketchError(f"{path}: is not a take, or is damaged: {error}") from error
    return Take(poses, saved.name, saved.blinks, saved.sound)
