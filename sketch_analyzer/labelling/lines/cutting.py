"""Cutting a line that draws several parts, such as walls and roof, where one part gives way to the next."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.lines.line import MOST_LINES, Line
from sketch_analyzer.labelling.lines.scoring import Revision, ScoredLines
from sketch_analyzer.labelling.lines.segments import DOT, Segments
from sketch_analyzer.labelling.scorers import Scorer

SUSPECT_WITHIN = 0.8  # A line is tried in pieces if it scores this near its best for drawing several parts.
SHORTEST_CUT = 0.15  # Sides.
MOST_SEGMENTS = 600  # In a thing. Their attributes take time by the square.
# What a cut must gain, in scores times sides: at a right angle, and in a straight line.
CORNER_COST = 0.05
STRAIGHT_COST = 0.12
SEVERAL_WEIGHT = 0.5  # Of the lead of the score for "several parts", as a bonus for cutting.
TRACED_BONUS = 0.5  # Scores. In a picture, where a line ends is the tracer's guess.


def proposed_cuts(scorer: Scorer, thing: ScoredLines, traced: bool) -> list[Revision]:
    """Cuts of the lines that may draw several parts, where the likeliest label of their segments changes."""
    leads = (thing.scores[:, -1] - thing.scores[:, :-1].max(axis=1)).tolist()
    suspects = [
        index
        for index, (line, lead) in enumerate(zip(thing.lines, leads, strict=True))
        if (traced or lead > -SUSPECT_WITHIN) and _may_be_cut(line)
    ]
    if not suspects:
        return []
    segments = Segments.of([line.path for line in thing.lines])
    if len(segments.line) > MOST_SEGMENTS:
        return []
    wanted = np.flatnonzero(np.isin(segments.line, suspects))
    scores = scorer.segment_scores(segments.rows(wanted))
    revisions, room = [], MOST_LINES - len(thing.lines)
    for index in suspects:
        own = segments.line[wanted] == index
        pieces = _pieces(thing.lines[index], segments, wanted[own], scores[own])
        if (len(pieces) > 1 or traced or leads[index] > 0) and len(pieces) <= room + 1:
            room -= len(pieces) - 1
            bonus = SEVERAL_WEIGHT * leads[index] + TRACED_BONUS * traced
            revisions.append(Revision([index], pieces, bonus))
    return revisions


def _may_be_cut(line: Line) -> bool:
    whole = line.stretches[0][1:3] == (0, 1)
    return whole and line.length > SHORTEST_CUT and line.fixed is None and line.part is None


def _pieces(line: Line, segments: Segments, own: Array, scores: Array) -> list[Line]:
    """The line in pieces, each with its segments' mean scores as a prior."""
    lengths, headings = segments.length[own] + DOT, segments.heading[own]
    straightness = np.maximum((headings[1:] * headings[:-1].conj()).real, 0)
    costs = CORNER_COST + (STRAIGHT_COST - CORNER_COST) * straightness
    starts = _viterbi(scores * lengths[:, None], costs)
    pieces = line.cut([*(segments.start[own[starts]] / line.length), 1])
    for piece, (start, end) in zip(pieces, pairwise([*starts, len(own)]), strict=True):
        piece.prior = np.append(np.average(scores[start:end], axis=0, weights=lengths[start:end]), -1)
    return [piece for piece in pieces if piece.stretches]


def _viterbi(gains: Array, costs: Sequence[float] | Array) -> list[int]:
    """Where each run of one label starts, on the path of labels with the most gain less cost of changes."""
    totals = gains.copy()
    for step, cost in enumerate(costs):
        totals[step + 1] += np.maximum(totals[step], totals[step].max() - cost)
    starts, label = [], totals[-1].argmax()
    for step in reversed(range(len(costs))):
        if totals[step, label] < totals[step].max() - costs[step]:
            label = totals[step].argmax()
            starts.append(step + 1)
    return [0, *starts[::-1]]
