"""Save a tiny model with the PyTorch tutorial's module names, to test `unrolled import` on.

tutorial.py tests/golden/tutorial
"""

import json
import sys
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from torch import nn

SOURCE = ["<unk>", "<pad>", "<sos>", "<eos>", ".", "ein", "hund", "läuft", "t-shirt", " "]
# The specials are not where this project keeps them.
TARGET = ["<pad>", "a", "<sos>", "<eos>", "<unk>", "dog", "runs", "."]
# Each as it is typed, and as the tutorial's tokenizer cuts it.
SENTENCES = {
    "Ein Hund läuft.": ["ein", "hund", "läuft", "."],
    "ein T-Shirt fliegt": ["ein", "t-shirt", "<unk>"],
}


def tutorial_model() -> nn.ModuleDict:
    def side(tokens: int) -> dict[str, nn.Module]:
        return {"embedding": nn.Embedding(tokens, 5), "rnn": nn.LSTM(5, 6, 2)}

    encoder, decoder = side(len(SOURCE)), side(len(TARGET)) | {"fc_out": nn.Linear(6, len(TARGET))}
    return nn.ModuleDict({"encoder": nn.ModuleDict(encoder), "decoder": nn.ModuleDict(decoder)})


@torch.no_grad()
def greedy(model: Any, words: list[str], steps: int = 6) -> list[tuple[str, float]]:
    source = torch.tensor([SOURCE.index(word) for word in ["<sos>", *words, "<eos>"]])
    _, state = model.encoder.rnn(model.encoder.embedding(source))
    outputs = [("<sos>", 0.0)]
    while len(outputs) <= steps and outputs[-1][0] != "<eos>":
        fed = model.decoder.embedding(torch.tensor([TARGET.index(outputs[-1][0])]))
        top, state = model.decoder.rnn(fed, state)
        log_p, token = model.decoder.fc_out(top[0]).log_softmax(-1).max(-1)
        outputs.append((TARGET[int(token)], float(log_p)))
    return outputs[1:]


def main(folder: Path) -> None:
    torch.manual_seed(0)
    model = tutorial_model()
    for weight in model.parameters():
        nn.init.normal_(weight, std=1.2)
    with torch.no_grad():
        model.decoder.fc_out.bias[TARGET.index("<eos>")] = -3
        model.decoder.fc_out.bias[[TARGET.index("<pad>"), TARGET.index("<sos>")]] = -9
    folder.mkdir(exist_ok=True)
    torch.save(model.state_dict(), folder / "model.pt")
    save_file(model.state_dict(), folder / "model.safetensors")
    (folder / "source.txt").write_text("\n".join(SOURCE) + "\n", encoding="utf-8")
    (folder / "target.json").write_text(json.dumps(TARGET), encoding="utf-8")
    outputs = {text: greedy(model, words) for text, words in SENTENCES.items()}
    (folder / "outputs.json").write_text(json.dumps(outputs, ensure_ascii=False), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
