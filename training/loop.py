"""The training loop: AdamW with clipping. Stops do not change the weights that it ends with."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Any

import torch

from .architectures import architecture_of
from .batch import Batch
from .data.base import Data
from .model_file import Translator
from .schedules import Progress
from .storage import restore, store

CHECKPOINT_SECONDS = 120
SMOOTHING = 0.1


def use_cores(count: int) -> None:
    """Both settings belong to the thread that makes them."""
    torch.set_num_threads(count)
    torch.set_flush_denormal(True)


class Run:
    def __init__(self, data: Data[Any], checkpoint: Path, cores: int, bf16: bool) -> None:
        self.data, self.recipe, self.checkpoint = data, data.recipe, checkpoint
        torch.manual_seed(0)
        config = self.recipe.model | data.config()
        self.learner = architecture_of(config)(config, self.recipe.dropout, bf16)
        self.model = self.learner.model
        self.translator = Translator(self.model, *data.tokenizers, {}, data.needs)
        workers, each = (cores, 1) if self.learner.takes_batches_side_by_side else (1, cores)
        use_cores(each)
        self.workers = ThreadPoolExecutor(workers, initializer=use_cores, initargs=(each,))
        groups, decay = self.learner.groups(), self.recipe.weight_decay
        self.optimizer = torch.optim.AdamW(
            groups, betas=(0.9, 0.98), weight_decay=decay, fused=True
        )
        # Gradients, which may be sparse, are added to these dense ones.
        for weight in self.learner.weights:
            weight.grad = torch.zeros_like(weight)
        self.progress = Progress()
        if stored := restore(checkpoint, self.recipe):
            self.progress, weights, moments, random = stored
            self.model.load_state_dict(weights)
            self.optimizer.load_state_dict(moments)
            if random is not None:
                torch.set_rng_state(random)
        self.started = time.process_time() - self.progress.core_seconds
        self.say("resumed" if stored else "started")

    @property
    def done(self) -> float:
        return self.recipe.schedule.done(self.progress)

    def say(self, news: str) -> None:
        progress, seconds = self.progress, time.process_time() - self.started
        where = f"{self.done:.1%}, epoch {progress.epoch + 1}, update {progress.updates}"
        print(f"{self.recipe.name} {where}, {seconds:.0f} core-seconds: {news}", flush=True)

    def save(self) -> None:
        self.progress.core_seconds = time.process_time() - self.started
        states = self.model.state_dict(), self.optimizer.state_dict(), torch.get_rng_state()
        store(self.checkpoint, self.recipe, (self.progress, *states))

    def update(self, batches: list[Batch]) -> float:
        """Returns the mean -log P of a token."""
        learner, progress = self.learner, self.progress
        rate, is_exact = self.recipe.schedule.step(progress)
        smoothing, tokens = 0 if is_exact else SMOOTHING, sum(batch.tokens for batch in batches)
        learner.begin_update()
        self.optimizer.zero_grad(set_to_none=False)
        total = 0.0
        for gradients, loss in self.workers.map(
            lambda at: learner.gradients(batches[at], tokens, smoothing, progress.tokens + at),
            range(len(batches)),
        ):
            for weight, gradient in zip(learner.weights, gradients, strict=True):
                weight.grad += gradient
            total += loss
        torch.nn.utils.clip_grad_norm_(learner.weights, 1.0, error_if_nonfinite=True)
        for group in self.optimizer.param_groups:
            group["lr"] = group["share"] * rate
        self.optimizer.step()
        progress.position += 1
        progress.updates += 1
        progress.tokens += tokens
        return total

    def finish_epoch(self) -> None:
        """Or stops inside it, once the budget is spent."""
        progress, saved, losses = self.progress, time.monotonic(), []
        self.model.train()
        epoch = self.data.epoch(progress.epoch, self.translator)
        for batches in islice(epoch, progress.position, None):
            losses.append(self.update(batches))
            if self.done >= 1:
                return
            if time.monotonic() - saved > CHECKPOINT_SECONDS:
                self.save()
                self.say(f"loss {sum(losses) / len(losses):.3f}, saved")
                saved, losses = time.monotonic(), []
        self.model.eval()
        self.say(self.data.interim(self.translator))
        progress.epoch, progress.position = progress.epoch + 1, 0

    def finish(self) -> None:
        while self.done < 1:
            self.finish_epoch()
            self.save()
