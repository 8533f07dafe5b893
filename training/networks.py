"""The two networks, to and from ONNX. Both give a score for each class, then the measures."""

from copy import deepcopy
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from sheetkit.galactic.reader.network import CLASSES, CROP_PX, MEASURES

# About what training leaves a convolution's weights at, so that the learning rate means the same.
_WEIGHT_SIZE = 0.06


def handwriting_network() -> nn.Sequential:
    return nn.Sequential(
        *_layer(3, 16, 2, kernel=4),
        *_layer(16, 24, 1),
        *_layer(24, 48, 2),
        *_layer(48, 48, 1),
        *_layer(48, 80, 2),
        *_layer(80, 80, 1),
        *_layer(80, 96, 2),
        *_head(96 * 3 * 3, 160),
    )


def glance_network() -> nn.Sequential:
    return nn.Sequential(
        *_layer(3, 8, 2, kernel=4),
        *_layer(8, 16, 2),
        *_layer(16, 32, 2),
        *_layer(32, 48, 2),
        *_head(48 * 3 * 3, 64),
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
        (torch.zeros(1, 3, CROP_PX, CROP_PX),),
        path,
        input_names=["crops"],
        output_names=["looks"],
        dynamic_axes={"crops": {0: "count"}, "looks": {0: "count"}},
        opset_version=13,
        dynamo=False,
    )


def resume(network: nn.Sequential, path: Path, batch: Tensor) -> None:
    """Takes up exported weights. Export folded the batch norms away, so `batch` sets them again."""
    graph = onnx.load(path).graph
    arrays = {item.name: torch.tensor(onnx.numpy_helper.to_array(item)) for item in graph.initializer}
    saved = ([arrays[name] for name in node.input[1:]] for node in graph.node if len(node.input) == 3)
    with torch.no_grad():
        for module in network.eval():
            if isinstance(module, nn.Conv2d):
                weight, bias = next(saved)
                scale = weight.square().mean(dim=(1, 2, 3)).sqrt().clamp_min(1e-8) / _WEIGHT_SIZE
                module.weight.copy_(weight / scale[:, None, None, None])
            elif isinstance(module, nn.BatchNorm2d):
                module.running_mean.copy_(batch.mean(dim=(0, 2, 3)))
                module.running_var.copy_(batch.var(dim=(0, 2, 3)))
                module.weight.copy_(scale * (module.running_var + module.eps).sqrt())
                module.bias.copy_(scale * module.running_mean + bias)
            elif isinstance(module, nn.Linear):
                # Outputs that the file lacks start at nothing.
                for own, theirs in zip((module.weight, module.bias), next(saved), strict=True):
                    own.zero_()[: len(theirs)] = theirs
            batch = module(batch)
