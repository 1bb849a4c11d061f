"""The strokes that the pen made, however a program chose to paint them.

The same rules serve all programs: erased ink is removed, a line that repeats another is dropped, and a line
that starts where the last one ended is joined to it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise

import numpy as np
import shapely

from sketch_analyzer.formats.limits import MAX_OVERLAPS, check_limit
from sketch_analyzer.formats.lines import true_runs
from sketch_analyzer.formats.svg.layers import SAME_PEN, Layers, PenLine, geometry
from sketch_analyzer.ink import Array, arc_lengths, resample

SAMPLES = 48  # Points at which two lines are compared.
RECENT = 300  # A line is compared with this many before it...
MOST_CANDIDATES = 3  # ...and point by point with the latest few of those that have nearly its box.
FINEST_CUT = 0.002  # Of the drawing's size: how exactly an eraser's edge is followed...
MOST_CUT_POINTS = 10_000  # ...in at most this many steps along one line.
CRUMB = 2  # Pen widths. What an eraser leaves of a line is dropped if it is no longer than this.
STEP_GAP = 0.25  # Pen widths. The next step of a stroke starts at most this far from the last one's end.
USUAL_OFFSET = 0.6  # Of two lines' widths together: their median distance, if one was painted over the other.
TOUCHING_PASSES = 1 / 3  # Of how far a sketchy line's passes may stray: they come this near somewhere.
SKETCHY = 0.035  # Of the drawing's size: the furthest that a sketchy line's two passes stray apart...
SKETCHY_SHARE = 0.25  # ...and the same as a share of its own size.
SHORT_STEP = 0.12  # Of the drawing's size.
BORDER = 1.5  # Of a pen shape's mean width: the furthest that its border is from its centre line.
MOST_SIDES = 12  # More lines than this, end to end, are the steps of one stroke.
CORNER = np.radians(40)  # A sharper turn between two long lines may be where the pen was lifted.


def pen_strokes(layers: Layers) -> list[PenLine]:
    """The layers' lines as whole strokes, in painting order."""
    # Steps shorter than the pen is wide lie on each other, so they are joined before repeats are looked for.
    strokes = _without_repeats(_joined(_without_borders(_not_erased(layers)), layers.size), layers.size)
    # A sketchy shape is saved side by side in one path, each side twice.
    sides = _runs(
        strokes, lambda a, b: a.mark is b.mark and b.doubled and _gap(a, b) <= SKETCHY * layers.size
    )
    return [_as_one(run) for run in sides]


def _not_erased(layers: Layers) -> list[PenLine]:
    if not layers.erasers:
        return layers.lines
    areas = np.array([eraser.area for eraser in layers.erasers])
    orders = np.array([eraser.order for eraser in layers.erasers])
    shapely.prepare(areas)
    tree = shapely.STRtree(areas)
    kept, overlaps, used = [], 0, set()
    for line in layers.lines:
        shape = geometry([line.points])
        over = tree.query(shape)
        over = over[orders[over] > line.order]
        check_limit(overlaps := overlaps + len(over), MAX_OVERLAPS, "overlaps of white paint with lines")
        over = over[shapely.intersects(areas[over], shape)]
        used.update(orders[over].tolist())
        kept += _remains(line, areas[over], FINEST_CUT * layers.size) if len(over) else [line]
    # A white line on colour was kept as ink too. If it wiped another line, it was only an eraser.
    return [
        line for line in kept if line.order not in used or not line.paint.is_like(layers.erasers[0].paint)
    ]


def _remains(line: PenLine, erasers: Array, step: float) -> list[PenLine]:
    """The stretches of the line that no eraser covers."""
    along = arc_lengths(line.points)
    places = np.union1d(
        along, np.linspace(0, along[-1], int(min(along[-1] / (step or 1), MOST_CUT_POINTS)) + 2)
    )
    points = np.column_stack([np.interp(places, along, values) for values in line.points.T])
    shows = ~np.logical_or.reduce([shapely.intersects_xy(eraser, *points.T) for eraser in erasers])
    original = np.isin(places, along)
    stretches = []
    for start, stop in true_runs(shows):
        if places[stop - 1] - places[start] > CRUMB * line.width:
            original[[start, stop - 1]] = True
            stretches.append(points[start:stop][original[start:stop]])
    if len(stretches) > 1 and (stretches[0][0] == stretches[-1][-1]).all():  # The two ends of a loop.
        stretches[0] = np.vstack([stretches.pop(), stretches[0][1:]])
    return [replace(line, points=stretch) for stretch in stretches]


def _without_repeats(lines: Sequence[PenLine], size: float) -> list[PenLine]:
    """Of lines that lie on one another from end to end, keeps the first."""
    # A filled shape may have been traced in several pieces, which are compared as one.
    shapes = [list(each) for _, each in groupby(lines, lambda line: line.mark if line.from_fill else line)]
    kept: list[list[PenLine]] = []
    boxes, widths = np.zeros((len(shapes), 4)), np.zeros(len(shapes))
    for shape in shapes:
        first = shape[0]
        points = np.concatenate([line.points for line in shape])
        box = np.append(points.min(axis=0), points.max(axis=0))
        stray = min(SKETCHY * size, SKETCHY_SHARE * _diagonal(shape))
        recent = np.s_[max(len(kept) - RECENT, 0) : len(kept)]
        near = np.abs(boxes[recent] - box).max(axis=1) <= np.maximum(widths[recent] + first.width, stray)
        for index in (np.flatnonzero(near) + recent.start)[::-1][:MOST_CANDIDATES]:
            if _is_same_line(kept[index], shape, stray):
                kept[index][0].doubled = kept[index][0].mark is first.mark
                break
        else:
            boxes[len(kept)], widths[len(kept)] = box, first.width
            kept.append(shape)
    return [line for shape in kept for line in shape]


