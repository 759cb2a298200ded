"""One cased vocabulary for both sides, so that a token can be copied by its id."""

from collections import Counter
from collections.abc import Callable
from functools import cache

from tokenizers import Regex, Tokenizer, decoders, pre_tokenizers

from ...tokens import learn_pieces, normalizer
from .slots import Pair

# A word, a clitic, or any other single character. "Kevin's" has the pieces of "Kevin".
PIECE = r"▁?\p{L}[\p{L}\p{M}]*|'\p{Ll}+|▁?[^▁]"
# Characters that people type, whether or not the corpora have them.
ALPHABET = [*map(chr, range(33, 127)), *"€£°§…–áàâãåæçéèêëíìîïñóòôõøúùûýÿčćđğıłńřśšşžźżÉÇŞİŁ"]


def splitter(language: str) -> pre_tokenizers.PreTokenizer:
    """In Chinese, a Latin word or a number gets the mark ▁ that it has in English."""
    mark, pieces = pre_tokenizers.Metaspace(), pre_tokenizers.Split(Regex(PIECE), "isolated")
    if language != "zh":
        return pre_tokenizers.Sequence([mark, pieces])
    latin = r"[0-9A-Za-zÀ-ž]"
    runs = pre_tokenizers.Split(Regex(rf"{latin}+(?:[-.:']{latin}+)*"), "isolated")
    other_marks = pre_tokenizers.Split(Regex(rf"▁(?!{latin})"), "removed")
    return pre_tokenizers.Sequence([runs, mark, other_marks, pieces])


def learn(pairs: list[Pair], languages: Pair, size: int) -> tuple[Tokenizer, Tokenizer]:
    """The source's and the target's tokenizer, which differ only in how they split Chinese."""
    clean = normalizer(lowercase=False, spaced=True)
    pieces: Counter[str] = Counter()
    for side, language in enumerate(languages):
        split = splitter(language).pre_tokenize_str
        for word, count in Counter(word for pair in pairs for word in pair[side].split()).items():
            for piece, _ in split(clean.normalize_str(word)):
                pieces[piece] += count
    texts = (f"{piece} " * count for piece, count in pieces.items())
    learned = learn_pieces(texts, size, None, pre_tokenizers.WhitespaceSplit(), ALPHABET)

    def for_language(language: str) -> Tokenizer:
        tokenizer = Tokenizer.from_str(learned.to_str())
        tokenizer.normalizer, tokenizer.pre_tokenizer = clean, splitter(language)
        tokenizer.decoder = decoders.Metaspace()
        return tokenizer

    return for_language(languages[0]), for_language(languages[1])


def capitalizer(tokenizer: Tokenizer) -> Callable[[str], bool]:
    """Whether a model can give a lower-case name its capital, and still be sure of its spelling.

    It can where the name is one token, or where only its first token changes.
    """

    @cache
    def can_capitalize(name: str) -> bool:
        cased, lower = (tokenizer.encode(text).ids for text in (name, name.lower()))
        return len(cased) == 1 or cased[1:] == lower[1:]

    return can_capitalize
