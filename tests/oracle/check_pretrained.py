"""Holds an imported model to `transformers`, on real sentences.

check_pretrained.py UNROLLED MODEL PAIRS --prefix "translate English to German: "

It imports the model with the command UNROLLED, in each precision, and translates the second column
of PAIRS greedily. It fails unless f32 gives all the outputs of `transformers`, the default 16 bits
give 99 in 100, and int8 keeps their BLEU to within 0.5.
"""

import argparse
import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import sacrebleu
import torch
import transformers as hf

from search import is_stopped
from training.corpora import read_pairs

BATCH = 40


class Stopping(hf.StoppingCriteria):
    """Stops a loop where Unrolled does."""

    def __init__(self, sources: list[list[int]]) -> None:
        self.sources = sources

    def __call__(self, made: torch.Tensor, *_: object, **__: object) -> torch.Tensor:
        return torch.tensor(list(map(is_stopped, made[:, 1:].tolist(), self.sources)))


@torch.no_grad()
def theirs(name: str, sources: list[str]) -> list[str]:
    tokenizer = hf.AutoTokenizer.from_pretrained(name)
    model = hf.AutoModelForSeq2SeqLM.from_pretrained(name)
    ids = tokenizer(sources).input_ids
    order, outputs = sorted(range(len(ids)), key=lambda at: len(ids[at])), [""] * len(ids)
    for first in range(0, len(order), BATCH):
        rows = order[first : first + BATCH]
        batch = tokenizer([sources[row] for row in rows], padding=True, return_tensors="pt")
        stopping = hf.StoppingCriteriaList([Stopping([ids[row] for row in rows])])
        made = model.generate(**batch, num_beams=1, max_new_tokens=2000, stopping_criteria=stopping)
        marks = tokenizer.pad_token_id, tokenizer.eos_token_id
        for row, tokens in zip(rows, made.tolist(), strict=True):
            written = [token for token in tokens if token not in marks]
            outputs[row] = tokenizer.decode(written, clean_up_tokenization_spaces=False)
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
        "int16": ours(args.unrolled, args.model, sources),
        "int8": ours(args.unrolled, args.model, sources, "--int8"),
    }
    bleu = {kind: sacrebleu.corpus_bleu(each, [references]).score for kind, each in outputs.items()}
    differing = {
        kind: [(a, b) for a, b in zip(outputs["transformers"], each, strict=True) if a != b]
        for kind, each in outputs.items()
    }
    print(json.dumps({"bleu": bleu, "differing": {k: len(each) for k, each in differing.items()}}))
    assert not differing["f32"], differing["f32"]
    assert len(differing["int16"]) <= len(sources) / 100, differing["int16"]
    assert abs(bleu["int8"] - bleu["transformers"]) <= 0.5


if __name__ == "__main__":
    main()
