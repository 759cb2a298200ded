"""`Seq2Seq.forced` for the shape of `recipes.COPYING`, rearranged to learn faster on one core.

It gives the same values and gradients, which `loss.check_loss` tests. Whatever needs no earlier
step is computed for all steps at once, and so is the gradient of a matrix that every step uses.
"""

from typing import Any, NamedTuple

import torch
from torch import Generator, Tensor
from torch.nn.functional import embedding, linear

from model import Seq2Seq

# For each step, what was multiplied by a matrix, and the gradient of that product.
Uses = list[tuple[Tensor, Tensor]]


class Forced(NamedTuple):
    output: Tensor  # s~_i: [B, T, E]
    weights: Tensor  # alpha_ij: [B, T, S]
    gate: Tensor  # g_i: [B, T]


def widened(values: Tensor) -> Tensor:
    """In at least 32 bits, which a probability near 1 and a long sum need."""
    return values.to(torch.promote_types(values.dtype, torch.float32))


class Product(torch.autograd.Function):
    """`rows @ matrix`, which leaves the matrix's gradient to `Gathering`."""

    @staticmethod
    def forward(context: Any, rows: Tensor, matrix: Tensor, uses: Uses) -> Tensor:
        context.save_for_backward(rows, matrix)
        context.uses = uses
        return rows @ matrix

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        rows, matrix = context.saved_tensors
        context.uses.append((rows.detach(), gradient))
        return gradient @ matrix.mT, None, None


class Gathering(torch.autograd.Function):
    """The matrix itself. Its gradient is one product over all its uses."""

    @staticmethod
    def forward(context: Any, matrix: Tensor, uses: Uses) -> Tensor:
        context.set_materialize_grads(False)
        context.uses = uses
        return matrix.view_as(matrix)

    @staticmethod
    def backward(context: Any, _: None) -> tuple[Tensor, None]:
        rows, gradients = (torch.cat(each, -2) for each in zip(*context.uses, strict=True))
        context.uses.clear()
        return (gradients.mT @ rows).mT, None


class Reused:
    """Multiplies by a matrix that every step uses, or by a batch of such matrices."""

    def __init__(self, matrix: Tensor) -> None:
        self.uses: Uses = []
        self.matrix = Gathering.apply(matrix, self.uses)

    def __call__(self, rows: Tensor) -> Tensor:
        return Product.apply(rows, self.matrix, self.uses)


class GruUpdate(torch.autograd.Function):
    """A GRU's new state, from the gates' sums over its input and over its state: [B, 3H] each."""

    @staticmethod
    def forward(context: Any, from_input: Tensor, from_state: Tensor, state: Tensor) -> Tensor:
        both = 2 * state.shape[1]
        gates = (from_input[:, :both] + from_state[:, :both]).sigmoid_()
        reset, update = gates.chunk(2, 1)
        candidate = torch.addcmul(from_input[:, both:], reset, from_state[:, both:]).tanh_()
        context.save_for_backward(gates, candidate, from_state[:, both:], state)
        return torch.lerp(candidate, state, update)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        gates, candidate, remembered, state = context.saved_tensors
        reset, update = gates.chunk(2, 1)
        kept = gradient * update
        inner = torch.ops.aten.tanh_backward(gradient - kept, candidate)
        of_gates = torch.cat([inner * remembered, (state - candidate).mul_(gradient)], 1)
        of_gates = torch.ops.aten.sigmoid_backward(of_gates, gates)
        return torch.cat([of_gates, inner], 1), torch.cat([of_gates, inner * reset], 1), kept


class Dropout(NamedTuple):
    share: float
    random: Generator

    def __call__(self, values: Tensor) -> Tensor:
        """Each random number is cut into four, since drawing them is the main cost."""
        draws = torch.empty(values.numel() // 4, dtype=torch.int64)
        draws = draws.random_(-(2**63), None, generator=self.random).view(torch.int16)
        kept = draws.view(values.shape) >= round(self.share * 2**16) - 2**15
        return values * kept.to(values.dtype).div_(1 - self.share)


def read(rnn: torch.nn.Module, embedded: Tensor, backwards: bool) -> list[Tensor]:
    """One direction's states over `embedded` [S, B, E], in the source's order."""
    into, around, into_bias, around_bias = rnn.all_weights[backwards]
    recur, order = Reused(around.T), -1 if backwards else 1
    state = embedded.new_zeros(embedded.shape[1], rnn.hidden_size)
    states: list[Tensor] = []
    for sums in linear(embedded, into, into_bias).unbind()[::order]:
        from_state = recur(state) + around_bias if states else around_bias.expand_as(sums)
        state = GruUpdate.apply(sums, from_state, state)
        states.append(state)
    return states[::order]


def forced(model: Seq2Seq, source: Tensor, previous: Tensor, dropped: Dropout) -> Forced:
    """`source` [B, S] has no padding. The embedding's gradient is sparse."""
    encoder, decoder, hidden = model.encoder, model.decoder, model.config.hidden
    x, y = (
        dropped(embedding(ids.T, decoder.embedding.weight, sparse=True))
        for ids in (source, previous)
    )
    forwards, backwards = (read(encoder.rnn, x, backwards) for backwards in (False, True))
    state = encoder.bridge[0](torch.cat([forwards[-1], backwards[0]], -1)).tanh()
    annotations = torch.cat([torch.stack(forwards, 1), torch.stack(backwards, 1)], -1)
    annotations = dropped(annotations)

    into, around, into_bias, around_bias = decoder.rnn.all_weights[0]
    into_from_token, into_from_output = into.chunk(2, 1)
    readout_from_state, readout_from_context = decoder.readout.weight.tensor_split([hidden], 1)
    feed, recur, read_out = (
        Reused(matrix.T) for matrix in (into_from_output, around, readout_from_state)
    )
    score = Reused(decoder.attention.keys(annotations).mT)
    # The weights add up to 1, so the readout can be applied to each h_j before they are mixed.
    mix = Reused(linear(annotations, readout_from_context, decoder.readout.bias))
    steps: list[tuple[Tensor, Tensor, Tensor]] = []
    for sums in linear(y, into_from_token, into_bias).unbind():
        from_input = sums + feed(steps[-1][0]) if steps else sums
        state = GruUpdate.apply(from_input, recur(state) + around_bias, state)
        weights = score(state[:, None]).softmax(-1)
        output = (read_out(state) + mix(weights).squeeze(1)).tanh()
        steps.append((dropped(output), weights.squeeze(1), state))
    outputs, weights, states = (torch.stack(each, 1) for each in zip(*steps, strict=True))

    of_state, of_context, of_token = decoder.gate.weight[0].tensor_split([hidden, 3 * hidden])
    from_context = (weights * (annotations @ of_context)[:, None]).sum(-1)
    gate = states @ of_state + from_context + (y @ of_token).T + decoder.gate.bias
    return Forced(outputs, weights, widened(gate).sigmoid())
