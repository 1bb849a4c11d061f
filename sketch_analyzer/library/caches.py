"""What can be computed again, such as a model, kept with the revision of the sketches that it came from."""

import zlib
from contextlib import suppress
from dataclasses import dataclass

from sketch_analyzer.library.database import Connection, Database, LibraryError
from sketch_analyzer.library.packing import seal, unseal

AUTHORS = "authors"
STYLES = "styles"  # Each is named by its drawing's digest, and outlives changes to other drawings.


def set_topic(set_id: int) -> str:
    return f"set {set_id}"


def revision_of(sql: Connection, topic: str) -> int:
    row = sql.execute("SELECT number FROM revisions WHERE topic = ?", [topic]).fetchone()
    return row["number"] if row else 0


def revise(sql: Connection, topic: str) -> int:
    """Marks everything computed from this topic as stale, and returns the new revision."""
    sql.execute(
        "INSERT INTO revisions VALUES (?, 1) ON CONFLICT (topic) DO UPDATE SET number = number + 1", [topic]
    )
    return revision_of(sql, topic)


def drop_stray_styles(sql: Connection) -> None:
    """Deletes the styles of drawings that are no longer enrolled."""
    sql.execute(
        "DELETE FROM caches WHERE topic = ? AND name NOT IN"
        " (SELECT digest FROM enrolments UNION ALL SELECT digest FROM sketches WHERE author_id NOT NULL"
        " AND unenrolled IS NULL)",
        [STYLES],
    )


@dataclass(frozen=True, slots=True)
class Cache:
    """Named bytes computed from one set."""

    database: Database
    topic: str

    @property
    def revision(self) -> int:
        """Rises with every change that makes the cache stale. Read it before reading the sketches."""
        with self.database.read() as sql:
            return revision_of(sql, self.topic)

    def get(self, name: str, stale: bool = False) -> bytes | None:
        """None if it is missing, damaged, or (unless `stale` will do) from an earlier revision."""
        with self.database.read() as sql:
            row = sql.execute(
                "SELECT revision, CAST(data AS BLOB) AS data FROM caches WHERE topic = ? AND name = ?",
                [self.topic, name],
            ).fetchone()
            if row and (stale or row["revision"] == revision_of(sql, self.topic)):
                with suppress(zlib.error):
                    return unseal(row["data"])
        return None

    def put(self, name: str, revision: int, data: bytes) -> None:
        """Keeps nothing if `revision` has passed, so slow work cannot bring back what was erased meanwhile.

        Nor is it an error if the library cannot be written: the data can be computed again.
        """
        if not self.database.exists():
            return
        with suppress(LibraryError), self.database.write() as sql:
            if revision == revision_of(sql, self.topic):
                sql.execute(
                    "REPLACE INTO caches VALUES (?, ?, ?, ?)", [self.topic, name, revision, seal(data)]
                )
