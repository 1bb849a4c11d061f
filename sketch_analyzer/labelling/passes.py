"""The default method's evidence: a first pass over strokes, a second with context, and groups as wholes."""

from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.context import context_rows
from sketch_analyzer.labelling.grouping.wholes import Wholes
from sketch_analyzer.labelling.svm import Svm, softmax


@dataclass
class Passes:
    groupings: tuple[str, ...]
    first: Svm
    second: Svm
    wholes: Svm | None  # Its last label is "not one part". None if training proposed no group.

    def evidence(self, described: Described) -> Array:
        """A score for each stroke and label."""
        return self.rows_and_evidence(described)[1]

    def rows_and_evidence(self, described: Described) -> tuple[Array, Array]:
        """Also the rows that the second pass saw."""
        chances = softmax(self.first.scores(described.rows) * settings.CONTEXT_SHARPNESS)
        wholes = Wholes(described, chances, self.groupings)
        rows = context_rows(described, chances, wholes)
        evidence = self.second.scores(rows)
        if self.wholes is not None and wholes.distinct.any():
            evidence += settings.WHOLE_WEIGHT * wholes.support(self.wholes.scores(wholes.rows()))
        return rows, evidence


@dataclass
class Extension:
    """A frozen base, and an SVM that knows the user's examples too. Their new labels follow the base's."""

    base: Passes
    svm: Svm
    say: Array  # How much this SVM counts for each of the base's labels: nothing without an example.

    def evidence(self, described: Described) -> Array:
        rows, base = self.base.rows_and_evidence(described)
        own = self.svm.scores(np.concatenate([rows, base], axis=-1))
        old, new = own[..., : len(self.say)], own[..., len(self.say) :]
        kept = base + self.say * (old - base)
        # A new label wins by as much as it does in the user's own SVM, which alone knows it.
        lead = kept.max(axis=-1, keepdims=True) - old.max(axis=-1, keepdims=True)
        return np.concatenate([kept, new + lead], axis=-1)
