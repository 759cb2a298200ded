"""Picks one translation for each frequent word of a dictionary that lists many."""

import math
import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from functools import cache

from wordfreq import get_frequency_dict

from .epoch import Word
from .slots import Pair

LEAST_ZIPF = 2.9
PLAIN = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+){0,2}")
# Words that stand for an object in a dictionary, or show that the gloss explains the word.
NO_TRANSLATION = re.compile(r"\b(sb|sth|etw|jdn|jdm|oneself|surname|variant|abbr|classifier)\b")
# A model that meets an unknown word may answer with any rare word that it knows.
UNFIT = re.compile(
    r"\b(sex|porn|orgasm|masturb|rap(e|ist)|penis|vagin|genital|erotic|erection|prostitut|brothel"
    r"|whore|slut|nipple|sperm|semen|incest|pa?edoph|negr|nazi|retard|bastard|bitch|anal\b|anus)",
    re.IGNORECASE,
)


def split_words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def parts(entry: str) -> list[str]:
    return split_words(entry.removeprefix("to "))


@cache
def zipf(entry: str, language: str) -> float:
    """log10 of the uses in a billion words; for a phrase, of its rarest word."""
    frequencies = get_frequency_dict(language)
    return math.log10(min(frequencies.get(word, 1e-9) for word in parts(entry))) + 9


class Concordance:
    """Which of a corpus's sentences have an entry's words."""

    def __init__(self, sentences: list[list[str]]) -> None:
        self.rows: defaultdict[str, set[int]] = defaultdict(set)
        for row, words in enumerate(sentences):
            for word in words:
                self.rows[word].add(row)

    def find(self, entry: str) -> set[int]:
        first, *others = (self.rows[word] for word in parts(entry))
        return first.intersection(*others) if others else first


def best_senses(
    entries: list[Pair], languages: Pair, concordances: tuple[Concordance, Concordance]
) -> list[Word]:
    """Each frequent one-word source, with the sense that the corpus bears out.

    Where the corpus is silent, a good sense is short, about as frequent as its source, spelled like
    it, and no sense of many other words or, in CC-CEDICT, listed early.
    """
    senses, uses = defaultdict(list), Counter(target for _, target in entries)
    for source, target in entries:
        single = source.removeprefix("to ").isalpha() and not (source.isascii() and len(source) < 3)
        if single and zipf(source, languages[0]) >= LEAST_ZIPF and PLAIN.fullmatch(target):
            if not NO_TRANSLATION.search(target) and zipf(target, languages[1]) > 1.5:
                senses[source].append(re.sub("^(a|an|the) ", "", target))

    def score(source: str, target: str, rank: int) -> float:
        rows, others = concordances[0].find(source), concordances[1].find(target)
        dice = 2 * len(rows & others) / (len(rows) + len(others) + 2)
        gap = zipf(target, languages[1]) - zipf(source, languages[0])
        alike = SequenceMatcher(None, source.lower(), parts(target)[0]).ratio() > 0.65
        return (
            6 * math.sqrt(dice)
            - (0.5 * gap if gap > 0 else -gap)
            - 0.9 * (len(parts(target)) - 1)
            + 0.6 * alike
            - 0.25 * (rank if languages[0] == "zh" else math.log(1 + uses[target]))
        )

    def weight(source: str) -> float:
        """More for a word that people use more, and little for one that the corpus teaches."""
        taught = len(concordances[0].find(source))
        return min(zipf(source, languages[0]) - 2.5, 2) / (1 + taught / 40)

    def best(source: str) -> str:
        return max(enumerate(senses[source]), key=lambda each: score(source, each[1], each[0]))[1]

    def is_sound(source: str, target: str) -> bool:
        """A doubtful sense is worse than none: a dictionary may lack the usual one."""
        rows = concordances[0].find(source)
        if rows & concordances[1].find(target):
            return True
        gap = zipf(target, languages[1]) - zipf(source, languages[0])
        return len(source) > 1 and len(rows) < 6 and gap > -1.1 and len(parts(target)) < 3

    chosen = ((source, best(source)) for source in senses)
    fit = (pair for pair in chosen if not UNFIT.search(pair[languages.index("en")]))
    return [Word(*pair, "", weight(pair[0])) for pair in fit if is_sound(*pair)]
