"""The face rig: how often it names the emotion, and how long each step takes."""

import os
import socket
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from itertools import cycle
from pathlib import Path
from typing import TypeVar
from unittest.mock import patch

import numpy as np

from benchmarks.table import print_table
from sketch_analyzer import Sketch, Stroke, read_expression, read_sketches
from sketch_analyzer.expression import (
    FaceLabeller,
    Pose,
    Take,
    read_expressions,
    read_labelled,
    templates_with,
)
from sketch_analyzer.expression.upright import EYES, KINDS
from sketch_analyzer.expression.vmc import VmcSender
from sketch_analyzer.ink import bounds
from sketch_analyzer.render.character import draw_character
from sketch_analyzer.render.character.exports import Export

T = TypeVar("T")

PICTURED = ("happy", "sad", "angry", "surprised")
ANSWERS = (*PICTURED, "neutral", None)
EYE_SHAPES = ("Blink", "Wide", "Squint")
FRAMES_A_FACE = 22  # Enough for the character to come to rest.
SHIFT = 0.13  # Of the head's width.
_ACROSS = np.linspace(-0.5, 0.5, 11)
LIDS = (_ACROSS + 0j, _ACROSS + 1.4j * (_ACROSS**2 - 0.12), np.array([-0.5 - 0.35j, 0.5, -0.5 + 0.35j]))


def run(data: Path) -> None:
    pictures = {emotion: read_sketches(data / "expressions/test" / emotion) for emotion in PICTURED}
    header = ["Drawings", "Count", "Right, %", *(answer or "no face" for answer in ANSWERS)]
    print_table("Emotion", header, _emotions(data, pictures))
    print_table(
        "Emotion of the test pictures, tilted",
        ["Degrees", "Right, %", "Median error of roll, degrees"],
        _tilted(pictures),
    )
    faces = [Sketch(face.strokes) for face in read_sketches(data / "parts/face.test.ndjson")]
    print_table("Real test faces", ["Measure", "%"], _real_faces(faces, data))
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, SKETCH_ANALYZER_HOME=folder):
        print_table("Time, in ms", ["Step", "Median", "99th percentile"], _times(faces, Path(folder)))


def _emotions(data: Path, pictures: dict[str, list[Sketch]]) -> Iterable[list[object]]:
    def row(name: str, sketches: list[Sketch], wanted: Sequence[str | None]) -> list[object]:
        given = [expression.emotion for expression in read_expressions(sketches)]
        right = np.mean([a == b for a, b in zip(given, wanted, strict=True)])
        return [name, len(given), 100 * right, *map(Counter(given).__getitem__, ANSWERS)]

    for emotion, sketches in pictures.items():
        yield row(f"Test pictures, {emotion}", sketches, [emotion] * len(sketches))
    yield row("Test pictures, all", *_flat(pictures))
    smileys = read_sketches(data / "expressions/smileys.ndjson")
    yield row("Smileys", smileys, ["happy"] * len(smileys))
    others = [s for name in ("house", "car") for s in read_sketches(data / f"parts/{name}.test.ndjson")]
    yield row("Houses and cars", others, [None] * len(others))
    others = [
        s
        for path in sorted(data.glob("spg/*.test.ndjson"))
        if path.name != "face.test.ndjson"
        for s in read_sketches(path)
    ]
    yield row("19 other subjects", others, [None] * len(others))


def _flat(pictures: dict[str, list[Sketch]]) -> tuple[list[Sketch], list[str]]:
    return [s for some in pictures.values() for s in some], [e for e, some in pictures.items() for _ in some]


def _tilted(pictures: dict[str, list[Sketch]]) -> Iterable[list[object]]:
    sketches, emotions = _flat(pictures)
    upright = np.array([expression.roll for expression in read_expressions(sketches)])
    for degrees in (15, 30, 45):
        turns = degrees * (-1) ** np.arange(len(sketches))
        read = list(read_expressions(map(_turned, sketches, np.radians(turns))))
        right = np.mean([e.emotion == emotion for e, emotion in zip(read, emotions, strict=True)])
        yield [f"±{degrees}", 100 * right, np.median(np.abs([e.roll for e in read] - upright - turns))]


def _turned(sketch: Sketch, angle: float) -> Sketch:
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return Sketch(stroke.points @ turn for stroke in sketch.strokes)


