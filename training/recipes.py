"""What each model learns from, and for how long."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import accumulate


@dataclass(frozen=True)
class Recipe:
    languages: tuple[str, str]
    # Each corpus of sentences, and the share of it that an epoch sees.
    corpora: tuple[tuple[str, float], ...]
    # The budget, in target tokens, for each cycle in which the learning rate rises and falls to 0.
    # One core learns from about 3,800 a second.
    cycles: tuple[int, ...]
    dropout: float
    # How many pairs an epoch makes from text/frames.tsv, from dictionary words that stand alone,
    # and from dictionary words in sentences.
    framed: int
    bare_words: int
    words_in_sentences: int
    vocabulary: int = 12_000
    units: int = 256
    rate: float = 2e-3
    warm_up: int = 300
    weight_decay: float = 0.05
    # A batch has sources of one length. An update adds up several, so that it sees several lengths.
    batch_tokens: int = 800
    update_tokens: int = 2200

    @property
    def name(self) -> str:
        return "-".join(self.languages)

    @property
    def tokens(self) -> int:
        return sum(self.cycles)

    def cycle_at(self, tokens: int) -> tuple[int, float]:
        """The cycle after so many tokens, and the share of it that is left."""
        index = bisect_right(list(accumulate(self.cycles)), tokens)
        return index, 1 - (tokens - sum(self.cycles[:index])) / self.cycles[index]

    @property
    def foreign(self) -> str:
        """The language that is not English, which is the first column of every corpus."""
        return next(language for language in self.languages if language != "en")


GERMAN = Recipe(
    languages=("de", "en"),
    corpora=(
        ("tatoeba.de-en.train", 1.0),
        ("ding-sentences.de-en.train", 0.8),
        ("bcontrast.de-en.train", 0.4),
        ("geneval.de-en.train", 0.3),
    ),
    cycles=(29_000_000, 22_000_000),
    dropout=0.1,
    framed=16_000,
    bare_words=35_000,
    words_in_sentences=45_000,
    batch_tokens=1200,
    update_tokens=1800,
)
CHINESE = Recipe(
    languages=("zh", "en"),
    corpora=(("tatoeba.zh-en.train", 1.0), ("tatoeba.zh-en.train-traditional", 1.0)),
    cycles=(15_000_000,),
    dropout=0.25,
    framed=10_000,
    bare_words=20_000,
    words_in_sentences=20_000,
)
ENGLISH = replace(GERMAN, languages=("en", "de"), cycles=(47_000_000,))
RECIPES = {each.name: each for each in (GERMAN, ENGLISH, CHINESE)}
