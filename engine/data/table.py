"""A typed, immutable table: what every source of data becomes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property

import numpy as np

from engine.core import Floats, Indices, InputError, Note

EPOCH = datetime(1970, 1, 1)
FIRST_DAY, LAST_DAY = -719_162, 2_932_897 - 1e-5  # The years 1 to 9999, in days since `EPOCH`.


class Kind(StrEnum):
    NUMBER = "number"
    DATE = "date"
    TEXT = "text"


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: Floats
    """Numbers, days since `EPOCH`, or positions in `labels`. NaN where missing or unreadable, never ±inf."""
    kind: Kind = Kind.NUMBER
    unit: str = ""
    labels: Sequence[str] = ()
    """The distinct texts of a text column."""
    unreadable: Mapping[int, str] = field(default_factory=dict)
    """Row to text, for cells that hold something other than the column's kind."""
    identifier: bool = False
    """Row numbers, codes and the like, which are never chosen by default."""
    notes: tuple[Note, ...] = ()
    """How the column was read, where that matters to someone who uses it."""

    @cached_property
    def has_gaps(self) -> bool:
        return len(self.values) > 0 and math.isnan(self.values.min())

    @property
    def title(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit and self.unit not in self.name else self.name

    def text(self, row: int) -> str:
        value = float(self.values[row])
        return self.unreadable.get(row, "") if math.isnan(value) else self.show(value)

    def show(self, value: float) -> str:
        if self.kind is Kind.TEXT:
            return self.labels[int(value)]
        if self.kind is Kind.DATE:
            moment = EPOCH + timedelta(seconds=round(value * 86400))
            return moment.isoformat(" ").removesuffix(" 00:00:00")
        return f"{value:.15g}"


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    """Equally long, with distinct names."""
    notes: tuple[Note, ...] = ()
    keys: Indices | None = None
    """A number for each row that stays with it when others are deleted. None is 0, 1, 2, …"""
    malformed: int = 0
    """How many lines of its file could not be made into rows."""

    @property
    def row_keys(self) -> Indices:
        return np.arange(self.row_count) if self.keys is None else self.keys

    @property
    def row_count(self) -> int:
        return len(self.columns[0].values)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def column(self, name: str) -> Column:
        """The column with this name or, where there is none, with this number from 1."""
        return self._by_name.get(name) or self.columns[find_position(self.names, name)]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}


def find_position(names: list[str], name: str) -> int:
    """Where this name is; failing that, this number from 1, or the name in another letter case."""
    if name in names:
        return names.index(name)
    if name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(names):
        return int(name) - 1
    alike = [position for position, other in enumerate(names) if other.casefold() == name.casefold()]
    if len(alike) == 1:
        return alike[0]
    raise InputError("There is no column “{name}”. The columns are: {names}.", name=name, names=names)
