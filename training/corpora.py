"""A corpus is a file CORPUS.PAIR.SPLIT.tsv.gz, with one pair a line and English second."""

import gzip
from pathlib import Path

Pair = tuple[str, str]


def corpus_file(stem: str) -> str:
    return f"{stem}.tsv.gz"


def read_pairs(path: Path, swap: bool = False) -> list[Pair]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines]
    return [(b, a) if swap else (a, b) for a, b in rows]
