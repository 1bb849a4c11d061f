"""Joining strokes that draw one line: the pen skipped, or a hesitant hand drew it as overlapping arcs.

Lengths are in sides, and angles in radians.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from sketch_analyzer.ink import Array, unit
from sketch_analyzer.labelling.layout import TINY, Layout, batches
from sketch_analyzer.labelling.lines.line import Line, Stretch, distances_along
from sketch_analyzer.labelling.lines.scoring import Revision, ScoredLines, revised_lines

# Overlapping strokes.
OFFSET = 0.042  # How far apart two strokes of one line may run,
OFFSET_SHARE = 0.11  # and as a share of the shorter one's length.
RETRACED = 0.6  # The share of that left to a stroke that adds no length to the line.
SHORTEST_ARC = 0.08
SPACING = 0.015  # Of the points by which strokes are compared.
LEAST_OVERLAP = 3  # Of those points.
MOST_POINTS = 2000  # Of those, in one stroke.
MOST_PAIRS = 100_000  # Of those, between two strokes. Longer ones are scribbles.
LINKS_A_LINE = 3  # The most that are tried, on average.
PARALLEL = 0.8  # The least mean cosine between the strokes where they overlap.

# Strokes with a gap between them.
HAIRLINE = 0.006  # A gap this narrow has no direction.
WIDEST_GAP = 0.07
WIDEST_SKIP = 0.15  # The same, of a pen that has plainly skipped twice.
SWERVE = 0.5  # Between a stroke's end and the gap.
GAP_ERROR = 0.02  # Allows a narrow gap a wider swerve.
BEND = 1.2  # Between the two strokes.

# A single join may be chance, so it must improve the scores. Many show a hesitant hand or a skipping pen.
FIRST_BONUS = -0.1  # Scores.
FURTHER_BONUS = 0.2  # For each further join in the thing.
PLAIN_ABOVE = 0.6  # If every line has such a score for some label, joining them hardly ever changes one.
BEYOND_DOUBT = 0.6  # From this bonus, a joined line's scores owe nothing to those of its strokes.

_EXTENDS, _SKIPS, _RETRACES = range(3)  # Kinds of link, likeliest first.


class Link(NamedTuple):
    """Two lines that may be one."""

    kind: int
    first: int
    second: int


def proposed_joins(things: Sequence[ScoredLines]) -> list[list[Revision]]:
    """For each thing, the lines that its strokes may form."""
    links = cache(_links)
    proposals = [
        [] if _is_plain(thing) else _joins(thing.lines, links(thing.layout)[thing.row]) for thing in things
    ]
    for thing, revisions in zip(things, proposals, strict=True):
        for revision in revisions:
            if revision.bonus < BEYOND_DOUBT:
                revision.new[0].prior = thing.mean_scores(revision.old)
            else:
                revision.several = True
    return proposals


def _is_plain(thing: ScoredLines) -> bool:
    return bool(thing.scores[:, :-1].max(axis=1).min() > PLAIN_ABOVE)


def with_plain_joins(things: Sequence[list[Line]]) -> list[list[Line]]:
    """Each thing with the joins that are beyond doubt without any scores."""
    joined = list(things)
    for indices, layout in batches([[line.points for line in lines] for lines in things]):
        for index, links in zip(indices, _links(layout), strict=True):
            plain = [revision for revision in _joins(things[index], links) if revision.bonus >= BEYOND_DOUBT]
            joined[index] = revised_lines(things[index], plain)
    return joined


def _links(layout: Layout) -> list[list[Link]]:
    """For each sketch, the pairs of lines worth a closer look, likeliest first."""
    shorter = np.minimum(layout.length[..., None], layout.length[:, None])
    near = layout.reach < np.minimum(OFFSET, OFFSET_SHARE * shorter) * (shorter > SHORTEST_ARC)
    outward = unit(layout.points[..., [0, -1]] - layout.points[..., [3, -4]]).transpose(2, 0, 1)
    ends = near[[0, -1]]
    meeting = ends[:, None] & ends.swapaxes(2, 3)
    opposed = (outward[:, None, ..., None] * outward[:, :, None].conj()).real < -PARALLEL
    alongside = near[[1, -2]][:, None] | near[[1, -2]].swapaxes(2, 3)
    kinds = np.zeros((3, *shorter.shape), bool)
    kinds[_EXTENDS] = (meeting & (opposed | alongside)).any(axis=(0, 1)) & np.tri(layout.count, dtype=bool)
    kinds[_SKIPS, :, 1:, :-1] = _skips(layout)[..., None] & np.eye(layout.count - 1, dtype=bool)
    kinds[_RETRACES] = near.all(axis=0)
    links: list[list[Link]] = [[] for _ in shorter]
    for kind, row, second, first in np.argwhere(kinds).tolist():
        links[row].append(Link(kind, first, second))
    # Strokes drawn one after the other are the likeliest to be one line.
    for some in links:
        some.sort(key=lambda link: (abs(link.second - link.first), link.kind))
        del some[LINKS_A_LINE * layout.count :]
    return links


def _joins(lines: Sequence[Line], links: Sequence[Link]) -> list[Revision]:
    """The lines that the links make.

    Lines that a person has given different labels or parts stay apart.
    """
    members = {index: [index] for link in links for index in link[1:]}
    paths = {index: _evenly_spaced(lines[index].path) for index in members}  # By first member.
    for kind, first, second in links:
        one, other = lines[first], lines[second]
        these, those = members[first], members[second]
        if these is those or (one.fixed, one.part, one.fill) != (other.fixed, other.part, other.fill):
            continue
        a, b = paths[these[0]], paths[those[0]]
        if kind == _SKIPS:
            path = _bridged(a, b, abs(other.path[0] - one.path[-1]))
        else:
            path = _overlaid(a, b, min(OFFSET, OFFSET_SHARE * min(one.length, other.length)))
        if path is not None:
            paths[these[0]] = path
            these += those
            members.update(dict.fromkeys(those, these))
    groups = [group for index, group in members.items() if len(group) > 1 and group[0] == index]
    bonus = FIRST_BONUS + FURTHER_BONUS * (sum(map(len, groups)) - len(groups) - 1)
    return [Revision(group, [_line(paths[group[0]], [lines[i] for i in group])], bonus) for group in groups]


def _skips(layout: Layout) -> Array:
    """Whether each line but the last runs straight on into the next, across a gap."""
    before, after = layout.points[:, :-1], layout.points[:, 1:]
    gap = after[..., 0] - before[..., -1]
    leaving, arriving = before[..., -1] - before[..., -2], after[..., 1] - after[..., 0]
    swerve = np.abs(np.angle([gap * leaving.conj(), gap * arriving.conj()]))
    width, shorter = np.abs(gap), np.minimum(layout.length[:, :-1], layout.length[:, 1:]) + HAIRLINE
    onward = (swerve.min(axis=0) < SWERVE) & (swerve.max(axis=0) < SWERVE + GAP_ERROR / (width + HAIRLINE))
    smooth = np.abs(np.angle(arriving * leaving.conj())) < BEND
    plain = smooth & (onward | (width < HAIRLINE)) & (width < np.minimum(WIDEST_GAP, shorter))
    skipping = plain.sum(axis=1, keepdims=True) > 1
    return plain | (skipping & onward & (width < np.minimum(WIDEST_SKIP, 2 * shorter)))


def _bridged(a: Array, b: Array, gap: float) -> Array | None:
    """One path after the other, unless the ends at the gap have since been joined to something else."""
    ways = ((one, other) for one in (a, a[::-1]) for other in (b, b[::-1]))
    one, other = min(ways, key=lambda way: abs(way[1][0] - way[0][-1]))
    return _evenly_spaced(np.concatenate([one, other])) if abs(other[0] - one[-1]) < gap + SPACING else None


def _overlaid(a: Array, b: Array, offset: float) -> Array | None:
    """The two paths as one, slid along each other to where they agree best; None if they agree nowhere."""
    if len(a) * len(b) > MOST_PAIRS:
        return None
    a, b = (a, b) if len(a) >= len(b) else (b, a)
    misfit, start, b = min(_alignments(a, b), key=lambda alignment: alignment[0])
    if misfit > offset:
        return None
    if start < 0:
        a, b, start = b, a, -start
    shared = len(a) - start
    if shared >= len(b):
        return a
    fade = np.linspace(0, 1, shared)
    return np.concatenate([a[:start], a[start:] + fade * (b[:shared] - a[start:]), b[shared:]])


def _alignments(a: Array, b: Array) -> Iterator[tuple[float, int, Array]]:
    """For `b` in either direction: its least root-mean-square distance from `a`, and where it then starts."""
    ones, headings = np.ones(len(b)), _headings(a)
    shared = np.correlate(np.ones(len(a)), ones, "full")
    own = np.correlate(np.abs(a) ** 2, ones, "full")
    for path in (b, b[::-1]):
        squares = own + np.correlate(np.ones(len(a)), np.abs(path) ** 2, "full")
        misfit = np.sqrt(np.abs(squares - 2 * np.correlate(a, path, "full").real) / shared)
        misfit[shared == len(b)] /= RETRACED
        parallel = np.correlate(headings, _headings(path), "full").real > PARALLEL * shared
        misfit[~parallel | (shared < LEAST_OVERLAP)] = np.inf
        best = int(misfit.argmin())
        yield misfit[best], best - len(b) + 1, path


def _line(path: Array, members: list[Line]) -> Line:
    line = Line.along(path, [])
    line.fixed, line.part, line.fill = members[0].fixed, members[0].part, members[0].fill
    headings = _headings(path)
    for member in members:
        before, middle, after = member.points[len(member.points) // 2 - 1 :][:3]
        at = int(np.abs(path - middle).argmin())
        half = (
            np.copysign(
                member.length / (line.length + TINY) + TINY, ((after - before) * headings[at].conj()).real
            )
            / 2
        )
        place = at / (len(path) - 1)
        line.stretches += [Stretch(*own[:3], (place - half, place + half)) for own in member.stretches]
    return line


def _evenly_spaced(path: Array) -> Array:
    along = distances_along(path)
    return np.interp(np.linspace(0, along[-1], min(int(along[-1] / SPACING) + 2, MOST_POINTS)), along, path)


def _headings(path: Array) -> Array:
    padded = np.concatenate([path[:1], path, path[-1:]])
    return unit(padded[2:] - padded[:-2])
