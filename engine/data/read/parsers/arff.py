"""Weka's ARFF. SciPy's reader would refuse its text columns, sparse rows and Chinese labels."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import BinaryIO, NamedTuple

from engine.core import InputError
from engine.data.read.decoding import open_text
from engine.data.read.parsers.book import Request, Tab, check_size, from_variables

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
_DATE_LETTERS = {
    "yyyy": "%Y",
    "yy": "%y",
    "MM": "%m",
    "dd": "%d",
    "HH": "%H",
    "mm": "%M",
    "ss": "%S",
    "'": "",
}


class _Attribute(NamedTuple):
    name: str
    kind: str
    """numeric, string, date, or { for a list of labels."""
    detail: str
    """A date's pattern, or the first label."""


def tabs(file: BinaryIO, request: Request) -> Sequence[Tab]:
    lines = _lines(file, request)
    attributes = []
    for _, (keyword, *rest) in lines:
        if keyword.lower() == "@data":
            break
        if keyword.lower() == "@attribute":
            name, kind, detail, *_ = *map(_unquoted, rest), ""
            attributes.append(_Attribute(name, kind.lower(), detail))
    if any(attribute.kind == "relational" for attribute in attributes):
        raise InputError("This ARFF file has tables inside its cells, which cannot be read.")
    rows = []
    for number, tokens in lines:
        rows.append(_row(tokens, attributes))
        check_size(len(rows), len(attributes), request)
        if len(rows[-1]) != len(attributes):
            raise InputError(
                "Line {line} has {cells} values, but {names} attributes are declared.",
                line=number,
                cells=len(rows[-1]),
                names=len(attributes),
            )
    cells = from_variables(
        (attribute.name, [_value(row[place], attribute) for row in rows])
        for place, attribute in enumerate(attributes)
    )
    return [Tab("", lambda: cells)]


def _lines(file: BinaryIO, request: Request) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(open_text(file, request.encoding), 1):
        if tokens := [token for token in _TOKEN.findall(line.lstrip("\ufeff")) if token[0] != "%"]:
            yield number, tokens


def _row(tokens: list[str], attributes: Sequence[_Attribute]) -> list[str]:
    if tokens[0] != "{":
        # A row's weight may follow it, in braces.
        return tokens[: tokens.index("{")] if "{" in tokens else tokens
    # A sparse row lists places and values. The rest are 0, or the first label.
    row = [attribute.detail if attribute.kind == "{" else "0" for attribute in attributes]
    listed = tokens[1 : tokens.index("}")]
    for place, token in zip(listed[::2], listed[1::2], strict=True):
        row[int(place)] = token
    return row


def _value(token: str, attribute: _Attribute) -> object:
    if token == "?":
        return None
    text = _unquoted(token)
    try:
        return float(text) if attribute.kind in ("numeric", "real", "integer") else _dated(text, attribute)
    except ValueError:
        return text


def _dated(text: str, attribute: _Attribute) -> datetime | str:
    if attribute.kind != "date":
        return text
    pattern = re.sub("|".join(_DATE_LETTERS), lambda found: _DATE_LETTERS[found[0]], attribute.detail)
    return datetime.strptime(text, pattern)


def _unquoted(token: str) -> str:
    is_quoted = len(token) > 1 and token[0] == token[-1] and token[0] in "'\""
    return re.sub(r"\\([^\w])", r"\1", token[1:-1]) if is_quoted else token
