"""Labelled faces made to measure. The eyes are 100 apart, and y is downward."""

import numpy as np

from sketch_analyzer import Sketch
from sketch_analyzer.expression import read_labelled, templates_with
from sketch_analyzer.labelling import Labelling


def curve(width, depth):
    across = np.linspace(-1, 1, 21)
    return across * width / 2 + 1j * depth * (0.5 - across**2)


def ring(width, height):
    turn = np.linspace(0, 2 * np.pi, 33) - np.pi / 2
    return width / 2 * np.cos(turn) + 0.5j * height * np.sin(turn)


def brow(degrees=0, height=36, arch=5):
    """The brow on the viewer's right. A positive angle lowers its inner end."""
    return [curve(44, -arch) * np.exp(-1j * np.radians(degrees)) - 1j * height]


EYE = [ring(38, 34), ring(8, 8)]
SHUT = [curve(38, 10)]
SMILE = [curve(110, 35)]
FROWN = [curve(100, -32)]


def face(mouth=SMILE, eyes=(EYE, EYE), brows=([], []), roll=0, head=True, shift=0, marks=()):
    """Each pair is the viewer's left, then right. The features are moved by `shift` within the head."""
    parts = [("head", [ring(250, 270) - shift] * head), ("other", marks)]
    parts += [("left eye", [line - 50 - 22j for line in eyes[0]])]
    parts += [("right eye", [line + 50 - 22j for line in eyes[1]])]
    parts += [("left eyebrow", [-line.conj() - 50 - 22j for line in brows[0]])]
    parts += [("right eyebrow", [line + 50 - 22j for line in brows[1]])]
    parts += [("mouth", [line + 65j for line in mouth])]
    lines = [line * np.exp(1j * np.radians(roll)) + 300 + 300j for _, lines in parts for line in lines]
    return Sketch([np.c_[z.real, z.imag] for z in lines], [label for label, lines in parts for _ in lines])


def read(sketch, templates=None):
    """The expression under the sketch's own labels, with no labeller to blame."""
    labelling = Labelling("face", sketch.labels, [1.0] * len(sketch.labels), [])
    return read_labelled(sketch, labelling, templates or templates_with())
