"""Prepares the data of some models, and trains them one after another.

Stop it at any moment. Run again, it goes on from its last checkpoint.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock, Timeout

from .data.base import Data
from .data.photos import Photos
from .data.plain import PlainPairs
from .data.varied.batches import VariedPairs
from .loop import Run
from .model_file import load, save
from .recipes import RECIPES, PhotoRecipe, PlainRecipe, Recipe, VariedRecipe
from .storage import replacing, restore, store

KINDS: dict[type[Recipe], type[Data[Any]]] = {
    PlainRecipe: PlainPairs,
    VariedRecipe: VariedPairs,
    PhotoRecipe: Photos,
}


def data_of(recipe: Recipe, corpora: Path, path: Path) -> Data[Any]:
    kind = KINDS[type(recipe)]
    if not path.exists():
        print(f"{recipe.name}: preparing the data", flush=True)
        path.parent.mkdir(exist_ok=True)
        store(path, recipe, kind.prepare(recipe, corpora))
    return kind(recipe, restore(path, recipe))


def publish(run: Run, path: Path, report: Path) -> None:
    """Writes the model as int8, and then its report. All scores are those of the stored weights."""
    with replacing(path) as draft:
        save(run.translator, draft, quantize=True)
        stored = load(draft)
        stored.card = {
            "name": run.recipe.name,
            "languages": run.recipe.languages,
            "parameters": sum(weight.numel() for weight in stored.model.weights().values()),
        } | run.data.card(stored, run.progress.updates)
        save(stored, draft, quantize=True)
    with replacing(report) as draft:
        draft.write_text(run.data.report(stored, path), encoding="utf-8")


def train(recipe: Recipe, corpora: Path, folder: Path, cores: int, bf16: bool) -> None:
    path, report = (folder / f"{recipe.name}.{ending}" for ending in ("safetensors", "md"))
    data = data_of(recipe, corpora, folder / recipe.name / "data.pickle")
    if not (path.exists() and report.exists()):
        run = Run(data, folder / recipe.name / "checkpoint.pickle", cores, bf16)
        # This sends products to oneDNN, which is faster than MKL on AMD's processors. It rounds the
        # factors to bfloat16 where the processor has matrix units for that, so scores go without.
        torch.backends.mkldnn.matmul.fp32_precision = "bf16"
        run.finish()
        torch.backends.mkldnn.matmul.fp32_precision = "ieee"
        publish(run, path, report)
    print(f"{recipe.name}: the model is {path}, and its scores are in {report}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/train", description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of CORPUS.PAIR.SPLIT.tsv.gz files")
    parser.add_argument("--folder", type=Path, required=True, help="for checkpoints and results")
    parser.add_argument("--models", nargs="+", choices=RECIPES, default=["de-en", "en-de", "zh-en"])
    parser.add_argument("--budget", type=float, default=1, help="a factor on the length of a run")
    parser.add_argument("--cores", type=int, default=1)
    parser.add_argument("--bf16", action="store_true", help="faster where the CPU has avx512_bf16")
    args = parser.parse_args()
    if not 0 < args.budget <= 100:
        parser.error("--budget must be above 0, and 100 at most")
    if args.cores < 1:
        parser.error("--cores must be 1 or more")
    chosen = (RECIPES[name] for name in args.models)
    recipes = [replace(each, schedule=each.schedule.scaled(args.budget)) for each in chosen]
    files = {file for each in recipes for file in KINDS[type(each)].files(each)}
    if missing := sorted(file for file in files if not (args.corpora / file).exists()):
        parser.error(f"{args.corpora} lacks {', '.join(missing)}")

    args.folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(args.folder / "lock", timeout=0):
            for recipe in recipes:
                train(recipe, args.corpora, args.folder, args.cores, args.bf16)
    except Timeout:
        raise SystemExit(f"Another run is using {args.folder}.") from None


if __name__ == "__main__":
    main()
