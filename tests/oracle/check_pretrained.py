"""Holds an imported model to `transformers`, on real sentences.

python check_pretrained.py UNROLLED MODEL PAIRS --prefix "translate English to German: "

It imports the model with the command UNROLLED, as f32 and as int8, and translates the second column
of PAIRS greedily. It fails unless f32 gives the outputs of `transformers`, and int8 keeps their
BLEU to within 0.5.
"""

import argparse
import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import sacrebleu
import torch
import transformers as hf

from search import step_limit
from text import read_pairs

BATCH = 40


@torch.no_grad()
def theirs(name: str, sources: list[str]) -> list[str]:
    tokenizer = hf.AutoTokenizer.from_pretrained(name)
    model = hf.AutoModelForSeq2SeqLM.from_pretrained(name)
    ids = tokenizer(sources).input_ids
    order, outputs = sorted(range(len(ids)), key=lambda at: len(ids[at])), [""] * len(ids)
    for first in range(0, len(order), BATCH):
        rows = order[first : first + BATCH]
        batch = tokenizer([sources[row] for row in rows], padding=True, return_tensors="pt")
        made = model.generate(**batch, num_beams=1, max_new_tokens=step_limit(ids[rows[-1]]))
        for row, tokens in zip(rows, made, strict=True):
            outputs[row] = tokenizer.decode(
                tokens[1 : 1 + step_limit(ids[row])],
                skip_special_tokens=True,
                clean_up_tokenization_spaces=False,
            )
    return outputs


def ours(unrolled: Path, name: str, sources: list[str], *flags: str) -> list[str]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "model.safetensors"
        subprocess.run([unrolled, "import", name, *flags, "--out", path], check=True)
        command: list[Path | str] = [unrolled, "translate", "--model", path]
        return subprocess.check_output(command, input="\n".join(sources), text=True).splitlines()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("unrolled", type=Path)
    parser.add_argument("model")
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--prefix", default="")
    args = parser.parse_args()
    pairs = read_pairs(args.pairs, True)
    sources, references = [args.prefix + source for source, _ in pairs], [t for _, t in pairs]
    outputs = {
        "transformers": theirs(args.model, sources),
        "f32": ours(args.unrolled, args.model, sources, "--f32"),
        "int8": ours(args.unrolled, args.model, sources),
    }
    bleu = {kind: sacrebleu.corpus_bleu(each, [references]).score for kind, each in outputs.items()}
    differing = {
        kind: [(a, b) for a, b in zip(outputs["transformers"], each, strict=True) if a != b]
        for kind, each in outputs.items()
    }
    print(json.dumps({"bleu": bleu, "differing": {k: len(each) for k, each in differing.items()}}))
    assert not differing["f32"], differing["f32"]
    assert abs(bleu["int8"] - bleu["transformers"]) <= 0.5


if __name__ == "__main__":
    main()
