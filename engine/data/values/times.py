"""Times of day and durations, as plain numbers of minutes or seconds."""

import re

import polars as pl

from engine.core import Note
from engine.data.values.numerals import Numbers

TIME = (
    r"(?i)^(?P<sign>-)?(?P<first>[0-9]{1,5}):(?P<second>[0-5][0-9])(?::(?P<third>[0-5][0-9]))?"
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
    seconds *= 1 - 2 * parts["sign"].is_not_null().cast(pl.Float64)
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
    steps = seconds.drop_nulls().diff().drop_nulls()
    if len(steps) > 2 and (steps < 0).sum() == 1 and (steps < -18 * 3600).any():
        midnight = Note(
            "The times in “{column}” pass midnight, and begin again from 0."
            " If they are one series, add their dates, or write 0:30 as 24:30.",
            column=heading,
        )
        return Numbers(values, unit, (midnight, note))
    return Numbers(values, unit, (note,))


def from_workbook(texts: pl.Series) -> pl.Series:
    """A time past 24:00 arrives as a moment in Excel's first year, 1900 or 1904, or from ods as PT25H00M00S."""
    if texts.str.contains("^-?PT").any():
        return texts.str.replace(r"^(-?)PT([0-9]+)H([0-9]{2})M([0-9.]+)S$", "${1}${2}:${3}:${4}")
    if not texts.str.contains(r"^190[04]-..-.. ").any():
        return texts
    moments = texts.str.to_datetime("%Y-%m-%d %H:%M:%S%.f", strict=False)
    years = moments.dt.year().drop_nulls().unique().to_list()
    if years not in ([1900], [1904]) or not texts.str.contains(r"^..:..:..| .*[1-9]").any():
        return texts
    days = moments.dt.ordinal_day().cast(pl.Int64)
    # One system begins with day 1 and counts a 29 February 1900. The other begins with day 0.
    days += (days >= 60).cast(pl.Int64) if years == [1900] else -1
    hours = days * 24 + moments.dt.hour()
    return (hours.cast(pl.String) + moments.dt.to_string(":%M:%S%.f")).fill_null(texts)
