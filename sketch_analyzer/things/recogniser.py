"""Naming a thing: as one of the subjects that come with the program, or as one that was taught."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array, Stroke, arrays
from sketch_analyzer.things.maps import Lines, as_lines, ink_maps
from sketch_analyzer.things.names import NOTHING, WRITING, subject_of
from sketch_analyzer.things.network import MODELS, ConvolutionalNetwork, Layer, softmax

FILE = MODELS / "recogniser.model"
WHOLE, FRAGMENT, SEVERAL = range(3)  # The columns of `wholeness`.
DRAWINGS_AT_ONCE = 8  # Their arrays then fit in the processor's cache.

SCENE_SIZES = (3, 5)  # Things. Between these, the priors pass from a lone drawing's to a scene's.
SCENE_TEMPERATURE = 1.35  # Things in scenes are drawn small, and often are of no known subject.

PLAIN_ABOVE = 0.85  # The probability from which the mirror image would change nothing.

MOST_EXAMPLES = 40  # Of a taught subject, for its prototype.
UNFINISHED = (0.5, 0.75)  # The shares of an example's strokes that its unfinished copies have.
SAME_KIND_ABOVE = 0.5  # A taught subject replaces one that gets this mean probability on its examples.
SHARPNESS = 25.0  # Log-odds for each unit of cosine similarity.
TAUGHT_BONUS = 0.19  # In cosine similarity. A few examples show little of a subject's variety.


@dataclass
class RecogniserModel:
    network: ConvolutionalNetwork
    alone: np.ndarray  # Added to the logits of a thing that is drawn alone,
    in_scene: np.ndarray  # and to those of one among others.
    whitening: Layer  # Of features, so that a subject's drawings vary alike in every direction.
    centres: Layer  # From an embedding to its cosine similarity with each subject's mean.


@dataclass
class Prototype:
    """What the recogniser needs in order to find a taught subject."""

    centres: np.ndarray  # The mean embeddings of its examples, finished and unfinished: (2, dimensions).
    kinds: list[str]  # The known subjects that it replaces.


def model() -> RecogniserModel:
    return arrays.read(FILE, RecogniserModel)


def known_subjects() -> list[str]:
    """Every subject that the recogniser knows without being taught."""
    return [name for name in model().network.names if name not in (WRITING, NOTHING)]


def features(things: Sequence[Sequence[Stroke]]) -> Array:
    """The network's last hidden layer for each group of strokes, shaped (things, 512)."""
    return features_of(model().network, [as_lines(strokes) for strokes in things])


def with_mirror_images(things: Sequence[Sequence[Stroke]], rows: Array) -> Array:
    """The things' features, averaged with those of their mirror images where the subject is in doubt."""
    doubtful = np.flatnonzero(
        softmax(model().network.subjects(rows) + model().alone).max(axis=1) < PLAIN_ABOVE
    )
    rows, mirrored = rows.copy(), [_mirrored(as_lines(things[index])) for index in doubtful.tolist()]
    rows[doubtful] += features_of(model().network, mirrored)
    rows[doubtful] /= 2
    return rows


def _mirrored(lines: Lines) -> Lines:
    return [-line.conj() for line in lines]


def features_of(network: ConvolutionalNetwork, drawings: Sequence[Lines]) -> Array:
    batches = (
        drawings[start : start + DRAWINGS_AT_ONCE] for start in range(0, len(drawings), DRAWINGS_AT_ONCE)
    )
    none = np.zeros((0, len(network.hidden.bias)), np.float32)
    return np.concatenate([none, *(network.features(ink_maps(batch)) for batch in batches)])


