"""Recognises what people work out under a table: sums, means, a slope, or each row in other terms."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations

import numpy as np

from engine.core import Floats

CLOSE = 0.005
_PAIRED_COLUMNS = 4
CALCULATION = re.compile(
    r"(?i)\b(?:forecast|predict|extrapolat|interpolat|residual|deviation|differen|logarithm|calculat|scratch|fitted)"
    r"|预测|外推|插值|残差|[离偏逐]差|对数|计算|验算|草稿|拟合"
)
"""In the title of such figures."""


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


@np.errstate(all="ignore")
def restates(above: Sequence[Floats], below: Sequence[Floats]) -> bool:
    """Whether the rows below are those above in other units, less their means or as logarithms: even the scatter is."""
    if len(above) < 2 or len(above[0]) != len(below[0]) or len(above[0]) < 5:
        return False
    scatter = min(_unexplained(above[0], above[-1]), _unexplained(np.log(above[0]), above[-1]))
    misfits = (
        min(_unexplained(old, new), _unexplained(np.log(old), new))
        for old, new in zip(above, below, strict=True)
    )
    return scatter > 1e-9 and all(misfit < min(scatter / 50, 1e-4) for misfit in misfits)


def _unexplained(x: Floats, y: Floats) -> float:
    return float(1 - np.nan_to_num(np.corrcoef(x, y)[0, 1] ** 2))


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
