"""Undo and redo for every change to sets, their labels and their sketches."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from secrets import token_hex
from typing import Any, NamedTuple

import msgspec

from sketch_analyzer.errors import SketchError
from sketch_analyzer.library.caches import AUTHORS, revise
from sketch_analyzer.library.database import Connection, Database, insert, update
from sketch_analyzer.library.packing import from_json, seal, to_json, unseal

CHANGES_KEPT = 200
_NEWER_COLUMNS = ("colour", "unenrolled")  # Version 2 added them.

Values = dict[str, Any] | None  # A row's columns; None where there is no row.


class Step(NamedTuple):
    """How to take back the change to one row."""

    table: str
    row_id: int
    restore: Values
    expected: int  # The checksum of the row as the change left it.


class RowEdit:
    """Changes rows within one transaction, and notes how to take each change back."""

    def __init__(self, sql: Connection) -> None:
        self.sql = sql
        self.steps: list[Step] = []
        self.topics: set[str] = set()  # Those whose caches it makes stale.

    def insert(self, table: str, **values: Any) -> int:
        row_id = insert(self.sql, table, **values)
        self.note(table, row_id, None)
        return row_id

    def update(self, table: str, row_id: int, **values: Any) -> None:
        before = _row(self.sql, table, row_id)
        update(self.sql, table, row_id, **values)
        self.note(table, row_id, before)

    def delete(self, table: str, row_id: int) -> None:
        before = _row(self.sql, table, row_id)
        self.sql.execute(f"DELETE FROM {table} WHERE id = ?", [row_id])
        self.note(table, row_id, before)

    def note(self, table: str, row_id: int, before: Values) -> None:
        """Makes a change that a row has just had part of this edit."""
        after = _row(self.sql, table, row_id)
        if before != after:
            self.steps.append(Step(table, row_id, before, _checksum(after)))
            if any(row and row.get("author_id") for row in (before, after)):
                self.topics.add(AUTHORS)

    def take_back(self, step: Step) -> None:
        """Raises IntegrityError if the row has changed since, or if others have come to depend on it."""
        now = _row(self.sql, step.table, step.row_id)
        if _checksum(now) != step.expected:
            raise sqlite3.IntegrityError
        if step.restore is None:
            self.delete(step.table, step.row_id)
        elif now is None:
            self.insert(step.table, **step.restore)
        else:
            self.update(step.table, step.row_id, **step.restore)

    def finish(self) -> bytes:
        """Raises the revisions, and returns the steps as they are stored."""
        for topic in self.topics:
            revise(self.sql, topic)
        return _packed(self.steps)


class History:
    """The changes made through one `Library`. Others' are undone only with `from_any_window`."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.steps_made = 0  # Rises with each change, but not with undo or redo.
        self._owner = token_hex(8)

    @contextmanager
    def change(self, description: str) -> Iterator[RowEdit]:
        """One transaction that is undone as a whole. If it changes nothing, it leaves no entry."""
        with self.database.write() as sql:
            edit = RowEdit(sql)
            yield edit
            if edit.steps:
                sql.execute("DELETE FROM history WHERE owner = ? AND undone", [self._owner])
                newest = insert(
                    sql,
                    "history",
                    owner=self._owner,
                    description=description,
                    topics=to_json(sorted(edit.topics)),
                    steps=edit.finish(),
                )
                sql.execute("DELETE FROM history WHERE id <= ?", [newest - CHANGES_KEPT])
        self.steps_made += bool(edit.steps)

    def undo(self, from_any_window: bool = False) -> str | None:
        """Takes back the latest change and describes it; None if there is none."""
        return self._reverse("undo", from_any_window)

    def redo(self, from_any_window: bool = False) -> str | None:
        """Makes the last undone change again and describes it; None if there is none."""
        return self._reverse("redo", from_any_window)

    def _reverse(self, action: str, from_any_window: bool) -> str | None:
        if not self.database.exists():
            return None
        with self.database.write() as sql:
            change = sql.execute(
                "SELECT id, description, topics FROM history WHERE (undone > 0) = ? AND (? OR owner = ?)"
                " ORDER BY undone DESC, id DESC LIMIT 1",
                [action == "redo", from_any_window, self._owner],
            ).fetchone()
            if change is None:
                return None
            edit = RowEdit(sql)
            edit.topics.update(from_json(change["topics"]))
            try:
                for step in reversed(_steps(sql, change["id"])):
                    if action == "undo" and step.table == "labels" and step.restore is None:
                        _refuse_if_used(sql, step.row_id)
                    # An author who has drawn more since then stays.
                    with suppress(sqlite3.IntegrityError) if step.table == "authors" else nullcontext():
                        edit.take_back(step)
            except sqlite3.IntegrityError:
                raise SketchError(
                    f"cannot {action} ({change['description']}): a later change is in the way, "
                    "perhaps from another window or command"
                ) from None
            place = sql.execute("SELECT max(undone) + 1 FROM history").fetchone()[0]
            update(sql, "history", change["id"], steps=edit.finish(), undone=place if action == "undo" else 0)
            return change["description"]


