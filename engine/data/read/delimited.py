"""Reading CSV and its relatives a block at a time, so that a long load stays small and can be cancelled."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TextIO

from engine.core import InputError, Note, Progress
from engine.data import limits
from engine.data.options import SPACES, ReadOptions
from engine.data.ranges import EVERYTHING
from engine.data.read.blocks import BlockParser, NotPlainNumbers
from engine.data.read.grid import Grid
from engine.data.read.layout import Layout, find_layout
from engine.data.read.rows import Row
from engine.data.read.sheet import read_turned
from engine.data.read.sideways import advice_if_sideways
from engine.data.read.splitting import Dialect, find_dialect, split_rows, undecorated
from engine.data.table import Kind
from engine.data.values import numerals, spelling

BLOCK_LENGTH = 1 << 22
HEAD_LINES = 200
HEAD_LENGTH = 1 << 15
"""The head, from which the layout is found, ends at either limit. It still has a few lines of a wide file."""
_LONGEST_QUOTE = 200  # In lines. Beyond that, a quotation mark is taken to be a stray one, as in 5" nail.


def read_delimited(
    text: TextIO, size: int, options: ReadOptions, progress: Progress, one_column_is_fine: bool
) -> Grid:
    dialect, rows = first_rows(text, options, one_column_is_fine)
    if options.transpose:
        cells = options.cell_range or EVERYTHING
        blocks = _blocks(text, size, cells.top, cells.bottom, progress)
        detected = replace(options, separator=dialect.separator)
        grid = read_turned(_all_rows(blocks, dialect, cells.top), detected, progress)
        return replace(grid, detected=replace(grid.detected, decimal=grid.decimal.mark))
    layout = find_layout(rows, options.header_row, options.cell_range)
    with advice_if_sideways(layout):
        return _read_body(text, size, dialect, layout, options, progress)


def first_rows(
    text: TextIO, options: ReadOptions, one_column_is_fine: bool = False
) -> tuple[Dialect, list[Row]]:
    """How the text is split, and the rows at the top of its range."""
    cells = options.cell_range or EVERYTHING
    for _ in range(cells.top - 1):
        if not read_line(text):
            raise InputError("There is no data in the range {range}.", range=str(cells))
    head = _head(text, 0 if options.transpose else (options.header_row or 0) - cells.top + 1)
    if cells.bottom:
        head = _first_lines(head, cells.bottom - cells.top + 1)
    dialect = find_dialect(head, cells.top, options, one_column_is_fine)
    return dialect, dialect.rows(head, cells.top)


def _read_body(
    text: TextIO, size: int, dialect: Dialect, layout: Layout, options: ReadOptions, progress: Progress
) -> Grid:
    separator = dialect.separator
    limits.check_shape(0, len(layout.names) - 1)  # A trailing separator adds an empty column.
    if not layout.body:
        raise InputError("There are column names but no rows of data.")
    width = max(len(row.cells) for row in layout.body)
    if separator == SPACES and width < len(layout.names):
        raise InputError(
            "Line {line} has {names} names, but the rows below it have {cells} cells."
            " If a name has several words, put two spaces between the names.",
            line=layout.header_line,
            names=len(layout.names),
            cells=width,
        )
    cells = (spelling.plain(cell) for row in layout.body for cell in row.cells)
    decimal = numerals.decimal_mark(cells, separator, options.decimal)
    detected = replace(options, separator=separator, decimal=decimal.mark, header_row=layout.header_line)
    hopeful = not options.verbatim and Kind.TEXT not in options.kinds.values()
    try:
        return _parse_all(text, size, BlockParser(layout, dialect, decimal, hopeful), detected, progress)
    except NotPlainNumbers:
        return _parse_all(text, size, BlockParser(layout, dialect, decimal, False), detected, progress)


def _parse_all(
    text: TextIO, size: int, parser: BlockParser, detected: ReadOptions, progress: Progress
) -> Grid:
    is_garbled = any("\ufffd" in name for name in parser.names)
    rows = 0
    for block in _blocks(text, size, parser.line, (detected.cell_range or EVERYTHING).bottom, progress):
        is_garbled = is_garbled or "\ufffd" in block
        rows += parser.parse(block)
        limits.check_shape(rows, parser.width - 1)
    if not parser.frames:
        raise InputError("The file changed while it was being read. Try again.")
    note = Note("Some characters could not be decoded and are shown as �. Try another encoding.")
    grid = parser.grid(detected)
    return replace(grid, notes=(*grid.notes, note)) if is_garbled else grid


def _blocks(text: TextIO, size: int, first: int, last: int | None, progress: Progress) -> Iterator[str]:
    """The lines from `first` to `last`, many whole rows at a time."""
    text.seek(0)
    for _ in range(first - 1):
        read_line(text)
    done, line = 0, first
    while (not last or line <= last) and (block := to_end_of_row(text.read(BLOCK_LENGTH), text)):
        progress(min(done / size, 1))
        if last:
            block = _first_lines(block, last - line + 1)
            line += block.count("\n") or 1
        done += len(block)
        yield block.removeprefix("\ufeff")


def _first_lines(block: str, count: int) -> str:
    rest = io.StringIO(block)
    return to_end_of_row("".join(islice(rest, count)), rest)


def _all_rows(blocks: Iterable[str], dialect: Dialect, line: int) -> Iterator[Row]:
    for block in blocks:
        yield from split_rows(*dialect.standardised(undecorated(block)), line)
        line += block.count("\n")


def _head(text: TextIO, header_row: int) -> str:
    lines: list[str] = []
    while len(lines) < header_row and (line := read_line(text)):
        lines.append(line)
    length = 0
    for count in range(HEAD_LINES):
        if not (line := read_line(text)):
            break
        lines.append(line)
        length += len(line)
        if length > HEAD_LENGTH and count > 2:
            break
    head = to_end_of_row("".join(lines), text).removeprefix("\ufeff")
    if not head.strip(spelling.PADDING):
        raise InputError("There is no data: the file is empty.")
    if len(re.findall("[\0-\x08\x0e-\x19]", head[:1000])) > len(head[:1000]) / 10:
        raise InputError("This file is not text or a workbook. Save the table as CSV or xlsx.")
    if re.match(r"(?i)\s*(?:<[!?]|<html|<table|%PDF|\{\\rtf|\[?\s*\{\s*\")", head[:1000]):
        raise InputError("This is a web page or another document, not a table. Save it as CSV or xlsx.")
    return head


def read_line(text: TextIO) -> str:
    line = text.readline(limits.LINE_LENGTH)
    if len(line) == limits.LINE_LENGTH:
        raise InputError("A line is longer than the limit of {limit} characters.", limit=limits.LINE_LENGTH)
    return line


def to_end_of_row(block: str, text: TextIO) -> str:
    """Read on until the block ends with a whole row, which a quoted line break does not end."""
    rest = ["" if block.endswith("\n") else read_line(text)]
    quotes = (block.count('"') if '"' in block else 0) + rest[0].count('"')
    while quotes % 2 and len(rest) < _LONGEST_QUOTE:
        rest.append(read_line(text))
        quotes += rest[-1].count('"')
    return block + "".join(rest)
