"""Train the models of wirings.py, save each in one of the ways that people do, and record its runs.

golden_imported.py tests/golden/imported
"""

import json
import re
import sys
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import nn

from wirings import Bentrevett, D2l, Official

SUBJECTS = {"Le chat": "The cat", "L'élève": "The pupil", "Mon frère": "My brother"}
VERBS = {"dort": "sleeps", "lit, puis chante": "reads and sings", "mange une pomme": "eats fruit"}
PAIRS = [
    (f"{subject} {verb}{mark}", f"{SUBJECTS[subject]} {VERBS[verb]}{mark}")
    for subject in SUBJECTS
    for verb in VERBS
    for mark in ".!"
]
# As they are typed. The last is longer than a source of Dive into Deep Learning may be.
TYPED = [
    "Le chat dort.",
    "L'élève lit, puis chante!",
    "Mon frère  mange une pomme !",
    "Le chat mange une pomme, puis lit, puis chante, puis dort.",
]
WITH_UNKNOWN = "Le chien dort."
STEPS = 9


def official_words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFD", text.lower()).encode("ascii", "ignore").decode()
    return re.sub("[^a-z!?]", " ", plain.replace("!", " !").replace("?", " ?")).split()


def marks_apart(text: str, marks: str = ",.!?") -> list[str]:
    return "".join(f" {each}" if each in marks else each for each in text).split()


@dataclass
class Habits:
    """How one tutorial cuts text, orders its vocabularies and frames a source."""

    words: Callable[[str], list[str]]
    vocabulary: Callable[[list[str], bool], list[str]]
    start: str
    end: str
    marks_start: bool = False
    length: int | None = None

    def framed(self, text: str, tokens: list[str]) -> tuple[torch.Tensor, int]:
        """The ids of a source, and how many of them are not padding."""
        real = [*[self.start] * self.marks_start, *self.words(text), self.end][: self.length]
        padded = real + ["<pad>"] * ((self.length or 0) - len(real))
        ids = [tokens.index(each if each in tokens else "<unk>") for each in padded]
        return torch.tensor(ids), len(real)


def spacy_like(text: str) -> list[str]:
    return marks_apart(text.replace("'", " ' "))


USUAL = ["<unk>", "<pad>", "<sos>", "<eos>"]
ODD = ["", " ", "\n", "\xa0", '"', "end"]
OFFICIAL = Habits(official_words, lambda words, _: ["SOS", "EOS", *words], "SOS", "EOS")
CASED = Habits(spacy_like, lambda words, _: USUAL + words + ODD, "<sos>", "<eos>", True)
LOWER = Habits(
    lambda text: spacy_like(text.lower()), lambda words, _: USUAL + words, "<sos>", "<eos>", True
)
SORTED = Habits(
    lambda text: marks_apart(text.lower()),
    lambda words, is_target: sorted([*words, "<unk>", "<pad>", "<eos>", *["<bos>"] * is_target]),
    "<bos>",
    "<eos>",
    length=9,
)
RESERVED = Habits(
    SORTED.words,
    lambda words, _: ["<unk>", "<pad>", "<bos>", "<eos>", *words],
    "<bos>",
    "<eos>",
    length=10,
)


def halves_as_pt(model, _optimizer, folder: Path) -> None:
    torch.save(model.encoder.state_dict(), folder / "encoder.pt")
    torch.save(model.decoder.state_dict(), folder / "decoder.pt")


def halves_as_safetensors(model, _optimizer, folder: Path) -> None:
    save_file(model.encoder.state_dict(), folder / "encoder.safetensors")
    save_file(model.decoder.state_dict(), folder / "decoder.safetensors")


def parallel_in_a_checkpoint(model, optimizer, folder: Path) -> None:
    weights = nn.DataParallel(model).state_dict()
    saved = {"epoch": 3, "model_state_dict": weights, "optimizer": optimizer.state_dict()}
    torch.save(saved, folder / "model.pt")


