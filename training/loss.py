"""The loss of a model that copies, with a sampled softmax to spare the output layer."""

import torch
from torch import Generator, Tensor
from torch.nn.functional import embedding, linear

from model import PAD, Seq2Seq

from .batches import Batch
from .forward import Dropout, forced, widened

# This many of the most frequent tokens are in every sample.
ALWAYS = 400


def sampling_chances(batches: list[Batch], vocabulary: int) -> Tensor:
    """For each token, its chance to be in a sample, which falls with its rank as a target."""
    targets = torch.cat([batch.target.flatten() for batch in batches])
    ranks = targets.bincount(minlength=vocabulary).argsort(descending=True, stable=True).argsort()
    return (ALWAYS / (ranks + 1)).clamp(max=1)


def summed_loss(
    model: Seq2Seq,
    batch: Batch,
    chances: Tensor,
    smoothing: float,
    dropout: float,
    random: Generator,
) -> tuple[Tensor, float]:
    """The label-smoothed loss to descend, and -log P, each summed over the batch's tokens.

    The softmax runs over the batch's own tokens and a sample of the others. A sampled token counts
    1 / chance times, so that the softmax's sum is right on average (compare Jean et al. 2015).
    Where every chance is 1, P is exactly that of `Decoder.log_p`.
    """
    steps = forced(model, batch.source, batch.target[:, :-1], Dropout(dropout, random))
    real = batch.target[:, 1:] != PAD
    output, weights, gate = (each[real] for each in steps)
    wanted = batch.target[:, 1:][real]

    chances = chances.index_fill(0, wanted, 1)
    [sample] = torch.nonzero(torch.rand(len(chances), generator=random) < chances, as_tuple=True)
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
