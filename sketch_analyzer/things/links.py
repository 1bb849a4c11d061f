"""A graph network that gives the log-odds that two neighbouring strokes belong to one thing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np

from sketch_analyzer.things.graph import Graph
from sketch_analyzer.things.network import Layer

WIDTH = 48  # Of the state of a stroke and of a pair.
ROUNDS = 3

Linear = Callable[[Any], Any]


@dataclass
class LinkNetwork:
    layers: list[Layer]


def link_logits(layers: Sequence[Linear], graph: Graph, arrays: ModuleType = np) -> Any:
    """Shaped like `graph.neighbours`. Training passes torch as `arrays`, with its own layers.

    In each round a pair hears from its two strokes, and a stroke from its pairs and from the whole picture.
    """
    of_stroke, of_pair, *rounds, hidden, output = layers
    strokes, pairs = of_stroke(graph.strokes).clip(0), of_pair(graph.pairs)

    def heard(own: Linear, other: Linear) -> Any:
        told = other(strokes).reshape(-1, WIDTH)[graph.neighbours]
        return (pairs + own(strokes)[:, :, None] + told).clip(0)

    for start in range(0, 5 * ROUNDS, 5):
        own, other, to_pair, to_stroke, to_all = rounds[start : start + 5]
        messages = heard(own, other)
        pairs = pairs + to_pair(messages)
        summary = arrays.concatenate([strokes, messages.mean(2), arrays.amax(messages, 2)], 2)
        strokes = strokes + (to_stroke(summary) + to_all(summary.mean(1))[:, None]).clip(0)
    return output(hidden(heard(*rounds[-2:])).clip(0))[..., 0]


def layer_shapes(stroke_features: int, pair_features: int) -> list[tuple[int, int]]:
    """The inputs and outputs of each layer, in the order of their use."""
    square, wide = (WIDTH, WIDTH), (3 * WIDTH, WIDTH)
    rounds = [square, square, square, wide, wide] * ROUNDS
    return [(stroke_features, WIDTH), (pair_features, WIDTH), *rounds, square, square, square, (WIDTH, 1)]
