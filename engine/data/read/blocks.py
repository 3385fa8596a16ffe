"""Parsing blocks of delimited text into columns: quickly where they are regular, carefully where not."""

import re
from dataclasses import replace
from itertools import zip_longest

import numpy as np
import polars as pl

from engine.core import Indices
from engine.data.options import SPACES, ReadOptions
from engine.data.read.grid import Grid, blank_rows
from engine.data.read.identifiers import is_written_code
from engine.data.read.layout import Layout
from engine.data.read.rows import Row, Shape
from engine.data.read.splitting import Dialect, split_rows
from engine.data.values import dates, spelling
from engine.data.values.numerals import DecimalMark

_BATCH_CELLS = 50_000
"""polars keeps other threads waiting while it converts Python's rows, so it gets a few at a time."""
_MOST_STRAYS = 1000


class NotPlainNumbers(Exception):
    """A column that began with plain numbers holds something else further down."""


class BlockParser:
    """One pass over the rows of data. When `hopeful`, columns that begin with plain numbers become floats."""

    def __init__(self, layout: Layout, dialect: Dialect, decimal: DecimalMark, hopeful: bool) -> None:
        self.layout, self.dialect, self.decimal = layout, dialect, decimal
        left, right = layout.margins
        self.names = [*[""] * left, *layout.names, *[""] * right]
        self.width = len(self.names)
        self.wanted = slice(left, self.width - right)
        plain = _plain_columns(layout, decimal) if hopeful else set()
        self.plain_columns = {left + column for column in plain}
        self.schema = {
            str(column): pl.Float64() if column in self.plain_columns else pl.String()
            for column in range(self.width)
        }
        cells = {cell for row in layout.body for cell in row.cells} if self.plain_columns else set()
        self.markers = [cell for cell in cells if cell and cell.lower() in spelling.MISSING]
        self.line = layout.body[0].line
        self.frames: list[pl.DataFrame] = []
        self.lines: list[Indices] = []
        self.blank_lines: list[Indices] = []
        self.malformed_lines: list[int] = []
        self.strays: list[Row] = []
        self.short_lines: list[int] = []
        self.beside: list[str] = []

    def parse(self, block: str) -> int:
        """Takes in the next block, and tells how many rows it had."""
        block, delimiter = self.dialect.standardised(block)
        frame = self._parse_quickly(block, delimiter)
        line_count = block.count("\n") if frame is None or '"' in block else frame.height
        if frame is not None:
            lines = self.line + _line_offsets(frame, line_count)
        elif self.plain_columns:
            raise NotPlainNumbers
        else:
            frame, lines = self._parse_carefully(block, delimiter)
        self.line += line_count
        frame = frame[:, self.wanted]
        blank = blank_rows(frame)
        if blank.any():
            if blank.sum() > _blank_line_count(block, delimiter) and any(
                mark in block for mark in self.markers
            ):
                raise NotPlainNumbers  # A row of NA must be counted as left out, unlike a blank one.
            self.blank_lines.append(lines[blank.to_numpy()])
            frame, lines = frame.filter(~blank), lines[~blank.to_numpy()]
        self.frames.append(frame)
        self.lines.append(lines)
        return frame.height

    def grid(self, detected: ReadOptions) -> Grid:
        return Grid(
            self.layout,
            pl.concat(self.frames).get_columns(),
            np.concatenate(self.lines),
            np.concatenate([np.arange(0), *self.blank_lines]),
            self.decimal,
            detected,
            beside=self.beside,
            malformed_lines=self.malformed_lines,
            strays=self.strays,
            short_lines=self.short_lines,
        )

    def _parse_quickly(self, block: str, delimiter: str) -> pl.DataFrame | None:
        # polars takes a point for the decimal mark even when told that the comma is.
        if self.plain_columns and "." in self.decimal.doubtful_marks and "." in block:
            return None
        has_padded_quotes = '"' in block and f'{delimiter} "' in block
        has_comments = "#" in block and (block.startswith("# ") or "\n# " in block)
        if has_padded_quotes or has_comments:
            return None
        try:
            frame = pl.read_csv(
                block.encode(errors="replace"),
                has_header=False,
                separator=delimiter,
                schema=self.schema,
                null_values=self.markers or None,
                decimal_comma=self.decimal.known and self.decimal.mark == ",",
                missing_columns="insert",
            )
        except pl.exceptions.PolarsError:
            return None
        # polars pads short rows without a word.
        may_be_padded = self.names[-1] or self.dialect.separator == SPACES or not self.layout.header_line
        if may_be_padded and frame.to_series(-1).has_nulls():
            full_rows = frame.height - blank_rows(frame).sum()
            if block.count(delimiter) < (self.width - 1) * full_rows:
                return None
        return frame

    def _parse_carefully(self, block: str, delimiter: str) -> tuple[pl.DataFrame, Indices]:
        unfinished_line = self.line + block.count("\n")
        frames, batch, lines = [], [], []
        for row in split_rows(block, delimiter, self.line):
            if row.is_comment:
                continue
            if len(row.cells) != self.width and self._may_have_moved(row, row.line == unfinished_line):
                self.malformed_lines.append(row.line)
                if len(self.strays) < _MOST_STRAYS:
                    self.strays.append(replace(row, cells=row.cells[self.wanted.start :]))
                continue
            if len(row.cells) > self.width and not self.beside and row.shapes[self.width] is Shape.BLANK:
                self.beside = [text for text in row.texts[self.width :] if text]
            if any(self.names[len(row.cells) :]) and row.value_count:
                self.short_lines.append(row.line)
            padding = [None] * (self.width - len(row.cells))
            batch.append([*(cell or None for cell in row.cells[: self.width]), *padding])
            lines.append(row.line)
            if len(batch) * self.width > _BATCH_CELLS:
                frames.append(pl.DataFrame(batch, self.schema, orient="row"))
                batch = []
        return pl.concat([*frames, pl.DataFrame(batch, self.schema, orient="row")]), np.array(
            lines, dtype=int
        )

    def _may_have_moved(self, row: Row, is_unfinished: bool) -> bool:
        """Whether the cells of a short or long row may be cut off, or lie under the wrong names."""
        if len(row.cells) < self.width:
            is_cut_off = (
                is_unfinished and not self.short_lines and bool(self.names[-1] or not self.layout.header_line)
            )
            return row.value_count > 0 and (is_cut_off or self.dialect.separator == SPACES)
        if row.shapes[self.wanted.stop] is Shape.BLANK:
            return False  # Whatever follows stands beside the table.
        extra = set(row.shapes[self.width :]) - {Shape.BLANK}
        # A remark beside a row of numbers moves nothing.
        is_remark = extra == {Shape.WORD} and row.value_count == self.width == self.layout.body[0].value_count
        return bool(extra) and not is_remark


