"""Lines that lie within others: a pupil in its eye, a grille in its window."""

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.layout import Layout

ENCLOSED = 0.55  # The least of `Layout.inside`.


def enclosure(layout: Layout) -> Array:
    """Whether line i lies within line j."""
    return layout.inside > ENCLOSED
