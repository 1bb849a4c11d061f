"""Naming the emotion that a set of weights shows.

Each rule is fuzzy logic on weights from 0 to 1: `min` is "and", `max` is "or", and `1 - k * x` is "unless x",
which a larger k makes stricter.
"""

from sketch_analyzer.expression.arkit import Weights, both_sides

FAINTEST = 0.12  # A face that shows less than this of every emotion is neutral.
CLEAR = 0.3  # A finer name must fit better than this to be given.


def emotion_strengths(weights: Weights) -> dict[str, float]:
    """How much of each emotion the face shows, from 0 to 1."""
    shapes = ("mouthSmile", "mouthFrown", "browOuterUp", "eyeWide")
    smile, frown, raised, wide = (both_sides(weights, shape) for shape in shapes)
    # A scowl takes both brows: one alone is doubt, or a slip of the pen.
    less, more = sorted((weights["browDownLeft"], weights["browDownRight"]))
    scowl = 0.75 * less + 0.25 * more
    worry = _worry(weights)
    # The mouth decides first: a smile is happy under any brows.
    # Lowered brows turn a frown or a gasp to anger.
    unsmiling = max(1 - 4 * smile, 0)
    anger = max(scowl - worry, 0)
    # A wrinkled nose or clenched teeth are nearest to anger, unless the brows are worried.
    anger = max(anger, (max(both_sides(weights, "noseSneer") - scowl, _gritting(weights)) - 2 * worry) / 2)
    calm = max(1 - 5 * anger, 0) * unsmiling
    gasp = max(weights["jawOpen"], min(raised, wide)) * max(1 - 4 * frown, 0) * (1 - worry)
    return {
        "happy": smile,
        "sad": max(frown, worry) * calm,
        "angry": anger * unsmiling,
        "surprised": gasp * calm,
    }


def name_emotion(weights: Weights) -> str:
    """The strongest of happy, sad, angry and surprised, or else neutral."""
    strengths = emotion_strengths(weights) | {"neutral": FAINTEST}
    return max(strengths, key=strengths.__getitem__)


def crying(weights: Weights) -> float:
    """How hard the face cries, from 0 to 1: worried brows over screwed-up eyes, or a wail."""
    worry = _worry(weights)
    screwed = min(both_sides(weights, "eyeSquint"), 2 * both_sides(weights, "eyeBlink"))
    wail = min(weights["jawOpen"], both_sides(weights, "mouthFrown"))
    shut = both_sides(weights, "eyeBlink")
    return max(min(worry, screwed), min(wail, max(worry, shut)) * (1 - both_sides(weights, "eyeWide"))) * (
        1 - both_sides(weights, "browDown")
    )


def name_feeling(weights: Weights) -> str:
    """The finer name that fits the face best, or else its emotion."""
    emotion = name_emotion(weights)
    smile, wide, blink, scowl, stretch = (
        both_sides(weights, shape)
        for shape in ("mouthSmile", "eyeWide", "eyeBlink", "browDown", "mouthStretch")
    )
    worry = _worry(weights)
    less, more = sorted((weights["noseSneerLeft"], weights["noseSneerRight"]))
    lids = sorted((weights["eyeBlinkLeft"], weights["eyeBlinkRight"]))
    alarm = max(min(worry, max(wide, weights["jawOpen"], stretch)), min(wide, stretch), 2 * stretch - 1.4)
    strengths = {
        "laughing": min(smile, 2 * weights["jawOpen"], lids[0]),
        "crying": 1.5 * crying(weights),
        "afraid": alarm * (1 - smile) * (1 - scowl),
        "disgusted": less - 0.7 * scowl,
        "scornful": abs(weights["mouthUpperUpLeft"] - weights["mouthUpperUpRight"]) * more,
        "strained": 0.5 * _gritting(weights) * (1 - scowl),
        "sleepy": 0.8 * lids[0] * (emotion == "neutral" and blink < 0.8),
        emotion: CLEAR,
    }
    return max(strengths, key=strengths.__getitem__)


def _gritting(weights: Weights) -> float:
    """How far both rows of teeth are bared with the jaw shut and no smile."""
    bared = min(both_sides(weights, "mouthUpperUp"), both_sides(weights, "mouthLowerDown"))
    return max(bared - 3 * weights["jawOpen"] - both_sides(weights, "mouthSmile"), 0)


def _worry(weights: Weights) -> float:
    """How far the brows' inner ends are above their outer ones."""
    return max(weights["browInnerUp"] - both_sides(weights, "browOuterUp"), 0)
