"""Counting parts that touch. A labeller sees one part in a line through the body, but a teacher two arms."""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.ink import Sketch, bounds, stretch
from sketch_analyzer.labelling import Part
from sketch_analyzer.lessons.lesson import LARGEST_COUNT
from sketch_analyzer.render.stretches import stretches_of

# Parts that stick out of another part. Each separate length of ink outside that part counts as one.
LIMBS = ("antenna", "arm", "branch", "leg", "petal", "ray", "whisker", "wing")

# In shares of the size of the thing.
CLEARANCES = (0.03, 0.06, 0.12)  # Ink this near to another part is cut away. Each is tried.
GAP = 0.02  # Ink with a smaller gap counts as connected.
SHORTEST = 0.025  # A shorter remainder is not counted.

SHORTEST_OF_LONGEST = 0.25  # Of a part's longest length of ink. Less is a stub.
WINDING = 1.3  # Ink this many times longer than its span may be several limbs in one line.


def how_many(sketch: Sketch, part: Part, thing_parts: Sequence[Part]) -> tuple[int, int]:
    """The least and the most that this one part may really be, once it is cut where it meets others."""
    import shapely  # Most drawings need no counting.

    def ink(parts: Sequence[Part]) -> shapely.Geometry:
        lines = [stretch(sketch.strokes[i], *ends).points for one in parts for i, *ends in stretches_of(one)]
        return shapely.MultiLineString([np.vstack([line, line[-1]]) for line in lines]).simplify(
            size * GAP / 4
        )

    low, high = bounds([sketch.strokes[index] for one in thing_parts for index in one.strokes])
    size = float((high - low).max())
    own, others = ink([part]), ink([one for one in thing_parts if one.label != part.label])
    counts = [1]
    for clearance in CLEARANCES:
        clumps = shapely.get_parts(
            own.difference(others.buffer(size * clearance, 4)).buffer(size * GAP / 2, 2)
        )
        reaches = 2 * shapely.minimum_bounding_radius(clumps) - size * GAP
        shortest = max(size * SHORTEST, SHORTEST_OF_LONGEST * reaches.max(initial=0))
        counts.append(int((reaches >= shortest).sum()))
    if part.label not in LIMBS:
        return 1, max(counts)
    winding = own.length > WINDING * 2 * shapely.minimum_bounding_radius(own)
    return max(counts), LARGEST_COUNT if winding else max(counts)
