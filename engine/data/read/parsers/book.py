"""What a parser is asked, and what it gives: sheets of plain Python values."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from engine.core import Note

Format = Literal["excel", "ods", "web page", "xml", "stata", "spss", "matlab", "arff"]
Column = Sequence[Any]
"""Numbers, texts, truth values, dates, times and durations. None is an empty cell."""
Merge = tuple[int, int, int]
"""The first row, last row and first column of a merged cell, from 0."""


class Request(NamedTuple):
    format: Format
    sheet: str | None
    encoding: str | None
    as_numbers: Sequence[str]
    """The columns whose codes are wanted, and not their labels."""
    most_cells: int
    most_characters: int
    verbatim: bool
    """Cells are wanted as they are shown, to be written out again."""


class Cells(NamedTuple):
    columns: Sequence[Column]
    header_row: int | None = None
    notes: tuple["Note", ...] = ()


class Tab(NamedTuple):
    """A sheet that has yet to be read."""

    name: str
    """Empty in a format that has no sheets."""
    read: Callable[[], Cells]
    hidden: bool = False


class NoSuchSheet(Exception):
    """With the name that was wanted, and the names that there are."""


class TooManyCells(Exception):
    pass


class TooMuchText(Exception):
    pass


def find_sheet(names: Sequence[str], wanted: str) -> int:
    """Where this name is; failing that, this number from 1."""
    for choices in (names, [str(place + 1) for place in range(len(names))]):
        if wanted in choices:
            return choices.index(wanted)
    raise NoSuchSheet(wanted, names)


def check_size(height: int, width: int, request: Request) -> None:
    if height * width > request.most_cells:
        raise TooManyCells


def from_rows(rows: Sequence[list[Any]], merges: Iterable[Merge]) -> Cells:
    """A merged cell counts in each of its rows, but makes no row of its own: a tall title stays one cell."""
    for first, last, column in merges:
        if first < len(rows) and column < len(rows[first]):
            for row in rows[first + 1 : last + 1]:
                if any(cell not in (None, "") for cell in row):
                    row[column] = rows[first][column]
    return Cells(list(zip(*rows, strict=True)))


def from_places(values: dict[tuple[int, int], Any], merges: Iterable[Merge], request: Request) -> Cells:
    """From the filled cells alone, by row and column."""
    height = 1 + max((row for row, _ in values), default=-1)
    width = 1 + max((column for _, column in values), default=-1)
    check_size(height, width, request)
    rows = [[None] * width for _ in range(height)]
    for (row, column), value in values.items():
        rows[row][column] = value
    return from_rows(rows, merges)


def from_variables(variables: Iterable[tuple[str, Column]], *notes: "Note") -> Cells:
    return Cells([[name, *values] for name, values in variables], header_row=1, notes=notes)
