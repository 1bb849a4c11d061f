"""Learns the dictionary and the metrics that ship: `python -m training_sets.train_authorship DATA`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from scipy.ndimage import gaussian_filter1d
from sklearn.linear_model import LogisticRegression

from sketch_analyzer.authorship.alignment import Course
from sketch_analyzer.authorship.dictionary import ELEMENTS, Dictionary
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.figure import Figure
from sketch_analyzer.authorship.hand import Detail, hand_attributes
from sketch_analyzer.authorship.metric import Metric, Scatter
from sketch_analyzer.authorship.prior import SHIPPED, Prior
from sketch_analyzer.authorship.segments import features_of, segment
from sketch_analyzer.authorship.style import StyleReader
from sketch_analyzer.formats import read_sketches, write_sketches
from sketch_analyzer.ink import Array, Sketch, Stroke
from sketch_analyzer.threads import one_thread

AXES = 160
TRACED = 800  # Drawings that are also learned from as pictures, which is slow.
ALPHABETS = ("greek", "japanese")  # Korean is held out.
CHAIR_PEOPLE = 46  # The first of the 93; the others are held out.
SIGNERS = 10  # The first of the 20.
ENROLMENTS = ((5, 0), (5, 5), (10, 10))  # Genuine signatures, and forgeries.


def people_of(sketches: Sequence[Sketch], which: slice) -> list[Sketch]:
    """The sketches of these authors, counted in the order of their names."""
    chosen = set(sorted({str(each.author) for each in sketches})[which])
    return [sketch for sketch in sketches if sketch.author in chosen]


def resized(sketch: Sketch, factor: float) -> Sketch:
    """The drawing as a screen would record it at another size: whole pixels, and no event without a move."""
    strokes = []
    for stroke in sketch.strokes:
        points = (stroke.points * factor).round()
        kept = np.append(
            True, np.diff(points, axis=0).any(axis=1) | ~np.diff(stroke.points, axis=0).any(axis=1)
        )
        strokes.append(Stroke(points[kept], None if stroke.times is None else stroke.times[kept]))
    return replace(sketch, strokes=tuple(strokes))


def smoothed(sketch: Sketch) -> Sketch:
    """The drawing without the grain of whole pixels, nearer to what a stylus or a finger gives."""
    lines = (gaussian_filter1d(stroke.points, 2, axis=0, mode="nearest") for stroke in sketch.strokes)
    return replace(sketch, strokes=tuple(map(Stroke, lines)))


def traced(sketch: Sketch) -> Sketch:
    """The drawing as it comes back from a picture of it."""
    with TemporaryDirectory() as folder:
        write_sketches([sketch], path := Path(folder, "drawing.png"))
        return replace(read_sketches(path)[0], author=sketch.author, word=sketch.word)


def measure(sketches: Iterable[Sketch], dictionary: Dictionary) -> Drawings:
    sketches = list(sketches)
    return Drawings(sketches, [*map(StyleReader(dictionary).read, sketches)])


def scatter(drawings: Drawings, columns: slice) -> Scatter:
    """Over these attributes, among the drawings that have them."""
    usable = drawings.where(
        [each.enough_ink and len(each.attributes) >= columns.stop for each in drawings.styles]
    )
    return Scatter.of(
        np.array([each.attributes[columns] for each in usable.styles], dtype=float), usable.people
    )


def loosened(learned: Scatter, widths: Array) -> Scatter:
    """Without what does not carry over to other devices.

    That is most of the correlation between levels of detail, and of the little that SAR's histogram adds.
    """
    levels = np.searchsorted([ELEMENTS, *widths], np.arange(len(learned.centre)), side="right")
    kept = np.where(levels[:, None] == levels, 1, 0.2)
    noisier = np.diag(np.diag(learned.within) * 2 * (levels == 0))
    return Scatter(learned.centre, learned.within * kept + noisier, learned.between * kept)


def timing_metric(alphabets: Sequence[Drawings], first: int) -> Metric:
    """So few people are timed that we keep every axis, and trust no correlation between their means."""
    columns = slice(first, len(alphabets[0].styles[0].attributes))
    pooled = Scatter.pool([scatter(each, columns) for each in alphabets], [1] * len(alphabets))
    return Metric.learn(replace(pooled, between=np.diag(np.diag(pooled.between))), columns.stop - first)


def copy_weights(signatures: Sequence[Sketch], random: np.random.Generator) -> Array:
    """Logistic regression on a figure's clues, over enrolments of several sizes."""
    trials: list[list[tuple[Array, bool]]] = [[], []]
    for signer in sorted({str(each.author) for each in signatures}):
        own = [each for each in signatures if each.author == signer]
        kinds = [[Course.of(each) for each in own if each.extra["forged"] is kind] for kind in (False, True)]
        shuffles = [[[kind[i] for i in random.permutation(len(kind))] for kind in kinds] for _ in range(3)]
        # In the order made, the first examples are all from one sitting, as a user's will often be.
        for (genuine, forged), (real, fake) in product([kinds, *shuffles], ENROLMENTS):
            if figure := Figure.of(genuine[:real], forged[:fake]):
                for courses, truth in ((genuine[real:], True), (forged[fake:], False)):
                    trials[fake > 0] += [(figure.clues(course)[0], truth) for course in courses]
    weights = np.zeros((2, 5))
    for row, each in zip(weights, trials, strict=True):
        clues, truths = map(np.array, zip(*each, strict=True))
        model = LogisticRegression(C=10, class_weight="balanced", max_iter=1000).fit(clues[:, 1:], truths)
        row[: clues.shape[1]] = [*model.intercept_, *model.coef_[0]]
    return weights


