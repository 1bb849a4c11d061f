"""What a person can say about ink: its label, and which part or thing it belongs to.

Each function takes the `labelling` that the person was looking at, and gives a new sketch.
"""

from collections.abc import Iterable
from dataclasses import replace

from sketch_analyzer.app.workspace.selection import (
    Ink,
    ids_of,
    ink_of,
    is_whole,
    parts_under,
    things_under,
)
from sketch_analyzer.ink import Group, Sketch, Span
from sketch_analyzer.labelling.result import Labelling, Part, Thing


def labelled(sketch: Sketch, labelling: Labelling, ink: Ink, label: str | None) -> Sketch:
    """None leaves it to the labeller again. The other pieces of a stroke keep the labels that they show."""
    ids = set(ids_of(ink))
    whole = {span.stroke_id for span in ink if is_whole(span) or label is None}
    chosen, cut = {(span.stroke_id, span.start, span.end) for span in ink}, ids - whole
    shown = (
        ((sketch.strokes[piece.stroke].id, piece.start, piece.end), piece.label) for piece in labelling.pieces
    )
    pieces = {place: old for place, old in shown if place[0] in cut} | {
        place: label for place in chosen if place[0] in cut
    }
    spans = [Span(*place, given) for place, given in sorted(pieces.items())]
    longest = {span.stroke_id: span.label for span in sorted(spans, key=lambda span: span.end - span.start)}
    given = dict.fromkeys(whole, label) | longest
    return replace(
        sketch,
        labels=[given.get(stroke.id, old) for stroke, old in zip(sketch.strokes, sketch.labels, strict=True)],
        spans=(*(span for span in sketch.spans if span.stroke_id not in ids), *spans),
    )


def as_one_thing(sketch: Sketch, labelling: Labelling, ink: Ink, subject: str | None = None) -> Sketch:
    """The strokes are one thing, apart from the rest of those that they were in."""
    ids = ids_of(ink)
    rests = [
        Group(_ids(sketch, thing), _stated_subject(sketch, thing))
        for thing in things_under(sketch, labelling, ink)
    ]
    return replace(sketch, things=(*sketch.things, *rests, Group(ids, subject)))


def as_one_part(sketch: Sketch, labelling: Labelling, ink: Ink) -> Sketch:
    """The strokes are one part, apart from the rest of those that they were in."""
    rests = [Group(_ids(sketch, part)) for part in parts_under(sketch, labelling, ink)]
    return replace(sketch, parts=(*sketch.parts, *rests, Group(ids_of(ink))))


def in_thing(sketch: Sketch, labelling: Labelling, ink: Ink, thing: Thing) -> Sketch:
    """The strokes join a thing, which stays what it is."""
    return as_one_thing(sketch, labelling, (*ink_of(sketch, thing.strokes), *ink), thing.subject)


def in_part(sketch: Sketch, labelling: Labelling, ink: Ink, part: Part) -> Sketch:
    """The ink joins a part, and so its thing, and takes its label."""
    both = (*ink_of(sketch, part.strokes), *ink)
    if len(things_under(sketch, labelling, both)) > 1:
        sketch = in_thing(sketch, labelling, ink, labelling.things[part.thing])
    return as_one_part(labelled(sketch, labelling, ink, part.label), labelling, both)


def is_stated(sketch: Sketch, ink: Ink) -> bool:
    """Whether a person has said anything about this ink."""
    return forgotten(sketch, ink) != sketch


def forgotten(sketch: Sketch, ink: Ink) -> Sketch:
    """With nothing said about these strokes any more."""
    ids = set(ids_of(ink))

    def others(groups: Iterable[Group]) -> tuple[Group, ...]:
        return tuple(Group(tuple(id for id in g.stroke_ids if id not in ids), g.subject) for g in groups)

    return replace(
        sketch,
        labels=[None if s.id in ids else old for s, old in zip(sketch.strokes, sketch.labels, strict=True)],
        spans=tuple(span for span in sketch.spans if span.stroke_id not in ids),
        things=others(sketch.things),
        parts=others(sketch.parts),
    )


def _ids(sketch: Sketch, whole: Part | Thing) -> tuple[int, ...]:
    return tuple(sketch.strokes[index].id for index in whole.strokes)


def _stated_subject(sketch: Sketch, thing: Thing) -> str | None:
    ids = set(_ids(sketch, thing))
    return next((g.subject for g in sketch.things if g.subject and not ids.isdisjoint(g.stroke_ids)), None)
