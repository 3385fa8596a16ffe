"""Rows that are about the data and not part of it: totals, averages, remarks, and the names again."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from engine.core import Indices, Mask, Note
from engine.data.read.grid import Grid, roughly, row_of
from engine.data.read.rows import VALUES, Row, excerpt
from engine.data.values import spelling
from engine.data.values.numerals import DecimalMark

_SUBTOTAL = r"(?i)^\s*(?:sub-?total|zwischensumme|sous-total|[小合总總]\s*[计計])\s*[:：]?\s*$"
# These can be categories too, so they count only at the foot, and only if no other row has them.
_SUM_OR_MEAN = (
    r"(?:grand )?totals?|totale|totaal|sum|summe|suma|somme|gesamt|insgesamt|(?:class )?(?:average|avg|mean)"
    r"|mittel(?:wert)?|durchschnitt|moyenne|media|promedio|Σ.{0,3}|Ø|\w[\u0304\u0305].{0,4}|ȳ"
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
_MOST_REPEATS = 10_000


def without_summaries(grid: Grid) -> Grid:
    """The same rows go whether the numbers have been converted yet or not."""
    columns = [_as_numbers(cells, grid.decimal) for cells in grid.columns]
    kept = ~_repeated_headings(grid)
    left_out: list[int] = []

    def remaining() -> tuple[list[pl.Series], Indices]:
        kept[left_out] = False
        rest = columns if kept.all() else [cells.filter(pl.Series(kept)) for cells in columns]
        return [_as_numbers(cells, grid.decimal) for cells in rest], np.flatnonzero(kept)

    rest, places = remaining()
    for find in (_foot, _subtotals, _unlabelled_total, _total_on_top):
        if len(places) and (found := find(rest)):
            left_out += places[found].tolist()
            rest, places = remaining()
    notes = list(_doubts(rest)) if len(places) else []
    if left_out:
        rows = [excerpt(row_of(columns, index).filled) for index in sorted(left_out)[:FOOT_ROWS]]
        notes.append(Note("Totals and remarks are not read as data: {rows}.", rows=rows))
    return replace(grid.only(kept), notes=(*grid.notes, *notes))


def _as_numbers(cells: pl.Series, decimal: DecimalMark) -> pl.Series:
    """Floats, if it holds only plain numbers and marks of missing ones."""

    def converted(texts: pl.Series) -> pl.Series | None:
        texts = texts.str.strip_chars()
        numbers = texts.str.replace(decimal.mark, ".", literal=True).cast(pl.Float64, strict=False)
        others = texts.filter(numbers.is_null()).drop_nulls()
        return numbers if others.str.to_lowercase().is_in(spelling.MISSING).all() else None

    if cells.dtype != pl.String or converted(cells.head(100)) is None:
        return cells
    return cells if (numbers := converted(cells)) is None else numbers


def _repeated_headings(grid: Grid) -> Mask:
    """The names again, as over each group or page."""
    repeated = np.zeros(len(grid.lines), dtype=bool)
    for heading in grid.layout.headings:
        words = [(cells, text) for cells, text in zip(grid.columns, heading.texts, strict=False) if text]
        words = [(cells, text) for cells, text in words if cells.dtype == pl.String]
        if words and len(heading.filled) > 1:
            cells, text = words[-1]
            places = (cells.str.strip_chars().str.to_lowercase() == text.lower()).arg_true()
            for place in places.head(_MOST_REPEATS):
                repeated[place] |= grid.layout.repeats_headings(row_of(grid.columns, place))
    return repeated


def _labels(columns: list[pl.Series]) -> list[pl.Series]:
    return [cells for cells in columns if cells.dtype == pl.String][:3]


def _foot(columns: list[pl.Series]) -> list[int]:
    """The statistics and remarks under the data."""
    labels, height = _labels(columns), len(columns[0])
    end = _start_of_statistics(columns, labels)
    data = [row for index in range(min(end, 3)) if (row := row_of(columns, index)).value_count]
    while labels and data and end > max(1, height - FOOT_ROWS):
        if not _is_remark(row_of(columns, end - 1), data[0]) and not _is_labelled(labels, end - 1, _SUMMARY):
            break
        end -= 1
    return list(range(end, height))


def _subtotals(columns: list[pl.Series]) -> list[int]:
    return [index for cells in _labels(columns[:2]) for index in cells.str.contains(_SUBTOTAL).arg_true()]


def _unlabelled_total(columns: list[pl.Series]) -> list[int]:
    lacks_label = any(cells[-1] is None and cells.null_count() == 1 for cells in _labels(columns))
    return [len(columns[0]) - 1] if lacks_label and _holds_sums(columns, -1) else []


def _total_on_top(columns: list[pl.Series]) -> list[int]:
    return [0] if _is_labelled(_labels(columns), 0, _TOTAL) and _holds_sums(columns, 0) else []


def _doubts(columns: list[pl.Series]) -> Iterator[Note]:
    labels, height = _labels(columns), len(columns[0])
    if height > 4:  # In fewer rows, it happens by chance.
        if _holds_sums(columns, -1):
            yield Note("The last row equals the sum of the rows above it. If it is a total, remove it.")
        if _holds_sums(columns, 0):
            yield Note("The first row equals the sum of the rows below it. If it is a total, remove it.")
    ends = [index for index in sorted({0, *range(height - MOST_STATISTICS, height)}) if 0 <= index < height]
    if rows := [
        excerpt(row_of(columns, index).filled) for index in ends if _is_labelled(labels, index, _TOTAL)
    ]:
        yield Note("These rows are named like totals, but are read as data: {rows}.", rows=rows)


def _is_remark(row: Row, data: Row) -> bool:
    under = [data.shape(column) for column, text in enumerate(row.texts) if text]
    if len(under) > 2 and set(under).isdisjoint(VALUES):
        return False  # It fills the columns of words, and only lacks its numbers.
    is_sparse = len(row.filled) <= max(1, len(row.cells) / 2) or row.texts[0].startswith("#")
    return is_sparse and not row.value_count and any(len(text) > 2 for text in row.filled)


def _is_labelled(labels: list[pl.Series], index: int, words: re.Pattern[str]) -> bool:
    return any(
        (label := cells[index]) and words.fullmatch(label.strip()) and (cells == label).sum() == 1
        for cells in labels
    )


@np.errstate(all="ignore")
def _start_of_statistics(columns: list[pl.Series], labels: list[pl.Series]) -> int:
    """Under a true total or mean, the last few rows are statistics too, whatever they are called."""
    height = len(columns[0])
    for index in range(max(2, height // 2, height - MOST_STATISTICS), height - 1):
        if _is_labelled(labels, index, _TOTAL):
            numbers = [roughly(cells[: index + 1]) for cells in columns]
            agree = [
                np.isclose([np.nansum(values[:-1]), np.nanmean(values[:-1])], values[-1], rtol=0.01).any()
                for values in numbers
                if np.isfinite(values[-1]) and np.isfinite(values).sum() > 2
            ]
            if sum(agree) > len(agree) / 2:
                return index
    return height


def _holds_sums(columns: list[pl.Series], index: int) -> bool:
    """Whether this row is the total of all the others."""
    numbers = (cells for cells in columns if cells.dtype == pl.Float64 and len(cells) > 3 and cells[index])
    matches = 0
    for cells in numbers:
        if not np.isclose(float(cells.sum()), 2 * cells[index], rtol=5e-7, atol=0):
            return False
        matches += 1
    return matches > 0
