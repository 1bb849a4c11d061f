"""The recogniser's convolutional network, run with numpy."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import as_strided

from sketch_analyzer.ink import Array

MODELS = Path(__file__).with_name("models")


@dataclass
class Layer:
    """A linear map of the last axis. `weights` is shaped (inputs, outputs), and stored in half precision."""

    weights: np.ndarray
    bias: np.ndarray

    @cached_property
    def _single(self) -> Array:
        return self.weights.astype(np.float32)

    def __call__(self, inputs: Array) -> Array:
        outputs = inputs.reshape(-1, len(self.weights)) @ self._single
        outputs += self.bias
        return outputs.reshape(*inputs.shape[:-1], len(self.bias))


@dataclass
class Convolution:
    """Over maps shaped (drawings, rows, columns, channels), padded by one cell; then pooling and ReLU."""

    layer: Layer
    size: int
    stride: int
    pools: bool

    def __call__(self, maps: Array) -> Array:
        count, side, _, channels = maps.shape
        padded = np.zeros((count, side + 2, side + 2, channels), np.float32)
        padded[:, 1:-1, 1:-1] = maps
        side //= self.stride
        drawing, row, column, channel = padded.strides
        windows = as_strided(
            padded,
            (count, side, side, self.size, self.size * channels),
            (drawing, row * self.stride, column * self.stride, row, channel),
        )
        maps = self.layer(windows.reshape(count, side, side, -1))
        if self.pools:
            maps = np.maximum(maps[:, ::2], maps[:, 1::2])
            maps = np.maximum(maps[:, :, ::2], maps[:, :, 1::2])
        return relu(maps)


@dataclass
class ConvolutionalNetwork:
    """From ink maps to features, and from those to logits."""

    names: list[str]
    convolutions: list[Convolution]
    hidden: Layer
    subjects: Layer  # A logit for each of `names`.
    extents: Layer  # Logits for one whole thing, a fragment of one, and several things.

    def features(self, maps: Array) -> Array:
        for convolution in self.convolutions:
            maps = convolution(maps)
        return relu(self.hidden(maps.reshape(len(maps), -1)))


def relu(values: Array) -> Array:
    """In place."""
    return np.maximum(values, 0, out=values)


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)
