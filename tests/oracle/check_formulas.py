"""Holds formulas.py to model.py, on the shipped models.

It then writes golden/formulas.json, with a hash of formulas.py and the shapes that each function
was given and gave back. The page's tests compare both with what the lesson shows.
"""

import hashlib
import inspect
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

import formulas
from golden import mean_loss
from model import PAD, SOS, Encoded, Seq2Seq, Step
from search import beam_search
from training.model_file import Translator, load
from training.tokens import encode

TEXT, REFERENCE = "Der Hund schläft.", "The dog is sleeping."
HERE = Path(__file__).parent
shapes: dict[str, dict[str, list[int]]] = {}


def check(formula: Callable[..., Any], wanted: Any, *inputs: Any) -> None:
    found = formula(*inputs)
    torch.testing.assert_close(found, wanted, rtol=1e-3, atol=1e-4)
    returned = inspect.getsource(formula).rsplit("return ", 1)[1].strip().split(", ")
    named = [
        *zip(inspect.signature(formula).parameters, inputs, strict=True),
        *zip(returned, found if isinstance(found, tuple) else [found], strict=True),
    ]
    shapes[formula.__name__] = {n: list(v.shape) for n, v in named if isinstance(v, Tensor)}


class Run(NamedTuple):
    translator: Translator
    model: Seq2Seq
    source: Tensor
    embeddings: Tensor
    encoded: Encoded
    first: Step


def run(kind: str) -> Run:
    translator = load(HERE / f"../../models/de-en-{kind}.safetensors")
    model = translator.model
    source = torch.tensor(translator.source_ids([TEXT]))
    length = torch.tensor([source.shape[1]])
    [first] = model.forced(source, length, torch.tensor([[SOS]]))
    embeddings = model.encoder.embedding(source[0])
    return Run(translator, model, source, embeddings, model.encoder(source, length), first)


def check_plain() -> None:
    _, model, source, embeddings, encoded, first = run("plain")
    encoder, decoder = model.encoder, model.decoder
    check(formulas.embedding, embeddings[2], encoder.embedding.weight, source[0, 2])
    check(formulas.reading, encoded.annotations[0], encoder.rnn, embeddings)
    (h, memory), (after, _) = (encoder.rnn(embeddings[:read])[1] for read in (2, 3))
    W, U, *biases = encoder.rnn.all_weights[0]
    check(formulas.gates, after[0], W, U, sum(biases), embeddings[2], h[0], memory[0])
    state = tuple(part[:, 0] for part in encoded.state)
    check(formulas.handover, torch.stack(state), encoder.rnn, embeddings)
    start = torch.tensor([SOS])
    check(formulas.writing, first.output, decoder.rnn, decoder.embedding.weight, start, state)
    check(formulas.softmax, decoder.log_p(first, source)[0].exp(), decoder.fc_out, first.output[0])
    p, log_p = greedy_probabilities(model, source)
    check(formulas.chain, log_p.exp(), p)


def probabilities(model: Seq2Seq, source: Tensor, outputs: list[int]) -> Tensor:
    fed = torch.tensor([[SOS, *outputs[:-1]]])
    return model(source, torch.tensor([source.shape[1]]), fed)[0].softmax(-1)


def greedy_probabilities(model: Seq2Seq, source: Tensor) -> tuple[Tensor, Tensor]:
    [[(tokens, log_p)]] = beam_search(model, source.tolist(), 1)
    return probabilities(model, source, tokens)[range(len(tokens)), tokens], torch.tensor(log_p)


def check_fixed() -> None:
    _, model, _, _, encoded, first = run("fixed")
    cell, E = model.decoder.rnn, model.decoder.embedding.weight
    inputs = cell, E, torch.tensor([SOS]), encoded.summary, encoded.state[0][:, 0]
    check(formulas.fixed, first.state[0][-1], *inputs)


