"""The two networks, and their export to ONNX. Both give a score for each class, then the measures."""

from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn

from sheetkit.galactic.reader.network import BLOCKS, CLASSES, MEASURES


def handwriting_network() -> nn.Sequential:
    return nn.Sequential(
        *_layer(12, 16, 1, kernel=2),
        *_layer(16, 16, 1),
        *_layer(16, 48, 2),
        *_layer(48, 48, 1),
        *_layer(48, 80, 2),
        *_layer(80, 80, 1),
        *_layer(80, 96, 2),
        *_head(96 * 3 * 3, 160),
    )


def circles_network() -> nn.Sequential:
    return nn.Sequential(
        *_layer(12, 16, 1, kernel=2),
        *_layer(16, 32, 2),
        *_layer(32, 48, 2),
        *_layer(48, 48, 1),
        *_layer(48, 48, 2),
        *_head(48 * 3 * 3, 96),
    )


def _layer(inputs: int, outputs: int, stride: int, kernel: int = 3) -> list[nn.Module]:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


def _head(inputs: int, hidden: int) -> list[nn.Module]:
    return [nn.Flatten(), nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, len(CLASSES) + MEASURES)]


class _WithFeatures(nn.Module):
    """Adds what the last layer is given, by which the reader tells whether two characters are alike."""

    def __init__(self, network: nn.Sequential) -> None:
        super().__init__()
        self.body, self.last = network[:-1], network[-1]

    def forward(self, crops: Tensor) -> Tensor:
        features = self.body(crops)
        return torch.cat([self.last(features), features], dim=1)


def export(network: nn.Sequential, path: Path) -> None:
    torch.onnx.export(
        _WithFeatures(deepcopy(network)).eval().cpu().to(memory_format=torch.contiguous_format),
        (torch.zeros(1, 12, BLOCKS, BLOCKS),),
        path,
        input_names=["crops"],
        output_names=["looks"],
        dynamic_axes={"crops": {0: "count"}, "looks": {0: "count"}},
        opset_version=13,
        dynamo=False,
    )
