"""Our model-labelled parts of public drawings, joined by `key_id` to ink that is kept elsewhere."""

import gzip
import re
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace
from pathlib import Path

import msgspec

from sketch_analyzer import read_sketches
from sketch_analyzer.formats.ndjson import decode_sketch
from sketch_analyzer.ink.sketch import Sketch, Span
from sketch_analyzer.ink.stroke import NO_ID

FOLDER = Path(__file__).parent
SUBJECTS = ("person", "cat", "flower", "tree", "fish", "sun")
REFINED = ("face", "house")  # Ours refine and add to the labelled drawings that the data has of these.

Pieces = list[tuple[float, float, str | None]]  # Start and end as shares of the length, and label.
StrokeLabels = dict[int, str | Pieces | None]  # By the stroke's index.

_SOURCES = ("things/train.ndjson.gz", "things/raw.train.ndjson.gz", "authors/canvas.train.ndjson")
_KEY_ID = re.compile(rb'"key_id": ?"([^"]+)"')


class _LabelRecord(msgspec.Struct):
    key_id: str
    labels: StrokeLabels


def real(data: Path, subject: str, split: str = "train") -> list[Sketch]:
    """A subject's labelled drawings by real people."""
    if subject in (*SUBJECTS, *REFINED):
        return labelled(data, subject, split)
    return read_sketches(data / ("parts" if subject == "car" else "spg") / f"{subject}.{split}.ndjson")


def labelled(data: Path, subject: str, split: str = "train") -> list[Sketch]:
    """The labelled drawings of a subject's "train" or "test" split, with their ink from the folder `data`.

    `subject` is one of `SUBJECTS` or `REFINED`, or "beard" for bearded faces under the labels of `face`.
    A stroke that draws several parts has `spans` from end to end, and the label of most of its length.
    """
    labels = read_labels(subject, split)
    given = read_sketches(data / f"parts/{subject}.{split}.ndjson") if subject in REFINED else []
    sketches = [_with_labels(sketch, labels.pop(str(sketch.id), {})) for sketch in given]
    found = dict(_drawings(data, labels))
    for key, strokes in labels.items():
        # Strokes that are not listed are left out, such as the wings of an angel that serves as a person.
        ink = Sketch([found[key].strokes[index].with_id(NO_ID) for index in strokes], word=subject, id=key)
        sketches.append(_with_labels(ink, dict(enumerate(strokes.values()))))
    return sketches


def read_labels(subject: str, split: str) -> dict[str, StrokeLabels]:
    """What one file of this folder says of each drawing, by `key_id`."""
    entries = msgspec.json.Decoder(_LabelRecord).decode_lines(
        (FOLDER / f"{subject}.{split}.ndjson").read_bytes()
    )
    return {entry.key_id: entry.labels for entry in entries}


def _drawings(data: Path, keys: Container[str]) -> Iterator[tuple[str, Sketch]]:
    """Decodes only the lines with these keys, as the files hold hundreds of times more."""
    for name in _SOURCES:
        with (gzip.open if name.endswith(".gz") else open)(data / name, "rb") as lines:
            for line in lines:
                if (found := _KEY_ID.search(line)) and (key := found[1].decode()) in keys:
                    yield key, decode_sketch(line)


def _with_labels(sketch: Sketch, strokes: StrokeLabels) -> Sketch:
    labels, spans = list(sketch.labels), []
    for index, label in strokes.items():
        if isinstance(label, list):
            spans += [Span(sketch.strokes[index].id, *piece) for piece in label]
            labels[index] = _longest(label)
        else:
            labels[index] = label
    return replace(sketch, labels=labels, spans=tuple(spans))


def _longest(pieces: Pieces) -> str | None:
    lengths: defaultdict[str | None, float] = defaultdict(float)
    for start, end, label in pieces:
        lengths[label] += end - start
    return max(lengths, key=lengths.__getitem__)
