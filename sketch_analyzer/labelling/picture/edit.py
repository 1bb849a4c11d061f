"""A sketch beside the answer for an earlier state of it, with a person's corrections."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling.hints import Hints
from sketch_analyzer.labelling.result import Labelling, Piece, Thing


class Edit:
    """Strokes are given by their index in `sketch`, and matched with earlier ones by their id."""

    def __init__(self, sketch: Sketch, previous: Labelling | None = None) -> None:
        self.sketch = sketch
        index = sketch.index_by_id()
        self.things = [(sorted(index[id] for id in each.stroke_ids), each.subject) for each in sketch.things]
        self.declared = {index for strokes, _ in self.things for index in strokes}
        self.parts = [sorted(index[id] for id in each.stroke_ids) for each in sketch.parts]
        self._spans = [
            Piece(index[each.stroke_id], each.start, each.end, each.label) for each in sketch.spans
        ]
        # The earlier things of which nothing has changed, with their parts, by their strokes.
        self.unchanged: dict[tuple[int, ...], tuple[Thing, Labelling]] = {}
        self._shown: dict[int, tuple[str | None, str | None]] = {}  # Each stroke's earlier subject and label.
        if previous and (origin := vars(previous)["origin"]):
            self._compare(previous, origin.sketch, origin.labellings)

    def _compare(self, previous: Labelling, earlier: Sketch, labellings: Sequence[Labelling]) -> None:
        index, now, before = self.sketch.index_by_id(), _states(self.sketch), _states(earlier)
        for thing, labelling in zip(previous.things, labellings, strict=True):
            ids = [earlier.strokes[old].id for old in thing.strokes]
            remaining = {index[id]: old for id, old in zip(ids, thing.strokes, strict=True) if id in index}
            self._shown |= {new: (thing.subject, previous.labels[old]) for new, old in remaining.items()}
            if all(now.get(id) == before[id] for id in ids):
                self.unchanged[tuple(remaining)] = replace(thing, strokes=list(remaining)), labelling

    def shown_subject(self, strokes: Iterable[int]) -> str | None:
        """The subject that most of these strokes had."""
        counts = Counter(self._shown[index][0] for index in strokes if index in self._shown)
        return max(counts, key=counts.__getitem__, default=None)

    def declared_subject(self, strokes: Sequence[int]) -> str | None:
        return next((subject for own, subject in self.things if subject and own[0] in strokes), None)

    def is_unchanged(self, thing: Thing) -> bool:
        return tuple(thing.strokes) in self.unchanged

    def is_corrected(self, strokes: Iterable[int]) -> bool:
        return any(self.sketch.labels[index] for index in strokes)

    def hints(self, strokes: Sequence[int], subject: str | None) -> Hints:
        """For these strokes as a sketch of their own, which shows that subject."""
        place = {index: number for number, index in enumerate(strokes)}
        parts = ([place[index] for index in part if index in place] for part in self.parts)
        shown = {place[index]: self._shown[index] for index in place if index in self._shown}
        return Hints(
            fixed={place[index]: label for index in place if (label := self.sketch.labels[index])},
            spans=[replace(span, stroke=place[span.stroke]) for span in self._spans if span.stroke in place],
            parts=[part for part in parts if part],
            shown={number: label for number, (was, label) in shown.items() if was == subject},
        )


def _states(sketch: Sketch) -> dict[int, list[object]]:
    """By id, each stroke with its label, spans and groups."""
    states: dict[int, list[object]] = defaultdict(list)
    for stroke, label in zip(sketch.strokes, sketch.labels, strict=True):
        states[stroke.id] += stroke, label
    for span in sketch.spans:
        states[span.stroke_id].append(span)
    for kind, groups in enumerate((sketch.things, sketch.parts)):
        for group in groups:
            for id in group.stroke_ids:
                states[id].append((kind, group))
    return states
