"""Ordered lists of the face rig's poses and templates. What an item's data means is up to `expression`."""

from dataclasses import dataclass
from typing import Any

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library.database import Connection, Database, Row, insert, update
from sketch_analyzer.library.packing import from_json, pack, to_json, unpack


@dataclass(frozen=True, slots=True)
class Item:
    """A pose or a template: `data` is its record, and `sketch` its drawing."""

    id: int
    data: dict[str, Any]
    sketch: Sketch


class ItemList:
    """An ordered list of items. Each call changes one item, so two windows do not write over each other."""

    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._name = name

    def all(self) -> list[Item]:
        """The items, in order."""
        with self._database.read() as sql:
            return self._items(sql)

    def add(self, data: dict[str, Any], sketch: Sketch | None = None) -> int:
        """Puts an item at the end, and returns its id. `data` is anything that JSON holds."""
        with self._database.write() as sql:
            id = insert(sql, "items", shelf=self._name, position=0, **_columns(data, sketch or Sketch()))
            self._place(sql, id, None)
            return id

    def replace(self, id: int, data: dict[str, Any], sketch: Sketch | None = None) -> None:
        """Gives an item new data and, if one is given, a new sketch."""
        with self._database.write() as sql:
            self._others(sql, id)  # Refuses an item that is gone.
            update(
                sql, "items", id, **({"data": to_json(data)} if sketch is None else _columns(data, sketch))
            )

    def move(self, id: int, index: int) -> None:
        """Puts an item at this place in the list."""
        with self._database.write() as sql:
            self._place(sql, id, index)

    def remove(self, id: int) -> None:
        """Deletes an item, if it is still there."""
        with self._database.write() as sql:
            sql.execute("DELETE FROM items WHERE shelf = ? AND id = ?", [self._name, id])

    def restore(self, id: int, expected: Item | None, wanted: Item | None, index: int | None) -> None:
        """Takes a change back, unless the item is no longer as `expected`. None stands for no item."""
        with self._database.write() as sql:
            row = sql.execute("SELECT * FROM items WHERE id = ?", [id]).fetchone()
            if (row and _item(row)) != expected:
                raise SketchError(
                    f"a later change to the {self._name} is in the way, perhaps from another window"
                )
            sql.execute("DELETE FROM items WHERE id = ?", [id])
            if wanted:
                insert(
                    sql, "items", id=id, shelf=self._name, position=0, **_columns(wanted.data, wanted.sketch)
                )
                self._place(sql, id, index)

    def fill(self, expected: list[Item], wanted: list[Item]) -> None:
        """Replaces all the items, unless they are no longer as `expected`. An item of id 0 gets a new id."""
        with self._database.write() as sql:
            if self._items(sql) != expected:
                raise SketchError(f"a later change to the {self._name} is in the way")
            sql.execute("DELETE FROM items WHERE shelf = ?", [self._name])
            for position, item in enumerate(wanted):
                columns = _columns(item.data, item.sketch)
                insert(sql, "items", id=item.id or None, shelf=self._name, position=position, **columns)

    def _items(self, sql: Connection) -> list[Item]:
        rows = sql.execute("SELECT * FROM items WHERE shelf = ? ORDER BY position", [self._name])
        return [_item(row) for row in rows]

    def _others(self, sql: Connection, id: int) -> list[int]:
        """The other items' ids, in order; an error if this one is gone."""
        ids = [
            row[0]
            for row in sql.execute("SELECT id FROM items WHERE shelf = ? ORDER BY position", [self._name])
        ]
        if id not in ids:
            raise SketchError(f"that is no longer among the {self._name}")
        return [other for other in ids if other != id]

    def _place(self, sql: Connection, id: int, index: int | None) -> None:
        ids = self._others(sql, id)
        ids.insert(len(ids) if index is None else index, id)
        sql.executemany("UPDATE items SET position = ? WHERE id = ?", enumerate(ids))


def _item(row: Row) -> Item:
    return Item(row["id"], from_json(row["data"]), unpack(row, from_json(row["labels"])))


def _columns(data: dict[str, Any], sketch: Sketch) -> dict[str, Any]:
    return {"data": to_json(data), "labels": to_json(sketch.labels), **pack(sketch)}
