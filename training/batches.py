"""An epoch's pairs as tensors, in the order in which they are learned."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor

from model import PAD
from model_file import Translator
from text import encode

from .recipes import Recipe
from .slots import Pair

MAX_TOKENS = 64
CHUNK = 10_000
Row = tuple[list[int], list[int]]


class Batch(NamedTuple):
    source: Tensor  # [B, S], without padding
    target: Tensor  # [B, T], from <sos> on
    tokens: int  # to predict


def batch_of(rows: list[Row]) -> Batch:
    longest = max(len(target) for _, target in rows)
    return Batch(
        torch.tensor([source for source, _ in rows]),
        torch.tensor([target + [PAD] * (longest - len(target)) for _, target in rows]),
        sum(len(target) - 1 for _, target in rows),
    )


def batches(translator: Translator, pairs: list[Pair], size: int, random: Random) -> list[Batch]:
    """Sources of one length, whose targets are about as long as each other."""
    by_length: defaultdict[int, list[Row]] = defaultdict(list)
    for start in range(0, len(pairs), CHUNK):
        sources, targets = map(list, zip(*pairs[start : start + CHUNK], strict=True))
        rows = zip(translator.source_ids(sources), encode(translator.target, targets), strict=True)
        for source, target in rows:
            if max(len(source), len(target)) <= MAX_TOKENS:
                by_length[len(source)].append((source, target))
    made = []
    for alike in by_length.values():
        alike.sort(key=lambda row: len(row[1]) + random.random())
        group: list[Row] = []
        for row in alike:
            if len(group) * (len(row[1]) - 1) >= size:
                made.append(batch_of(group))
                group = []
            group.append(row)
        made.append(batch_of(group))
    return made


def updates(
    translator: Translator, pairs: list[Pair], recipe: Recipe, seed: int
) -> list[list[Batch]]:
    """The batches of each update. Those left over at the end are dropped."""
    random = Random(seed)
    shuffled = batches(translator, pairs, recipe.batch_tokens, random)
    random.shuffle(shuffled)
    groups: list[list[Batch]] = [[]]
    for batch in shuffled:
        groups[-1].append(batch)
        if sum(each.tokens for each in groups[-1]) >= recipe.update_tokens:
            groups.append([])
    return groups[:-1]
