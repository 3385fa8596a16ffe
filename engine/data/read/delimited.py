"""Reading CSV and its relatives a block at a time, so that a long load stays small and can be cancelled."""

import re
from dataclasses import replace
from typing import TextIO

import polars as pl

from engine.core import InputError, Note, Progress
from engine.data import limits
from engine.data.options import SPACES, ReadOptions
from engine.data.read.blocks import BlockParser, NotPlainNumbers
from engine.data.read.grid import Grid
from engine.data.read.splitting import find_separator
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
    head = _head(text, options.header_row or 0)
    separator, layout = find_separator(head, options, one_column_is_fine)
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
    try:
        hopeful = not options.verbatim and Kind.TEXT not in options.kinds.values()
        columns, notes = _parse_all(text, size, BlockParser(layout, separator, decimal, hopeful), progress)
    except NotPlainNumbers:
        columns, notes = _parse_all(text, size, BlockParser(layout, separator, decimal, False), progress)
    detected = replace(options, separator=separator, decimal=decimal.mark, header_row=layout.header_line)
    return Grid(layout, columns, decimal, detected, tuple(notes))


def _parse_all(
    text: TextIO, size: int, parser: BlockParser, progress: Progress
) -> tuple[list[pl.Series], list[Note]]:
    text.seek(0)
    is_garbled = "\ufffd" in "".join(_line(text) for _ in range(parser.line - 1))
    frames, rows, done = [], 0, 0
    while block := _to_end_of_row(text.read(BLOCK_LENGTH), text):
        progress(min(done / size, 1))
        is_garbled = is_garbled or "\ufffd" in block
        frames.append(parser.parse(block.removeprefix("\ufeff")))
        rows, done = rows + frames[-1].height, done + len(block)
        limits.check_shape(rows, parser.width - 1)
    if not frames:
        raise InputError("The file changed while it was being read. Try again.")
    notes = list(parser.notes())
    if is_garbled:
        notes.append(Note("Some characters could not be decoded and are shown as �. Try another encoding."))
    return pl.concat(frames).get_columns(), notes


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
