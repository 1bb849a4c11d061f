"""Scoring and keeping attempts at an enrolled person's style."""

from collections.abc import Sequence
from dataclasses import replace

from sketch_analyzer.authorship.habits import likeness
from sketch_analyzer.authorship.style import Style, style_of
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library.authors import Authors
from sketch_analyzer.library.styles import enrolled_drawings


def target_styles(authors: Authors, target: str) -> Sequence[Style]:
    """The styles of the drawings that `target` has enrolled, of which there must be some."""
    if not (styles := enrolled_drawings(authors, target).styles):
        raise SketchError(f'"{target}" has no drawings to imitate yet')
    return styles


def record_attempts(authors: Authors, target: str, sketches: Sequence[Sketch], by: str | None) -> None:
    """Keeps the sketches that are new as attempts `by` that person: all of them or, after an error, none."""
    styles = target_styles(authors, target)
    earlier = {attempt.sketch.strokes for attempt in authors.attempts(target, by)}
    scored = [(sketch, _score(sketch, styles)) for sketch in sketches if sketch.strokes not in earlier]
    for sketch, score in scored:
        authors.add_attempt(target, score, replace(sketch, author=by))


def _score(sketch: Sketch, target: Sequence[Style]) -> float:
    if not (style := style_of(sketch)).enough_ink:
        raise SketchError(f"{sketch.id}: there is too little ink to compare")
    return likeness(style, target).similarity
