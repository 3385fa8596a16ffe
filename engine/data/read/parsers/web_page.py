"""The tables of a web page, which many a website's "export to Excel" saves under the name .xls."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from html.parser import HTMLParser
from typing import BinaryIO

from engine.core import InputError
from engine.data.read.decoding import open_text
from engine.data.read.parsers.book import Merge, Request, Tab, from_places

_WIDEST_SPAN, _TALLEST_SPAN = 1000, 65534  # As in the HTML standard.
_ROUNDED = re.compile(r"(?i)[^\w#]*\d[\d, ]*[.,]?\d*(?:e[-+]\d+)?\W*|#+")
_STANDS_FOR = {"br": " ", "p": " ", "div": " ", "sup": "^"}


def tabs(file: BinaryIO, request: Request) -> Sequence[Tab]:
    page = _Page()
    page.feed(open_text(file, request.encoding).read())
    page.close()
    for table in page.open_tables:
        table.end_cell()
    # A table of one cell is a frame around something else.
    tables = [table for table in page.tables if len(table.values) > 1]
    if not tables:
        raise InputError("This is a web page or another document, not a table. Save it as CSV or xlsx.")
    return [
        Tab(str(number), partial(from_places, table.values, table.merges, request))
        for number, table in enumerate(tables, 1)
    ]


class _Table:
    def __init__(self) -> None:
        self.values: dict[tuple[int, int], str | float] = {}
        self.merges: list[Merge] = []
        self.row = -1
        self.column = self.next_column = 0
        self.covered_until: dict[int, int] = {}
        """For each column, the last row that a cell from above takes up."""
        self.text: list[str] | None = None
        """Of the open cell."""
        self.exact = ""
        """Excel shows a number rounded, and keeps its digits in an attribute."""

    def start_row(self) -> None:
        self.end_cell()
        self.row, self.next_column = self.row + 1, 0

    def start_cell(self, attributes: dict[str, str | None]) -> None:
        self.end_cell()
        self.row, self.column, self.text = max(self.row, 0), self.next_column, []
        self.exact = attributes.get("x:num") or ""
        while self.covered_until.get(self.column, -1) >= self.row:
            self.column += 1
        self.next_column = self.column + _span(attributes.get("colspan"), _WIDEST_SPAN)
        last_row = self.row + _span(attributes.get("rowspan"), _TALLEST_SPAN) - 1
        if last_row > self.row:
            self.merges.append((self.row, last_row, self.column))
            self.covered_until |= dict.fromkeys(range(self.column, self.next_column), last_row)

    def end_cell(self) -> None:
        if self.text and (text := " ".join("".join(self.text).split())):
            self.values[self.row, self.column] = text
            # Of a date or a time, that attribute holds only the code.
            if self.exact and _ROUNDED.fullmatch(text):
                with suppress(ValueError):
                    self.values[self.row, self.column] = float(self.exact)
        self.text = None


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        self.open_tables = [_Table()]  # The first takes what is in no table.

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("td", "th"):
            self.open_tables[-1].start_cell(dict(attrs))
        elif tag == "tr":
            self.open_tables[-1].start_row()
        elif tag == "table":
            self.tables.append(_Table())
            self.open_tables.append(self.tables[-1])
        elif tag in _STANDS_FOR:
            self.handle_data(_STANDS_FOR[tag])

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self.open_tables[-1].end_cell()
        if tag == "table" and self.open_tables[1:]:
            self.open_tables.pop()

    def handle_data(self, data: str) -> None:
        text = self.open_tables[-1].text
        if text is not None and not self.cdata_elem:  # type: ignore[attr-defined, unused-ignore]
            text.append(data)


def _span(written: str | None, most: int) -> int:
    return min(int(written) or 1, most) if written and written.strip().isdecimal() else 1
