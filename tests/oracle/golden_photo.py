"""Record what PyTorch and timm compute for a photo, for the Rust model to be tested against.

python golden_photo.py ../golden/photo ../../models/parts/photo-en.safetensors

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
from pathlib import Path

import timm
import torch
from PIL import Image, ImageDraw
from safetensors import safe_open
from safetensors.torch import save_file
from torch import nn

import photo
from golden import numbers, run, write_json
from model import Config
from text import encode, train_tokenizer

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
    config = Config(0, target.get_vocab_size(), "gru", 1, 6, 6, False, "attention", True)
    model = photo.Captioner(config, photo.describe(network))
    model.encoder.grids = photo.grids_of(network, pixels)
    source, optimizer = (
        torch.tensor(photo.sources(range(1))),
        torch.optim.Adam(model.parameters(), 0.03),
    )
    for ids in map(torch.tensor, encode(target, (CAPTIONS + CAPTIONS[:1]) * 20)):
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(source, source, ids[None, :-1])[0], ids[1:]).backward()
        optimizer.step()
    save_file(network.state_dict(), folder / "network.safetensors")
    photo.save(model, target, {"name": "tiny"}, folder / "part.safetensors", "tiny/network")
    photo.save(model, target, {"name": "tiny"}, folder / "tiny.safetensors", network)
    record(folder / "part.safetensors", network, pixels, folder / "tiny.json")


def record(part: Path, network: nn.Module, pixels: torch.Tensor, path: Path) -> None:
    model, _, _ = photo.load(part)
    model.encoder.grids = photo.grids_of(network, pixels)
    trace = run(model, photo.sources(range(1))[0], 3)
    del trace["source_ids"]
    trace["annotations"] = [trace["annotations"][j] for j in RECORDED]
    write_json(
        path, {"text": "scene.png", "grid": numbers(model.encoder.grids[0, RECORDED])} | trace
    )


def main() -> None:
    folder, *parts = map(Path, sys.argv[1:])
    folder.mkdir(exist_ok=True)
    if not (folder / "scene.png").exists():
        draw_scene(folder / "scene.png")
    pixels = photo.read_pixels(folder / "scene.png")[None]
    if not (folder / "tiny.safetensors").exists():
        write_tiny(folder, pixels)
    for part in parts:
        with safe_open(part, "pt") as file:
            network = photo.pretrained(file.metadata()["needs"])
        record(part, network, pixels, folder / f"{part.stem}.json")


if __name__ == "__main__":
    main()
