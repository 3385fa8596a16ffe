"""Rows that are about the data and not part of it: totals, averages and remarks below the table."""

import re

import numpy as np
import polars as pl

from engine.core import Floats, Note
from engine.data.read.rows import Row, excerpt

_SUBTOTAL = r"(?i)^\s*(?:sub-?total|zwischensumme|sous-total|[小合总總]\s*[计計])\s*[:：]?\s*$"
# These can be categories too, so they count only at the foot, and only if no other row has them.
_SUM_OR_MEAN = (
    r"(?:grand )?totals?|totale|totaal|sum|summe|suma|somme|gesamt|insgesamt|(?:class )?(?:average|avg|mean)"
    r"|mittel(?:wert)?|durchschnitt|moyenne|media|promedio|Σ|Ø"
    r"|[总總]和|[合总總共][计計]|总分|汇总|全[国國省市]|(?:班级?)?平?均[值数數分]|平均"
)
_OTHER_STATISTIC = (
    r"median|min(?:imum)?|max(?:imum)?|highest|lowest|range|count|anzahl|spannweite|varian(?:ce|z)|sd"
    r"|(?:std?|standard)\.? ?(?:dev(?:iation)?|error|abweichung|abw)\.?|std|[ée]cart[- ]type"
    r"|[标標][准準]差|方差|极差|中位[数數]|众数|最[大小高低][值分]?|及格率|优秀率"
)
_LABEL = r"(?i)(?:{})\.?\s*(?:[(（].*[)）])?[:：]?"
_TOTAL = re.compile(_LABEL.format(_SUM_OR_MEAN))
_SUMMARY = re.compile(_LABEL.format(f"{_SUM_OR_MEAN}|{_OTHER_STATISTIC}"))
MOST_STATISTICS = 10
FOOT_ROWS = 30


def without_summaries(columns: list[pl.Series]) -> tuple[list[pl.Series], list[Note]]:
    labels = [cells for cells in columns if cells.dtype == pl.String][:3]
    end = _start_of_statistics(columns, labels)
    left_out = [excerpt(_row(columns, index).filled) for index in range(end, len(columns[0]))]
    has_values = any(_row(columns, index).value_count for index in range(min(end, 3)))
    while labels and has_values and end > max(1, len(columns[0]) - FOOT_ROWS):
        row = _row(columns, end - 1)
        if not _is_remark(row) and not _is_labelled(labels, end - 1, _SUMMARY):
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
    if _holds_sums(columns, -1):
        if any(
            cells.dtype == pl.String and cells[-1] is None and cells.null_count() == 1 for cells in columns
        ):
            left_out.append(excerpt(_row(columns, -1).filled))
            columns = [cells[:-1] for cells in columns]
        elif len(columns[0]) > 4:  # In fewer rows, it happens by chance.
            notes.append(
                Note("The last row equals the sum of the rows above it. If it is a total, remove it.")
            )
    labels = [cells for cells in columns if cells.dtype == pl.String][:3]
    if _holds_sums(columns, 0):
        if _is_labelled(labels, 0, _TOTAL):
            left_out.insert(0, excerpt(_row(columns, 0).filled))
            columns, labels = [cells[1:] for cells in columns], [cells[1:] for cells in labels]
        elif len(columns[0]) > 4:
            notes.append(
                Note("The first row equals the sum of the rows below it. If it is a total, remove it.")
            )
    height = len(columns[0])
    ends = [index for index in sorted({0, *range(height - MOST_STATISTICS, height)}) if 0 <= index < height]
    if kept := [
        excerpt(_row(columns, index).filled) for index in ends if _is_labelled(labels, index, _TOTAL)
    ]:
        notes.append(Note("These rows are named like totals, but are read as data: {rows}.", rows=kept))
    if left_out:
        notes.append(Note("Totals and remarks are not read as data: {rows}.", rows=left_out))
    return columns, notes


def _row(columns: list[pl.Series], index: int) -> Row:
    cells = [cells[index] for cells in columns]
    return Row(index, [f"{cell:.15g}" if isinstance(cell, float) else cell or "" for cell in cells])


def _is_remark(row: Row) -> bool:
    is_sparse = len(row.filled) <= max(1, len(row.cells) / 2) or row.texts[0].startswith("#")
    return is_sparse and not row.value_count and any(len(text) > 2 for text in row.filled)


def _is_labelled(labels: list[pl.Series], index: int, words: re.Pattern[str]) -> bool:
    return any(
        (label := cells[index]) and words.fullmatch(label.strip()) and (cells == label).sum() == 1
        for cells in labels
    )


def _start_of_statistics(columns: list[pl.Series], labels: list[pl.Series]) -> int:
    """Under a true total or mean, the last few rows are statistics too, whatever they are called."""
    height = len(columns[0])
    for index in range(max(2, height // 2, height - MOST_STATISTICS), height - 1):
        if _is_labelled(labels, index, _TOTAL):
            numbers = [_roughly(cells[: index + 1]) for cells in columns]
            agree = [
                np.isclose([np.nansum(values[:-1]), np.nanmean(values[:-1])], values[-1], rtol=0.01).any()
                for values in numbers
                if np.isfinite(values[-1]) and np.isfinite(values).sum() > 2
            ]
            if sum(agree) > len(agree) / 2:
                return index
    return height


def _roughly(cells: pl.Series) -> Floats:
    if cells.dtype == pl.String:
        cells = cells.str.strip_chars().str.replace(",", ".").cast(pl.Float64, strict=False)
    return cells.to_numpy()


def _holds_sums(columns: list[pl.Series], index: int) -> bool:
    """Whether this row is the total of all the others."""
    numbers = (cells for cells in columns if cells.dtype == pl.Float64 and len(cells) > 3 and cells[index])
    matches = 0
    for cells in numbers:
        if not np.isclose(float(cells.sum()), 2 * cells[index], rtol=5e-7, atol=0):
            return False
        matches += 1
    return matches > 0
