"""Dates in their usual spellings, as days since 1970."""

import re

import polars as pl

from engine.core import Note
from engine.data.values.numerals import Numbers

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
_SECOND = r"(?P<second>[0-5][0-9](?:\.[0-9]+)?)"
_ZONE = r" ?(?:z|utc|gmt|(?P<zone_hours>[-+][0-9]{2}):?(?P<zone_minutes>[0-9]{2})?)?"
_TIME = (
    r"(?: ?\(?(?:星期|周|週)[一二三四五六日天]\)?)?"
    r"(?:(?:t|,? *)(?:(?P<half_ahead>[上下]午) ?)?(?P<hour>[0-9]{1,2})[:时](?P<minute>[0-9]{2})分?"
    rf"(?::?{_SECOND}秒?)? ?(?P<half>[ap]m)?{_ZONE})?"
)
_COMPACT_DAY = rf"{_LONG_YEAR}-?(?P<month>0[1-9]|1[0-2])-?(?P<day>[0-3][0-9])"
_COMPACT_TIME = rf"(?P<hour>[0-2][0-9])(?::?(?P<minute>[0-5][0-9])(?::?{_SECOND})?)?"
_EITHER_ORDER = rf"^{_DAY}[-/.] ?{_MONTH}[-/.] ?{_YEAR}{_TIME}$"
_SPELLINGS = (
    rf"^{_LONG_YEAR} ?[-/.年] ?{_MONTH} ?[-/.月] ?{_DAY} ?[日号]?{_TIME}$",
    _EITHER_ORDER,
    rf"^{_WEEKDAY}{_DAY}\.?[- /]?(?:de )?{_NAME},?[- /]?(?:de )?{_YEAR}{_TIME}$",
    rf"^{_WEEKDAY}{_NAME} {_DAY},? {_YEAR}{_TIME}$",
    rf"^{_LONG_YEAR}(?:[-/年]|m){_MONTH}月?$",
    rf"^{_MONTH}[-/]{_LONG_YEAR}$",
    rf"^{_NAME}[- /]{_YEAR}$",
    rf"^{_COMPACT_DAY}t{_COMPACT_TIME}{_ZONE}$",
    # Without the T, it takes a colon or all six digits to tell a time from the serial number in 20140624-0001.
    rf"^{_COMPACT_DAY}[-_ ](?P<hour>[0-2]?[0-9]):(?P<minute>[0-5][0-9])(?::{_SECOND})?{_ZONE}$",
    rf"^{_COMPACT_DAY}[-_ ](?P<hour>[0-2][0-9])(?P<minute>[0-5][0-9]){_SECOND}{_ZONE}$",
)
_DIGITS_ONLY = rf"^{_COMPACT_DAY}(?:{_COMPACT_TIME})?$"
"""20140624 and 20140624093000 are also numbers, so something else must show that they are dates."""
_NO_YEAR = rf"^{_MONTH} ?月 ?{_DAY} ?[日号]{_TIME}$"
_SHORT_YEAR_FIRST = rf"^[0-9]{{2}}[-/年]{_MONTH}[-/月]{_DAY}日?{_TIME}$"
DATE = "(?i)" + re.sub(r"\?P<\w+>", "?:", "|".join((*_SPELLINGS, _NO_YEAR, _SHORT_YEAR_FIRST)))
is_date = re.compile(DATE).match

_PARTS = (
    "year",
    "month",
    "day",
    "hour",
    "minute",
    "second",
    "half",
    "half_ahead",
    "zone_hours",
    "zone_minutes",
)
_SPREADSHEET_1970 = 25569
"""The serial number that spreadsheets give to 1 January 1970."""
_DATE_HEADING = re.compile(r"(?i:(?<![a-z])(?:date|datum|fecha)(?![a-z]))|[a-z]Date(?![a-z])|日期")
_TIME_HEADING = re.compile(r"(?i)(?<![a-z])(?:(?:date)?time(?:stamp)?|day|zeit)(?![a-z])|时间|時間")
_MONTH_HEADING = re.compile(r"(?i)(?<![a-z])(?:(?:year)?month|monat|mois|mes)(?![a-z])|月份|年月|月度|^月$")
_YEAR_MONTH = r"^((?:19|20)[0-9]{2})(?:\.(0?[1-9]|1[0-2])|(0[1-9]|1[0-2])(?:\.0)?)$"
is_year_month = re.compile(_YEAR_MONTH).match


def read_dates(texts: pl.Series, heading: str, day_first: bool | None, decimal: str = ".") -> Numbers:
    texts, guesses = _with_full_years(texts.str.to_lowercase(), heading, day_first)
    notes = [_counted_in_days(heading), *guesses]
    days = pl.repeat(None, len(texts), dtype=pl.Float64, eager=True)
    for spelling in (*_SPELLINGS, _DIGITS_ONLY):
        if not texts.filter(days.is_null()).str.contains(spelling).any():
            continue
        parts = texts.str.extract_groups(spelling).struct.unnest()
        if spelling == _EITHER_ORDER:
            found, doubts = _in_either_order(parts, texts, heading, day_first, decimal)
            notes += doubts
        else:
            found = _days(parts)
        days = days.fill_null(found)
    return Numbers(days, notes=tuple(notes))


