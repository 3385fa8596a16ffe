"""What a file holds once its format is understood, and before a table has been looked for in it."""

from dataclasses import dataclass
from typing import TextIO

import polars as pl

from engine.core import Note


@dataclass(frozen=True)
class Text:
    """Lines that have still to be split into cells."""

    stream: TextIO
    """It can go back to its start."""
    size: int
    """About how many characters it holds."""
    notes: tuple[Note, ...] = ()
    name: str | None = None
    sheets: tuple[str, ...] = ()
    """The files of an archive are offered as sheets are, and `name` is the one that was read."""


@dataclass(frozen=True)
class Sheet:
    """Cells from A1 on, titles and names included. The two frames have one shape, and null is an empty cell."""

    texts: pl.DataFrame
    numbers: pl.DataFrame
    """Every digit of the cells that are stored as numbers."""
    name: str | None = None
    sheets: tuple[str, ...] = ()
    """All that can be chosen."""
    notes: tuple[Note, ...] = ()
    header_row: int | None = None
    """Where the format itself says which row holds the names, from 1; 0 for none."""
