"""Every kind of lone drawing that the recogniser and the grouper learn from, and a share held out."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.formats import iter_sketches
from sketch_analyzer.labelling import OTHER
from sketch_analyzer.things.maps import Lines, as_lines
from sketch_analyzer.things.names import NOTHING, WRITING, subject_of
from training_sets.augment.faces import can_wear, dressed, turned
from training_sets.augment.non_things import scribble, writing
from training_sets.generator import generate

FACES = {"face": 900, "portrait": 250, "profile": 350}
GENERATED = FACES | {"person": 500, "house": 400, "car": 200, "flower": 60, "fish": 60}
TURNED, DRESSED, SQUARE = 200, 150, 150  # Unusual faces of each kind.
WRITINGS, SCRIBBLES = 2000, 1000
HELD_OUT_ONE_IN = {"things": 40, "spg": 20, "parts": 6, "canvas": 10, "writing": 20, "scribble": 20}
PICTURES = "expressions/train"


@dataclass(frozen=True)
class Drawing:
    """One thing. `source` names the data that it came from."""

    lines: Lines
    subject: str
    source: str

    @property
    def held_out(self) -> bool:
        """Decided by the ink, so that it stays the same when the sources change."""
        one_in = HELD_OUT_ONE_IN.get(self.source)
        return bool(one_in) and _digest(self.lines) % one_in == 0


def lone_drawings(data: Path) -> list[Drawing]:
    """From the train splits in the folder `data`, and generated."""
    rng = np.random.default_rng(0)
    real = [
        Drawing(as_lines(sketch.strokes), subject_of(word), source)
        for source, word, sketch in _sketches(data)
        if sketch.strokes
    ]
    hands = [
        as_lines(sketch.strokes)
        for path in sorted(data.glob("authors/timed-*"))
        for sketch in read_sketches(path)
    ]
    return [
        *real,
        *(Drawing(writing(hands, rng), WRITING, "writing") for _ in range(WRITINGS)),
        *(Drawing(scribble(rng), NOTHING, "scribble") for _ in range(SCRIBBLES)),
    ]


def _sketches(data: Path) -> Iterator[tuple[str, str, Sketch]]:
    for name in ("train", "raw.train"):
        for sketch in iter_sketches(data / f"things/{name}.ndjson.gz"):
            yield "things", sketch.word, sketch
    for path in sorted(data.glob("spg/*.train.ndjson")):
        for sketch in read_sketches(path):
            yield "spg", path.name.split(".")[0], sketch
    # The canvas set and `parts` share drawings, and split them differently.
    seen = {
        _digest(as_lines(sketch.strokes))
        for path in (*data.glob("parts/*.test.ndjson"), data / "authors/canvas.test.ndjson")
        for sketch in read_sketches(path)
        if sketch.strokes
    }
    for source, name in (("parts", "parts/house"), ("parts", "parts/car"), ("canvas", "authors/canvas")):
        for sketch in read_sketches(data / f"{name}.train.ndjson"):
            if sketch.strokes and (digest := _digest(as_lines(sketch.strokes))) not in seen:
                seen.add(digest)
                yield source, sketch.word, _without_scenery(sketch)
    for sketch in read_sketches(data / PICTURES):
        yield "traced", "face", sketch
    for name, count in GENERATED.items():
        for sketch in generate(name, count):
            subject = "face" if name in FACES else name
            yield "generated", subject, sketch if subject in ("face", "person") else _without_scenery(sketch)
    for sketch in _unusual_faces(data):
        yield "generated", "face", sketch


def _unusual_faces(data: Path) -> list[Sketch]:
    """Real faces turned or given real hats and glasses, and generated ones with square heads."""
    rng = np.random.default_rng(0)
    faces = [
        face
        for face in read_sketches(data / "parts/face.train.ndjson")
        if can_wear(face) and not Drawing(as_lines(face.strokes), "face", "spg").held_out
    ]
    return [
        *(turned(face, rng) for face in faces[:TURNED]),
        *dressed(faces, data / "things/train.ndjson.gz", DRESSED, rng),
        *generate("face", SQUARE, 1, {"head": "square"}),
    ]


def _without_scenery(sketch: Sketch) -> Sketch:
    return sketch.select(index for index, label in enumerate(sketch.labels) if label != OTHER)


def _digest(lines: Lines) -> int:
    return zlib.crc32(max(lines, key=len).tobytes())
