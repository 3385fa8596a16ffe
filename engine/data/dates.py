"""Dates in their usual spellings, as days since 1970."""

import re

import polars as pl

from engine.data.numerals import Numbers
from engine.notes import Note

# English, German, French, Spanish, Italian and Dutch, by their first letters.
_MONTHS = (
    *("jan|jän|ene|gen", "feb|fév|fev", "mar|mär|mrz|maa|mrt", "apr|avr|abr", "may|mai|mag|mei"),
    *("jun|juin|giu", "jul|juil|lug", "aug|aoû|aou|ago", "sep|set", "oct|okt|ott", "nov", "dec|dez|déc|dic"),
)
_NAME = rf"(?P<month>{'|'.join(_MONTHS)})[a-zéû]{{0,7}}\.?"
_YEAR = r"(?P<year>[12][0-9]{3}|[0-9]{2})"
_LONG_YEAR = r"(?P<year>[12][0-9]{3})"
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|er)?"
_MONTH = r"(?P<month>[0-9]{1,2})"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_TIME = (
    r"(?:(?:t|,? *)(?P<hour>[0-9]{1,2})[:时](?P<minute>[0-9]{2})分?"
    r"(?::?(?P<second>[0-5][0-9](?:\.[0-9]+)?)秒?)? ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|gmt|(?P<zone_hours>[-+][0-9]{2}):?(?P<zone_minutes>[0-9]{2})?)?)?"
)
_EITHER_ORDER = rf"^{_DAY}[-/.] ?{_MONTH}[-/.] ?{_YEAR}{_TIME}$"
_SPELLINGS = (
    rf"^{_LONG_YEAR} ?[-/.年] ?{_MONTH} ?[-/.月] ?{_DAY} ?[日号]?{_TIME}$",
    _EITHER_ORDER,
    rf"^{_WEEKDAY}{_DAY}\.?[- /]?(?:de )?{_NAME},?[- /]?(?:de )?{_YEAR}{_TIME}$",
    rf"^{_WEEKDAY}{_NAME} {_DAY},? {_YEAR}{_TIME}$",
    rf"^{_LONG_YEAR}(?:[-/年]|m){_MONTH}月?$",
    rf"^{_MONTH}[-/]{_LONG_YEAR}$",
    rf"^{_NAME}[- /]{_YEAR}$",
)
DATE = "(?i)" + re.sub(r"\?P<\w+>", "?:", "|".join(_SPELLINGS))
is_date = re.compile(DATE).match

_PARTS = ("year", "month", "day", "hour", "minute", "second", "half", "zone_hours", "zone_minutes")
_SPREADSHEET_1970 = 25569
"""The serial number that spreadsheets give to 1 January 1970."""
_DATE_HEADING = re.compile(r"(?i)(?<![a-z])(?:date|datum|fecha)(?![a-z])|日期")


def read_dates(texts: pl.Series, heading: str, day_first: bool | None, decimal: str = ".") -> Numbers:
    texts = texts.str.to_lowercase()
    notes = [_counted_in_days(heading)]
    days = pl.repeat(None, len(texts), dtype=pl.Float64, eager=True)
    for spelling in _SPELLINGS:
        if not texts.str.contains(spelling).any():
            continue
        parts = texts.str.extract_groups(spelling).struct.unnest()
        if spelling == _EITHER_ORDER:
            found, doubts = _in_either_order(parts, texts, heading, day_first, decimal)
            notes += doubts
        else:
            found = _days(parts)
        days = days.fill_null(found)
    return Numbers(days, notes=tuple(notes))


def numbers_as_dates(numbers: pl.Series, heading: str, forced: bool) -> Numbers | None:
    """Dates that look like numbers: 20240305, or a spreadsheet's serial number 45356."""
    if not forced and not _DATE_HEADING.search(heading):
        return None
    if forced and numbers.is_between(1800, 2200).all():
        numbers = numbers.floor() * 1_00_00 + 1_01  # A year stands for its first day.
    if numbers.is_between(1800_01_01, 2200_01_01).all():
        written = numbers.cast(pl.Int64).cast(pl.String).str.to_date("%Y%m%d", strict=False)
        return Numbers(written.cast(pl.Int32).cast(pl.Float64), notes=(_counted_in_days(heading),))
    if forced or numbers.is_between(20_000, 80_000).all():
        note = Note("The numbers in “{column}” are read as a spreadsheet's date codes.", column=heading)
        days = (numbers - _SPREADSHEET_1970).set(~numbers.is_between(0, 1e6).fill_null(False), None)
        return Numbers(days, notes=(note, _counted_in_days(heading)))
    return None


def _counted_in_days(heading: str) -> Note:
    return Note("The dates in “{column}” are counted in days since 1970-01-01.", column=heading)


def _in_either_order(
    parts: pl.DataFrame, texts: pl.Series, heading: str, day_first: bool | None, decimal: str
) -> tuple[pl.Series, list[Note]]:
    """Read dates such as 03/04/2024 in the order that makes more of them valid."""
    readings = {True: _days(parts), False: _days(parts.rename({"day": "month", "month": "day"}))}
    if day_first is not None:
        return readings[day_first], []
    if readings[True].count() != readings[False].count():
        return max(readings.values(), key=pl.Series.count), []
    differing = texts.filter(readings[True].ne_missing(readings[False]))
    if differing.is_empty():
        return readings[True], []
    day_first = decimal == "," or "/" not in differing[0]
    note = Note(
        "In “{column}”, dates such as {example} are read {order}, as is usual in files written this way:"
        " the dates themselves do not settle it. If that is wrong, set the date order.",
        column=heading,
        example=differing[0],
        order=Note("day first") if day_first else Note("month first"),
    )
    return readings[day_first], [note]


def _days(parts: pl.DataFrame) -> pl.Series:
    """Days since 1970 from the texts of a date's parts; null for dates that do not exist."""
    absent = [pl.lit(None, pl.String).alias(part) for part in _PARTS if part not in parts.columns]

    def number(part: str) -> pl.Expr:
        return pl.col(part).cast(pl.Float64).fill_null(0)

    numbers = {name: str(month) for month, names in enumerate(_MONTHS, 1) for name in names.split("|")}
    year = pl.col("year").cast(pl.Int32)
    year = pl.when(year < 69).then(year + 2000).when(year < 100).then(year + 1900).otherwise(year)
    written = pl.format("{}-{}-{}", year, pl.col("month").replace(numbers), pl.col("day").fill_null("1"))
    date = written.str.to_date("%Y-%m-%d", strict=False).cast(pl.Int32)

    hour = number("hour")
    hour = pl.when(pl.col("half").is_null()).then(hour).otherwise(hour % 12 + 12 * (pl.col("half") == "pm"))
    zone = number("zone_hours") * 60 + number("zone_hours").sign() * number("zone_minutes")
    seconds = (hour * 60 + number("minute") - zone) * 60 + number("second")
    days = pl.when(number("hour") <= 24, number("minute") < 60).then(date + seconds / 86400)
    return parts.with_columns(absent).select(days).to_series()
