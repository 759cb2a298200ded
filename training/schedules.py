"""How long a run is, and its learning rate at each update."""

import math
from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import accumulate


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


@dataclass(frozen=True)
class Cosine:
    """A linear warm-up under a cosine that falls to 0."""

    updates: int
    rate: float = 2e-3
    warm_up: float = 300
    exact_from: float = 0.9
    # 1 reads the cosine at an update's end, and not at its start.
    ahead: int = 0

    def scaled(self, factor: float) -> "Cosine":
        return replace(self, updates=max(1, round(self.updates * factor)))

    def done(self, progress: Progress) -> float:
        return progress.updates / self.updates

    def step(self, progress: Progress) -> tuple[float, bool]:
        """The next update's rate, and whether its loss is exact.

        A run ends with the exact loss, which has no label smoothing and the whole softmax, so that
        the probabilities on screen are neither flattened nor skewed.
        """
        share = (progress.updates + self.ahead) / self.updates
        rise = min(1, (progress.updates + 1) / self.warm_up)
        return self.rate * rise * (1 + math.cos(math.pi * share)) / 2, share >= self.exact_from


@dataclass(frozen=True)
class Cycles:
    """In each cycle the rate rises, stays, and falls in a straight line to 0."""

    # The target tokens of each cycle. One core learns from about 3,800 a second.
    tokens: tuple[int, ...]
    rate: float = 2e-3
    warm_up: int = 300
    # The last share of a cycle in which the rate falls, and that in which the loss is exact.
    falling: float = 0.7
    exact: float = 0.07
    # A cycle's highest rate is this share of the one before.
    restart: float = 0.6

    def scaled(self, factor: float) -> "Cycles":
        return replace(self, tokens=tuple(max(1, round(size * factor)) for size in self.tokens))

    def done(self, progress: Progress) -> float:
        return progress.tokens / sum(self.tokens)

    def step(self, progress: Progress) -> tuple[float, bool]:
        """As `Cosine.step`. It notes in `progress` when a cycle begins."""
        cycle = bisect_right(list(accumulate(self.tokens)), progress.tokens)
        if cycle != progress.cycle:
            progress.cycle, progress.earlier = cycle, progress.updates
        left = 1 - (progress.tokens - sum(self.tokens[:cycle])) / self.tokens[cycle]
        rise = min(1, (progress.updates - progress.earlier + 1) / self.warm_up)
        highest = self.rate * self.restart**cycle
        return highest * rise * min(1, left / self.falling), left < self.exact
