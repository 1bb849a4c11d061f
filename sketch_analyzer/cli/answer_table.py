"""The table that `label` prints. It is plain text, since rich lays a table out slower than we label."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

import click
from rich.cells import cell_len

from sketch_analyzer.labelling import Labelling, Part, Thing
from sketch_analyzer.wording import counted, printable, probability

GUESSES_SHOWN = 3
SHORTEST_RUN = 4  # So many consecutive strokes are shown as `3-6`.

Row = tuple[str, str, str]  # A name, its confidence and its strokes.


def table(name: str, answer: Labelling) -> str:
    """Each thing with its parts beneath it. The title alone names a lone thing that has parts."""
    several = len(answer.things) > 1
    shown = counted(len(answer.things), "thing") if several else answer.subject or "no known subject"
    title = f"{name}: {shown}, {counted(len(answer.labels), 'stroke')}"
    lines = [click.style(printable(title), bold=True)]
    if several or not answer.parts:
        heading, rows = "Thing", list(_thing_rows(answer))
    else:
        heading, rows = "Part", _part_rows(answer.parts, range(len(answer.labels)))
    width = max([16, *(cell_len(label) for label, _, _ in rows)])
    if rows:
        lines.append(click.style(f"  {heading:{width}} {'Confidence':>10}  Strokes", dim=True))
    for label, confidence, strokes in rows:
        lines.append(f"  {label}{' ' * (width - cell_len(label))} {confidence:>10}  {strokes}")
    return "\n".join(lines) + "\n"


def _thing_rows(answer: Labelling) -> Iterator[Row]:
    parts = defaultdict(list)
    for part in answer.parts:
        parts[part.thing].append(part)
    for number, thing in enumerate(answer.things):
        confidence = probability(thing.confidence) if thing.subject else ""
        yield printable(_name(thing)), confidence, _numbered(thing.strokes)
        if parts[number]:
            for label, sureness, strokes in _part_rows(parts[number], thing.strokes):
                yield f"  {label}", sureness, strokes


def _name(thing: Thing) -> str:
    if thing.writing:
        return "(writing)"
    guesses = " ".join(f"{guess}?" for guess in thing.guesses[:GUESSES_SHOWN])
    return thing.subject or f"({guesses or 'unknown'})"


def _part_rows(parts: list[Part], strokes: Iterable[int]) -> list[Row]:
    rows = [
        (printable(part.label), "unsure " * part.unsure + probability(part.confidence), _ink(part))
        for part in parts
    ]
    loose = set(strokes).difference(*(part.strokes for part in parts))
    return [*rows, ("(no part)", "", _numbered(loose))] if loose else rows


def _ink(part: Part) -> str:
    """`2, 5 (0-40%)`: the whole strokes, then the stretches of those that draw other parts too."""
    whole = set(part.strokes).difference(piece.stroke for piece in part.pieces)
    pieces = [f"{one.stroke + 1} ({100 * one.start:.0f}-{one.end:.0%})" for one in part.pieces]
    return ", ".join([_numbered(whole), *pieces] if whole else pieces)


def _numbered(strokes: Iterable[int]) -> str:
    """`1, 2, 5-9`, counting from 1."""
    texts = []
    for _, pairs in groupby(enumerate(sorted(strokes)), lambda pair: pair[1] - pair[0]):
        run = [str(index + 1) for _, index in pairs]
        texts += run if len(run) < SHORTEST_RUN else [f"{run[0]}-{run[-1]}"]
    return ", ".join(texts)
