"""Lessons and the classes that draw them. What a lesson and a mark are is up to `lessons`."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library.caches import Cache
from sketch_analyzer.library.database import Connection, Database, insert, update
from sketch_analyzer.library.names import tidy
from sketch_analyzer.library.packing import from_json, pack, seal, to_json, unpack, unseal


class Role(StrEnum):
    """Why this computer keeps a class."""

    LESSON = "lesson"  # It was made here, and has no pupils.
    TEACHER = "teacher"  # It is marked here.
    PUPIL = "pupil"  # It draws here.


@dataclass(frozen=True, slots=True)
class SchoolClass:
    """A class that draws one lesson. `folder` is where its hand-ins came from, or go to."""

    id: int
    name: str
    role: Role
    folder: str
    lesson_key: str
    pupils: int = 0


@dataclass(frozen=True, slots=True)
class Pupil:
    """One pupil's drawing. `token` is theirs alone within a class, and `time` is in seconds since 1970."""

    token: str
    name: str
    time: float
    data: dict[str, Any]
    sketch: Sketch


class Classes:
    """The classes on this computer. Their changes cannot be undone, and what is removed leaves no trace."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.models = Cache(database, "lessons")  # Of the sets that lessons carry.

    def all(self, role: Role | None = None) -> list[SchoolClass]:
        """The newest first."""
        with self._database.read() as sql:
            rows = sql.execute(
                "SELECT id, name, role, folder, lesson_key,"
                " (SELECT count(*) FROM pupils WHERE class_id = classes.id)"
                " FROM classes WHERE role = coalesce(?, role) ORDER BY id DESC",
                [role],
            )
            return [SchoolClass(id, name, Role(role), *rest) for id, name, role, *rest in rows]

    def ensure(self, name: str, role: Role, folder: str, lesson_key: str, lesson: bytes) -> int:
        """The id of the class for this lesson, made if need be. A teacher has one for each folder."""
        with self._database.write() as sql:
            query = "SELECT id FROM classes WHERE role = ? AND lesson_key = ? AND (folder = ? OR role != ?)"
            if row := sql.execute(query, [role, lesson_key, folder, Role.TEACHER]).fetchone():
                update(sql, "classes", row["id"], folder=folder, lesson=seal(lesson))
                return row["id"]
            columns = {"role": role, "folder": folder, "lesson_key": lesson_key, "lesson": seal(lesson)}
            return insert(sql, "classes", name=tidy(name, "a class"), **columns)

    def lesson(self, class_id: int) -> bytes:
        """The file of its lesson."""
        with self._database.read() as sql:
            _require(sql, class_id)
            return unseal(sql.execute("SELECT lesson FROM classes WHERE id = ?", [class_id]).fetchone()[0])

    def rename(self, class_id: int, name: str) -> str:
        """Returns the name as it is kept."""
        name = tidy(name, "a class")
        with self._database.write() as sql:
            update(sql, "classes", class_id, name=name)
        return name

    def remove(self, class_id: int) -> None:
        """Erases the class with its pupils' names, drawings and marks."""
        with self._database.write() as sql:
            sql.execute("DELETE FROM classes WHERE id = ?", [class_id])
            sql.execute("DELETE FROM caches WHERE topic = ?", [self.models.topic])
        self._database.compact()

    def tokens(self, class_id: int) -> set[str]:
        """The tokens of the class's pupils."""
        with self._database.read() as sql:
            return {row[0] for row in sql.execute("SELECT token FROM pupils WHERE class_id = ?", [class_id])}

    def pupils(self, class_id: int, having: str | None = None) -> list[Pupil]:
        """In the order in which they joined: all, or those in whose data the field `having` is true."""
        query = "SELECT * FROM pupils WHERE class_id = :id AND (:field IS NULL OR json_extract(data, :field))"
        with self._database.read() as sql:
            rows = sql.execute(
                f"{query} ORDER BY id", {"id": class_id, "field": having and f"$.{having}"}
            ).fetchall()
        with self._database.explained("read"):
            return [
                Pupil(row["token"], row["name"], row["time"], from_json(row["data"]), unpack(row))
                for row in rows
            ]

    def put_pupils(self, class_id: int, pupils: Iterable[Pupil]) -> None:
        """Adds them, each in place of any with the same token."""
        rows = [
            [class_id, one.token, one.name, one.time, to_json(one.data), packed["details"], packed["ink"]]
            for one in pupils
            for packed in [pack(one.sketch)]
        ]
        with self._database.write() as sql:
            _require(sql, class_id)
            sql.executemany(
                "INSERT INTO pupils (class_id, token, name, time, data, details, ink)"
                " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET (name, time, data, details, ink)"
                " = (excluded.name, excluded.time, excluded.data, excluded.details, excluded.ink)",
                rows,
            )

    def change_pupil(self, class_id: int, token: str, name: str, data: dict[str, Any]) -> None:
        """Changes a pupil's name and data. It is an error if they were erased meanwhile."""
        with self._database.write() as sql:
            query = "UPDATE pupils SET name = ?, data = ? WHERE class_id = ? AND token = ?"
            if not sql.execute(query, [name, to_json(data), class_id, token]).rowcount:
                raise SketchError("that pupil is no longer in the class")

    def remove_pupil(self, class_id: int, token: str) -> None:
        """Erases a pupil's name, drawing and mark."""
        with self._database.write() as sql:
            sql.execute("DELETE FROM pupils WHERE class_id = ? AND token = ?", [class_id, token])
        self._database.compact()


def _require(sql: Connection, class_id: int) -> None:
    if not sql.execute("SELECT 1 FROM classes WHERE id = ?", [class_id]).fetchone():
        raise SketchError("that class has been deleted")
