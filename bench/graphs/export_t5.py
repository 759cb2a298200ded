"""An imported T5 as ONNX graphs with a key-value cache: the benchmark's peer, in its best forms.

scripts/oracle bench/graphs/export_t5.py MODEL FOLDER

MODEL is a model file, so both sides have the same weights. Shapes: H heads, d a head's size,
S source length, T outputs so far.
"""

import json
import sys
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers.models.t5.modeling_t5 import T5Attention

from export import write_forms
from training.model_file import read

LONGEST = 512


class T5(nn.Module):
    def __init__(self, path: Path) -> None:
        super().__init__()
        metadata, stored = read(path)
        self.config = json.loads(metadata["config"])
        self.weights = {name.removesuffix(".weight"): tensor for name, tensor in stored.items()}
        # The quantizer finds a matrix only if it is a buffer that goes straight into a product.
        self.transposed = {name: each.t().contiguous() for name, each in self.weights.items()}
        for name, each in self.transposed.items():
            if each.ndim == 2:
                self.register_buffer(name.replace(".", "_"), each)
        self.layers, self.heads = range(self.config["layers"]), self.config["heads"]

    def linear(self, name: str, x: Tensor) -> Tensor:
        return x @ self.transposed[name]

    def norm(self, name: str, x: Tensor) -> Tensor:
        return x * (x.square().mean(-1, keepdim=True) + 1e-6).rsqrt() * self.weights[f"{name}.norm"]

    def by_head(self, name: str, x: Tensor) -> Tensor:
        """[H, positions, d]"""
        shape = -1, self.heads, self.config["head_size"]
        return self.linear(name, x).reshape(shape).transpose(0, 1)

    def biases(self, side: str) -> Tensor:
        """[H, distances], for keys from LONGEST before their query to LONGEST after it."""
        buckets = T5Attention._relative_position_bucket(
            torch.arange(-LONGEST, LONGEST + 1), side == "encoder"
        )
        return self.weights[f"{side}.position_bias"][buckets].T.contiguous()

    def attend(
        self, name: str, read: Tensor, keys: Tensor, values: Tensor, bias: Tensor | None
    ) -> Tensor:
        scores = self.by_head(f"{name}.query", read) @ keys
        sums = (scores if bias is None else scores + bias).softmax(-1) @ values
        return self.linear(f"{name}.output", sums.transpose(0, 1).flatten(1))

    def feed_forward(self, name: str, x: Tensor) -> Tensor:
        inner = self.linear(f"{name}.input", self.norm(name, x)).relu()
        return x + self.linear(f"{name}.output", inner)


class Encode(T5):
    """Gives each decoder layer's keys [H, d, S] and values [H, S, d] of the source."""

    def forward(self, source: Tensor) -> list[Tensor]:
        x, at = self.weights["decoder.embedding"][source], torch.arange(source.shape[0])
        bias = self.biases("encoder")[:, LONGEST + at[None] - at[:, None]]
        for layer in self.layers:
            name = f"encoder.layers.{layer}.self_attention"
            read = self.norm(name, x)
            keys, values = (self.by_head(f"{name}.{part}", read) for part in ("key", "value"))
            x = x + self.attend(name, read, keys.transpose(1, 2), values, bias)
            x = self.feed_forward(f"encoder.layers.{layer}.feed_forward", x)
        h, memory = self.norm("encoder", x), []
        for layer in self.layers:
            name = f"decoder.layers.{layer}.cross_attention"
            memory += [
                self.by_head(f"{name}.key", h).transpose(1, 2),
                self.by_head(f"{name}.value", h),
            ]
        return memory


class Greedy(T5):
    """One step. It needs no softmax, and gives the best token and the longer cache."""

    def forward(self, token: Tensor, *given: Tensor) -> list[Tensor]:
        memory, past = given[: len(given) // 2], given[len(given) // 2 :]
        x, cache = self.weights["decoder.embedding"][token], []
        bias = self.biases("decoder")[:, None, LONGEST - past[1].shape[1] : LONGEST + 1]
        for layer in self.layers:
            name, own = f"decoder.layers.{layer}.self_attention", slice(2 * layer, 2 * layer + 2)
            read, (keys, values) = self.norm(name, x), past[own]
            keys = torch.cat([keys, self.by_head(f"{name}.key", read).transpose(1, 2)], 2)
            values = torch.cat([values, self.by_head(f"{name}.value", read)], 1)
            cache += [keys, values]
            x = x + self.attend(name, read, keys, values, bias)
            name, (keys, values) = f"decoder.layers.{layer}.cross_attention", memory[own]
            x = x + self.attend(name, self.norm(name, x), keys, values, None)
            x = self.feed_forward(f"decoder.layers.{layer}.feed_forward", x)
        return [self.linear("decoder.embedding", self.norm("decoder", x)).argmax(-1), *cache]


def main() -> None:
    path, folder = Path(sys.argv[1]), Path(sys.argv[2])
    source, encode = torch.tensor([7, 9, 1]), Encode(path)
    memory = encode(source)

    def named(kind: str) -> dict[str, Tensor]:
        return {f"{kind}{index}": tensor for index, tensor in enumerate(memory)}

    write_forms(
        folder, "t5-encode", encode, {"source": source}, list(named("memory")), {"source": 0}
    )
    given = named("memory") | named("past")
    # A key has its positions last, and a value in the middle.
    axes = {name: 2 - index % 2 for index, name in enumerate(given)}
    inputs = {"token": source[:1]} | {name: tensor.clone() for name, tensor in given.items()}
    write_forms(folder, "t5-greedy", Greedy(path), inputs, ["best", *named("next")], axes)


if __name__ == "__main__":
    main()
