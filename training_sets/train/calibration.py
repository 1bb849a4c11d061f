"""Readies a trained network for use: calibrates it, and gives it priors and each subject's mean."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from sketch_analyzer.labelling import BUNDLED
from sketch_analyzer.things.names import NOTHING, WRITING
from sketch_analyzer.things.network import ConvolutionalNetwork, Layer
from sketch_analyzer.things.recogniser import RecogniserModel, features_of, unit
from training_sets.augment.lone_drawings import Drawing
from training_sets.train.precision import as_float16

# Log-odds added for what this program's users draw most, and for the subjects whose parts it names.
FAVOURED = dict.fromkeys(BUNDLED, 0.5) | {"face": 1.5, "house": 2.8, "car": 2.5}
SCENE_FLOOR = 1  # Added to each subject's count in real scenes, to give its prior there.
NON_THINGS = 60  # The count taken for writing, and for nothing known, which the real scenes do not mark.
EXAMPLES = 60  # Of each subject, for its mean.
DIMENSIONS = 256
SHRINKAGE = 0.3  # Of the mean variance, added to that in every direction.


def calibrated(
    network: ConvolutionalNetwork, drawings: Sequence[Drawing], in_scenes: Counter[str]
) -> RecogniserModel:
    """`in_scenes` counts how often people put each subject in a scene."""
    held_out = [drawing for drawing in drawings if drawing.held_out and drawing.source == "things"]
    features, subjects = _measured(network, held_out)
    logits = network.subjects(features)
    sharpness = minimize_scalar(
        lambda factor: -log_softmax(logits * factor, axis=1)[np.arange(len(logits)), subjects].mean(),
        (0.5, 2),
    ).x
    layer = network.subjects
    network = replace(network, subjects=_layer(layer.weights * sharpness, layer.bias * sharpness))
    alone = np.array([FAVOURED.get(name, 0) for name in network.names], np.float32)
    in_scenes = in_scenes + Counter(dict.fromkeys((WRITING, NOTHING), NON_THINGS))
    counts = np.array([in_scenes[name] for name in network.names], np.float32)
    in_scene = np.log(counts + SCENE_FLOOR)
    return RecogniserModel(network, alone, in_scene, *_embedding(network, drawings))


def _embedding(network: ConvolutionalNetwork, drawings: Sequence[Drawing]) -> tuple[Layer, Layer]:
    """Linear discriminant analysis of the features, and the subjects' means after it."""
    seen = Counter[str]()
    some = []
    for index in np.random.default_rng(0).permutation(len(drawings)):
        seen[drawings[index].subject] += 1
        if seen[drawings[index].subject] <= EXAMPLES and not drawings[index].held_out:
            some.append(drawings[index])
    features, subjects = _measured(network, some)
    means = np.array([features[subjects == index].mean(axis=0) for index in range(len(network.names))])
    variances, axes = np.linalg.eigh(np.cov((features - means[subjects]).T))
    whitening, middle = axes / np.sqrt(variances + SHRINKAGE * variances.mean()), means.mean(axis=0)
    whitening = whitening @ np.linalg.svd((means - middle) @ whitening)[2][:DIMENSIONS].T
    centres = unit((means - middle) @ whitening)
    return _layer(whitening, -middle @ whitening), _layer(centres.T, np.zeros(len(means)))


def _measured(network: ConvolutionalNetwork, drawings: Sequence[Drawing]) -> tuple[np.ndarray, np.ndarray]:
    subjects = np.array([network.names.index(drawing.subject) for drawing in drawings])
    return features_of(network, [drawing.lines for drawing in drawings]), subjects


def _layer(weights: np.ndarray, bias: np.ndarray) -> Layer:
    return Layer(as_float16(weights), bias.astype(np.float32))
