"""A row of cells, and what each cell looks like at a glance."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import zip_longest
from unicodedata import normalize

from engine.data.values import dates, numerals, spelling, times, units

EXCERPT_LENGTH = 40
_TO_COME = re.compile(r"(?i).{0,2}(?:待定|面议)|待售|不详|未测|缺测|未公布|tb[acd]|poa|on request")


class Shape(Enum):
    BLANK = auto()
    MISSING = auto()
    NUMBER = auto()
    AMOUNT = auto()
    """A number with a unit."""
    DATE = auto()
    WORD = auto()


VALUES = (Shape.NUMBER, Shape.AMOUNT, Shape.DATE)


@lru_cache(maxsize=4096)
def shape_of(cell: str) -> Shape:
    if cell.replace(".", "", 1).removeprefix("-").isdecimal():
        return Shape.NUMBER  # By far the most common case, and quick to see.
    text = spelling.plain(cell)
    if not text:
        return Shape.BLANK
    if text.lower() in spelling.MISSING or text.lower() in spelling.NO_AMOUNT:
        return Shape.MISSING
    if match := numerals.amount(text):
        if not (match["before"].strip("-") or match["after"]):
            return Shape.NUMBER
        if unit := units.unit_of(match["before"], match["after"]):
            return Shape.AMOUNT if unit.name else Shape.NUMBER
    return Shape.DATE if dates.is_date(text) or times.is_time(text) else Shape.WORD


@dataclass(frozen=True)
class Row:
    line: int
    """Where it begins, from 1."""
    cells: Sequence[str]
    written: str = ""
    """Its first line as it stands in a text file."""

    @cached_property
    def shapes(self) -> list[Shape]:
        return [shape_of(cell) for cell in self.cells]

    @cached_property
    def value_count(self) -> int:
        return sum(shape in VALUES for shape in self.shapes)

    @cached_property
    def texts(self) -> list[str]:
        """The cells, without padding and without the blank ones at the end."""
        texts = [normalize("NFC", " ".join(cell.strip(spelling.PADDING).split())) for cell in self.cells]
        while texts and not texts[-1]:
            texts.pop()
        return texts

    @cached_property
    def filled(self) -> list[str]:
        return [text for text in self.texts if text]

    @cached_property
    def numbers(self) -> list[float]:
        """Only those that are written plainly."""
        return [float(text) for text in self.texts if re.fullmatch(r"-?[0-9]+(?:\.[0-9]+)?", text)]

    @property
    def is_comment(self) -> bool:
        return bool(self.cells) and self.cells[0].partition(" ")[0] == "#"

    def shape(self, column: int) -> Shape:
        return self.shapes[column] if column < len(self.cells) else Shape.BLANK

    def repeats(self, heading: "Row") -> bool:
        """In a longer row the first cell may differ, as it often names the group."""
        start = len(self.filled) > 2
        return [*map(str.casefold, self.texts[start:])] == [*map(str.casefold, heading.texts[start:])]

    def could_name(self, data: "Row") -> bool:
        """Whether this is words, one over each of the other row's cells. The first may go without."""
        pairs = list(zip_longest(self.shapes, data.shapes, fillvalue=Shape.BLANK))[1:]
        covers = all(name is Shape.WORD for name, cell in pairs if cell is not Shape.BLANK)
        return covers and not self.value_count and len(self.filled) > 1 and len(self.texts) <= len(data.cells)


def repeats_data(row: Row, others: Sequence[Row]) -> bool:
    """Whether a row of words has a mark of missing data, or a word that is also found in its column."""
    recurs = any(
        text and text == under
        for other in others
        if other.value_count
        for text, under in zip(row.texts, other.texts, strict=False)
    )
    return recurs or Shape.MISSING in row.shapes or any(map(_TO_COME.fullmatch, row.filled))


def usual_width(rows: Sequence[Row]) -> int:
    """The number of cells in a row of data. Rows full of values count for more than prose."""
    votes: dict[int, float] = {}
    for row in rows:
        width = len(row.cells)
        votes[width] = votes.get(width, 0) + row.value_count**2 / width + 0.01
    return max(votes, key=votes.__getitem__)


def excerpt(cells: Sequence[str]) -> str:
    text = " ".join(cells)
    return text if len(text) <= EXCERPT_LENGTH else text[:EXCERPT_LENGTH] + "…"
