"""Which rows are held out for testing. A row's side follows from the seed, the share and its own key alone.

So ticking a feature with gaps, or adding or deleting a point, moves no other row across.
"""

import numpy as np
from numpy.typing import NDArray

from engine.core import Indices, Mask

PARTS = 10**6  # A share is counted in millionths, so that rounding cannot move a boundary.


def held_out(keys: Indices, share: float, seed: int) -> Mask:
    """At a share of 1/5, the seed picks one key from each run of five. Above 1/2, it picks the training rows so."""
    picked = max(1, round(PARTS * min(share, 1 - share)))
    run = keys.astype(np.int64) * picked // PARTS
    first, after = (-(-number * PARTS // picked) for number in (run, run + 1))
    is_picked = keys - first == (_scrambled(run, seed) % (after - first).astype(np.uint64)).astype(np.int64)
    return np.asarray(is_picked == (share <= 0.5))


def _scrambled(numbers: NDArray[np.int64], seed: int) -> NDArray[np.uint64]:
    """SplitMix64. Unlike NumPy's generators, it gives the nth number at once, and is the same in every version."""
    bits = (numbers.astype(np.uint64) + np.uint64((seed << 32) + 1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        bits = (bits ^ bits >> np.uint64(shift)) * np.uint64(factor)
    return bits
