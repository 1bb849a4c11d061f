"""Learning a model from labelled sketches.

`examples` reads the sketches, `copies` varies them, `scorers` turns the copies into rows, and `svm` learns
from rows. To save memory, copies are made as they are needed, and only their rows are kept.
"""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.model import Model, stray_label
from sketch_analyzer.labelling.paper import paper_kernel, paper_rows
from sketch_analyzer.labelling.scorers import PaperScorer
from sketch_analyzer.labelling.training.copies import Copies
from sketch_analyzer.labelling.training.examples import Examples
from sketch_analyzer.labelling.training.scorers import ScorerTrainer
from sketch_analyzer.labelling.training.svm import SvmProblem
from sketch_analyzer.threads import one_thread


@one_thread()
def train_model(
    sketches: Sequence[Sketch],
    subject: str,
    method: str,
    kernel: str,
    groupings: tuple[str, ...],
    base: Model | None,
    rng: np.random.Generator,
    embedded: bool = True,
    most_copied_strokes: float = np.inf,
) -> Model:
    """The model of a subject. It extends a `base`, if given. `most_copied_strokes` bounds the copies.

    With `embedded`, the SVMs also see the learned features. The subjects that those were learned from must
    do without: their SVMs would trust them too far. The paper's method ignores all three of these options.
    """
    base = base if method == "default" else None
    examples = Examples(
        sketches, base.names if base else (), mend=method == "default" and "structural" in groupings
    )
    names, repeats, fills = examples.names, examples.repeats(), examples.largest_fills()
    if method == "paper":
        drawn = [(sketch.lines[:, ::2], sketch.labels) for sketch in examples.sketches]
        polynomial, scale = paper_kernel(kernel)
        problem = SvmProblem.of(*paper_rows(drawn, examples.parts), polynomial, rng, scale)
        svm = problem.solve(len(names), settings.PAPER_COST)
        return Model(subject, names, repeats, fills, groupings, PaperScorer(svm))
    copies = Copies(examples.sketches, len(names), stray_label(names), rng, most_copied_strokes)
    trainer = ScorerTrainer(copies, len(names), kernel, embedded, rng)
    if not base:
        return Model(subject, names, repeats, fills, groupings, *trainer.two_pass())
    repeats[: len(base.names)] = base.repeats
    fills[: len(base.names)] = map(max, base.largest_fills, fills)
    return Model(subject, names, repeats, fills, groupings, trainer.extended(base), base.inverse_temperature)
