"""The loss of a model that copies, with a sampled softmax to spare the output layer."""

import torch
from torch import Generator, Tensor
from torch.nn.functional import cross_entropy, embedding, linear

from model import PAD, Seq2Seq

from ..batch import Batch, padded
from .forward import Dropout, forced, widened


def summed_loss(
    model: Seq2Seq, batch: Batch, smoothing: float, dropout: Dropout
) -> tuple[Tensor, float]:
    """The label-smoothed loss to descend, and -log P, each summed over the batch's tokens.

    The softmax runs over the batch's own tokens and a sample of the others. A sampled token counts
    1 / chance times, so that the softmax's sum is right on average (compare Jean et al. 2015).
    Without chances, P is exactly that of `Decoder.log_p`.
    """
    if (batch.source == PAD).any():
        raise ValueError("A model that copies needs sources without padding: use a VariedRecipe.")
    steps = forced(model, batch.source, batch.target[:, :-1], dropout)
    real = batch.target[:, 1:] != PAD
    output, weights, gate = (each[real] for each in steps)
    wanted = batch.target[:, 1:][real]

    chances = torch.ones(model.config.target_vocab) if batch.chances is None else batch.chances
    chances = chances.index_fill(0, wanted, 1)
    sample = torch.nonzero(torch.rand(len(chances), generator=dropout.random) < chances)[:, 0]
    layer = model.decoder.fc_out
    matrix = embedding(sample, layer.weight, sparse=True)
    bias = layer.bias[sample] - chances[sample].log()
    column = torch.searchsorted(sample, wanted)
    logits = widened(linear(output, matrix, bias.to(matrix.dtype)))
    log_generated = logits.log_softmax(-1).gather(1, column[:, None])[:, 0]

    matches = (batch.source[:, None] == batch.target[:, 1:, None])[real]
    copied = (widened(weights) * matches).sum(-1)
    loss = -(gate * log_generated.exp() + (1 - gate) * copied + 1e-20).log().sum()
    if not smoothing:
        return loss, loss.item()

    # The mean of -log P_vocabulary over all tokens is log Z less the mean logit.
    output, matrix = widened(output), widened(matrix)
    log_z = (output * matrix.index_select(0, column)).sum(-1) + bias[column] - log_generated
    counts = 1 / chances[sample]
    mean_logit = (output @ (counts @ matrix) + counts @ widened(layer.bias[sample])) / counts.sum()
    return (1 - smoothing) * loss + smoothing * (log_z - mean_logit).sum(), loss.item()


def check_loss(model: Seq2Seq) -> None:
    """Fails unless the loss and its gradients are those of the oracle's equations."""
    targets = padded([[2, 7, 11, 9, 3], [2, 12, 3]])
    batch = Batch(padded([[2, 7, 9, 7, 3], [2, 5, 6, 8, 3]]), targets)
    log_p, weights = model(*batch.forced()), list(model.parameters())
    expected = cross_entropy(log_p.mT, targets[:, 1:], ignore_index=PAD, reduction="sum")
    found, _ = summed_loss(model, batch, 0, Dropout(0, Generator()))
    torch.testing.assert_close(
        [found, *(each.to_dense() for each in torch.autograd.grad(found, weights))],
        [expected, *torch.autograd.grad(expected, weights)],
    )
