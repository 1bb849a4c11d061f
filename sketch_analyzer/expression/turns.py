"""How a head or an eye is turned."""

from math import cos, radians, sin
from typing import NamedTuple

from sketch_analyzer.expression.arkit import Weights

MOST_YAW = 45  # Degrees.
MOST_PITCH = 30  # Degrees.
MOST_ROLL = 50  # Degrees, on a character. Any further, and the head would leave the neck.


class Turn(NamedTuple):
    """Degrees, as the viewer sees them: `yaw` to the right, `pitch` upwards and `roll` clockwise."""

    yaw: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0

    def quaternion(self) -> tuple[float, float, float, float]:
        """(x, y, z, w) on glTF's axes, where a face looks along +z, with +y up and its own left at +x.

        The pitch comes first, then the yaw, then the roll.
        """
        halves = [radians(angle) / 2 for angle in (-self.pitch, self.yaw, -self.roll)]
        (sx, sy, sz), (cx, cy, cz) = map(sin, halves), map(cos, halves)
        return (
            sx * cy * cz - cx * sy * sz,
            cx * sy * cz + sx * cy * sz,
            cx * cy * sz - sx * sy * cz,
            cx * cy * cz + sx * sy * sz,
        )


def gaze_of(weights: Weights, side: str) -> tuple[float, float]:
    """How far the face's "Left" or "Right" eye looks to the viewer's right, and upwards, from -1 to 1."""
    outward = weights["eyeLookOut" + side] - weights["eyeLookIn" + side]
    upward = weights["eyeLookUp" + side] - weights["eyeLookDown" + side]
    return outward if side == "Left" else -outward, upward


def eye_turn(weights: Weights, side: str, reach: float) -> Turn:
    """The turn of an eye that goes `reach` degrees at the most."""
    rightward, upward = gaze_of(weights, side)
    return Turn(reach * rightward, reach * upward)
