"""Training copies of a sketch, drawn as someone else might have: unfinished, mirrored, askew, in bits."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.layout import POINTS, as_lines, planes

COPIES = 48  # Of a set of one stroke.
MADE_SHARE = 0.2  # Copies of a generated or traced sketch for each of a drawn one, which has more to teach.
MOST_COPIED = 100_000  # Strokes in all copies together.
BEGINNINGS = 2  # Further copies that stop at each stroke.
LONGEST_BEGINNING = 25  # Strokes.

# The share of copies changed in each way.
UNFINISHED = 0.25
SHUFFLED = 0.1
CUT = 0.07
STRAYS = 0.08
WITHOUT_OUTLINE = 0.12  # Of the sketches that have one stroke around most of the others.
SETTLED = 0.3  # The share of an unfinished copy's earlier strokes that are learned from, beside its newest.


@dataclass(slots=True)
class Example:
    """A sketch to learn from."""

    lines: Array
    labels: Array  # A number a stroke; -1 if not known.
    taught: Array  # Which strokes to learn from.
    source: int  # The sketch that this is a copy of.
    made: bool = False  # By a generator or the tracer, and not by a hand.


def with_copies(examples: list[Example], labels: int, stray: int, rng: np.random.Generator) -> list[Example]:
    """The examples and random copies of them: many copies of a few, and few of very many."""
    strokes = np.array([len(example.lines) for example in examples])
    copies = min(COPIES * strokes.sum() ** -0.18, MOST_COPIED / strokes.sum())
    mirrored = mirror_labels(examples, labels)
    shares = np.array([MADE_SHARE if example.made else 1 for example in examples])
    shares = shares / shares.mean()
    # A sketch of many strokes is many examples already.
    counts = copies * shares * strokes**-0.5 / (strokes**-0.5).mean()
    learned = list(examples)
    for example, count, share in zip(examples, counts, shares, strict=True):
        learned += [varied(example, mirrored, stray, rng) for _ in range(int(count))]
        steps = np.arange(1, min(len(example.lines), LONGEST_BEGINNING)).repeat(BEGINNINGS)
        learned += [
            _beginning(example, step, mirrored, rng) for step in steps[rng.random(len(steps)) < share]
        ]
    return learned


def mirror_labels(examples: Sequence[Example], labels: int) -> Array | None:
    """What each label becomes in a mirror, or None if a label keeps to one side and has no partner."""
    places: list[list[tuple[float, float, float]]] = [[] for _ in range(labels)]
    for example in examples:
        lines = _centred(example.lines)
        for label in set(example.labels.tolist()) - {-1}:
            ink = lines[example.labels == label]
            middle = ink.mean()
            places[label].append((middle.real, middle.imag, np.abs(ink - middle).mean()))
    sided = {}
    for label, seen in enumerate(map(np.array, places)):
        if len(seen) and abs(np.sign(seen[:, 0]).mean()) > 0.8 and abs(seen[:, 0].mean()) > 0.06:
            sided[label] = seen.mean(axis=0)
    pairs = sorted(
        (np.linalg.norm(sided[left] * (-1, 1, 1) - sided[right]), left, right)
        for left in sided
        for right in sided
        if sided[left][0] < 0 < sided[right][0]
    )
    mirrored = np.arange(labels)
    for unlikeness, left, right in pairs:
        if unlikeness < 0.12 and left in sided and right in sided:
            mirrored[[left, right]] = right, left
            del sided[left], sided[right]
    # Any label keeps to one side by chance, if it has only a few examples.
    return None if any(len(places[label]) >= 5 for label in sided) else mirrored


def varied(example: Example, mirrored: Array | None, stray: int, rng: np.random.Generator) -> Example:
    """A random copy. Stray marks, which belong to no part, get the label `stray`."""
    lines, labels = _copied(example, mirrored, rng)
    unfinished, shuffle, cut, strays, without_outline = rng.random(5)
    if without_outline < WITHOUT_OUTLINE and len(lines) > 3:
        kept = ~_outline(lines)
        lines, labels = lines[kept], labels[kept]
    if cut < CUT:
        lines, labels = _cut(lines, labels, rng)
    taught = np.ones(len(lines), bool)
    if shuffle < SHUFFLED:
        order = rng.permutation(len(lines))
        lines, labels = lines[order], labels[order]
    elif strays < STRAYS and len(lines) > 2:
        for _ in range(rng.integers(1, 3)):
            at = len(lines) if rng.random() < 0.6 else rng.integers(len(lines))
            lines, labels = np.insert(lines, at, _stray(lines, rng), axis=0), np.insert(labels, at, stray)
        taught = (labels == stray) | (rng.random(len(lines)) < 0.5)
    elif unfinished < UNFINISHED / (1 - SHUFFLED - STRAYS) and len(lines) > 1:
        count = rng.integers(1, len(lines))
        lines, labels, taught = lines[:count], labels[:count], rng.random(count) < SETTLED
        taught[-1] = True
    return Example(lines, labels, taught & (labels >= 0), example.source)


def _beginning(example: Example, count: int, mirrored: Array | None, rng: np.random.Generator) -> Example:
    """A copy of the first `count` strokes, to learn how the newest looks before the rest are drawn."""
    lines, labels = _copied(example, mirrored, rng)
    newest = np.arange(count) == count - 1
    return Example(lines[:count].copy(), labels[:count], newest & (labels[:count] >= 0), example.source)


def _copied(example: Example, mirrored: Array | None, rng: np.random.Generator) -> tuple[Array, Array]:
    lines, labels = _redrawn(_centred(example.lines), rng), example.labels
    if mirrored is not None and rng.random() < 0.5:
        return -lines.conj(), np.where(labels < 0, -1, mirrored[labels])
    return lines, labels


def _centred(lines: Array) -> Array:
    xy = planes(lines).reshape(2, -1)
    low, high = xy.min(axis=1), xy.max(axis=1)
    return (lines - complex(*(low + high) / 2)) / max((high - low).max(), 1e-9)


def _redrawn(lines: Array, rng: np.random.Generator) -> Array:
    """Turned, stretched and bent a little as a whole, and each stroke a little by itself."""
    noise = rng.standard_normal((4 + 3 * len(lines), 2)).view(complex)
    own = noise[4:].reshape(3, -1, 1)
    middles = lines.mean(axis=1, keepdims=True)
    offsets = lines - middles
    lines = lines + 0.04 * own[0] * offsets + 0.04 * own[1] * offsets.conj() + 0.005 * own[2]
    tilt = noise[1].real * (0.4 if noise[1].imag > 1.3 else 0.1)  # One copy in ten leans far over.
    bent = 0.08 * lines * (noise[2] * lines + noise[3] * lines.conj())
    return (lines + 0.07 * noise[0] * lines.conj() + bent) * np.exp(1j * tilt)


def _outline(lines: Array) -> Array:
    """Marks the largest stroke, if it runs around at least three others and half of them all."""
    middles = lines.mean(axis=1, keepdims=True)
    largest = np.abs(lines - middles).sum(axis=1).argmax()
    around = lines[largest] - middles
    enclosed = (np.abs(np.angle(around[:, 1:] * around[:, :-1].conj()).sum(axis=1)) > 5).sum() - 1
    return (np.arange(len(lines)) == largest) & (enclosed >= max(3, len(lines) / 2))


def _cut(lines: Array, labels: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """With the pen lifted in about half of the strokes."""
    twice = rng.random(len(lines)) < 0.5
    pieces = []
    for line, cut, at in zip(
        lines, twice, rng.integers(POINTS // 4, 3 * POINTS // 4, len(lines)), strict=True
    ):
        pieces += [line[: at + 1], line[at + rng.integers(2) :]] if cut else [line]
    return as_lines(pieces), labels.repeat(1 + twice)


def _stray(lines: Array, rng: np.random.Generator) -> Array:
    """A dot, a dash or a scribble, clear of the drawing."""
    direction = np.exp(2j * np.pi * rng.random())
    size = rng.choice([0, rng.uniform(0.005, 0.03), rng.uniform(0.03, 0.2)], p=[0.25, 0.2, 0.55])
    steps = rng.standard_normal((rng.integers(2, 25), 2)).view(complex)[:, 0]
    walk = steps.cumsum() if rng.random() < 0.5 else steps + np.arange(len(steps)) * steps[0] / 4
    walk = (walk - walk.mean()) * size / np.abs(walk - walk.mean()).max()
    clear = (lines * direction.conjugate()).real.max() + size + rng.uniform(0.1, 0.6)
    return as_lines([walk + clear * direction])[0]
