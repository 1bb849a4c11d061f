"""How much one drawing may hold. Each limit is far above real use."""

from collections.abc import Collection, Sized
from pathlib import Path

from sketch_analyzer.errors import SketchError

MAX_STROKES = 20_000
MAX_POINTS = 1_000_000
MAX_PIXELS = 120_000_000
MAX_PAGES = 500
MAX_NESTING = 100
MAX_ELEMENTS = 100_000  # Of XML, counting each copy that <use> makes.
MAX_COMPARISONS = 5_000_000  # Of the selectors in an SVG's style sheets with its elements.
MAX_OVERLAPS = 200_000  # Of an SVG's lines with the white paint over them.
# Of text that is parsed in one piece, after gzip is undone.
MAX_JSON_BYTES = 64 * 2**20
MAX_XML_BYTES = 32 * 2**20
MAX_CSS_BYTES = 2**20


def check_limit(count: float, limit: int, what: str) -> None:
    """Refuses a count that is over its limit. `what` is counted, in the plural."""
    if count > limit:
        raise SketchError(f"too large: the limit is {limit:,} {what}")


def check_strokes(strokes: Collection[Sized]) -> None:
    """Refuses more strokes, or more points in them, than one drawing may have."""
    check_ink(len(strokes), sum(map(len, strokes)))


def check_ink(strokes: int, points: float) -> None:
    """As `check_strokes`, given only the counts."""
    check_limit(strokes, MAX_STROKES, "strokes in a drawing")
    check_limit(points, MAX_POINTS, "points in a drawing")


def read_at_most(path: Path, limit: int) -> bytes:
    """The bytes of an ordinary file, unless it has over `limit` of them."""
    try:
        if path.stat().st_size > limit:
            raise SketchError(f"{path}: too large: the limit is {limit // 2**20} MB")
        if not path.is_file():
            raise SketchError(f"{path}: is not a file")
        return path.read_bytes()
    except OSError as error:
        raise SketchError(f"{path}: cannot be read: {error.strerror or error}") from error
