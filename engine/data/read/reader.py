"""The way in: a file, or pasted cells."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from engine.core import InputError, Progress, unwatched
from engine.core.progress import within
from engine.data import limits
from engine.data.options import Reading, ReadOptions
from engine.data.read.assembly import assemble
from engine.data.read.contents import Sheet, Text
from engine.data.read.decoding import open_text
from engine.data.read.delimited import read_delimited
from engine.data.read.ending import up_to_end
from engine.data.read.formats import open_contents
from engine.data.read.grid import Grid
from engine.data.read.rows import excerpt
from engine.data.read.sheet import read_sheet
from engine.data.read.sideways import advice_if_sideways
from engine.data.read.summaries import without_summaries
from engine.data.table import Kind, Table

DETECT = ReadOptions()
_SPLITTING_SHARE = 0.7


def read_file(
    path: Path, options: ReadOptions = DETECT, progress: Progress = unwatched, *, for_prediction: bool = False
) -> Reading:
    """With `for_prediction`, one row, one column or no numbers at all are fine."""
    with opened_file(path, options, within(progress, 0, _SPLITTING_SHARE)) as contents:
        return read_contents(path.name, contents, options, progress, for_prediction)


def read_text(
    text: str,
    name: str,
    options: ReadOptions = DETECT,
    progress: Progress = unwatched,
    *,
    for_prediction: bool = False,
) -> Reading:
    """Read cells pasted from a spreadsheet, or any other table that is already text."""
    reading = read_contents(name, pasted(text), options, progress, for_prediction)
    return replace(reading, detected=replace(reading.detected, encoding=options.encoding))


@contextmanager
def opened_file(path: Path, options: ReadOptions, progress: Progress) -> Iterator[Text | Sheet]:
    try:
        with open_contents(path, options, progress) as contents:
            yield _unwrapped(contents) if isinstance(contents, Sheet) else contents
    except UnicodeError:
        raise InputError("“{name}” is not in the chosen encoding. Try another.", name=path.name) from None


def _unwrapped(sheet: Sheet) -> Text | Sheet:
    """A spreadsheet that expects another separator puts each line of a text file into one cell."""
    if sheet.texts.width != 1 or sheet.numbers.to_series().count():
        return sheet
    lines = sheet.texts.to_series()
    is_joined = lines.drop_nulls().head(100).str.contains("[,;\t ]")
    if is_joined.is_empty() or not is_joined.all():
        return sheet
    text = pasted(lines.fill_null("").str.join("\n").item() + "\n")
    return replace(text, notes=sheet.notes, name=sheet.name, sheets=sheet.sheets)


def pasted(text: str) -> Text:
    limits.check_bytes(len(text), limits.TEXT_BYTES)
    return Text(open_text(io.BytesIO(text.encode(errors="replace")), "utf-8"), len(text))


def read_contents(
    name: str, contents: Text | Sheet, options: ReadOptions, progress: Progress, for_prediction: bool = False
) -> Reading:
    _check_options(options)
    grid = _split(contents, options, within(progress, 0, _SPLITTING_SHARE), for_prediction)
    grid = without_summaries(grid if grid.detected.cell_range else up_to_end(grid, for_prediction))
    with advice_if_sideways(grid.layout, unless=options.transpose or for_prediction) as advice:
        table, extent = assemble(name, grid, options, within(progress, _SPLITTING_SHARE, 1))
        if not for_prediction:
            _check_can_be_fitted(table)
    progress(1)
    table = replace(table, notes=(*advice, *table.notes, *contents.notes))
    detected = replace(grid.detected, sheet=contents.name, cell_range=options.cell_range)
    return Reading(table, detected, contents.sheets, extent)


def _check_options(options: ReadOptions) -> None:
    if options.separator is not None and (len(options.separator) != 1 or options.separator in '"\r\n'):
        raise InputError("The separator must be one character, other than a quotation mark or a line break.")
    if options.decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma.")
    if (options.header_row or 0) < 0:
        raise InputError("The header row is counted from 1, or is 0 for none.")


def _split(contents: Text | Sheet, options: ReadOptions, progress: Progress, for_prediction: bool) -> Grid:
    if isinstance(contents, Sheet):
        return read_sheet(contents, options, progress)
    grid = read_delimited(contents.stream, contents.size, options, progress, for_prediction)
    return replace(grid, detected=replace(grid.detected, encoding=contents.stream.encoding))


def _check_can_be_fitted(table: Table) -> None:
    numeric = [column for column in table.columns if column.kind is not Kind.TEXT]
    if all(np.isnan(column.values).all() for column in numeric):
        names = [excerpt([name]) for name in table.names]
        raise InputError("No column holds finite numbers. The columns are: {names}.", names=names)
    if len(table.columns) == 1:
        raise InputError("There is only one column, and a fit needs two. Check the separator.")
    if table.row_count == 1:
        raise InputError("There is only one row of data, and a fit needs at least two.")
