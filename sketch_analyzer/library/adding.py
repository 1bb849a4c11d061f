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
        """Sentences on the new labels and the duplicates, if there were any."""
        counts = {
            "Already in the set": self.duplicates,
            "Missing labels or authors filled in": self.completed,
            "Labelled otherwise, and left as they were": self.disagreeing,
        }
        notes = [f"New labels: {', '.join(self.new_labels)}."] if self.new_labels else []
        return notes + [f"{what}: {counted(count, 'sketch')}." for what, count in counts.items() if count]


def add_sketches(edit: RowEdit, set_id: int, sketches: Sequence[Sketch], enrol: bool) -> Added:
    """Adds the new sketches and their labels. A duplicate only fills in what the stored sketch lacks."""
    vocabulary = Vocabulary(edit.sql, set_id)
    known = len(vocabulary.entries)
    ids, completed, disagreeing = [], 0, 0
    for sketch in sketches:
        ink_digest = digest(sketch.strokes)
        row = row_with(edit.sql, set_id, ink_digest)
        if row is None:
            columns = to_row(vocabulary.encoded(edit, sketch)) | author_columns(edit, sketch.author, enrol)
            ids.append(edit.insert("sketches", set_id=set_id, digest=ink_digest, **columns))
            continue
        stored = from_row(row, vocabulary.names())
        whole, steps = _completed(stored, sketch), len(edit.steps)
        if whole != stored:
            edit.update("sketches", row["id"], **to_row(vocabulary.encoded(edit, whole)))
        if sketch.author and row["author_id"] in (None, find_author(edit.sql, sketch.author)):
            edit.update("sketches", row["id"], **author_columns(edit, sketch.author, enrol, row))
        completed += len(edit.steps) > steps
        disagreeing += _disagree(stored, sketch)
    if ids or completed:
        edit.topics.add(set_topic(set_id))
    new_labels = [entry.name for entry in vocabulary.entries.values()][known:]
    people = len({key(sketch.author or "") for sketch in sketches} - {""})
    return Added(ids, new_labels, len(sketches) - len(ids), completed, disagreeing, people)


def row_with(sql: Connection, set_id: int, ink_digest: str) -> Row | None:
    """The set's sketch whose points have this digest."""
    return sql.execute(
        "SELECT * FROM sketches WHERE set_id = ? AND digest = ?", [set_id, ink_digest]
    ).fetchone()


def author_columns(
    edit: RowEdit, name: str | None, enrol: bool, before: Row | None = None
) -> dict[str, int | None]:
    """The columns that say who drew a sketch. One that was enrolled `before` under that name stays so.

    A new author is added as part of the edit, so that undoing it removes them.
    """
    if not name or not key(name):
        return {"author_id": None, "unenrolled": None}
    author_id = find_author(edit.sql, name)
    if author_id and before and before["author_id"] == author_id and not before["unenrolled"]:
        enrol = True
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
    stored_id = {theirs.id: stroke.id for theirs, stroke in zip(again.strokes, stored.strokes, strict=True)}
    pairs = list(zip(stored.labels, again.labels, strict=True))
    # A stroke takes no spans if it has its own, or is labelled otherwise.
    settled = {span.stroke_id for span in stored.spans} | {
        stroke.id
        for stroke, (own, other) in zip(stored.strokes, pairs, strict=True)
        if own and key(own) != key(other or "")
    }
    spans = (replace(span, stroke_id=stored_id[span.stroke_id]) for span in again.spans)

    def moved(groups: Sequence[Group]) -> tuple[Group, ...]:
        return tuple(
            Group(tuple(stored_id[id] for id in group.stroke_ids), group.subject) for group in groups
        )

    return replace(
        stored,
        labels=[own or other for own, other in pairs],
        spans=(*stored.spans, *(span for span in spans if span.stroke_id not in settled)),
        things=stored.things or moved(again.things),
        parts=stored.parts or moved(again.parts),
    )