def _is_same_line(a: Sequence[PenLine], b: Sequence[PenLine], stray: float) -> bool:
    first, second = a[0], b[0]
    if not first.paint.is_like(second.paint, SAME_PEN):
        return False
    apart = np.append(_distances(a, b), _distances(b, a))
    reach = min(first.width + second.width, _diagonal(a) / 2)
    if first.mark is second.mark:  # Two passes come close somewhere, as lines meant to be parallel do not.
        return bool(
            apart.max() <= max(reach, stray) and apart.min() <= max(reach / 2, TOUCHING_PASSES * stray)
        )
    return bool(apart.max() <= reach and np.median(apart) <= USUAL_OFFSET * reach)


def _without_borders(lines: Sequence[PenLine]) -> list[PenLine]:
    """Leaves out a thin mark, of any colour, that runs round the pen shape painted next to it."""
    marks = [list(each) for _, each in groupby(lines, lambda line: line.mark)]
    borders = set()
    for pair in pairwise(marks):
        thin, wide = sorted(pair, key=lambda mark: mark[0].width)
        reach = min(BORDER * wide[0].width, _diagonal(thin)) + thin[0].width
        if wide[0].from_fill and thin[0].width < wide[0].width / 2 and _distances(thin, wide).max() <= reach:
            borders |= {thin[0].mark} if _distances(wide, thin).max() <= reach else set()
    return [line for line in lines if line.mark not in borders]


def _diagonal(lines: Sequence[PenLine]) -> float:
    return float(np.hypot(*np.ptp(np.concatenate([line.points for line in lines]), axis=0)))


def _distances(lines: Sequence[PenLine], others: Sequence[PenLine]) -> Array:
    """From points all along the lines to the nearest of the others."""
    samples = resample([line.points for line in lines], SAMPLES).reshape(-1, 2)
    return shapely.distance(shapely.points(samples), geometry([line.points for line in others]))


def _joined(lines: Sequence[PenLine], size: float) -> list[PenLine]:
    """Joins the steps in which a stroke was saved so that its width could follow the pressure."""
    runs = _runs(lines, _goes_on)
    # Unless the file saves some stroke in steps, lines that meet are separate, like the sides of a wall.
    stepwise = any(_is_stepwise(run) for run in runs)

    def is_step(last: PenLine, line: PenLine, count: int) -> bool:
        short = min(np.ptp(each.points, axis=0).max() for each in (last, line)) < SHORT_STEP * size
        if line.from_fill:
            return bool(short and count > MOST_SIDES // 2)
        return count > MOST_SIDES or (stepwise and (short or _turn(last, line) < CORNER))

    return [_as_one(steps) for run in runs for steps in _runs(run, partial(is_step, count=len(run)))]


def _runs(lines: Sequence[PenLine], linked: Callable[[PenLine, PenLine], bool]) -> list[list[PenLine]]:
    """Splits the lines wherever one is not `linked` to the next."""
    runs: list[list[PenLine]] = []
    for line in lines:
        if runs and linked(runs[-1][-1], line):
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def _goes_on(last: PenLine, line: PenLine) -> bool:
    """Whether the line starts where the last one ended, in the same pen."""
    if not last.paint.is_like(line.paint, SAME_PEN) or last.from_fill != line.from_fill:
        return False
    if line.from_fill:  # Each step is a dab that overlaps the last.
        return last.mark is not line.mark and _gap(last, line) <= last.width + line.width
    return _gap(last, line) <= STEP_GAP * line.width and (last.mark is not line.mark or _gap(last, line) == 0)


def _is_stepwise(run: Sequence[PenLine]) -> bool:
    """Whether lines that meet are plainly one stroke: many, of varying width, or one smooth curve."""
    if len(run) == 1 or run[0].from_fill:
        return False
    varies = len(run) > 2 and len({(line.width, line.paint) for line in run}) > 1
    curves = len(run) > 2 and all(len(a.points) > 2 and _turn(a, b) < CORNER for a, b in pairwise(run))
    return len(run) > MOST_SIDES or varies or curves


def _as_one(steps: Sequence[PenLine]) -> PenLine:
    if len(steps) == 1:
        return steps[0]
    rest = (b.points[1:] if _gap(a, b) == 0 else b.points for a, b in pairwise(steps))
    middle = sorted(steps, key=lambda step: step.width)[len(steps) // 2]
    return replace(middle, points=np.vstack([steps[0].points, *rest]), order=steps[0].order)


def _gap(last: PenLine, line: PenLine) -> float:
    return abs(complex(*line.points[0]) - complex(*last.points[-1]))


def _turn(last: PenLine, line: PenLine) -> float:
    """By how many radians the pen turns from the end of one line to the start of the next."""
    before, after = (complex(*(ends[-1] - ends[0])) for ends in (last.points[-2:], line.points[:2]))
    return abs(float(np.angle(after * before.conjugate())))
