"""From the corpora to everything that one model's training and report need."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

import jieba

from ...recipes import VariedRecipe
from . import chinese, vocabulary
from .epoch import SINGULAR, Material, Word, epoch, key
from .marking import NUMBER_KINDS, marked
from .pools import make_pools, unseen_names
from .senses import Concordance, best_senses, split_words
from .slots import SLOT, Pair, Pools, draw, fill
from .sources import DICTIONARIES, classroom, directed, read_corpus, read_kinds, students, tatoeba
from .word_classes import German, chinese_kind, noun_frames

NOUNS = (*SINGULAR, "plural")
WELL_FORMED = re.compile(r'["A-Z0-9].*[.!?"]')
LONGEST = 35  # English words


@dataclass
class Prepared:
    material: Material
    # The source's and the target's, as JSON.
    tokenizers: Pair
    valid: list[Pair]
    test: list[Pair]
    # For "names" and "numbers": sources, each with the texts that its translation must have.
    to_keep: dict[str, list[tuple[str, list[str]]]]


def sentence_pairs(folder: Path, stem: str, recipe: VariedRecipe, held_out: set[str]) -> list[Pair]:
    """Pairs that are short enough, and whose English is written as a sentence."""
    pairs = read_corpus(folder, stem)
    if stem.endswith("-traditional"):
        pairs = [(chinese.simplified(foreign), english) for foreign, english in pairs]
    return [
        pair
        for pair in dict.fromkeys(pairs)
        if WELL_FORMED.fullmatch(pair[1])
        and pair[1].count(" ") < LONGEST
        and key(directed(pair, recipe)[0]) not in held_out
    ]


def dictionary(
    entries: list[Pair], pairs: list[Pair], recipe: VariedRecipe
) -> tuple[list[Word], dict[str, list[Pair]]]:
    """The words to teach, and for each class of nouns the sentences that can take them."""
    kind: Callable[[Pair], str]
    split: Callable[[str], list[str]]
    if recipe.foreign == "zh":
        with jieba.get_dict_file() as file:
            tags = {word: tag for word, _, tag in (line.decode().split() for line in file)}
        kind, split = lambda pair: chinese_kind(pair, tags.get(pair[0], "")), jieba.lcut
        foreign = Concordance([split(text) for text, _ in pairs])
    else:
        german = German([text for text, _ in pairs + entries], {text for _, text in entries})
        kind, split = german.kind, re.compile(r"[\w-]+").findall
        foreign = Concordance([split_words(text) for text, _ in pairs])
    english = Concordance([split_words(text) for _, text in pairs])
    sides = (english, foreign) if recipe.languages[0] == "en" else (foreign, english)
    words = best_senses([directed(pair, recipe) for pair in entries], recipe.languages, sides)
    words = [word._replace(kind=kind(directed(word[:2], recipe))) for word in words]
    nouns = {directed(word[:2], recipe): word.kind for word in words if word.kind in NOUNS}
    return words, noun_frames(pairs, nouns, split)


def keeping_cases(pairs: list[Pair], pools: Pools, kinds: set[str]) -> list[tuple[str, list[str]]]:
    """Those of `pairs` that have a slot of `kinds`, filled, with what is put into those slots."""
    random, cases = Random(0), []
    for pair in pairs:
        if slots := [slot for slot, kind in SLOT.findall(pair[0]) if kind in kinds]:
            fillers = draw(pair, pools, random, {})
            cases.append((fill(pair, fillers)[0], [fillers[slot][1] for slot in slots]))
    return cases


def prepare(recipe: VariedRecipe, folder: Path) -> Prepared:
    def with_slots(pairs: list[Pair]) -> list[Pair]:
        return [directed(pair, recipe) for pair in marked(pairs, recipe.foreign)]

    valid, test = (read_corpus(folder, tatoeba(recipe, split)) for split in ("valid", "test"))
    own = [case.source for case in classroom(recipe) + students(recipe)]
    measured = own + [directed(pair, recipe)[0] for pair in valid + test]
    held_out = {key(form) for text in measured for form in (text, chinese.simplified(text))}

    corpora = {stem: sentence_pairs(folder, stem, recipe, held_out) for stem, _ in recipe.corpora}
    pairs = [pair for corpus in corpora.values() for pair in corpus]
    entries = read_corpus(folder, DICTIONARIES[recipe.foreign])
    words, frames = dictionary(entries, pairs, recipe)

    # A name that is also a word, such as Will or Rose, would teach the model to copy that word.
    spellings = Counter(word for pair in pairs for word in re.findall(r"\w+", " ".join(pair)))
    barred = {word for word, count in spellings.items() if word.islower() and count > 2}
    barred |= {word.source.lower() for word in words if word.kind}
    barred |= {word for text in own for word in re.findall("[a-z]+", text.lower())}
    material = Material(
        corpora={stem: with_slots(corpus) for stem, corpus in corpora.items()},
        frames=read_kinds("frames.tsv", recipe) | {k: with_slots(v) for k, v in frames.items()},
        words=words,
        pools=make_pools(recipe, barred),
        held_out=held_out,
    )
    sample = epoch(material, recipe, 0, lambda _: True, chinese.traditional)
    source, target = vocabulary.learn(sample, recipe.languages, recipe.vocabulary)

    seen = {word.lower() for word in spellings} | {key(word.source) for word in words}
    seen |= {
        word.lower()
        for groups in material.pools.values()
        for _, group in groups
        for filler, _ in group
        for word in filler.split()
    }
    unseen: Pools = {kind: [(1, names)] for kind, names in unseen_names(recipe, seen).items()}
    frames_to_keep, pools = with_slots(valid + test), material.pools | unseen
    return Prepared(
        material,
        (source.to_str(), target.to_str()),
        [directed(pair, recipe) for pair in valid],
        [directed(pair, recipe) for pair in test],
        {
            "names": keeping_cases(frames_to_keep, pools, set(unseen)),
            # Few sentences have a number, so each is filled several times.
            "numbers": keeping_cases(frames_to_keep * 4, pools, set(NUMBER_KINDS)),
        },
    )
