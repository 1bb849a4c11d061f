"""Learns the dictionary and the metrics that ship: `python -m training_sets.train.authorship DATA`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

import click
import numpy as np
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression

from sketch_analyzer.authorship.alignment import Motion
from sketch_analyzer.authorship.dictionary import Dictionary
from sketch_analyzer.authorship.drawings import Drawings, number
from sketch_analyzer.authorship.hand import Detail, hand_features
from sketch_analyzer.authorship.hand.trajectory import Trajectory
from sketch_analyzer.authorship.metric import Metric, Scatter, group_means
from sketch_analyzer.authorship.prior import SHIPPED, Prior
from sketch_analyzer.authorship.segments import features_of, segment
from sketch_analyzer.authorship.signature import SignatureModel
from sketch_analyzer.authorship.style import StyleReader
from sketch_analyzer.formats import read_sketches
from sketch_analyzer.ink import Array, Sketch, arrays
from sketch_analyzer.threads import one_thread
from training_sets.augment import device_noise as noise
from training_sets.train.precision import as_float16

# How many people of a set are learned from, in the order of their names. The others are held out.
LEARNED = {"smoothed-chairs": 46, "museum": 27, "signatures": 10}
ALPHABETS = ("greek", "japanese")  # Korean is held out.
TRACED = 640  # Drawings that are also learned from as pictures, which is slow.
ENROLMENTS = ((5, 0), (5, 5), (10, 10))  # Genuine signatures, and forgeries.

# The weight of each source in each level's metric.
OWN_DEVICES = {
    Detail.SHAPE: {"pictures": 2, "smooth": 1, "chairs": 1},
    Detail.ORDER: {"pen": 1, "smooth": 1, "chairs": 1.3},
    Detail.SPACING: {"pen": 1, "smooth": 0.5},
}
SHARED_DEVICE = {
    Detail.SHAPE: {"pictures": 3, "smooth": 1, "simplified": 1, "museum": 0.5, "chairs": 0.5},
    Detail.ORDER: {"pen": 1, "smooth": 1, "simplified": 1, "museum": 0.5, "chairs": 0.5},
    Detail.SPACING: {"pen": 1, "smooth": 1, "simplified": 1, "museum": 0.5},
}
# See `Metric.learn`. A shared device is seldom like those in training, so its metric is held back more.
OWN_SETTINGS = {"size": 160, "ridge": 0.7, "least_between": 0.05}
SHARED_SETTINGS = {"size": 200, "ridge": 3.0, "least_between": 0.1}
ACROSS_LEVELS = 0.2  # The share of the correlation between levels of detail that holds on other devices.
DEVICE_KINDS = 6  # Into which the canvas people are clustered, since their devices are not recorded.
DEVICE_AXES = 8  # The most telling axes, on which they are clustered.


def people_of(sketches: Sequence[Sketch], which: slice) -> list[Sketch]:
    """The sketches of these authors, counted in the order of their names."""
    chosen = set(sorted({str(each.author) for each in sketches})[which])
    return [sketch for sketch in sketches if sketch.author in chosen]


def learned(folder: Path, name: str) -> list[Sketch]:
    """The drawings of a set that are not held out."""
    return people_of(read_sketches(folder / f"{name}.ndjson"), slice(LEARNED.get(name)))


def with_bad_clocks(sketches: Sequence[Sketch]) -> list[Sketch]:
    """Each drawing twice: as it is, and by a clock that jitters, ticks, or stalls on a busy machine."""
    random = np.random.default_rng(0)
    faults = (
        lambda each: noise.jittered(each, random.uniform(1, 6), random),
        lambda each: noise.ticked(each, random.uniform(8, 20)),
        lambda each: noise.slowed(
            noise.stalled(each, random.uniform(5, 40), random), random.uniform(0.9, 1.2)
        ),
    )
    return [*sketches, *(faults[random.integers(len(faults))](each) for each in sketches)]


def sources(folder: Path) -> Iterable[tuple[str, Iterable[Sketch]]]:
    """All that the metrics are learned from. A changed copy counts as its author's, and so as noise."""
    random = np.random.default_rng(0)
    canvas = learned(folder, "canvas.train")
    smooth = [*map(noise.smoothed, canvas)]
    yield "pen", [*canvas, *(noise.resized(each, random.uniform(0.5, 0.85)) for each in canvas[::3])]
    yield "smooth", smooth
    yield "simplified", map(noise.simplified, smooth)
    yield "pictures", [*canvas[:TRACED], *map(noise.traced, canvas[:TRACED])]
    yield "chairs", learned(folder, "smoothed-chairs")
    yield "museum", learned(folder, "museum")
    for alphabet in ALPHABETS:
        yield alphabet, with_bad_clocks(learned(folder, f"timed-{alphabet}"))


def scatter(drawings: Drawings, columns: slice, devices: Mapping[str, int] | None = None) -> Scatter:
    """Over these features, among the drawings that have them. `devices` numbers each author's."""
    usable = drawings.where(
        [each.enough_ink and len(each.features) >= columns.stop for each in drawings.styles]
    )
    rows = np.array([each.features[columns] for each in usable.styles], dtype=float)
    kinds = devices and number([str(devices.get(name)) for name in sorted(set(usable.authors))])
    return Scatter.of(rows, usable.people, kinds)


