"""The people whose drawings are enrolled, and their attempts at one another's styles."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import erasure
from sketch_analyzer.library.caches import AUTHORS, revise, revision_of
from sketch_analyzer.library.database import Connection, Database, insert, update
from sketch_analyzer.library.names import tidy
from sketch_analyzer.library.packing import digest, pack, unpack
from sketch_analyzer.wording import key

_AUTHORS = """SELECT name,
    (SELECT count(*) FROM (SELECT digest FROM enrolments WHERE author_id = authors.id
                           UNION SELECT digest FROM sketches
                           WHERE author_id = authors.id AND unenrolled IS NULL)),
    (SELECT count(*) FROM sketches WHERE author_id = authors.id)
FROM authors"""


@dataclass(frozen=True, slots=True)
class Author:
    """A person, with how many of their drawings the library holds."""

    name: str
    drawings: int  # Enrolled directly or through a set; a drawing that is both counts once.
    in_sets: int  # Sketches in sets that are marked as theirs.


@dataclass(frozen=True, slots=True)
class Attempt:
    """One try at drawing in another's style."""

    score: float
    time: float  # Seconds since 1970.
    sketch: Sketch  # Its author is who practised, if known.


def find_author(sql: Connection, name: str | None) -> int | None:
    """The id of the author of this name, in any case or spacing."""
    row = sql.execute("SELECT id FROM authors WHERE key = ?", [key(name or "")]).fetchone()
    return row and row["id"]


def ensure_author(sql: Connection, name: str | None) -> int | None:
    """The id of this author, who is enrolled if they were not. A blank name is nobody."""
    if not name or not key(name):
        return None
    found = find_author(sql, name)
    if found is None:
        found = insert(sql, "authors", name=tidy(name, "an author"), key=key(name))
        revise(sql, AUTHORS)
    elif sql.execute("UPDATE authors SET unenrolled = NULL WHERE id = ? AND unenrolled", [found]).rowcount:
        revise(sql, AUTHORS)
    return found


def _require(sql: Connection, name: str) -> int:
    found = find_author(sql, name)
    if found is None:
        raise SketchError(f'nobody called "{name}" is enrolled')
    return found


class Authors:
    """The enrolled people. A sketch that was added to a set with `enrol` counts as enrolled too."""

    def __init__(self, database: Database) -> None:
        self.database = database

    @property
    def revision(self) -> int:
        """Rises whenever the authors or their drawings change, in any window or command."""
        with self.database.read() as sql:
            return revision_of(sql, AUTHORS)

    def all(self) -> list[Author]:
        """Everyone who is enrolled, even with no drawing yet, sorted by name."""
        with self.database.read() as sql:
            return [Author(*row) for row in sql.execute(f"{_AUTHORS} WHERE unenrolled IS NULL ORDER BY key")]

    def get(self, name: str) -> Author:
        """The author of this name, in any case or spacing, even if only a set names them."""
        with self.database.read() as sql:
            return Author(*sql.execute(f"{_AUTHORS} WHERE id = ?", [_require(sql, name)]).fetchone())

    def enrol(self, name: str, sketches: Iterable[Sketch] = ()) -> int:
        """Adds the author if new, and returns how many of the drawings were new. Labels are not kept."""
        rows = [{"digest": digest(sketch.strokes), **pack(sketch)} for sketch in sketches if sketch.strokes]
        name = tidy(name, "an author")
        with self.database.write() as sql:
            author = {"author": ensure_author(sql, name)}
            added = sql.executemany(
                "INSERT OR IGNORE INTO enrolments (author_id, digest, details, ink)"
                " VALUES (:author, :digest, :details, :ink)",
                [row | author for row in rows],
            ).rowcount
            revise(sql, AUTHORS)
            return added

    def drawings(self, name: str | None = None) -> list[Sketch]:
        """One author's drawings, or everyone's, oldest first within an author, each with its `author`."""
        with self.database.read() as sql:
            theirs = "" if name is None else f"AND authors.id = {_require(sql, name)}"
            rows = {
                (row["key"], row["digest"]): row
                for table, enrolled in (("enrolments", "1"), ("sketches", "sketches.unenrolled IS NULL"))
                for row in sql.execute(
                    f"SELECT name, key, digest, details, ink FROM {table}"
                    f" JOIN authors ON authors.id = author_id WHERE {enrolled} {theirs} ORDER BY {table}.id"
                )
            }
        with self.database.explained("read"):
            in_order = sorted(rows.values(), key=lambda row: row["key"])
            return [unpack(row, author=row["name"]) for row in in_order]

    def in_sets(self, name: str) -> int:
        """How many sketches in sets name this person, who need not be known."""
        with self.database.read() as sql:
            query = "SELECT count(*) FROM sketches WHERE author_id = ?"
            return sql.execute(query, [find_author(sql, name)]).fetchone()[0]

    def withdraw(self, name: str, sketch: Sketch) -> None:
        """Takes one drawing out of an enrolment. If it is in a set it stays there, with no author."""
        with self.database.write() as sql:
            theirs = [_require(sql, name), digest(sketch.strokes)]
            sql.execute("DELETE FROM enrolments WHERE author_id = ? AND digest = ?", theirs)
            sql.execute("UPDATE sketches SET author_id = NULL WHERE author_id = ? AND digest = ?", theirs)
            revise(sql, AUTHORS)

    def rename(self, old: str, new: str) -> str:
        """Returns the name as it is kept."""
        new = tidy(new, "an author")
        with self.database.write() as sql:
            author_id = _require(sql, old)
            if find_author(sql, new) not in (None, author_id):
                raise SketchError(f'someone called "{new}" is enrolled already')
            update(sql, "authors", author_id, name=new, key=key(new))
            revise(sql, AUTHORS)
        return new

    def forget(self, name: str, keep_sketches: bool) -> None:
        """Erases a person from the file for good. Their sketches in sets stay, unsigned, or go too.

        They need not be enrolled. This cannot be undone, but other changes in the history still can.
        """
        self.forget_all([name], keep_sketches)

    def forget_all(self, names: Iterable[str], keep_sketches: bool) -> None:
        """As `forget`, for all of these people or, after an error, for none."""
        # Where there is no library, the name is unknown, and saying so must not create one.
        with self.database.write() if self.database.exists() else self.database.read() as sql:
            for name in names:
                if not erasure.erase(sql, name, keep_sketches):
                    raise SketchError(f'nobody called "{name}" is in the library')
        self.database.compact()

    def add_attempt(self, target: str, score: float, sketch: Sketch) -> None:
        """Notes a try at the style of `target`, made by the sketch's author, if it has one."""
        with self.database.write() as sql:
            people = {"target_id": _require(sql, target), "author_id": ensure_author(sql, sketch.author)}
            insert(sql, "attempts", score=float(score), time=time.time(), **people, **pack(sketch))

    def attempts(self, target: str, by: str | None = None) -> list[Attempt]:
        """The tries at the style of `target`, oldest first: everyone's, or one person's."""
        with self.database.read() as sql:
            rows = sql.execute(
                "SELECT attempts.*, name FROM attempts LEFT JOIN authors ON authors.id = author_id"
                " WHERE target_id = ? AND (? OR author_id = ?) ORDER BY attempts.id",
                [_require(sql, target), by is None, find_author(sql, by)],
            )
            return [Attempt(row["score"], row["time"], unpack(row, author=row["name"])) for row in rows]
