"""Save the tiny models in more of the ways that people do, and record the tokens of `transformers`.

golden_saved.py tests/golden

saved/tokens.json         Tokenizers of pretrained/, each with some `files` replaced or (if null)
                          removed, the `rows` of its embedding, and some texts' `ids`.
saved/shards/             The weights of pretrained/t5-relu in two shards of the format before
                          PyTorch 1.6, with an output matrix that `transformers` ignores.
saved/lightning.ckpt      The weights of tutorial/ as Lightning nests them, in that format too.
"""

import argparse
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
import transformers as hf
from safetensors.torch import load_file

TEXTS = [
    "the <hl> dog <hl> sleeps",
    "<hl>the cat<hl><hl>dog",
    "a [sep] cat[sep]  dog",
    "<extra_id_0> cat<extra_id_1>dog </s> a",
    "<s> the cat <s>",
    "the katze schläft ää ä☃ kz",
    "the cat sees a dog, eeeee",
    ">>deu<< a cat >>deu<<",
    ">>deu<<cat",
    ">>fra<< a cat",
    ">>deu<<",
]


def json_files(folder: Path) -> dict[str, Any]:
    paths = sorted(folder.glob("*.json"))
    return {path.name: json.loads(path.read_text()) for path in paths if path.stem != "config"}


def case(original: Path, kind: Any, files: dict[str, Any]) -> dict[str, Any]:
    with TemporaryDirectory() as name:
        folder = shutil.copytree(original, Path(name) / "model")
        for file, value in files.items():
            (folder / file).unlink(missing_ok=True)
            if value is not None:
                (folder / file).write_text(json.dumps(value))
        tokenizer = kind.from_pretrained(folder)
        ids = {text: tokenizer(text).input_ids for text in TEXTS}
    return {"model": original.name, "files": files, "rows": len(tokenizer), "ids": ids}


def with_added_tokens(original: Path, kind: Any, **settings: Any) -> dict[str, Any]:
    """The files that differ after two tokens have been added."""
    tokenizer = kind.from_pretrained(original, **settings)
    tokenizer.add_tokens(["<hl>"])
    tokenizer.add_special_tokens({"sep_token": "[sep]"})
    with TemporaryDirectory() as folder:
        tokenizer.save_pretrained(folder)
        before, after = json_files(original), json_files(Path(folder))
    return {name: value for name, value in after.items() if before.get(name) != value}


def token_cases(pretrained: Path) -> list[dict[str, Any]]:
    fast, slow, marian = (pretrained / name for name in ("t5-relu", "t5-gated", "marian-gelu"))
    added = with_added_tokens(marian, hf.MarianTokenizer)
    # A piece that source.spm has loses its id, and one that it never cuts out gets that id.
    vocabulary = json_files(marian)["vocab.json"]
    vocabulary["<s>"], vocabulary["kz"] = vocabulary.pop("▁cat"), vocabulary.pop("▁hund")
    return [
        case(fast, hf.T5TokenizerFast, with_added_tokens(fast, hf.T5TokenizerFast)),
        case(slow, hf.T5Tokenizer, with_added_tokens(slow, hf.T5Tokenizer)),
        case(slow, hf.T5Tokenizer, with_added_tokens(slow, hf.T5Tokenizer, legacy=False)),
        case(marian, hf.MarianTokenizer, added),
        case(marian, hf.MarianTokenizer, added | {"tokenizer_config.json": None}),
        case(marian, hf.MarianTokenizer, {"vocab.json": vocabulary}),
    ]


def save_in_the_old_format(value: Any, path: Path) -> None:
    torch.save(value, path, _use_new_zipfile_serialization=False)


def write_shards(original: Path, folder: Path) -> None:
    weights = hf.AutoModelForSeq2SeqLM.from_pretrained(original).state_dict()
    expected = weights["lm_head.weight"]
    weights["lm_head.weight"] = -expected
    places = {name: f"pytorch_model-{1 + ('decoder' in name)}-of-2.bin" for name in weights}
    folder.mkdir(parents=True, exist_ok=True)
    for shard in set(places.values()):
        part = {name: tensor for name, tensor in weights.items() if places[name] == shard}
        save_in_the_old_format(part, folder / shard)
    index = json.dumps({"metadata": {}, "weight_map": places})
    (folder / "pytorch_model.bin.index.json").write_text(index)
    config = hf.AutoConfig.from_pretrained(original)
    loaded = hf.AutoModelForSeq2SeqLM.from_pretrained(folder, config=config)
    assert torch.equal(loaded.lm_head.weight, expected)


def main(golden: Path) -> None:
    saved = golden / "saved"
    write_shards(golden / "pretrained" / "t5-relu", saved / "shards")
    cases = token_cases(golden / "pretrained")
    (saved / "tokens.json").write_text(json.dumps(cases, ensure_ascii=False))
    weights = load_file(golden / "tutorial" / "model.safetensors")
    checkpoint = {
        "epoch": 3,
        "state_dict": {f"model.{name}": tensor for name, tensor in weights.items()},
        "optimizer_states": [{"state": {0: {"step": torch.tensor(7), "exp_avg": torch.ones(2)}}}],
        "hyper_parameters": argparse.Namespace(rate=0.1),
    }
    save_in_the_old_format(checkpoint, saved / "lightning.ckpt")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
