"""Where the table sits among a file's first rows: below any titles, under its names and units."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from engine.core import InputError, Note
from engine.data.ranges import EVERYTHING, CellRange
from engine.data.read.header import PROPERTY, descriptions, find_header, holds_units
from engine.data.read.names import names_of, row_numbers, with_groups
from engine.data.read.neighbours import cropped, first_table, table_columns
from engine.data.read.rows import Row, Shape, excerpt, usual_width


@dataclass(frozen=True)
class Layout:
    header_line: int
    """From 1; 0 for none."""
    body: Sequence[Row]
    """The first rows of data."""
    names: Sequence[str]
    """One for each column; empty where the file gives none."""
    units: Sequence[str] = ()
    notes: tuple[Note, ...] = ()
    is_aligned: bool = True
    """False where the line above the data does not match its columns."""
    headings: Sequence[Row] = ()
    """The row of names, and those that group or describe them."""
    margins: tuple[int, int] = (0, 0)
    """How many cells of a row lie to the left of the table, and to its right."""
    beside: Sequence[str] = ()
    """The first cells that were found there."""

    def repeats_headings(self, row: Row) -> bool:
        return any(map(row.repeats, self.headings))


def find_layout(rows: Sequence[Row], header_line: int | None, cells: CellRange | None = None) -> Layout:
    """`header_line` and `cells` are the user's choices, if any."""
    whole_rows, rows = rows, cropped(rows, cells or EVERYTHING)
    if not rows and cells and cells != EVERYTHING:
        raise InputError("There is no data in the range {range}.", range=str(cells))
    if not rows:
        raise InputError("There is no data: every cell is empty.")
    if header_line and header_line not in (row.line for row in rows):
        raise InputError("There are no column names in row {row}: it is empty.", row=header_line)

    beside: list[str] = []
    table: Sequence[Row] = rows
    if cells is None:
        cells = table_columns(_chosen_table(rows, header_line))
        if header_line and header_line not in (row.line for row in cropped(rows, cells)):
            cells = EVERYTHING
        beside, rows = _beside(rows, cells), cropped(rows, cells)
        table = _chosen_table(rows, header_line)
    layout = replace(_find_names(table, header_line), beside=beside)

    top = min((row.line for row in (*layout.headings, *layout.body)), default=0)
    if skipped := [row.line for row in rows if row.line < top and row.value_count]:
        note = Note("These lines above the table are skipped: {lines}.", lines=skipped)
        layout = replace(layout, notes=(note, *layout.notes))
    return _within(layout, cells, whole_rows) if cells.left > 1 or cells.right else layout


def _chosen_table(rows: Sequence[Row], header_line: int | None) -> Sequence[Row]:
    if not header_line:
        return first_table(rows)
    # The user's names, with their groups above them.
    from_names = [row for row in rows if row.line >= header_line]
    table = first_table(from_names)
    return [row for row in rows if header_line - 3 <= row.line < header_line] + list(
        table if table[0] is from_names[0] else from_names
    )


def _beside(rows: Sequence[Row], cells: CellRange) -> list[str]:
    outside = (
        [text for column, text in enumerate(row.texts, 1) if text and not cells.has_column(column)]
        for row in rows
        if row.value_count and cells != EVERYTHING
    )
    return next(filter(None, outside), [])


def _within(layout: Layout, cells: CellRange, whole_rows: Sequence[Row]) -> Layout:
    lines = {row.line for row in layout.body}
    body = [row for row in whole_rows if row.line in lines]
    if not body:
        return layout
    unnamed = max(len(row.cells) for row in layout.body) - len(layout.names) if cells.right else 0
    names = [*layout.names, *[""] * unnamed]
    return replace(
        layout, names=names, margins=(cells.left - 1, max(0, usual_width(body) - cells.left + 1 - len(names)))
    )


def _find_names(rows: Sequence[Row], header_line: int | None) -> Layout:
    if header_line:
        index = [row.line for row in rows].index(header_line)
        return _under_header(rows, index, usual_width(rows[index + 1 :] or rows))
    width = usual_width(rows)
    found = None if header_line == 0 else find_header(rows, width)
    if found is None:
        return Layout(0, rows, [""] * width)
    header, layout = rows[found], _under_header(rows, found, width)
    is_title = len(header.texts) == 1 and len(layout.names) > 1
    if header.texts[0] and not layout.names[0] and len(header.cells) < width and row_numbers(layout.body):
        note = Note(
            "Line {line} has one name too few. The first column is taken for row numbers, as R writes them.",
            line=header.line,
        )
        return replace(layout, notes=(note,))
    if not is_title and not _is_short(header, layout):
        return layout
    if is_title or _may_belong_elsewhere(header, layout.body):
        note = Note(
            "Line {line}, “{text}”, is not used for names, as the rows below it have more cells.",
            line=header.line,
            text=excerpt(header.filled),
        )
        return Layout(0, layout.body, [""] * width, notes=(note,), is_aligned=False)
    note = Note(
        "Line {line} has fewer names than the rows have cells. They are given to the first columns.",
        line=header.line,
    )
    return replace(layout, notes=(note,), is_aligned=False)


def _under_header(rows: Sequence[Row], index: int, width: int) -> Layout:
    header, described = rows[index], descriptions(rows, index)
    body = rows[index + 1 + len(described) :]
    units: list[str] = []
    for row in described:
        if not units and holds_units(row, header):
            cells = zip(row.texts, row.shapes, strict=False)
            units = [
                text.strip("()[]（）").removeprefix("in ")
                if shape is Shape.WORD and not PROPERTY.fullmatch(text)
                else ""
                for text, shape in cells
            ]
    names = names_of(header, body, width)
    names += [""] * (width - len(names))
    above = takewhile(
        lambda pair: pair[1].line == header.line - pair[0], enumerate(reversed(rows[:index]), 1)
    )
    names, groups = with_groups(names, [row for _, row in above][:3])
    headings = (*groups, header, *described)
    return Layout(header.line, body, names, units, is_aligned=len(names) == width, headings=headings)


def _is_short(header: Row, layout: Layout) -> bool:
    """Whether the rows hold numbers beyond its end."""
    beyond = sum(Shape.NUMBER in row.shapes[len(header.cells) :] for row in layout.body)
    return not layout.names[-1] and beyond > len(layout.body) / 2


def _may_belong_elsewhere(header: Row, body: Sequence[Row]) -> bool:
    """A short line may be a comment or a title, or stand over row numbers, or 1,5,20 may be two numbers."""
    stands_apart = header.texts[0].startswith(("#", "%", "//")) or body[0].line > header.line + 2
    numbers = row_numbers(body) if len(header.cells) == len(body[0].cells) - 1 else []
    are_digits = all(
        "." not in row.written and ",".join(row.cells) == row.written.rstrip("\n") for row in body
    )
    # Chinese has no decimal comma, but may have one before the last three digits.
    is_chinese = re.search("[一-鿿]", header.written)
    may_join = not is_chinese or all(len(row.cells[-1]) == 3 for row in body)
    return stands_apart or numbers != sorted(numbers) or (are_digits and may_join)
