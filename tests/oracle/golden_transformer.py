"""Record what `transformers` computes, for the Rust Transformer to be tested against.

golden_transformer.py tiny tests/golden UNROLLED   the tiny models' files that are missing
golden_transformer.py trace MODEL < sentences      the traces of a trained model, as JSON

pretrained/NAME/          A T5 or Marian model with its tokenizer, as `transformers` saves it.
transformer/NAME.safetensors
                          What the command UNROLLED imports from that folder, with --f32. The model
                          `paper` has our own tokenizers, and is written by the oracle.
transformer/NAME.json
  tokenized               For a pretrained model, some odd texts and their ids.
  traces                  Greedy runs, each with:
    text, source_ids      The source, and its ids.
    columns               For each source position that is recorded, its `states` (the first layer's
                          input, each lower layer's output, and the final output) and its
                          `self_weights`, by layer, with one head's after another.
    steps                 Each has `token`, `top_ids`, `top_log_p` and a `column`, which has
                          `cross_weights` too.
    beam                  For widths 1, 3 and 5, the final beam, best first.
  training                For `paper`, as in golden.py. Its gradients are in gradients/.
"""

import argparse
import io
import json
import subprocess
import sys
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

import sentencepiece
import torch
import transformers as hf
from torch import Tensor

from golden import TINY_PAIRS, gradients, half_train, numbers, write_json
from search import Specials, beam_search
from training.model_file import Translator, load, save
from training.tokens import train_tokenizer
from transformer import Transformer, TransformerConfig, searcher

PAIRS = [
    ("the cat sees a dog", "die katze sieht einen hund"),
    ("a dog sees the cat", "ein hund sieht die katze"),
    ("the cat sleeps", "die katze schläft"),
    ("the cat sleeps", "sie schläft"),
    ("fine", "schön"),
]
# The second is long enough for all of a small T5's buckets, and its output does not stop soon.
TEXTS = ["the cat sleeps", "a dog sees the cat " * 3 + "fine"]
ODD_TEXTS = ["  the \u00a0 cat\t", "ﬁne ａ dog", "the ☃☃ cat", "schön", ">>deu<< a cat", "a</s>cat"]
# Full-width a, the ligature fi, a tab and a no-break space, as SentencePiece's own rules have them.
RULES = "FF41\t61\nFB01\t66 69\n9\t20\nA0\t20\n"
RECORDED_STEPS = 6
T5 = {"d_model": 8, "d_ff": 12, "dropout_rate": 0.0, "decoder_start_token_id": 0}
T5_MODELS: dict[str, dict[str, Any]] = {
    "t5-relu": {"num_layers": 2, "num_heads": 2, "d_kv": 4}
    | {"task_specific_params": {"echo": {"prefix": "see: "}}},
    "t5-gated": {"num_layers": 2, "num_decoder_layers": 1, "num_heads": 3, "d_kv": 2}
    | {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False}
    | {"relative_attention_num_buckets": 8, "relative_attention_max_distance": 12},
}
MARIAN_MODELS: dict[str, dict[str, Any]] = {
    "marian-swish": {"encoder_layers": 2, "decoder_layers": 2}
    | {"activation_function": "swish", "scale_embedding": True},
    "marian-gelu": {"encoder_layers": 2, "decoder_layers": 1},
}


def column(states: list[Tensor], position: int, **attentions: Any) -> dict[str, Any]:
    """`attentions` have, for each layer, the weights [1, heads, queries, keys] that are seen."""
    return {"states": [numbers(state[0, position]) for state in states]} | {
        name: [numbers(layer[0, :, position].flatten()) for layer in layers]
        for name, layers in attentions.items()
    }


