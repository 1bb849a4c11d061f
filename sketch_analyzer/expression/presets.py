"""VRM's preset expressions, for avatars that lack ARKit's shapes."""

from collections.abc import Container

from sketch_analyzer.expression.arkit import SIDES, Weights, both_sides
from sketch_analyzer.expression.emotions import emotion_strengths
from sketch_analyzer.expression.turns import gaze_of

# Each preset under its name in VRM 0, and the ARKit shape whose work it does.
PRESETS = {
    **dict.fromkeys(("Joy", "Fun"), "mouthSmileLeft"),
    "Angry": "browDownLeft",
    "Sorrow": "mouthFrownLeft",
    "Surprised": "browOuterUpLeft",
    **dict.fromkeys(("A", "I", "E", "O"), "jawOpen"),
    "U": "mouthPucker",
    **dict.fromkeys(("Blink", "Blink_L", "Blink_R"), "eyeBlinkLeft"),
    **dict.fromkeys(("LookUp", "LookDown", "LookLeft", "LookRight"), "eyeLookUpLeft"),
}


def vrm_presets(weights: Weights, available: Container[str] = PRESETS) -> dict[str, float]:
    """The nearest that the presets can come. Where one is not `available`, another may stand in for it."""
    feels = emotion_strengths(weights)
    jaw, funnel = weights["jawOpen"], weights["mouthFunnel"]
    left, right = weights["eyeBlinkLeft"], weights["eyeBlinkRight"]
    # Most avatars shut their eyes for Joy, so it is kept for a smile with both eyes shut.
    joy = feels["happy"] * (min(left, right) if "Fun" in available else 1) * ("Joy" in available)
    left, right = max(left - joy, 0), max(right - joy, 0)
    # E and I both bare the teeth. Closed lips speak no vowel, however wide they are.
    bared = both_sides(weights, "mouthLowerDown") * (1 - jaw)
    parted = min(jaw / 0.15, 1)
    rightward, upward = (sum(axis) / 2 for axis in zip(*(gaze_of(weights, s) for s in SIDES), strict=True))
    return {
        "Joy": joy,
        "Fun": feels["happy"] - joy,
        "Angry": feels["angry"],
        "Sorrow": feels["sad"],
        "Surprised": feels["surprised"],
        "A": jaw * (1 - funnel),
        "I": bared * (1 - parted),
        "U": weights["mouthPucker"],
        "E": bared * parted,
        "O": min(2 * jaw, 1) * funnel * max(jaw, funnel),
        "Blink": 0.0 if "Blink_L" in available else min(left, right),
        "Blink_L": left,
        "Blink_R": right,
        "LookUp": max(upward, 0.0),
        "LookDown": max(-upward, 0.0),
        "LookLeft": max(rightward, 0.0),  # The avatar's left is the viewer's right.
        "LookRight": max(-rightward, 0.0),
    }