def halves_in_a_checkpoint(model, _optimizer, folder: Path) -> None:
    saved = {"en": model.encoder.state_dict(), "de": model.decoder.state_dict(), "loss": 0.1}
    torch.save(saved, folder / "model.pth")


def compiled(model, _optimizer, folder: Path) -> None:
    weights = {f"_orig_mod.{name}": tensor for name, tensor in model.state_dict().items()}
    save_file(weights, folder / "model.safetensors")


def plain(model, _optimizer, folder: Path) -> None:
    torch.save(model.state_dict(), folder / "model.pt")


def as_doubles(model, _optimizer, folder: Path) -> None:
    weights = {name: tensor.double() for name, tensor in model.state_dict().items()}
    save_file(weights, folder / "model.safetensors")


def by_token(tokens: list[str]):
    return {token: index for index, token in enumerate(tokens) if token not in ("SOS", "EOS")}


def by_id(tokens: list[str]):
    return dict(enumerate(tokens))


# A model's class and options, its habits, how it is saved, and the forms of its vocabularies.
CASES = {
    "official-plain": (Official, [False], OFFICIAL, halves_as_pt, by_token),
    "official-attention": (Official, [True], OFFICIAL, halves_as_safetensors, by_id),
    "bentrevett-1": (Bentrevett, [1], LOWER, parallel_in_a_checkpoint, list),
    "bentrevett-2": (Bentrevett, [2], CASED, compiled, by_token),
    "bentrevett-3": (Bentrevett, [3], LOWER, plain, list),
    "d2l-seq2seq": (D2l, [False, True], SORTED, halves_in_a_checkpoint, list),
    "d2l-bahdanau": (D2l, [True, True], SORTED, as_doubles, list),
    "d2l-earlier-bahdanau": (D2l, [True, False], RESERVED, plain, by_token),
}


def train(model, habits: Habits, sources: list[str], targets: list[str], epochs: int = 40):
    optimizer = torch.optim.Adam(model.parameters(), 0.01)
    for source, target in PAIRS * epochs:
        memory, state = model.read(*habits.framed(source, sources))
        words = [habits.start, *habits.words(target), habits.end]
        ids, rows = torch.tensor([targets.index(word) for word in words]), []
        for token in ids[:-1]:
            logits, _, state = model.step(token, memory, state)
            rows.append(logits)
        optimizer.zero_grad()
        nn.functional.cross_entropy(torch.stack(rows), ids[1:]).backward()
        optimizer.step()
    return optimizer


@torch.no_grad()
def greedy(model, habits: Habits, sources: list[str], targets: list[str], text: str) -> dict:
    ids, real = habits.framed(text, sources)
    memory, state = model.read(ids, real)
    token, steps = torch.tensor(targets.index(habits.start)), []
    while len(steps) < STEPS and targets[token] != habits.end:
        logits, weights, state = model.step(token, memory, state)
        log_p, token = logits.log_softmax(0).max(0)
        step = {"id": int(token), "text": targets[token], "log_p": round(float(log_p), 6)}
        rounded = None if weights is None else [round(each, 6) for each in weights.tolist()]
        steps.append(step | {"weights": rounded})
    return {"text": text, "source_ids": ids.tolist(), "steps": steps}


def main(root: Path) -> None:
    torch.set_num_threads(1)
    for name, (wiring, options, habits, save, form) in CASES.items():
        torch.manual_seed(0)
        seen = [
            list(dict.fromkeys(word for pair in PAIRS for word in habits.words(pair[side])))
            for side in (0, 1)
        ]
        sources, targets = habits.vocabulary(seen[0], False), habits.vocabulary(seen[1], True)
        model = wiring(len(sources), len(targets), *options)
        folder = root / name
        folder.mkdir(parents=True, exist_ok=True)
        save(model, train(model, habits, sources, targets), folder)
        texts = TYPED + [WITH_UNKNOWN] * ("<unk>" in sources)
        runs = [greedy(model, habits, sources, targets, text) for text in texts]
        for file, value in {"source": form(sources), "target": form(targets), "runs": runs}.items():
            (folder / f"{file}.json").write_text(json.dumps(value, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
