"""Pairs with slots, such as "{male} wohnt in {city}.", and how they are filled."""

import re
from collections.abc import Callable
from random import Random

from ...corpora import Pair as Pair

# For each kind of slot, groups of fillers. A group is drawn by its weight, and then one filler.
Pools = dict[str, list[tuple[float, list[Pair]]]]

# Digits after the kind tell two slots of one kind apart.
SLOT = re.compile(r"\{(([a-z]+)\d*)\}")
CHOICE = re.compile(r"\[([^]]*)\]")
GENITIVE = re.compile(r"(\{\w+\})(s\b)?")


def choose(pair: Pair, random: Random) -> Pair:
    """Resolves each [a|b]. The source gets any wording, and the target always the first."""
    return (
        CHOICE.sub(lambda found: random.choice(found[1].split("|")), pair[0]),
        CHOICE.sub(lambda found: found[1].split("|")[0], pair[1]),
    )


def draw(pair: Pair, pools: Pools, random: Random, given: dict[str, Pair]) -> dict[str, Pair]:
    """A filler for each slot of `pair`, beside those that are `given`."""
    fillers = dict(given)
    for slot, kind in SLOT.findall(pair[0]):
        if slot not in fillers:
            groups = pools[random.choice(("male", "female")) if kind == "name" else kind]
            [(_, group)] = random.choices(groups, [weight for weight, _ in groups])
            fillers[slot] = choose(random.choice(group), random)
    return fillers


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def fill_side(text: str, filler: Callable[[str], str]) -> str:
    """An "s" after a slot is the German genitive, which is an apostrophe after a hissing sound."""

    def replacement(found: re.Match[str]) -> str:
        value = filler(found[1][1:-1])
        return value + ("'" if found[2] and value[-1] in "sßxz" else found[2] or "")

    return GENITIVE.sub(replacement, text)


def fill(pair: Pair, fillers: dict[str, Pair]) -> Pair:
    """A translated filler that opens a sentence gets a capital. A copied one stays as it is."""
    if not fillers:
        return pair

    def side(index: int) -> str:
        text = fill_side(pair[index], lambda slot: fillers[slot][index])
        first = SLOT.match(pair[index])
        opens = first and first[0] != pair[index] and len(set(fillers[first[1]])) == 2
        return capitalized(text) if opens else text

    return side(0), side(1)
