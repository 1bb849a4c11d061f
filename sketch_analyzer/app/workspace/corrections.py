"""What a person can say about ink: its label, and which part or thing it belongs to.

Each function takes the `labelling` that the person was looking at, and gives a new sketch.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from sketch_analyzer.app.workspace.edits import isolated
from sketch_analyzer.app.workspace.selection import (
    Ink,
    by_stroke,
    ids_of,
    indices_of,
    ink_of,
    ink_of_part,
    is_whole,
    parts_under,
    things_under,
    united,
    whole,
)
from sketch_analyzer.ink import Group, Sketch, Span
from sketch_analyzer.labelling.records import answered
from sketch_analyzer.labelling.result import Labelling, Part, Thing


def labelled(sketch: Sketch, labelling: Labelling, ink: Ink, label: str | None) -> Sketch:
    """None leaves it to the labeller again. The rest of a partly labelled stroke stays as it shows."""
    chosen, shown = by_stroke(ink), by_stroke(answered(sketch, labelling).spans)
    labels, spans = [*sketch.labels], [span for span in sketch.spans if span.stroke_id not in chosen]
    for index in indices_of(sketch, ink):
        id, labels[index] = sketch.strokes[index].id, label
        if label is not None and not any(map(is_whole, chosen[id])):
            under = shown.get(id) or [Span(id, 0, 1, labelling.labels[index])]
            pieces = _flattened([*under, *(replace(span, label=label) for span in chosen[id])])
            labels[index] = max(pieces, key=lambda span: span.end - span.start).label
            spans += pieces if len(pieces) > 1 else []
    return replace(sketch, labels=labels, spans=tuple(spans))


def as_one_thing(sketch: Sketch, labelling: Labelling, ink: Ink, subject: str | None = None) -> Sketch:
    """The ink is one thing, apart from the rest of those that it was in. A piece of a stroke is cut free."""
    rests = [
        Group(_ids(sketch, thing), _given_subject(sketch, thing))
        for thing in things_under(sketch, labelling, ink)
    ]
    sketch, ids = isolated(replace(sketch, things=(*sketch.things, *rests)), ink)
    return replace(sketch, things=(*sketch.things, Group(tuple(ids), subject)))


def as_one_part(sketch: Sketch, labelling: Labelling, ink: Ink) -> Sketch:
    """As `as_one_thing`, for a part."""
    rests = [Group(_ids(sketch, part)) for part in parts_under(sketch, labelling, ink)]
    sketch, ids = isolated(replace(sketch, parts=(*sketch.parts, *rests)), ink)
    return replace(sketch, parts=(*sketch.parts, Group(tuple(ids))))


def in_thing(sketch: Sketch, labelling: Labelling, ink: Ink, thing: Thing) -> Sketch:
    """The strokes join a thing, which stays what it is."""
    return as_one_thing(sketch, labelling, united(ink_of(sketch, thing.strokes), ink), thing.subject)


def in_part(sketch: Sketch, labelling: Labelling, ink: Ink, part: Part) -> Sketch:
    """The ink joins a part, and so its thing, and takes its label."""
    both = united(ink_of_part(sketch, part), ink)
    sketch = labelled(sketch, labelling, both, part.label)
    if len(things_under(sketch, labelling, both)) > 1:
        strokes = whole(ids_of(ink))
        sketch = in_thing(sketch, labelling, strokes, labelling.things[part.thing])
    return as_one_part(sketch, labelling, both) if all(map(is_whole, both)) else sketch


def is_corrected(sketch: Sketch, ink: Ink) -> bool:
    """Whether a person has said anything about this ink."""
    return uncorrected(sketch, ink) != sketch


def uncorrected(sketch: Sketch, ink: Ink) -> Sketch:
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


def _flattened(spans: Sequence[Span]) -> list[Span]:
    """Spans of one stroke, the later over the earlier, as pieces that each differ from the next in label."""
    pieces: list[Span] = []
    for start, end in pairwise(sorted({share for span in spans for share in (span.start, span.end)})):
        label = next((span.label for span in reversed(spans) if span.start <= start < span.end), None)
        if pieces and pieces[-1].label == label:
            start = pieces.pop().start
        pieces.append(Span(spans[0].stroke_id, start, end, label))
    return pieces


def _ids(sketch: Sketch, whole: Part | Thing) -> tuple[int, ...]:
    return tuple(sketch.strokes[index].id for index in whole.strokes)


def _given_subject(sketch: Sketch, thing: Thing) -> str | None:
    ids = set(_ids(sketch, thing))
    return next((g.subject for g in sketch.things if g.subject and not ids.isdisjoint(g.stroke_ids)), None)