def _with_full_years(texts: pl.Series, heading: str, day_first: bool | None) -> tuple[pl.Series, list[Note]]:
    """Complete 3月1日 and 23/3/1."""
    notes = []
    if (chosen := texts.str.contains(_NO_YEAR)).any():
        year = 2000 if texts.str.contains("^0?2 ?月 ?29").any() else 2001
        texts = (f"{year}年" + texts).zip_with(chosen, texts)
        notes.append(
            Note("The dates in “{column}” have no year, so all are put in {year}.", column=heading, year=year)
        )
    if (chosen := texts.str.contains(_SHORT_YEAR_FIRST)).any():
        short = texts.filter(chosen)
        is_custom = day_first is None and re.search("[\u4e00-\u9fff]", heading)
        could_be = (short.str.extract("^..[-/年]([0-9]+)").cast(pl.Int32) <= 12).all()
        if could_be and (is_custom or not short.str.contains(_EITHER_ORDER).all()):
            century = pl.select(pl.when(pl.lit(texts) < "69").then(pl.lit("20")).otherwise(pl.lit("19")))
            texts = (century.to_series() + texts).zip_with(chosen, texts)
            notes.append(
                Note(
                    "In “{column}”, dates such as {example} are read year first.",
                    column=heading,
                    example=short[0],
                )
            )
    return texts, notes


def year_months(cells: pl.Series, heading: str, forced: bool) -> tuple[pl.Series | None, Note] | None:
    """Where every number is like 2023.8 or 202308: the cells as 2023-8 if they surely are months, and a note."""
    first = cells[0] if len(cells) else None
    if isinstance(first, float) and not 1000 <= first < 1e6:  # Nearly every column, at no cost.
        return None
    for some in (cells.head(50), cells):
        texts = some.cast(pl.String).str.strip_chars()
        matching = texts.str.contains(_YEAR_MONTH)
        if not matching.any() or texts.filter(~matching).str.contains("^[-+.,0-9]*[0-9]$").any():
            return None
    example = texts.filter(matching)[0].removesuffix(".0")
    has_both_widths = texts.str.contains(r"\.10$").any() and texts.str.contains(r"\.[1-9]$").any()
    if not (forced or has_both_widths or _MONTH_HEADING.search(heading) or _DATE_HEADING.search(heading)):
        return None, Note(
            "In “{column}”, “{example}” is read as a number. If it is a year and month, set the type to date.",
            column=heading,
            example=example,
        )
    if not texts.str.contains(r"\.10$").any():
        # Once it has been a number, October has lost its zero.
        year = texts.str.head(4)
        beside = [texts.shift(step) == year + month for step in (1, -1) for month in (".9", ".11")]
        is_october = pl.select(pl.any_horizontal(beside)).to_series() | texts.str.contains(r"\.0[1-9]").any()
        texts = texts.str.replace(r"\.1$", ".10").zip_with(is_october.fill_null(False), texts)
    note = Note("In “{column}”, “{example}” is read as a year and month.", column=heading, example=example)
    return texts.str.replace(_YEAR_MONTH, "${1}-${2}${3}"), note


def numbers_as_dates(numbers: pl.Series, heading: str, forced: bool) -> Numbers | None:
    """Dates that look like numbers: 20240305, 20240305093000, or a spreadsheet's serial number 45356."""
    is_named = forced or bool(_DATE_HEADING.search(heading))
    if not is_named and not _TIME_HEADING.search(heading):
        return None
    if forced and numbers.is_between(1800, 2200).all():
        numbers = numbers.floor() * 1_00_00 + 1_01  # A year stands for its first day.
    # The day may be followed by hours, minutes and seconds. But a "time" of ten digits is seconds since 1970.
    for scale in (1, 1_00_00, 1_00_00_00, *[1_00] * is_named):
        if numbers.is_between(1800_01_01 * scale, 2200_01_01 * scale).all():
            digits = (numbers * (1_00_00_00 // scale)).cast(pl.Int64).cast(pl.String)
            days = digits.str.to_datetime("%Y%m%d%H%M%S", strict=False).dt.epoch("s") / 86400
            # A "time" may as well be a count of seconds, and then some of its values are no dates.
            if (is_named and scale == 1) or days.count() >= numbers.count() * (0.5 if is_named else 1):
                return Numbers(days, notes=(_counted_in_days(heading),))
    if forced or (is_named and numbers.is_between(20_000, 80_000).all()):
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

    hour, half = number("hour"), pl.coalesce("half", "half_ahead")
    hour = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * half.is_in(["pm", "下午"]))
    zone = number("zone_hours") * 60 + number("zone_hours").sign() * number("zone_minutes")
    seconds = (hour * 60 + number("minute") - zone) * 60 + number("second")
    days = pl.when(number("hour") <= 24, number("minute") < 60).then(date + seconds / 86400)
    return parts.with_columns(absent).select(days).to_series()