def train(folder: Path, canvas: Sequence[Sketch]) -> Prior:
    random = np.random.default_rng(0)
    dictionary = Dictionary.learn(np.concatenate([features_of(segment(each.strokes)) for each in canvas]))
    alphabets = [read_sketches(folder / f"timed-{alphabet}.ndjson") for alphabet in ALPHABETS]
    levels = [{"segment shapes": np.empty(ELEMENTS)}, *hand_attributes(alphabets[0][0])]
    names = [[name for name, values in level.items() for _ in values] for level in levels]
    widths = np.cumsum([len(level) for level in names])[1:]

    # A smaller copy counts as its author's too, so that the size of the window is no part of a style.
    pen = measure([*canvas, *(resized(each, random.uniform(0.5, 0.85)) for each in canvas[::3])], dictionary)
    smooth = measure(map(smoothed, canvas), dictionary)
    chairs = measure(
        people_of(read_sketches(folder / "smoothed-chairs.ndjson"), slice(CHAIR_PEOPLE)), dictionary
    )
    pictures = measure(map(traced, canvas[:TRACED]), dictionary)
    sources = {
        Detail.SHAPE: [(pen.at(range(TRACED)) + pictures, 2), (smooth, 1), (chairs, 1)],
        Detail.ORDER: [(pen, 1), (smooth, 1), (chairs, 1.3)],
        Detail.SPACING: [(pen, 1), (smooth, 0.5)],
    }
    scatters = [
        Scatter.pool(
            [scatter(each, slice(widths[detail])) for each, _ in pool], [weight for _, weight in pool]
        )
        for detail, pool in sources.items()
    ]
    timing = timing_metric([measure(each, dictionary) for each in alphabets], widths[Detail.SPACING])
    metrics = (*(Metric.learn(loosened(each, widths), AXES) for each in scatters), timing)
    weights = copy_weights(people_of(read_sketches(folder / "signatures.ndjson"), slice(SIGNERS)), random)
    return Prior(dictionary, metrics, np.concatenate(names), weights)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Learn the authorship dictionary and metrics from the drawings in the folder DATA."""
    with one_thread():
        train(data / "authors", read_sketches(data / "authors/canvas.train.ndjson")).save(SHIPPED)
    click.echo(f"Wrote {SHIPPED.name}, {SHIPPED.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
