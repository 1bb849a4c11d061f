"""Muon for weight matrices and AdamW for the rest, which learn in fewer passes than AdamW alone."""

import torch
from torch import nn

WARM_UP = 0.02  # The share of the training in which the rate rises.


class Optimiser:
    """`outputs` are the last layers, which Muon does not suit."""

    def __init__(self, network: nn.Module, outputs: nn.Module, rate: float, decay: float) -> None:
        last = set(outputs.parameters())
        self._weights = [each for each in network.parameters() if each.ndim > 1 and each not in last]
        rest = [each for each in network.parameters() if each.ndim == 1 or each in last]
        # Muon takes matrices alone, so it gets each convolution's weights as a view with two axes.
        self._matrices = [_matrix(each.detach()) for each in self._weights]
        self._network, self._rate = network, rate
        self._optimisers = (
            torch.optim.Muon(self._matrices, weight_decay=decay, adjust_lr_fn="match_rms_adamw", ns_steps=4),
            torch.optim.AdamW(rest, weight_decay=0.01, fused=True),
        )

    def step(self, loss: torch.Tensor, progress: float) -> None:
        """`progress` runs from 0 to 1, and the rate falls with it."""
        self._network.zero_grad()
        loss.backward()
        for matrix, weights in zip(self._matrices, self._weights, strict=True):
            matrix.grad = _matrix(weights.grad)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = self._rate * min(progress / WARM_UP + 0.01, 1 - progress)
            optimiser.step()


def _matrix(weights: torch.Tensor) -> torch.Tensor:
    """Convolutions must be stored channels last."""
    return weights.movedim(1, -1).view(len(weights), -1)
