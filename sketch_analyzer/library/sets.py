"""The user's sets: finding, making, renaming and removing them, and merging files into them."""

from collections.abc import Sequence
from dataclasses import replace

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink.stroke import checked_colour
from sketch_analyzer.labelling import BUNDLED, bundled
from sketch_analyzer.library.adding import Added, add_sketches, row_with
from sketch_analyzer.library.database import Connection
from sketch_analyzer.library.exchange import SetContents
from sketch_analyzer.library.history import History, RowEdit
from sketch_analyzer.library.labels import LOST, Vocabulary
from sketch_analyzer.library.names import tidy
from sketch_analyzer.library.packing import digest
from sketch_analyzer.library.training_set import TrainingSet
from sketch_analyzer.wording import counted, key

# Names that no set may have. The list never grows, since users may have sets of any other name already.
RESERVED = (
    *("auto", "face", "house", "car", "airplane", "alarm_clock", "ambulance", "ant", "apple", "backpack"),
    *("basket", "butterfly", "cactus", "calculator", "campfire", "candle", "coffee_cup", "crab", "duck"),
    *("ice_cream", "pig", "pineapple", "suitcase"),
)


class Sets:
    """The user's sets. Each change is one step of the library's `history`."""

    def __init__(self, history: History) -> None:
        self._history = history

    def all(self) -> list[TrainingSet]:
        """Every set, by name."""
        with self._history.database.read() as sql:
            rows = sql.execute("SELECT id, base FROM sets ORDER BY key")
            return [TrainingSet(self._history, *row) for row in rows]

    def find(self, name: str) -> TrainingSet | None:
        """The set of this name, in any case or spacing."""
        with self._history.database.read() as sql:
            return self._find(sql, name)

    def get(self, name: str) -> TrainingSet:
        """As `find`, where a missing set is an error."""
        found = self.find(name)
        if found is None:
            known = ", ".join(other.name for other in self.all()) or "none yet"
            raise SketchError(f'there is no set "{name}"; you have {known}')
        return found

    def create(self, name: str, base: str | None = None) -> TrainingSet:
        """An empty set or, with a `base`, one that starts with all that this bundled subject knows."""
        name = _allowed(name)
        with self._history.change(f'make the set "{name}"') as edit:
            return self._create(edit, name, SetContents(base=base))

    def rename(self, old: str, new: str) -> str:
        """Returns the name as it is kept."""
        training_set, new = self.get(old), _allowed(new)
        with training_set.change(f'give the name "{new}" to', retrain=False) as edit:
            if self._find(edit.sql, new) not in (None, training_set):
                raise SketchError(f'you already have a set "{new}"')
            edit.update("sets", training_set.id, name=new, key=key(new))
        return new

    def remove(self, name: str) -> None:
        """Removes a set with its labels and sketches."""
        training_set = self.get(name)
        with training_set.change("delete the set") as edit:
            for table in ("sketches", "labels"):
                rows = edit.sql.execute(f"SELECT id FROM {table} WHERE set_id = ?", [training_set.id])
                for row in rows.fetchall():
                    edit.delete(table, row["id"])
            edit.delete("sets", training_set.id)
            edit.sql.execute("DELETE FROM caches WHERE topic = ?", [training_set.cache.topic])

    def merge(
        self, name: str, contents: SetContents, labels: Sequence[str] = (), enrol: bool = False
    ) -> Added:
        """Adds what `read_set_contents` read, and any more `labels`, to a set, which is made if it is new.

        With `enrol`, the authors whom the sketches name can then be identified by them.
        """
        name = _allowed(name)
        what = counted(len(contents.sketches), "sketch") if contents.sketches else "labels"
        with self._history.change(f'add {what} to "{name}"') as edit:
            return self._merge(edit, name, contents, labels, enrol)

    def preview(
        self, name: str, contents: SetContents, labels: Sequence[str] = (), enrol: bool = False
    ) -> Added:
        """What `merge` would do, such as which labels are new. It changes nothing."""
        with self._history.database.scratch_copy() as sql:
            return self._merge(RowEdit(sql), _allowed(name), contents, labels, enrol)

    def _merge(
        self, edit: RowEdit, name: str, contents: SetContents, labels: Sequence[str], enrol: bool
    ) -> Added:
        training_set = self._find(edit.sql, name)
        known = Vocabulary(edit.sql, training_set.id).entries if training_set else {}
        training_set = training_set or self._create(edit, name, contents)
        # A file that is imported again must not bring back a label that has since been renamed.
        digests = (digest(sketch.strokes) for sketch in contents.sketches)
        again = contents.sketches and all(row_with(edit.sql, training_set.id, one) for one in digests)
        vocabulary = Vocabulary(edit.sql, training_set.id)
        for label in labels if again else [*contents.labels, *labels]:
            vocabulary.ensure(edit, label)
        for label, colour in contents.colours.items():
            if (entry := vocabulary.find(label)) and key(label) not in known:
                edit.update("labels", entry.id, colour=checked_colour(colour))
        added = add_sketches(edit, training_set.id, contents.sketches, enrol)
        entries = Vocabulary(edit.sql, training_set.id).entries
        new_labels = [
            entry.name for name, entry in entries.items() if name not in known and not entry.inherited
        ]
        return replace(added, new_labels=new_labels)

    def _find(self, sql: Connection, name: str) -> TrainingSet | None:
        row = sql.execute("SELECT id, base FROM sets WHERE key = ?", [key(name)]).fetchone()
        return row and TrainingSet(self._history, *row)

    def _create(self, edit: RowEdit, name: str, contents: SetContents) -> TrainingSet:
        if self._find(edit.sql, name):
            raise SketchError(f'you already have a set "{name}"')
        if contents.base not in (None, *BUNDLED):
            raise SketchError(f'"{contents.base}" is no bundled subject; choose from {", ".join(BUNDLED)}')
        set_id = edit.insert("sets", name=name, key=key(name), base=contents.base)
        known = list(bundled(contents.base).names) if contents.base else []
        # An exported set says which of the base's labels were renamed, merged or deleted.
        labels = contents.labels if any(contents.labels.values()) else {label: [label] for label in known}
        vocabulary, lost = Vocabulary(edit.sql, set_id), LOST.get(contents.base or "", {})
        for label, inherited in labels.items():
            vocabulary.ensure(edit, label, [code for code in inherited if code in known or code in lost])
        return TrainingSet(self._history, set_id, contents.base)


def _allowed(name: str) -> str:
    """The name as it is kept, unless it is reserved."""
    name = tidy(name, "a set")
    if key(name) in RESERVED:
        raise SketchError(f'"{name}" is the name of a bundled subject: choose another, such as "my {name}"')
    return name
