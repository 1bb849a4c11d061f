"""An answer in the forms in which it is kept: as JSON, and within its sketch."""

from dataclasses import replace
from typing import Any

from sketch_analyzer.ink import Group, Sketch, Span
from sketch_analyzer.labelling.result import Labelling

DIGITS = 4  # Of probabilities, and of shares of a stroke's length.


def as_fields(answer: Labelling) -> dict[str, Any]:
    """What `label --json` prints."""
    return {
        "subject": answer.subject,
        "labels": answer.labels,
        "confidence": [round(value, DIGITS) for value in answer.confidence],
        "parts": [
            {"label": part.label, "strokes": part.strokes, "thing": part.thing} for part in answer.parts
        ],
        "things": [
            {
                "subject": thing.subject,
                "confidence": round(thing.confidence, DIGITS),
                "guesses": thing.guesses,
                "strokes": thing.strokes,
            }
            for thing in answer.things
        ],
        "pieces": [
            {
                "stroke": piece.stroke,
                "start": round(piece.start, DIGITS),
                "end": round(piece.end, DIGITS),
                "label": piece.label,
            }
            for piece in answer.pieces
        ],
    }


def answered(sketch: Sketch, answer: Labelling) -> Sketch:
    """The sketch with the answer's labels, pieces, things and parts in place of its own."""
    ids = [stroke.id for stroke in sketch.strokes]
    cut = {piece.stroke for piece in answer.pieces}  # A sketch's parts are of whole strokes.
    return replace(
        sketch,
        labels=answer.labels,
        spans=tuple(Span(ids[one.stroke], one.start, one.end, one.label) for one in answer.pieces),
        things=tuple(Group(tuple(ids[i] for i in thing.strokes), thing.subject) for thing in answer.things)
        or sketch.things,
        parts=tuple(Group(tuple(ids[i] for i in part.strokes if i not in cut)) for part in answer.parts),
    )
