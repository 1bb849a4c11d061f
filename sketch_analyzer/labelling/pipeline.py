"""Naming the parts of one thing: strokes become lines, lines get scores, and scores give parts."""

from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np

from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling.answer import answer
from sketch_analyzer.labelling.decoding import Decoded, decode
from sketch_analyzer.labelling.grouping.parts import Cluster, Clusterer
from sketch_analyzer.labelling.hints import Hints
from sketch_analyzer.labelling.layout import Layout
from sketch_analyzer.labelling.lines.cutting import proposed_cuts
from sketch_analyzer.labelling.lines.fills import find_fills, hosts, hull, patches
from sketch_analyzer.labelling.lines.joining import proposed_joins
from sketch_analyzer.labelling.lines.line import Line, StrokeBatch, main_lines
from sketch_analyzer.labelling.lines.scoring import Revision, ScoredLines, revise, score
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.paper import read_as_paper
from sketch_analyzer.labelling.result import Labelling
from sketch_analyzer.labelling.scorers import PaperScorer

AT_ONCE = 1000  # Sketches. It bounds the memory that their layouts take.
COLOURED_IN = 0.4  # Square sides. A larger patch within a part is its colouring, whatever it looks like.


def label_parts(
    model: Model, sketches: Sequence[Sketch], hints: Sequence[Hints] | None = None
) -> list[Labelling]:
    """The labels, pieces and parts of each sketch, which shows one thing of the model's subject.

    `hints` has one entry a sketch. The sketches' own labels are ignored.
    """
    hints = hints or [Hints()] * len(sketches)
    labellings = [Labelling(model.subject, [], [], []) for _ in sketches]
    drawn = [index for index, sketch in enumerate(sketches) if sketch.strokes]
    for start in range(0, len(drawn), AT_ONCE):
        some = drawn[start : start + AT_ONCE]
        found = _label(model, [sketches[index] for index in some], [hints[index] for index in some])
        for index, labelling in zip(some, found, strict=True):
            labellings[index] = labelling
    return labellings


def _label(model: Model, sketches: list[Sketch], hints: list[Hints]) -> list[Labelling]:
    strokes = StrokeBatch(sketches)
    lines, unscored = zip(*map(main_lines, strokes.lines(find_fills(strokes), hints)), strict=True)
    clusterer = cache(partial(Clusterer, groupings=model.groupings))

    def clustering(thing: ScoredLines) -> Callable[[list[int]], list[Cluster]]:
        return partial(clusterer(thing.layout).clusters, thing.row)

    scorer = model.scorer
    if isinstance(scorer, PaperScorer):
        decoded = [_as_paper(model, scorer, *pair) for pair in zip(lines, hints, strict=True)]
    else:
        things = score(scorer, lines)
        if "overlap" in model.groupings:
            fills = [_fills_of_parts(model, thing, clustering(thing)) for thing in things]
            for thing, revisions, rest in zip(things, fills, unscored, strict=True):
                rest += [thing.lines[index] for revision in revisions for index in revision.old]
            things = revise(scorer, things, fills)
        if "structural" in model.groupings:
            things = revise(scorer, things, proposed_joins(things))
            pairs = zip(things, sketches, strict=True)
            things = revise(
                scorer, things, [proposed_cuts(scorer, thing, sketch.traced) for thing, sketch in pairs]
            )
        decoded = [
            decode(model, thing, corrections, clustering(thing))
            for thing, corrections in zip(things, hints, strict=True)
        ]
    return [
        answer(model.subject, *each, model.uncut)
        for each in zip(decoded, unscored, strokes.counts.tolist(), strict=True)
    ]


def _fills_of_parts(
    model: Model, thing: ScoredLines, cluster: Callable[[list[int]], list[Cluster]]
) -> list[Revision]:
    """Takes out the hatching that lies within a part, unless it looks like a part itself, as hair does."""
    fills = patches(thing.lines)
    if not fills:
        return []
    place = {line: index for index, line in enumerate(thing.lines)}
    clusters = cluster(thing.scores[:, :-1].argmax(axis=1).tolist())
    parts = [[thing.lines[index] for index in part.lines] for part in clusters]
    revisions = []
    for patch, host in zip(fills, hosts(fills, parts), strict=True):
        indices = [place[line] for line in patch]
        label = int(thing.mean_scores(indices)[:-1].argmax())
        if host is not None and hull(patch).area > min(model.largest_fills[label], COLOURED_IN):
            revisions.append(Revision(indices, [], np.inf))
    return revisions


def _as_paper(model: Model, scorer: PaperScorer, lines: list[Line], hints: Hints) -> Decoded:
    """The paper groups as it classifies. That grouping holds unless a person has changed labels or parts."""
    layout = Layout.of(np.array([[line.points for line in lines]]))
    scores, clusters = read_as_paper(scorer.svm, layout.points[0], model.groupings)
    thing = ScoredLines(lines, np.c_[scores, np.full(len(lines), np.inf)], layout, 0)
    decoded = decode(model, thing, hints, partial(Clusterer(layout, model.groupings).clusters, 0))
    if decoded.names == model.names and not (hints.fixed or hints.spans or hints.parts):
        decoded.clusters = clusters
    return decoded
