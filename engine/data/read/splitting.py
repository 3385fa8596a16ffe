"""Splitting lines of text into cells, and finding the separator that does it best."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import polars as pl

from engine.core import InputError
from engine.data import limits
from engine.data.options import SPACES, ReadOptions
from engine.data.read.layout import Layout, find_layout
from engine.data.read.names import with_whole_names
from engine.data.read.rows import VALUES, Row, Shape, usual_width
from engine.data.values import spelling

# Commas and spaces also occur inside numbers, so they lose a tie.
_PREFERENCE = ("\t", ";", "|", ",", "；", "，", SPACES)
_JOINED_NUMBERS = re.compile(r"[-+0-9.,eE]*[0-9][ \t;|]+[-+0-9.,eE \t;|]*[0-9]")
_DECLARATION = re.compile(r'\A"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_DECORATION = re.compile(r"^(?:```.*|[ |]*:?[-=]{3,}[-=+:| ]*)$", re.MULTILINE)
_QUOTED_LINE = re.compile(r'^"((?:[^"\n]++|"")++)"[,;\t]*$', re.MULTILINE)
_QUOTED_NAMES = re.compile(r'"[^\d\n][^\n]*[,;\t|]')
_SPACE_IN_TIME = r"([0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}) +([0-9]{1,2}:)|([0-9]{2}) ([AP]M)\b"
_TOUCHING_EXPONENT = r"(\.[0-9]+[DE][-+][0-9]{2,3})-"  # In Fortran's fixed widths, a minus takes the space.

csv.field_size_limit(limits.LINE_LENGTH)  # Its own is 131,072 characters.


@dataclass(frozen=True)
class Dialect:
    separator: str
    quotes_lines: bool = False
    """Whole lines are in quotation marks, as when a spreadsheet has held each in one cell."""
    joins_times: bool = False
    """Among spaces, a date and the time after it are one cell."""

    def standardised(self, text: str) -> tuple[str, str]:
        """The text with one ASCII character between its cells, and that character."""
        if self.quotes_lines:
            text = _QUOTED_LINE.sub(lambda line: line[1].replace('""', '"'), text)
        if self.separator == SPACES:
            # In polars, which lets other threads run meanwhile.
            spaced = pl.Series([text]).str.replace_all("[ \t\xa0\u3000]{2,}|[\t\u3000]", " ")
            spaced = spaced.str.replace_all(_TOUCHING_EXPONENT, "${1} -")
            if self.joins_times:
                spaced = spaced.str.replace_all(_SPACE_IN_TIME, "${1}${3}\xa0${2}${4}")
            return spaced.str.replace_all("(?m)^ | $", "").item(), " "
        if self.separator.isascii():
            return text, self.separator
        twin = spelling.PLAIN_TWINS.get(self.separator, "\x1f")
        return text.replace(self.separator, twin), twin

    def rows(self, text: str, first_line: int = 1) -> list[Row]:
        """The cells of a file's first lines, in which the names may be written in their own way."""
        text = undecorated(text)
        rows = list(split_rows(*self.standardised(text), first_line))
        if self.separator != SPACES:
            return rows
        if not self.quotes_lines:
            lines = text.split("\n")
            rows = [replace(row, written=lines[row.line - first_line]) for row in rows]
        return with_whole_names(rows)


def undecorated(text: str) -> str:
    """With a "sep=;" line and the rules of a Markdown table made blank."""
    return _DECORATION.sub("", _DECLARATION.sub("\n", text))


