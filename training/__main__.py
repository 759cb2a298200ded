"""Prepares the data of de-en, en-de and zh-en, and trains them one after another.

Stop it at any moment. Run again, it goes on from its last checkpoint.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import torch
from filelock import FileLock, Timeout

from model_file import load, save

from .fit import Run, use_one_core
from .prepare import Prepared, prepare
from .recipes import RECIPES, Recipe
from .report import bleu, report
from .sources import corpus_path, credits_of, needed_stems, tatoeba
from .storage import replacing, restore, store


def prepared_data(recipe: Recipe, corpora: Path, folder: Path) -> Prepared:
    path = folder / recipe.name / "data.pickle"
    if not path.exists():
        print(f"{recipe.name}: preparing the data", flush=True)
        path.parent.mkdir(exist_ok=True)
        store(path, recipe, prepare(recipe, corpora))
    return restore(path, recipe)


def publish(run: Run, path: Path, report_path: Path) -> None:
    """Writes the model as int8, and then its report. All scores are those of the stored weights."""
    recipe, prepared = run.recipe, run.prepared
    with replacing(path) as draft:
        save(run.translator, draft, quantize=True)
        stored = load(draft)
        scores = {f"beam{width}": bleu(stored, prepared.valid, width) for width in (1, 5)}
        stored.card = {
            "name": recipe.name,
            "languages": recipe.languages,
            "parameters": sum(weight.numel() for weight in stored.model.parameters()),
            "trained_on": credits_of(recipe),
            "updates": run.progress.updates,
            "bleu": {tatoeba(recipe, "valid"): scores},
        }
        save(stored, draft, quantize=True)
    with replacing(report_path) as draft:
        draft.write_text(report(stored, recipe, prepared, path), encoding="utf-8")


def train(recipe: Recipe, corpora: Path, folder: Path, cores: int, bf16: bool) -> None:
    path, report_path = (folder / f"{recipe.name}.{ending}" for ending in ("safetensors", "md"))
    prepared = prepared_data(recipe, corpora, folder)
    if not (path.exists() and report_path.exists()):
        run = Run(recipe, prepared, folder / recipe.name / "checkpoint.pickle", cores, bf16)
        run.finish()
        publish(run, path, report_path)
    print(f"{recipe.name}: the model is {path}, and its scores are in {report_path}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/train", description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of CORPUS.PAIR.SPLIT.tsv.gz files")
    parser.add_argument("--folder", type=Path, required=True, help="for checkpoints and results")
    parser.add_argument("--models", nargs="+", choices=RECIPES, default=list(RECIPES))
    parser.add_argument("--budget", type=float, default=1, help="a factor on the training tokens")
    parser.add_argument("--cores", type=int, choices=(1, 2), default=1)
    parser.add_argument("--bf16", action="store_true", help="faster where the CPU has avx512_bf16")
    args = parser.parse_args()
    if not 0 < args.budget <= 100:
        parser.error("--budget must be above 0, and 100 at most")
    recipes = [
        replace(each, cycles=tuple(max(1, round(size * args.budget)) for size in each.cycles))
        for each in (RECIPES[name] for name in args.models)
    ]
    paths = {corpus_path(args.corpora, stem) for each in recipes for stem in needed_stems(each)}
    if missing := sorted(path.name for path in paths if not path.exists()):
        parser.error(f"{args.corpora} lacks {', '.join(missing)}")

    use_one_core()
    # This sends products to oneDNN, which is faster than MKL on AMD's processors. It rounds the
    # factors to bfloat16 only where the processor has matrix units for that type.
    torch.backends.mkldnn.matmul.fp32_precision = "bf16"
    args.folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(args.folder / "lock", timeout=0):
            for recipe in recipes:
                train(recipe, args.corpora, args.folder, args.cores, args.bf16)
    except Timeout:
        raise SystemExit(f"Another run is using {args.folder}.") from None


if __name__ == "__main__":
    main()
