"""Record sacreBLEU's scores of a few small corpora, for the Rust scorer to be tested against.

python bleu.py > ../golden/bleu.json
"""

import json
import sys

import sacrebleu

# Each pair is an output and its reference.
CORPORA: dict[str, list[tuple[str, str]]] = {
    "a perfect output, but for letter case": [("THE Dog runs home.", "The dog runs home.")],
    "no word in common": [("one two three four", "five six seven eight")],
    "too short for a 4-gram": [("good morning", "good morning")],
    "orders without a match are smoothed": [("a dog in red runs", "a dog runs in the red snow")],
    "a repeated word counts as often as the reference has it": [
        ("the the the cat sat on the the mat", "the cat sat on the mat"),
    ],
    "a short output is penalised": [
        ("a man rides a bike", "a man rides a bike down a steep hill"),
        ("", "nothing came out"),
    ],
    "punctuation, numbers and entities": [
        ("He paid $3.50, or 1,000 yen (in 1990-91).", "He paid $3.50 , or 1,000 yen in 1990 - 91."),
        ("&quot;Tom &amp; Mary&quot; isn't well-known...", '"Tom & Mary" is not well-known.'),
        ("Größe/Maß: a_b [x]{y} 5. ÜBER „so“!", "größe / maß : a _ b [x] {y} 5 . über „so“?"),
    ],
}


def score(pairs: list[tuple[str, str]]) -> float:
    outputs, references = zip(*pairs, strict=True)
    return sacrebleu.corpus_bleu(outputs, [references], lowercase=True, tokenize="13a").score


if __name__ == "__main__":
    cases = [{"why": why, "pairs": pairs, "bleu": score(pairs)} for why, pairs in CORPORA.items()]
    json.dump(cases, sys.stdout, ensure_ascii=False, indent=1)
