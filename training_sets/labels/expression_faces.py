"""Real frowns, gasps and scowls for the face model: training pictures, traced and model-labelled.

These faces are plain, so rules of place label them. A face that does not fit the rules is left out.
"""

from pathlib import Path

import numpy as np
from shapely import MultiPoint, Point

from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.ink import arc_lengths

RIM = 0.035  # Of the head's size. Ink this near the outline is the outline's own overlap.
SPECK = 0.04  # Of the head's size.


def expression_faces(data: Path) -> list[Sketch]:
    labelled = (_labelled(sketch) for sketch in read_sketches(data / "expressions/train"))
    return [sketch for sketch in labelled if sketch]


def _labelled(sketch: Sketch) -> Sketch | None:
    lines = [stroke.points for stroke in sketch.strokes]
    hulls = [MultiPoint(line).convex_hull for line in lines]
    sizes = [float(np.ptp(line, axis=0).max()) for line in lines]
    middles = np.array([(line.min(axis=0) + line.max(axis=0)) / 2 for line in lines])
    head = int(np.argmax([hull.area for hull in hulls]))
    inside = hulls[head].buffer(-RIM * sizes[head])
    labels: list[str | None] = [None] * len(lines)
    features = [i for i in range(len(lines)) if i != head and inside.contains(Point(middles[i]))]
    if len(features) >= 3:
        rim = hulls[head].boundary.buffer(2 * RIM * sizes[head])
        labels = [
            "head" if i == head or rim.contains(MultiPoint(line)) else None for i, line in enumerate(lines)
        ]
    elif features:
        return None
    else:
        features = list(range(len(lines)))
    specks = [i for i in features if sizes[i] < SPECK * sizes[head]]
    features = sorted(set(features) - set(specks), key=lambda i: -middles[i, 1])
    loose = any(min(hulls[i].distance(hulls[j]) for j in features) > RIM * sizes[head] for i in specks)
    if len(features) not in (3, 5) or loose:
        return None
    # From the bottom up: a mouth, two eyes, and perhaps two brows, which unlike the eyes are straight.
    mouth, eyes, brows = features[0], features[1:3], features[3:]
    straight = [arc_lengths(line)[-1] < 1.7 * size for line, size in zip(lines, sizes, strict=True)]
    if brows and (any(straight[i] for i in eyes) or not all(straight[i] for i in brows)):
        return None
    labels[mouth] = "mouth"
    for pair, part in ((eyes, "eye"), (brows, "eyebrow")):
        if pair:
            left, right = sorted(pair, key=lambda i: middles[i, 0])
            across, down = np.abs(middles[right] - middles[left])
            if down > 0.6 * across:
                return None
            labels[left], labels[right] = f"left {part}", f"right {part}"
    return Sketch(sketch.strokes, labels, word="face", extra=sketch.extra)
