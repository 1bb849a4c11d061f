"""The drawing in progress, saved stroke by stroke, and the earlier ones under Recent."""

import time
from dataclasses import dataclass
from threading import Lock

from sketch_analyzer.ink import Sketch, Stroke
from sketch_analyzer.library.caches import revise
from sketch_analyzer.library.database import Connection, Database, insert, update
from sketch_analyzer.library.packing import (
    from_json,
    pack_details,
    pack_ink,
    to_json,
    unpack_ink,
    with_details,
)
from sketch_analyzer.wording import key


@dataclass(frozen=True, slots=True)
class Recent:
    """An earlier drawing."""

    id: int
    time: float  # Of its last change, in seconds since 1970.
    sketch: Sketch


@dataclass(frozen=True, slots=True)
class _DraftRow:
    """The row that a window last read or wrote."""

    id: int
    turn: int  # Rises with every save, by any window.
    rows: list[tuple[Stroke, int]]  # Each stroke, with its id in `draft_strokes`.


def read_draft(sql: Connection, draft_id: int) -> tuple[Sketch, _DraftRow]:
    """The drawing in one row of `drafts`, and where it is stored."""
    row = sql.execute(
        "SELECT drafts.*, name FROM drafts LEFT JOIN authors ON authors.id = author_id WHERE drafts.id = ?",
        [draft_id],
    ).fetchone()
    inks = dict(sql.execute("SELECT id, ink FROM draft_strokes WHERE draft_id = ?", [draft_id]).fetchall())
    order = from_json(row["strokes"])
    strokes = unpack_ink(inks[row_id] for row_id in order)
    sketch = with_details(row["details"], strokes, from_json(row["labels"]), row["name"])
    return sketch, _DraftRow(draft_id, row["turn"], list(zip(sketch.strokes, order, strict=True)))


class Draft:
    """One window's drawing.

    Two windows may start from the same draft. The one that then finds it changed by the other goes on
    in a copy, so neither writes over the other, and each sees the other's drawing under Recent.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._stored: _DraftRow | None = None
        self._lock = Lock()

    def load(self) -> Sketch:
        """The drawing that was saved last, which becomes this window's; empty if there is none."""
        with self._lock, self._database.read() as sql:
            latest = sql.execute("SELECT id FROM drafts ORDER BY turn DESC LIMIT 1").fetchone()
            sketch, self._stored = read_draft(sql, latest["id"]) if latest else (Sketch(), None)
            return sketch

    def save(self, sketch: Sketch) -> None:
        """Keeps the sketch with all that it holds, writing only the strokes that are new.

        Its author is kept only if known, so that a forgotten name does not come back.
        """
        with self._lock:
            with self._database.write() as sql:
                stored = _write(sql, sketch, self._own(sql))
            self._stored = stored

    def new(self, sketch: Sketch | None = None) -> None:
        """Leaves the saved drawing under Recent, and starts afresh: empty, or from `sketch`."""
        with self._lock:
            # If this cannot be saved, the next save must still not write over the old drawing.
            self._stored = None
            with self._database.write() as sql:
                sql.execute("DELETE FROM drafts WHERE strokes = '[]'")
                stored = _write(sql, sketch or Sketch(), None)
            self._stored = stored

    def recent(self, start: int = 0, count: int = 24) -> list[Recent]:
        """A page of the other drawings, newest first. They stay until they are discarded."""
        stored = self._stored
        with self._database.read() as sql:
            rows = sql.execute(
                "SELECT id, time FROM drafts WHERE strokes != '[]' AND turn != ? ORDER BY turn DESC"
                " LIMIT ? OFFSET ?",
                [stored.turn if stored else 0, count, start],
            ).fetchall()
            return [Recent(id, saved, read_draft(sql, id)[0]) for id, saved in rows]

    def discard(self, id: int) -> None:
        """Deletes a recent drawing for good."""
        with self._database.write() as sql:
            sql.execute("DELETE FROM drafts WHERE id = ?", [id])

    def _own(self, sql: Connection) -> _DraftRow | None:
        """This window's row, unless another has written or deleted it since."""
        stored = self._stored
        query = "SELECT 1 FROM drafts WHERE id = ? AND turn = ?"
        return stored if stored and sql.execute(query, [stored.id, stored.turn]).fetchone() else None


def _write(sql: Connection, sketch: Sketch, stored: _DraftRow | None) -> _DraftRow:
    author = sql.execute("SELECT id FROM authors WHERE key = ?", [key(sketch.author or "")]).fetchone()
    turn = revise(sql, "drafts")
    values = {
        "turn": turn,
        "time": time.time(),
        "author_id": author and author["id"],
        "labels": to_json(sketch.labels),
        "details": pack_details(sketch),
    }
    stored = stored or _DraftRow(insert(sql, "drafts", strokes="[]", **values), turn, [])
    known, ids = {stroke.id: (stroke, row_id) for stroke, row_id in stored.rows}, []
    for stroke in sketch.strokes:
        saved, row_id = known.get(stroke.id, (None, 0))
        if saved is not stroke and saved != stroke:
            row_id = insert(sql, "draft_strokes", draft_id=stored.id, ink=pack_ink([stroke]))
        ids.append(row_id)
    gone = {id for _, id in stored.rows} - set(ids)
    sql.executemany("DELETE FROM draft_strokes WHERE id = ?", [[id] for id in gone])
    update(sql, "drafts", stored.id, strokes=to_json(ids), **values)
    return _DraftRow(stored.id, turn, list(zip(sketch.strokes, ids, strict=True)))
