"""Adding sketches to a set, where a drawing that it has already adds nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from sketch_analyzer.ink import Sketch
from sketch_analyzer.library.authors import ensure_author, find_author
from sketch_analyzer.library.caches import set_topic
from sketch_analyzer.library.database import Connection, Row
from sketch_analyzer.library.history import Edit
from sketch_analyzer.library.labels import Vocabulary
from sketch_analyzer.library.names import key
from sketch_analyzer.library.packing import digest, from_json, pack, to_json
from sketch_analyzer.wording import counted


@dataclass(frozen=True, slots=True)
class Added:
    """What adding sketches to a set did, or would do."""

    ids: list[int]  # Of the sketches that are new.
    new_labels: list[str]
    duplicates: int = 0  # Drawings that the set had already.
    completed: int = 0  # Of those, the ones that brought labels for unlabelled strokes, or an author.
    disagreeing: int = 0  # Of those, the ones labelled otherwise; the set's labels stay.

    def notes(self) -> list[str]:
        """Sentences on whatever there is to say besides the number of new sketches."""
        counts = {
            "Already in the set": self.duplicates,
            "Missing labels or authors filled in": self.completed,
            "Labelled otherwise, and left as they were": self.disagreeing,
        }
        notes = [f"New labels: {', '.join(self.new_labels)}."] if self.new_labels else []
        return notes + [f"{what}: {counted(count, 'sketch')}." for what, count in counts.items() if count]


def add_sketches(edit: Edit, set_id: int, sketches: Sequence[Sketch]) -> Added:
    vocabulary = Vocabulary(edit.sql, set_id)
    known = len(vocabulary.entries)
    ids, completed, disagreeing = [], 0, 0
    for sketch in sketches:
        twin = twin_of(edit.sql, set_id, sketch)
        if twin is None:
            ids.append(edit.insert("sketches", set_id=set_id, **columns(edit, vocabulary, sketch)))
        else:
            disagreeing += _disagree(vocabulary, twin, sketch)
            completed += _complete(edit, vocabulary, twin, sketch)
    if ids or completed:
        edit.topics.add(set_topic(set_id))
    new_labels = [entry.name for entry in vocabulary.entries.values()][known:]
    return Added(ids, new_labels, len(sketches) - len(ids), completed, disagreeing)


def twin_of(sql: Connection, set_id: int, sketch: Sketch) -> Row | None:
    """The set's sketch that has the same points."""
    query = "SELECT id, tokens, author_id FROM sketches WHERE set_id = ? AND digest = ?"
    return sql.execute(query, [set_id, digest(sketch.strokes)]).fetchone()


def columns(edit: Edit, vocabulary: Vocabulary, sketch: Sketch) -> dict[str, object]:
    return {
        "author_id": _author_id(edit, sketch.author),
        "digest": digest(sketch.strokes),
        "tokens": to_json(vocabulary.tokens_for(edit, sketch.labels)),
        **pack(sketch),
    }


def _author_id(edit: Edit, name: str | None) -> int | None:
    """An author who is new comes with the edit, and so goes when it is undone."""
    author_id = find_author(edit.sql, name)
    if author_id is None and (author_id := ensure_author(edit.sql, name)):
        edit.note("authors", author_id, None)
    return author_id


def _disagree(vocabulary: Vocabulary, twin: Row, sketch: Sketch) -> bool:
    names = vocabulary.names()
    pairs = zip(map(names.get, from_json(twin["tokens"])), sketch.labels, strict=True)
    return any(ours and theirs and key(ours) != key(theirs) for ours, theirs in pairs)


def _complete(edit: Edit, vocabulary: Vocabulary, twin: Row, sketch: Sketch) -> bool:
    """Takes from a duplicate what the stored sketch lacks, as when a class labels a teacher's drawings."""
    stored, names = from_json(twin["tokens"]), vocabulary.names()
    missing = [None if token in names else label for token, label in zip(stored, sketch.labels, strict=True)]
    tokens = [new or old for old, new in zip(stored, vocabulary.tokens_for(edit, missing), strict=True)]
    author_id = twin["author_id"] or _author_id(edit, sketch.author)
    edit.update("sketches", twin["id"], tokens=to_json(tokens), author_id=author_id)
    return tokens != stored or author_id != twin["author_id"]
