"""Telling a table from its neighbours among a file's first rows: other tables and scratch cells."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from engine.data.ranges import EVERYTHING, CellRange
from engine.data.read.rows import Row, Shape, repeats_data, usual_width

OPENING_ROWS = 4  # Titles and names, before a table's first values.
_MOST_NEIGHBOURS = 12  # More blank columns than this are a way of spacing.
_DWARFED = 10
"""Above a table of another shape with this many times its rows, a table is only a preface."""


def first_table(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows from which to work out the layout. Where the table really ends is settled later."""
    sections = _sections(rows)
    sizes = [sum(row.value_count > 0 for row in section) for section in sections]
    longest = sections[sizes.index(max(sizes))] if sections else []
    for section, size in zip(sections, sizes, strict=True):
        is_named = _names_in(section) is not None
        if section is longest:
            return section if is_named else rows
        is_preface = size * _DWARFED <= max(sizes) and _most_values(section) != _most_values(longest)
        # Such as a list of the instruments.
        is_preface |= size <= min(4, max(sizes) / 2) and _has_labels(section) and not _has_labels(longest)
        if is_named and _could_be_fitted(section[: OPENING_ROWS + 4]) and not is_preface:
            return section
    return rows


def _has_labels(rows: Sequence[Row]) -> bool:
    return rows[-1].shape(0) is Shape.WORD


def _most_values(rows: Sequence[Row]) -> int:
    return max(row.value_count for row in rows)


def _sections(rows: Sequence[Row]) -> list[list[Row]]:
    """Split at the blank rows under which new names, or rows of another width, begin."""
    sections: list[list[Row]] = []
    known_names, width = [], 0
    for _, numbered in groupby(enumerate(rows), key=lambda pair: pair[1].line - pair[0]):
        block = [row for _, row in numbered]
        names = _names_in(block)
        is_new = names.filled[1:] not in known_names if names else 0 < width != usual_width(block)
        if is_new or not sections:
            sections.append([])
            width = 0
        sections[-1] += block
        if names:
            known_names.append(names.filled[1:])
        if not width and _could_be_fitted(block):
            width = usual_width(block)
    return sections


def _names_in(rows: Sequence[Row]) -> Row | None:
    """A row of words at the top, one over each of the first values."""
    first = next((index for index, row in enumerate(rows[:OPENING_ROWS]) if row.value_count), 0)
    above = (row for row in reversed(rows[:first]) if not row.is_comment)
    candidates = takewhile(lambda row: len(row.texts) <= len(rows[first].cells), above)
    return next(
        (row for row in candidates if row.could_name(rows[first]) and not repeats_data(row, rows[:50])), None
    )


def _could_be_fitted(rows: Sequence[Row]) -> bool:
    return sum(row.value_count > 1 for row in rows) > 2


def table_columns(rows: Sequence[Row]) -> CellRange:
    """The columns of the first table, where blank ones part it from cells that do not line up with its rows."""
    rows = [row for row in rows if len(row.filled) > 1 and not row.is_comment]
    filled = sorted({column for row in rows for column, text in enumerate(row.texts, 1) if text})
    runs = [
        [column for _, column in run] for _, run in groupby(enumerate(filled), lambda pair: pair[1] - pair[0])
    ]
    parts: list[CellRange] = []
    for columns in runs if len(runs) <= _MOST_NEIGHBOURS else []:
        part = CellRange(left=columns[0], right=columns[-1])
        if parts and _line_up(cropped(rows, parts[-1]), cropped(rows, part)):
            part = replace(parts.pop(), right=part.right)
        parts.append(part)
    if len(parts) < 2:
        return EVERYTHING
    fullest = max(parts, key=lambda part: sum(row.value_count for row in cropped(rows, part)))
    table = next(part for part in parts if part is fullest or _could_be_fitted(cropped(rows, part)))
    return CellRange(
        left=1 if table is parts[0] else table.left, right=None if table is parts[-1] else table.right
    )


def cropped(rows: Sequence[Row], cells: CellRange) -> list[Row]:
    """The parts of the rows that lie in the range, unless they are blank."""
    rows = [row for row in rows if cells.has_row(row.line)]
    if cells.left > 1 or cells.right:
        rows = [replace(row, cells=row.cells[cells.columns]) for row in rows]
    return [row for row in rows if row.filled]


def _line_up(left: Sequence[Row], right: Sequence[Row]) -> bool:
    """Whether the blank column between them only spaces one table out."""
    left_lines, right_lines = _data_lines(left), _data_lines(right)
    left_names = {row.line: row for row in left if row.line < min(left_lines, default=row.line + 1)}
    names = [row for row in right if row.line in left_names and not row.value_count]
    if not names:
        return len({*left_lines} & {*right_lines}) >= 0.8 * len({*left_lines, *right_lines})
    ours, theirs = left_names[names[-1].line].filled, names[-1].filled
    if len(left[0].cells) == 1 or len(right[0].cells) == 1 == len(theirs) or not right_lines:
        return True
    shorter, longer = sorted((left_lines, right_lines), key=len)
    ends_early = longer[: len(shorter)] == shorter and len(longer) - len(shorter) > max(1, len(longer) / 5)
    return not ends_early and ours[0] != theirs[0]


def _data_lines(rows: Sequence[Row]) -> list[int]:
    return [row.line for row in rows if row.value_count] or [row.line for row in rows[1:]]
