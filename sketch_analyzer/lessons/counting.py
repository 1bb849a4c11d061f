"""Counting parts that touch. A labeller sees one part in a line through the body, but a teacher two arms."""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.ink import Sketch, bounds, stretch
from sketch_analyzer.labelling import Part
from sketch_analyzer.lessons.lesson import LARGEST_COUNT
from sketch_analyzer.render.stretches import stretches_of

# Parts that stick out of another, so that each length of their ink that is clear of it is one of them.
LIMBS = ("antenna", "arm", "branch", "leg", "petal", "ray", "whisker", "wing")

# In shares of the size of the thing.
ROOTS = (0.03, 0.06, 0.12)  # So near to another part, a limb's ink may be shared with the next limb.
GAP = 0.02  # Ink with less between it hangs together.
SHORTEST = 0.025

SHORTEST_OF_LONGEST = 0.25  # Of a part's longest length of ink. Less is a stub.
WINDING = 1.3  # Ink so many times as long as it is across may be several limbs that hang together.


def how_many(sketch: Sketch, part: Part, every: Sequence[Part]) -> tuple[int, int]:
    """How many the part surely is, and may be, once it is cut where it meets those of other labels."""
    import shapely  # Most drawings need no counting.

    def ink(parts: Sequence[Part]) -> shapely.Geometry:
        lines = [stretch(sketch.strokes[i], *ends).points for one in parts for i, *ends in stretches_of(one)]
        return shapely.MultiLineString([np.vstack([line, line[-1]]) for line in lines]).simplify(
            size * GAP / 4
        )

    low, high = bounds([sketch.strokes[index] for one in every for index in one.strokes])
    size = float((high - low).max())
    own, others = ink([part]), ink([one for one in every if one.label != part.label])
    counts = [1]
    for root in ROOTS:
        clumps = shapely.get_parts(own.difference(others.buffer(size * root, 4)).buffer(size * GAP / 2, 2))
        reaches = 2 * shapely.minimum_bounding_radius(clumps) - size * GAP
        shortest = max(size * SHORTEST, SHORTEST_OF_LONGEST * reaches.max(initial=0))
        counts.append(int((reaches >= shortest).sum()))
    if part.label not in LIMBS:
        return 1, max(counts)
    winding = own.length > WINDING * 2 * shapely.minimum_bounding_radius(own)
    return max(counts), LARGEST_COUNT if winding else max(counts)
