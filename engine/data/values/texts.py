"""Long lists of texts, which stay in polars until one is asked for."""

from collections.abc import Iterator, Mapping, Sequence
from typing import overload

import numpy as np
import polars as pl

from engine.core import Indices


class Labels(Sequence[str]):
    """A million of them cost little."""

    def __init__(self, texts: pl.Series) -> None:
        self.texts = texts

    def __len__(self) -> int:
        return len(self.texts)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[str]: ...
    def __getitem__(self, index: int | slice) -> str | Sequence[str]:
        return Labels(self.texts[index]) if isinstance(index, slice) else str(self.texts[int(index)])


class CellTexts(Mapping[int, str]):
    """Some rows of a column and their texts, kept as lazily as `Labels`."""

    def __init__(self, rows: Indices, cells: pl.Series) -> None:
        self.rows = rows
        self.texts = Labels(cells.gather(rows).cast(pl.String))

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[int]:
        return map(int, self.rows)

    def __getitem__(self, row: int) -> str:
        place = int(np.searchsorted(self.rows, row))
        if place == len(self.rows) or self.rows[place] != row:
            raise KeyError(row)
        return self.texts[place]


def as_texts(cells: pl.Series) -> pl.Series:
    """Stored numbers with every digit, and whole ones without a point."""
    return cells if cells.dtype == pl.String else cells.cast(pl.String).str.strip_suffix(".0")
