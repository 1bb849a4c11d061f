"""Animation as CSV in the layout of Epic's Live Link Face app."""

from collections.abc import Iterable
from math import radians
from typing import BinaryIO

from sketch_analyzer.expression.arkit import NAMES, capitalised
from sketch_analyzer.expression.result import Expression

_TURNS = [part + axis for part in ("Head", "LeftEye", "RightEye") for axis in ("Yaw", "Pitch", "Roll")]
_TICKS = 60  # A second, in a timecode, whatever the rate of the frames.
_COLUMNS = [*map(capitalised, NAMES), *_TURNS]


def write_live_link(frames: Iterable[Expression], rate: int, file: BinaryIO) -> None:
    """Writes a row a frame. Turns are in radians; gaze is in the eyeLook weights, not in the eyes' turns."""
    file.write(f"Timecode,BlendShapeCount,{','.join(_COLUMNS)}\n".encode())
    for number, frame in enumerate(frames):
        values = [*(frame.weights[name] for name in NAMES), *map(radians, frame.turn), *[0.0] * 6]
        cells = ",".join(f"{value:z.6f}" for value in values)
        file.write(f"{_timecode(number, rate)},{len(_COLUMNS)},{cells}\n".encode())


def _timecode(number: int, rate: int) -> str:
    """Hours, minutes, seconds, and sixtieths of a second to three places."""
    seconds, frame = divmod(number, rate)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}:{frame * _TICKS / rate:06.3f}"