def level_metrics(
    measured: Mapping[str, Drawings],
    pools: Mapping[Detail, Mapping[str, float]],
    settings: Mapping[str, float],
    widths: Array,
    devices: Mapping[str, int] | None = None,
) -> list[Metric]:
    """A metric for each level of `pools`. `widths` counts the features up to each level."""
    metrics = []
    for detail, pool in pools.items():
        scatters = [scatter(measured[name], slice(widths[detail]), devices) for name in pool]
        pooled = Scatter.pool(scatters, [*pool.values()])
        levels = np.searchsorted(widths, np.arange(widths[detail]), side="right")
        kept = np.where(levels[:, None] == levels, 1, ACROSS_LEVELS)
        metric = Metric.learn(Scatter(pooled.centre, pooled.within * kept, pooled.between * kept), **settings)
        metrics.append(replace(metric, axes=as_float16(metric.axes)))
    return metrics


def device_kinds(pen: Drawings, metric: Metric) -> dict[str, int]:
    """For each author, a cluster of people whose samples are alike, as they are from one kind of device."""
    pen = pen.where([each.detail >= Detail.SPACING for each in pen.styles])
    embeddings = metric.embed([each.features for each in pen.styles], metric.centre)[:, -DEVICE_AXES:]
    kinds = KMeans(DEVICE_KINDS, n_init=5, random_state=0).fit_predict(group_means(embeddings, pen.people)[0])
    return dict(zip(sorted(set(pen.authors)), kinds.tolist(), strict=True))


def timing_metric(alphabets: Sequence[Drawings], first: int) -> Metric:
    """So few people are timed that we keep every axis, and trust no correlation between their means."""
    columns = slice(first, max(len(each.features) for each in alphabets[0].styles))
    pooled = Scatter.pool([scatter(each, columns) for each in alphabets], [1] * len(alphabets))
    diagonal = replace(pooled, between=np.diag(np.diag(pooled.between)))
    return Metric.learn(diagonal, **OWN_SETTINGS | {"size": columns.stop - first})


def signature_weights(signatures: Sequence[Sketch]) -> Array:
    """Logistic regression on a signature's features, over enrolments of several sizes."""
    random = np.random.default_rng(0)
    examples: list[list[tuple[Array, bool]]] = [[], []]
    for signer in sorted({str(each.author) for each in signatures}):
        own = [each for each in signatures if each.author == signer]
        kinds = [[Motion.of(each) for each in own if each.extra["forged"] is kind] for kind in (False, True)]
        shuffles = [[[kind[i] for i in random.permutation(len(kind))] for kind in kinds] for _ in range(3)]
        # In the order made, the first examples are all from one session, as a user's will often be.
        for (genuine, forged), (real, fake) in product([kinds, *shuffles], ENROLMENTS):
            if model := SignatureModel.of(genuine[:real], forged[:fake]):
                for motions, truth in ((genuine[real:], True), (forged[fake:], False)):
                    examples[fake > 0] += [(model.features(motion)[0], truth) for motion in motions]
    weights = np.zeros((2, 5))
    for row, each in zip(weights, examples, strict=True):
        features, truths = map(np.array, zip(*each, strict=True))
        fitted = LogisticRegression(C=10, class_weight="balanced", max_iter=1000).fit(features[:, 1:], truths)
        row[: features.shape[1]] = [*fitted.intercept_, *fitted.coef_[0]]
    return weights


def measure(folder: Path) -> tuple[Dictionary, dict[str, Drawings]]:
    """The dictionary, and the drawings of each source, measured with it."""
    canvas = learned(folder, "canvas.train")
    dictionary = Dictionary.learn(np.concatenate([features_of(segment(each.strokes)) for each in canvas]))
    measured = {}
    for name, sketches in sources(folder):
        sketches = list(sketches)
        measured[name] = Drawings(sketches, [*map(StyleReader(dictionary).read, sketches)])
    return dictionary, measured


def learn(dictionary: Dictionary, measured: Mapping[str, Drawings], weights: Array) -> Prior:
    """All that ships, given the measured drawings and the signatures' `weights`."""
    timed = measured[ALPHABETS[0]].sketches[0]
    levels = hand_features(timed, Trajectory(timed.strokes))
    names = [[name for name, values in level.items() for _ in values] for level in levels]
    widths = np.cumsum([len(level) for level in names])
    own = level_metrics(measured, OWN_DEVICES, OWN_SETTINGS, widths)
    devices = device_kinds(measured["pen"], own[Detail.SPACING])
    shared = level_metrics(measured, SHARED_DEVICE, SHARED_SETTINGS, widths, devices)
    timing = timing_metric([measured[name] for name in ALPHABETS], widths[Detail.SPACING])
    return Prior(dictionary, own, shared, timing, [name for level in names for name in level], weights)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Learn the authorship dictionary and metrics from the drawings in the folder DATA."""
    folder = data / "authors"
    with one_thread():
        prior = learn(*measure(folder), signature_weights(learned(folder, "signatures")))
    SHIPPED.write_bytes(arrays.encode(prior))
    click.echo(f"Wrote {SHIPPED.name}, {SHIPPED.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
