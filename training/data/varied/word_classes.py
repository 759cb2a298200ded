"""Finds which words can stand in for each other, and the corpus's sentences that can take them.

Pairs are (foreign, English) here.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

from .slots import Pair

# Only forms that show the gender beyond doubt.
GENDERED = re.compile(r"(?:^(Der|Das)|\b([Ee]inen|[Ee]ine|zur|[Dd]ieses|ins)) ([A-ZÄÖÜ]\w+)")
GENDERS = {"der": "m", "einen": "m", "eine": "f", "zur": "f", "das": "n", "dieses": "n", "ins": "n"}
ENDINGS = {
    "f": re.compile(r"(ung|heit|keit|schaft|ion|tät|ik|ie|enz|anz|erei|erin)$"),
    "m": re.compile(r"(ismus|ling|ator)$"),
    "n": re.compile(r"(lein|ment|ium)$"),
}
# These take -n outside the nominative, so they fit few sentences.
WEAK_MASCULINE = re.compile(r"(e|ent|ant|ist|at|graf|soph|mensch|herr|bär|held|nachbar)$", re.I)
ADJECTIVE = re.compile(
    r"[a-zäöüß]{2,}(ig|lich|isch|bar|sam|haft|los|voll|iv|ell|al|ent|ant|ös|är|end)"
)
NO_ADJECTIVE = re.compile(r"(ly|ty|ness|ion|ment|nce)$")
INFINITIVE = re.compile(r"[a-zäöüß]+(en|ern|eln)")
# An English noun after one of these needs no "a" or "an", and need not be countable.
DEFINITE = re.compile(r"\b(?:[Tt]he|[Tt]his|[Mm]y|[Yy]our|[Hh]is|[Oo]ur|[Tt]heir) ([a-z]+)\b(?!-)")
# What shows, before a noun, that it is a dative plural, or a plural that looks like its singular.
MISFITS = {"plural": "en"} | dict.fromkeys("mn", r"\b(?i:die|diese|[mds]eine|ihre|unsere|eure)")
LONGEST_FRAME = 8


class German:
    """Word classes, from endings and from the articles in `sentences`."""

    def __init__(self, sentences: list[str], english_words: set[str]) -> None:
        votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for first, inner, noun in GENDERED.findall(sentence):
                votes[noun.lower()][GENDERS[(first or inner).lower()]] += 1
        self.genders = {noun: count.most_common(1)[0][0] for noun, count in votes.items()}
        self.english_words = english_words

    def gender(self, noun: str) -> str:
        """A compound has the gender of its last part."""
        if noun in self.genders:
            return self.genders[noun]
        by_ending = (gender for gender, ending in ENDINGS.items() if ending.search(noun))
        by_head = (self.genders.get(noun[at:]) for at in range(3, len(noun) - 3))
        return next(by_ending, "") or next(filter(None, by_head), "")

    def is_plural(self, english: str) -> bool:
        stems = (english[:-1], english[:-2], english[:-3] + "y")
        return bool(re.search(r"[^sui]s$", english)) and not self.english_words.isdisjoint(stems)

    def kind(self, pair: Pair) -> str:
        german, english = pair
        if english.startswith("to "):
            return "verb" if INFINITIVE.fullmatch(german) else ""
        if ADJECTIVE.fullmatch(german):
            return "adjective" if english.isalpha() and not english.endswith("ly") else ""
        if not (german.istitle() and german.isalpha() and english.islower()):
            return ""
        gender = self.gender(german.lower())
        if self.is_plural(english):
            return "plural" if not gender and german.endswith(("e", "n", "r", "s")) else ""
        return "" if gender == "m" and WEAK_MASCULINE.search(german) else gender


def chinese_kind(pair: Pair, tag: str) -> str:
    """`tag` is jieba's class of the Chinese word."""
    english = pair[1]
    if english.startswith("to "):
        return "verb" if tag.startswith("v") and not english.startswith("to be ") else ""
    if tag in ("a", "ad", "an"):
        return "adjective" if not NO_ADJECTIVE.search(english) else ""
    return "noun" if tag == "n" and english.islower() and len(pair[0]) > 1 else ""


def noun_frames(
    pairs: list[Pair], nouns: dict[Pair, str], split: Callable[[str], list[str]]
) -> dict[str, list[Pair]]:
    """Short pairs in which one of `nouns`, and its translation, have become the slot {word}."""
    translations = defaultdict(list)
    for (foreign, english), kind in nouns.items():
        translations[english].append((foreign, kind))
    frames = defaultdict(list)
    for foreign, english in pairs:
        if english.count(" ") >= LONGEST_FRAME:
            continue
        for noun in DEFINITE.findall(english):
            for other, kind in translations.get(noun, ()):
                once = foreign.count(other) == english.count(noun) == 1
                misfit = kind in MISFITS and re.search(f"{MISFITS[kind]} {other}", foreign)
                if once and not misfit and other in split(foreign):
                    frame = foreign.replace(other, "{word}"), english.replace(noun, "{word}")
                    frames[kind].append(frame)
    return dict(frames)
