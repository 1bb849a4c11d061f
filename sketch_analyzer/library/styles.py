"""The styles of enrolled drawings, cached one by one, so that each drawing is measured only once."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache

import numpy as np

from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.style import Style, style_of
from sketch_analyzer.ink import Sketch, Stroke, arrays
from sketch_analyzer.ink.provenance import Provenance
from sketch_analyzer.library.authors import Authors
from sketch_analyzer.library.caches import STYLES, drop_stray_styles
from sketch_analyzer.library.database import Database, LibraryError
from sketch_analyzer.library.packing import digest, seal, unseal

BATCH = 200  # Styles that are saved together, so that closing the window early loses few of them.

Mapper = Callable[[Callable[[Sketch], Style], Iterable[Sketch]], Iterator[Style]]  # Like `map`.


def enrolled_drawings(authors: Authors, name: str | None = None, mapper: Mapper = map) -> Drawings:
    """One person's enrolled drawings, or everyone's, with their styles."""
    sketches = authors.drawings(name)
    return Drawings(sketches, list(styles_of(authors, sketches, mapper)))


def styles_of(authors: Authors, drawings: Sequence[Sketch], mapper: Mapper = map) -> Iterator[Style]:
    """Each drawing's style, in order. It is measured unless it is cached, and cached if it is enrolled."""
    keys = [(digest(drawing.strokes), _input_checksum(drawing)) for drawing in drawings]
    styles, unsaved = _load(authors.database, keys), {}
    missing = {key: drawing for key, drawing in zip(keys, drawings, strict=True) if key not in styles}
    measured = mapper(style_of, list(missing.values()))
    for key in keys:
        if key not in styles:
            styles[key] = unsaved[key] = next(measured)
            del missing[key]
            if (len(unsaved) == BATCH or not missing) and authors.database.exists():
                _save(authors.database, unsaved)
                unsaved = {}
        yield styles[key]


def _load(database: Database, keys: list[tuple[str, int]]) -> dict[tuple[str, int], Style]:
    query = "SELECT CAST(data AS BLOB) FROM caches WHERE topic = ? AND name = ? AND revision = ?"
    with database.read() as sql:
        stored = {key: row[0] for key in keys for row in sql.execute(query, [STYLES, *key])}
    styles = {}
    for key, data in stored.items():
        with suppress(zlib.error):  # A damaged one is measured again.
            styles[key] = arrays.decode(unseal(data), Style)
    return styles


def _save(database: Database, styles: dict[tuple[str, int], Style]) -> None:
    rows = [(STYLES, *key, seal(arrays.encode(style))) for key, style in styles.items()]
    with suppress(LibraryError), database.write() as sql:
        sql.executemany("REPLACE INTO caches VALUES (?, ?, ?, ?)", rows)
        drop_stray_styles(sql)  # Their author may have been forgotten while they were measured.


def _input_checksum(drawing: Sketch) -> int:
    """A checksum of all that a style depends on besides the points."""
    times = b"".join(b"-" if stroke.times is None else stroke.times.tobytes() for stroke in drawing.strokes)
    notes = repr((drawing.traced, Provenance.of(drawing))).encode()
    return zlib.crc32(times + notes, _method_checksum())


@cache
def _method_checksum() -> int:
    """A checksum of one fixed drawing's style, which changes with the features and the dictionary."""
    along = np.linspace(1, 4, 60) ** 2
    spiral = np.column_stack([np.cos(along), np.sin(along), along]) * along[:, None] * 10
    probe = Sketch([Stroke(part[:, :2], part[:, 2]) for part in np.split(spiral.round(), 3)])
    return zlib.crc32(arrays.encode(style_of(probe)))
