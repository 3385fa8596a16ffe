"""Tables whose variables run along the rows: recognising one, and turning it round."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from statistics import median

import polars as pl

from engine.core import InputError, Note
from engine.data import limits
from engine.data.options import SIDEWAYS
from engine.data.ranges import CellRange
from engine.data.read.ending import end_note
from engine.data.read.header import holds_units
from engine.data.read.layout import Layout
from engine.data.read.neighbours import cropped, table_columns
from engine.data.read.rows import VALUES, Row, Shape, shape_of

_PERIOD = re.compile(r"(?:FY ?|Q[1-4] ?)?(?:19|20)[0-9]{2}(?![0-9]).{0,10}|[0-9]{1,2}月")
_YEAR_CODE = r" \[YR[0-9]{4}\]$"  # The World Bank writes "2023 [YR2023]".
_FOOTNOTE = re.compile(r"(?i)(?:注|说明|数据来源|notes?|source)\s*[:：]|.*。")
_FIRST_ROWS = 50
_MOST_UNNAMED = 5  # Rows of a bare matrix, if they are to pass for variables.
_FEW_COLUMNS = 12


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
    length = max(row.value_count for row in rows)
    if not any(Shape.WORD in row.shapes for row in rows):
        are_numbered = len({name.rstrip("0123456789") for name in layout.names if name}) < 2
        return are_numbered and 1 < len(rows) <= _MOST_UNNAMED and length > 3 * len(rows)
    leading = _label_columns(rows)
    labels = {
        tuple(row.texts[leading.start : leading.stop])
        for row in rows
        if row.shapes[leading.start] is Shape.WORD
    }
    cells = [shape for row in rows for shape in row.shapes[leading.stop : 200] if shape is not Shape.BLANK]
    if (
        len(labels) < (len(rows) * 0.7 if layout.header_line else min(2, len(rows)))
        or cells.count(Shape.WORD) > len(cells) / 5
    ):
        return False
    names = [name for name in layout.names[leading.stop : 200] if name]
    periods = sum(bool(_PERIOD.fullmatch(name)) or shape_of(name) is Shape.DATE for name in names)
    if periods > max(2, len(names) * 0.7):
        return True
    if all(shape_of(name) in VALUES for name in names):
        return length > len(labels) + bool(names) > 1 and len(rows) <= 4 * len(labels)
    # A few pupils' marks in a few subjects are all of one size, as variables seldom are.
    sizes = [abs(median(row.numbers)) for row in rows if row.numbers]
    are_alike = len(sizes) > 2 and max(sizes) < 2 * min(sizes) and length <= _FEW_COLUMNS
    return length > 2 * len(rows) > 2 and not are_alike


def _label_columns(rows: Sequence[Row]) -> range:
    """The first column that is filled, and those right after it that hold nothing but words."""
    start = min(row.texts.index(row.filled[0]) for row in rows)
    stop = start + 1
    while all(row.shape(stop) is Shape.WORD for row in rows):
        stop += 1
    return range(start, stop)


def _has_data(row: Row) -> bool:
    """Its first cell does not count: a footnote may begin with a number."""
    return any(shape in VALUES for shape in row.shapes[1:])


@dataclass(frozen=True)
class Turned:
    texts: pl.DataFrame
    """A column for each row of the table."""
    extent: CellRange
    """Where it stood."""
    notes: tuple[Note, ...]


def turned(rows: Iterable[Row], chosen: CellRange | None) -> Turned:
    rows = (row for row in rows if any(row.cells) and not row.is_comment)
    first_rows = list(islice(rows, _FIRST_ROWS))
    cells = chosen or table_columns(first_rows)
    found: list[Row] = []
    for row in chain(first_rows, rows):
        # A title or a footnote fills one cell, and so does a variable without any values.
        found += [part for part in cropped([row], cells) if len(part.filled) > 1]
        if len(found) > limits.COLUMNS:
            raise InputError(
                "There are too many rows to transpose: the limit is {limit}.", limit=limits.COLUMNS
            )
        limits.check_shape(len(row.cells), len(found))
    if not found:
        raise InputError("There is nothing to transpose: no row has two cells. Check the separator.")

    found = _without_remarks(found)
    strips = _strips(found, is_one_table=chosen is not None)
    table = [row for strip in strips for row in strip]
    start = min(row.texts.index(row.filled[0]) for row in table)
    frames = [_as_columns(strip, start + (number > 0)) for number, strip in enumerate(strips)]
    frames[0] = _with_one_label(frames[0], strips[0], start)
    right = cells.left + max(len(row.texts) for row in table) - 1
    below = next((row for row in found if row.line > table[-1].line and _has_data(row)), None)
    extent = CellRange(table[0].line, cells.left + start, table[-1].line, right)
    return Turned(pl.concat(frames), extent, (end_note(below),) if below else ())


def _with_one_label(frame: pl.DataFrame, rows: Sequence[Row], start: int) -> pl.DataFrame:
    """Of country, series and code, the one that best tells the rows apart gives the names. Units stay too."""
    data = [row for row in rows if _has_data(row)]
    count = _label_columns(data).stop - start if data else 0
    if count < 2:
        return frame
    labels = [Row(place, [cell or "" for cell in frame.row(place)]) for place in range(count)]
    names = max(labels, key=lambda label: len(set(label.filled)))
    units = [label for label in labels if label is not names and holds_units(label, names)]
    values = frame[count:].with_columns(pl.first().str.replace(_YEAR_CODE, ""))
    return pl.concat([*(frame[label.line] for label in (names, *units)), values])


def _as_columns(rows: list[Row], start: int) -> pl.DataFrame:
    end = max(len(row.texts) for row in rows)
    columns = (
        [
            *(cell or None for cell in row.cells[start:end]),
            *[None] * (end - len(row.cells)),
        ]
        for row in rows
    )
    return pl.DataFrame([pl.Series(str(place), cells, pl.String) for place, cells in enumerate(columns)])


def _strips(rows: list[Row], is_one_table: bool) -> list[list[Row]]:
    """The first table. If it was too long for its page, it goes on in further strips with the same names."""
    names = [row.filled[0] for row in rows]
    height = names.index(names[0], 2) if names[0] in names[2:] else len(rows)
    starts = takewhile(lambda at: names[at : at + height] == names[:height], range(0, len(rows), height))
    strips = [rows[at : at + height] for at in starts]
    if not is_one_table and len(strips) > 1 and strips[1][0].texts == strips[0][0].texts:
        return strips[:1]  # The same settings again are another experiment.
    if len(strips) > 1 and (len(strips) * height == len(rows) or not is_one_table):
        return strips
    return [rows if is_one_table else _without_remarks(_first_table(rows))]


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
    while bottom > top + 1 and len(rows[bottom - 1].texts) < length and _is_remark(rows[bottom - 1]):
        bottom -= 1
    return rows[top:bottom]


def _is_remark(row: Row) -> bool:
    """A footnote's own commas may split numbers off it."""
    return not _has_data(row) or any(map(_FOOTNOTE.match, row.filled))
