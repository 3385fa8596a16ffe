"""How a file is read: what the user overrides, and what was detected."""

from dataclasses import dataclass, field, replace

from engine.core import Note
from engine.data.ranges import CellRange
from engine.data.table import Kind, Table

SPACES = " "  # As a separator: any run of spaces or tabs.
SEPARATORS = (",", ";", "\t", SPACES, "|", "，", "；")
"""A full-width separator also stands for its plain twin, since people who type one mix the two."""
ENCODINGS = ("utf-8", "utf-16", "gb18030", "big5", "cp1252")
SIDEWAYS = Note(
    "Transpose the table? Its variables seem to run along the rows,"
    " and until you transpose it each column is read as one."
)


@dataclass(frozen=True)
class ReadOptions:
    """None means "detect it"."""

    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None
    """The line or sheet row that holds the names, from 1; 0 for none."""
    encoding: str | None = None
    sheet: str | None = None
    day_first: bool | None = None
    missing: tuple[str, ...] = ()
    """Markers of a missing value, beyond the usual ones."""
    kinds: dict[str, Kind] = field(default_factory=dict)
    """Column name or number to the kind that it must be read as."""
    cell_range: CellRange | None = None
    """The cells to read, as they stand in the file. No other table is looked for among them."""
    transpose: bool = False
    """The variables run along the rows. `header_row` then counts in the table as it is once turned."""
    verbatim: bool = False
    """Every column is text, with each cell as it was written."""

    def transposed(self) -> "ReadOptions":
        """The turned table has other columns, so what was said of the old ones is dropped."""
        return replace(self, transpose=not self.transpose, header_row=None, kinds={})


@dataclass(frozen=True)
class Reading:
    table: Table
    detected: ReadOptions
    """The options in effect; None for those that do not apply to this format."""
    sheets: tuple[str, ...] = ()
    extent: CellRange | None = None
    """Where the table stands in the file, its names included."""


def suggests_transposing(*notes: Note) -> bool:
    """Whether a table's notes, or the reason why it could not be read, say that it lies on its side."""
    return any(SIDEWAYS.template in (note.template, str(note.values.get("advice"))) for note in notes)
