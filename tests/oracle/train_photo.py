"""Train the part of photo-en that is not frozen, on Flickr8k.

python train_photo.py --corpora DIR --out DIR [--epochs N] [--bf16]

The photos' grids are computed once, and kept in the output folder with a checkpoint of each epoch.
Run again, it goes on from there.
"""

import argparse
import json
import math
import random
import re
import sys
import tarfile
import time
from pathlib import Path

import sacrebleu
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

import photo
from model import EOS, PAD, Config
from search import beam_search
from text import encode, read_pairs, train_tokenizer
from train import cross_entropy, padded

NETWORK = "timm/mobilenetv3_small_100.lamb_in1k"
VOCABULARY, SIZE, BATCH, RATE, DROPOUT = 3000, 256, 80, 2e-3, 0.35
# Xu et al., section 4.2.1: a penalty asks that a caption give each region some attention.
COVERAGE = 1.0


def tidy(caption: str) -> str:
    """Some captions lack their capital or their full stop."""
    return caption[0].upper() + caption[1:].rstrip(" .") + "."


def read_split(
    network: nn.Module, corpora: Path, split: str, out: Path
) -> tuple[Tensor, list[list[str]]]:
    """The grids of the photos and then of their mirror images, and each photo's captions."""
    captions: dict[str, list[str]] = {}
    for name, caption in read_pairs(corpora / f"flickr8k.{split}.tsv.gz"):
        captions.setdefault(name, []).append(tidy(caption))
    path = out / f"grids-{split}.pt"
    if not path.exists():
        with tarfile.open(corpora / f"flickr8k.{split}.tar") as tar:
            pixels = torch.stack([photo.read_pixels(tar.extractfile(name)) for name in captions])
        views = [pixels, pixels.flip(2)] if split == "train" else [pixels]
        parts = [photo.grids_of(network, part).half() for view in views for part in view.split(20)]
        torch.save(torch.cat(parts), path)
    return torch.load(path), list(captions.values())


def epoch_of(targets: list[list[list[int]]]) -> list[tuple[Tensor, Tensor]]:
    """Each caption once, for its photo or the mirror image, in batches of similar length."""
    rows = [
        (number + len(targets) * random.randrange(2), ids)
        for number, captions in enumerate(targets)
        for ids in captions
    ]
    rows.sort(key=lambda row: len(row[1]) + random.random())
    groups = [rows[first : first + BATCH] for first in range(0, len(rows), BATCH)]
    random.shuffle(groups)
    return [
        (
            padded([[number] * photo.REGIONS for number, _ in group]),
            padded([ids for _, ids in group]),
        )
        for group in groups
    ]


def backward(
    model: photo.Captioner, source: Tensor, target: Tensor, smoothing: float, bf16: bool
) -> float:
    with torch.autocast("cpu", torch.bfloat16, enabled=bf16):
        steps = model.forced(source, source, target[:, :-1])
        logits = model.decoder.fc_out(torch.stack([step.output for step in steps], 1))
    loss, gradient = cross_entropy(logits.detach(), target[:, 1:], smoothing)
    weights = torch.stack([step.weights for step in steps], 1) * (target[:, 1:, None] != PAD)
    penalty = COVERAGE * (1 - weights.float().sum(1)).square().mean()
    torch.autograd.backward([logits, penalty], [gradient, None])
    return loss.item()


def bleu(model: photo.Captioner, target: Tokenizer, captions: list[list[str]], width: int) -> float:
    """BLEU-4 against all five references, in lower case and without punctuation."""

    def words(text: str) -> str:
        return " ".join(re.findall(r"[\w'-]+", text.lower()))

    outputs = [
        words(target.decode([token for token in beam[0].tokens if token != EOS]))
        for first in range(0, len(captions), 50)
        for beam in beam_search(model, photo.sources(range(first, first + 50)), width)
    ]
    references = [[words(text) for text in nth] for nth in zip(*captions, strict=True)]
    return round(sacrebleu.corpus_bleu(outputs, references, tokenize="none").score, 1)


def fit(
    model: photo.Captioner, targets: list[list[list[int]]], epochs: int, bf16: bool, path: Path
) -> None:
    """AdamW with warm-up and cosine decay. Smoothing ends early, as in train.py."""
    optimizer = torch.optim.AdamW(
        model.parameters(), betas=(0.9, 0.98), weight_decay=0.1, fused=True
    )
    saved = torch.load(path) if path.exists() else {"done": 0}
    if saved["done"]:
        model.load_state_dict(saved["model"])
        optimizer.load_state_dict(saved["optimizer"])
    for epoch in range(saved["done"], epochs):
        random.seed(epoch)
        batches, losses, start = epoch_of(targets), [], time.monotonic()
        for index, (source, target) in enumerate(batches):
            done = epoch + (index + 1) / len(batches)
            rate = RATE * min(1, 2 * done) * (1 + math.cos(math.pi * done / epochs)) / 2
            optimizer.param_groups[0]["lr"] = rate
            optimizer.zero_grad()
            losses.append(backward(model, source, target, 0.1 * (done < 0.85 * epochs), bf16))
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
        mean, seconds = sum(losses) / len(losses), time.monotonic() - start
        print(f"epoch {epoch + 1} loss {mean:.2f} in {seconds:.0f} s", file=sys.stderr)
        state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
        torch.save(state | {"done": epoch + 1}, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--epochs", type=int, default=12)
    parser.add_argument("--bf16", action="store_true", help="faster where the CPU has avx512_bf16")
    args = parser.parse_args()
    torch.manual_seed(0)
    network = photo.pretrained(NETWORK)
    grids, captions = read_split(network, args.corpora, "train", args.out)
    target = train_tokenizer([text for five in captions for text in five], VOCABULARY, False, True)
    config = Config(0, target.get_vocab_size(), "gru", 1, SIZE, SIZE, False, "attention", True)
    model = photo.Captioner(config, photo.describe(network), DROPOUT)
    nn.init.normal_(model.decoder.embedding.weight, std=0.1)
    model.encoder.grids = grids
    targets = [encode(target, five) for five in captions]
    fit(model, targets, args.epochs, args.bf16, args.out / "checkpoint.pt")

    # Scores are those of the stored, quantized weights.
    path = args.out / "photo-en.safetensors"
    photo.save(model, target, {}, path, NETWORK)
    stored, _, _ = photo.load(path)
    stored.encoder.grids, references = read_split(network, args.corpora, "valid", args.out)
    card = {
        "name": "photo-en",
        "languages": ["photo", "en"],
        "knows": "People and dogs out of doors. It guesses at people's sex and age from little.",
        "parameters": sum(weight.numel() for weight in stored.weights().values()),
        "frozen_encoder": f"{NETWORK} (Apache-2.0)",
        "trained_on": ["flickr8k.photo-en.train"],
        "epochs": args.epochs,
        "bleu": {
            "flickr8k.photo-en.valid": {
                f"beam{k}": bleu(stored, target, references, k) for k in (1, 3)
            }
        },
    }
    photo.save(stored, target, card, path, NETWORK)
    print(json.dumps(card))


if __name__ == "__main__":
    main()
