"""Record what PyTorch and timm compute for a photo, for the Rust model to be tested against.

golden_photo.py tests/golden/photo models/parts/photo-en.safetensors

Files that exist are kept.

scene.png               A drawing of 224 x 224 pixels, which is the photo of both records.
network.safetensors     A narrow MobileNetV3 with random weights, as timm saves it.
part.safetensors        A decoder for it, as the trainer saves one.
tiny.safetensors        The two as one model file.
tiny.json, photo-en.json
                        A trace, as in golden.py, with `grid`: a_j of the first, the middle and the
                        last region. `annotations` has the same three.
"""

import sys
from dataclasses import replace
from pathlib import Path

import timm
import torch
from PIL import Image, ImageDraw
from safetensors.torch import save_file
from torch import nn

import photo
from golden import numbers, run, write_json
from training.model_file import Translator, load, save
from training.tokens import encode, train_tokenizer

RECORDED = [0, photo.REGIONS // 2, photo.REGIONS - 1]
CAPTIONS = ["a dog runs", "a cat sits", "a dog sits"]


def draw_scene(path: Path) -> None:
    image = Image.new("RGB", (photo.SIDE, photo.SIDE), "skyblue")
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 130, 224, 224), "olivedrab")
    draw.ellipse((160, 14, 204, 58), "gold")
    draw.ellipse((40, 110, 130, 160), "saddlebrown")
    draw.polygon([(110, 120), (150, 95), (160, 130)], "black")
    image.save(path, optimize=True)


def write_tiny(folder: Path, pixels: torch.Tensor) -> None:
    """Its norms are fitted to the scene, so that no layer saturates or dies."""
    torch.manual_seed(0)
    blocks = [
        ["ds_r1_k3_s2_e1_c8_se0.25_nre"],
        ["ir_r1_k3_s2_e2_c8_nre", "ir_r1_k3_s1_e1_c8_nre"],
        ["ir_r1_k5_s2_e2_c8_se0.25", "ir_r1_k5_s1_e1_c16_se0.25"],
        ["ir_r1_k3_s2_e1_c8"],
        ["cn_r1_k1_s1_c16"],
    ]
    v3 = timm.models.mobilenetv3
    excite = v3.partial(v3.SqueezeExcite, gate_layer="hard_sigmoid", force_act_layer=nn.ReLU)
    network = v3.MobileNetV3(
        v3.decode_arch_def(blocks),
        1,
        stem_size=8,
        num_features=1,
        act_layer=nn.Hardswish,
        se_layer=excite,
    )
    for norm in (each for each in network.modules() if isinstance(each, nn.BatchNorm2d)):
        norm.momentum = 1.0
        nn.init.normal_(norm.weight, 1, 0.3)
        nn.init.normal_(norm.bias, 0, 0.5)
    network.forward_features(((pixels / 255 - photo.MEAN) / photo.DEVIATION).permute(0, 3, 1, 2))

    target = train_tokenizer(CAPTIONS, 22, False, True)
    shape = 0, target.get_vocab_size(), "gru", 1, 6, 6, False, "attention", True
    model = photo.Captioner(photo.PhotoConfig(*shape, photo=photo.describe(network)))
    grids, optimizer = photo.grids_of(network, pixels), torch.optim.Adam(model.parameters(), 0.03)
    for ids in map(torch.tensor, encode(target, (CAPTIONS + CAPTIONS[:1]) * 20)):
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(grids, None, ids[None, :-1])[0], ids[1:]).backward()
        optimizer.step()
    save_file(network.state_dict(), folder / "network.safetensors")
    part = Translator(model, None, target, {"name": "tiny"}, "tiny/network")
    save(part, folder / "part.safetensors", True)
    save(replace(part, needs=None), folder / "tiny.safetensors", True, photo.folded(network))
    record(load(folder / "part.safetensors"), network, pixels, folder / "tiny.json")


def record(part: Translator, network: nn.Module, pixels: torch.Tensor, path: Path) -> None:
    [grid] = photo.grids_of(network, pixels)
    trace = run(part.model, grid, 3)
    trace["annotations"] = [trace["annotations"][j] for j in RECORDED]
    write_json(path, {"text": "scene.png", "grid": numbers(grid[RECORDED])} | trace)


def main() -> None:
    folder, *parts = map(Path, sys.argv[1:])
    folder.mkdir(exist_ok=True)
    if not (folder / "scene.png").exists():
        draw_scene(folder / "scene.png")
    pixels = photo.read_pixels(folder / "scene.png")[None]
    if not (folder / "tiny.safetensors").exists():
        write_tiny(folder, pixels)
    for path in parts:
        part = load(path)
        record(part, photo.pretrained(part.needs), pixels, folder / f"{path.stem}.json")


if __name__ == "__main__":
    main()
