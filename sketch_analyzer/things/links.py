"""A graph network that gives the log-odds that two neighbouring strokes belong to one thing."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np

from sketch_analyzer.ink import Array, Stroke, arrays, resample
from sketch_analyzer.things.graph import POINTS, Graph, graph_of
from sketch_analyzer.things.network import MODELS, Layer

FILE = MODELS / "links.model"
STROKES_AT_ONCE = 200
WIDTH = 48  # Of the state of a stroke and of a pair.
ROUNDS = 3

Linear = Callable[[Any], Any]


@dataclass
class LinkNetwork:
    layers: list[Layer]


@dataclass(frozen=True)
class Links:
    """Pairs of a picture's strokes, shaped (2, pairs), and the log-odds that each is within one thing."""

    pairs: Array
    logits: Array


def links_of(pictures: Sequence[Sequence[Stroke]]) -> list[Links]:
    found = [Links(np.zeros((2, 0), int), np.zeros(0))] * len(pictures)
    by_count = defaultdict(list)
    for index, strokes in enumerate(pictures):
        if len(strokes) > 1:
            by_count[len(strokes)].append(index)
    for count, indices in by_count.items():
        at_once = STROKES_AT_ONCE // count + 1
        for batch in (indices[start : start + at_once] for start in range(0, len(indices), at_once)):
            points = resample([stroke.points for index in batch for stroke in pictures[index]], POINTS)
            graph = graph_of(points.reshape(len(batch), count, POINTS, 2))
            logits = link_logits(arrays.read(FILE, LinkNetwork).layers, graph)
            own = np.arange(count).repeat(logits.shape[2])
            for index, neighbours, scores in zip(batch, graph.neighbours % count, logits, strict=True):
                found[index] = Links(np.array([own, neighbours.ravel()]), scores.ravel())
    return found


def link_logits(layers: Sequence[Linear], graph: Graph, library: ModuleType = np) -> Any:
    """Shaped like `graph.neighbours`. Training passes torch as `library`, with its own layers.

    Each round updates a pair from its two strokes, and a stroke from its pairs and the whole picture.
    """
    of_stroke, of_pair, *rounds, hidden, output = layers
    strokes, pairs = of_stroke(graph.strokes).clip(0), of_pair(graph.pairs)

    def messages_of(own: Linear, other: Linear) -> Any:
        neighbours = other(strokes).reshape(-1, WIDTH)[graph.neighbours]
        return (pairs + own(strokes)[:, :, None] + neighbours).clip(0)

    for start in range(0, 5 * ROUNDS, 5):
        own, other, to_pair, to_stroke, to_all = rounds[start : start + 5]
        messages = messages_of(own, other)
        pairs = pairs + to_pair(messages)
        summary = library.concatenate([strokes, messages.mean(2), library.amax(messages, 2)], 2)
        strokes = strokes + (to_stroke(summary) + to_all(summary.mean(1))[:, None]).clip(0)
    return output(hidden(messages_of(*rounds[-2:])).clip(0))[..., 0]


def layer_shapes(stroke_features: int, pair_features: int) -> list[tuple[int, int]]:
    """The inputs and outputs of each layer, in the order of their use."""
    square, wide = (WIDTH, WIDTH), (3 * WIDTH, WIDTH)
    rounds = [square, square, square, wide, wide] * ROUNDS
    return [(stroke_features, WIDTH), (pair_features, WIDTH), *rounds, square, square, square, (WIDTH, 1)]