def _line_offsets(frame: pl.DataFrame, line_count: int) -> Indices:
    """How far down its block each row begins. A quoted cell may take up several lines."""
    offsets = np.arange(frame.height)
    if line_count > frame.height and pl.String in frame.dtypes:
        breaks = frame.select(pl.sum_horizontal(pl.col(pl.String).str.count_matches("\n", literal=True)))
        offsets[1:] += np.cumsum(breaks.to_series().to_numpy()[:-1], dtype=int)
    return offsets


def _blank_line_count(block: str, delimiter: str) -> int:
    return int(pl.Series([block]).str.count_matches(rf"(?m)^[ \x{{{ord(delimiter):x}}}\"]*\n").item())


def _plain_columns(layout: Layout, decimal: DecimalMark) -> set[int]:
    """The columns that polars can probably read straight into floats."""
    mark = re.escape(decimal.mark) if decimal.known else ""
    is_plain = re.compile(rf"[-+]?[0-9]*(?:{mark}[0-9]*)?(?:[eE][-+]?[0-9]+)?").fullmatch
    others = {
        column
        for row in layout.body
        for column, (cell, shape) in enumerate(zip(row.cells, row.shapes, strict=True))
        if shape is not Shape.MISSING and not is_plain(cell.lstrip())
    }
    # As floats, the months 2023.1 and 2023.10 would be the same.
    months = {
        column
        for column, cells in enumerate(zip_longest(*(row.cells for row in layout.body), fillvalue=""))
        if any(dates.is_year_month(cell.strip()) for cell in cells[:5])
        and all(
            dates.is_year_month(cell) or cell.lower() in spelling.MISSING for cell in map(str.strip, cells)
        )
    }
    codes = {
        column
        for column, name in enumerate(layout.names)
        if is_written_code(name, (row.cells[column] for row in layout.body if column < len(row.cells)))
    }
    return set(range(len(layout.names))) - others - months - codes
