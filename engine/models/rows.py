"""Which rows of the table a fit uses, and which it leaves out and why."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engine.core import Floats, Indices, Mask, Note
from engine.core.notes import LONGEST_LIST
from engine.data.table import Column

Inputs = Mapping[str, Floats]
"""Feature name to its values."""
Chosen = Indices | slice
BLOCK = 8192  # Rows to work on at once, so that they stay in the processor's cache.


@dataclass(frozen=True, eq=False)
class Rows:
    inputs: Inputs
    y: Floats
    positions: Indices
    """Where each row stands in the table."""

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, chosen: Chosen | Mask) -> "Rows":
        inputs = {name: values[chosen] for name, values in self.inputs.items()}
        return Rows(inputs, self.y[chosen], self.positions[chosen])

    def blocks(self, size: int = BLOCK) -> Iterator["Rows"]:
        return (self[start : start + size] for start in range(0, len(self), size))

    def sample(self, size: int) -> "Rows":
        """At most `size` rows, the same ones every time."""
        if len(self) <= size:
            return self
        # Steps of the golden ratio spread evenly and never fall in with a period in the data.
        return self[np.sort((np.arange(size) * 0.6180339887498949 % 1 * len(self)).astype(np.intp))]


def complete_rows(target: Column, features: Sequence[Column]) -> tuple[Rows, list[Note]]:
    """The rows that have every chosen value, and notes on the others."""
    rows = Rows({f.name: f.values for f in features}, target.values, np.arange(len(target.values)))
    lacking = [column for column in (target, *features) if column.has_gaps]
    if not lacking:
        return rows, []
    left_out = np.zeros(len(rows), dtype=bool)
    notes: list[Note] = []
    for column in lacking:
        missing = np.isnan(column.values)
        left_out |= missing
        notes += _gap_notes(column, missing)
    return rows[~left_out], notes


def row_numbers(positions: Indices) -> list[int]:
    """Row numbers as the table shows them, enough for a note."""
    return [int(position) + 1 for position in positions[: LONGEST_LIST + 1]]


def _gap_notes(column: Column, missing: Mask) -> Iterator[Note]:
    if empty := int(missing.sum()) - len(column.unreadable):
        yield Note("Rows left out because “{name}” has no value: {count}.", name=column.name, count=empty)
    if column.unreadable:
        row = next(iter(column.unreadable))
        yield Note(
            "Rows left out because “{name}” cannot be read: {count}, such as “{text}” in row {row}.",
            name=column.name,
            count=len(column.unreadable),
            text=column.unreadable[row][:40],
            row=row + 1,
        )
