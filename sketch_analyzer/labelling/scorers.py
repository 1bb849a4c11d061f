"""The three ways to score lines: two passes of SVMs, a user's extension of those, and the paper's method.

`scores` gives decision values shaped (sketches, lines, labels + 1); the last is for drawing several parts.
`segment_scores` gives them for rows of segments' attributes, shaped (rows, labels).
"""

import msgspec
import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.attributes import Features
from sketch_analyzer.labelling.context import context_rows
from sketch_analyzer.labelling.layout import Layout
from sketch_analyzer.labelling.svm import Svm


class TwoPassScorer(msgspec.Struct, tag=True):
    """A first SVM scores each line, and a second also sees those scores for its neighbours."""

    first: Svm
    second: Svm
    segments: Svm
    embedded: bool = False  # Whether the passes also see the learned features.

    def scores(self, layout: Layout) -> Array:
        return self.second.scores(self.rows(Features(layout, self.embedded)))

    def rows(self, features: Features) -> Array:
        """What the second pass sees."""
        return context_rows(features, self.first.scores(features.rows))

    def segment_scores(self, rows: Array) -> Array:
        return self.segments.scores(rows)


class ExtendedScorer(msgspec.Struct, tag=True):
    """A frozen base, and SVMs that know the user's examples too. Their new labels follow the base's."""

    base: TwoPassScorer
    lines: Svm
    segments: Svm
    own_weight: Array  # The share of each base label's score that is the user's: none without an example.

    def scores(self, layout: Layout) -> Array:
        rows = self.base.rows(Features(layout, self.base.embedded))
        base = self.base.second.scores(rows)
        own = self.lines.scores(np.concatenate([rows, base], axis=-1))
        return self._blended(base, own)

    def segment_scores(self, rows: Array) -> Array:
        return self._blended(self.base.segment_scores(rows), self.segments.scores(rows))

    def _blended(self, base: Array, own: Array) -> Array:
        known, added = len(self.own_weight), own.shape[-1] - base.shape[-1]
        new = slice(known, known + added)
        old = np.delete(own, new, axis=-1)
        kept = base.copy()
        kept[..., :known] += self.own_weight * (old - base)[..., :known]
        # A new label wins by as much as it does in the user's own SVM, which alone knows it.
        lead = kept.max(axis=-1, keepdims=True) - old.max(axis=-1, keepdims=True)
        return np.concatenate([kept[..., :known], own[..., new] + lead, kept[..., known:]], axis=-1)


class PaperScorer(msgspec.Struct, tag=True):
    """The 2007 algorithm, which groups strokes as it classifies them, and neither joins nor cuts them."""

    svm: Svm


Scorer = TwoPassScorer | ExtendedScorer
