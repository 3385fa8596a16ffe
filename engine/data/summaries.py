"""Rows that are about the data and not part of it: totals, averages and remarks below the table."""

import re

import numpy as np
import polars as pl

from engine.data.rows import Row, excerpt
from engine.notes import Note

_SUBTOTAL = r"(?i)^\s*(?:sub-?total|zwischensumme|sous-total|[小合总總]\s*[计計])\s*[:：]?\s*$"
# These can be categories too, so they count only at the foot, and only if no other row has them.
_SUMMARY = re.compile(
    r"(?i)(?:(?:grand )?totals?|totale|totaal|sum|summe|suma|somme|gesamt|insgesamt|average|avg|mean|median"
    r"|mittelwert|durchschnitt|moyenne|media|std\.? ?dev\.?|sd|min|max|count|Σ"
    r"|总和|共计|汇总|平均[值数分]?|均值|标准差|方差|中位数|最[大小]值)\s*(?:\(.*\))?[:：]?"
)
FOOT_ROWS = 30


def without_summaries(columns: list[pl.Series]) -> tuple[list[pl.Series], list[Note]]:
    labels = [cells for cells in columns if cells.dtype == pl.String][:3]
    end = len(columns[0])
    left_out: list[str] = []
    has_values = any(_row(columns, index).value_count for index in range(min(end, 3)))
    while labels and has_values and end > max(1, len(columns[0]) - FOOT_ROWS):
        row = _row(columns, end - 1)
        if not _is_remark(row) and not any(_is_summary(cells, end - 1) for cells in labels):
            break
        left_out.insert(0, excerpt(row.filled))
        end -= 1
    if left_out:
        columns = [cells[:end] for cells in columns]
    for position in [position for position, cells in enumerate(columns[:2]) if cells.dtype == pl.String]:
        subtotals = columns[position].str.contains(_SUBTOTAL).fill_null(False)
        if subtotals.any():
            left_out += [
                excerpt(_row(columns, index).filled) for index in subtotals.arg_true().head(FOOT_ROWS)
            ]
            columns = [cells.filter(~subtotals) for cells in columns]

    notes = []
    if _ends_with_sums(columns):
        if any(
            cells.dtype == pl.String and cells[-1] is None and cells.null_count() == 1 for cells in columns
        ):
            left_out.append(excerpt(_row(columns, -1).filled))
            columns = [cells[:-1] for cells in columns]
        elif len(columns[0]) > 4:  # In fewer rows, it happens by chance.
            notes.append(
                Note("The last row equals the sum of the rows above it. If it is a total, remove it.")
            )
    if left_out:
        notes.append(Note("Totals and remarks are not read as data: {rows}.", rows=left_out))
    return columns, notes


def _row(columns: list[pl.Series], index: int) -> Row:
    cells = [cells[index] for cells in columns]
    return Row(index, [f"{cell:.15g}" if isinstance(cell, float) else cell or "" for cell in cells])


def _is_remark(row: Row) -> bool:
    is_sparse = len(row.filled) <= max(1, len(row.cells) / 2) or row.texts[0].startswith("#")
    return is_sparse and not row.value_count and any(len(text) > 2 for text in row.filled)


def _is_summary(cells: pl.Series, index: int) -> bool:
    label = cells[index]
    return bool(label and _SUMMARY.fullmatch(label.strip())) and (cells == label).sum() == 1


def _ends_with_sums(columns: list[pl.Series]) -> bool:
    """Whether the last row is a total without a label."""
    numbers = (cells for cells in columns if cells.dtype == pl.Float64 and len(cells) > 3 and cells[-1])
    matches = 0
    for cells in numbers:
        if not np.isclose(float(cells[:-1].sum()), cells[-1], rtol=1e-6, atol=0):
            return False
        matches += 1
    return matches > 0
