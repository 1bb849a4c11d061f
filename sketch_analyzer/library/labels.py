"""A set's labels, and the codes that stand for them.

Sketches and models hold codes, never names; the tables' columns call them `tokens`.
So renaming, merging or deleting a label changes one or two rows, takes effect at once, and cannot change a
result. A label inherited from a bundled subject has the subject's name for it as its code; any other has a
number, such as "#000012".
"""

from collections.abc import Iterable
from dataclasses import dataclass

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import OTHER
from sketch_analyzer.library.caches import revise
from sketch_analyzer.library.database import Connection
from sketch_analyzer.library.history import RowEdit
from sketch_analyzer.library.names import tidy
from sketch_analyzer.library.packing import from_json, to_json
from sketch_analyzer.wording import key

ENOUGH_SKETCHES = 5  # A label seen in fewer is often missed.
_OWN = "#"  # Starts the code of a label that is not inherited.

# The labels that bundled subjects have gained, each with what its ink was called before.
_GAINED = {
    "face": {
        "glasses": OTHER,
        "hat": "hair",
        "beard": "hair",
        "teeth": "mouth",
        "tongue": "mouth",
        "neck": "head",
    },
    "house": {"smoke": "chimney", "path": OTHER, "step": OTHER},
}
# The labels that they have lost, each with those into which its strokes are now cut.
LOST = {"house": {"walls and roof": ("wall", "roof")}}


@dataclass(frozen=True, slots=True)
class Label:
    """A label, with the number of strokes that have it (`examples`) and of sketches that hold those."""

    name: str
    examples: int
    sketches: int
    inherited: bool  # The set's base knows it already.

    @property
    def needs_more(self) -> bool:
        """Whether it is in too few sketches to be learned well."""
        return self.sketches < ENOUGH_SKETCHES and not self.inherited and key(self.name) != OTHER


@dataclass(frozen=True, slots=True)
class StoredLabel:
    """A label as it is stored."""

    id: int
    name: str
    codes: list[str]
    colour: str | None = None

    @property
    def inherited(self) -> list[str]:
        """The base's labels that it stands for."""
        return [code for code in self.codes if not code.startswith(_OWN)]


class Vocabulary:
    """A set's labels, as they stand within one transaction."""

    def __init__(self, sql: Connection, set_id: int) -> None:
        self._set_id = set_id
        rows = sql.execute("SELECT * FROM labels WHERE set_id = ? ORDER BY id", [set_id])
        self.entries = {
            row["key"]: StoredLabel(row["id"], row["name"], from_json(row["tokens"]), row["colour"])
            for row in rows
        }

    def find(self, name: str) -> StoredLabel | None:
        """The label of this name, in any case or spacing."""
        return self.entries.get(key(name))

    def __getitem__(self, name: str) -> StoredLabel:
        entry = self.find(name)
        if entry is None:
            known = ", ".join(entry.name for entry in self.entries.values()) or "none"
            raise SketchError(f'the set has no label "{name}"; it has {known}')
        return entry

    def ensure(self, edit: RowEdit, name: str, inherited: Iterable[str] = ()) -> StoredLabel:
        """The label of this name, added if it is new."""
        entry = self.find(name)
        if entry is None:
            name = tidy(name, "a label")
            codes = list(inherited) or [f"{_OWN}{revise(edit.sql, 'labels'):06}"]
            row_id = edit.insert(
                "labels", set_id=self._set_id, name=name, key=key(name), tokens=to_json(codes)
            )
            entry = self.entries[key(name)] = StoredLabel(row_id, name, codes)
        return entry

    def encoded(self, edit: RowEdit, sketch: Sketch) -> Sketch:
        """The sketch with codes for labels, adding the labels that are new. A blank label is none."""
        return sketch.relabelled(lambda name: self.ensure(edit, name).codes[0] if key(name) else None)

    def names(self) -> dict[str | None, str]:
        """The name for each code of a sketch or a model. That of a deleted label has none."""
        names: dict[str | None, str] = {
            code: entry.name for entry in self.entries.values() for code in entry.codes
        }
        if OTHER in self.entries:
            names.setdefault(OTHER, self.entries[OTHER].name)
        return names

    def answers(self, base: str | None) -> dict[str | None, str]:
        """As `names`, for a model, whose base may have gained labels since the set was made.

        Such a label is answered as the set's own of that name, or else as the one that its ink had before.
        """
        names = self.names()
        for gained, before in _GAINED.get(base or "", {}).items():
            namesake = self.find(gained)
            if gained not in names and (name := namesake.name if namesake else names.get(before)):
                names[gained] = name
        return names

    def uncut(self, base: str | None) -> dict[str, tuple[str, ...]]:
        """Each label that the base has lost and the set keeps, with the labels of its strokes' pieces."""
        lost = LOST.get(base or "", {})
        names = {label: entry.name for label in lost if (entry := self.find(label))} | self.names()
        return {
            names[whole]: tuple(names[piece] for piece in pieces)
            for whole, pieces in lost.items()
            if names.keys() >= {whole, *pieces}
        }

    def classes(self) -> dict[str | None, str]:
        """For each code, the one code under which a model learns its label."""
        names = self.names()
        classes: dict[str | None, str] = {}
        for entry in self.entries.values():
            # The labeller gives `other` a meaning: ink that is in no part.
            chosen = OTHER if names.get(OTHER) == entry.name else (entry.inherited or entry.codes)[0]
            classes |= dict.fromkeys(entry.codes, chosen)
        return classes
