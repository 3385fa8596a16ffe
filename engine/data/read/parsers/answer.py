"""How a sheet travels back to the app: a `Head`, then each column in pieces too small to hold up the window."""

import math
import pickle
from array import array
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

from engine.data.read.parsers.book import Cells, Column, Request, TooMuchText, check_size

if TYPE_CHECKING:
    from engine.core import Note

_PIECE_ROWS = 10_000
_PIECE_CHARACTERS = 1_000_000


class Head(NamedTuple):
    name: str
    sheets: tuple[str, ...]
    height: int
    width: int
    header_row: int | None
    notes: tuple["Note", ...]


class Piece(NamedTuple):
    """Some rows of one column. Either part is empty if no cell has it."""

    height: int
    numbers: bytes = b""
    """Floats, with NaN for the other cells."""
    texts: tuple[str | None, ...] = ()

    @property
    def characters(self) -> int:
        return sum(map(len, filter(None, self.texts)))


def write_sheet(out: BinaryIO, name: str, sheets: tuple[str, ...], cells: Cells, request: Request) -> None:
    height, width = len(cells.columns[0]) if cells.columns else 0, len(cells.columns)
    check_size(height, width, request)
    pickle.dump(Head(name, sheets, height, width, cells.header_row, cells.notes), out)
    characters = 0
    for column in cells.columns:
        for start in range(0, height, _PIECE_ROWS):
            for piece in _pieces(column[start : start + _PIECE_ROWS]):
                # Here a text that many cells share is held once, but the app holds it for each.
                characters += piece.characters
                if characters > request.most_characters:
                    raise TooMuchText
                pickle.dump(piece, out)


def _pieces(cells: Column) -> Iterator[Piece]:
    piece = _piece(cells)
    if piece.characters > _PIECE_CHARACTERS and (half := len(cells) // 2):
        yield from _pieces(cells[:half])
        yield from _pieces(cells[half:])
    else:
        yield piece


def _piece(cells: Column) -> Piece:
    kinds = set(map(type, cells))
    if kinds <= {float, int}:
        return Piece(len(cells), array("d", cells).tobytes())
    numbers, texts = b"", list[str | None]()
    if kinds & {float, int, bool}:
        numbers = array(
            "d", [cell if isinstance(cell, (float, int)) else math.nan for cell in cells]
        ).tobytes()
    if kinds - {float, int, type(None)}:
        texts = [
            None if cell is None or type(cell) in (float, int) else _text(cell) or None for cell in cells
        ]
    return Piece(len(cells), numbers, tuple(texts))


def _text(cell: Any) -> str:
    match cell:
        case str():
            return cell
        case bool():
            return str(cell).upper()
        case timedelta():
            hours, rest = divmod(abs(cell), timedelta(hours=1))
            return f"{'-' * (cell.days < 0)}{hours}:{(datetime.min + rest).time().isoformat()[3:]}"
        case date() if not isinstance(cell, datetime):
            # The other cells of its column may have times.
            return f"{cell} 00:00:00"
    return str(cell)
