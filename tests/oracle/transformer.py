"""The Transformer's oracle is Hugging Face's `transformers`. This gives it the oracle's interface.

Shapes: B batch, S source length, T target length, V target vocabulary.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from torch import Tensor, arange, nn
from transformers import MarianConfig, MarianMTModel, PreTrainedModel
from transformers.modeling_outputs import BaseModelOutput

from model import EOS, PAD, SOS

# From the names of Marian's parameters to those of a model file, applied in order.
RENAMED = [
    (r"^model\.", ""),
    ("embed_tokens", "embedding"),
    ("^lm_head", "decoder.fc_out"),
    ("^final_logits_bias", "decoder.fc_out.bias"),
    ("final_layer_norm", "feed_forward.norm"),
    ("_layer_norm", ".norm"),
    ("self_attn", "self_attention"),
    ("encoder_attn", "cross_attention"),
    ("q_proj", "query"),
    ("k_proj", "key"),
    ("v_proj", "value"),
    ("out_proj", "output"),
    ("fc1", "feed_forward.input"),
    ("fc2", "feed_forward.output"),
]


@dataclass(frozen=True)
class TransformerConfig:
    """The paper's form, with our own special tokens. `hidden` is the feed-forward's inner size."""

    source_vocab: int
    target_vocab: int
    layers: int
    embedding: int
    hidden: int
    heads: int
    tied: bool
    cell: Literal["transformer"] = "transformer"
    # A model file states these for every family.
    bidirectional: Literal[True] = True
    context: Literal["attention"] = "attention"
    reversed: Literal[False] = False
    folds_capitals: bool = False


def searcher(
    inner: PreTrainedModel, source: Tensor, lengths: Tensor
) -> Callable[[Tensor, Tensor], Tensor]:
    """As `search.Searchable.searcher`, for any encoder-decoder of `transformers`."""
    mask = arange(source.shape[1]) < lengths[:, None]
    encoded = BaseModelOutput(inner.get_encoder()(source, mask).last_hidden_state)
    cache: Any = None

    def advance(parents: Tensor, tokens: Tensor) -> Tensor:
        nonlocal cache
        if cache is not None:
            cache.reorder_cache(parents)
        step = inner(
            encoder_outputs=encoded,
            attention_mask=mask,
            decoder_input_ids=tokens[:, None],
            past_key_values=cache,
            use_cache=True,
        )
        cache = step.past_key_values
        return step.logits[:, 0].log_softmax(-1)

    return advance


class Transformer(nn.Module):
    """Marian is the paper's form, so it stands for that."""

    def __init__(self, config: TransformerConfig, dropout: float = 0.0) -> None:
        super().__init__()
        self.config = config
        sizes = {"layers": config.layers, "attention_heads": config.heads, "ffn_dim": config.hidden}
        marian = MarianConfig(
            vocab_size=config.source_vocab,
            decoder_vocab_size=config.target_vocab,
            share_encoder_decoder_embeddings=False,
            tie_word_embeddings=config.tied,
            d_model=config.embedding,
            activation_function="relu",
            scale_embedding=True,
            dropout=dropout,
            init_std=config.embedding**-0.5 / 2,
            pad_token_id=PAD,
            decoder_start_token_id=SOS,
            eos_token_id=EOS,
            forced_eos_token_id=None,
            attn_implementation="eager",
            **{
                f"{side}_{key}": size
                for side in ("encoder", "decoder")
                for key, size in sizes.items()
            },
        )
        self.inner = MarianMTModel(marian)
        # Its decoder starts with a copy of the source's embedding, whatever the target's size.
        self.inner.resize_decoder_token_embeddings(config.target_vocab)
        # `transformers` keeps the output's bias constant, and we learn it.
        self.inner.final_logits_bias = nn.Parameter(self.inner.final_logits_bias[0])
        for side in (self.inner.get_encoder(), self.inner.get_decoder()):
            nn.init.normal_(side.embed_tokens.weight, std=config.embedding**-0.5)

    def weights(self) -> dict[str, Tensor]:
        """The parameters under their names in a model file. A tied matrix is there once."""
        named = {}
        for name, weight in self.inner.named_parameters():
            for theirs, ours in RENAMED:
                name = re.sub(theirs, ours, name)
            named[name] = weight
        return {name: weight for name, weight in named.items() if "embed_positions" not in name}

    def searcher(self, source: Tensor, lengths: Tensor) -> Callable[[Tensor, Tensor], Tensor]:
        return searcher(self.inner, source, lengths)

    def forward(self, source: Tensor, lengths: Tensor, previous: Tensor) -> Tensor:
        """Teacher-forced logits [B, T, V] for the tokens that follow `previous` [B, T]."""
        return self.inner(source, source != PAD, previous, use_cache=False).logits