def split_rows(text: str, delimiter: str, first_line: int = 1) -> Iterator[Row]:
    """Slower than polars, but it copes with stray quotes and uneven rows, and knows their lines."""
    lines = list(io.StringIO(text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if any("\n" in cell for cell in cells):
                # Only a quote that closes properly may span lines, or it would swallow rows unseen.
                next(csv.reader(lines[start : reader.line_num], dialect=reader.dialect, strict=True))
            yield Row(first_line + start, cells, lines[start])
            start = reader.line_num
    except csv.Error:
        raise InputError(
            "A quotation mark on line {line} is never closed: the file may be cut off.",
            line=first_line + start,
        ) from None


def find_dialect(head: str, first_line: int, options: ReadOptions, one_column_is_fine: bool) -> Dialect:
    """The way of splitting that makes the most regular table of the file's first lines."""
    declared = _DECLARATION.match(head)
    chosen = options.separator or (declared and declared[1])
    present = [
        mark for mark in _PREFERENCE if mark in head or (mark == SPACES and re.search("[\t\u3000]", head))
    ]
    # Few files hold this character, so it stands for "do not split".
    unsplit = [] if ";" in present else [";"]

    # A spreadsheet may quote only the line of names, for the quotation marks in it.
    lines = _QUOTED_LINE.findall(head)
    quoted = len(lines) > 1 or any('""' in line for line in lines)
    # A lone column of "1,5" and the like has a name without a separator.
    quoted = quoted and not (one_column_is_fine and not _QUOTED_NAMES.match(head))
    separators = [chosen] if chosen else [*present, *unsplit]
    dialects = [
        Dialect(separator, whole, joins)
        for whole in (False, True)[: 1 + quoted]
        for separator in separators
        for joins in ((True, False) if separator == SPACES and re.search(_SPACE_IN_TIME, head) else (False,))
    ]
    if len(dialects) == 1:
        return dialects[0]

    scored, failures = [], []
    for dialect in dialects:
        try:
            layout = find_layout(
                dialect.rows(head, first_line), None if options.transpose else options.header_row
            )
        except InputError as error:
            failures.append(error)
            continue
        is_split = len(layout.names) + sum(layout.margins) > 1
        score = _regularity(layout) * (1 if is_split else 0.7 if one_column_is_fine else 0.01)
        scored.append((score * (0.9 if dialect.quotes_lines else 1), dialect, layout))
    if not scored or (failures and max(score for score, _, _ in scored) < 0.5):
        raise failures[0]
    best, dialect, layout = max(scored, key=lambda candidate: candidate[0])
    for score, other, spaced in scored:
        if (dialect.separator, other.separator, score) == (",", SPACES, best) and _commas_are_decimal(
            layout, spaced
        ):
            return other
    return dialect


def _commas_are_decimal(by_comma: Layout, by_space: Layout) -> bool:
    """Without names above it, "50 152,9" is far more often two numbers than 50152 and 9."""
    if by_comma.header_line or any(Shape.DATE in row.shapes for row in by_comma.body):
        return False
    cells = (pair for row in by_space.body for pair in zip(row.cells, row.shapes, strict=True))
    in_numbers = all(shape in VALUES and cell.count(",") == 1 for cell, shape in cells if "," in cell)
    return in_numbers and any(row.value_count > 1 for row in by_space.body)


def _regularity(layout: Layout) -> float:
    """From 0 to 1: how much this looks like a table that was split in the right places."""
    rows = [row for row in layout.body if not row.is_comment]
    if not rows:
        return 0.05
    width = usual_width(rows)
    even = sum(len(row.texts) <= width <= len(row.cells) for row in rows) / len(rows)
    with_values = sum(row.value_count > 0 for row in rows) / len(rows)
    # Under names that fit, one such column may well be telephone numbers.
    joined = _share_joined(rows) / (width if layout.header_line and layout.is_aligned else 1)
    return (
        (0.4 + 0.6 * even)
        * (0.2 + 0.8 * with_values)
        * (1 - 0.5 * joined)
        * (1 if layout.is_aligned else 0.6)
    )


def _share_joined(rows: Sequence[Row]) -> float:
    """The share of rows with a cell such as "5;2", which a better separator would have split."""

    def is_joined(cell: str, shape: Shape) -> bool:
        return shape is Shape.WORD and len(cell) < 1000 and bool(_JOINED_NUMBERS.fullmatch(cell.strip()))

    return sum(any(map(is_joined, row.cells, row.shapes)) for row in rows) / len(rows)
