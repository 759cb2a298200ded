"""A model that describes a photo, after Xu et al. 2015. Its decoder is that of model.py.

The convolutional network is timm's MobileNetV3, frozen. It turns a photo of 224 x 224 pixels into a
grid of 7 x 7 regions. Shapes: N photos, B batch, F the numbers of a region, H hidden size.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval as fuse

from model import Config, Decoder, Encoded, Seq2Seq

SIDE, REGIONS = 224, 49
MEAN, DEVIATION = torch.tensor([0.485, 0.456, 0.406]), torch.tensor([0.229, 0.224, 0.225])


def read_pixels(file: Any) -> Tensor:
    """A photo that is 224 pixels square already, as bytes: [224, 224, 3]."""
    return torch.from_numpy(np.array(Image.open(file).convert("RGB")))


@torch.no_grad()
def grids_of(network: nn.Module, pixels: Tensor) -> Tensor:
    """[N, 224, 224, 3] to [N, 49, F], with the regions row by row."""
    normalized = (pixels / 255 - MEAN) / DEVIATION
    return network.eval().forward_features(normalized.permute(0, 3, 1, 2)).flatten(2).mT


def describe(network: nn.Module) -> dict[str, Any]:
    """The network's sizes, as the setting `photo` of a model file has them."""
    *stages, [last] = network.blocks

    def block(each: Any) -> dict[str, Any]:
        excites = hasattr(each.se, "conv_reduce")
        return {
            "inner": each.conv_dw.out_channels,
            "kernel": each.conv_dw.kernel_size[0],
            "stride": each.conv_dw.stride[0],
            "squeezed": each.se.conv_reduce.out_channels if excites else 0,
            "output": getattr(each, "conv_pwl", each.conv_pw).out_channels,
            "hard_swish": isinstance(each.bn1.act, nn.Hardswish),
        }

    return {
        "stem": network.conv_stem.out_channels,
        "stages": [[block(each) for each in stage] for stage in stages],
        "features": last.conv.out_channels,
    }


@dataclass(frozen=True, kw_only=True)
class PhotoConfig(Config):
    photo: dict[str, Any]  # from `describe`


class Regions(nn.Module):
    """h_j = tanh(P a_j + b) for each region's a_j, and s_0 = tanh(B mean(h) + b)."""

    def __init__(self, features: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.projection = nn.Linear(features, hidden)
        self.bridge = nn.Linear(hidden, hidden)
        self.dropout = nn.Dropout(dropout)

    def forward(self, source: Tensor, _lengths: Tensor) -> Encoded:
        """Reads the grids `source` [B, 49, F]."""
        grids = source.float()
        # All regions lose the same channels, since neighbours would make up for each other.
        h = torch.tanh(self.projection(grids * self.dropout(torch.ones_like(grids[:, :1]))))
        summary = h.mean(1)
        state = torch.tanh(self.bridge(summary))[None]
        return Encoded(h, summary, source, torch.zeros(h.shape[:2], dtype=torch.bool), (state,))


class Captioner(Seq2Seq):
    def __init__(self, config: PhotoConfig, dropout: float = 0.0) -> None:
        nn.Module.__init__(self)
        self.config = config
        self.encoder = Regions(config.photo["features"], config.hidden, dropout)
        self.decoder = Decoder(config, dropout)


def folded(network: nn.Module) -> dict[str, Tensor]:
    """The network's tensors as a model file has them, with each batch norm in its convolution."""
    *stages, [last] = network.eval().blocks
    layers = {"stem": fuse(network.conv_stem, network.bn1), "last": fuse(last.conv, last.bn1)}
    for stage, blocks in enumerate(stages):
        for index, block in enumerate(blocks):
            names = ["widen", "depthwise", "narrow"][stage == 0 :]
            convolutions = [each for each in block.children() if isinstance(each, nn.Conv2d)]
            norms = [each for each in block.children() if isinstance(each, nn.BatchNorm2d)]
            parts = dict(zip(names, map(fuse, convolutions, norms), strict=True))
            if hasattr(block.se, "conv_reduce"):
                parts |= {"squeeze": block.se.conv_reduce, "excite": block.se.conv_expand}
            layers |= {f"blocks.{stage}.{index}.{name}": each for name, each in parts.items()}
    tensors = {}
    for name, layer in layers.items():
        matrix = layer.weight.permute(0, 2, 3, 1).flatten(1)
        tensors[f"encoder.network.{name}.weight"] = matrix.T if "depthwise" in name else matrix
        tensors[f"encoder.network.{name}.bias"] = layer.bias
    return {name: tensor.detach().contiguous() for name, tensor in tensors.items()}


def pretrained(name: str) -> nn.Module:
    import timm  # It takes seconds, and only this needs it.

    return timm.create_model(f"hf_hub:{name}", pretrained=True)
