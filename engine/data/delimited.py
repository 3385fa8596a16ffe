"""Reading CSV and its relatives a block at a time, so that a long load stays small and can be cancelled."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TextIO

import polars as pl

from engine.data import limits, numerals, spelling
from engine.data.grid import Grid, blank_rows
from engine.data.layout import Layout, Row, Shape, shape_of
from engine.data.numerals import DecimalMark
from engine.data.options import SPACES, ReadOptions
from engine.data.splitting import find_separator, split_rows, standardised
from engine.data.table import Kind
from engine.notes import InputError, Note
from engine.progress import Progress

BLOCK_LENGTH = 1 << 22
HEAD_LINES = 200
HEAD_LENGTH = 1 << 15
"""The head, from which the layout is found, ends at either limit. It still has a few lines of a wide file."""
_LONGEST_QUOTE = 200
"""In lines. Beyond that, a quotation mark is taken to be a stray one, as in 5" nail."""


class _NotPlainNumbers(Exception):
    """A column that began with plain numbers holds something else further down."""


def read_delimited(
    text: TextIO, size: int, options: ReadOptions, progress: Progress, one_column_is_fine: bool
) -> Grid:
    head = _head(text, options.header_row or 0)
    separator, layout = find_separator(head, options, one_column_is_fine)
    limits.check_shape(0, len(layout.names) - 1)  # A trailing separator adds an empty column.
    cells = [spelling.plain(cell) for row in layout.body for cell in row.cells]
    decimal = numerals.decimal_mark(cells, separator, options.decimal)

    wants_text = Kind.TEXT in options.kinds.values()
    parser = _Parser(layout, separator, decimal, set() if wants_text else _plain_columns(layout, decimal))
    try:
        columns = parser.read(text, size, progress)
    except _NotPlainNumbers:
        parser = _Parser(layout, separator, decimal, set())
        columns = parser.read(text, size, progress)
    detected = replace(options, separator=separator, decimal=decimal.mark, header_row=layout.header_line)
    return Grid(layout, columns, decimal, detected, tuple(parser.notes()))


def _head(text: TextIO, header_row: int) -> str:
    lines: list[str] = []
    while len(lines) < header_row and (line := _line(text)):
        lines.append(line)
    length = 0
    for count in range(HEAD_LINES):
        if not (line := _line(text)):
            break
        lines.append(line)
        length += len(line)
        if length > HEAD_LENGTH and count > 2:
            break
    head = _to_end_of_row("".join(lines), text).removeprefix("\ufeff")
    if not head.strip(spelling.PADDING):
        raise InputError("There is no data: the file is empty.")
    if len(re.findall("[\0-\x08\x0e-\x19]", head[:1000])) > len(head[:1000]) / 10:
        raise InputError("This file is not text or a workbook. Save the table as CSV or xlsx.")
    if re.match(r"(?i)\s*(?:<[!?]|<html|<table|%PDF|\{\\rtf|\[?\s*\{\s*\")", head[:1000]):
        raise InputError("This is a web page or another document, not a table. Save it as CSV or xlsx.")
    return head


def _line(text: TextIO) -> str:
    line = text.readline(limits.LINE_LENGTH)
    if len(line) == limits.LINE_LENGTH:
        raise InputError("A line is longer than the limit of {limit} characters.", limit=limits.LINE_LENGTH)
    return line


def _to_end_of_row(block: str, text: TextIO) -> str:
    """Read on until the block ends with a whole row, which a quoted line break does not end."""
    rest = ["" if block.endswith("\n") else _line(text)]
    quotes = (block.count('"') if '"' in block else 0) + rest[0].count('"')
    while quotes % 2 and len(rest) < _LONGEST_QUOTE:
        rest.append(_line(text))
        quotes += rest[-1].count('"')
    return block + "".join(rest)


def _plain_columns(layout: Layout, decimal: DecimalMark) -> set[int]:
    """The columns that polars can probably read straight into floats."""
    mark = re.escape(decimal.mark) if decimal.known else ""
    is_plain = re.compile(rf"[-+]?[0-9]*(?:{mark}[0-9]*)?(?:[eE][-+]?[0-9]+)?").fullmatch
    others = {
        column
        for row in layout.body
        for column, (cell, shape) in enumerate(zip(row.cells, row.shapes, strict=True))
        if shape is not Shape.MISSING and not is_plain(cell)
    }
    return set(range(len(layout.names))) - others


