"""Flickr8k's photos, as the grids that a frozen network makes of them, and their captions."""

import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import sacrebleu
import torch
from torch import Tensor, nn

import photo

from ..batch import Batch, padded
from ..corpora import read_pairs
from ..model_file import Translator
from ..recipes import PhotoRecipe
from ..tokens import encode, train_tokenizer
from .base import Data

SPLITS = ("train", "valid")
KNOWS = "People and dogs out of doors. It guesses at people's sex and age from little."


def read_split(network: nn.Module, corpora: Path, split: str) -> tuple[Tensor, list[list[str]]]:
    """The grids of the photos and, for training, of their mirror images; and their captions."""
    captions: dict[str, list[str]] = {}
    for name, text in read_pairs(corpora / f"flickr8k.{split}.tsv.gz"):
        # Some captions lack their capital or their full stop.
        captions.setdefault(name, []).append(text[0].upper() + text[1:].rstrip(" .") + ".")
    with tarfile.open(corpora / f"flickr8k.{split}.tar") as tar:
        pixels = torch.stack([photo.read_pixels(tar.extractfile(name)) for name in captions])
    views = [pixels, pixels.flip(2)] if split == "train" else [pixels]
    parts = [photo.grids_of(network, part).half() for view in views for part in view.split(20)]
    return torch.cat(parts), list(captions.values())


class Photos(Data[PhotoRecipe]):
    @staticmethod
    def files(recipe: PhotoRecipe) -> list[str]:
        return [f"flickr8k.{split}.{ending}" for split in SPLITS for ending in ("tar", "tsv.gz")]

    @staticmethod
    def prepare(recipe: PhotoRecipe, corpora: Path) -> Any:
        network = photo.pretrained(recipe.network)
        (grids, captions), valid = (read_split(network, corpora, split) for split in SPLITS)
        texts = [text for five in captions for text in five]
        target = train_tokenizer(texts, recipe.vocabulary, False, True)
        return (None, target), grids, [encode(target, five) for five in captions], valid

    def __init__(self, recipe: PhotoRecipe, prepared: Any) -> None:
        self.recipe, self.needs = recipe, recipe.network
        self.tokenizers, self.grids, self.targets, self.valid = prepared

    def config(self) -> dict[str, Any]:
        return super().config() | {"photo": photo.describe(photo.pretrained(self.recipe.network))}

    def epoch(self, number: int, translator: Translator) -> Iterator[list[Batch]]:
        """Each caption once, for its photo or the mirror image, in batches of similar length."""
        random, size = Random(number), self.recipe.batch_captions
        rows = [
            (index + len(self.targets) * random.randrange(2), ids)
            for index, captions in enumerate(self.targets)
            for ids in captions
        ]
        rows.sort(key=lambda row: len(row[1]) + random.random())
        groups = [rows[first : first + size] for first in range(0, len(rows), size)]
        random.shuffle(groups)
        for group in groups:
            yield [Batch(self.grids[[at for at, _ in group]], padded([ids for _, ids in group]))]

    def bleu(self, translator: Translator, width: int) -> float:
        """BLEU-4 against all five references, in lower case and without punctuation."""
        grids, captions = self.valid
        outputs, *references = (
            [" ".join(re.findall(r"[\w'-]+", text.lower())) for text in texts]
            for texts in (translator.outputs(grids, width, 50), *zip(*captions, strict=True))
        )
        return round(sacrebleu.corpus_bleu(outputs, references, tokenize="none").score, 1)

    def card(self, translator: Translator, updates: int) -> dict[str, Any]:
        scores = {f"beam{width}": self.bleu(translator, width) for width in (1, 3)}
        return {
            "knows": KNOWS,
            "frozen_encoder": f"{self.needs} (Apache-2.0)",
            "trained_on": ["flickr8k.photo-en.train"],
            "epochs": round(updates * self.recipe.batch_captions / sum(map(len, self.targets)), 1),
            "bleu": {"flickr8k.photo-en.valid": scores},
        }
