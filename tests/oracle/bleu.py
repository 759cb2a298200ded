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

# These are scored with every tokenizer.
UNSPACED: dict[str, list[tuple[str, str]]] = {
    "a perfect Chinese output": [("狗在花园里睡觉。", "狗在花园里睡觉。")],
    "Chinese with Latin words, numbers and entities": [
        ("Tom在2024年花了3.50元，买了iPhone 15.", "tom 在 2024 年用3.50元买了iphone 15 ."),
        (".5 的 A&amp;B 公司，1990-91年", ". 5的A&B公司，1990 - 91年"),
    ],
    "the punctuation and rare characters that stand alone in Chinese": [
        ("他说：“ok”…a—b→c€5、ＡＢ", "他说 ： “ ok ” … a — b → c € 6、Ａ Ｂ"),
        ("𠮷𠮷野家的ㄅㄆ和㐀㐁很好\u3000吃", "𠮷 𠮷野家的ㄅ ㄆ和㐀 㐁很好吃"),
    ],
    "Japanese and Thai": [
        ("私は今日とても疲れています。", "私は今日はとても疲れました。"),
        ("หมานอนอยู่ในสวน", "หมานอนในสวน"),
    ],
}


def case(why: str, pairs: list[tuple[str, str]], tokenize: str) -> dict[str, object]:
    outputs, references = zip(*pairs, strict=True)
    bleu = sacrebleu.corpus_bleu(outputs, [references], lowercase=True, tokenize=tokenize)
    return {"why": why, "tokenize": tokenize, "pairs": pairs, "bleu": bleu.score}


if __name__ == "__main__":
    cases = [case(why, pairs, "13a") for why, pairs in CORPORA.items()]
    for tokenize in ("13a", "zh", "char"):
        cases += [case(why, pairs, tokenize) for why, pairs in UNSPACED.items()]
    json.dump(cases, sys.stdout, ensure_ascii=False, indent=1)
