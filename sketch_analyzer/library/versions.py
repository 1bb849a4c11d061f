"""Making the library's tables, and bringing those of an earlier version up to date."""

import re
import sqlite3
from contextlib import closing, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from shutil import copymode

from sketch_analyzer.formats.atomic import replace_file

APPLICATION_ID = int.from_bytes(b"SkAn")
VERSION = 2


def version_of(sql: sqlite3.Connection) -> int:
    """The version of the database's tables; 0 if it has none."""
    return sql.execute("PRAGMA user_version").fetchone()[0]


def build(sql: sqlite3.Connection) -> None:
    """Runs the part of `schema.sql` that follows the database's version, in the caller's transaction."""
    for statements in _versions()[version_of(sql) :]:
        for statement in statements:
            sql.execute(statement)
    sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    sql.execute(f"PRAGMA user_version = {VERSION}")


def upgrade(sql: sqlite3.Connection, path: Path) -> None:
    """Upgrades the file that `sql` has open in one transaction, with a copy beside it until that is done."""
    sql.execute("BEGIN IMMEDIATE")
    if version_of(sql) < VERSION:  # Another process may have been first.
        _keep_copy(path)
        build(sql)
        sql.execute("REPLACE INTO revisions VALUES ('upgraded', ?)", [VERSION])
    sql.execute("COMMIT")


def drop_copy(sql: sqlite3.Connection, path: Path) -> None:
    """Deletes the copy after a successful upgrade, or a person who is forgotten later would stay in it.

    A copy beside a library that was never upgraded is kept: it may be all that is left of an older one.
    """
    copy, upgraded = _copy_of(path), "SELECT 1 FROM revisions WHERE topic = 'upgraded'"
    with suppress(OSError):
        if copy.exists() and sql.execute(upgraded).fetchone():
            copy.unlink()


def _copy_of(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-before-upgrade")


def _keep_copy(path: Path) -> None:
    # SQLite makes the copy: on POSIX, closing the file in any other way would drop our lock on it.
    draft = _copy_of(path).with_suffix(".part")
    draft.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(path)) as old, closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            old.backup(copy)
        copymode(path, draft)
        replace_file(draft, _copy_of(path))
    finally:
        with suppress(OSError):
            draft.unlink()


@cache
def _versions() -> list[list[str]]:
    """The statements that each version adds."""
    schema = files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")
    sections = re.split(r"^-- Version \d+.*", schema, flags=re.MULTILINE)[1:]
    return [re.sub("--.*", "", section).split(";") for section in sections]
