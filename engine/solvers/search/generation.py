"""One generation's tournaments, cuts and flips, told again from the numbers that the library drew."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.core import Floats, Indices, Mask

Bits = NDArray[np.uint8]
RIVALS = 3  # In a tournament.


@dataclass(frozen=True, eq=False)
class Ancestors:
    """The generation before, and the rules by which it bred."""

    packed: Bits
    losses: Floats
    length: int
    bits: int
    crossover: float
    mutation: float
    elite: int


class Generation:
    """Each array has a row for each child."""

    def __init__(self, ancestors: Ancestors, random: np.random.RandomState) -> None:
        count, length = len(ancestors.losses), ancestors.length
        self.old: Bits = np.unpackbits(ancestors.packed, axis=1, count=length)
        self.rivals: Indices = random.randint(count, size=(count, RIVALS))
        self.parents: Indices = self.rivals[np.arange(count), ancestors.losses[self.rivals].argmin(axis=1)]
        self.mates: Indices = np.roll(np.arange(count), count // 2)
        """The child whose parent is this one's other parent."""
        self.cuts: Indices = np.tile(np.sort(random.randint(0, length, (count // 2, 2))), (2, 1))
        self.drawn: Floats = np.tile(
            random.rand(count // 2) if ancestors.crossover < 1 else np.zeros(count // 2), 2
        )
        """A pair crosses if this is below the chance of crossover."""
        self.crosses: Mask = self.drawn < ancestors.crossover
        self.flipped: Mask = random.rand(count, length) < ancestors.mutation

        self.elite: Mask = np.arange(count) >= count - ancestors.elite
        self.breeders = self.parents.copy()
        """The winner of each tournament, also where the child made way for one of the elite."""
        self.parents[self.elite] = np.argsort(ancestors.losses, kind="stable")[: ancestors.elite]
        self.crosses[self.elite] = self.flipped[self.elite] = False

        places = np.arange(length)
        self.swapped: Mask = (
            self.crosses[:, None] & (self.cuts[:, :1] <= places) & (places < self.cuts[:, 1:])
        )
        self.crossed: Bits = np.where(
            self.swapped, self.old[self.breeders[self.mates]], self.old[self.parents]
        )
        self.children: Bits = self.crossed ^ self.flipped


def whole_numbers(chromosomes: Bits, bits: int) -> Indices:
    """What each gene spells in Gray code, in which neighbouring numbers differ by one bit."""
    binary = chromosomes.reshape(*chromosomes.shape[:-1], -1, bits).cumsum(axis=-1, dtype=np.int64) % 2
    return np.asarray(binary @ 2 ** np.arange(bits, dtype=np.int64)[::-1])


def places_in_box(chromosomes: Bits, bits: int, reach: float) -> Floats:
    return np.asarray(reach * (2 * whole_numbers(chromosomes, bits) / (2**bits - 1) - 1))
