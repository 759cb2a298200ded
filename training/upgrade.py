"""Reads the files of a run that release 0.1.0 began, which have version 3."""

import pickle
from typing import Any, BinaryIO

from .recipes import Recipe
from .schedules import Cycles

MOVED = {
    "training.fit": "training.schedules",
    "training.epoch": "training.data.varied.epoch",
    "training.prepare": "training.data.varied.prepare",
}


class Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        return super().find_class(MOVED.get(module, module), name)


def upgraded(version: int, stored: dict[str, Any], recipe: Recipe, file: BinaryIO) -> Any:
    """The content that follows such a header, or None unless it is for this budget."""
    if version != 3 or Cycles(stored["cycles"]) != recipe.schedule:
        return None
    content = Unpickler(file).load()
    # A checkpoint lacks the state of PyTorch's generator, which those models do not draw from.
    return (*content, None) if isinstance(content, tuple) else content
