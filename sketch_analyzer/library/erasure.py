"""Removing every trace of one person."""

import re
from dataclasses import replace
from typing import Any

from sketch_analyzer.ink import Sketch
from sketch_analyzer.library.caches import AUTHORS, STYLES, drop_stray_styles, revise
from sketch_analyzer.library.database import Connection, update
from sketch_analyzer.library.draft import read_draft
from sketch_analyzer.library.names import key
from sketch_analyzer.library.packing import digest, from_json, pack_details, to_json, unpack_details


def erase(sql: Connection, author_id: int, keep_sketches: bool) -> None:
    """Deletes the author's rows, copies of the deleted drawings, and other mentions of the name."""
    name = sql.execute("SELECT name FROM authors WHERE id = ?", [author_id]).fetchone()["name"]
    erased: set[str] = set()
    for table in ("enrolments",) if keep_sketches else ("enrolments", "sketches"):
        erased.update(
            row[0] for row in sql.execute(f"SELECT digest FROM {table} WHERE author_id = ?", [author_id])
        )
        sql.execute(f"DELETE FROM {table} WHERE author_id = ?", [author_id])
    sql.execute("DELETE FROM attempts WHERE ? IN (target_id, author_id)", [author_id])
    for row in sql.execute("SELECT id, author_id FROM drafts").fetchall():
        theirs = row["author_id"] == author_id and not keep_sketches
        if theirs or digest(read_draft(sql, row["id"])[0].strokes) in erased:
            sql.execute("DELETE FROM drafts WHERE id = ?", [row["id"]])
    for table in ("sketches", "drafts"):
        sql.execute(f"UPDATE {table} SET author_id = NULL WHERE author_id = ?", [author_id])
    sql.execute("DELETE FROM authors WHERE id = ?", [author_id])
    _erase_mentions(sql, name)
    # Both hold whole rows of the past, and models hold measures of the drawings.
    sql.execute("DELETE FROM history")
    sql.execute("DELETE FROM caches WHERE topic != ?", [STYLES])
    drop_stray_styles(sql)
    sql.execute("UPDATE revisions SET number = number + 1 WHERE topic LIKE 'set %'")
    revise(sql, AUTHORS)


def unsigned(sketch: Sketch, name: str) -> Sketch:
    """The sketch with no author, and without the fields that mention `name`, as an id like "name-03" does."""
    id = None if _mentions(sketch.id, name) else sketch.id
    word = None if key(sketch.word or "") == key(name) else sketch.word
    return replace(sketch, author=None, id=id, word=word, extra=_without(sketch.extra, name))


def _erase_mentions(sql: Connection, name: str) -> None:
    for table in ("sketches", "enrolments", "attempts", "drafts", "items"):
        for row_id, details in sql.execute(f"SELECT id, details FROM {table}").fetchall():
            cleaned = pack_details(unsigned(unpack_details(details), name))
            if cleaned != details:
                update(sql, table, row_id, details=cleaned)
    for setting, value in sql.execute("SELECT name, value FROM settings").fetchall():
        sql.execute("DELETE FROM settings WHERE name = ?", [setting])
        for kept in _without({setting: from_json(value)}, name).values():
            sql.execute("INSERT INTO settings VALUES (?, ?)", [setting, to_json(kept)])


def _without(value: Any, name: str) -> Any:
    if isinstance(value, dict):
        kept = {k: v for k, v in value.items() if not _mentions(v, name) and key(str(k)) != key(name)}
        return {k: _without(v, name) for k, v in kept.items()}
    if isinstance(value, list):
        return [_without(item, name) for item in value if not _mentions(item, name)]
    return value


def _mentions(value: object, name: str) -> bool:
    """As a word of its own, however file names join words: "al_01" mentions Al, and "alarm" does not."""
    if not isinstance(value, str):
        return False
    if sum(map(str.isalpha, name)) < 2:  # "A" or "7" is part of too many things that are nobody's name.
        return key(value) == key(name)
    words = r"[\W_]*".join(map(re.escape, key(name).split()))
    after = "[0-9]" if name[-1].isdigit() else "[a-z]"
    return re.search(rf"(?<![a-z0-9]){words}(?!{after})", key(value)) is not None
