"""Small models that are wired, and whose layers are named, as in three well-known tutorials.

Each reads one sentence at a time. `read` gives what the decoder keeps of the source, and `step`
gives the logits, the attention weights if there are any, and the next state.
"""

import torch
from torch import Tensor, nn


def group(**layers: nn.Module) -> nn.Module:
    return nn.ModuleDict(layers)


class Official(nn.Module):
    """The PyTorch tutorial "Translation with a Sequence to Sequence Network and Attention"."""

    def __init__(self, sources: int, targets: int, attends: bool, size: int = 12):
        super().__init__()
        self.encoder = group(embedding=nn.Embedding(sources, size), gru=nn.GRU(size, size))
        self.decoder = group(
            embedding=nn.Embedding(targets, size),
            gru=nn.GRU(size * (1 + attends), size),
            out=nn.Linear(size, targets),
        )
        if attends:
            self.decoder["attention"] = group(
                Wa=nn.Linear(size, size), Ua=nn.Linear(size, size), Va=nn.Linear(size, 1)
            )

    def read(self, ids: Tensor, _real: int):
        return self.encoder.gru(self.encoder.embedding(ids))

    def step(self, token: Tensor, states: Tensor, state: Tensor):
        fed, weights = self.decoder.embedding(token), None
        if "attention" in self.decoder:
            layers = self.decoder.attention
            weights = layers.Va((layers.Wa(state) + layers.Ua(states)).tanh())[:, 0].softmax(0)
            fed = torch.cat([fed, weights @ states])
        else:
            fed = fed.relu()
        top, state = self.decoder.gru(fed[None], state)
        return self.decoder.out(top[0]), weights, state


class Bentrevett(nn.Module):
    """Notebook 1, 2 or 3 of bentrevett/pytorch-seq2seq. Sizes differ wherever its code allows."""

    def __init__(self, sources: int, targets: int, notebook: int, size: int = 10):
        super().__init__()
        self.notebook = notebook
        x, y, h = size - 3, size - 2, size
        s = h + 2 if notebook == 3 else h
        c = {1: 0, 2: h, 3: 2 * h}[notebook]
        cell, layers = (nn.LSTM, 2) if notebook == 1 else (nn.GRU, 1)
        self.encoder = group(
            embedding=nn.Embedding(sources, x), rnn=cell(x, h, layers, bidirectional=notebook == 3)
        )
        self.decoder = group(
            embedding=nn.Embedding(targets, y),
            rnn=cell(y + c, s, layers),
            fc_out=nn.Linear(s + c + y if c else s, targets),
        )
        if notebook == 3:
            self.encoder["fc"] = nn.Linear(c, s)
            self.decoder["attention"] = group(
                attn_fc=nn.Linear(s + c, s), v_fc=nn.Linear(s, 1, bias=False)
            )

    def read(self, ids: Tensor, _real: int):
        states, final = self.encoder.rnn(self.encoder.embedding(ids))
        if self.notebook == 3:
            final = self.encoder.fc(final.flatten()).tanh()[None]
        return states, final

    def step(self, token: Tensor, states: Tensor, state):
        decoder, embedded = self.decoder, self.decoder.embedding(token)
        if self.notebook == 1:
            top, state = decoder.rnn(embedded[None], state)
            return decoder.fc_out(top[0]), None, state
        context, weights = states[-1], None
        if self.notebook == 3:
            pairs = torch.cat([state.expand(len(states), -1), states], 1)
            scores = decoder.attention.v_fc(decoder.attention.attn_fc(pairs).tanh())
            weights = scores[:, 0].softmax(0)
            context = weights @ states
        top, state = decoder.rnn(torch.cat([embedded, context])[None], state)
        read = [embedded, top[0], context] if weights is None else [top[0], context, embedded]
        return decoder.fc_out(torch.cat(read)), weights, state


class D2l(nn.Module):
    """Dive into Deep Learning's models. From version 1.0, each GRU is inside one more module,
    except that of the decoder with attention."""

    def __init__(self, sources: int, targets: int, attends: bool, wrapped: bool, size: int = 10):
        super().__init__()
        self.cells = [nn.GRU(size - 2, size, 2), nn.GRU(2 * size - 2, size, 2)]
        first = group(rnn=self.cells[0]) if wrapped else self.cells[0]
        second = group(rnn=self.cells[1]) if wrapped and not attends else self.cells[1]
        self.encoder = group(embedding=nn.Embedding(sources, size - 2), rnn=first)
        self.decoder = group(
            embedding=nn.Embedding(targets, size - 2), rnn=second, dense=nn.Linear(size, targets)
        )
        if attends:
            rows = {"W_k": size, "W_q": size, "w_v": 1}
            layers = {name: nn.Linear(size, count, bias=False) for name, count in rows.items()}
            self.decoder["attention"] = group(**layers)

    def read(self, ids: Tensor, real: int):
        states, final = self.cells[0](self.encoder.embedding(ids))
        return (states, real), final

    def step(self, token: Tensor, memory: tuple[Tensor, int], state: Tensor):
        (states, real), embedded, weights = memory, self.decoder.embedding(token), None
        if "attention" in self.decoder:
            layers = self.decoder.attention
            scores = layers.w_v((layers.W_q(state[-1]) + layers.W_k(states[:real])).tanh())
            weights = nn.functional.pad(scores[:, 0].softmax(0), (0, len(states) - real))
            fed = torch.cat([weights @ states, embedded])
        else:
            fed = torch.cat([embedded, states[-1]])
        top, state = self.cells[1](fed[None], state)
        return self.decoder.dense(top[0]), weights, state
