"""Arithmetic on pairs of floats (high, low), good for about 31 digits on every platform."""

import numpy as np

from engine.core import Floats

Pair = tuple[Floats, Floats]


def exact_sum(a: Floats, b: Floats | float) -> Pair:
    """a + b, and what rounding took from it (Knuth)."""
    total = a + b
    b_part = total - a
    return total, (a - (total - b_part)) + (b - b_part)


def add(a: Pair, b: Pair) -> Pair:
    high, low = exact_sum(a[0], b[0])
    return exact_sum(high, low + a[1] + b[1])


def multiply(a: Pair, b: Pair) -> Pair:
    """Halves of 26 bits multiply without rounding (Dekker)."""
    (a1, a2), (b1, b2) = _halves(a[0]), _halves(b[0])
    high = a[0] * b[0]
    low = ((a1 * b1 - high) + a1 * b2 + a2 * b1) + a2 * b2
    return high, low + (a[0] * b[1] + a[1] * b[0])


def total(a: Pair, axis: int) -> Pair:
    """Rounded to one coarse grid, the values add up exactly; what is left of them is tiny (Rump)."""
    high, low = a
    largest = np.abs(high).max(axis=axis, keepdims=True)
    grid = np.ldexp(1.0, np.frexp(largest * (high.shape[axis] + 2))[1])
    coarse = (grid + high) - grid
    return exact_sum(coarse.sum(axis=axis), ((high - coarse) + low).sum(axis=axis))


def _halves(a: Floats) -> Pair:
    stretched = a * (2.0**27 + 1)
    high = stretched - (stretched - a)
    return high, a - high
