"""The parser's process. It is given the file as its standard input, and writes its answer to standard output."""

import gc
import json
import os
import pickle
import re
import sys
from collections.abc import Sequence
from typing import BinaryIO, NoReturn

from engine.data.read.parsers.answer import write_sheet
from engine.data.read.parsers.book import (
    Cells,
    NoSuchSheet,
    Request,
    Tab,
    TooManyCells,
    TooMuchText,
    find_sheet,
)
from engine.data.read.parsers.confinement import confine_self

_VALUE = re.compile(r"\D{0,3}\d[-\d.,:/ 年月]*\D{0,5}")
_EXCELS_OWN_REGRESSION = "SUMMARY OUTPUT"  # It puts this sheet before the data.


def serve(order: str) -> NoReturn:
    gc.disable()  # Millions of cells, no cycles and a short life.
    sys.stdout = sys.stderr  # A library's chatter must not get into the answer.
    confinement, fields = json.loads(order)
    confine_self(*confinement)
    with open(0, "rb") as file, open(1, "wb") as out:
        try:
            _answer(file, Request(*fields), out)
        except BaseException as error:  # A panic in Rust is no Exception.
            out.seek(0)
            pickle.dump(_portable(error), out)
    os._exit(0)  # Freeing every cell would only take time.


def _answer(file: BinaryIO, request: Request, out: BinaryIO) -> None:
    file.seek(0)
    tabs = _tabs(file, request)
    names = tuple(tab.name for tab in tabs)
    if request.sheet is not None and any(names):
        tabs = [tabs[find_sheet(names, request.sheet)]]
    name, cells = _first_table(tabs)
    write_sheet(out, name, names, cells, request)


def _tabs(file: BinaryIO, request: Request) -> Sequence[Tab]:
    match request.format:
        case "excel" | "ods":
            from engine.data.read.parsers.workbook import tabs
        case "web page":
            from engine.data.read.parsers.web_page import tabs
        case "xml":
            from engine.data.read.parsers.xml_spreadsheet import tabs
        case "stata" | "spss":
            from engine.data.read.parsers.stata_spss import tabs
        case "matlab":
            from engine.data.read.parsers.matlab import tabs
        case "arff":
            from engine.data.read.parsers.arff import tabs
    return tabs(file, request)


def _first_table(tabs: Sequence[Tab]) -> tuple[str, Cells]:
    """The first sheet with a table of numbers, or else the nearest to one. A hidden one only if the rest are empty."""
    name, best, best_score = "", Cells([]), -1
    for tab in sorted(tabs, key=lambda tab: tab.hidden):
        if best_score >= 12 or (tab.hidden and best.columns):
            break
        cells = tab.read()
        head = zip(*(column[:200] for column in cells.columns[:100]), strict=True)
        score = sum(min(2, sum(map(_is_value, row))) ** 2 for row in head)
        if cells.columns and cells.columns[0][0] == _EXCELS_OWN_REGRESSION:
            score = 0
        if score > best_score or (cells.columns and not best.columns):
            name, best, best_score = tab.name, cells, score
    return name, best


def _is_value(cell: object) -> bool:
    return bool(_VALUE.fullmatch(cell)) if isinstance(cell, str) else cell is not None


def _portable(error: BaseException) -> object:
    """What the app can unpickle without loading the library that failed."""
    if isinstance(error, NoSuchSheet | TooManyCells | TooMuchText):
        return error
    if isinstance(error, MemoryError):
        return MemoryError()
    # A missing library is no fault of the file's.
    kind = ImportError if isinstance(error, ImportError) else ValueError
    return getattr(error, "note", None) or kind(repr(error))


if __name__ == "__main__":
    serve(sys.argv[1])
