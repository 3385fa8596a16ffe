"""From a column's cells to numbers, dates or labels, judged by all of its rows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from engine.core import Floats, InputError
from engine.data.options import ReadOptions
from engine.data.table import Column, Kind
from engine.data.values import categories, dates, numerals, spelling, times
from engine.data.values.numerals import DecimalMark, Numbers
from engine.data.values.texts import CellTexts, as_texts
from engine.data.values.written import WrittenColumn


@dataclass(frozen=True)
class ColumnReader:
    """Reads the columns of one file, which share a decimal mark and markers of missing values."""

    options: ReadOptions
    decimal: DecimalMark
    heartbeat: Callable[[], None]
    """Called between the slow steps of a column, so that the work can be cancelled."""

    def read(
        self, name: str, cells: pl.Series, kind: Kind | None, unit: str, written_name: str | None = None
    ) -> Column:
        """`cells` are floats or texts, `kind` is the user's choice, and `unit` is from a row of units.

        `written_name` is the name in the file, which may be empty or used twice.
        """
        understand = partial(self._understand, name, cells, unit)
        if not self.options.verbatim:
            return understand(kind)
        heading = _with_unit(name if written_name is None else written_name, unit)
        return WrittenColumn.of(name, heading, cells, understand)

    def _understand(self, name: str, cells: pl.Series, unit: str, kind: Kind | None) -> Column:
        heading = _with_unit(name, unit)
        if kind in (None, Kind.DATE) and (found := dates.year_months(cells, name, bool(kind))):
            months, note = found
            column = self._read(name, cells if months is None else months, kind, heading)
            column = replace(column, notes=(note, *column.notes))
        else:
            column = self._read(name, cells, kind, heading)
        if kind is Kind.DATE and column.unreadable and np.isnan(column.values).all():
            raise InputError(
                "“{column}” cannot be read as dates: “{example}” is not a date. Write it like 2024-03-05.",
                column=name,
                example=next(iter(column.unreadable.values()))[:40],
            )
        return replace(column, unit=column.unit or unit) if unit and column.kind is Kind.NUMBER else column

    def _read(self, name: str, cells: pl.Series, kind: Kind | None, heading: str) -> Column:
        if cells.dtype == pl.String and kind is not Kind.TEXT:
            numbers = numerals.plain_numbers(cells, self.decimal)
            cells = cells if numbers is None else numbers
        if cells.null_count() == len(cells):
            # Not a number column, or it could be chosen by default and leave no rows.
            return Column(name, np.full(len(cells), np.nan), kind or Kind.TEXT)
        if cells.dtype == pl.String or kind is Kind.TEXT:
            return self._from_texts(name, as_texts(cells), kind, heading)
        return self._from_numbers(name, Numbers(cells), cells, kind)

    def _from_texts(self, name: str, cells: pl.Series, kind: Kind | None, heading: str) -> Column:
        cells = spelling.tidy(cells)
        distinct = cells.drop_nulls().to_frame("text").group_by("text", maintain_order=True).len("count")
        distinct = distinct.with_columns(plain=spelling.all_plain(distinct["text"]))
        markers = [spelling.plain(marker).lower() for marker in self.options.missing]
        written = _without(distinct, ["", *markers])
        if kind is Kind.TEXT:
            return categories.category_column(name, cells, written)  # Here NA may be North America.
        labels = _without(written, spelling.MISSING)
        amounts = _without(labels, spelling.NO_AMOUNT)
        self.heartbeat()
        found = self._interpret(amounts, kind, heading)
        self.heartbeat()
        if found is None:
            return categories.category_column(name, cells, labels)
        kind_found, numbers = found
        positions = _positions(cells, amounts["text"])
        numbers = replace(numbers, values=numbers.values.gather(positions))
        cells = cells.set(positions.is_null(), None)
        if kind_found is Kind.DATE:
            return _column(name, Kind.DATE, numbers, cells)
        return self._from_numbers(name, numbers, cells, kind)

    def _interpret(
        self, distinct: pl.DataFrame, kind: Kind | None, heading: str
    ) -> tuple[Kind, Numbers] | None:
        """Dates or numbers, if at least half of the cells are."""
        texts, counts = distinct["plain"], distinct["count"]

        def mostly(chosen: pl.Series) -> bool:
            return bool(chosen.any()) and counts.filter(chosen).sum() >= counts.sum() / 2

        written_as_date = texts.str.contains(dates.DATE)
        if kind is not Kind.NUMBER and (mostly(written_as_date) or (kind and written_as_date.any())):
            days = dates.read_dates(texts, heading, self.options.day_first, self.decimal.mark)
            if kind or mostly(days.values.is_not_null()):
                return Kind.DATE, days
        if kind is not Kind.DATE and mostly(texts.str.contains(times.TIME)):
            return Kind.NUMBER, times.read_times(texts, heading)
        if kind or (mostly(texts.str.contains(numerals.AMOUNT)) and not _are_flats(texts)):
            numbers = numerals.read_numbers(texts, counts, heading, self.decimal)
            readable = numbers.values.is_not_null()
            # 1Story and 2Story among many other styles are labels, however often they occur.
            among_labels = numbers.unit and readable.sum() < len(readable) / 2
            if kind or (mostly(readable) and not among_labels):
                return Kind.NUMBER, numbers
        return None

    def _from_numbers(self, name: str, numbers: Numbers, cells: pl.Series, kind: Kind | None) -> Column:
        if self.options.missing:
            # As numbers, so that -200 also stands for -200,0.
            markers = pl.Series([spelling.plain(marker).replace(",", ".") for marker in self.options.missing])
            marked = numbers.values.is_in(markers.cast(pl.Float64, strict=False).implode()).fill_null(False)
            numbers, cells = (
                replace(numbers, values=numbers.values.set(marked, None)),
                cells.set(marked, None),
            )
        if kind is not Kind.NUMBER and (days := dates.numbers_as_dates(numbers.values, name, bool(kind))):
            return _column(name, Kind.DATE, days, cells)
        return _column(name, Kind.NUMBER, numbers, cells)


def _with_unit(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit else name


def _without(distinct: pl.DataFrame, markers: Sequence[str]) -> pl.DataFrame:
    return distinct.filter(~pl.col("plain").str.to_lowercase().is_in(markers))


def _are_flats(texts: pl.Series) -> bool:
    """3A, 3B and 12D are flats, classes or seats. A lone letter other than D is a unit: 3A, 5A."""
    return texts.str.contains("^[0-9]+[A-H]$").all() and (
        texts.str.tail(1).n_unique() > 1 or texts[0].endswith("D")
    )


def _positions(cells: pl.Series, texts: pl.Series) -> pl.Series:
    """Where each cell stands among the texts; null if it is not there."""
    return cells.replace_strict(
        texts, pl.int_range(len(texts), eager=True), default=None, return_dtype=pl.Int64
    )


def _column(name: str, kind: Kind, numbers: Numbers, cells: pl.Series) -> Column:
    """Cells that are not null, yet gave no finite value, are unreadable."""
    # NumPy joins the blocks several times faster than polars does.
    blocks = [block.to_numpy() for block in numbers.values.get_chunks()]
    values: Floats = blocks[0] if len(blocks) == 1 else np.concatenate(blocks)
    finite = np.isfinite(values)
    unreadable: Mapping[int, str] = {}
    if not finite.all():
        values = np.where(finite, values, np.nan)
        is_written = cells.is_not_null() if cells.dtype == pl.String else cells.is_not_nan().fill_null(False)
        unreadable = CellTexts(np.flatnonzero(~finite & is_written.to_numpy()), cells)
    return Column(name, values, kind, numbers.unit, unreadable=unreadable, notes=numbers.notes)
