"""One value that the user types, read in the terms of its column."""

import math

import polars as pl

from engine.core import InputError
from engine.data.table import Column, Kind
from engine.data.values import categories, dates, numerals, spelling, times, units


def parse_cell(text: str, column: Column) -> float:
    """A number in the column's unit, a date in days, or the position of a label."""
    text = text.strip(spelling.PADDING)
    if column.kind is Kind.TEXT:
        return _label(text, column)
    return _date(spelling.plain(text)) if column.kind is Kind.DATE else _number(spelling.plain(text), column)


def _label(text: str, column: Column) -> float:
    (position,) = categories.positions_among(column.labels, [text])
    if math.isnan(position):
        raise InputError(
            "“{text}” does not occur in “{column}”, which has: {labels}.",
            text=text,
            column=column.name,
            labels=list(column.labels[:20]),
        )
    return float(position)


def _date(text: str) -> float:
    readings = {
        dates.read_dates(pl.Series([text]), "", day_first).values[0] for day_first in (True, False)
    } - {None}
    if len(readings) > 1:
        raise InputError("“{text}” could be day first or month first. Write it like 2024-03-05.", text=text)
    if not readings:
        raise InputError("“{text}” is not a date. Write it like 2024-03-05.", text=text)
    return float(readings.pop())


def _number(text: str, column: Column) -> float:
    def read(mark: str) -> numerals.Numbers:
        return numerals.read_numbers(pl.Series([text]), pl.Series([1]), "", numerals.DecimalMark(mark))

    if column.unit in times.SECONDS_IN and times.is_time(text):
        time = times.read_times(pl.Series([text]), column.name)
        return float(time.values[0]) * times.SECONDS_IN[time.unit] / times.SECONDS_IN[column.unit]
    number = read(".")
    value = number.values[0]
    if value is None or not math.isfinite(value):
        raise InputError("“{text}” is not a number.", text=text)
    if "," in text and read(",").values[0] != value:
        raise InputError("“{text}” could be read in two ways. Write it without a comma.", text=text)
    if not number.unit:
        return float(value)
    unit = units.unit_named(number.unit)
    is_in_name = not column.unit and units.is_stated(unit, column.name)
    factor = 1.0 if is_in_name else units.conversion(unit, units.unit_named(column.unit))
    if factor is None:
        raise InputError("“{text}” is not in the unit of “{column}”.", text=text, column=column.title)
    return float(value) * factor
