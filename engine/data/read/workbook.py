"""Reading one sheet of an xlsx, xls or ods workbook."""

import io
import re
import zipfile
import zlib

import fastexcel
import polars as pl

from engine.core import InputError, Note, Progress
from engine.data import limits
from engine.data.options import ReadOptions
from engine.data.read.contents import Sheet
from engine.data.read.rows import Row
from engine.data.values import numerals

HEAD_ROWS = 200


def read_workbook(content: bytes, options: ReadOptions, progress: Progress) -> Sheet:
    try:
        if content.startswith(b"PK"):
            _check_unpacked_size(content)
        book = fastexcel.read_excel(content)
        sheet, texts = _choose_sheet(book, options.sheet, progress)
        numbers = _stored_numbers(book, sheet, texts, progress)
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise InputError(
            "This file cannot be opened as a workbook: it is damaged, has a password, or is something else."
        ) from None

    sheets = tuple(book.sheet_names)
    note = Note("The sheet “{sheet}” is read. The sheets are: {sheets}.", sheet=sheet, sheets=sheets)
    return Sheet(texts, numbers, sheet, sheets, (note,) if sheets[1:] and not options.sheet else ())


def _check_unpacked_size(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        limits.check_bytes(sum(entry.file_size for entry in archive.infolist()), limits.WORKBOOK_BYTES)
        # One stray cell far away makes a small file into a huge grid.
        for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, archive.namelist()):
            with archive.open(name) as sheet:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})([0-9]{1,7})"', sheet.read(4096))
            if corner:
                width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(corner[1])))
                limits.check_cells(width * int(corner[2]), limits.SHEET_CELLS)


def _choose_sheet(
    book: fastexcel.ExcelReader, wanted: str | None, progress: Progress
) -> tuple[str, pl.DataFrame]:
    """The sheet with this name or number, or else the first that has a table of numbers."""
    names = book.sheet_names
    if wanted is not None:
        numbered = {str(number): name for number, name in enumerate(names, 1)}
        if wanted not in names and wanted not in numbered:
            raise InputError("There is no sheet “{name}”. The sheets are: {names}.", name=wanted, names=names)
        names = [wanted if wanted in names else numbered[wanted]]
    best, most_rows = ("", pl.DataFrame()), -1
    for name in names:
        progress(0)
        texts = _cells(book, name, "string")
        head = texts[:HEAD_ROWS, :100].iter_rows()
        rows = sum(min(2, Row(0, [cell or "" for cell in cells]).value_count) ** 2 for cells in head)
        if rows > most_rows:
            best, most_rows = (name, texts), rows
        if rows >= 12:
            break
    return best


def _stored_numbers(
    book: fastexcel.ExcelReader, sheet: str, texts: pl.DataFrame, progress: Progress
) -> pl.DataFrame:
    """Read the sheet a second time, because numbers read as text keep only nine decimals."""
    progress(0.4)
    numbers = _cells(book, sheet, "float")
    if not any(map(_may_hold_thousands, texts, numbers)):
        return numbers
    # fastexcel also makes a float of the text 1.234, but it makes truth values of real numbers only.
    progress(0.7)
    truths = _cells(book, sheet, "boolean")
    return pl.DataFrame(
        [cells.set(truth.is_null(), None) for cells, truth in zip(numbers, truths, strict=True)]
    )


def _may_hold_thousands(written: pl.Series, stored: pl.Series) -> bool:
    pointed = written.filter(stored.is_not_null() & written.str.contains(".", literal=True))
    return not pointed.is_empty() and bool(pointed.str.contains(numerals.AMBIGUOUS).all())


def _cells(book: fastexcel.ExcelReader, sheet: str, dtype: fastexcel.DType) -> pl.DataFrame:
    loaded = book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes=dtype)
    limits.check_shape(loaded.height, loaded.width)
    return loaded.to_polars() if loaded.width else pl.DataFrame()
