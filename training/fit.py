"""The training loop. Neither stops nor the number of cores change the weights that it ends with."""

import time
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor

from model import Config, Seq2Seq
from model_file import Translator

from . import chinese
from .batches import Batch, updates
from .epoch import epoch
from .loss import sampling_chances, summed_loss
from .prepare import Prepared
from .recipes import Recipe
from .report import interim
from .storage import restore, store
from .vocabulary import capitalizer

CHECKPOINT_SECONDS = 120
# The last share of a cycle has the whole softmax and no label smoothing, so that the probabilities
# on screen are neither skewed nor flattened.
EXACT_SHARE = 0.07
SMOOTHING = 0.1
# The rate falls in a straight line to 0 over this last share of a cycle.
DECAY_SHARE = 0.7
# A cycle's highest rate is this share of the one before.
RESTART_SHARE = 0.6
# W in the score s . W h learns at this share of the rate. The score is not scaled, so at the full
# rate its softmax saturates within the warm-up.
ATTENTION_RATE = 1 / 8


@dataclass
class Progress:
    epoch: int = 0
    cycle: int = 0
    # Updates made in this epoch, before this cycle, and in all.
    position: int = 0
    earlier: int = 0
    updates: int = 0
    tokens: int = 0
    core_seconds: float = 0


def configuration(recipe: Recipe, vocabulary: int) -> Config:
    return Config(
        source_vocab=vocabulary,
        target_vocab=vocabulary,
        cell="gru",
        layers=1,
        embedding=recipe.units,
        hidden=recipe.units,
        bidirectional=True,
        context="attention",
        tied=True,
        score="general",
        attends="after",
        input_feeding=True,
        copies=True,
        shared=True,
        folds_capitals=True,
    )


def untrained(recipe: Recipe, prepared: Prepared) -> Translator:
    source, target = map(Tokenizer.from_str, prepared.tokenizers)
    torch.manual_seed(0)
    model = Seq2Seq(configuration(recipe, target.get_vocab_size()))
    torch.nn.init.normal_(model.decoder.embedding.weight, std=0.1)
    return Translator(model, source, target, {})


def use_one_core() -> None:
    """Both settings belong to the thread that makes them."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


class Run:
    def __init__(
        self, recipe: Recipe, prepared: Prepared, checkpoint: Path, cores: int, bf16: bool
    ) -> None:
        self.recipe, self.prepared, self.checkpoint = recipe, prepared, checkpoint
        self.workers = ThreadPoolExecutor(cores, initializer=use_one_core)
        self.translator = untrained(recipe, prepared)
        self.model = self.translator.model
        # Gradients come from this model. With 16 bits it is a copy, renewed for each update.
        self.working = deepcopy(self.model).bfloat16() if bf16 else self.model
        key = self.model.decoder.attention.key.weight
        others = [weight for weight in self.model.parameters() if weight is not key]
        groups = [{"params": others, "share": 1}, {"params": [key], "share": ATTENTION_RATE}]
        self.optimizer = torch.optim.AdamW(
            groups, betas=(0.9, 0.98), weight_decay=recipe.weight_decay, fused=True
        )
        # The embedding's sparse gradients are added to a dense one, which the optimizer needs.
        for weight in self.model.parameters():
            weight.grad = torch.zeros_like(weight)
        self.progress = Progress()
        if stored := restore(checkpoint, recipe):
            self.progress, weights, moments = stored
            self.model.load_state_dict(weights)
            self.optimizer.load_state_dict(moments)
        self.started = time.process_time() - self.progress.core_seconds
        self.say("resumed" if stored else "started")

    def say(self, news: str) -> None:
        progress, seconds = self.progress, time.process_time() - self.started
        print(
            f"{self.recipe.name} {progress.tokens / self.recipe.tokens:.1%}, epoch "
            f"{progress.epoch + 1}, update {progress.updates}, {seconds:.0f} "
            f"core-seconds: {news}",
            flush=True,
        )

    def save(self) -> None:
        self.progress.core_seconds = time.process_time() - self.started
        states = self.model.state_dict(), self.optimizer.state_dict()
        store(self.checkpoint, self.recipe, (self.progress, *states))

    def update(self, batches: list[Batch], chances: Tensor) -> float:
        """Returns the mean -log P of a token."""
        recipe, progress = self.recipe, self.progress
        cycle, left = recipe.cycle_at(progress.tokens)
        if cycle != progress.cycle:
            progress.cycle, progress.earlier = cycle, progress.updates
        exact, tokens, total = left < EXACT_SHARE, sum(batch.tokens for batch in batches), 0.0
        chances, smoothing = (torch.ones_like(chances), 0) if exact else (chances, SMOOTHING)
        weights, working = list(self.model.parameters()), list(self.working.parameters())
        for weight, copy in zip(weights, working, strict=True):
            copy.detach().copy_(weight.detach())

        def learn(index: int) -> tuple[list[Tensor], float]:
            random = torch.Generator().manual_seed(progress.tokens + index)
            objective, loss = summed_loss(
                self.working, batches[index], chances, smoothing, recipe.dropout, random
            )
            gradients = torch.autograd.grad(objective / tokens, working)
            return [gradient.float() for gradient in gradients], loss

        self.optimizer.zero_grad(set_to_none=False)
        for gradients, loss in self.workers.map(learn, range(len(batches))):
            for weight, gradient in zip(weights, gradients, strict=True):
                weight.grad += gradient
            total += loss
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0, error_if_nonfinite=True)
        rise = min(1, (progress.updates - progress.earlier + 1) / recipe.warm_up)
        highest = recipe.rate * RESTART_SHARE**cycle
        for group in self.optimizer.param_groups:
            group["lr"] = group["share"] * highest * rise * min(1, left / DECAY_SHARE)
        self.optimizer.step()
        progress.position += 1
        progress.updates += 1
        progress.tokens += tokens
        return total / tokens

    def finish_epoch(self) -> None:
        """Or stops inside it, once the budget is spent."""
        recipe, progress, translator = self.recipe, self.progress, self.translator
        can_capitalize = capitalizer(translator.target)
        pairs = epoch(
            self.prepared.material, recipe, progress.epoch, can_capitalize, chinese.traditional
        )
        planned = updates(translator, pairs, recipe, progress.epoch)
        everything = [batch for batches in planned for batch in batches]
        chances = sampling_chances(everything, self.model.config.target_vocab)
        saved, losses = time.monotonic(), []
        for batches in planned[progress.position :]:
            losses.append(self.update(batches, chances))
            if progress.tokens >= recipe.tokens:
                return
            if time.monotonic() - saved > CHECKPOINT_SECONDS:
                self.save()
                self.say(f"loss {sum(losses) / len(losses):.3f}, saved")
                saved, losses = time.monotonic(), []
        self.say(interim(translator, recipe, self.prepared))
        progress.epoch, progress.position = progress.epoch + 1, 0

    def finish(self) -> None:
        while self.progress.tokens < self.recipe.tokens:
            self.finish_epoch()
            self.save()
