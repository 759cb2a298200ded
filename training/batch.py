"""What a kind of data hands to an architecture."""

from typing import NamedTuple

import torch
from torch import Tensor

from model import PAD


def padded(rows: list[list[int]]) -> Tensor:
    longest = max(map(len, rows))
    return torch.tensor([row + [PAD] * (longest - len(row)) for row in rows])


class Batch(NamedTuple):
    source: Tensor  # padded ids [B, S], or the regions of photos [B, S, F]
    target: Tensor  # padded ids [B, T], from <sos> on
    # For a sampled softmax, each token's chance to be in the sample: [V]
    chances: Tensor | None = None

    @property
    def tokens(self) -> int:
        """How many there are to predict."""
        return int((self.target[:, 1:] != PAD).sum())

    def forced(self) -> tuple[Tensor, Tensor, Tensor]:
        """The arguments of a model's `forward`: the source, its lengths, and the tokens to feed."""
        return self.source, (self.source != PAD).sum(1), self.target[:, :-1]
