"""Selections of ink. They go by stroke id, so they stay valid when other strokes change."""

from collections.abc import Iterable
from dataclasses import replace

from sketch_analyzer.ink import Array, Sketch, Span, bounds, stretch
from sketch_analyzer.labelling.result import Labelling, Part, Thing
from sketch_analyzer.render.stretches import stretches_of

Ink = tuple[Span, ...]  # Whole strokes and pieces of strokes. Their labels are None.


def is_whole(span: Span) -> bool:
    return (span.start, span.end) == (0, 1)


def whole(ids: Iterable[int]) -> Ink:
    return tuple(Span(id, 0, 1, None) for id in ids)


def ink_of(sketch: Sketch, indices: Iterable[int]) -> Ink:
    """The whole of the strokes with these indices."""
    return whole(sketch.strokes[index].id for index in indices)


def ink_of_part(sketch: Sketch, part: Part) -> Ink:
    return tuple(Span(sketch.strokes[index].id, start, end, None) for index, start, end in stretches_of(part))


def ids_of(ink: Ink) -> tuple[int, ...]:
    return tuple(dict.fromkeys(span.stroke_id for span in ink))


def indices_of(sketch: Sketch, ink: Ink) -> list[int]:
    """The indices of the ink's strokes, in the order drawn. Those that are gone are left out."""
    ids = set(ids_of(ink))
    return [index for index, stroke in enumerate(sketch.strokes) if stroke.id in ids] if ids else []


def bounds_of(sketch: Sketch, ink: Ink) -> tuple[Array, Array]:
    """The top left and bottom right corners of the box around the ink, which must not be empty."""
    strokes = {stroke.id: stroke for stroke in sketch.strokes}
    spans = ((strokes[span.stroke_id], span) for span in ink)
    return bounds([one if is_whole(span) else stretch(one, span.start, span.end) for one, span in spans])


def by_stroke(spans: Iterable[Span]) -> dict[int, list[Span]]:
    found: dict[int, list[Span]] = {}
    for span in spans:
        found.setdefault(span.stroke_id, []).append(span)
    return found


def united(*inks: Ink) -> Ink:
    """All of them, with no stretch twice. Pieces that meet become one."""
    joined: list[Span] = []
    for spans in by_stroke(span for ink in inks for span in ink).values():
        first, *rest = sorted(spans, key=lambda span: span.start)
        joined.append(first)
        for span in rest:
            if span.start <= joined[-1].end:
                joined[-1] = replace(joined[-1], end=max(span.end, joined[-1].end))
            else:
                joined.append(span)
    return tuple(joined)


def pieces_of(sketch: Sketch, labelling: Labelling) -> Ink:
    """All of the ink: each stroke whole or, if it draws several parts, in its pieces."""
    cut = {piece.stroke for piece in labelling.pieces}
    pieces = (
        Span(sketch.strokes[piece.stroke].id, piece.start, piece.end, None) for piece in labelling.pieces
    )
    return (*ink_of(sketch, (index for index in range(len(sketch.strokes)) if index not in cut)), *pieces)


def piece_at(sketch: Sketch, labelling: Labelling, stroke: int, share: float) -> Ink:
    """The stroke or, if it draws several parts, its piece at this share of its length."""
    for piece in labelling.pieces:
        if piece.stroke == stroke and piece.start <= share <= piece.end:
            return (Span(sketch.strokes[stroke].id, piece.start, piece.end, None),)
    return ink_of(sketch, [stroke])


def parts_under(sketch: Sketch, labelling: Labelling, ink: Ink) -> list[Part]:
    """The parts that have some of this ink."""
    strokes, spans = set(indices_of(sketch, ink)), by_stroke(ink)

    def overlaps(own: Span) -> bool:
        return any(span.start < own.end and own.start < span.end for span in spans.get(own.stroke_id, ()))

    touched = (part for part in labelling.parts if not strokes.isdisjoint(part.strokes))
    return [part for part in touched if any(map(overlaps, ink_of_part(sketch, part)))]


def things_under(sketch: Sketch, labelling: Labelling, ink: Ink) -> list[Thing]:
    """The things that have some of this ink, the one with most of it first."""
    strokes = set(indices_of(sketch, ink))
    touched = [thing for thing in labelling.things if not strokes.isdisjoint(thing.strokes)]
    return sorted(touched, key=lambda thing: -len(strokes.intersection(thing.strokes)))


def widenings(sketch: Sketch, labelling: Labelling, piece: Ink) -> list[Ink]:
    """A stroke or a piece of one, then its part, then its thing: those of them that differ."""
    parts = [ink_of_part(sketch, part) for part in parts_under(sketch, labelling, piece)]
    things = [ink_of(sketch, thing.strokes) for thing in things_under(sketch, labelling, piece)]
    return list({frozenset(ink): ink for ink in (piece, *parts[:1], *things[:1])}.values())
