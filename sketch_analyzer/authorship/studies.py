"""The paper's studies of its own method: how much each of SAR's choices matters."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely

from sketch_analyzer.authorship.dictionary import Dictionary
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.evaluation import Predictions, predict_authors, two_fold
from sketch_analyzer.authorship.recognizer import AuthorRecognizer
from sketch_analyzer.authorship.segments import FEATURES, features_of, segment
from sketch_analyzer.ink import Array, Sketch, bounds

SMOOTHING = {"medium": 2, "high": 4}  # Times the usual length of a spline's spans.
_CLOSING = 0.015  # In diagonals of the drawing: narrower gaps do not let the outside in.


def variations(
    drawings: Drawings, make: Callable[[], AuthorRecognizer], random_state: int = 0
) -> Iterator[tuple[str, str, Predictions]]:
    """Each study's name, its variant, and its two-fold cross-validation."""
    random = np.random.default_rng(random_state)
    sketches = drawings.sketches
    usual = [style.segments for style in drawings.styles]

    def tested(features: Sequence[Array]) -> Predictions:
        styles = [
            replace(style, segments=rows) for style, rows in zip(drawings.styles, features, strict=True)
        ]
        return predict_authors(replace(drawings, styles=styles), two_fold(drawings, random_state), make)

    whole = tested(usual)
    yield "Features", "all four", whole
    for column, name in enumerate(FEATURES):
        yield "Features", f"{name} alone", tested([rows[:, [column]] for rows in usual])
        yield "Features", f"without {name}", tested([np.delete(rows, column, axis=1) for rows in usual])

    outer = [on_silhouette(sketch) for sketch in sketches]
    silhouettes = [rows[kept] for rows, kept in zip(usual, outer, strict=True)]
    as_many = [rows[random.permutation(kept)] for rows, kept in zip(usual, outer, strict=True)]
    yield "Strokes", "all", whole
    yield "Strokes", f"silhouette ({np.concatenate(outer).mean():.0%} of segments)", tested(silhouettes)
    yield "Strokes", "as many at random", tested(as_many)

    cut_anywhere = [features_of(segment(each.strokes, random=random)) for each in sketches]
    yield "Segmentation", "at curvature maxima", whole
    yield "Segmentation", "at random", tested(cut_anywhere)

    yield "Smoothing", "low", whole
    for name, level in SMOOTHING.items():
        yield "Smoothing", name, tested([features_of(segment(each.strokes, level)) for each in sketches])


def on_silhouette(sketch: Sketch) -> Array:
    """For each segment, whether its middle lies on the outer edge of the drawing."""
    cut = [
        (stroke, each.ends)
        for stroke, each in zip(sketch.strokes, segment(sketch.strokes), strict=True)
        if len(each.ends)
    ]
    if not cut:
        return np.zeros(0, dtype=bool)
    lines = [shapely.LineString(stroke.points) for stroke, _ in cut]
    middles = [
        shapely.line_interpolate_point(line, ends - np.diff(ends, prepend=0) / 2, normalized=True)
        for line, (_, ends) in zip(lines, cut, strict=True)
    ]
    reach = _CLOSING * np.hypot(*np.ptp(bounds(sketch.strokes), axis=0))
    ink = shapely.union_all(shapely.buffer(shapely.simplify(lines, reach / 8), reach, quad_segs=3))
    filled = shapely.union_all(shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(ink))))
    return shapely.dwithin(filled.boundary, np.concatenate(middles), 1.5 * reach)


def style_against_content(drawings: Drawings, random_state: int = 0) -> tuple[float, float] | None:
    """The mean similarity of one author's different subjects, and of different authors' same subject.

    It is a Gaussian of the distance between histograms, as wide as their root mean square distance.
    None if the drawings have no such pairs.
    """
    dictionary = Dictionary.learn(np.concatenate([style.segments for style in drawings.styles]), random_state)
    rows = dictionary.histograms([style.segments for style in drawings.styles])
    sizes = (rows**2).sum(axis=1)
    squares = sizes[:, None] + sizes - 2 * rows @ rows.T
    similarity = np.exp(-squares / (2 * squares.mean() + 1e-12))
    author, word = (values[:, None] == values for values in (drawings.authors, drawings.words))
    if not (author & ~word).any() or not (word & ~author).any():
        return None
    return float(similarity[author & ~word].mean()), float(similarity[word & ~author].mean())
