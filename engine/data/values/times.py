"""Times of day and durations, as plain numbers of minutes or seconds."""

import re

import polars as pl

from engine.core import Note
from engine.data.values.numerals import Numbers

TIME = (
    r"(?i)^(?P<first>[0-9]{1,5}):(?P<second>[0-5][0-9])(?::(?P<third>[0-5][0-9]))?"
    r"(?:[.,](?P<fraction>[0-9]+))? ?(?P<half>[ap]m)?$"
)
is_time = re.compile(TIME).match
SECONDS_IN = {"s": 1, "min": 60}
_IN_MINUTES = re.compile(r"(?i)(?<!:m)(?<!:)m:ss|\bmin(?:ute[ns]?)?\b|分钟")


def read_times(texts: pl.Series, heading: str) -> Numbers:
    """In minutes if they are all whole ones. 5:30 is hours and minutes unless something says otherwise."""
    parts = texts.str.to_lowercase().str.extract_groups(TIME).struct.unnest()
    first, second, third = (parts[name].cast(pl.Float64) for name in ("first", "second", "third"))
    first = (first % 12 + 12 * (parts["half"] == "pm").cast(pl.Float64)).fill_null(first)
    lacks_hours = parts["fraction"].count() > 0 or bool(_IN_MINUTES.search(heading))
    leading = first * 60 + second
    seconds = (leading * 60 + third).fill_null(leading if lacks_hours else leading * 60)
    seconds += ("0." + parts["fraction"].fill_null("0")).cast(pl.Float64)
    unit = "min" if (seconds % 60 == 0).all() else "s"
    values = seconds / SECONDS_IN[unit]
    if not values.count():
        return Numbers(values)
    example = values.arg_max() or 0
    note = Note(
        "The times in “{column}” are read as plain numbers: “{example}” is {value} {unit}.",
        column=heading,
        example=texts[example],
        value=values[example],
        unit=unit,
    )
    return Numbers(values, unit, (note,))


def from_workbook(texts: pl.Series) -> pl.Series:
    """Excel's times and durations arrive as moments after 1899-12-31, those of ods as PT00H05M00S."""
    if texts.str.starts_with("PT").any():
        return texts.str.replace(r"^PT([0-9]+)H([0-9]{2})M([0-9.]+)S$", "${1}:${2}:${3}")
    if not texts.str.contains(r"^1899-12-31 |^1900-..-.. .*[1-9]").any():
        return texts
    moments = texts.str.to_datetime("%Y-%m-%d %H:%M:%S%.f", strict=False)
    if (moments.dt.year() > 1900).any():
        return texts
    days = (moments.dt.year() == 1900).cast(pl.Int64) * moments.dt.ordinal_day()
    days += (days >= 60).cast(pl.Int64)  # Excel counts a 29 February 1900.
    hours = days * 24 + moments.dt.hour()
    return (hours.cast(pl.String) + moments.dt.to_string(":%M:%S%.f")).fill_null(texts)