def every_state(sql: Connection, table: str) -> Iterator[dict[str, Any]]:
    """The table's rows as undo or redo could bring them back, then as they are."""
    for (change_id,) in sql.execute("SELECT id FROM history"):
        yield from (step.restore for step in _steps(sql, change_id) if step.table == table and step.restore)
    yield from map(dict, sql.execute(f"SELECT * FROM {table}"))


def rewrite(sql: Connection, rules: Mapping[str, Callable[[dict[str, Any]], Values]]) -> None:
    """Changes rows, now and in the history, as if they had always been so. The rest can still be undone.

    `rules` says for each table, in turn, what becomes of a row. None deletes it.
    """
    changed: dict[tuple[str, int, int], Values] = {}  # By table, id and checksum.
    for table, rule in rules.items():
        for row in every_state(sql, table):
            if (new := rule(row)) != row:
                changed[table, row["id"], _checksum(row)] = new
    for (table, row_id, checksum), new in changed.items():
        if _checksum(_row(sql, table, row_id)) != checksum:
            continue
        if new is None:
            sql.execute(f"DELETE FROM {table} WHERE id = ?", [row_id])
        else:
            update(sql, table, row_id, **new)
    deleted = {(table, row_id) for (table, row_id, _), new in changed.items() if new is None}
    for (change_id,) in sql.execute("SELECT id FROM history").fetchall():
        steps = []
        for table, row_id, restore, expected in _steps(sql, change_id):
            restore = changed.get((table, row_id, _checksum(restore)), restore)
            if (table, row_id, expected) in changed:
                expected = _checksum(changed[table, row_id, expected])
            if _checksum(restore) != expected and (table, row_id) not in deleted:
                steps.append(Step(table, row_id, restore, expected))
        if steps:
            update(sql, "history", change_id, steps=_packed(steps))
        else:
            sql.execute("DELETE FROM history WHERE id = ?", [change_id])


def _row(sql: Connection, table: str, row_id: int) -> Values:
    row = sql.execute(f"SELECT * FROM {table} WHERE id = ?", [row_id]).fetchone()
    return row and dict(row)


def _steps(sql: Connection, change_id: int) -> list[Step]:
    stored = sql.execute("SELECT steps FROM history WHERE id = ?", [change_id]).fetchone()[0]
    return msgspec.msgpack.decode(unseal(stored), type=list[Step])


def _packed(steps: list[Step]) -> bytes:
    return seal(msgspec.msgpack.encode(steps))


def _refuse_if_used(sql: Connection, label_id: int) -> None:
    """Sketches name their labels within JSON, where no foreign key can guard them."""
    used = sql.execute(
        "SELECT 1 FROM labels JOIN sketches USING (set_id), json_tree(sketches.tokens) AS token"
        " WHERE labels.id = ? AND token.atom = json_extract(labels.tokens, '$[0]')",
        [label_id],
    )
    if used.fetchone():
        raise sqlite3.IntegrityError


def _checksum(row: Values) -> int:
    """Newer columns count only if filled, so that the checksums which version 1 stored still match."""
    if row:
        row = {name: value for name, value in row.items() if value is not None or name not in _NEWER_COLUMNS}
    return zlib.crc32(msgspec.msgpack.encode(row, order="sorted"))