def prototype_of(examples: Sequence[Sequence[Stroke]], base: str | None = None) -> Prototype:
    """From drawings of one thing each. A subject that builds on a `base` replaces it."""
    drawings = [as_lines(strokes) for strokes in examples[:: len(examples) // MOST_EXAMPLES + 1]]
    mirrored = [_mirrored(lines) for lines in drawings]
    unfinished = [
        lines[: max(round(len(lines) * UNFINISHED[index % 2]), 2)] for index, lines in enumerate(drawings)
    ]
    whole, begun = (features_of(model().network, each) for each in (drawings + mirrored, unfinished))
    mean_probabilities = softmax(model().network.subjects(whole) + model().alone).mean(axis=0)
    kinds = [model().network.names[index] for index in np.flatnonzero(mean_probabilities > SAME_KIND_ABOVE)]
    centres = unit(
        np.array([_embedded(each).mean(axis=0) for each in (whole, np.vstack([whole, begun, begun]))])
    )
    return Prototype(centres, [base] if base else kinds)


def known_prototype(subject: str) -> Prototype:
    """For a known subject that goes by another name."""
    return Prototype(
        model().centres.weights.T[[model().network.names.index(subject)]].astype(np.float32), [subject]
    )


class Recogniser:
    """`names` are the known subjects, writing and nothing; then the `taught` ones that have other names.

    A taught subject competes with the means of all the others, and wins over one of its name or kind.
    """

    def __init__(self, taught: Mapping[str, Prototype] | None = None) -> None:
        self.taught = dict(taught or {})
        known = model().network.names
        self.names = list(dict.fromkeys([*known, *self.taught]))
        self._alike: dict[str, list[str]] = {}
        self._places = [self.names.index(name) for name in self.taught]
        self._replaces = np.array(
            [np.isin(known, [subject_of(name), *each.kinds]) for name, each in self.taught.items()]
        )

    def probabilities(self, features: Array, among: int | Sequence[int] = 1) -> Array:
        """Shaped (things, names), given how many things there are in the picture of each."""
        logits, alone = model().network.subjects(features), model().alone
        logits += alone
        if (share := np.interp(among, SCENE_SIZES, (0, 1)).reshape(-1, 1)).any():
            # Most things in a scene are finished, so a box there is not taken for the start of a house.
            in_scene = model().in_scene - alone * wholeness(features)[:, FRAGMENT, None]
            logits = (logits + share * (in_scene - alone)) / (1 + share * (SCENE_TEMPERATURE - 1))
        known = softmax(logits)
        if not self.taught:
            return known
        embedded, replaced = _embedded(features), self._replaces.any(axis=0)
        own = np.transpose([(embedded @ each.centres.T).max(axis=1) for each in self.taught.values()])
        rivals = np.where(replaced, -1, model().centres(embedded))
        shares = softmax(SHARPNESS * np.hstack([own + TAUGHT_BONUS, rivals]))[:, : own.shape[1]]
        known *= 1 - shares.sum(axis=1, keepdims=True)
        # What a replaced subject would get goes to the likeliest of those that replace it.
        portions = softmax(np.where(self._replaces[:, replaced].T, SHARPNESS * own[:, None], -np.inf))
        shares += (known[:, replaced, None] * portions).sum(axis=1)
        probabilities = np.zeros((len(features), len(self.names)))
        probabilities[:, : known.shape[1]] = known * ~replaced
        probabilities[:, self._places] = shares
        return probabilities

    def most_like(self, name: str, count: int) -> list[str]:
        """The known subjects whose drawings are most like those of this one. None, if it is unknown too."""
        if name not in self._alike and name in self.names:
            centre = (self.taught.get(name) or known_prototype(name)).centres[0]
            ranked = (self.names[index] for index in np.argsort(-model().centres(centre)))
            self._alike[name] = [other for other in ranked if other not in (name, WRITING, NOTHING)]
        return self._alike.get(name, [])[:count]


def wholeness(features: Array) -> Array:
    """The probabilities that the ink is one whole thing, a fragment of one, and several: (things, 3)."""
    return softmax(model().network.extents(features))


def unit(rows: Array) -> Array:
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)


def _embedded(features: Array) -> Array:
    return unit(model().whitening(features))
