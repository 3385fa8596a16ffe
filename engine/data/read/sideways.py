"""Tables whose variables run along the rows: recognising one, and turning it round."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice

import polars as pl

from engine.core import InputError, Note
from engine.data import limits
from engine.data.options import SIDEWAYS
from engine.data.ranges import CellRange
from engine.data.read.layout import Layout
from engine.data.read.neighbours import cropped, table_columns
from engine.data.read.rows import VALUES, Row, Shape, shape_of

_PERIOD = re.compile(r"(?:FY ?|Q[1-4] ?)?(?:19|20)[0-9]{2}(?![0-9]).{0,10}|[0-9]{1,2}月")
_FIRST_ROWS = 50


@contextmanager
def advice_if_sideways(layout: Layout, unless: bool = False) -> Iterator[tuple[Note, ...]]:
    """Gives the advice to transpose, where it applies, and adds it to the reason for any failure."""
    advice = (SIDEWAYS,) if not unless and _runs_sideways(layout) else ()
    try:
        yield advice
    except InputError as error:
        if not advice:
            raise
        raise InputError("{reason} {advice}", reason=error.note, advice=SIDEWAYS) from None


def _runs_sideways(layout: Layout) -> bool:
    """Each row begins with its own name, and the rows are few and long, or years stand over the columns."""
    rows = [row for row in layout.body[:_FIRST_ROWS] if _has_data(row)]
    if not rows:
        return False
    first = min(row.texts.index(row.filled[0]) for row in rows)
    labels = {row.texts[first] for row in rows if row.shapes[first] is Shape.WORD}
    cells = [shape for row in rows for shape in row.shapes[first + 1 : 200] if shape is not Shape.BLANK]
    if len(labels) < len(rows) * 0.7 or cells.count(Shape.WORD) > len(cells) / 5:
        return False
    names = [name for name in layout.names[first + 1 : 200] if name]
    periods = sum(bool(_PERIOD.fullmatch(name)) or shape_of(name) is Shape.DATE for name in names)
    if periods > max(2, len(names) * 0.7):
        return True
    length = max(row.value_count for row in rows)
    if all(shape_of(name) in VALUES for name in names):
        return length > len(rows) + bool(names) > 1
    return length > 2 * len(rows) > 2


def _has_data(row: Row) -> bool:
    """Its first cell does not count: a footnote may begin with a number."""
    return any(shape in VALUES for shape in row.shapes[1:])


def turned(rows: Iterable[Row], chosen: CellRange | None) -> tuple[pl.DataFrame, CellRange]:
    """The table among these rows with a column for each of them, and where it stood."""
    rows = (row for row in rows if any(row.cells) and not row.is_comment)
    first_rows = list(islice(rows, _FIRST_ROWS))
    cells = chosen or table_columns(first_rows)
    variables: list[Row] = []
    for row in chain(first_rows, rows):
        # A title or a footnote fills one cell, and so does a variable without any values.
        variables += [part for part in cropped([row], cells) if len(part.filled) > 1]
        if len(variables) > limits.COLUMNS:
            raise InputError(
                "There are too many rows to transpose: the limit is {limit}.", limit=limits.COLUMNS
            )
        limits.check_shape(len(row.cells), len(variables))
    variables = _without_remarks(variables if chosen else _first_table(variables))
    if not variables:
        raise InputError("There is nothing to transpose: no row has two cells. Check the separator.")

    start = min(row.texts.index(row.filled[0]) for row in variables)
    end = max(len(row.texts) for row in variables)
    columns = [
        pl.Series(str(row.line), [cell or None for cell in row.cells[start:end]], pl.String)
        for row in variables
    ]
    frame = pl.DataFrame([column.extend_constant(None, end - start - len(column)) for column in columns])
    return frame, CellRange(variables[0].line, cells.left + start, variables[-1].line, cells.left + end - 1)


def _first_table(rows: list[Row]) -> list[Row]:
    """Under a gap, a row of another length or with a name that has been used begins another table."""
    names, length = set(), 0
    for index, row in enumerate(rows):
        is_set_off = index > 1 and row.line > rows[index - 1].line + 1 and _has_data(rows[index - 1])
        if is_set_off and (
            row.filled[0] in names or max(len(other.texts) for other in rows[index : index + 3]) != length
        ):
            return rows[:index]
        names.add(row.filled[0])
        length = max(length, len(row.texts))
    return rows


def _without_remarks(rows: list[Row]) -> list[Row]:
    """Short lines above and below, such as "Source, our survey"."""
    length = max((len(row.texts) for row in rows), default=0)
    top = next((index for index, row in enumerate(rows) if len(row.texts) > length / 2), 0)
    bottom = len(rows)
    while bottom > top + 1 and len(rows[bottom - 1].texts) < length and not _has_data(rows[bottom - 1]):
        bottom -= 1
    return rows[top:bottom]
