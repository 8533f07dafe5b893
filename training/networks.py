"""The networks, and their export to ONNX. The reader's `network.py` says what their outputs mean."""

from collections.abc import Sequence
from copy import deepcopy
from math import ceil
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from sheetkit.galactic.reader.network import CHARACTERS, CLOSE_UP_PX, CROP_PX, INK_LEVELS, LOOKS, PAPER_LEVEL

_SHAPE_OUTPUTS = 32


def cells_network() -> nn.Sequential:
    return _network(CROP_PX, [[16], [32, 32], [64, 64], [64]], 96, LOOKS + 4)


def circles_network() -> nn.Sequential:
    return _network(CROP_PX, [[16], [32], [64, 64], [64, 64]], 96, LOOKS + 4)


def handwriting_network() -> nn.Sequential:
    return _network(
        CLOSE_UP_PX, [[32], [64, 64, 64], [96, 96, 96]], 192, len(CHARACTERS) + 2 + _SHAPE_OUTPUTS
    )


def _network(side_px: int, stages: Sequence[Sequence[int]], hidden: int, outputs: int) -> nn.Sequential:
    """Each stage has layers of these widths, on half the pixels a side of the one before."""
    layers: list[nn.Module] = []
    channels = 12
    for stage in stages:
        side_px = ceil(side_px / 2)
        for index, width in enumerate(stage):
            kernel, stride, padding = (3, 1 if index else 2, 1) if layers else (2, 1, 0)
            convolution = nn.Conv2d(channels, width, kernel, stride, padding, bias=False)
            layers += [convolution, nn.BatchNorm2d(width), nn.ReLU(inplace=True)]
            channels = width
    head = nn.Flatten(), nn.Linear(channels * side_px**2, hidden), nn.ReLU(), nn.Linear(hidden, outputs)
    return nn.Sequential(*layers, *head)


def network_input(crops: Tensor) -> Tensor:
    """As the reader's `run` makes it, from crops with their colours first."""
    blocks = functional.pixel_unshuffle(functional.pad((PAPER_LEVEL - crops) / INK_LEVELS, (1, 1, 1, 1)), 2)
    return blocks.contiguous(memory_format=torch.channels_last)


def export(network: nn.Sequential, side_px: int, path: Path) -> None:
    torch.onnx.export(
        deepcopy(network).eval().to(memory_format=torch.contiguous_format),
        (network_input(torch.zeros(1, 3, side_px, side_px)).contiguous(),),
        path,
        input_names=["crops"],
        output_names=["looks"],
        dynamic_axes={"crops": {0: "count"}, "looks": {0: "count"}},
        opset_version=13,
        dynamo=False,
    )
