"""The ways in which people type a source. The target stays clean."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Literal

from .slots import Pair, capitalized, fill

# "sentence" is what a phone's keyboard gives: a first capital, and no other.
Case = Literal["kept", "lower", "sentence", "title"]
CASES: dict[Case, float] = {"kept": 0.70, "lower": 0.23, "sentence": 0.06, "title": 0.01}
UMLAUTS = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss"}
)
FINAL_MARK = re.compile(r"[.!?。！？]+$")
# The marks inside 3,50 and 8.30 stay.
INNER_MARK = re.compile(r"[,;.!?](?= )|[，。！？、；]")
# A word that is no slot's name, and no ending of a slot.
WORD = re.compile(r"(?<![{}\w'])[^\W\d]{2,}(?![}\w])")


@dataclass(frozen=True)
class Habits:
    case: Case = "kept"
    final_mark: bool = True
    inner_marks: bool = True
    apostrophes: bool = True
    umlauts: bool = True
    sharp_s: bool = True
    # What happens to one word.
    slip: Literal["none", "typo", "capitals"] = "none"


def draw_habits(language: str, random: Random) -> Habits:
    """Those who leave out capitals mostly leave out punctuation too."""
    [case] = random.choices(list(CASES), list(CASES.values()))
    hasty, chance = case != "kept", random.random
    slip = chance() if language != "zh" else 1
    return Habits(
        case=case,
        final_mark=chance() > (0.75 if hasty else 0.25),
        inner_marks=chance() > (0.7 if hasty else 0.1),
        apostrophes=not hasty or chance() > 0.5,
        umlauts=chance() > (0.17 if hasty else 0.07),
        sharp_s=chance() > 0.1,
        slip="typo" if slip < 0.02 else "capitals" if slip < 0.03 else "none",
    )


def spelled(text: str, habits: Habits) -> str:
    if habits.case in ("lower", "sentence"):
        text = text.lower()
    elif habits.case == "title":
        text = WORD.sub(lambda word: capitalized(word[0]), text)
    if not habits.umlauts:
        text = text.translate(UMLAUTS)
    return text if habits.sharp_s else text.replace("ß", "ss")


def punctuated(text: str, habits: Habits) -> str:
    bare = FINAL_MARK.sub("", text)
    mark = text[len(bare) :] if habits.final_mark or not bare else ""
    if not habits.inner_marks:
        bare = INNER_MARK.sub("", bare)
    return (bare if habits.apostrophes else re.sub(r"(?<=\w)'(?=\w)", "", bare)) + mark


def mistyped(word: str, random: Random) -> str:
    """An inner letter is dropped, doubled, or swapped with the next."""
    if len(word) < 5:
        return word
    at = random.randrange(1, len(word) - 1)
    one, other = word[at], word[at + 1]
    return word[:at] + random.choice([other, one + one + other, other + one]) + word[at + 2 :]


def slipped(text: str, habits: Habits, random: Random) -> str:
    if habits.slip == "none" or not (words := list(WORD.finditer(text))):
        return text
    word = random.choice(words)
    changed = mistyped(word[0], random) if habits.slip == "typo" else word[0].upper()
    return text[: word.start()] + changed + text[word.end() :]


def typed(
    pair: Pair,
    fillers: dict[str, Pair],
    habits: Habits,
    random: Random,
    can_capitalize: Callable[[str], bool],
) -> Pair:
    """The filled pair, with its source typed by `habits`.

    A name that is typed in lower case gets its capital back only where `can_capitalize` allows.
    Elsewhere the target has it as typed, since a name without its capital beats a garbled one.
    """

    def respelled(source: str, target: str) -> Pair:
        if source != target:
            return spelled(source, habits), target
        if habits.case in ("kept", "title"):
            return source, target
        words = [word if can_capitalize(word) else word.lower() for word in target.split(" ")]
        return source.lower(), " ".join(words)

    template = slipped(spelled(punctuated(pair[0], habits), habits), habits, random)
    source, target = fill((template, pair[1]), {k: respelled(*v) for k, v in fillers.items()})
    if habits.case == "lower" and template.startswith("{"):
        source = source[:1].lower() + source[1:]
    elif habits.case == "sentence":
        source = capitalized(source)
        target = capitalized(target) if pair[1].startswith("{") else target
    return source, target
