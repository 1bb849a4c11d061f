"""Real faces with what few of them have: real glasses and hats put on, and a turn of the head."""

import gzip
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from sketch_analyzer import Sketch
from sketch_analyzer.formats.ndjson import decode_sketch
from sketch_analyzer.ink import Array, Stroke, bounds

FEATURES = ("eye", "eyebrow", "nose", "mouth", "moustache", "teeth", "tongue", "glasses")


def can_wear(face: Sketch) -> bool:
    """Whether the face has a head and both eyes, and as yet no glasses or hat."""
    labels = set(face.labels)
    return {"head", "left eye", "right eye"} <= labels and not {"glasses", "hat"} & labels


def dressed(faces: Sequence[Sketch], things: Path, count: int, rng: np.random.Generator) -> list[Sketch]:
    """Up to `count` faces in glasses and as many in hats, each another drawing from the file `things`."""
    with gzip.open(things) as lines:
        drawings = [decode_sketch(line) for line in lines if b'"eyeglasses"' in line or b'"hat"' in line]
    return [
        put_on(faces[rng.integers(len(faces))], worn, rng)
        for word, put_on in (("eyeglasses", with_glasses), ("hat", with_hat))
        for worn in [drawing for drawing in drawings if drawing.word == word][:count]
    ]


def with_glasses(face: Sketch, glasses: Sketch, rng: np.random.Generator) -> Sketch:
    """The glasses about as wide as the head, or as the eyes need, with their box or their ink at the eyes."""
    (low, high), eyes = _box(face, "head"), _box(face, "left eye", "right eye")
    width = rng.choice([(high - low)[0] * rng.uniform(0.7, 1.15), np.ptp(eyes[:, 0]) * rng.uniform(1.3, 2)])
    box = np.array(bounds(glasses.strokes))
    ink = np.concatenate([stroke.points for stroke in glasses.strokes])
    anchor = box.mean(axis=0) if rng.random() < 0.5 else np.median(ink, axis=0)
    return _wearing(face, glasses, "glasses", width, anchor, eyes.mean(axis=0), rng)


def with_hat(face: Sketch, hat: Sketch, rng: np.random.Generator) -> Sketch:
    """The hat on top of the head, or pulled down over it a little; half of the time, without the hair."""
    if rng.random() < 0.5:
        face = face.select(index for index, label in enumerate(face.labels) if label != "hair")
    (low, high), (hat_low, hat_high) = _box(face, "head"), bounds(hat.strokes)
    brim = np.array([(hat_low[0] + hat_high[0]) / 2, hat_high[1]])
    seat = np.array([(low[0] + high[0]) / 2, low[1] + (high - low)[1] * rng.uniform(-0.02, 0.25)])
    return _wearing(face, hat, "hat", (high - low)[0] * rng.uniform(0.7, 1.4), brim, seat, rng)


def turned(face: Sketch, rng: np.random.Generator) -> Sketch:
    """In three-quarter view: the features move round the head as on a globe, and the far ear is hidden."""
    low, high = _box(face, "head")
    middle, radius = (low[0] + high[0]) / 2, max((high - low)[0] / 2, 1)
    yaw = rng.uniform(0.25, 0.6) * rng.choice([-1, 1])  # Radians.
    strokes, seen = [], []
    for index, (stroke, label) in enumerate(zip(face.strokes, face.labels, strict=True)):
        x, y = (stroke.points[:, 0] - middle) / radius, stroke.points[:, 1]
        if (label or "").endswith(FEATURES):
            x = 0.95 * np.sin((np.arcsin(x.clip(-1, 1)) * 0.9 + yaw).clip(-np.pi / 2, np.pi / 2))
            x += yaw * 0.2 * (label == "nose")
        strokes.append(Stroke(np.c_[middle + x * radius, y], id=stroke.id))
        if label != "ear" or x.mean() * yaw < 0:
            seen.append(index)
    return replace(face, strokes=tuple(strokes), extra={"generated": True}).select(seen)


def _box(face: Sketch, *labels: str) -> Array:
    return np.array(
        bounds([stroke for stroke, label in zip(face.strokes, face.labels, strict=True) if label in labels])
    )


def _wearing(
    face: Sketch,
    worn: Sketch,
    label: str,
    width: float,
    anchor: Array,
    place: Array,
    rng: np.random.Generator,
) -> Sketch:
    """With the drawing `worn` scaled to `width` and its `anchor` at `place`, mostly drawn last."""
    low, high = bounds(worn.strokes)
    scale = width / max((high - low).max(), 1) * np.array([1, rng.choice([1, rng.uniform(0.6, 1)])])
    added = [(stroke.points - anchor) * scale + place for stroke in worn.strokes]
    at = min(rng.integers(1, 3 * len(face.strokes)), len(face.strokes))
    return Sketch(
        [*face.strokes[:at], *added, *face.strokes[at:]],
        [*face.labels[:at], *[label] * len(added), *face.labels[at:]],
        extra={"generated": True},
        spans=face.spans,
    )