def check_attention() -> None:
    translator, model, source, embeddings, encoded, first = run("attention")
    attention, h, s = model.decoder.attention, encoded.annotations[0], encoded.state[0][-1, 0]
    e, alpha, c = (getattr(first, name)[0] for name in ("scores", "weights", "context"))
    ends = encoded.summary[0].chunk(2)
    forward, backward = formulas.directions(model.encoder.rnn, embeddings)
    torch.testing.assert_close((forward[-1], backward[0]), ends)
    check(formulas.directions, h.chunk(2, 1), model.encoder.rnn, embeddings)
    matrices = attention.query.weight, attention.key.weight, attention.key.bias
    check(formulas.scores, e, *matrices, attention.score.weight[0], s, h)
    check(formulas.weights, alpha, e)
    check(formulas.context, c, alpha, h)
    check(formulas.transformer, scaled_dot_product_attention(c[None], h, h)[0], c, h, h)

    p, log_p = greedy_probabilities(model, source)
    check(formulas.greedy, log_p, p)
    [beam] = beam_search(model, source.tolist(), 5)
    sums, lengths = torch.tensor([(found.log_p, len(found.tokens)) for found in beam]).T
    check(formulas.penalty, torch.arange(len(beam)), sums, lengths, 1.0)

    [[_, *reference]] = encode(translator.target, [REFERENCE])
    P, wanted = probabilities(model, source, reference), mean_loss(translator, [(TEXT, REFERENCE)])
    check(formulas.loss, wanted, P, torch.tensor(reference))
    padded = torch.cat([P, P[:1]]).log()[None], torch.tensor([[*reference, PAD]])
    check(formulas.update, wanted, *padded)


def check_transformer() -> None:
    translator = load(HERE / "../../models/de-en-transformer.safetensors")
    marian: Any = translator.model.get_submodule("inner.model")
    source = torch.tensor(translator.source_ids([TEXT]))
    [[(tokens, _)]] = beam_search(translator.model, source.tolist(), 1)
    layer = marian.decoder.layers[0]
    own, cross = layer.self_attn, layer.encoder_attn
    seen: dict[nn.Module, tuple[Tensor, Tensor]] = {}
    hooks = [
        part.register_forward_hook(lambda at, x, y: seen.__setitem__(at, (x[0][0, 0], y[0, 0])))
        for part in (cross.q_proj, cross.out_proj, layer.fc1)
    ]
    fed = torch.tensor([[SOS, *tokens[:-1]]])
    ran = marian(source, decoder_input_ids=fed, output_attentions=True, output_hidden_states=True)
    for hook in hooks:
        hook.remove()
    h, d, alpha = ran.encoder_last_hidden_state[0], cross.head_dim, ran.cross_attentions[0][0, :, 0]

    E = marian.encoder.embed_tokens.weight
    check(formulas.positions, ran.encoder_hidden_states[0][0, 2], E, source[0, 2], 2)
    inputs = cross.q_proj, cross.k_proj, seen[cross.q_proj][0], h, d
    # `transformers` gives no scores, but its weights decide them up to a constant.
    check(formulas.keys, alpha[0].log() + formulas.keys(*inputs).logsumexp(0), *inputs)
    V = cross.v_proj(h).unflatten(1, (-1, d)).transpose(0, 1)
    check(formulas.heads, seen[cross.out_proj][1], cross.out_proj, alpha, V)
    Q, K = (part(ran.decoder_hidden_states[0][0])[:, :d] for part in (own.q_proj, own.k_proj))
    check(formulas.mask, ran.decoder_attentions[0][0, 0], Q @ K.T / d**0.5)
    parts = layer.fc1, layer.fc2, layer.final_layer_norm
    check(formulas.residual, ran.decoder_hidden_states[1][0, 0], *parts, seen[layer.fc1][0])


def main() -> None:
    check_plain()
    check_fixed()
    check_attention()
    check_transformer()
    digest = hashlib.sha256((HERE / "formulas.py").read_bytes()).hexdigest()
    record = {"sha256": digest, "text": TEXT, "reference": REFERENCE, "shapes": shapes}
    (HERE / "../golden/formulas.json").write_text(json.dumps(record) + "\n")


if __name__ == "__main__":
    main()
