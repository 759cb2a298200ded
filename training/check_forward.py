"""Checks that the trainer's loss and gradients are the oracle's. `scripts/train` runs it first."""

from dataclasses import replace

import torch
from torch.nn.functional import cross_entropy

from model import PAD, Seq2Seq

from .batches import batch_of
from .fit import configuration
from .loss import summed_loss
from .recipes import GERMAN


def main() -> None:
    torch.manual_seed(0)
    vocabulary = 20
    model = Seq2Seq(configuration(replace(GERMAN, units=8), vocabulary)).double()
    batch = batch_of([([2, 7, 9, 7, 3], [2, 7, 11, 9, 3]), ([2, 5, 6, 8, 3], [2, 12, 3])])
    weights = list(model.parameters())

    log_p = model(batch.source, torch.tensor([5, 5]), batch.target[:, :-1])
    expected = cross_entropy(log_p.mT, batch.target[:, 1:], ignore_index=PAD, reduction="sum")
    found, _ = summed_loss(
        model, batch, torch.ones(vocabulary), smoothing=0, dropout=0, random=torch.Generator()
    )
    torch.testing.assert_close(found, expected)
    torch.testing.assert_close(
        [gradient.to_dense() for gradient in torch.autograd.grad(found, weights)],
        torch.autograd.grad(expected, weights),
    )


if __name__ == "__main__":
    main()
