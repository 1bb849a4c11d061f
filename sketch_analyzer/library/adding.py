"""Adding sketches to a set, where a drawing that it has already adds nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sketch_analyzer.ink import Group, Sketch
from sketch_analyzer.library.authors import find_author
from sketch_analyzer.library.caches import set_topic
from sketch_analyzer.library.database import Connection, Row
from sketch_analyzer.library.history import RowEdit
from sketch_analyzer.library.labels import Vocabulary
from sketch_analyzer.library.names import tidy
from sketch_analyzer.library.packing import digest
from sketch_analyzer.library.set_rows import from_row, to_row
from sketch_analyzer.wording import counted, key


@dataclass(frozen=True, slots=True)
class Added:
    """What adding sketches to a set did, or would do."""

    ids: list[int]  # Of the sketches that are new.
    new_labels: list[str]
    duplicates: int = 0  # Drawings that the set had already.
    completed: int = 0  # Of those, the ones that brought labels for unlabelled strokes, or an author.
    disagreeing: int = 0  # Of those, the ones labelled otherwise; the set's labels stay.
    people: int = 0  # How many different authors the drawings name.

    def notes(self) -> list[str]:
        """Sentences on whatever there is to say besides the number of new sketches."""
        counts = {
            "Already in the set": self.duplicates,
            "Missing labels or authors filled in": self.completed,
            "Labelled otherwise, and left as they were": self.disagreeing,
        }
        notes = [f"New labels: {', '.join(self.new_labels)}."] if self.new_labels else []
        return notes + [f"{what}: {counted(count, 'sketch')}." for what, count in counts.items() if count]


def add_sketches(edit: RowEdit, set_id: int, sketches: Sequence[Sketch], enrol: bool) -> Added:
    vocabulary = Vocabulary(edit.sql, set_id)
    known = len(vocabulary.entries)
    ids, completed, disagreeing = [], 0, 0
    for sketch in sketches:
        duplicate = duplicate_of(edit.sql, set_id, sketch)
        if duplicate is None:
            columns = to_row(vocabulary.encoded(edit, sketch)) | author_columns(edit, sketch.author, enrol)
            ids.append(edit.insert("sketches", set_id=set_id, **columns))
            continue
        stored = from_row(duplicate, vocabulary.names())
        whole, steps = _completed(stored, sketch), len(edit.steps)
        if whole != stored:
            edit.update("sketches", duplicate["id"], **to_row(vocabulary.encoded(edit, whole)))
        if duplicate["author_id"] in (None, find_author(edit.sql, sketch.author)):
            edit.update("sketches", duplicate["id"], **author_columns(edit, sketch.author, enrol, duplicate))
        completed += len(edit.steps) > steps
        disagreeing += _disagree(stored, sketch)
    if ids or completed:
        edit.topics.add(set_topic(set_id))
    new_labels = [entry.name for entry in vocabulary.entries.values()][known:]
    people = len({key(sketch.author or "") for sketch in sketches} - {""})
    return Added(ids, new_labels, len(sketches) - len(ids), completed, disagreeing, people)


def duplicate_of(sql: Connection, set_id: int, sketch: Sketch) -> Row | None:
    """The set's sketch that has the same points."""
    query = "SELECT * FROM sketches WHERE set_id = ? AND digest = ?"
    return sql.execute(query, [set_id, digest(sketch.strokes)]).fetchone()


def author_columns(
    edit: RowEdit, name: str | None, enrol: bool, before: Row | None = None
) -> dict[str, int | None]:
    """The columns that say who drew a sketch. One that was enrolled `before` under that name stays so.

    An author who is new comes with the edit, and so goes when it is undone.
    """
    if not name or not key(name):
        return {"author_id": None, "unenrolled": None}
    author_id = find_author(edit.sql, name)
    enrol = enrol or bool(
        author_id and before and before["author_id"] == author_id and not before["unenrolled"]
    )
    unenrolled = None if enrol else 1
    if author_id is None:
        author_id = edit.insert("authors", name=tidy(name, "an author"), key=key(name), unenrolled=unenrolled)
    elif enrol:
        edit.update("authors", author_id, unenrolled=None)
    return {"author_id": author_id, "unenrolled": unenrolled}


def _disagree(stored: Sketch, again: Sketch) -> bool:
    pairs = zip(stored.labels, again.labels, strict=True)
    return any(ours and theirs and key(ours) != key(theirs) for ours, theirs in pairs)


def _completed(stored: Sketch, again: Sketch) -> Sketch:
    """Takes from a duplicate what the stored sketch lacks, as when a class labels a teacher's drawings."""
    ours = {theirs.id: stroke.id for theirs, stroke in zip(again.strokes, stored.strokes, strict=True)}
    pairs = list(zip(stored.labels, again.labels, strict=True))
    settled = {span.stroke_id for span in stored.spans} | {
        stroke.id
        for stroke, (own, other) in zip(stored.strokes, pairs, strict=True)
        if own and key(own) != key(other or "")
    }
    spans = (replace(span, stroke_id=ours[span.stroke_id]) for span in again.spans)

    def moved(groups: Sequence[Group]) -> tuple[Group, ...]:
        return tuple(Group(tuple(ours[id] for id in group.stroke_ids), group.subject) for group in groups)

    return replace(
        stored,
        labels=[own or other for own, other in pairs],
        spans=(*stored.spans, *(span for span in spans if span.stroke_id not in settled)),
        things=stored.things or moved(again.things),
        parts=stored.parts or moved(again.parts),
    )
