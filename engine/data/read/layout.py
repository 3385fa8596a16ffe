"""Where the table sits among a file's first rows: below any titles, under its names and units."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.core import InputError, Note
from engine.data.read.header import find_header, holds_units
from engine.data.read.rows import VALUES, Row, Shape, excerpt, usual_width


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


def find_layout(rows: Sequence[Row], header_line: int | None) -> Layout:
    """`header_line` is the user's choice, if any."""
    rows = [row for row in rows if row.filled]
    if not rows:
        raise InputError("There is no data: every cell is empty.")
    if header_line:
        lines = [row.line for row in rows]
        if header_line not in lines:
            raise InputError("There are no column names in row {row}: it is empty.", row=header_line)
        index = lines.index(header_line)
        return _under_header(rows, index, usual_width(rows[index + 1 :] or rows))

    width = usual_width(rows)
    found = None if header_line == 0 else find_header(rows, width)
    if found is None:
        return Layout(0, rows, [""] * width)
    layout = _under_header(rows, found, width)
    if not _is_too_short(rows[found], layout):
        return layout
    note = Note(
        "Line {line}, “{text}”, is not used for names, as the rows below it have more cells.",
        line=rows[found].line,
        text=excerpt(rows[found].filled),
    )
    return Layout(0, layout.body, [""] * width, notes=(note,), is_aligned=False)


def _under_header(rows: Sequence[Row], index: int, width: int) -> Layout:
    above, header, body = rows[:index], rows[index], rows[index + 1 :]
    units: list[str] = []
    if body and holds_units(body[0], header):
        cells = zip(body[0].texts, body[0].shapes, strict=False)
        units = [
            text.strip("()[]（）").removeprefix("in ") if shape is Shape.WORD else "" for text, shape in cells
        ]
        body = body[1:]
    names = _names(header, body, width)
    names += [""] * (width - len(names))
    if (
        above
        and above[-1].line == header.line - 1
        and len(above[-1].filled) > 1
        and not above[-1].value_count
    ):
        # A name merged over two rows is stored in the upper one.
        for column, upper in enumerate(above[-1].texts[:width]):
            names[column] = names[column] or upper
    skipped = [row.line for row in above if row.value_count]
    notes = (Note("These lines above the table are skipped: {lines}.", lines=skipped),) if skipped else ()
    return Layout(header.line, body, names, units, notes, is_aligned=len(names) == width)


def _is_too_short(header: Row, layout: Layout) -> bool:
    """Whether this is a title after all, or the rows hold numbers beyond its end."""
    if len(header.texts) == 1 and len(layout.names) > 1:
        return True
    if layout.names[-1]:
        return False
    return sum(Shape.NUMBER in row.shapes[len(header.cells) :] for row in layout.body) > len(layout.body) / 2


def _names(header: Row, body: Sequence[Row], width: int) -> list[str]:
    names = list(header.texts)
    if len(names) == width + 1 and (names[0] in ("#", "%", "//") or names[0].endswith(":")):
        return names[1:]  # "# x y"
    names[0] = re.sub(r"^# ?(?=\w)(?!of )", "", names[0])
    if 1 < len(header.cells) == width - 1 and all(row.texts[-1:] == row.texts[width - 1 :] for row in body):
        # R writes no name over its row names.
        firsts = [row.texts[0] for row in body]
        are_words = all(row.shapes[0] is Shape.WORD and row.shapes[-1] in VALUES for row in body)
        if are_words or firsts == [str(number + 1) for number in range(len(body))]:
            return ["", *names]
    return names
