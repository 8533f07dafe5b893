"""Fits a network to crops."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from sheetkit.galactic.formats.pages import BLANK, CROSSED_OFF, MARKED
from sheetkit.galactic.reader.network import (
    CHARACTERS,
    CLASSES,
    CLASSES_OF,
    CROP_PX,
    DOT,
    LABELS,
    LINE,
    MEASURES,
    SHADED,
    network_input,
)
from training.samples import KINDS, Samples

# Of the crops that are learnt, only a share is shown again, and those count for the rest.
_LEARNT_LOSS, _REVISED = 0.01, 0.25
_WARM_UP_STEPS, _STEADY_SHARE = 200, 0.2
_MOMENTUM, _DECAY = 0.95, 0.06
_TURNED = 0.4
# The cosine of the turn beyond which a first look need only see that there is a character.
_READABLE = 0.85
_AVERAGE_EVERY, _AVERAGE_DECAY, _REPORT_EVERY = 10, 0.98, 1000
# A row for each kind, and a last one for close-ups.
_ALLOWED = torch.tensor(
    [
        [look in allowed for look in CLASSES]
        for allowed in (*(CLASSES_OF.get(kind, ()) for kind in KINDS), CHARACTERS)
    ]
)
# What decides the score is whether a field is blank, crossed or otherwise marked, so that has its own loss.
_PLAIN = (SHADED, MARKED, CROSSED_OFF, DOT, LINE, *LABELS)
_GROUP = torch.tensor([CLASSES.index(DOT if look in _PLAIN else look) for look in CLASSES])
_MEASURE_WEIGHTS = torch.tensor([0.2, 1, 1, 0.5, 0.2])


def learning_rates(peak: float, steps: int) -> Iterator[float]:
    """A short rise, a steady stretch, and a straight fall to nothing."""
    for step in range(steps):
        yield peak * min((step + 1) / _WARM_UP_STEPS, 1, (1 - step / steps) / (1 - _STEADY_SHARE))


def fit(
    network: nn.Sequential,
    stored: Samples,
    stored_count: int,
    fresh: Callable[[], Samples] | None,
    rates: Iterable[float],
    random: Generator,
) -> Iterator[nn.Sequential]:
    """A step takes so many stored crops, and the fresh ones. Now and then, gives the recent mean weights."""
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    network.to(device, memory_format=torch.channels_last).train()
    # Twice as fast on a processor that has it, and far slower on one that has not.
    bfloat16 = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(_AVERAGE_DECAY), use_buffers=True)
    matrices = [weights for weights in network.parameters() if weights.ndim > 1][1:-1]
    others = [weights for weights in network.parameters() if all(weights is not each for each in matrices)]
    optimiser = torch.optim.AdamW(others, weight_decay=0, fused=True)
    momenta = [torch.zeros_like(weights) for weights in matrices]
    order, learnt = np.empty(0, int), np.zeros(len(stored.crops), bool)
    running = np.zeros(2)
    for step, rate in enumerate(rates, 1):
        if len(order) < stored_count:
            order = random.permutation(len(learnt))
            order = order[~learnt[order] | (random.random(len(order)) < _REVISED)]
        chosen, order = order[:stored_count], order[stored_count:]
        batch = _shifted(_turned(stored.take(chosen), random), random)
        batch = Samples.joined([batch, fresh()]) if fresh else batch
        crops = _tinted(torch.from_numpy(network_input(batch.crops)))
        with torch.autocast(device.type, torch.bfloat16, enabled=bfloat16):
            output = network(crops.to(device, memory_format=torch.channels_last))
        # The losses are little work, so their tables stay on the processor.
        class_loss, measure_loss = _losses(output.float().cpu(), batch)
        counts = np.ones(len(crops), np.float32)
        counts[: len(chosen)][learnt[chosen]] = 1 / _REVISED
        learnt[chosen] = class_loss.detach().numpy()[: len(chosen)] < _LEARNT_LOSS
        losses = torch.stack([(class_loss * torch.from_numpy(counts)).mean(), measure_loss.mean()])
        optimiser.param_groups[0]["lr"] = rate
        network.zero_grad()
        losses.sum().backward()
        optimiser.step()
        for weights, momentum in zip(matrices, momenta, strict=True):
            _muon_step(weights, momentum, rate)
        running += losses.detach().numpy() / _REPORT_EVERY
        if step % _AVERAGE_EVERY == 0:
            average.update_parameters(network)
        if step % _REPORT_EVERY == 0:
            print(f"step {step}: loss {running[0]:.4f} on classes, {running[1]:.4f} on measures", flush=True)
            running[:] = 0
            yield average.module
    yield average.module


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


def _turned(batch: Samples, random: Generator) -> Samples:
    """Circles look alike from every side, and so does whatever else is no character."""
    crops, free = batch.crops.copy(), np.isnan(batch.measures[:, 1]) & ~batch.close_up
    free &= random.random(len(free)) < _TURNED
    crops[free] = np.rot90(crops[free][:, :, :: random.choice((1, -1))], int(random.integers(4)), axes=(1, 2))
    return batch._replace(crops=crops)


def _shifted(batch: Samples, random: Generator) -> Samples:
    """By up to a pixel, so that a stored crop does not come back the same."""
    down, right = random.integers(-1, 2, 2).tolist()
    padded = np.pad(batch.crops, ((0, 0), (1, 1), (1, 1), (0, 0)), mode="edge")
    crops = padded[:, 1 - down : 1 - down + CROP_PX, 1 - right : 1 - right + CROP_PX]
    moved = np.array([0, right, down, 0, 0], np.float32) * 2 / CROP_PX
    return batch._replace(crops=crops, measures=(batch.measures + moved).astype(np.float32))


def _tinted(crops: Tensor) -> Tensor:
    """A little more contrast and colour than the samples have."""
    grey = crops.unflatten(1, (3, 4)).mean(dim=1).repeat(1, 3, 1, 1)
    saturation, contrast = 0.6 + 0.7 * torch.rand(len(crops), 1, 1, 1), torch.randn(len(crops), 1, 1, 1)
    return torch.lerp(grey, crops, saturation) * torch.exp(0.1 * contrast)


def _losses(output: Tensor, batch: Samples) -> tuple[Tensor, Tensor]:
    """For each crop, the loss on its class and on its measures."""
    truth, measures = torch.from_numpy(batch.classes), torch.from_numpy(batch.measures)
    # A blank field of any kind teaches that nothing at all is there, which helps the rare kinds.
    allowed = _ALLOWED[np.where(batch.close_up, -1, batch.kinds)] | (truth == CLASSES.index(BLANK))[:, None]
    log_chances = functional.log_softmax(output[:, :-MEASURES].masked_fill(~allowed, -1e4), dim=1)
    in_group = _GROUP[None, :] == _GROUP[truth][:, None]
    group_loss = -log_chances.masked_fill(~in_group, -1e4).logsumexp(dim=1)
    errors = functional.smooth_l1_loss(
        output[:, -MEASURES:], measures.nan_to_num(), beta=0.1, reduction="none"
    )
    some_label = -log_chances[:, -len(LABELS) :].logsumexp(dim=1)
    own_loss = functional.nll_loss(log_chances, truth, reduction="none")
    class_loss = torch.where(measures[:, -1] < _READABLE, some_label, own_loss) + group_loss
    return class_loss, (errors * ~measures.isnan()) @ _MEASURE_WEIGHTS
