"""ARKit's 52 blend shapes. Their Left and Right are the face's own: its left eye is on the viewer's right."""

from collections.abc import Mapping

Weights = Mapping[str, float]

SIDES = ("Left", "Right")


def _both(*shapes: str) -> list[str]:
    return [shape + side for shape in shapes for side in SIDES]


_EYE = ("Blink", "LookDown", "LookIn", "LookOut", "LookUp", "Squint", "Wide")

# In the order of Live Link Face's columns, which some importers read by position.
NAMES = (
    *(f"eye{shape}{side}" for side in SIDES for shape in _EYE),
    *("jawForward", "jawRight", "jawLeft", "jawOpen"),
    *("mouthClose", "mouthFunnel", "mouthPucker", "mouthRight", "mouthLeft"),
    *_both("mouthSmile", "mouthFrown", "mouthDimple", "mouthStretch"),
    *("mouthRollLower", "mouthRollUpper", "mouthShrugLower", "mouthShrugUpper"),
    *_both("mouthPress", "mouthLowerDown", "mouthUpperUp", "browDown"),
    "browInnerUp",
    *_both("browOuterUp"),
    "cheekPuff",
    *_both("cheekSquint", "noseSneer"),
    "tongueOut",
)


def opposite(name: str) -> str:
    """The same shape on the other side of the face."""
    return name.replace("Left", "Right") if name.endswith("Left") else name.replace("Right", "Left")


def capitalised(name: str) -> str:
    """The name as Live Link Face and Perfect Sync avatars spell it."""
    return name[0].upper() + name[1:]


def both_sides(weights: Weights, shape: str) -> float:
    """The mean of a shape's Left and Right weights."""
    return (weights[shape + "Left"] + weights[shape + "Right"]) / 2
