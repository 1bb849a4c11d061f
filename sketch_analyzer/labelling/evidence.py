"""The default method's scores for a sketch: as drawn and, where it helps, again without strays or mended."""

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.grouping.structural import corners, seams
from sketch_analyzer.labelling.layout import FAR, Layout, as_lines, batches
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.passes import Extension, Passes
from sketch_analyzer.labelling.result import OTHER


def evidence_of(model: Model, described: Described) -> Array:
    """Shaped (sketches, strokes, labels)."""
    passes = model.extension or model.passes
    assert passes is not None
    evidence = passes.evidence(described)
    if described.layout.count <= settings.MOST_SCORED_AGAIN:
        nameless = np.array([name in (None, OTHER) for name in model.names])
        _leave_out_strays(passes, described.layout, evidence, nameless)
        if "structural" in model.groupings:
            _mend(passes, described.layout, evidence)
    return evidence


def _leave_out_strays(passes: Passes | Extension, layout: Layout, evidence: Array, nameless: Array) -> None:
    """A sun or a scribble beside the subject shifts every position, so the rest is scored again alone."""
    kept = ~nameless[evidence.argmax(axis=2)]
    if kept.all():
        return
    extent = np.where(kept, layout.high, -FAR).max(axis=2) - np.where(kept, layout.low, FAR).min(axis=2)
    shifted = np.flatnonzero((extent < settings.SHIFTED_BELOW * layout.extent[..., 0]).any(axis=0))
    for indices, rest in batches([layout.points[row, kept[row]] for row in shifted]):
        for row, scores in zip(shifted[indices], passes.evidence(Described(rest)), strict=True):
            evidence[row, kept[row]] = scores


def _mend(passes: Passes | Extension, layout: Layout, evidence: Array) -> None:
    """Adds the evidence of the sketch in which each broken line is one stroke."""
    broken = seams(layout)
    if not broken.any():
        return
    # A roof may well start where the wall ended.
    labels, sure = evidence.argmax(axis=2), evidence.max(axis=2) > settings.PLAINLY_APART
    broken &= ~(corners(layout) & sure[:, 1:] & sure[:, :-1] & (labels[:, 1:] != labels[:, :-1]))
    rows = np.flatnonzero(broken.any(axis=1))
    lines = [np.concatenate([[0], np.cumsum(~broken[row])]) for row in rows]  # The line of each stroke.
    mended = [
        as_lines([layout.points[row, line == index].ravel() for index in range(line[-1] + 1)])
        for row, line in zip(rows, lines, strict=True)
    ]
    for indices, whole in batches(mended):
        for index, scores in zip(indices, passes.evidence(Described(whole)), strict=True):
            row = rows[index]
            weight = 1 - settings.CHANCE_SEAM ** broken[row].sum()
            evidence[row] += weight * (scores[lines[index]] - evidence[row])
