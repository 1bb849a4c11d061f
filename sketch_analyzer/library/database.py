"""The library's one SQLite file: where it is, its transactions, and what is said when it cannot be used."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec
import platformdirs

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import atomic_write

FILE_NAME = "library.sqlite"
APPLICATION_ID = int.from_bytes(b"SkAn")
VERSION = 1
PATIENCE = 30.0  # Seconds to wait for another window or command to finish its transaction.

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
        """Only a file that is certainly absent is: not one out of reach, nor a link to an unplugged drive."""
        with self.explained("read"), suppress(FileNotFoundError, NotADirectoryError):
            self.path.lstat()
            return True
        return False

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view. Where there is no file yet, it is of an empty library, and none is made."""
        with self.explained("read"), closing(self._connect() if self.exists() else _blank()) as sql:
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
                sql.execute("BEGIN IMMEDIATE")
                yield sql
                sql.execute("COMMIT")

    @contextmanager
    def rehearse(self) -> Iterator[Connection]:
        """A copy in memory, on which to try a change."""
        with self.explained("read"), closing(_blank()) as copy:
            with self.read() as sql:
                sql.backup(copy)
            yield copy

    def compact(self) -> None:
        """Writes the file again from its live rows, which leaves no trace of deleted ones."""
        with self.explained("save to"), closing(self._connect()) as sql:
            sql.execute("VACUUM")

    def _connect(self) -> Connection:
        sql = sqlite3.connect(
            f"{self.path.as_uri()}?mode=rw", uri=True, timeout=PATIENCE, isolation_level=None
        )
        try:
            if sql.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise self._damaged()
            if sql.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise LibraryError(
                    f"{self.path} is from a newer Sketch Analyzer and was left as it is: update the program"
                )
            # Once, all of it: a damaged index could hide rows, and writing could spread the damage.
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
        """The file appears whole or not at all, so an empty one is always a damaged one."""
        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock_path = self.path.with_suffix(".lock")
        with closing(sqlite3.connect(lock_path, timeout=PATIENCE)) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            if not self.exists():
                with atomic_write(self.path) as file:
                    file.write(_blank_file())
        with suppress(OSError):
            lock_path.unlink()

    def _damaged(self) -> LibraryError:
        return LibraryError(
            f"{self.path} is damaged and was left as it is: put back a copy, or move it away to start afresh"
        )

    @contextmanager
    def explained(self, action: str) -> Iterator[None]:
        try:
            yield
        except (zlib.error, msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self._damaged() from error
        except OSError as error:
            raise LibraryError(f"cannot {action} {self.path}: {error.strerror}") from error
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if cause is None:
                raise self._damaged() from error
            raise LibraryError(f"cannot {action} {self.path}: {cause}") from error


_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program is keeping it busy",
    sqlite3.SQLITE_CANTOPEN: "it or its folder is read-only, or cannot be opened",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_PERM: "permission denied",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only",
    sqlite3.SQLITE_TOOBIG: "the change is too large",
}


@cache
def _blank_file() -> bytes:
    with closing(sqlite3.connect(":memory:")) as sql:
        sql.executescript(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}")
        sql.executescript(files(__package__).joinpath("schema.sql").read_text(encoding="utf-8"))
        return sql.serialize()


def _blank() -> Connection:
    sql = sqlite3.connect(":memory:", isolation_level=None)
    sql.deserialize(_blank_file())
    sql.row_factory = Row
    return sql


def insert(sql: Connection, table: str, **values: object) -> int:
    """Adds a row and returns its id."""
    marks = ", ".join("?" * len(values))
    cursor = sql.execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", [*values.values()])
    return cursor.lastrowid or 0


def update(sql: Connection, table: str, row_id: int, **values: object) -> None:
    columns = ", ".join(f"{column} = ?" for column in values)
    sql.execute(f"UPDATE {table} SET {columns} WHERE id = ?", [*values.values(), row_id])
