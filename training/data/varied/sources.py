"""Reads the corpora and training/text/, and says whom to credit."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from ...corpora import corpus_file, read_pairs
from ...recipes import VariedRecipe
from .slots import Pair

TEXT = Path(__file__).parents[2] / "text"
DICTIONARIES = {"de": "ding-phrases.de-en.train", "zh": "cedict-glosses.zh-en.train"}
DING = "Ding dictionary: Frank Richter, TU Chemnitz; GPL 2 or later"
# Only data whose terms allow any use belongs here.
CORPUS_CREDITS = {
    "tatoeba": "Tatoeba: the contributors of tatoeba.org, by way of manythings.org/anki, OPUS "
    "(Tiedemann 2012) and the Tatoeba Challenge (Tiedemann 2020); CC BY 2.0 FR",
    "ding-sentences": DING,
    "ding-phrases": DING,
    "bcontrast": "BConTrasT: Farajian et al. 2020, Unbabel; CC BY-SA 4.0",
    "geneval": "MT-GenEval: Currey et al. 2022; CC BY-SA 3.0",
    "cedict-glosses": "CC-CEDICT: MDBG and its contributors; CC BY-SA",
}
OTHER_CREDITS = [
    "Names of people and towns: Faker; MIT",
    "Names of countries, cities and languages: Unicode CLDR, by way of Babel; Unicode licence",
    "Word frequencies: wordfreq, Robyn Speer; CC BY-SA 4.0",
    "Pinyin: pypinyin; MIT",
    "Sentence frames and terms: model-written for this project",
]
CHINESE_CREDITS = ["Traditional script: OpenCC; Apache 2.0", "Word classes: jieba; MIT"]


class Case(NamedTuple):
    """A sentence to measure by."""

    kind: str
    source: str
    reference: str


def credits_of(recipe: VariedRecipe) -> list[str]:
    stems = [*(stem for stem, _ in recipe.corpora), DICTIONARIES[recipe.foreign]]
    corpora = dict.fromkeys(CORPUS_CREDITS[stem.split(".")[0]] for stem in stems)
    return [*corpora, *OTHER_CREDITS, *(CHINESE_CREDITS if recipe.foreign == "zh" else [])]


def tatoeba(recipe: VariedRecipe, split: str) -> str:
    return f"tatoeba.{recipe.foreign}-en.{split}"


def needed_stems(recipe: VariedRecipe) -> list[str]:
    measured = [tatoeba(recipe, split) for split in ("valid", "test")]
    return [*(stem for stem, _ in recipe.corpora), DICTIONARIES[recipe.foreign], *measured]


def read_corpus(folder: Path, stem: str) -> list[Pair]:
    """(foreign, English) pairs. Those with brackets are left out, as slots are written so."""
    pairs = read_pairs(folder / corpus_file(stem))
    kept = (pair for pair in pairs if not re.search(r"[][{}]", "".join(pair)))
    return [(foreign.replace("’", "'"), english.replace("’", "'")) for foreign, english in kept]


def directed(pair: Pair, recipe: VariedRecipe) -> Pair:
    """From (foreign, English) to the model's direction, or back."""
    return (pair[1], pair[0]) if recipe.languages[0] == "en" else pair


def read_rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (TEXT / name).read_text(encoding="utf-8").splitlines()]


def read_kinds(name: str, recipe: VariedRecipe) -> dict[str, list[Pair]]:
    """A table of kind, German, English and Chinese. A row may lack a language."""
    kinds = defaultdict(list)
    for kind, german, english, chinese in read_rows(name):
        if foreign := german if recipe.foreign == "de" else chinese:
            kinds[kind].append(directed((foreign, english), recipe))
    return dict(kinds)


def classroom(recipe: VariedRecipe) -> list[Case]:
    return [Case(*row[1:]) for row in read_rows("classroom.tsv") if row[0] == recipe.name]


def students(recipe: VariedRecipe) -> list[Case]:
    return [Case("student", *row[1:]) for row in read_rows("students.tsv") if row[0] == recipe.name]
