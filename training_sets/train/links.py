"""Trains the network that links strokes into things, on generated scenes."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from sketch_analyzer.ink import resample
from sketch_analyzer.things.graph import PAIR_FEATURES, POINTS, STROKE_FEATURES, Graph, graph_of
from sketch_analyzer.things.links import LinkNetwork, layer_shapes, link_logits
from training_sets.augment.scenes import Composer
from training_sets.train.optimiser import Optimiser
from training_sets.train.recogniser import exported

STEPS = 7000
BATCHES = 4  # In a step. Each has scenes of one number of strokes.
STROKES = 160  # In a batch.
RATE, DECAY = 8e-3, 0.02


def train(composer: Composer) -> LinkNetwork:
    """The network, learned from as many new scenes as it takes."""
    torch.manual_seed(0)
    layers = nn.ModuleList(nn.Linear(*shape) for shape in layer_shapes(STROKE_FEATURES, PAIR_FEATURES))
    optimiser, batches = Optimiser(layers, layers[-1], RATE, DECAY), _batches(composer)
    for step in range(STEPS):
        optimiser.step(sum(_loss(layers, *next(batches)) for _ in range(BATCHES)), step / STEPS)
    return LinkNetwork([exported(layer.weight, layer.bias) for layer in layers])


def _loss(layers: nn.ModuleList, points: np.ndarray, owners: np.ndarray) -> torch.Tensor:
    graph = graph_of(points)
    same = owners[..., None] == owners.ravel()[graph.neighbours]
    tensors = Graph(*map(torch.from_numpy, (graph.strokes, graph.neighbours, graph.pairs)))
    with torch.autocast("cpu", torch.bfloat16):
        logits = link_logits(list(layers), tensors, torch).float()
    losses = binary_cross_entropy_with_logits(logits, torch.from_numpy(same).float(), reduction="none")
    # Otherwise things of many strokes would outweigh the rest.
    sizes = (owners[:, None] == owners[:, :, None]).sum(axis=2)
    return (losses.mean(2) * torch.from_numpy(sizes**-0.5).float()).sum() / STROKES


def _batches(composer: Composer) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    waiting = defaultdict(list)
    while True:
        lines, owners = composer.scene()
        if len(lines) < 2:
            continue
        points = resample([np.column_stack([line.real, line.imag]) for line in lines], POINTS)
        # Composing takes as long as learning, so a scene serves twice: as it is, and mirrored.
        for copy in (points, points * [-1, 1]):
            order = composer.order(owners)
            waiting[len(lines)].append((copy[order], owners[order]))
        if len(waiting[len(lines)]) * len(lines) >= STROKES:
            yield tuple(map(np.array, zip(*waiting.pop(len(lines)), strict=True)))
