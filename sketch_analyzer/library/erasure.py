"""Removing every trace of one person."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from sketch_analyzer.formats import colouring
from sketch_analyzer.ink import Sketch
from sketch_analyzer.ink.provenance import Provenance
from sketch_analyzer.library import history
from sketch_analyzer.library.caches import AUTHORS, STYLES, drop_stray_styles, revise
from sketch_analyzer.library.database import Connection, update
from sketch_analyzer.library.draft import read_draft
from sketch_analyzer.library.history import Values
from sketch_analyzer.library.packing import digest, from_json, pack_details, to_json, unpack
from sketch_analyzer.things import known_subjects, subject_of
from sketch_analyzer.wording import key, spoken

# The fields in `extra` that the program itself uses, with their shapes. Any other could tell who drew.
HARMLESS: dict[str, Any] = {
    "generated": bool,
    "forged": bool,
    "face_rig": dict,
    colouring.FIELD: list[colouring.Fill],
}


def anonymous(sketch: Sketch, set_name: str = "") -> Sketch:
    """The ink and what was said of its strokes. Its `word` stays only if that is a subject, or the set's.

    Looking for the author's name would not do: an id may hold a nickname, or a surname that we never knew.
    """
    word = key(spoken(sketch.word or ""))
    harmless = word and (word in key(spoken(set_name)) or subject_of(word) in known_subjects())
    extra = {name: value for name, value in sketch.extra.items() if _is_harmless(name, value)}
    bare = replace(sketch, author=None, id=None, word=sketch.word if harmless else None, extra=extra)
    return Provenance.of(sketch).onto(bare)


def erase(sql: Connection, name: str, keep_sketches: bool) -> bool:
    """Deletes a person's rows, copies of the deleted drawings, and other mentions of the name.

    Returns whether anyone had that name, now or in what undo and redo could bring back.
    """
    ids = {row["id"] for row in history.every_state(sql, "authors") if row["key"] == key(name)}
    handed_in = _erase_from_classes(sql, name)
    if not (ids or handed_in):
        return False
    signed = [row for row in history.every_state(sql, "sketches") if row["author_id"] in ids]
    enrolled = {row[0] for row in sql.execute(f"SELECT digest FROM enrolments WHERE {_by(ids)}")} | handed_in
    person = _ForgottenPerson(
        name,
        ids,
        drawings=enrolled | {row["digest"] for row in signed},
        deleted=_to_delete(sql, signed, ids, keep_sketches),
        set_names={row["id"]: row["name"] for row in history.every_state(sql, "sets")},
    )
    sql.execute(f"DELETE FROM enrolments WHERE {_by(ids)}")
    sql.execute(f"DELETE FROM attempts WHERE {_by(ids)} OR {_by(ids, 'target_id')}")
    _erase_from_drafts(sql, person, enrolled if keep_sketches else person.drawings, keep_sketches)
    for table in ("enrolments", "attempts", "items"):
        for row in sql.execute(f"SELECT * FROM {table}").fetchall():
            update(sql, table, row["id"], details=person.details(dict(row)))
    history.rewrite(sql, {"sketches": person.sketch_row, "authors": person.author_row})
    _erase_from_settings(sql, name)
    sql.execute("DELETE FROM caches WHERE topic != ?", [STYLES])  # Models hold measures of the drawings.
    drop_stray_styles(sql)
    sql.execute("UPDATE revisions SET number = number + 1 WHERE topic LIKE 'set %'")
    revise(sql, AUTHORS)
    return True


@dataclass(frozen=True)
class _ForgottenPerson:
    """Who is being forgotten, and what becomes of each row."""

    name: str
    ids: set[int]  # Several, if the name came and went with undone changes.
    drawings: set[str]  # The digests of all that they drew.
    deleted: set[int]  # Their sketches in sets, unless those are to stay.
    set_names: dict[int, str]

    def cleaned(self, sketch: Sketch, signed: bool, set_name: str = "") -> Sketch:
        """Their own drawing made anonymous, or another's without the fields that mention them."""
        if signed or digest(sketch.strokes) in self.drawings:
            sketch = anonymous(sketch, set_name)
        id = None if _mentions(sketch.id, self.name) else sketch.id
        word = None if key(sketch.word or "") == key(self.name) else sketch.word
        return replace(sketch, id=id, word=word, extra=_without(sketch.extra, self.name))

    def details(self, row: dict[str, Any]) -> bytes:
        """The row's `details`, cleaned."""
        sketch = unpack(row)
        cleaned = self.cleaned(sketch, False, self.set_names.get(row.get("set_id", 0), ""))
        return row["details"] if cleaned == sketch else pack_details(cleaned)

    def sketch_row(self, row: dict[str, Any]) -> Values:
        if row["id"] in self.deleted:
            return None
        unsigned = {"author_id": None, "unenrolled": None} if row["author_id"] in self.ids else {}
        return row | unsigned | {"details": self.details(row)}

    def author_row(self, row: dict[str, Any]) -> Values:
        return None if row["id"] in self.ids else row


