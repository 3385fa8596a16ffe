"""Stata's and SPSS's data files, through ReadStat."""

import io
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta
from typing import Any, BinaryIO

import numpy as np
import pyreadstat

from engine.core import Note
from engine.data.read.decoding import decode_all
from engine.data.read.parsers.book import Column, Request, Tab, from_variables

_STATA_ZERO, _SPSS_ZERO = datetime(1960, 1, 1), datetime(1582, 10, 14)
_CALENDARS: dict[str, Callable[[float], object]] = {
    r"%-?t?d": lambda days: _STATA_ZERO + timedelta(days),
    r"%-?t[cC](?![Hh])": lambda milliseconds: _STATA_ZERO + timedelta(milliseconds=milliseconds),
    r"%-?t[cC]": lambda milliseconds: timedelta(milliseconds=milliseconds % 86_400_000),
    r"%-?tw": lambda weeks: date(1960 + int(weeks // 52), 1, 1) + timedelta(weeks=weeks % 52),
    r"%-?tm": lambda months: _stata_month(months),
    r"%-?tq": lambda quarters: _stata_month(3 * quarters),
    r"%-?th": lambda halves: _stata_month(6 * halves),
    r"[AEJS]?DATE|MOYR|QYR|WKYR|YMDHMS": lambda seconds: _SPSS_ZERO + timedelta(seconds=seconds),
    r"[DM]?TIME": lambda seconds: timedelta(seconds=seconds),
}
"""A date is stored as a number, and only the format in which it is shown says what it counts."""
_NAMES_ITS_ENCODING = re.compile(rb"\$FL|<stata_dta><header><release>(?!117)")
_BYTE_FOR_BYTE = "ISO-8859-1"


def tabs(file: BinaryIO, request: Request) -> Sequence[Tab]:
    content = file.read()
    # Stata before 14 wrote in the encoding of its computer, whichever that was.
    undecoded = request.encoding or not _NAMES_ITS_ENCODING.match(content)
    read: Any = pyreadstat.read_dta if request.format == "stata" else pyreadstat.read_sav
    variables, about = read(
        io.BytesIO(content),
        output_format="dict",
        disable_datetime_conversion=True,
        encoding=_BYTE_FOR_BYTE if undecoded else None,
    )
    labels = about.variable_value_labels
    meant = (
        _meanings([variables, *variables.values(), *(one.values() for one in labels.values())], request)
        if undecoded
        else {}
    )
    columns, labelled = [], []
    for number, (key, stored) in enumerate(variables.items(), 1):
        name = meant.get(key, key)
        is_amount = about.variable_measure.get(key) == "scale" or {name, str(number)} & {*request.as_numbers}
        # Labels on a few values, such as 99 for "99 or more", do not make a category.
        if key in labels and not is_amount and {*stored} - {None, ""} <= labels[key].keys():
            values: Column = [labels[key].get(code) for code in stored]
            labelled.append(name)
        else:
            values = _values(stored, about.original_variable_types[key], about.readstat_variable_types[key])
        columns.append((name, [meant.get(cell, cell) for cell in values] if meant else values))
    note = Note(
        "These columns are read by their value labels: {columns}. To use a column's codes, set its type to number.",
        columns=labelled,
    )
    cells = from_variables(columns, *[note] if labelled else [])
    return [Tab("", lambda: cells)]


def _values(stored: Column, shown_as: str | None, stored_as: str) -> Column:
    if stored_as == "string":
        return stored
    for pattern, moment in _CALENDARS.items():
        if re.match(pattern, shown_as or ""):
            try:
                return [None if count is None else moment(count) for count in stored]
            except (OverflowError, ValueError):
                return stored
    if stored_as == "float":
        # In four bytes 4.1 is 4.0999999. Its shortest spelling is what was typed.
        return list(np.array(stored, np.float32).astype(str).astype(float).tolist())
    return stored


def _stata_month(months: float) -> date:
    years, month = divmod(int(months), 12)
    return date(1960 + years, month + 1, 1)


def _meanings(groups: Iterable[Iterable[Any]], request: Request) -> dict[str, str]:
    """What each text that was read byte for byte really says."""
    texts = sorted(
        {cell for group in groups for cell in group if isinstance(cell, str) and not cell.isascii()}
    )
    decoded = decode_all([text.encode(_BYTE_FOR_BYTE) for text in texts], request.encoding)
    return dict(zip(texts, decoded, strict=True))
