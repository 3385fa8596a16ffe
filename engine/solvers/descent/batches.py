"""Which rows a step of descent reads."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from engine.core import Indices

AT_ONCE = 2048  # Rows to shuffle in one call, so that short epochs cost little.


class Batches(Protocol):
    def next(self) -> Indices | None: ...


@dataclass
class EveryRow:
    def next(self) -> None:
        return None


@dataclass
class Shuffled:
    """Each epoch holds every row once, in a new order."""

    row_count: int
    batch_size: int
    random: np.random.Generator

    def next(self) -> Indices:
        return self.take(self.batch_size)

    def __post_init__(self) -> None:
        self.waiting: Indices = np.arange(0)

    def take(self, count: int) -> Indices:
        while len(self.waiting) < count:
            epochs = np.tile(np.arange(self.row_count), (1 + AT_ONCE // self.row_count, 1))
            self.waiting = np.append(self.waiting, self.random.permuted(epochs, axis=1, out=epochs))
        taken, self.waiting = self.waiting[:count], self.waiting[count:]
        return taken
