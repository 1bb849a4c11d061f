"""A drawing, as every part of the program sees it, with its labels and groups."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from numpy.typing import ArrayLike

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink.stroke import NO_ID, Stroke, new_id
from sketch_analyzer.wording import counted


@dataclass(frozen=True, slots=True)
class Span:
    """A labelled stretch of the stroke with this id. `start` and `end` are shares of the stroke's length."""

    stroke_id: int
    start: float
    end: float
    label: str | None

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end <= 1:
            raise SketchError("a piece of a stroke needs 0 <= start < end <= 1")


@dataclass(frozen=True, slots=True)
class Group:
    """Strokes that a person put together as one thing or one part. A thing may be given its `subject`."""

    stroke_ids: tuple[int, ...]
    subject: str | None = None


@dataclass(frozen=True, slots=True, init=False)
class Sketch:
    """Strokes in the order drawn; each may be given as a `Stroke` or as an array of shape (points, 2).

    Points are (x, y), y downward, in any unit. Jupyter shows a sketch as a picture.
    `labels` has one entry a stroke, None where it is not known. `word` is what the sketch shows.
    `spans` label the pieces of strokes that draw several parts; `things` and `parts` say which strokes belong
    together. These three name strokes by id, and lose the strokes that the sketch does not have.
    `traced` strokes came from a picture, so their order, direction and spacing say nothing of the hand.
    `extra` keeps the fields of a file that we do not know, so that they can be written back.

    A stroke with no id gets its index, or a new id if that is taken. So does the second stroke with one id.
    """

    strokes: tuple[Stroke, ...]
    labels: list[str | None]
    author: str | None
    word: str | None
    id: str | None
    extra: dict[str, Any]
    traced: bool
    spans: tuple[Span, ...]
    things: tuple[Group, ...]
    parts: tuple[Group, ...]

    def __init__(
        self,
        strokes: Iterable[Stroke | ArrayLike] = (),
        labels: Iterable[str | None] | None = None,
        author: str | None = None,
        word: str | None = None,
        id: str | None = None,
        extra: Mapping[str, Any] | None = None,
        traced: bool = False,
        spans: Iterable[Span] = (),
        things: Iterable[Group] = (),
        parts: Iterable[Group] = (),
    ) -> None:
        if not isinstance(strokes, Iterable) or isinstance(strokes, str | dict):
            raise SketchError(
                f"expected a list of strokes, not {type(strokes).__name__}: "
                "read_sketches reads a file, and Sketch.from_record a Quick, Draw! record"
            )
        if labels is not None and (isinstance(labels, str) or not isinstance(labels, Iterable)):
            raise SketchError(f"labels must be a list with one for each stroke, not {type(labels).__name__}")
        ink = _with_ids([stroke if isinstance(stroke, Stroke) else Stroke(stroke) for stroke in strokes])
        names = [None] * len(ink) if labels is None else list(labels)
        if len(names) != len(ink):
            raise SketchError(f"there are {len(names)} labels for {len(ink)} strokes")
        ids = {stroke.id for stroke in ink}
        assign = object.__setattr__
        assign(self, "strokes", ink)
        assign(self, "labels", names)
        assign(self, "author", author)
        assign(self, "word", word)
        assign(self, "id", id)
        assign(self, "extra", dict(extra or {}))
        assign(self, "traced", traced)
        assign(self, "spans", tuple([span for span in spans if span.stroke_id in ids]))
        assign(self, "things", _among(things, ids))
        assign(self, "parts", _among(parts, ids))

    @staticmethod
    def from_record(record: object) -> "Sketch":
        """The sketch of a Quick, Draw! record: a dict, a row of a pandas table, or a line of ndjson.

        Its `drawing`, which may also be given alone, has for each stroke `[xs, ys]` or `[xs, ys, times]`,
        with times in milliseconds.
        """
        from sketch_analyzer.formats.records import sketch_of

        return sketch_of(record)

    def __repr__(self) -> str:
        of, by = f" of {self.word!r}" if self.word else "", f" by {self.author!r}" if self.author else ""
        labels = f", {counted(len(used), 'label')}" if (used := self.used_labels()) else ""
        return f"<Sketch{of}{by}: {counted(len(self.strokes), 'stroke')}{labels}>"

    def _repr_png_(self) -> object:
        from sketch_analyzer.render import notebook

        return notebook.of_sketch(self) if self.strokes else None

    def index_by_id(self) -> dict[int, int]:
        """Each stroke's index, by its id."""
        return {stroke.id: index for index, stroke in enumerate(self.strokes)}

    def with_labels(self, labels: Iterable[str | None]) -> "Sketch":
        """The same drawing under other labels."""
        return replace(self, labels=list(labels))

    def used_labels(self) -> list[str]:
        """The labels of its strokes and spans, each once, in order of appearance."""
        labels = [*self.labels, *(span.label for span in self.spans)]
        return [label for label in dict.fromkeys(labels) if label is not None]

    def relabelled(self, new_name: Callable[[str], str | None]) -> "Sketch":
        """The same with each label, of a stroke or of a span, changed by `new_name`."""
        names: dict[str | None, str | None] = {label: new_name(label) for label in self.used_labels()}
        spans = tuple(replace(span, label=names.get(span.label)) for span in self.spans)
        return replace(self, labels=[*map(names.get, self.labels)], spans=spans)

    def select(self, indices: Iterable[int]) -> "Sketch":
        """The sketch made of these strokes alone, with their labels, spans and groups."""
        kept = list(indices)
        return replace(
            self, strokes=tuple(self.strokes[i] for i in kept), labels=[self.labels[i] for i in kept]
        )


def _with_ids(strokes: list[Stroke]) -> tuple[Stroke, ...]:
    given, seen = {stroke.id for stroke in strokes}, {NO_ID}
    for index, stroke in enumerate(strokes):
        if stroke.id in seen:
            strokes[index] = stroke.with_id(new_id() if index in given else index)
        seen.add(stroke.id)
    return tuple(strokes)


def _among(groups: Iterable[Group], ids: set[int]) -> tuple[Group, ...]:
    """The groups cut down to these strokes. A stroke in several groups stays in the last."""
    if not (groups := list(groups)):
        return ()
    owner = {id: number for number, group in enumerate(groups) for id in group.stroke_ids if id in ids}
    kept = (
        Group(tuple(id for id in dict.fromkeys(group.stroke_ids) if owner.get(id) == number), group.subject)
        for number, group in enumerate(groups)
    )
    return tuple(group for group in kept if group.stroke_ids)
