"""A grid's rows as they stand in the file: in runs, with blank rows between."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.core import Indices
from engine.data.read.grid import Grid, row_of
from engine.data.read.rows import VALUES, Row

SAMPLE_ROWS = 30
_COLUMNS_COMPARED = 50


@dataclass
class Runs:
    """Numbered from 0."""

    grid: Grid

    def __post_init__(self) -> None:
        self.stray_lines = np.array([row.line for row in self.grid.strays], dtype=np.int64)
        lines = np.sort(np.concatenate([self.grid.lines, self.stray_lines]), kind="stable")
        blanks_above = np.diff(np.searchsorted(self.grid.blank_lines, lines), prepend=0)
        blanks_above[0] = 1
        self.starts: Indices = lines[blanks_above > 0]
        self.gaps: Indices = blanks_above[blanks_above > 0]
        """How many blank rows stand above each run."""
        self.gaps[0] = 0
        self.columns = self.grid.columns[:_COLUMNS_COMPARED]

    def place(self, run: int) -> int:
        """How many of the grid's rows stand above this run."""
        lines = self.grid.lines
        return int(np.searchsorted(lines, self.starts[run])) if run < len(self.starts) else len(lines)

    def rows(self, first: int, end: int, most: int) -> list[Row]:
        """The first rows of the runs from `first` up to `end`, malformed ones included."""
        places = range(self.place(first), self.place(end))[:most]
        rows = [row_of(self.columns, place, int(self.grid.lines[place])) for place in places]
        start = np.searchsorted(self.stray_lines, self.starts[first])
        strays = self.grid.strays[start : start + most]
        rows += [row for row in strays if end == len(self.starts) or row.line < self.starts[end]]
        return sorted(rows, key=lambda row: row.line)[:most]

    @cached_property
    def value_columns(self) -> list[int]:
        return value_columns(self.grid)


def value_columns(grid: Grid) -> list[int]:
    """Those of its first columns that begin with numbers or dates."""
    rows = [row for row in grid.layout.body[:SAMPLE_ROWS] if row.value_count]
    return [
        column
        for column in range(min(len(grid.columns), _COLUMNS_COMPARED))
        if sum(row.shape(column) in VALUES for row in rows) > len(rows) / 2
    ]