@dataclass
class _Parser:
    """One pass over the rows of data."""

    layout: Layout
    separator: str
    decimal: DecimalMark
    plain_columns: set[int]
    uneven_lines: list[int] = field(default_factory=list)
    has_undecodable_bytes: bool = False

    def __post_init__(self) -> None:
        self.width = len(self.layout.names)
        self.schema = {
            str(column): pl.Float64() if column in self.plain_columns else pl.String()
            for column in range(self.width)
        }
        cells = {cell for row in self.layout.body for cell in row.cells if len(cell) < 9}
        markers = [cell for cell in cells if cell and cell.lower() in spelling.MISSING]
        self.markers = markers if self.plain_columns else []

    def read(self, text: TextIO, size: int, progress: Progress) -> list[pl.Series]:
        if not self.layout.body:
            return pl.DataFrame(schema=self.schema).get_columns()
        line = self.layout.body[0].line
        text.seek(0)
        for _ in range(line - 1):
            self.has_undecodable_bytes |= "\ufffd" in _line(text)
        frames, rows, done = [], 0, 0
        while block := _to_end_of_row(text.read(BLOCK_LENGTH), text):
            progress(min(done / size, 1))
            self.has_undecodable_bytes |= "\ufffd" in block
            frame, line_count = self._parse(block.removeprefix("\ufeff"), line)
            frames.append(frame)
            line, rows, done = line + line_count, rows + frame.height, done + len(block)
            limits.check_shape(rows, self.width - 1)
        return pl.concat(frames).get_columns()

    def _parse(self, block: str, line: int) -> tuple[pl.DataFrame, int]:
        """The block's rows that are not blank, and its number of lines."""
        block, delimiter = standardised(block, self.separator)
        frame = self._parse_quickly(block, delimiter)
        line_count = block.count("\n") if frame is None or '"' in block else frame.height
        if frame is None:
            if self.plain_columns:
                raise _NotPlainNumbers
            frame = self._parse_carefully(block, delimiter, line)
        blank = blank_rows(frame)
        if not blank.any():
            return frame, line_count
        if any(marker in block for marker in self.markers):
            raise _NotPlainNumbers  # A row of NA is counted as left out, and a blank one is not.
        return frame.filter(~blank), line_count

    def _parse_quickly(self, block: str, delimiter: str) -> pl.DataFrame | None:
        # polars takes a point for the decimal mark even when told that the comma is.
        if self.plain_columns and "." in self.decimal.doubtful_marks and "." in block:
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
        # polars pads short rows, which hides a cut-off last line, and a gap among cells split by spaces.
        ends_empty = frame[:, -1].is_null()
        if self.separator == SPACES and block.count(" ") != (self.width - 1) * (~blank_rows(frame)).sum():
            return None if ends_empty.any() else frame
        last_line = block[block.rfind("\n") + 1 :]
        return None if last_line.strip() and last_line.count(delimiter) < self.width - 1 else frame

    def _parse_carefully(self, block: str, delimiter: str, line: int) -> pl.DataFrame:
        unfinished_line = line + block.count("\n")
        frames, rows = [], []
        for row in split_rows(block, delimiter, line):
            if self._is_even(row, is_unfinished=row.line == unfinished_line):
                rows.append(
                    [cell or None for cell in row.cells[: self.width]]
                    + [None] * (self.width - len(row.cells))
                )
            else:
                self.uneven_lines.append(row.line)
            # In small batches, since polars keeps other threads waiting while it converts them.
            if len(rows) * self.width > 50_000:
                frames.append(pl.DataFrame(rows, self.schema, orient="row"))
                rows = []
        return pl.concat([*frames, pl.DataFrame(rows, self.schema, orient="row")])

    def _is_even(self, row: Row, is_unfinished: bool) -> bool:
        """Whether the row's cells can be trusted to lie under the right names."""
        if len(row.cells) < self.width:
            return not row.value_count or not (is_unfinished or self.separator == SPACES)
        extra = {shape_of(cell) for cell in row.cells[self.width :]} - {Shape.BLANK}
        # A remark beside a row of numbers moves nothing.
        return not extra or (
            extra == {Shape.WORD} and row.value_count == self.width == self.layout.body[0].value_count
        )

    def notes(self) -> Iterator[Note]:
        if self.uneven_lines:
            yield Note(
                "Lines left out for having too many or too few cells ({count}): {lines}.",
                count=len(self.uneven_lines),
                lines=self.uneven_lines,
            )
        if self.has_undecodable_bytes:
            yield Note("Some characters could not be decoded and are shown as �. Try another encoding.")
