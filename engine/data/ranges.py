"""Rectangles of cells, named as in a spreadsheet: B3:F20."""

import re
from dataclasses import dataclass
from unicodedata import normalize

from engine.core import InputError

_CORNER = r"([A-Z]{0,3})([1-9][0-9]{0,8})?"


@dataclass(frozen=True)
class CellRange:
    """Rows and columns count from 1, and both ends are included. None goes on to the end of the file."""

    top: int = 1
    left: int = 1
    bottom: int | None = None
    right: int | None = None

    @classmethod
    def parse(cls, text: str) -> "CellRange":
        """B3:F20, or with parts left open: B3:F, B3:, B3, B:F, 3:20."""
        plain = re.sub(r"[\s$]", "", normalize("NFKC", text)).upper()
        match = re.fullmatch(f"{_CORNER}(?::{_CORNER})?", plain)
        if match and any(match.groups()):
            left, top, right, bottom = match.groups()
            cells = cls(
                int(top or 1),
                _column_number(left or "A"),
                int(bottom or 0) or None,
                _column_number(right or "") or None,
            )
            if cells.has_row(cells.top) and cells.has_column(cells.left):
                return cells
        raise InputError(
            "“{text}” is not a range of cells. Write its top left and bottom right corners, like B3:F20.",
            text=text[:40],
        )

    def __str__(self) -> str:
        return f"{column_letters(self.left)}{self.top}:{column_letters(self.right or 0)}{self.bottom or ''}"

    def overlaps(self, other: "CellRange") -> bool:
        row, column = max(self.top, other.top), max(self.left, other.left)
        return all(cells.has_row(row) and cells.has_column(column) for cells in (self, other))

    def has_row(self, number: int) -> bool:
        return self.top <= number <= (self.bottom or number)

    def has_column(self, number: int) -> bool:
        return self.left <= number <= (self.right or number)

    @property
    def columns(self) -> slice:
        return slice(self.left - 1, self.right)


EVERYTHING = CellRange()


def column_letters(number: int) -> str:
    """1 is A, and 27 is AA."""
    higher, last = divmod(number - 1, 26)
    return column_letters(higher) + chr(ord("A") + last) if number else ""


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
