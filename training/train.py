"""Trains a network on crops and writes it as ONNX: python -m training.train SAMPLES.npz..."""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sheetkit.paper.fields import Kind
from sheetkit.paper.reading import BLANK, CROSSED_OFF, MARKED
from sheetkit.reading.galactic import classes
from sheetkit.reading.galactic.crops import CROP_PX
from sheetkit.reading.galactic.network import GLANCE, HANDWRITING, network_input
from training.networks import export, glance_network, handwriting_network, resume

BATCH = 128
HELD_OUT = 6000
# Of the crops that are learnt, only a share is shown again, and those count for the rest.
_LEARNT_LOSS, _REVISED = 0.01, 0.22
_ALLOWED = torch.tensor(
    [[look in classes.CLASSES_OF.get(kind, ()) for look in classes.CLASSES] for kind in Kind]
)
_NO_WEIGHT = torch.tensor([classes.CLASSES.index(look) for look in (classes.SMUDGED, classes.COVERED)])
# What decides the score is whether a field is blank, crossed or otherwise marked, so that has its own loss.
_PLAIN = (classes.SHADED, MARKED, CROSSED_OFF, classes.DOT, classes.LINE, *classes.LABELS)
_GROUP = torch.tensor(
    [classes.CLASSES.index(classes.DOT if look in _PLAIN else look) for look in classes.CLASSES]
)


def varied(batch: Tensor) -> Tensor:
    """A little more shift, contrast and colour than the samples have."""
    down, right = torch.randint(3, (2,)).tolist()
    if torch.rand(1) < 0.5:
        batch = functional.pad(batch, (1, 1, 1, 1), mode="replicate")
        batch = batch[:, :, down : down + CROP_PX, right : right + CROP_PX]
    elif torch.rand(1) < 0.7:
        bend = torch.eye(2, 3) + 0.03 * torch.randn(len(batch), 2, 3)
        grid = functional.affine_grid(bend, list(batch.shape), align_corners=False)
        batch = functional.grid_sample(batch, grid, padding_mode="border", align_corners=False)
    grey = batch.mean(dim=1, keepdim=True)
    saturation, contrast = 0.6 + 0.7 * torch.rand(len(batch), 1, 1, 1), torch.randn(len(batch), 1, 1, 1)
    return (grey + (batch - grey) * saturation) * torch.exp(0.1 * contrast)


def losses_of(output: Tensor, kinds: Tensor, truth: Tensor, weights: Tensor) -> tuple[Tensor, Tensor]:
    """For each crop, the loss on its look and on its pen's weight."""
    # A blank field of any kind teaches that no look at all is there, which helps the rare kinds.
    allowed = _ALLOWED[kinds] | (truth == classes.CLASSES.index(BLANK))[:, None]
    log_chances = functional.log_softmax(output[:, :-1].masked_fill(~allowed, -1e4), dim=1)
    in_group = _GROUP[None, :] == _GROUP[truth][:, None]
    group_loss = -log_chances.masked_fill(~in_group, -1e4).logsumexp(dim=1)
    inked = ~weights.isnan() & ~torch.isin(truth, _NO_WEIGHT)
    weight_loss = functional.smooth_l1_loss(output[:, -1], weights.nan_to_num(), beta=0.2, reduction="none")
    return functional.nll_loss(log_chances, truth, reduction="none") + group_loss, weight_loss * inked


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, nargs="+")
    parser.add_argument("--steps", type=int, default=12000)
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--glance", action="store_true", help="train the small network")
    parser.add_argument("--resume", type=Path, help="an ONNX file to start from")
    parser.add_argument("--bfloat16", action="store_true", help="faster on processors that have it")
    parser.add_argument("--out", type=Path, help="default: the shipped file")
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)

    files = [np.load(path) for path in options.samples]
    crops = np.concatenate([file["crops"] for file in files])
    kinds, truth, weights = (
        torch.from_numpy(np.concatenate([file[name] for file in files]))
        for name in ("kinds", "looks", "weights")
    )
    kinds, truth, weights = kinds.long(), truth.long(), weights.float()

    network = (glance_network() if options.glance else handwriting_network()).to(
        memory_format=torch.channels_last
    )
    if options.resume:
        some = np.random.default_rng(0).choice(len(crops), 8 * BATCH)
        resume(network, options.resume, torch.from_numpy(network_input(crops[some])))
    network.train()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, options.rate, options.steps, pct_start=0.1)
    order = torch.empty(0, dtype=torch.long)
    learnt = torch.zeros(len(crops), dtype=torch.bool)
    running = 0.0
    for step in range(1, options.steps + 1):
        if len(order) < BATCH:
            order = HELD_OUT + torch.randperm(len(crops) - HELD_OUT)
            order = order[~learnt[order] | (torch.rand(len(order)) < _REVISED)]
        chosen, order = order[:BATCH], order[BATCH:]
        batch = varied(torch.from_numpy(network_input(crops[chosen.numpy()])))
        with torch.autocast("cpu", torch.bfloat16, enabled=options.bfloat16):
            output = network(batch.contiguous(memory_format=torch.channels_last))
        look_loss, weight_loss = losses_of(output.float(), kinds[chosen], truth[chosen], weights[chosen])
        loss = (look_loss * torch.where(learnt[chosen], 1 / _REVISED, 1) + 0.2 * weight_loss).mean()
        learnt[chosen] = look_loss.detach() < _LEARNT_LOSS
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        running += loss.item()
        if step % 250 == 0:
            print(f"step {step}: loss {running / 250:.4f}", flush=True)
            running = 0

    network.eval()
    with torch.no_grad():
        output = network(torch.from_numpy(network_input(crops[:HELD_OUT])))
    best = output[:, :-1].masked_fill(~_ALLOWED[kinds[:HELD_OUT]], -1e4).argmax(dim=1)
    print(f"held-out crops right: {(best == truth[:HELD_OUT]).float().mean():.2%}")
    export(network, options.out or (GLANCE if options.glance else HANDWRITING))


if __name__ == "__main__":
    main()
