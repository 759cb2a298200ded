"""One epoch's pairs: the same material, with other names, words and habits each time."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from ...recipes import VariedRecipe
from .habits import UMLAUTS, draw_habits, typed
from .joins import AND, COMMA, in_one_sentence, in_sequence
from .slots import Pair, Pools, capitalized, choose, draw, fill

# The shares of an epoch's sentences that are also seen after another one, and after a greeting.
IN_SEQUENCE, AFTER_OPENER = 0.025, 0.015
TRADITIONAL = 0.12
# The classes of singular nouns: the German genders, and Chinese nouns.
SINGULAR = ("m", "f", "n", "noun")
# The corpus's frames all have an article, so this share of nouns goes into frames that have none.
NO_ARTICLE = 0.15


class Word(NamedTuple):
    """A dictionary's entry."""

    source: str
    target: str
    # The frames that it fits: "verb", "adjective", a class of nouns, or "" for none.
    kind: str
    weight: float


@dataclass
class Material:
    """What epochs are made from. Every pair is in the model's direction."""

    corpora: dict[str, list[Pair]]
    # By their kind: "about", "plain", "phrase", "opener", "no article", and each kind of `Word`.
    frames: dict[str, list[Pair]]
    words: list[Word]
    pools: Pools
    # The `key` of each source that is kept for measuring.
    held_out: set[str]


def key(text: str) -> str:
    """What stays the same however a sentence is typed."""
    return re.sub(r"\W", "", text.lower().translate(UMLAUTS))


def sentences(material: Material, recipe: VariedRecipe, random: Random) -> Iterator[Pair]:
    for stem, share in recipe.corpora:
        corpus = material.corpora[stem]
        for pair in random.sample(corpus, round(share * len(corpus))):
            yield pair
            if random.random() < IN_SEQUENCE:
                yield in_sequence(pair, random.choice(corpus), recipe.languages)
            if random.random() < AFTER_OPENER:
                opener = choose(random.choice(material.frames["opener"]), random)
                yield in_one_sentence(opener, pair, recipe.languages, COMMA)


def framed(material: Material, recipe: VariedRecipe, random: Random) -> Iterator[Pair]:
    """Introductions ("about"), other sentences with slots ("plain"), and set phrases."""

    def frame(*kinds: str) -> Pair:
        return choose(random.choice(material.frames[random.choice(kinds)]), random)

    languages = recipe.languages
    makers: list[tuple[int, Callable[[], Pair]]] = [
        (20, lambda: frame("about")),
        (42, lambda: frame("plain")),
        (14, lambda: frame("phrase")),
        (10, lambda: in_one_sentence(frame("about"), frame("about"), languages, AND)),
        (8, lambda: in_one_sentence(frame("opener"), frame("about", "phrase"), languages, COMMA)),
        (6, lambda: in_sequence(frame("about", "phrase"), frame("about", "phrase"), languages)),
    ]
    for _, make in random.choices(makers, [weight for weight, _ in makers], k=recipe.framed):
        yield make()


def templates(
    material: Material, recipe: VariedRecipe, random: Random
) -> Iterator[tuple[Pair, dict[str, Pair]]]:
    """Each pair with slots, and the fillers that are settled already."""

    def sample(words: list[Word], count: int) -> list[Word]:
        return random.choices(words, [word.weight for word in words], k=count)

    for pair in (*sentences(material, recipe, random), *framed(material, recipe, random)):
        yield pair, {}
    for word in sample(material.words, recipe.bare_words):
        yield (capitalized(word.source) if random.random() < 0.3 else word.source, word.target), {}
    for word in sample([word for word in material.words if word.kind], recipe.words_in_sentences):
        filler = word.source.removeprefix("to "), word.target.removeprefix("to ")
        kind = "no article" if word.kind in SINGULAR and random.random() < NO_ARTICLE else word.kind
        yield choose(random.choice(material.frames[kind]), random), {"word": filler}


def epoch(
    material: Material,
    recipe: VariedRecipe,
    number: int,
    can_capitalize: Callable[[str], bool],
    traditional: Callable[[str], str],
) -> list[Pair]:
    """The same `number` always gives the same pairs, which lets a run resume inside an epoch."""
    random, language, pairs = Random(number), recipe.languages[0], []
    for template, given in templates(material, recipe, random):
        fillers = draw(template, material.pools, random, given)
        if key(fill(template, fillers)[0]) in material.held_out:
            continue
        habits = draw_habits(language, random)
        source, target = typed(template, fillers, habits, random, can_capitalize)
        if language == "zh" and random.random() < TRADITIONAL:
            source = traditional(source)
        pairs.append((source, target))
    return pairs