@torch.no_grad()
def trace(inner: hf.PreTrainedModel, text: str, source: list[int]) -> dict[str, Any]:
    """The greedy output is fed to the whole model at once, which has no use for a cache."""
    config = inner.config
    specials = Specials(config.pad_token_id, config.decoder_start_token_id, config.eos_token_id)
    model = SimpleNamespace(searcher=partial(searcher, inner))
    beams = {str(width): beam_search(model, [source], width, specials)[0] for width in (1, 3, 5)}
    tokens, ids = beams["1"][0].tokens, torch.tensor([source])
    struck = [specials.pad, specials.start]
    generated = inner.generate(
        ids, max_new_tokens=len(tokens), suppress_tokens=struck, forced_eos_token_id=None
    )
    assert generated[0, 1:].tolist() == tokens, "our greedy search is not that of transformers"

    run = inner(
        ids,
        decoder_input_ids=generated[:, :-1],
        output_attentions=True,
        output_hidden_states=True,
    )
    *below, last = run.decoder_hidden_states
    if config.model_type == "t5" and config.tie_word_embeddings:
        last = last * config.d_model**-0.5
    steps = []
    for i, token in enumerate(tokens[:RECORDED_STEPS]):
        top = run.logits[0, i].log_softmax(-1).topk(5)
        own = [layer[..., : i + 1] for layer in run.decoder_attentions]
        steps.append(
            {
                "token": token,
                "top_ids": top.indices.tolist(),
                "top_log_p": numbers(top.values),
                "column": column(
                    [*below, last], i, self_weights=own, cross_weights=run.cross_attentions
                ),
            }
        )
    return {
        "text": text,
        "source_ids": source,
        "columns": [
            column(run.encoder_hidden_states, j, self_weights=run.encoder_attentions)
            for j in range(min(len(source), RECORDED_STEPS))
        ],
        "steps": steps,
        "beam": {width: [found._asdict() for found in beam] for width, beam in beams.items()},
    }


def own_traces(translator: Translator, texts: list[str]) -> list[dict[str, Any]]:
    sources = translator.source_ids(texts)
    return [trace(translator.model.inner, *each) for each in zip(texts, sources, strict=True)]


def pieces(texts: list[str], path: Path, **special_ids: int) -> list[str]:
    """Learns a SentencePiece model, writes it to `path`, and returns its pieces."""
    learned = io.BytesIO()
    with TemporaryDirectory() as folder, chdir(folder):
        Path("rules.tsv").write_text(RULES)
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(texts * 5),
            model_writer=learned,
            vocab_size=32,
            hard_vocab_limit=False,
            normalization_rule_tsv="rules.tsv",
            minloglevel=2,
            **special_ids,
        )
    path.write_bytes(learned.getvalue())
    model = sentencepiece.SentencePieceProcessor(model_proto=learned.getvalue())
    return [model.id_to_piece(index) for index in range(len(model))]


def new_t5(folder: Path, settings: dict[str, Any]) -> tuple[Any, Any]:
    """The plain one has a `tokenizer.json`, and the gated one its SentencePiece model alone."""
    path = folder / "spiece.model"
    pieces([text for pair in PAIRS for text in pair], path, pad_id=0, eos_id=1, unk_id=2, bos_id=-1)
    is_gated = "feed_forward_proj" in settings
    kind = hf.T5Tokenizer if is_gated else hf.T5TokenizerFast
    tokenizer = kind(str(path), extra_ids=2, legacy=True)
    config = hf.T5Config(len(tokenizer) + (0 if is_gated else 3), **T5, **settings)
    return hf.T5ForConditionalGeneration(config), tokenizer


