"""How little it matters where the pen was lifted: strokes cut, redrawn, run together, hatched and traced."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.changes import CHANGES, hatched, no_head, pen_kept_down
from benchmarks.labelling import percent, tests
from benchmarks.table import print_table
from sketch_analyzer import Sketch
from sketch_analyzer.ink import Span
from sketch_analyzer.labelling import Labelling, Piece, bundled
from sketch_analyzer.labelling.measures import EITHER, FINER
from training_sets.labels import SUBJECTS, labelled


def run(data: Path) -> None:
    print_table(
        "Points gained or lost when each drawing is changed", ["Change", "face", "house"], _changed(data)
    )
    header = [
        "Subject",
        "Strokes of several parts",
        "Cut into just those",
        "Strokes of one part that are cut",
    ]
    print_table("Real strokes of several parts", header, _cut(data))
    header = ["Subject", "Pieces", "Right", "Of those, in strokes of several parts", "Right"]
    print_table("With the pen kept down", header, _kept_down(data))
    print_table("Hatching", ["Hatched part", "Named as that part"], _hatched(data))


def _changed(data: Path) -> Iterator[list[str]]:
    sets = {name: tests(data, "parts", name) for name in ("face", "house")}
    for change in CHANGES:
        row = [change.__name__.replace("_", " ")]
        for name, sketches in sets.items():
            rng = np.random.default_rng(0)
            changed = [change(sketch, rng) for sketch in sketches * 3]
            label = bundled(name).label_many
            gain = percent(changed, label(changed)) - percent(sketches, label(sketches))
            row.append("" if change is no_head and name != "face" else f"{gain:+.1f}")
        yield row


def _strokes(subject: str, sketches: Sequence[Sketch]) -> Iterator[tuple[list[Span], list[Piece]]]:
    """Each stroke's labelled spans, if it has any, and its pieces in the answer: one, if it is whole."""
    for sketch, answer in zip(sketches, bundled(subject).label_many(sketches), strict=True):
        for index, stroke in enumerate(sketch.strokes):
            spans = [span for span in sketch.spans if span.stroke_id == stroke.id and span.label]
            yield spans, _pieces(answer, index)


def _pieces(answer: Labelling, stroke: int) -> list[Piece]:
    return [piece for piece in answer.pieces if piece.stroke == stroke] or [
        Piece(stroke, 0, 1, answer.labels[stroke])
    ]


def _cut(data: Path) -> Iterator[list[object]]:
    for name in ("house", *SUBJECTS):
        strokes = [
            ({span.label for span in spans}, {piece.label for piece in pieces})
            for spans, pieces in _strokes(name, labelled(data, name, "test"))
        ]
        several = [true == given for true, given in strokes if len(true) > 1]
        single = [len(given) > 1 for true, given in strokes if len(true) <= 1]
        yield [name, len(several), 100 * fmean(several) if several else "", 100 * fmean(single)]


def _kept_down(data: Path) -> Iterator[list[object]]:
    """A piece is right if most of its length has the label of the stroke that it was."""
    for name in ("house", "car"):
        right, mixed = [], []
        for spans, pieces in _strokes(name, [*map(pen_kept_down, tests(data, "parts", name))]):
            judged = [_is_right(span, pieces) for span in spans]
            right += judged
            mixed += judged * (len({span.label for span in spans}) > 1)
        yield [name, len(right), 100 * fmean(right), len(mixed), 100 * fmean(mixed)]


def _is_right(span: Span, pieces: list[Piece]) -> bool:
    shared: Counter[str | None] = Counter()
    for piece in pieces:
        shared.update(
            {piece.label: round(1000 * max(min(piece.end, span.end) - max(piece.start, span.start), 0))}
        )
    true = span.label or ""
    return shared.most_common(1)[0][0] in {true, *EITHER.get(true, ()), *FINER.get(true, ())}


def _hatched(data: Path) -> Iterator[list[object]]:
    for name, label in (
        ("house", "wall"),
        ("house", "roof"),
        ("house", "door"),
        ("car", "body"),
        ("face", "head"),
    ):
        rng = np.random.default_rng(0)
        plain = (sketch for sketch in tests(data, "parts", name) if "walls and roof" not in sketch.labels)
        sketches = [hatched(sketch, label, rng) for sketch in plain if label in sketch.labels]
        yield [f"{name}: {label}", percent(sketches, bundled(name).label_many(sketches))]
