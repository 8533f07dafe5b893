"""Fits a network to crops."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
import torch
from torch import Tensor, nn

from sheetkit.galactic.reader.network import PAPER_LEVEL

BATCH = 256
_PEAK_RATE = 3e-3
_WARM_UP_SHARE, _STEADY_SHARE = 0.01, 0.2
_MOMENTUM, _DECAY = 0.95, 0.1
_REPORT_EVERY = 500

# Draws a batch, shows it to the network, and gives the parts of its loss.
Lesson = Callable[[nn.Module], Tensor]


def learning_rates(steps: int) -> Iterator[float]:
    """A short rise, a steady stretch, and a straight fall to nothing."""
    for done in np.linspace(0, 1, steps + 2)[1:-1].tolist():
        yield _PEAK_RATE * min(done / _WARM_UP_SHARE, 1, (1 - done) / (1 - _STEADY_SHARE))


def fit(network: nn.Sequential, lesson: Lesson, rates: Iterable[float]) -> nn.Sequential:
    # Numbers too small for a float's exponent are very slow to multiply.
    torch.set_flush_denormal(True)
    network.to(memory_format=torch.channels_last).train()
    matrices = [weights for weights in network.parameters() if weights.ndim > 1][1:-1]
    others = [weights for weights in network.parameters() if all(weights is not each for each in matrices)]
    optimiser = torch.optim.AdamW(others, weight_decay=0, fused=True)
    momenta = [torch.zeros_like(weights) for weights in matrices]
    recent = []
    for step, rate in enumerate(rates, 1):
        losses = lesson(network)
        optimiser.param_groups[0]["lr"] = rate
        network.zero_grad()
        losses.sum().backward()
        optimiser.step()
        for weights, momentum in zip(matrices, momenta, strict=True):
            _muon_step(weights, momentum, rate)
        recent.append(losses.detach())
        if step % _REPORT_EVERY == 0:
            print(f"step {step}: losses {torch.stack(recent).mean(dim=0).numpy().round(4)}", flush=True)
            recent.clear()
    return network.eval()


def uniform(low: float, high: float, *shape: int) -> Tensor:
    return torch.empty(shape).uniform_(low, high)


def normal(*shape: int) -> Tensor:
    return torch.randn(shape)


def any_rows(table: Tensor, count: int) -> Tensor:
    return torch.randint(len(table), (count,))


def colours_first(images: Tensor) -> Tensor:
    return images.permute(0, 3, 1, 2).float()


def tinted(crops: Tensor) -> Tensor:
    """A little more contrast and colour than the samples have."""
    count, grey = len(crops), crops.mean(dim=1, keepdim=True)
    crops = torch.lerp(grey, crops, uniform(0.6, 1.3, count, 1, 1, 1))
    return (PAPER_LEVEL - (PAPER_LEVEL - crops) * torch.exp(0.1 * normal(count, 1, 1, 1))).clamp(0, 255)


@torch.no_grad()
def _muon_step(weights: Tensor, momentum: Tensor, rate: float) -> None:
    """Muon learns in far fewer steps than Adam. PyTorch's takes no convolutions, and needs bfloat16."""
    momentum.lerp_(weights.grad, 1 - _MOMENTUM)
    step = weights.grad.lerp(momentum, _MOMENTUM).flatten(1)
    step /= step.norm() + 1e-12
    for _ in range(4):
        square = step @ step.T
        step = torch.addmm(
            step, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), step, beta=3.4445
        )
    weights.mul_(1 - rate * _DECAY).sub_(step.view_as(weights), alpha=rate * 0.2 * step.shape[1] ** 0.5)
