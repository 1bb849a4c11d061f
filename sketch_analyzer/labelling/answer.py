"""From clusters of lines back to the strokes that they were made from."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from sketch_analyzer.labelling.decoding import Decoded
from sketch_analyzer.labelling.lines.fills import hosts, patches
from sketch_analyzer.labelling.lines.line import Line
from sketch_analyzer.labelling.result import OTHER, Labelling, Part, Piece

UNSCORED_AT_ONCE = 100


@dataclass(slots=True, eq=False)
class _OpenPart:
    """A part, while it gathers its strokes."""

    label: str | None
    formed_by: set[str]


class _LabelledRun(NamedTuple):
    """A stretch of a stroke, with what was decided for it."""

    start: float
    end: float
    part: _OpenPart
    probabilities: dict[str | None, float]


def answer(
    subject: str | None,
    decoded: Decoded,
    unscored: Sequence[Line],
    strokes: int,
    uncut: Mapping[str, Collection[str]],
) -> Labelling:
    """The labelling of a thing of so many `strokes`. `unscored` holds its hatching, and any surplus lines."""
    runs: list[list[_LabelledRun]] = [[] for _ in range(strokes)]
    for line, part, probabilities in _decisions(decoded, unscored):
        if len(line.stretches) > 1:
            part.formed_by.add("continuity")
        for stroke, start, end, _ in line.stretches:
            runs[stroke].append(_LabelledRun(start, end, part, probabilities))

    names = tuple(name for name in dict.fromkeys([*decoded.names, *uncut]) if name is not None)
    found = Labelling(subject, [], [], [], names)
    members: dict[_OpenPart, list[tuple[int, float, Piece | None]]] = {}
    for stroke, own in enumerate(runs):
        own = own if len(own) == 1 else _merged(own, uncut)
        for start, end, part, probabilities in own:
            piece = Piece(stroke, start, end, part.label) if len(own) > 1 else None
            members.setdefault(part, []).append((stroke, probabilities[part.label], piece))
            if piece:
                found.pieces.append(piece)
        main = own[0] if len(own) == 1 else _main(own)
        found.labels.append(main.part.label)
        found.confidence.append(main.probabilities[main.part.label])
        found.probabilities.append({name: p for name, p in main.probabilities.items() if name is not None})
    for part, held in members.items():
        if part.label is not None and part.label != OTHER:
            indices, confidence, pieces = zip(*held, strict=True)
            distinct = sorted(set(indices))
            formed_by = tuple(sorted(part.formed_by)) if len(distinct) > 1 else ()
            mean = sum(confidence) / len(held)
            found.parts.append(
                Part(part.label, distinct, mean, formed_by, pieces=tuple(filter(None, pieces)))
            )
    return found


def _decisions(
    decoded: Decoded, unscored: Sequence[Line]
) -> Iterator[tuple[Line, _OpenPart, dict[str | None, float]]]:
    """Each line's part and probabilities. An unscored line takes another's, unless a person named it."""
    decided = {}
    for cluster in decoded.clusters:
        part = _OpenPart(decoded.names[cluster.label], set(cluster.formed_by))
        for index in cluster.lines:
            decided[index] = part, dict(zip(decoded.names, decoded.probabilities[index], strict=True))
            yield decoded.lines[index], *decided[index]
    stated: dict[tuple[int | None, str | None], _OpenPart] = {
        (line.part, line.fixed): decided[index][0]
        for index, line in enumerate(decoded.lines)
        if line.part is not None
    }
    for line, stand_in in _stand_ins(decoded, unscored).items():
        part, probabilities = decided[stand_in]
        if line.part is not None or line.fixed not in (None, part.label):
            part = stated.setdefault((line.part, line.fixed), _OpenPart(line.fixed or part.label, set()))
        else:
            part.formed_by.add("proximity" if line.fill is None else "overlap")
        yield line, part, {part.label: 1.0} if line.fixed else {part.label: 0.0} | probabilities


def _stand_ins(decoded: Decoded, unscored: Sequence[Line]) -> dict[Line, int]:
    """For hatching, the longest line of the part that it fills. For other unscored ink, the nearest line."""
    lines, stand_ins = decoded.lines, {}
    if fills := patches(unscored):
        parts = [cluster.lines for cluster in decoded.clusters]
        for patch, host in zip(
            fills, hosts(fills, [[lines[i] for i in part] for part in parts]), strict=True
        ):
            if host is not None:
                stand_ins.update(
                    dict.fromkeys(patch, max(parts[host], key=lambda index: lines[index].length))
                )
    if rest := [line for line in unscored if line not in stand_ins]:
        ink = np.array([line.points[::4] for line in lines])
        middles = np.array([line.points for line in rest]).mean(axis=1)
        blocks = np.array_split(middles, len(rest) // UNSCORED_AT_ONCE + 1)
        nearest = [np.abs(block[:, None, None] - ink).min(axis=2).argmin(axis=1) for block in blocks]
        stand_ins.update(zip(rest, np.concatenate(nearest).tolist(), strict=True))
    return stand_ins


def _merged(runs: list[_LabelledRun], uncut: Mapping[str, Collection[str]]) -> list[_LabelledRun]:
    """In order, with neighbours of one label made one, in the part of the longest; or whole, if `uncut`."""
    merged = []
    for _, same in groupby(sorted(runs, key=lambda run: run.start), lambda run: run.part.label):
        some = list(same)
        longest = max(some, key=lambda run: run.end - run.start)
        merged.append(longest._replace(start=some[0].start, end=some[-1].end))
    for label, pieces in uncut.items():
        if len(merged) > 1 and {run.part.label for run in merged} == set(pieces):
            confidence = min(run.probabilities[run.part.label] for run in merged)
            return [_LabelledRun(0, 1, _OpenPart(label, set()), {label: confidence})]
    return merged


def _main(runs: list[_LabelledRun]) -> _LabelledRun:
    """The longest run of the label that most of the stroke has."""
    shares: dict[str | None, float] = {}
    for run in runs:
        shares[run.part.label] = shares.get(run.part.label, 0) + run.end - run.start
    return max(runs, key=lambda run: (shares[run.part.label], run.end - run.start))