def _to_delete(sql: Connection, signed: list[dict[str, Any]], ids: set[int], keep_sketches: bool) -> set[int]:
    """The ids of their sketches that are deleted, from the sets and from the history.

    With `keep_sketches`, only those go that were deleted from a set which still exists.
    """
    authors = dict(sql.execute("SELECT id, author_id FROM sketches").fetchall())
    if keep_sketches:
        sets = {row[0] for row in sql.execute("SELECT id FROM sets")}
        return {row["id"] for row in signed if row["id"] not in authors and row["set_id"] in sets}
    return {row["id"] for row in signed if row["id"] not in authors or authors[row["id"]] in ids}


def _is_harmless(field: str, value: object) -> bool:
    try:
        return field in HARMLESS and msgspec.convert(value, HARMLESS[field]) is not None
    except msgspec.ValidationError:  # Another program's field of the same name.
        return False


def _by(ids: Collection[int], column: str = "author_id") -> str:
    return f"{column} IN ({', '.join(map(str, ids))})"


def _erase_from_classes(sql: Connection, name: str) -> set[str]:
    """Deletes every pupil of this name, and the name from comments. Returns their drawings' digests."""
    digests, mention = set(), re.compile(rf"(?<!\w){re.escape(name.strip())}(?!\w)", re.IGNORECASE)
    for id, pupil, data in sql.execute("SELECT id, name, data FROM pupils").fetchall():
        if key(pupil) == key(name):
            row = sql.execute("SELECT * FROM pupils WHERE id = ?", [id]).fetchone()
            digests.add(digest(unpack(row).strokes))
            sql.execute("DELETE FROM pupils WHERE id = ?", [id])
        elif _mentions(comment := from_json(data).get("comment"), name):
            update(sql, "pupils", id, data=to_json(from_json(data) | {"comment": mention.sub("…", comment)}))
    return digests


def _erase_from_drafts(
    sql: Connection, person: _ForgottenPerson, deleted: set[str], keep_sketches: bool
) -> None:
    for id, author_id in sql.execute("SELECT id, author_id FROM drafts").fetchall():
        sketch, signed = read_draft(sql, id)[0], author_id in person.ids
        if (signed and not keep_sketches) or digest(sketch.strokes) in deleted:
            sql.execute("DELETE FROM drafts WHERE id = ?", [id])
        else:
            details = pack_details(person.cleaned(sketch, signed))
            update(sql, "drafts", id, author_id=None if signed else author_id, details=details)


def _erase_from_settings(sql: Connection, name: str) -> None:
    for setting, value in sql.execute("SELECT name, value FROM settings").fetchall():
        sql.execute("DELETE FROM settings WHERE name = ?", [setting])
        for kept in _without({setting: from_json(value)}, name).values():
            sql.execute("INSERT INTO settings VALUES (?, ?)", [setting, to_json(kept)])


def _without(value: Any, name: str) -> Any:
    """A JSON value without the fields and items, at any depth, that mention the name."""
    if isinstance(value, dict):
        kept = {k: v for k, v in value.items() if not _mentions(v, name) and key(str(k)) != key(name)}
        return {k: _without(v, name) for k, v in kept.items()}
    if isinstance(value, list):
        return [_without(item, name) for item in value if not _mentions(item, name)]
    return value


def _mentions(value: object, name: str) -> bool:
    """Whether the value has the name as a word of its own: "al_01" mentions Al, and "alarm" does not."""
    if not isinstance(value, str):
        return False
    if sum(map(str.isalpha, name)) < 2:  # "A" or "7" is part of too many things that are nobody's name.
        return key(value) == key(name)
    words = r"[\W_]*".join(map(re.escape, key(name).split()))
    after = "[0-9]" if name[-1].isdigit() else "[a-z]"
    return re.search(rf"(?<![a-z0-9]){words}(?!{after})", key(value)) is not None
