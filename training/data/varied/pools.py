"""The names of people, places and firms, and the numbers, that fill slots."""

import re
import zlib
from importlib import import_module
from random import Random

from babel import Locale

from ...recipes import VariedRecipe
from . import chinese
from .senses import zipf
from .slots import Pair, Pools
from .sources import directed, read_kinds

LOCALES = """
en_US en_GB en_IE en_IN en_KE en_NZ de_DE de_AT de_CH fr_FR es_ES es_MX it_IT nl_NL pl_PL tr_TR
pt_BR sv_SE fi_FI cs_CZ ro_RO hr_HR id_ID sw uz_UZ
""".split()
HOME_LOCALES = ["en_US", "en_GB", "de_AT"]
LANGUAGES = "it pt ru ar tr pl nl ko hi sv el vi uk fa cs hu fi da no he th id ro la".split()
NAME = re.compile(r"[A-ZÄÖÜÉ][a-zäöüßéèáàíóúñçë]{2,11}(-[A-Z][a-z]{2,8})?")
# These countries take an article in English or in German, which no frame has.
WITH_ARTICLE = re.compile(
    r".*(ei|inseln)|Schweiz|Ukraine|Ira[nk]|Libanon|Sudan|Jemen|Kosovo|Tschad|Niger"
    r"|Niederlande|Philippinen|Bahamas|Malediven|Seychellen|Komoren|Antarktis"
)
FIRM_ENDINGS = ["", "", "", "tech", "soft", "ix", "ify", "AI", " GmbH", " AG", " Inc", " Labs"]


def from_faker(provider: str, locales: list[str], attribute: str) -> list[str]:
    classes = (import_module(f"faker.providers.{provider}.{each}").Provider for each in locales)
    names = {name for each in classes for name in getattr(each, attribute, ())}
    return sorted(filter(NAME.fullmatch, names))


def is_held_out(name: str) -> bool:
    """One name in twenty is kept for measuring."""
    return zlib.crc32(name.encode()) % 20 == 0


def last_names(locales: list[str]) -> list[str]:
    return [name for name in from_faker("person", locales, "last_names") if not is_held_out(name)]


def copied(names: list[str]) -> list[Pair]:
    return [(name, name) for name in names]


