"""What the training loop asks of a kind of data."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Generic, TypeVar

import sacrebleu
from tokenizers import Tokenizer

from ..batch import Batch
from ..corpora import Pair
from ..model_file import Translator
from ..recipes import Recipe

R = TypeVar("R", bound=Recipe)


class Data(ABC, Generic[R]):
    tokenizers: tuple[Tokenizer | None, Tokenizer]
    needs: str | None = None  # See `Translator`.

    @staticmethod
    @abstractmethod
    def files(recipe: R) -> Iterable[str]:
        """Those that the folder of corpora must have."""

    @staticmethod
    @abstractmethod
    def prepare(recipe: R, corpora: Path, /) -> Any:
        """The slow work, done once for a run. The result is stored, and given to `__init__`."""

    def __init__(self, recipe: R, prepared: Any) -> None:
        self.recipe = recipe

    def config(self) -> dict[str, Any]:
        """The keys of the model's `config` that the data decides."""
        source, target = (side.get_vocab_size() if side else 0 for side in self.tokenizers)
        return {"source_vocab": source, "target_vocab": target}

    @abstractmethod
    def epoch(self, number: int, translator: Translator) -> Iterable[list[Batch]]:
        """The batches of each update. They depend on `number` alone, so that a run can resume."""

    def interim(self, translator: Translator) -> str:
        """What to say after an epoch."""
        return "the epoch has ended"

    @abstractmethod
    def card(self, translator: Translator, updates: int) -> dict[str, Any]:
        """What the model's card says of its data and its scores."""

    def report(self, translator: Translator, file: Path) -> str:
        """In Markdown."""
        return f"# {self.recipe.name}\n\n```json\n{json.dumps(translator.card, indent=2)}\n```\n"


def bleu(translator: Translator, pairs: list[Pair], width: int = 1, language: str = "en") -> float:
    """Lower-cased sacreBLEU, for targets in `language`."""
    sources, targets = map(list, zip(*pairs, strict=True))
    outputs, tokenize = translator.translate(sources, width), "zh" if language == "zh" else "13a"
    score = sacrebleu.corpus_bleu(outputs, [targets], lowercase=True, tokenize=tokenize).score
    return round(score, 1)
