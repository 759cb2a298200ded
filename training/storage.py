"""The files that let a run be killed at any moment, and go on."""

import os
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from .recipes import Recipe
from .upgrade import upgraded

# Raise it when the stored content changes, and let upgrade.py read the version before.
VERSION = 4


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, whose file then takes the place of `path` in one step."""
    draft = path.with_name(f"{path.name}.part")
    yield draft
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)


def store(path: Path, recipe: Recipe, content: Any) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        pickle.dump((VERSION, asdict(recipe)), file)
        pickle.dump(content, file)


def restore(path: Path, recipe: Recipe) -> Any:
    """What `store` was given, or None if there is no such file."""
    if not path.exists():
        return None
    with path.open("rb") as file:
        version, stored = pickle.load(file)
        if (version, stored) == (VERSION, asdict(recipe)):
            return pickle.load(file)
        if content := upgraded(version, stored, recipe, file):
            return content
    raise SystemExit(
        f"{path} is from another recipe or budget. "
        f"Name another --folder, or delete {path.parent} to start again."
    )
