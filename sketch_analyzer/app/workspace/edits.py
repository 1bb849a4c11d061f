"""Changes to the ink. Each gives a new sketch, and keeps what a person has said about the strokes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from sketch_analyzer.app.workspace.selection import Ink, is_whole
from sketch_analyzer.ink import Group, Sketch, Span, Stroke, new_id, stretch
from sketch_analyzer.ink.provenance import Provenance, Similarity

Shares = tuple[float, float]  # Where a stretch starts and ends along its stroke.


def appended(sketch: Sketch, stroke: Stroke, label: str | None, move: Similarity) -> Sketch:
    """With a stroke of the pen's. `move` took it from steps of the pointer to the drawing's units."""
    provenance = Provenance.of(sketch) if sketch.strokes else Provenance(own=True)
    drawn = replace(sketch, strokes=(*sketch.strokes, stroke), labels=[*sketch.labels, label])
    return provenance.with_moves([(stroke.id, move)]).onto(drawn)


def moved(sketch: Sketch, ids: Collection[int], move: Similarity) -> Sketch:
    provenance, chosen = Provenance.of(sketch), set(ids)
    strokes = tuple(replace(s, points=move(s.points)) if s.id in chosen else s for s in sketch.strokes)
    moves = ((id, move.after(provenance.move_of(id))) for id in chosen)
    return provenance.with_moves(moves).onto(replace(sketch, strokes=strokes))


def restyled(sketch: Sketch, ids: Collection[int], **style: Any) -> Sketch:
    """`style` is a `colour`, a `width` or both."""
    chosen = set(ids)
    return replace(
        sketch, strokes=tuple(replace(s, **style) if s.id in chosen else s for s in sketch.strokes)
    )


def only(sketch: Sketch, ids: Collection[int]) -> Sketch:
    chosen = set(ids)
    kept = sketch.select(index for index, stroke in enumerate(sketch.strokes) if stroke.id in chosen)
    return Provenance.of(sketch).onto(kept)


def without(sketch: Sketch, ids: Collection[int]) -> Sketch:
    return only(sketch, sketch.index_by_id().keys() - set(ids))


def cut(sketch: Sketch, kept: Mapping[int, Sequence[Shares]]) -> tuple[Sketch, dict[int, list[int]]]:
    """Puts, in place of each stroke whose id is in `kept`, those stretches of it as strokes of their own.

    Also gives their ids, by the id of the stroke that they came from. The first of them keeps that id.
    """
    new_ids = {id: [new_id() if place else id for place in range(len(kept[id]))] for id in kept}
    strokes, labels = [], []
    spans = [span for span in sketch.spans if span.stroke_id not in kept]
    for stroke, label in zip(sketch.strokes, sketch.labels, strict=True):
        if stroke.id not in kept:
            strokes.append(stroke)
            labels.append(label)
            continue
        own = [span for span in sketch.spans if span.stroke_id == stroke.id]
        for id, shares in zip(new_ids[stroke.id], kept[stroke.id], strict=True):
            within = _within(own, shares, id)
            strokes.append(stretch(stroke, *shares).with_id(id))
            labels.append(max(within, key=lambda span: span.end - span.start).label if within else label)
            spans += [span for span in within if not is_whole(span)]
    things, parts = (_inherited(groups, new_ids) for groups in (sketch.things, sketch.parts))
    pieces = replace(
        sketch, strokes=tuple(strokes), labels=labels, spans=tuple(spans), things=things, parts=parts
    )
    provenance = Provenance.of(sketch)
    moves = ((new, provenance.move_of(id)) for id in new_ids for new in new_ids[id])
    return provenance.with_moves(moves).onto(pieces), new_ids


def isolated(sketch: Sketch, ink: Ink) -> tuple[Sketch, list[int]]:
    """The sketch with strokes cut where `ink` has only pieces of them, and the ids of the ink's strokes."""
    wanted: dict[int, set[Shares]] = {}
    for span in ink:
        if not is_whole(span):
            wanted.setdefault(span.stroke_id, set()).add((span.start, span.end))
    whole = [span.stroke_id for span in ink if is_whole(span)]
    if not wanted:
        return sketch, whole
    kept = {id: [*pairwise(sorted({0.0, 1.0}.union(*some)))] for id, some in wanted.items()}
    sketch, new_ids = cut(sketch, kept)
    return sketch, whole + [
        new
        for id in kept
        for new, (start, end) in zip(new_ids[id], kept[id], strict=True)
        if any(first <= start and end <= last for first, last in wanted[id])
    ]


def merged(sketch: Sketch, copy: Sketch) -> tuple[Sketch, list[int]]:
    """The sketch with the strokes of `copy` added under new ids, and those ids."""
    ids = {stroke.id: new_id() for stroke in copy.strokes}
    new_ids = {old: [new] for old, new in ids.items()}
    both = replace(
        sketch,
        strokes=(*sketch.strokes, *(stroke.with_id(ids[stroke.id]) for stroke in copy.strokes)),
        labels=[*sketch.labels, *copy.labels],
        traced=sketch.traced or copy.traced,
        spans=(*sketch.spans, *(replace(span, stroke_id=ids[span.stroke_id]) for span in copy.spans)),
        things=sketch.things + _inherited(copy.things, new_ids),
        parts=sketch.parts + _inherited(copy.parts, new_ids),
    )
    ours, theirs = Provenance.of(sketch), Provenance.of(copy)
    provenance = replace(ours, own=theirs.own and (ours.own or not sketch.strokes))
    moves = ((new, theirs.move_of(old)) for old, new in ids.items())
    return provenance.with_moves(moves).onto(both), [*ids.values()]


def _within(spans: Iterable[Span], shares: Shares, id: int) -> list[Span]:
    """What lies of the spans in a stretch of their stroke, as spans of that stretch."""
    start, length = shares[0], shares[1] - shares[0]
    clipped = ((max((s.start - start) / length, 0), min((s.end - start) / length, 1), s.label) for s in spans)
    return [Span(id, first, last, label) for first, last, label in clipped if first < last]


def _inherited(groups: Iterable[Group], new_ids: Mapping[int, list[int]]) -> tuple[Group, ...]:
    return tuple(
        Group(tuple(new for id in group.stroke_ids for new in new_ids.get(id, [id])), group.subject)
        for group in groups
    )
