"""Naming the emotion that a set of weights shows."""

from sketch_analyzer.expression.arkit import Weights, both_sides

FAINTEST = 0.12  # A face that shows less than this of every emotion is neutral.


def emotion_strengths(weights: Weights) -> dict[str, float]:
    """How much of each emotion the face shows, from 0 to 1."""
    shapes = ("mouthSmile", "mouthFrown", "browOuterUp", "eyeWide")
    smile, frown, raised, wide = (both_sides(weights, shape) for shape in shapes)
    # A scowl takes both brows: one alone is doubt, or a slip of the pen.
    less, more = sorted((weights["browDownLeft"], weights["browDownRight"]))
    scowl = 0.75 * less + 0.25 * more
    worry = max(weights["browInnerUp"] - raised, 0)
    # The mouth speaks first: a smile is happy under any brows. Lowered brows turn a frown or a gasp to anger.
    unsmiling = max(1 - 4 * smile, 0)
    anger = max(scowl - worry, 0)
    calm = max(1 - 5 * anger, 0) * unsmiling
    gasp = max(weights["jawOpen"], min(raised, wide)) * max(1 - 4 * frown, 0) * (1 - worry)
    return {
        "happy": smile,
        "sad": max(frown, worry) * calm,
        "angry": anger * unsmiling,
        "surprised": gasp * calm,
    }


def name_emotion(weights: Weights) -> str:
    strengths = emotion_strengths(weights) | {"neutral": FAINTEST}
    return max(strengths, key=strengths.__getitem__)