def _real_faces(faces: list[Sketch], data: Path) -> Iterable[list[object]]:
    read = list(read_expressions(faces))
    gaps = [
        max(abs(e.weights[f"eye{shape}Left"] - e.weights[f"eye{shape}Right"]) for shape in EYE_SHAPES)
        for e in read
    ]
    yield ["The two eyes' weights are within 0.3", 100 * np.mean(np.array(gaps) <= 0.3)]
    labelled = read_sketches(data / "parts/face.test.ndjson")
    open_eyed = [face for face, e in zip(labelled, read, strict=True) if e.weights["eyeBlinkLeft"] < 0.3]
    winks = read_expressions(wink for face in open_eyed for wink in _winks(face))
    winking = [e.weights["eyeBlinkRight"] - e.weights["eyeBlinkLeft"] > 0.6 for e in winks]
    yield ["An eye replaced by a dash, an arc or a > is a wink", 100 * np.mean(winking)]
    yield ["The yaw is under 10°", 100 * np.mean([abs(e.yaw) < 10 for e in read])]
    headed = [face for face in labelled if "head" in face.labels]
    left, right = (
        [e.yaw for e in read_expressions(_shifted(f, by) for f in headed)] for by in (-SHIFT, SHIFT)
    )
    turned = np.subtract(right, left) > 15
    yield [f"Features moved {SHIFT:.0%} of the head left, then right, turn it over 15°", 100 * turned.mean()]
    houses = read_sketches(data / "parts/house.test.ndjson")
    scenes = read_expressions(map(_beside, faces, cycle(houses)))
    same = [a.emotion == b.emotion for a, b in zip(read, scenes, strict=True)]
    yield ["A house beside the face leaves its emotion as it was", 100 * np.mean(same)]


def _lines(face: Sketch, *labels: str) -> list[Stroke]:
    return [stroke for stroke, label in zip(face.strokes, face.labels, strict=True) if label in labels]


def _winks(face: Sketch) -> Iterable[Sketch]:
    eyes = [_lines(face, label) for label in EYES]
    if all(eyes):
        left, right = (np.mean(bounds(eye), axis=0) @ [1, 1j] for eye in eyes)
        for lid in LIDS:
            points = left + 0.4 * (right - left) * lid
            others = [stroke.points for stroke in face.strokes if stroke not in eyes[0]]
            yield Sketch([*others, np.c_[points.real, points.imag]])


def _shifted(face: Sketch, share: float) -> Sketch:
    step = share * np.ptp(bounds(_lines(face, "head")), axis=0) * [1, 0]
    features = _lines(face, *KINDS, "nose", "moustache")
    return Sketch(stroke.points + step * (stroke in features) for stroke in face.strokes)


def _beside(face: Sketch, house: Sketch) -> Sketch:
    (low, high), (its_low, its_high) = bounds(face.strokes), bounds(house.strokes)
    size = (high - low).max()
    scale = 1.3 * size / (its_high - its_low).max()
    moved = [(stroke.points - its_low) * scale + (high[0] + 0.3 * size, low[1]) for stroke in house.strokes]
    return Sketch([*(stroke.points for stroke in face.strokes), *moved])


def _times(faces: list[Sketch], folder: Path) -> Iterable[list[object]]:
    labeller, templates = FaceLabeller(), templates_with()
    growing = [Sketch(face.strokes[:count]) for face in faces for count in range(1, len(face.strokes) + 1)]
    yield _timed(
        "Pen-up to weights",
        lambda sketch: read_labelled(sketch, labeller.analyse(sketch), templates),
        growing,
    )
    yield _timed("`read_expression` of a finished face", read_expression, faces)
    expressions = list(read_expressions(faces))
    for size in (420, 640):
        yield _timed(
            f"Drawing the character, {size} px",
            lambda e, size=size: draw_character(e, (size, size)),
            expressions,
        )
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        with closing(VmcSender(f"127.0.0.1:{listener.getsockname()[1]}", arkit=True)) as sender:
            yield _timed("Sending 52 weights over VMC", sender.send, expressions)
    poses = [Pose(face, expression) for face, expression in zip(faces, expressions, strict=True)][:10]
    for suffix in ("csv", "gif"):
        paths = [folder / f"{number}.{suffix}" for number in range(3)]
        yield _timed(
            f"Exporting 10 poses as {suffix.upper()}",
            lambda path: Export(path).write(Take(tuple(poses))),
            paths,
        )
    for size in ((1280, 800), (2560, 1440)):
        yield _window_frames(faces[:10], size)


def _window_frames(faces: list[Sketch], size: tuple[int, int]) -> list[object]:
    from sketch_analyzer.app.driver import Driver, alone
    from sketch_analyzer.app.rig import RigTab

    with Driver(alone(RigTab), size) as driver:
        window, times = driver.window, []
        for face in faces:
            window.services.files.show(Sketch(face.strokes))
            driver.settle()
            for _ in range(FRAMES_A_FACE):
                start = time.thread_time()
                window.tab.tick(1 / 60)
                window.frame.paint()
                times.append(time.thread_time() - start)
                window.tab.character.drawer.submit(int).result()  # So that each frame has a new picture.
    return _row(f"A frame of the tab while the character moves, {size[0]}×{size[1]}", times)


def _timed(name: str, step: Callable[[T], object], inputs: Sequence[T]) -> list[object]:
    times = []
    for given in inputs:
        start = time.thread_time()
        step(given)
        times.append(time.thread_time() - start)
    return _row(name, times)


def _row(name: str, seconds: list[float]) -> list[object]:
    return [name, *(1000 * np.percentile(seconds, [50, 99], method="lower"))]
