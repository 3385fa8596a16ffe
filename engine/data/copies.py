"""Columns that say the same twice: a price in two currencies, a wage and its logarithm."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from engine.core import Floats
from engine.data.table import Column

SAMPLE_ROWS = 400
MANY_VALUES = 30
"""No measurement follows another through so many values without one step back, unless both run with time."""


class Copies:
    """Compares some columns on a sample of their rows."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        count = len(columns[0].values)
        rows = np.linspace(0, count - 1, min(count, SAMPLE_ROWS)).astype(np.intp)
        self.samples = np.array([column.values[rows] for column in columns])

    def of(self, column: Column, is_outcome: bool) -> Iterator[Column]:
        """The others that hold the same as this one. An outcome may follow a feature exactly, and be no copy."""
        own = self.samples[self.columns.index(column)]
        rising, rows = np.unique(own, return_index=True)
        steps = np.diff(self.samples[:, rows[~np.isnan(rising)]])
        turns = (steps > 0).any(axis=1) & (steps < 0).any(axis=1)
        for place in map(int, np.flatnonzero(~turns)):
            other = self.columns[place]
            both = ~np.isnan(own + self.samples[place])
            if other is not column and _is_copy(
                own[both], self.samples[place, both], _are_named_alike(column.name, other.name), is_outcome
            ):
                yield other


def _is_copy(a: Floats, b: Floats, named_alike: bool, is_outcome: bool) -> bool:
    """Of two columns that rise and fall together, as a law of nature also makes them do."""
    distinct = min(len(np.unique(a)), len(np.unique(b)))
    if distinct < 3:
        return len(a) >= MANY_VALUES and distinct == 2 and np.array_equal(a, b)
    if np.array_equal(a, b):
        return True
    if named_alike and _misfit(a, b) < 1e-3:
        return True
    steps = np.diff(a)
    if (steps >= 0).all() or (steps <= 0).all():
        return False  # A series of readings.
    if named_alike and len(np.unique(a)) >= MANY_VALUES:
        return True  # Such as a price and its band.
    return distinct >= MANY_VALUES or (not is_outcome and distinct >= 5 and _misfit(a, b) < 1e-5)


@np.errstate(all="ignore")
def _misfit(a: Floats, b: Floats) -> float:
    """The least 1 − r² between the two, their logarithms and their squares."""
    forms = [form for values in (a, b) for form in (values, np.log(values), values**2)]
    return float(1 - np.nan_to_num(np.asarray(np.corrcoef(forms))[:3, 3:] ** 2).max())


def _are_named_alike(one: str, other: str) -> bool:
    """As wage and lwage are, or temp_C and temp_F, or T and T². x1 and x2 are two variables."""
    if re.sub(r"\d+", "#", one) == re.sub(r"\d+", "#", other):
        return False
    shorter, longer = sorted((_stem(one), _stem(other)), key=len)
    return bool(shorter) and (
        shorter == longer or (len(shorter.encode()) >= 3 and shorter.lower() in longer.lower())
    )


def _stem(name: str) -> str:
    """Its first word, apart from a log."""
    words = re.findall(r"[^\W\d_²³]+", name)
    return next((word for word in words if word.lower() not in ("log", "ln", "lg", "sqrt")), "")
