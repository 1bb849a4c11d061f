"""One of the user's sets: its labels and its sketches."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.ink.stroke import checked_colour
from sketch_analyzer.labelling import OTHER
from sketch_analyzer.library.adding import Added, add_sketches, author_columns, row_with
from sketch_analyzer.library.caches import Cache, set_topic
from sketch_analyzer.library.database import Connection, Row
from sketch_analyzer.library.history import History, RowEdit
from sketch_analyzer.library.labels import Label, Vocabulary
from sketch_analyzer.library.names import tidy
from sketch_analyzer.library.packing import digest, to_json
from sketch_analyzer.library.set_rows import LabelCode, from_row, names_in, to_row
from sketch_analyzer.wording import counted, key

_SKETCHES = "SELECT sketches.*, name AS author FROM sketches LEFT JOIN authors ON authors.id = author_id"


@dataclass(frozen=True, slots=True)
class TrainingSet:
    """A handle on a set, which reads the library each time and may be sent to another process.

    Each change is one transaction, and one step of the library's `history`.
    """

    history: History
    id: int
    base: str | None

    @property
    def name(self) -> str:
        with self.history.database.read() as sql:
            return self._name(sql)

    @property
    def cache(self) -> Cache:
        """Where its model and its assessment are kept."""
        return Cache(self.history.database, set_topic(self.id))

    @property
    def revision(self) -> int:
        """Rises with every change that calls for training again. Renaming does not."""
        return self.cache.revision

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view of the library. It is an error if the set has been removed."""
        with self.history.database.read() as sql:
            self._name(sql)
            yield sql

    @contextmanager
    def change(self, description: str, retrain: bool = True) -> Iterator[RowEdit]:
        """One undoable change. The set's name is put at the end of its description."""
        with self.history.change(f'{description} "{self.name}"') as edit:
            self._name(edit.sql)
            if retrain:
                edit.topics.add(self.cache.topic)
            yield edit

    def vocabulary(self) -> Vocabulary:
        """Its labels and their codes, as they are now."""
        with self.read() as sql:
            return Vocabulary(sql, self.id)

    # Labels

    def labels(self) -> list[Label]:
        """Every label with its number of examples, in the order in which they were added."""
        with self.read() as sql:
            vocabulary = Vocabulary(sql, self.id)
            rows = self._labels(sql, vocabulary.names()).values()
        examples, sketches = Counter(chain(*rows)), Counter(chain(*map(set, rows)))
        return [
            Label(entry.name, examples[entry.name], sketches[entry.name], bool(entry.inherited))
            for entry in vocabulary.entries.values()
        ]

    def find_label(self, name: str) -> str | None:
        """The set's own spelling of a label, if it has it."""
        entry = self.vocabulary().find(name)
        return entry.name if entry else None

    def add_labels(self, names: Sequence[str]) -> list[str]:
        """Adds the labels that the set lacks, in one change. Returns the set's spelling of each."""
        names = [tidy(name, "a label") for name in names]
        described = f'the label "{names[0]}"' if len(names) == 1 else counted(len(names), "label")
        with self.change(f"add {described} to", retrain=False) as edit:
            vocabulary = Vocabulary(edit.sql, self.id)
            return [vocabulary.ensure(edit, name).name for name in names]

    def rename_label(self, old: str, new: str) -> str:
        """Returns the name as it is kept. A name that another label has is an error: see `merge_labels`."""
        new = tidy(new, "a label")
        with self.change(f'rename "{old}" to "{new}" in', retrain=OTHER in (key(old), key(new))) as edit:
            vocabulary = Vocabulary(edit.sql, self.id)
            if vocabulary.find(new) not in (None, vocabulary[old]):
                raise SketchError(f'the set already has the label "{new}": merge the two instead')
            edit.update("labels", vocabulary[old].id, name=new, key=key(new))
        return new

    def colours(self) -> dict[str, str]:
        """The colours that the user chose, as "#rrggbb", by label."""
        return {entry.name: entry.colour for entry in self.vocabulary().entries.values() if entry.colour}

    def colour_label(self, name: str, colour: str | None) -> None:
        """Gives a label a colour, written "#rrggbb". None goes back to the one that the program picks."""
        with self.change(f'choose a colour for "{name}" in', retrain=False) as edit:
            edit.update("labels", Vocabulary(edit.sql, self.id)[name].id, colour=checked_colour(colour))

    def merge_labels(self, source: str, target: str) -> None:
        """Every stroke or span labelled `source` becomes `target`, and `source` is gone."""
        with self.change(f'merge "{source}" into "{target}" in') as edit:
            vocabulary = Vocabulary(edit.sql, self.id)
            merged, kept = vocabulary[source], vocabulary[target]
            if merged != kept:
                edit.delete("labels", merged.id)
                edit.update("labels", kept.id, tokens=to_json(kept.codes + merged.codes))

    def delete_label(self, name: str) -> None:
        """Its strokes and spans stay, unlabelled."""
        with self.change(f'delete the label "{name}" from') as edit:
            edit.delete("labels", Vocabulary(edit.sql, self.id)[name].id)

    # Sketches

    def ids(self, label: str | None = None, unfinished: bool = False) -> list[int]:
        """The sketches' ids, oldest first: all, or those with a `label`, or those with unlabelled strokes."""
        with self.read() as sql:
            if label is None and not unfinished:
                rows = sql.execute("SELECT id FROM sketches WHERE set_id = ? ORDER BY id", [self.id])
                return [row[0] for row in rows]
            vocabulary = Vocabulary(sql, self.id)
            wanted = None if label is None else vocabulary[label].name
            return [id for id, labels in self._labels(sql, vocabulary.names()).items() if wanted in labels]

    def labelled_ids(self) -> list[int]:
        """Those of the sketches that can be learned from."""
        return [id for id, classes in self.classes().items() if any(classes)]

    def classes(self) -> dict[int, list[LabelCode]]:
        """The labels of each sketch's strokes and spans, as the codes under which a model learns them."""
        with self.read() as sql:
            return self._labels(sql, Vocabulary(sql, self.id).classes())

    def names_anyone(self) -> bool:
        """Whether any of its sketches has an author, enrolled or not."""
        with self.read() as sql:
            query = "SELECT 1 FROM sketches WHERE set_id = ? AND author_id NOT NULL"
            return sql.execute(query, [self.id]).fetchone() is not None

    def sketches(
        self, ids: Sequence[int] | None = None, names: dict[str | None, str] | None = None
    ) -> dict[int, Sketch]:
        """Sketches by id: all, or those of `ids` that still exist, in that order.

        `names` gives codes other labels than the set's own.
        """
        with self.read() as sql:
            names = names or Vocabulary(sql, self.id).names()
            rows = self._rows(sql, ids)
        # Unpacked after the transaction, which would keep writers waiting.
        with self.history.database.explained("read"):
            return {row["id"]: from_row(row, names, row["author"]) for row in rows}

    def id_of(self, sketch: Sketch) -> int | None:
        """The id of the set's sketch that has the same points, if there is one."""
        with self.read() as sql:
            row = row_with(sql, self.id, digest(sketch.strokes))
        return row["id"] if row else None

    def add(self, *sketches: Sketch, enrol: bool = False) -> Added:
        """Adds sketches with their labels. With `enrol`, their authors can then be identified by them."""
        if not all(sketch.strokes for sketch in sketches):
            raise SketchError("there is nothing to add: draw something first")
        with self.change(f"add {counted(len(sketches), 'sketch')} to", retrain=False) as edit:
            return add_sketches(edit, self.id, sketches, enrol)

    def replace(self, id: int, sketch: Sketch, enrol: bool = False) -> None:
        """Puts an edited sketch in the old one's place: its strokes, labels and author. See `add`."""
        if not sketch.strokes:
            raise SketchError("a sketch in a set needs at least one stroke: delete it instead")
        with self.change("edit a sketch of") as edit:
            self._require(edit.sql, [id])
            ink_digest = digest(sketch.strokes)
            duplicate = row_with(edit.sql, self.id, ink_digest)
            if duplicate and duplicate["id"] != id:
                raise SketchError("the set already has this very drawing")
            columns = to_row(Vocabulary(edit.sql, self.id).encoded(edit, sketch))
            columns |= author_columns(edit, sketch.author, enrol, self._rows(edit.sql, [id])[0])
            edit.update("sketches", id, digest=ink_digest, **columns)

    def delete(self, *ids: int) -> None:
        """Takes these sketches out of the set: all of them or, if one is gone already, none."""
        with self.change(f"delete {counted(len(ids), 'sketch')} from") as edit:
            self._require(edit.sql, ids)
            for id in ids:
                edit.delete("sketches", id)

    def _name(self, sql: Connection) -> str:
        row = sql.execute("SELECT name FROM sets WHERE id = ?", [self.id]).fetchone()
        if row is None:
            raise SketchError("this set has been removed")
        return row["name"]

    def _labels(self, sql: Connection, names: dict[LabelCode, str]) -> dict[int, list[str | None]]:
        rows = sql.execute("SELECT id, tokens FROM sketches WHERE set_id = ? ORDER BY id", [self.id])
        return {id: names_in(codes, names) for id, codes in rows}

    def _rows(self, sql: Connection, ids: Sequence[int] | None) -> list[Row]:
        if ids is None:
            return sql.execute(f"{_SKETCHES} WHERE set_id = ? ORDER BY sketches.id", [self.id]).fetchall()
        query = f"{_SKETCHES} WHERE set_id = ? AND sketches.id = ?"
        return [row for id in ids for row in sql.execute(query, [self.id, id])]

    def _require(self, sql: Connection, ids: Sequence[int]) -> None:
        if len(self._rows(sql, ids)) < len(ids):
            raise SketchError("that sketch is no longer in the set")
