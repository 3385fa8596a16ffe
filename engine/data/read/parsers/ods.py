"""What calamine does not tell of an ods file: its merged cells, and its size before memory is spent on it."""

import re
import zipfile
from typing import BinaryIO
from xml.parsers import expat

from engine.data.read.parsers.book import Merge, Request, check_size

_MERGED_DOWN = re.compile(rb'rows-spanned="(?!1")')
_VALUE_AFTER_LONG_GAP = re.compile(rb'(?s)rows-repeated="\d{4}(?:(?!</table:table>).)*?value-type')


def survey(file: BinaryIO, request: Request) -> dict[str, list[Merge]]:
    """The merged cells of each sheet."""
    with zipfile.ZipFile(file) as archive:
        content = archive.read("content.xml")
    walk = _Walk(request)
    # The walk takes as long as the reading, and few files need it.
    if _MERGED_DOWN.search(content) or _VALUE_AFTER_LONG_GAP.search(content):
        parser = expat.ParserCreate()
        parser.StartElementHandler = walk.enter
        parser.Parse(content, True)
    return walk.merges


class _Walk:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.merges: dict[str, list[Merge]] = {}
        self.sheet = ""
        self.row = self.next_row = self.column = self.width = 0

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            if (height := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                self.merges.setdefault(self.sheet, []).append((self.row, self.row + height - 1, self.column))
            self.column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                self.width = max(self.width, self.column)
                check_size(self.next_row, self.width, self.request)
        elif tag == "table:table-row":
            self.row, self.column = self.next_row, 0
            self.next_row += int(attributes.get("table:number-rows-repeated", 1))
        elif tag == "table:table":
            self.sheet, self.next_row, self.width = attributes.get("table:name", ""), 0, 0
