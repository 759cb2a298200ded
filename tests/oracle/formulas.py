"""The lesson's formulas, for one sentence at a time. The page shows each function's body.

check_formulas.py holds them to model.py. Run it after any change, or the page's tests fail.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, one_hot

from model import PAD

State = Tensor | tuple[Tensor, Tensor]


def chain(p: Tensor) -> Tensor:
    probability = p.prod()
    return probability


def embedding(E: Tensor, x: Tensor) -> Tensor:
    onehot = one_hot(x, len(E)).float()
    embedded = onehot @ E  # equals E[x]
    return embedded


def reading(cell: nn.RNNBase, embeddings: Tensor) -> Tensor:
    state, states = None, []
    for embedded in embeddings.split(1):
        top, state = cell(embedded, state)
        states.append(top)
    h = torch.cat(states)
    return h


def gates(W: Tensor, U: Tensor, b: Tensor, embedded: Tensor, h: Tensor, memory: Tensor) -> Tensor:
    sums = W @ embedded + U @ h + b
    i, f, g, o = sums.chunk(4)
    i, f = i.sigmoid(), f.sigmoid()
    memory = f * memory + i * g.tanh()
    h = o.sigmoid() * memory.tanh()
    return h


def handover(encoder: nn.LSTM, embeddings: Tensor) -> Tensor:
    _, (h, memory) = encoder(embeddings)
    s0 = torch.stack([h, memory])
    return s0


def writing(cell: nn.RNNBase, E: Tensor, y: Tensor, state: State) -> Tensor:
    s, state = cell(E[y], state)
    return s


def softmax(output_layer: nn.Linear, s: Tensor) -> Tensor:
    logits = output_layer(s)
    P = logits.exp() / logits.exp().sum()
    return P


def fixed(cell: nn.RNNBase, E: Tensor, y: Tensor, c: Tensor, state: State) -> Tensor:
    both = torch.cat([E[y], c], dim=1)
    s, state = cell(both, state)
    return s


def directions(encoder: nn.GRU, embeddings: Tensor) -> tuple[Tensor, Tensor]:
    h, _ = encoder(embeddings)
    forward, backward = h.chunk(2, dim=1)
    return forward, backward


def scores(W: Tensor, U: Tensor, b: Tensor, v: Tensor, s: Tensor, h: Tensor) -> Tensor:
    e = torch.tanh(W @ s + h @ U.T + b) @ v
    return e


def weights(e: Tensor) -> Tensor:
    positive = (e - e.max()).exp()
    alpha = positive / positive.sum()
    return alpha


def context(alpha: Tensor, h: Tensor) -> Tensor:
    c = alpha @ h
    return c


def greedy(p: Tensor) -> Tensor:
    log_probability = p.log().sum()
    return log_probability


def penalty(sums: Tensor, lengths: Tensor, a: float) -> Tensor:
    scores = sums / lengths**a
    order = scores.argsort(descending=True)
    return order


def loss(P: Tensor, reference: Tensor) -> Tensor:
    p = P[range(len(reference)), reference]
    loss = -p.log().mean()
    return loss


def update(logits: Tensor, reference: Tensor) -> Tensor:
    loss = cross_entropy(
        logits.flatten(0, 1),
        reference.flatten(),
        ignore_index=PAD,
    )
    loss.backward()
    return loss


def transformer(q: Tensor, K: Tensor, V: Tensor) -> Tensor:
    e = K @ q / len(q) ** 0.5
    c = e.softmax(dim=0) @ V
    return c


def keys(query: nn.Linear, key: nn.Linear, z: Tensor, h: Tensor, d: int) -> Tensor:
    q = query(z)[:d]  # the first head's
    K = key(h)[:, :d]
    e = K @ q / d**0.5
    return e


def heads(join: nn.Linear, alpha: Tensor, V: Tensor) -> Tensor:
    c = alpha[:, None] @ V  # for each head
    o = join(c.flatten())
    return o


def positions(E: Tensor, x: Tensor, j: int) -> Tensor:
    D = E.shape[1]
    k = torch.arange(0, D, 2)
    angle = j / 10000 ** (k / D)
    p = torch.cat([angle.sin(), angle.cos()])
    z = D**0.5 * E[x] + p
    return z


def mask(e: Tensor) -> Tensor:
    later = torch.ones_like(e).triu(1) > 0
    e = e.masked_fill(later, -torch.inf)
    alpha = e.softmax(dim=1)
    return alpha


def residual(first: nn.Linear, second: nn.Linear, norm: nn.LayerNorm, z: Tensor) -> Tensor:
    F = second(first(z).relu())
    z = norm(z + F)
    return z
