"""Parsing blocks of delimited text into columns: quickly where they are regular, carefully where not."""

import re
from collections.abc import Iterator
from itertools import zip_longest

import polars as pl

from engine.core import Note
from engine.data.options import SPACES
from engine.data.read.grid import blank_rows
from engine.data.read.layout import Layout
from engine.data.read.rows import Row, Shape
from engine.data.read.splitting import split_rows, standardised
from engine.data.values import dates, spelling
from engine.data.values.numerals import DecimalMark

_BATCH_CELLS = 50_000
"""polars keeps other threads waiting while it converts Python's rows, so it gets a few at a time."""


class NotPlainNumbers(Exception):
    """A column that began with plain numbers holds something else further down."""


class BlockParser:
    """One pass over the rows of data. When `hopeful`, columns that begin with plain numbers become floats."""

    def __init__(self, layout: Layout, separator: str, decimal: DecimalMark, hopeful: bool) -> None:
        self.layout, self.separator, self.decimal = layout, separator, decimal
        self.width = len(layout.names)
        self.plain_columns = _plain_columns(layout, decimal) if hopeful else set()
        self.schema = {
            str(column): pl.Float64() if column in self.plain_columns else pl.String()
            for column in range(self.width)
        }
        cells = {cell for row in layout.body for cell in row.cells} if self.plain_columns else set()
        self.markers = [cell for cell in cells if cell and cell.lower() in spelling.MISSING]
        self.line = layout.body[0].line
        self.lines_left_out: list[int] = []
        self.short_lines: list[int] = []

    def parse(self, block: str) -> pl.DataFrame:
        """The next block's rows, without the blank ones."""
        block, delimiter = standardised(block, self.separator)
        frame = self._parse_quickly(block, delimiter)
        line_count = block.count("\n") if frame is None or '"' in block else frame.height
        if frame is None:
            if self.plain_columns:
                raise NotPlainNumbers
            frame = self._parse_carefully(block, delimiter)
        self.line += line_count
        blank = blank_rows(frame)
        if not blank.any():
            return frame
        if blank.sum() > _blank_line_count(block, delimiter) and any(
            marker in block for marker in self.markers
        ):
            raise NotPlainNumbers  # A row of NA must be counted as left out, unlike a blank one.
        return frame.filter(~blank)

    def notes(self) -> Iterator[Note]:
        if self.lines_left_out:
            yield Note(
                "Lines left out for having too many or too few cells ({count}): {lines}.",
                count=len(self.lines_left_out),
                lines=self.lines_left_out,
            )
        if self.short_lines:
            yield Note(
                "Lines that end early, whose last cells are taken to be empty ({count}): {lines}.",
                count=len(self.short_lines),
                lines=self.short_lines,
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
        may_be_padded = self.layout.names[-1] or self.separator == SPACES or not self.layout.header_line
        if may_be_padded and frame.to_series(-1).has_nulls():
            full_rows = frame.height - blank_rows(frame).sum()
            if block.count(delimiter) < (self.width - 1) * full_rows:
                return None
        return frame

    def _parse_carefully(self, block: str, delimiter: str) -> pl.DataFrame:
        unfinished_line = self.line + block.count("\n")
        frames, batch = [], []
        for row in split_rows(block, delimiter, self.line):
            if row.is_comment:
                continue
            if len(row.cells) != self.width and self._may_have_moved(row, row.line == unfinished_line):
                self.lines_left_out.append(row.line)
                continue
            if any(self.layout.names[len(row.cells) :]) and row.value_count:
                self.short_lines.append(row.line)
            padding = [None] * (self.width - len(row.cells))
            batch.append([*(cell or None for cell in row.cells[: self.width]), *padding])
            if len(batch) * self.width > _BATCH_CELLS:
                frames.append(pl.DataFrame(batch, self.schema, orient="row"))
                batch = []
        return pl.concat([*frames, pl.DataFrame(batch, self.schema, orient="row")])

    def _may_have_moved(self, row: Row, is_unfinished: bool) -> bool:
        """Whether the cells of a short or long row may be cut off, or lie under the wrong names."""
        if len(row.cells) < self.width:
            is_cut_off = (
                is_unfinished
                and not self.short_lines
                and bool(self.layout.names[-1] or not self.layout.header_line)
            )
            return row.value_count > 0 and (is_cut_off or self.separator == SPACES)
        extra = set(row.shapes[self.width :]) - {Shape.BLANK}
        # A remark beside a row of numbers moves nothing.
        is_remark = extra == {Shape.WORD} and row.value_count == self.width == self.layout.body[0].value_count
        return bool(extra) and not is_remark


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
    return set(range(len(layout.names))) - others - months
