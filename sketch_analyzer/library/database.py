"""The library's one SQLite file: where it is, its transactions, and what is said when it cannot be used."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import msgspec
import platformdirs

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats.atomic import replace_file
from sketch_analyzer.library import versions

FILE_NAME = "library.sqlite"
BUSY_TIMEOUT = 30.0  # Seconds to wait for another window or command to finish its transaction.

Connection = sqlite3.Connection
Row = sqlite3.Row


class LibraryError(SketchError):
    """The library's file cannot be read or written. What it held is unchanged."""


def home() -> Path:
    """The folder of the user's data."""
    moved = os.environ.get("SKETCH_ANALYZER_HOME")
    if moved:
        return Path(moved).expanduser().absolute()
    return platformdirs.user_data_path("sketch-analyzer", appauthor=False)


class Database:
    """Opens the file anew for each transaction, so any thread or process may use it, and none must close it.

    It keeps a rollback journal, not a write-ahead log: then the one file is always the whole library,
    and works in a read-only folder.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / FILE_NAME
        self._checked = False

    def exists(self) -> bool:
        """False only if there certainly is no file. A link to an unplugged drive counts as one."""
        with self.explained("read"), suppress(FileNotFoundError, NotADirectoryError):
            self.path.lstat()
            return True
        return False

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view. Where there is no file yet, it is of an empty library, and none is made."""
        with self.explained("read"), closing(self._view()) as sql:
            sql.execute("PRAGMA query_only = ON")
            sql.execute("BEGIN")
            yield sql

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction: on the disk when the block ends, or, after any error, not at all."""
        with self.explained("save to"):
            if not self.exists():
                self._create()
            with closing(self._connect()) as sql:
                self._upgrade(sql)
                sql.execute("BEGIN IMMEDIATE")
                yield sql
                sql.execute("COMMIT")

    @contextmanager
    def scratch_copy(self) -> Iterator[Connection]:
        """A copy in memory, on which to try a change."""
        with self.read() as sql:
            copy = _in_memory(sql)
        with self.explained("read"), closing(copy):
            yield copy

    def compact(self) -> None:
        """Writes the file again from its live rows, which leaves no trace of deleted ones."""
        with self.explained("save to"), closing(self._connect()) as sql:
            sql.execute("VACUUM")

    def _view(self) -> Connection:
        """A connection to the file or, if it is missing or cannot be upgraded, to a stand-in in memory."""
        if not self.exists():
            return _in_memory()
        sql = self._connect()
        try:
            self._upgrade(sql)
        except (sqlite3.OperationalError, OSError):  # Its folder is read-only, or its disk is full.
            with closing(sql):
                sql.rollback()
                return _in_memory(sql)
        return sql

    def _upgrade(self, sql: Connection) -> None:
        if versions.version_of(sql) < versions.VERSION:
            versions.upgrade(sql, self.path)
        versions.drop_copy(sql, self.path)

    def _connect(self) -> Connection:
        # Slashes are escaped too, or SQLite would take a Windows share's server for a host, and refuse it.
        uri = f"file:{quote(os.fsencode(self.path), safe='')}?mode=rw"
        sql = sqlite3.connect(uri, uri=True, timeout=BUSY_TIMEOUT, isolation_level=None)
        try:
            if sql.execute("PRAGMA application_id").fetchone()[0] != versions.APPLICATION_ID:
                raise self._damaged()
            if versions.version_of(sql) > versions.VERSION:
                raise LibraryError(
                    f"{self.path} is from a newer Sketch Analyzer and was left as it is: update the program"
                )
            # The whole file is checked once: a damaged index could hide rows, and writing could spread it.
            if not self._checked and sql.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise self._damaged()
            self._checked = True
            # Without cache_spill, a long transaction keeps readers out only while it commits.
            sql.executescript(
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA;"
                "PRAGMA temp_store = MEMORY; PRAGMA cache_spill = OFF"
            )
        except BaseException:
            sql.close()
            raise
        sql.row_factory = Row
        return sql

    def _create(self) -> None:
        """Makes the file whole or not at all, so that an empty one is always a damaged one."""
        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock_path = self.path.with_suffix(".lock")
        # An empty database serves as a lock between processes, since it works alike on every system.
        with closing(sqlite3.connect(lock_path, timeout=BUSY_TIMEOUT)) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            if not self.exists():
                draft = self.path.with_suffix(".part")
                draft.unlink(missing_ok=True)
                with closing(sqlite3.connect(draft)) as new:
                    new.executescript("PRAGMA journal_mode = OFF; BEGIN")
                    versions.build(new)
                    new.commit()
                replace_file(draft, self.path)
        with suppress(OSError):
            lock_path.unlink()

    def _damaged(self) -> LibraryError:
        return LibraryError(
            f"{self.path} is damaged and was left as it is: put back a copy, or move it away to start afresh"
        )

    @contextmanager
    def explained(self, action: str) -> Iterator[None]:
        """Turns a failure in the block into a `LibraryError`: "cannot `action` the file", and why."""
        try:
            yield
        except (zlib.error, msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self._damaged() from error
        except OSError as error:
            raise LibraryError(f"cannot {action} {self.path}: {error.strerror}") from error
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The higher bits only add detail.
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self._damaged() from error
            raise LibraryError(f"cannot {action} {self.path}: {_CAUSES.get(code, error)}") from error


_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program is keeping it busy",
    sqlite3.SQLITE_CANTOPEN: "it or its folder is read-only, or cannot be opened",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_PERM: "permission denied",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only",
    sqlite3.SQLITE_TOOBIG: "the change is too large",
}


def _in_memory(source: Connection | None = None) -> Connection:
    """An empty library, or an up-to-date copy of one."""
    sql = sqlite3.connect(":memory:", isolation_level=None)
    if source:
        source.backup(sql)
    versions.build(sql)
    sql.row_factory = Row
    return sql


def insert(sql: Connection, table: str, **values: object) -> int:
    """Adds a row and returns its id."""
    marks = ", ".join("?" * len(values))
    cursor = sql.execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", [*values.values()])
    return cursor.lastrowid or 0


def update(sql: Connection, table: str, row_id: int, **values: object) -> None:
    """Sets these columns of one row."""
    columns = ", ".join(f"{column} = ?" for column in values)
    sql.execute(f"UPDATE {table} SET {columns} WHERE id = ?", [*values.values(), row_id])
