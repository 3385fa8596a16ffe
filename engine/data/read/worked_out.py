"""Recognises the figures that people work out under a table without naming them: sums, means, a slope."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations

import numpy as np

from engine.core import Floats

CLOSE = 0.005
_PAIRED_COLUMNS = 4


@np.errstate(all="ignore")
def is_worked_out(row: Sequence[float], columns: Sequence[Floats]) -> bool:
    """Whether each number of the row is such a figure, as far as its digits go. NaN is an empty cell."""
    shared = [figure for pair in combinations(columns[:_PAIRED_COLUMNS], 2) for figure in _of_a_line(*pair)]
    is_telling = False
    for number, column in zip(row, columns, strict=True):
        if np.isfinite(number):
            miss = np.nanmin(np.abs(np.array([np.inf, *shared, *_of_a_column(column)]) - number))
            if miss > _rounding(number):
                return False
            # A small whole number is near some figure by chance, and a column's usual value is near its mean.
            leeway = 1e-9 if abs(number) < 100 and not number % 1 else CLOSE
            is_telling |= miss < leeway * abs(number) and number not in column
    return is_telling


def _of_a_column(values: Floats) -> Iterator[float]:
    if len(values := values[np.isfinite(values)]) > 1:
        yield from (values.sum(), values.mean(), values.std(), values.std(ddof=1), np.sum(values**2))


def _of_a_line(x: Floats, y: Floats) -> Iterator[float]:
    both = np.isfinite(x + y)
    if both.sum() > 2:
        x, y = x[both], y[both]
        correlation = np.mean((x - x.mean()) * (y - y.mean())) / x.std() / y.std()
        slope = correlation * y.std() / x.std()
        yield from (slope, y.mean() - slope * x.mean(), correlation, correlation**2, np.sum(x * y))


def _rounding(number: float) -> float:
    """Half a unit of its last digit, and a little for the data's own rounding."""
    last_digit = min(0, int(Decimal(f"{number:.12g}").as_tuple().exponent))
    return 0.5 * 10.0**last_digit + 1e-6 * abs(number)
