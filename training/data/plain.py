"""Pairs as their corpora have them, with a vocabulary for each side and lower-cased sources."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from tokenizers import Tokenizer

from ..batch import Batch, padded
from ..corpora import Pair, corpus_file, read_pairs
from ..model_file import Translator
from ..recipes import PlainRecipe
from ..tokens import MAX_TOKENS, Row, encode, train_tokenizer
from .base import Data, bleu


def as_typed(pairs: list[Pair], languages: Pair, random: Random) -> list[Pair]:
    """The pairs as people type them: some without a full stop, some two sentences at once."""
    first, second = ("" if language == "zh" else " " for language in languages)
    joined = [
        (a[0] + first + b[0], a[1] + second + b[1])
        for a, b in (random.sample(pairs, 2) for _ in range(len(pairs) // 16))
    ]
    return [(s.rstrip(".。!！") if random.random() < 0.2 else s, t) for s, t in pairs + joined]


def batches(
    pairs: list[Pair], sides: list[Tokenizer], recipe: PlainRecipe, random: Random
) -> list[Batch]:
    """Of similar length. Dropped merges show the model how words split, and cannot be seeded."""
    source = Tokenizer.from_str(sides[0].to_str())
    source.model.dropout = recipe.merge_dropout
    sources = encode(source, [s for s, _ in pairs], recipe.model.get("reversed", False))
    targets = encode(sides[1], [t for _, t in pairs])
    rows = [row for row in zip(sources, targets, strict=True) if max(map(len, row)) <= MAX_TOKENS]
    rows.sort(key=lambda row: (len(row[1]) // 2, len(row[0]) + random.random()))
    groups: list[list[Row]] = [[]]
    for row in rows:
        if len(groups[-1]) * len(row[1]) > recipe.batch_tokens:
            groups.append([])
        groups[-1].append(row)
    return [Batch(padded([s for s, _ in each]), padded([t for _, t in each])) for each in groups]


class PlainPairs(Data[PlainRecipe]):
    @staticmethod
    def files(recipe: PlainRecipe) -> Iterator[str]:
        return map(corpus_file, recipe.corpora + recipe.scored_on)

    @staticmethod
    def prepare(recipe: PlainRecipe, corpora: Path) -> Any:
        def read(stem: str) -> list[Pair]:
            return read_pairs(corpora / corpus_file(stem), swap=recipe.languages[0] == "en")

        pairs, random = [pair for stem in recipe.corpora for pair in read(stem)], Random(0)
        sides = [
            train_tokenizer([pair[n] for pair in pairs], size, n == 0, recipe.languages[n] != "zh")
            for n, size in enumerate(recipe.vocabularies)
        ]
        variants = (as_typed(pairs, recipe.languages, random) for _ in range(recipe.variants))
        pool = [batch for each in variants for batch in batches(each, sides, recipe, random)]
        return sides, pool, random.getstate(), {stem: read(stem) for stem in recipe.scored_on}

    def __init__(self, recipe: PlainRecipe, prepared: Any) -> None:
        self.recipe = recipe
        self.tokenizers, self.pool, self.random_state, self.scored_on = prepared

    def epoch(self, number: int, translator: Translator) -> list[list[Batch]]:
        """All the variants. One generator shuffles the epochs in turn."""
        random = Random()
        random.setstate(self.random_state)
        for _ in range(number + 1):
            order = random.sample(self.pool, len(self.pool))
        return [[batch] for batch in order]

    def card(self, translator: Translator, updates: int) -> dict[str, Any]:
        language = self.recipe.languages[1]
        return {
            "trained_on": sorted(set(self.recipe.corpora)),
            "epochs": round(updates / len(self.pool) * self.recipe.variants, 1),
            "bleu": {
                stem: {f"beam{k}": bleu(translator, pairs, k, language) for k in (1, 5)}
                for stem, pairs in self.scored_on.items()
            },
        }
