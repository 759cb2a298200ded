"""A model file, as docs/formats.md describes it: weights, configuration, tokenizers and card."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor, nn

from model import EOS
from search import Source, beam_search

from .architectures import architecture_of
from .tokens import encode, fold_capitals

FORMAT = 7


@dataclass
class Translator:
    model: nn.Module
    source: Tokenizer | None  # A photo has no tokens.
    target: Tokenizer
    card: dict[str, Any]
    # The frozen encoder on the Hub, if the file is only the trained part of a model.
    needs: str | None = None

    def source_ids(self, texts: list[str]) -> list[list[int]]:
        """The ids that the encoder reads."""
        config = self.model.config
        folded = [fold_capitals(text) for text in texts] if config.folds_capitals else texts
        return encode(self.source, folded, config.reversed)

    def outputs(self, sources: Sequence[Source], width: int, batch: int = 250) -> list[str]:
        return [
            self.target.decode([token for token in beam[0].tokens if token != EOS])
            for start in range(0, len(sources), batch)
            for beam in beam_search(self.model, sources[start : start + batch], width)
        ]

    def translate(self, texts: list[str], width: int = 1) -> list[str]:
        return self.outputs(self.source_ids(texts), width)


def save(
    translator: Translator, path: Path, quantize: bool, frozen: dict[str, Tensor] | None = None
) -> None:
    """To quantize is to store each matrix as int8, with a scale a row. `frozen` stays as it is."""
    tensors = dict(frozen or {})
    for name, weight in translator.model.weights().items():
        weight = weight.detach().float().clone()
        if quantize and weight.ndim == 2:
            scale = tensors[f"{name}.scale"] = weight.abs().amax(1).clamp_min(1e-8) / 127
            weight = (weight / scale[:, None]).round().to(torch.int8)
        tensors[name] = weight
    metadata = {
        "unrolled_format": str(FORMAT),
        "config": json.dumps(asdict(translator.model.config)),
        "source_tokenizer": translator.source and translator.source.to_str(),
        "target_tokenizer": translator.target.to_str(),
        "card": json.dumps(translator.card, ensure_ascii=False),
        "needs": translator.needs,
    }
    save_file(tensors, path, {key: value for key, value in metadata.items() if value})


def read(path: Path) -> tuple[dict[str, str], dict[str, Tensor]]:
    """The metadata, and the weights as floats."""
    stored = load_file(path)
    for name in [name.removesuffix(".scale") for name in stored if name.endswith(".scale")]:
        stored[name] = stored[name] * stored.pop(f"{name}.scale")[:, None]
    with safe_open(path, "pt") as file:
        return file.metadata(), stored


def load(path: Path) -> Translator:
    metadata, weights = read(path)
    config = json.loads(metadata["config"])
    model = architecture_of(config).build(config, dropout=0)
    parameters = model.weights()
    if differing := parameters.keys() ^ weights.keys():
        raise ValueError(f"{path} and its configuration differ in {sorted(differing)}")
    for name, parameter in parameters.items():
        parameter.data.copy_(weights[name])
    text = metadata.get("source_tokenizer")
    source = Tokenizer.from_str(text) if text else None
    target = Tokenizer.from_str(metadata.get("target_tokenizer", text))
    return Translator(
        model.eval(), source, target, json.loads(metadata["card"]), metadata.get("needs")
    )
