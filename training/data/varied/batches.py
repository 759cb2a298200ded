"""An epoch's pairs as tensors, in the order in which they are learned."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import torch
from tokenizers import Tokenizer

from ...batch import Batch, padded
from ...corpora import Pair, corpus_file
from ...model_file import Translator
from ...recipes import VariedRecipe
from ...tokens import MAX_TOKENS, Row, encode
from ..base import Data, bleu
from . import chinese
from .epoch import epoch
from .prepare import Prepared, prepare
from .report import interim, report
from .sources import credits_of, needed_stems, tatoeba
from .vocabulary import capitalizer

CHUNK = 10_000
# This many of the most frequent tokens are in every sample of the softmax.
ALWAYS = 400


def batches(translator: Translator, pairs: list[Pair], size: int, random: Random) -> list[Batch]:
    """Sources of one length, whose targets are about as long as each other."""
    by_length: defaultdict[int, list[Row]] = defaultdict(list)
    for start in range(0, len(pairs), CHUNK):
        sources, targets = map(list, zip(*pairs[start : start + CHUNK], strict=True))
        rows = zip(translator.source_ids(sources), encode(translator.target, targets), strict=True)
        for source, target in rows:
            if max(len(source), len(target)) <= MAX_TOKENS:
                by_length[len(source)].append((source, target))
    groups: list[list[Row]] = []
    for alike in by_length.values():
        groups.append([])
        for row in sorted(alike, key=lambda row: len(row[1]) + random.random()):
            if len(groups[-1]) * (len(row[1]) - 1) >= size:
                groups.append([])
            groups[-1].append(row)
    random.shuffle(groups)
    return [Batch(padded([s for s, _ in each]), padded([t for _, t in each])) for each in groups]


class VariedPairs(Data[VariedRecipe]):
    prepare = staticmethod(prepare)

    @staticmethod
    def files(recipe: VariedRecipe) -> Iterator[str]:
        return map(corpus_file, needed_stems(recipe))

    def __init__(self, recipe: VariedRecipe, prepared: Prepared) -> None:
        self.recipe, self.prepared = recipe, prepared
        source, target = map(Tokenizer.from_str, prepared.tokenizers)
        self.tokenizers = source, target

    def epoch(self, number: int, translator: Translator) -> list[list[Batch]]:
        """Batches that are left over at the end are dropped."""
        recipe, can_capitalize = self.recipe, capitalizer(translator.target)
        pairs = epoch(self.prepared.material, recipe, number, can_capitalize, chinese.traditional)
        updates: list[list[Batch]] = [[]]
        for batch in batches(translator, pairs, recipe.batch_tokens, Random(number)):
            updates[-1].append(batch)
            if sum(each.tokens for each in updates[-1]) >= recipe.update_tokens:
                updates.append([])
        updates.pop()
        # A token's chance to be in a sample falls with its rank as a target.
        targets = torch.cat([batch.target.flatten() for each in updates for batch in each])
        counts = targets.bincount(minlength=translator.target.get_vocab_size())
        ranks = counts.argsort(descending=True, stable=True).argsort()
        chances = (ALWAYS / (ranks + 1)).clamp(max=1)
        return [[batch._replace(chances=chances) for batch in each] for each in updates]

    def interim(self, translator: Translator) -> str:
        return interim(translator, self.recipe, self.prepared)

    def card(self, translator: Translator, updates: int) -> dict[str, Any]:
        scores = {f"beam{width}": bleu(translator, self.prepared.valid, width) for width in (1, 5)}
        valid = {tatoeba(self.recipe, "valid"): scores}
        return {"trained_on": credits_of(self.recipe), "updates": updates, "bleu": valid}

    def report(self, translator: Translator, file: Path) -> str:
        return report(translator, self.recipe, self.prepared, file)