def invented(names: list[str], random: Random, count: int) -> list[str]:
    """Halves of two names. There are too many to learn by heart, so they must be copied."""
    halves = (random.sample(names, 2) for _ in range(count))
    return [one[: len(one) // 2 + 1] + other[len(other) // 2 :].lower() for one, other in halves]


def people(gender: str, language: str, barred: set[str], random: Random) -> Pools:
    def usable(names: list[str]) -> list[str]:
        return [name for name in names if name.lower() not in barred and not is_held_out(name)]

    anywhere, at_home = (
        usable(from_faker("person", locales, f"first_names_{gender}"))
        for locales in (LOCALES, HOME_LOCALES)
    )
    surnames = last_names(LOCALES)
    whole = [f"{random.choice(anywhere)} {random.choice(surnames)}" for _ in range(20_000)]
    latin = [
        (0.3, copied(at_home)),
        (0.45, copied(anywhere)),
        (0.1, copied(usable(invented(anywhere, random, 20_000)))),
        (0.1, copied(whole)),
    ]
    in_chinese = [n for n in chinese.people(gender, random, 30_000) if not is_held_out(n[0])]
    if language == "zh":
        return {gender: [*latin, (2.0, in_chinese)]}
    return {gender: [*latin, (0.05, copied([spelling for _, spelling in in_chinese]))]}


def from_cldr(language: str) -> dict[str, list[Pair]]:
    """Well-known countries, cities and languages."""
    foreign, english, german = Locale(language), Locale("en"), Locale("de")

    def city(locale: Locale, zone: str) -> str:
        return locale.time_zones.get(zone, {}).get("city", zone.split("/")[-1].replace("_", " "))

    def known(pairs: list[Pair]) -> list[Pair]:
        return [p for p in pairs if p[0].isalpha() and p[1].isalpha() and zipf(p[1], "en") > 3.3]

    codes = [
        code
        for code in sorted(english.territories)
        if code.isalpha() and not WITH_ARTICLE.fullmatch(german.territories[code])
    ]
    zones = [z for z in sorted(Locale("zh").time_zones) if re.match("Eur|Asia|Afr|Aus", z)]
    return {
        "country": known([(foreign.territories[c], english.territories[c]) for c in codes]),
        "city": known([(city(foreign, zone), city(english, zone)) for zone in zones]),
        "language": [(foreign.languages[code], english.languages[code]) for code in LANGUAGES],
    }


def numbers(language: str, random: Random) -> Pools:
    def span(start: int, stop: int) -> list[Pair]:
        return copied([str(number) for number in range(start, stop)])

    def spelled(start: int, stop: int) -> list[tuple[float, list[Pair]]]:
        """Chinese is typed with numerals as often as with digits."""
        numerals = [(chinese.numeral(number), str(number)) for number in range(start, stop)]
        return [(0.6, numerals)] if language == "zh" else []

    point = "," if language == "de" else "."
    prices = [(random.randrange(100), f"{random.randrange(100):02}") for _ in range(3000)]
    codes = ["".join(random.choices("0123456789", k=random.randint(5, 11))) for _ in range(9000)]
    return {
        "digit": [(1, span(2, 10))],
        "tens": [(1, span(10, 100))],
        "hundreds": [(1, span(100, 1000))],
        "year": [(1, span(1950, 2040)), (0.4, span(1000, 3000))],
        "age": [(1, span(16, 31)), (0.5, span(3, 100)), *spelled(13, 60)],
        "number": [(1, span(2, 100)), (1, span(100, 1000)), (0.7, span(1000, 30_000))],
        "code": [(1, copied(codes))],
        "time": [(1, copied([f"{h}:{m:02}" for h in range(24) for m in range(0, 60, 5)]))],
        "price": [(1, [(f"{a}{point}{b}", f"{a}.{b}") for a, b in prices]), (1, span(2, 500))],
    }


def make_pools(recipe: VariedRecipe, barred: set[str]) -> Pools:
    """No first name is among the lower-case words `barred`."""
    random, language = Random(0), recipe.foreign
    surnames, at_home = last_names(LOCALES), last_names(HOME_LOCALES)
    towns = from_faker("address", ["de_DE", "de_AT", "de_CH", "en_IN", "nl_NL"], "cities")
    cldr, terms = from_cldr(language), read_kinds("terms.tsv", recipe)
    # A town that has an English name of its own is not also copied.
    translated = {name for pair in terms["city"] + cldr["city"] for name in pair}
    towns = [town for town in towns if town not in translated and not is_held_out(town)]
    brands = [name + random.choice(FIRM_ENDINGS) for name in invented(surnames, random, 20_000)]
    brands += ["".join(random.choices("ABCDEFGHIKLMNPRSTUVW", k=3)) for _ in range(2000)]
    places = [(place, chinese.pinyin(place)) for place in chinese.PLACES]

    pools = numbers(language, random)
    pools |= {
        "country": [(2, cldr["country"])],
        "language": [(0.4, cldr["language"])],
        "city": [(0.5, cldr["city"])],
        "surname": [(1, copied(surnames)), (1, copied(at_home))],
        "firm": [(1.5 if language == "de" else 0.5, copied(brands))],
        "app": [(0.6, copied([brand for brand in brands if " " not in brand]))],
    }
    if language == "zh":
        pools["city"] += [(2, places), (0.2, copied(towns))]
        pools["surname"].append((8, chinese.surnames(random, 5000)))
    else:
        pools["city"] += [(1.5, copied(towns + at_home)), (0.1, copied([p for _, p in places]))]
    for gender in ("male", "female"):
        pools |= people(gender, language, barred, random)

    pools = {
        kind: [(weight, [directed(pair, recipe) for pair in group]) for weight, group in groups]
        for kind, groups in pools.items()
    }
    for kind, group in terms.items():
        pools.setdefault(kind, []).append((0.3 if kind in ("male", "female") else 1, group))
    return pools


def unseen_names(recipe: VariedRecipe, seen: set[str]) -> dict[str, list[Pair]]:
    """Held-out fillers that are not among the lower-case words `seen` either."""

    def unseen(names: list[str]) -> list[Pair]:
        return copied([name for name in names if is_held_out(name) and name.lower() not in seen])

    names = {"city": unseen(from_faker("address", ["de_DE", "de_AT", "nl_NL"], "cities"))}
    for gender in ("male", "female"):
        names[gender] = unseen(from_faker("person", LOCALES, f"first_names_{gender}"))
        if recipe.foreign == "zh":
            in_chinese = chinese.people(gender, Random(1), 8000)
            names[gender] += [name for name in in_chinese if is_held_out(name[0])]
    return names
