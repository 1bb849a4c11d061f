"""Tells three generated hands apart, and catches a forged signature: `python -m demos.authorship [OUT]`.

With OUT, it also writes their drawings to that file, to try the commands on.
"""

import sys
from dataclasses import dataclass

import numpy as np

from sketch_analyzer import AuthorRecognizer, Sketch, Stroke, Verifier, write_sketches
from sketch_analyzer.ink import arc_lengths
from sketch_analyzer.wording import probability
from training_sets.generator import generate


@dataclass(frozen=True)
class MouseStyle:
    """A made-up way of moving a mouse, which can redraw any sketch."""

    name: str
    speed: float  # Pixels a sample.
    beat: float  # Milliseconds a sample.
    tremor: float  # Pixels.
    backwards: bool = False

    def redraw(self, sketch: Sketch, seed: int = 0) -> Sketch:
        random = np.random.default_rng(seed)
        strokes, clock = [], 0.0
        for stroke in sketch.strokes:
            line = stroke.points[::-1] if self.backwards else stroke.points
            along = arc_lengths(line)
            phase = np.linspace(0, np.pi, int(along[-1] / self.speed * random.uniform(0.9, 1.1)) + 3)
            places = along[-1] * (1 - np.cos(phase)) / 2  # Slow at both ends.
            points = np.column_stack([np.interp(places, along, axis) for axis in line.T])
            times = clock + self.beat * np.arange(len(points))
            strokes.append(Stroke((points + random.normal(0, self.tremor, points.shape)).round(), times))
            clock = times[-1] + 30 * self.beat
        return Sketch(strokes, author=self.name, word=sketch.word)

    def draw(self, *subjects: str, seed: int = 0) -> list[Sketch]:
        return [self.redraw(generate(subject, 1, seed)[0], seed) for subject in subjects]


HANDS = (
    MouseStyle("Author A", 4, 8, 0.1),
    MouseStyle("Author B", 12, 16, 0.1, True),
    MouseStyle("Author C", 6, 12, 1.0),
)
STRANGER = MouseStyle("Author D", 1.2, 3, 0.3, True)


def signature() -> Sketch:
    """A row of uneven loops."""
    turn = np.linspace(0, 9 * np.pi, 400)
    height = 60 + 35 * np.sin(turn / 3)
    return Sketch([np.column_stack([14 * turn + 35 * np.sin(turn), height * np.cos(turn)])])


def class_drawings() -> list[Sketch]:
    """A house, a fish and a car by each hand."""
    return [each for seed, hand in enumerate(HANDS) for each in hand.draw("house", "fish", "car", seed=seed)]


def main(out: str | None = None) -> None:
    enrolled = class_drawings()
    if out:
        write_sketches(enrolled, out)
    recognizer = AuthorRecognizer().fit(enrolled)
    print("Three generated hands each enrolled a house, a fish and a car.")
    for hand in (*HANDS, STRANGER):
        found = recognizer.identify(hand.draw("face", seed=9)[0])
        share = found.ranking[0][1] if found.author else found.someone_new
        print(f"  A face by {hand.name}: {found.author or 'someone new'}, {probability(share)}")

    signer = MouseStyle("Author A", 8, 10, 0.2)
    verifier = Verifier().fit(signer.redraw(signature(), seed) for seed in range(5))
    print("Author A signed five times.")
    for what, hand in (
        ("A sixth signature", signer),
        ("A slow, careful copy", MouseStyle("Author B", 2.5, 10, 0.5)),
    ):
        print(f"  {what}: {verifier.verify(hand.redraw(signature(), 5)).headline}")


if __name__ == "__main__":
    main(*sys.argv[1:])
