"""From a vocabulary, as people keep one, to a file that the engine reads."""

import json
import os
from collections.abc import Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from ._limits import read_file

#: Those of the PyTorch tutorial's Lang, of torchtext, of d2l, and of torchtext before 0.10.
_ATTRIBUTES = ("index2word", "get_itos", "idx_to_token", "itos")


def _plain(entry: object, side: str) -> str | int:
    if isinstance(entry, str):
        return str(entry)
    if isinstance(entry, Integral):
        return int(entry)
    raise TypeError(f"{side}_vocab holds {entry!r}, which is neither a token nor an id.")


def vocabulary_file(vocabulary: Any, side: str) -> tuple[str, bytes]:
    """A file's name, which a refusal quotes, and its contents. `side` is "source" or "target"."""
    if isinstance(vocabulary, str | os.PathLike):
        path = Path(vocabulary)
        suffix = path.suffix.lower()
        if suffix in (".pt", ".pth", ".pkl", ".pickle"):
            raise ValueError(f"{path.name} is a pickle. Load it, and give that as {side}_vocab.")
        return f"{side}_vocab" + (".json" if suffix == ".json" else ".txt"), read_file(path)

    for name in _ATTRIBUTES:
        if hasattr(vocabulary, name):
            found = getattr(vocabulary, name)
            vocabulary = found() if callable(found) else found
            break
    entries: object
    if isinstance(vocabulary, Mapping):
        entries = {_plain(key, side): _plain(value, side) for key, value in vocabulary.items()}
    elif isinstance(vocabulary, Sequence | np.ndarray) and not isinstance(vocabulary, bytes):
        entries = [str(_plain(token, side)) for token in vocabulary]
    else:
        raise TypeError(
            f"{side}_vocab is of type {type(vocabulary).__name__}. Give a list of tokens in the "
            "order of their ids, a dict from token to id or from id to token, a file, or an object "
            "with index2word, get_itos() or idx_to_token."
        )
    return f"{side}_vocab.json", json.dumps(entries).encode()
