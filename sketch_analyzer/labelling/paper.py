"""The algorithm of Nataneli and Faloutsos (2007) as published. It gives no thresholds; these are ours."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.attributes.paper import paper_attributes
from sketch_analyzer.labelling.grouping.parts import Cluster
from sketch_analyzer.labelling.grouping.ranking import rank
from sketch_analyzer.labelling.grouping.structural import connected
from sketch_analyzer.labelling.layout import Layout, batches, evenly_spaced
from sketch_analyzer.labelling.svm import Kernel, Svm

# Distances are shares of the sketch's longer side.
NEAR_ENDS = 0.01
NEAR_CENTROIDS = 0.04
ALPHA = 0.1  # How near the centroids of an overlap candidate are.
BETA = 2  # The depth from which a stroke is a detail of what it overlaps.
MOST_CANDIDATES = 6


@dataclass(frozen=True)
class _Unit:
    """A stroke, or the stand-in for a group."""

    line: Array
    strokes: tuple[int, ...]
    formed_by: frozenset[str] = frozenset()


def paper_kernel(kernel: str) -> tuple[Kernel, Array]:
    """The kernel, and the uneven scale: five attributes span -1 to 1, and counts stay counts."""
    fine = 4.0  # Stores them more finely; the kernel's length undoes it.
    # Counts are cut off six from their mean: cubes of larger ones keep libsvm busy for minutes.
    return (
        Kernel(3 if kernel == "polynomial" else 1, constant=5 * fine, length=5 * fine, limit=6 * fine),
        np.repeat(np.array([2 * fine, fine], np.float32), [5, 4]),
    )


def paper_rows(drawn: Sequence[tuple[Array, Array]], parts: Sequence[list[Cluster]]) -> tuple[Array, Array]:
    """Rows and labels, from each sketch's lines and labels as drawn and with a stand-in for each part."""
    sketches = list(drawn)
    for (lines, labels), clusters in zip(drawn, parts, strict=True):
        if len(clusters) < len(lines):
            units = _grouped(_units(lines), [cluster.lines for cluster in clusters], "overlap")
            sketches.append((_lines(units), labels[[unit.strokes[0] for unit in units]]))
    rows = np.concatenate(_rows([lines for lines, _ in sketches]))
    labels = np.concatenate([labels for _, labels in sketches])
    return rows[labels >= 0], labels[labels >= 0]


def read_as_paper(svm: Svm, lines: Array, groupings: Collection[str]) -> tuple[Array, list[Cluster]]:
    """The scores of each stroke's group, and the groups, for one sketch whose longer side is 1."""
    units = _units(lines)
    if "structural" in groupings:
        units = _grouped(units, _groups(np.minimum(*_layout(units).end_gap)[0] < NEAR_ENDS), "continuity")
        attributes, apart = _measured(units)
        aligned = (attributes[5:7, :, None] == attributes[5:7, None]).any(axis=0)
        level = attributes[8, :, None] == attributes[8]
        units = _grouped(units, _groups(aligned & level & (apart < NEAR_CENTROIDS)), "proximity")
    candidates: list[list[int]] = []
    if "overlap" in groupings:
        units = _grouped(units, _overlapping(units, from_depth=BETA), "overlap")
        candidates = _overlapping(units, from_depth=0)
    tried = _classified(svm, units, candidates, "overlap")
    clean = [(units, scores) for units, scores in tried if len(set(scores.argmax(axis=1))) == len(units)]
    if not clean and "semantic" in groupings:
        labels = tried[0][1].argmax(axis=1)
        clean = _classified(svm, units, _groups(labels[:, None] == labels), "semantic")
    never = [False] * len(svm.bias)
    units, scores = max(clean or tried[:1], key=lambda pair: rank(pair[1].argmax(axis=1).tolist(), never))
    score = np.empty((len(lines), len(never)), np.float32)
    for unit, row in zip(units, scores, strict=True):
        score[list(unit.strokes)] = row
    labels = scores.argmax(axis=1).tolist()
    return score, [Cluster(k, list(u.strokes), set(u.formed_by)) for k, u in zip(labels, units, strict=True)]


def box_around(ink: Array) -> Array:
    """The stroke that stands in for a group."""
    left, top, right, bottom = ink.real.min(), ink.imag.min(), ink.real.max(), ink.imag.max()
    return evenly_spaced(
        [np.array([left, right, right, left, left]) + 1j * np.array([top, top, bottom, bottom, top])]
    )[0]


def _classified(
    svm: Svm, units: list[_Unit], candidates: list[list[int]], kind: str
) -> list[tuple[list[_Unit], Array]]:
    """The sketch under each subset of up to three candidates, the empty one first, with its scores."""
    subsets = (subset for size in range(4) for subset in combinations(candidates[:MOST_CANDIDATES], size))
    groupings = [_grouped(units, subset, kind) for subset in subsets]
    rows = _rows([_lines(grouping) for grouping in groupings])
    scores = np.split(svm.scores(np.concatenate(rows)), np.cumsum([len(row) for row in rows])[:-1])
    return list(zip(groupings, scores, strict=True))


def _overlapping(units: list[_Unit], from_depth: int) -> list[list[int]]:
    attributes, apart = _measured(units)
    depth = attributes[8]
    deeper = (depth[:, None] > depth) & (depth[:, None] >= from_depth) & (depth >= from_depth - 1)
    return _groups(deeper & (apart < ALPHA))


def _grouped(units: list[_Unit], groups: Iterable[list[int]], kind: str) -> list[_Unit]:
    """With each group replaced by its stand-in: a line through its centroids for proximity, else its box."""
    replaced: list[_Unit | None] = list(units)
    for group in (group for group in groups if len(group) > 1):
        members = [units[index] for index in group]
        ink = _lines(members)
        for index in group:
            replaced[index] = None
        replaced[group[0]] = _Unit(
            evenly_spaced([ink.mean(axis=1)])[0] if kind == "proximity" else box_around(ink),
            tuple(stroke for unit in members for stroke in unit.strokes),
            frozenset({kind}).union(*(unit.formed_by for unit in members)),
        )
    return [unit for unit in replaced if unit is not None]


def _groups(links: Array) -> list[list[int]]:
    members = np.unique(connected(links | links.T), axis=0)[::-1]
    return [np.flatnonzero(row).tolist() for row in members if row.sum() > 1]


def _measured(units: list[_Unit]) -> tuple[Array, Array]:
    """The nine attributes of each unit, and the distances between their centroids."""
    layout = _layout(units)
    centroid = layout.centroid[:, 0]
    return paper_attributes(layout)[:, 0], np.hypot(*(centroid[:, :, None] - centroid[:, None]))


def _rows(sketches: list[Array]) -> list[Array]:
    rows: dict[int, Array] = {}
    for indices, layout in batches(sketches):
        rows.update(zip(indices, paper_attributes(layout).transpose(1, 2, 0), strict=True))
    return [rows[index] for index in range(len(sketches))]


def _units(lines: Array) -> list[_Unit]:
    return [_Unit(line, (index,)) for index, line in enumerate(lines)]


def _lines(units: list[_Unit]) -> Array:
    return np.array([unit.line for unit in units])


def _layout(units: list[_Unit]) -> Layout:
    return Layout.of(_lines(units)[None])
