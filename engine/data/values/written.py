"""A column that keeps its cells as they were written, so that they can be written out again."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace

import numpy as np
import polars as pl

from engine.data.table import Column, Kind
from engine.data.values.texts import as_texts


@dataclass(frozen=True, eq=False, kw_only=True)
class WrittenColumn(Column):
    """It has no values until it is `understood`. They come from these very cells, so their rows always agree."""

    heading: str
    cells: pl.Series
    """Texts, and null for an empty cell."""
    read: Callable[[Kind | None], Column]

    @classmethod
    def of(
        cls, name: str, heading: str, cells: pl.Series, read: Callable[[Kind | None], Column]
    ) -> "WrittenColumn":
        no_values = np.broadcast_to(np.nan, len(cells))
        return cls(name, no_values, Kind.TEXT, heading=heading, cells=as_texts(cells), read=read)

    def understood(self, kind: Kind) -> "WrittenColumn":
        """Read as any file would be, and forced to be of this kind only if it then is not."""
        column = self.read(kind if kind is Kind.TEXT else None)
        column = column if column.kind is kind else self.read(kind)
        return replace(self, **{part.name: getattr(column, part.name) for part in fields(Column)})
