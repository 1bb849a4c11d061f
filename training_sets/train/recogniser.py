"""Trains the recogniser's convolutional network."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy
from torch.nn.utils import fuse_conv_bn_eval, fuse_linear_bn_eval

from sketch_analyzer.things.maps import CHANNELS, Lines, ink_maps
from sketch_analyzer.things.names import NOTHING, WRITING
from sketch_analyzer.things.network import Convolution, ConvolutionalNetwork, Layer
from training_sets.augment.changes import fitted, varied
from training_sets.augment.lone_drawings import Drawing
from training_sets.train.optimiser import Optimiser
from training_sets.train.precision import as_float16

EPOCHS = 16
BATCH = 512
RATE, DECAY, DROPOUT, SMOOTHING = 5e-3, 0.15, 0.2, 0.05
FIRST_WIDTH, FEATURES = 32, 512
WIDTHS = ((64, True), (96, False), (128, True), (192, False), (256, True))  # Channels, and whether it pools.

REPEATS = {"parts": 3, "canvas": 1.3, "spg": 0.6, "generated": 0.8, "writing": 0.8}  # In an epoch, by source.
UNFINISHED = {"face": 0.5, "house": 1.0, "car": 0.8}  # Unfinished copies for each finished one.
OTHERS_UNFINISHED, FRAGMENTS, JUMBLES = 0.04, 0.04, 0.06  # Likewise.
WHOLE, FRAGMENT, JUMBLE = range(3)  # The extents, which are the last three outputs.
CUT_SHORT, PART_ONLY, WITH_ANOTHER = 1, 2, 3  # The kinds of example, beside 0 for a finished drawing.
EXTENT_WEIGHT = 0.5  # Of that answer's loss, beside the subject's.
UNKNOWN = -100  # A target that torch's loss passes over.


class _Network(nn.Module):
    def __init__(self, subjects: int) -> None:
        super().__init__()
        blocks, width = [_block(nn.Conv2d(CHANNELS, FIRST_WIDTH, 4, 2, 1, bias=False), False)], FIRST_WIDTH
        for wider, pools in WIDTHS:
            blocks.append(_block(nn.Conv2d(width, wider, 3, 1, 1, bias=False), pools))
            width = wider
        self.blocks = nn.Sequential(*blocks)
        self.hidden = nn.Sequential(
            nn.Linear(4 * width, FEATURES, bias=False),
            nn.BatchNorm1d(FEATURES),
            nn.ReLU(),
            nn.Dropout(DROPOUT),
        )
        self.outputs = nn.Linear(FEATURES, subjects + 3)

    def forward(self, maps: torch.Tensor) -> torch.Tensor:
        return self.outputs(self.hidden(self.blocks(maps.movedim(3, 1)).movedim(1, 3).flatten(1)))


def _block(convolution: nn.Conv2d, pools: bool) -> nn.Sequential:
    pool, normalise = [nn.MaxPool2d(2)] if pools else [], nn.BatchNorm2d(convolution.out_channels)
    normalise.weight.requires_grad = False  # While it is positive, it can be folded in ahead of the pooling.
    return nn.Sequential(convolution, *pool, normalise, nn.ReLU(inplace=True))


def train(drawings: Sequence[Drawing]) -> ConvolutionalNetwork:
    """The network, not yet calibrated."""
    rng, _ = np.random.default_rng(0), torch.manual_seed(0)
    names = [*sorted({drawing.subject for drawing in drawings} - {WRITING, NOTHING}), WRITING, NOTHING]
    number = {name: index for index, name in enumerate(names)} | {None: UNKNOWN}
    network = _Network(len(names)).to(memory_format=torch.channels_last)
    optimiser = Optimiser(network, network.outputs, RATE, DECAY)
    for epoch in range(EPOCHS):
        plan = _plan(drawings, rng)
        batches = plan[: len(plan) // BATCH * BATCH].reshape(-1, BATCH, 2)
        for step, batch in enumerate(batches):
            inks, subjects, extents = zip(*(_example(drawings, *row, rng) for row in batch), strict=True)
            with torch.autocast("cpu", torch.bfloat16):
                scores = network.train()(torch.from_numpy(ink_maps(inks))).float()
            targets = torch.tensor([number[subject] for subject in subjects])
            loss = cross_entropy(scores[:, :-3], targets, label_smoothing=SMOOTHING)
            loss += EXTENT_WEIGHT * cross_entropy(scores[:, -3:], torch.tensor(extents))
            optimiser.step(loss, (epoch + step / len(batches)) / EPOCHS)
        print(f"epoch {epoch + 1} of {EPOCHS}: loss {loss.item():.2f}", flush=True)
    return _exported(network.eval(), names)


def _plan(drawings: Sequence[Drawing], rng: np.random.Generator) -> np.ndarray:
    """An epoch's examples in random order: each one's kind, and its drawing's index."""
    repeats = np.array([REPEATS.get(drawing.source, 1) for drawing in drawings])
    unfinished = np.array([UNFINISHED.get(drawing.subject, OTHERS_UNFINISHED) for drawing in drawings])
    shares = repeats * np.array(np.broadcast_arrays(1, unfinished, FRAGMENTS, JUMBLES))
    counts = (shares + rng.random(shares.shape)).astype(int)
    return rng.permutation(np.indices(shares.shape).reshape(2, -1).T.repeat(counts.ravel(), axis=0))


def _example(
    drawings: Sequence[Drawing], kind: int, index: int, rng: np.random.Generator
) -> tuple[Lines, str | None, int]:
    """Finished, unfinished, a fragment or a jumble; with its subject, if it has one, and its extent."""
    subject = drawings[index].subject
    lines = varied(drawings[index].lines, rng, may_mirror=subject != WRITING)
    count = len(lines)
    if kind == CUT_SHORT and count > 2:
        return lines[: rng.integers(max(2, round(count * 0.35)), count)], subject, FRAGMENT
    if kind == PART_ONLY and count > 1:
        middles = np.array([line.mean() for line in lines])
        nearest = np.abs(middles - rng.choice(middles)).argsort()[: rng.integers(1, count)]
        return [lines[index] for index in nearest], None, FRAGMENT
    if kind == WITH_ANOTHER:
        size = rng.uniform(0.25, 1)
        place = np.exp(2j * np.pi * rng.choice([0, 0.5, rng.random(), rng.random()])) * (1 + size) / 2
        place *= rng.uniform(0.3, 1.3)
        second = fitted(varied(drawings[rng.integers(len(drawings))].lines, rng), size)
        return (
            [*fitted(lines, 1), *(line + place for line in second)],
            NOTHING if size > 0.85 else None,
            JUMBLE,
        )
    return lines, subject, WHOLE


def _exported(network: _Network, names: list[str]) -> ConvolutionalNetwork:
    convolutions = []
    for block in network.blocks:
        fused = fuse_conv_bn_eval(block[0], block[-2])
        layer = exported(fused.weight.movedim(1, 3).flatten(1), fused.bias)
        convolutions.append(Convolution(layer, fused.kernel_size[0], fused.stride[0], pools=len(block) == 4))
    hidden, outputs = fuse_linear_bn_eval(*network.hidden[:2]), network.outputs
    return ConvolutionalNetwork(
        names,
        convolutions,
        exported(hidden.weight, hidden.bias),
        exported(outputs.weight[:-3], outputs.bias[:-3]),
        exported(outputs.weight[-3:], outputs.bias[-3:]),
    )


def exported(weights: torch.Tensor, bias: torch.Tensor) -> Layer:
    """A layer of torch's as it ships."""
    return Layer(as_float16(weights.detach().numpy().T), bias.detach().numpy().copy())
