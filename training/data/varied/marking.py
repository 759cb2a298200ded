"""Turns the names and numbers of a corpus's pairs into slots. Pairs are (foreign, English) here."""

import re

from .slots import Pair

# A slot, and what it replaces in German, in Chinese and in English.
NAMES = [
    ("male", "Tom", "汤姆|Tom", "Tom"),
    ("female", "Mary|Maria", "玛丽|玛莉|Mary", "Mary"),
    ("male2", "John|Johannes", "约翰|John", "John"),
    ("female2", "Alice|Elke", "爱丽丝|Alice", "Alice"),
    ("surname", "Jackson", "杰克逊", "Jackson"),
    ("city", "Boston", "波士顿", "Boston"),
    ("city2", "Tokio|Tokyo", "东京", "Tokyo"),
    ("city3", "Osaka|Ōsaka", "大阪", "Osaka"),
    ("city4", "Kyoto|Kyōto|Kioto", "京都", "Kyoto"),
    ("city5", "Chicago", "芝加哥", "Chicago"),
    ("country", "Australien", "澳大利亚|澳洲", "Australia"),
    ("language", "Französisch", "法语|法文", "(?<![Aa] )French"),
]
PATTERNS = [
    (
        f"{{{slot}}}",
        {
            "de": re.compile(rf"\b(?:{german})(?=s?\b)"),
            "zh": re.compile(rf"(?<![A-Za-z])(?:{chinese})(?![A-Za-z])"),
            "en": re.compile(rf"\b(?:{english})\b"),
        },
    )
    for slot, german, chinese, english in NAMES
]
# A whole number above 1 that is no part of a time, a decimal, an English ordinal or a code.
NUMBER = re.compile(r"(?<![\dA-Za-z.,:/-])(?:[2-9]|[1-9]\d{1,3})(?![\dA-Za-z}]|[.,:/-]\d)")
NUMBER_KINDS = ("digit", "tens", "hundreds", "year")
NUMBER_WORDS = [
    (re.compile(rf"(?<= ){german}(?= )"), re.compile(rf"(?<= ){english}(?= )"), digits)
    for german, english, digits in [
        ("zwei", "two", "2"),
        ("drei", "three", "3"),
        ("vier", "four", "4"),
        ("fünf", "five", "5"),
        ("zehn", "ten", "10"),
        ("dreizehn", "thirteen", "13"),
        ("fünfzehn", "fifteen", "15"),
        ("zwanzig", "twenty", "20"),
        ("dreißig", "thirty", "30"),
    ]
]


def with_name_slots(pair: Pair, language: str) -> Pair:
    """A name becomes a slot only where both sides have it."""
    foreign, english = pair
    for slot, patterns in PATTERNS:
        if patterns["en"].search(english) and patterns[language].search(foreign):
            foreign = patterns[language].sub(slot, foreign)
            english = patterns["en"].sub(slot, english)
    return foreign, english


def with_number_slots(pair: Pair) -> Pair:
    """A number that each side has once becomes a slot for numbers of its length."""
    foreign, english = (NUMBER.findall(side) for side in pair)
    slots = {
        number: f"{{{NUMBER_KINDS[len(number) - 1]}{index + 1}}}"
        for index, number in enumerate(foreign)
        if foreign.count(number) == english.count(number) == 1
    }
    one, other = (NUMBER.sub(lambda found: slots.get(found[0], found[0]), side) for side in pair)
    return one, other


def in_digits(pair: Pair) -> Pair | None:
    """A German pair with a spelled number, written again with digits, which Tatoeba seldom has."""
    for german, english, digits in NUMBER_WORDS:
        if len(english.findall(pair[1])) == 1 and len(german.findall(pair[0])) == 1:
            return german.sub(digits, pair[0]), english.sub(digits, pair[1])
    return None


def marked(pairs: list[Pair], language: str) -> list[Pair]:
    more = [other for pair in pairs if language == "de" and (other := in_digits(pair))]
    return [with_name_slots(with_number_slots(pair), language) for pair in pairs + more]
