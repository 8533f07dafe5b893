"""Trains the network on crops and writes it as ONNX: python -m training.train SAMPLES.npz..."""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sheetkit.paper.fields import Kind
from sheetkit.paper.reading import BLANK, CROSSED_OFF, MARKED
from sheetkit.reading import looks
from sheetkit.reading.crops import CROP_PX
from sheetkit.reading.network import MODEL, network_input

BATCH = 128
HELD_OUT = 6000
# Of the crops that are learnt, only a share is shown again, and those count for the rest.
_LEARNT_LOSS, _REVISED = 0.01, 0.33
_ALLOWED = torch.tensor([[look in looks.LOOKS_OF.get(kind, ()) for look in looks.LOOKS] for kind in Kind])
_NO_WEIGHT = torch.tensor([looks.LOOKS.index(look) for look in (looks.SMUDGED, looks.COVERED)])
# What decides the score is whether a field is blank, crossed or otherwise marked, so that has its own loss.
_PLAIN = (looks.SHADED, MARKED, CROSSED_OFF, looks.DOT, looks.LINE, *looks.LABELS)
_GROUP = torch.tensor([looks.LOOKS.index(looks.DOT if look in _PLAIN else look) for look in looks.LOOKS])


def build_network() -> nn.Sequential:
    """Gives a score for each look, then the logarithm of the pen's weight."""

    def layer(inputs: int, outputs: int, stride: int, kernel: int = 3) -> list[nn.Module]:
        convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
        return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]

    return nn.Sequential(
        *layer(3, 16, 2, kernel=4),
        *layer(16, 24, 1),
        *layer(24, 48, 2),
        *layer(48, 48, 1),
        *layer(48, 80, 2),
        *layer(80, 80, 1),
        *layer(80, 96, 2),
        nn.Flatten(),
        nn.Linear(96 * 3 * 3, 160),
        nn.ReLU(),
        nn.Linear(160, len(looks.LOOKS) + 1),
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
    allowed = _ALLOWED[kinds] | (truth == looks.LOOKS.index(BLANK))[:, None]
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
    parser.add_argument("--resume", type=Path, help="weights to start from")
    parser.add_argument("--keep", type=Path, help="where to save the weights for --resume")
    parser.add_argument("--out", type=Path, default=MODEL)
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

    network = build_network().to(memory_format=torch.channels_last)
    if options.resume:
        network.load_state_dict(torch.load(options.resume))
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
        output = network(batch.contiguous(memory_format=torch.channels_last))
        look_loss, weight_loss = losses_of(output, kinds[chosen], truth[chosen], weights[chosen])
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
    if options.keep:
        torch.save(network.state_dict(), options.keep)
    torch.onnx.export(
        network.to(memory_format=torch.contiguous_format),
        (torch.zeros(1, 3, CROP_PX, CROP_PX),),
        options.out,
        input_names=["crops"],
        output_names=["looks"],
        dynamic_axes={"crops": {0: "count"}, "looks": {0: "count"}},
        opset_version=13,
        dynamo=False,
    )


if __name__ == "__main__":
    main()