def new_marian(folder: Path, settings: dict[str, Any]) -> tuple[Any, Any]:
    """As in OPUS-MT, both sides share a vocabulary that starts with </s> and ends with <pad>."""
    paths = [folder / name for name in ("source.spm", "target.spm", "vocab.json")]
    learned = [pieces([pair[side] for pair in PAIRS], paths[side]) for side in (0, 1)]
    others = sorted({*learned[0], *learned[1]} - {"<s>", "</s>", "<unk>"})
    tokens = ["</s>", "<unk>", *others, ">>deu<<", "<pad>"]
    paths[2].write_text(json.dumps({token: index for index, token in enumerate(tokens)}))
    tokenizer = hf.MarianTokenizer(*map(str, paths), source_lang="en", target_lang="de")
    sizes = {"attention_heads": 2, "ffn_dim": 12}
    config = hf.MarianConfig(
        len(tokens),
        d_model=8,
        dropout=0.0,
        max_position_embeddings=80,
        pad_token_id=len(tokens) - 1,
        decoder_start_token_id=len(tokens) - 1,
        **{f"{side}_{key}": size for side in ("encoder", "decoder") for key, size in sizes.items()},
        **settings,
    )
    model = hf.MarianMTModel(config)
    model.final_logits_bias.normal_(std=0.3)
    return model, tokenizer


def write_pretrained(folder: Path) -> None:
    """Trains a little from large weights, so that every part of the model matters."""
    folder.mkdir(parents=True)
    is_t5 = folder.name in T5_MODELS
    settings = (T5_MODELS | MARIAN_MODELS)[folder.name]
    model, tokenizer = (new_t5 if is_t5 else new_marian)(folder, settings)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    for weight in weights:
        torch.nn.init.normal_(weight, mean=float(weight.ndim == 1), std=0.4)
    sources, targets = map(list, zip(*PAIRS, strict=True))
    batch = tokenizer(sources, text_target=targets, padding=True, return_tensors="pt")
    batch["labels"][batch["labels"] == tokenizer.pad_token_id] = -100
    optimizer = torch.optim.Adam(weights, 0.02)
    for _ in range(120):
        optimizer.zero_grad()
        model(**batch).loss.backward()
        optimizer.step()
    model.save_pretrained(folder, safe_serialization=folder.name != "marian-swish")
    tokenizer.save_pretrained(folder)


def write_tiny(golden: Path, unrolled: Path | None) -> None:
    """A model and its record are kept once they exist."""
    (golden / "transformer").mkdir(exist_ok=True)
    for seed, name in enumerate(T5_MODELS | MARIAN_MODELS):
        folder, path = golden / "pretrained" / name, golden / "transformer" / f"{name}.safetensors"
        if not folder.exists():
            torch.manual_seed(seed)
            write_pretrained(folder)
        if unrolled and not path.exists():
            subprocess.run([unrolled, "import", folder, "--f32", "--out", path], check=True)
        model = hf.AutoModelForSeq2SeqLM.from_pretrained(folder, attn_implementation="eager")
        tokenizer = hf.AutoTokenizer.from_pretrained(folder)
        record = {
            "tokenized": {text: tokenizer(text).input_ids for text in ODD_TEXTS},
            "traces": [trace(model, text, tokenizer(text).input_ids) for text in TEXTS],
        }
        write_json(path.with_suffix(".json"), record)

    path = golden / "transformer" / "paper.safetensors"
    if not path.exists():
        torch.manual_seed(0)
        sides = [
            train_tokenizer([pair[n] for pair in TINY_PAIRS], 11, n == 0, True) for n in (0, 1)
        ]
        config = TransformerConfig(*(side.get_vocab_size() for side in sides), 2, 6, 8, 2, True)
        translator = Translator(Transformer(config), *sides, {"name": "paper"})
        half_train(translator, 40)
        save(translator, path, quantize=True)
    stored = load(path)
    training = gradients(stored, golden / "gradients" / path.name)
    record = {"traces": own_traces(stored, [TINY_PAIRS[0][0]]), "training": training}
    write_json(path.with_suffix(".json"), record)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["tiny", "trace"])
    parser.add_argument("path", type=Path)
    parser.add_argument("unrolled", type=Path, nargs="?")
    args = parser.parse_args()
    if args.kind == "tiny":
        write_tiny(args.path.resolve(), args.unrolled)
    else:
        traces = own_traces(load(args.path), sys.stdin.read().splitlines())
        json.dump(traces, sys.stdout, ensure_ascii=False)


if __name__ == "__main__":
    main()
