"""The bundled example of a picture with several things in it."""

from dataclasses import replace

import numpy as np

from sketch_analyzer.formats.raster import fit
from sketch_analyzer.ink import Array, Sketch, Stroke, arc_lengths
from training_sets.generator import generate
from training_sets.generator.pen import SeededPen
from training_sets.generator.shapes import arc, bow, scallops, towards

NEAT = {"hand": "neat"}
HOUSE = {"detail": "usual", "door": "yes", "window shape": "square", "smoke": "none", "approach": "none"}
SPACING = 5  # Pixels between the points that are kept, as a hand at its usual speed leaves them.
SAMPLE = 8  # ms between them.
PAUSE = 300  # ms between strokes.


def sun() -> Sketch:
    pen = SeededPen("sun", NEAT)
    pen.part("disc", 0)
    pen.loop(0, 1)
    pen.part("ray", 1)
    for angle in range(-90, 270, 45):
        pen.trace(1.3 * towards(angle), pen.about(2, 0.05) * towards(angle))
    return pen.sketch(word="sun", id="sun")


def tree() -> Sketch:
    pen = SeededPen("tree", NEAT)
    pen.part("trunk", 0)
    for side in (-1, 1):
        pen.line(bow(0.2 * side + 0.95j, 0.34 * side + 2.4j, 0.08 * side))
    pen.part("crown", 1)
    pen.trace(scallops(arc(0, 1, 0.95, 105, 465), 0.2, 8))
    return pen.sketch(word="tree", id="tree")


def scene() -> Sketch:
    """A house, a sun, a tree and two faces, each in its box (left, top, width, height) of a small canvas."""
    house = generate("house", 1, 8, NEAT | HOUSE)[0]
    happy = generate("face", 1, 5, NEAT | {"emotion": "happy", "detail": "usual"})[0]
    surprised = generate("face", 1, 2, NEAT | {"emotion": "surprised", "detail": "usual"})[0]
    things = [
        (house, (120, 10, 210, 210)),
        (sun(), (0, 0, 90, 90)),
        (tree(), (380, 50, 110, 170)),
        (happy, (70, 275, 140, 150)),
        (surprised, (300, 275, 140, 150)),
    ]
    strokes, clock = [], 0
    for thing, box in things:
        zoom, offset = fit(thing.strokes, box)
        for stroke in thing.strokes:
            points = _thinned(stroke.points * zoom + offset)
            strokes.append(Stroke(points, clock + SAMPLE * np.arange(len(points))))
            clock += SAMPLE * len(points) + PAUSE
    return replace(Sketch(strokes), id="generated-scene", extra={"generated": True})


def _thinned(points: Array) -> Array:
    _, firsts = np.unique(arc_lengths(points) // SPACING, return_index=True)
    return points[np.union1d(firsts, [len(points) - 1])].round(1)
