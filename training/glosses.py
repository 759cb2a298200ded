"""Writes the page's word tables: scripts/oracle -m training.glosses CORPORA"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

import jieba

from .corpora import Pair
from .data.varied.chinese import traditional
from .data.varied.senses import UNFIT, Concordance, best_senses
from .data.varied.sources import DICTIONARIES, read_corpus, read_rows
from .linking import usual_translations

TABLES = Path("www/glosses")
COMMON = Path("www/src/language/common-words.json")
COMMON_WORDS = 400
# People type these first, and they are rare in the corpus.
GREETINGS = {"de": "guten hallo heiße danke tschüss abend", "en": "hello hi thanks bye evening"}
WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")


CRUDE = re.compile(
    r"\b(cum(shot)?\b|fuck|shit|cunt|cock\b|dick|piss|tits?\b|boob|wank|blow ?job|threesome"
    r"|ass\b|arse|asshole|nigg|fag|dyke|gook|chink\b|hooker|dildo|ejacul|fellat|horny|pussy"
    r"|screw\b|bugger)",
    re.IGNORECASE,
)


def is_fit(entry: str) -> bool:
    """A wrong gloss is a small fault, but a crude one on a projector is not."""
    return not (UNFIT.search(entry) or CRUDE.search(entry))


def split_sentences(texts: list[str], language: str) -> list[list[str]]:
    """A sentence's first word gets the case that it usually has inside a sentence."""
    if language == "zh":
        cut = (jieba.lcut(text, HMM=False) for text in texts)
        return [[word for word in words if word.isalpha() and not word.isascii()] for words in cut]
    sentences = [WORD.findall(text) or [""] for text in texts]
    inner = Counter(word for words in sentences for word in words[1:])
    return [[max(first.lower(), first, key=inner.__getitem__), *rest] for first, *rest in sentences]


def table(
    languages: Pair, sides: dict[str, list[list[str]]], entries: list[Pair]
) -> dict[str, str]:
    """Written glosses count most, then the corpus, and then the dictionary."""
    source, target = (sides[language] for language in languages)
    if languages[0] == "en":
        entries = [(english, foreign) for foreign, english in entries]
    bare = [(a.removeprefix("to "), b.removeprefix("to ")) for a, b in entries]
    first, second = (
        Concordance([[word.casefold() for word in words] for words in side])
        for side in (source, target)
    )
    glosses = {word[0]: word[1] for word in best_senses(bare, languages, (first, second))}
    listed = {(a.lower(), b.lower()) for a, b in bare}
    # Of a word's senses, one that is spelled like the word is seldom wrong.
    glosses |= {a: b for a, b in bare if a in glosses and a.lower() == b.lower()}
    glosses |= usual_translations(list(zip(source, target, strict=True)), listed)
    name = "-".join(languages)
    glosses |= {word: gloss for pair, word, gloss in read_rows("glosses.tsv") if pair == name}
    if languages[0] == "zh":
        glosses = {word: gloss for word, gloss in glosses.items() if not word.isascii()}
        glosses = {traditional(word): gloss for word, gloss in glosses.items()} | glosses
    return {a: b for a, b in glosses.items() if a and b and is_fit(f"{a} {b}")}


def commonest(sentences: list[list[str]], language: str) -> str:
    counts = Counter(word.lower() for words in sentences for word in words)
    names = ("tom", "toms", "tom's", "mary", "maria", "john", "boston")
    common = [word for word, _ in counts.most_common() if word not in names][:COMMON_WORDS]
    return " ".join(dict.fromkeys(common + GREETINGS[language].split()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of CORPUS.PAIR.SPLIT.tsv.gz files")
    corpora = parser.parse_args().corpora
    TABLES.mkdir(exist_ok=True)
    for foreign, directions in {"de": ["de-en"], "zh": ["zh-en", "en-zh"]}.items():
        pairs = read_corpus(corpora, f"tatoeba.{foreign}-en.train")
        sides = {
            language: split_sentences([pair[side] for pair in pairs], language)
            for side, language in enumerate((foreign, "en"))
        }
        entries = read_corpus(corpora, DICTIONARIES[foreign])
        for name in directions:
            rows = sorted(table((name[:2], name[3:]), sides, entries).items())
            text = "".join(f"{word}\t{gloss}\n" for word, gloss in rows)
            (TABLES / f"{name}.tsv").write_text(text, encoding="utf-8")
        if foreign == "de":
            common = {language: commonest(side, language) for language, side in sides.items()}
            COMMON.write_text(json.dumps(common, ensure_ascii=False, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
