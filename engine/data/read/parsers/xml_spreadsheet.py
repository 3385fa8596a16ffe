"""Excel's "XML Spreadsheet 2003", which programs often save under the name .xls."""

from collections.abc import Sequence
from functools import partial
from typing import Any, BinaryIO
from xml.etree.ElementTree import Element, fromstring

from engine.data.read.decoding import open_text
from engine.data.read.parsers.book import Cells, Merge, Request, Tab, from_places

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
_DAY_OF_TIMES = "1899-12-31T"


def tabs(file: BinaryIO, request: Request) -> Sequence[Tab]:
    # Decoded first, as the XML parser knows no Chinese encodings.
    book = fromstring(open_text(file, request.encoding).read().lstrip("\ufeff \t\n"))
    return [
        Tab(
            _attribute(sheet, "Name") or str(number),
            partial(_read, sheet, request),
            hidden="Hidden" in sheet.findtext("{*}WorksheetOptions/{*}Visible", ""),
        )
        for number, sheet in enumerate(book.iterfind("{*}Worksheet"), 1)
    ]


def _read(sheet: Element, request: Request) -> Cells:
    values: dict[tuple[int, int], Any] = {}
    merges: list[Merge] = []
    row = 0
    for cells in sheet.iterfind("{*}Table/{*}Row"):
        row, column = _place(cells, row), 0
        for cell in cells.iterfind("{*}Cell"):
            column = _place(cell, column)
            if (data := cell.find("{*}Data")) is not None and (text := "".join(data.itertext()).strip()):
                values[row, column] = _value(text, _attribute(data, "Type"))
            if below := _count(cell, "MergeDown"):
                merges.append((row, row + below, column))
            column += 1 + _count(cell, "MergeAcross")
        row += 1 + _count(cells, "Span")
    return from_places(values, merges, request)


def _value(text: str, kind: str | None) -> str | float:
    if kind == "DateTime":
        return text.removeprefix(_DAY_OF_TIMES).replace("T", " ").removesuffix(".000")
    try:
        return float(text) if kind in ("Number", "Boolean") else text
    except ValueError:
        return text


def _place(element: Element, otherwise: int) -> int:
    """After a gap, a row or a cell says where it stands."""
    return max(_count(element, "Index") - 1, otherwise)


def _count(element: Element, name: str) -> int:
    return max(int(_attribute(element, name) or 0), 0)


def _attribute(element: Element, name: str) -> str | None:
    return element.get(_SS + name) or element.get(name)
