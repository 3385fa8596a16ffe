"""Where the table ends: at blank rows with another table, or scratch numbers, under them.

Blank rows alone end nothing. People also put them between groups, and some programs after every row.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

import numpy as np
import polars as pl

from engine.core import Indices, Note
from engine.data.read.grid import Grid, roughly, row_of
from engine.data.read.likeness import carries_on, follows_line, jumps
from engine.data.read.rows import VALUES, Row, Shape, excerpt
from engine.data.values import dates, numerals, spelling, times

_OPENING_ROWS = 4  # Titles and names, before a table's first values.
_SAMPLE_ROWS = 30
_SCRATCH_ROWS = 5
_MOST_TRIED = 200
_COLUMNS_COMPARED = 50


def up_to_end(grid: Grid) -> Grid:
    """Without whatever stands below the table, which a note then quotes."""
    if not len(grid.lines):
        return grid
    last = max([grid.lines[-1], *grid.malformed_lines[-1:]])
    if not np.any((grid.lines[0] < grid.blank_lines) & (grid.blank_lines < last)):
        return grid
    blocks = _Blocks(grid)
    count = next(blocks.with_new_names(), len(blocks.starts))
    count = next((block for block in blocks.suspects(count) if blocks.are_scratch(block, count)), count)
    if count < len(blocks.starts):
        first = blocks.rows(count, count + 1, 1)[0]
        grid = replace(grid.above(first.line), notes=(*grid.notes, end_note(first)))
    return grid


def end_note(first_left_out: Row) -> Note:
    return Note(
        "The table ends at a blank row. Line {line}, “{text}”, and all below it are left out.",
        line=first_left_out.line,
        text=excerpt(first_left_out.filled),
    )


@dataclass
class _Blocks:
    """The runs of lines between blank ones, numbered from 0."""

    grid: Grid

    def __post_init__(self) -> None:
        self.stray_lines = np.array([row.line for row in self.grid.strays], dtype=np.int64)
        lines = np.sort(np.concatenate([self.grid.lines, self.stray_lines]), kind="stable")
        blanks_above = np.diff(np.searchsorted(self.grid.blank_lines, lines), prepend=0)
        blanks_above[0] = 1
        self.starts: Indices = lines[blanks_above > 0]
        self.gaps: Indices = blanks_above[blanks_above > 0]
        """How many blank rows stand above each block."""
        self.gaps[0] = 0
        self.columns = self.grid.columns[:_COLUMNS_COMPARED]

    def place(self, block: int) -> int:
        """How many of the grid's rows stand above this block."""
        lines = self.grid.lines
        return int(np.searchsorted(lines, self.starts[block])) if block < len(self.starts) else len(lines)

    def rows(self, first: int, end: int, most: int) -> list[Row]:
        """The first rows of the blocks from `first` up to `end`, malformed ones included."""
        places = range(self.place(first), self.place(end))[:most]
        rows = [row_of(self.columns, place, int(self.grid.lines[place])) for place in places]
        start = np.searchsorted(self.stray_lines, self.starts[first])
        strays = self.grid.strays[start : start + most]
        rows += [row for row in strays if end == len(self.starts) or row.line < self.starts[end]]
        return sorted(rows, key=lambda row: row.line)[:most]

    @cached_property
    def value_columns(self) -> list[int]:
        rows = [row for row in self.grid.layout.body[:_SAMPLE_ROWS] if row.value_count]
        return [
            column
            for column in range(len(self.columns))
            if sum(_shape(row, column) in VALUES for row in rows) > len(rows) / 2
        ]

    def with_new_names(self) -> Iterator[int]:
        """The blocks that open with words where the table has values, and not with its own names again."""
        for block in self._opening_with_words()[:_MOST_TRIED]:
            rows = self.rows(block, len(self.starts), _OPENING_ROWS + 1)
            opening = list(takewhile(lambda row: not self._is_data(row), rows))
            if any(map(self.grid.layout.repeats_headings, opening)):
                continue
            for index, row in enumerate(opening):
                data = next((under for under in rows[index + 1 :] if under.value_count), None)
                if data and self._are_names(row, data, block):
                    yield block

    def _is_data(self, row: Row) -> bool:
        shapes = [_shape(row, column) for column in self.value_columns]
        return row.value_count > 0 and Shape.WORD not in shapes

    def _opening_with_words(self) -> list[int]:
        """A first sieve, in polars, as a long file may have a blank line after every row."""
        places = np.searchsorted(self.grid.lines, self.starts[1:])[:, None] + np.arange(_OPENING_ROWS)
        places = np.minimum(places, len(self.grid.lines) - 1)
        found = np.isin(self.starts[1:], self.stray_lines)
        for column in self.value_columns:
            if (cells := self.columns[column]).dtype == pl.String:
                is_name = cells.str.strip_chars() == self.grid.layout.names[column]
                is_word = (_are_words(cells) & ~is_name).fill_null(False).to_numpy()
                found |= is_word[places].any(axis=1)
        return [int(block) + 1 for block in np.flatnonzero(found)]

    def _are_names(self, row: Row, data: Row, block: int) -> bool:
        if not row.could_name(data) or row.is_comment or self.place(block) < 2:
            return False
        words = {
            column: row.cells[column] for column in self.value_columns if _shape(row, column) is Shape.WORD
        }
        if len(set(words.values())) > 1 or data.line in self.stray_lines:
            return True
        # One word may be a pupil's "absent", which would leave the other columns as they were.
        is_unique = all(
            (self.columns[column].cast(pl.String) == word).sum() <= 1 for column, word in words.items()
        )
        changes = any(
            (_shape(data, column) in VALUES) != (column in self.value_columns)
            for column in range(min(len(data.cells), len(self.columns)))
            if _shape(data, column) is not Shape.BLANK
        )
        is_set_off = self.gaps[block] > self.gaps[:block].max()
        return changes or (len(words) == 1 == len(self.value_columns) and is_unique and bool(is_set_off))

    def suspects(self, end: int) -> list[int]:
        """Scratch numbers begin under the widest gap so far, or are among the last few blocks."""
        gaps = self.gaps[:end]
        widest = np.flatnonzero(gaps[1:] > np.maximum.accumulate(gaps)[:-1]) + 1
        return sorted({*map(int, widest[-_SCRATCH_ROWS:]), *range(max(1, end - _SCRATCH_ROWS), end)})

    def are_scratch(self, block: int, end: int) -> bool:
        """Whether all from this block on is unlike the rows above it."""
        start, stop = self.place(block), self.place(end)
        above = [row for row in self.rows(0, block, _SAMPLE_ROWS) if row.value_count]
        # From both ends, since the table may go on under a remark.
        below = self.rows(block, end, _SAMPLE_ROWS) + self.rows(end - 1, end, _SAMPLE_ROWS)
        if len(above) < 3 or any(map(self.grid.layout.repeats_headings, below)):
            return False
        usual = {
            column: column in self.value_columns
            for column in range(len(self.columns))
            if all(_shape(row, column) is not Shape.BLANK for row in above)
        }
        gap, earlier_gap = self.gaps[block], self.gaps[:block].max()
        if not usual or (gap <= earlier_gap and start <= block + 1):  # A blank row after every row.
            return False
        if not any(_is_alike(row, usual) for row in below if row.line not in self.stray_lines):
            # One malformed line is only that.
            return stop > start or below[0].line != below[-1].line
        if not all(usual.values()):
            return False  # Scratch numbers have no labels.

        old, new = (
            [roughly(self.columns[column][rows]) for column in usual]
            for rows in (slice(start), slice(start, stop))
        )
        on_line = follows_line((old[0], old[-1]), (new[0], new[-1])) if len(usual) > 1 else None
        if on_line or carries_on(old[0], new[0]):
            return False
        is_first_of_groups = gap in self.gaps[block + 1 : end] and stop > 2 * start
        is_set_off = gap > earlier_gap and not is_first_of_groups
        is_few = stop - start <= min(_SCRATCH_ROWS, start / 2)
        is_far = sum(map(jumps, old, new)) >= len(usual) / 2
        lacks_column = stop > start + 1 and any(
            all(_shape(row, column) is Shape.BLANK for row in below) for column in usual
        )
        # How differently the rows are placed, and how different they are. One sign alone proves nothing.
        placing = (is_set_off and gap > 1, is_set_off and not below[0].value_count, is_few)
        content = (is_far, on_line is False, lacks_column)
        if any(placing) and any(content):
            return True
        return bool(is_set_off and ((is_far and on_line is False) or (is_few and gap > 2)))


def _shape(row: Row, column: int) -> Shape:
    return row.shapes[column] if column < len(row.cells) else Shape.BLANK


def _is_alike(row: Row, usual: dict[int, bool]) -> bool:
    """`usual` has the columns that the table always fills, and whether it fills them with values."""
    fits = [
        _shape(row, column)
        in ((*VALUES, Shape.MISSING) if has_values else (Shape.WORD, Shape.MISSING, *VALUES))
        for column, has_values in usual.items()
    ]
    return fits[0] and sum(fits) >= len(fits) / 2


def _are_words(cells: pl.Series) -> pl.Series:
    texts = spelling.all_plain(cells.str.strip_chars(spelling.PADDING))
    is_word = ~texts.str.to_lowercase().is_in([*spelling.MISSING, *spelling.NO_AMOUNT])
    for value in (numerals.AMOUNT, dates.DATE, times.TIME):
        is_word &= ~texts.str.contains(value)
    return is_word
