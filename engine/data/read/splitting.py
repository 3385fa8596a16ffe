"""Splitting lines of text into cells, and finding the separator that does it best."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

import polars as pl

from engine.core import InputError
from engine.data.options import SPACES, ReadOptions
from engine.data.read.layout import Layout, find_layout
from engine.data.read.rows import VALUES, Row, Shape, usual_width
from engine.data.values import spelling

# Commas and spaces also occur inside numbers, so they lose a tie.
_PREFERENCE = ("\t", ";", "|", ",", "；", "，", SPACES)
_JOINED_NUMBERS = re.compile(r"[-+0-9.,eE]*[0-9][ \t;|]+[-+0-9.,eE \t;|]*[0-9]")
_NAME_GAPS = (r"\s{2,}|\t", r"\s+(?![\s(\[])")
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_DECORATION = re.compile(r"^(?:```.*|[ |]*:?[-=]{3,}[-=+:| ]*)$", re.MULTILINE)


def standardised(text: str, separator: str) -> tuple[str, str]:
    """The text with one ASCII character between its cells, and that character."""
    if separator == SPACES:
        # In polars, which lets other threads run meanwhile.
        spaced = pl.Series([text]).str.replace_all("[ \t\xa0\u3000]{2,}|[\t\u3000]", " ")
        return spaced.str.replace_all("(?m)^ | $", "").item(), " "
    if separator.isascii():
        return text, separator
    twin = spelling.PLAIN_TWINS.get(separator, "\x1f")
    return text.replace(separator, twin), twin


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
            yield Row(first_line + start, cells)
            start = reader.line_num
    except csv.Error:
        raise InputError(
            "A quotation mark on line {line} is never closed: the file may be cut off.",
            line=first_line + start,
        ) from None


def find_separator(head: str, options: ReadOptions, one_column_is_fine: bool) -> tuple[str, Layout]:
    """The separator and layout that make the most regular table of the file's first lines."""
    declared = _DECLARATION.match(head)
    if declared:
        head = head[declared.end() - 1 :]
    head = _DECORATION.sub("", head)
    chosen = options.separator or (declared and declared[1])
    present = [
        mark for mark in _PREFERENCE if mark in head or (mark == SPACES and re.search("[\t\u3000]", head))
    ]
    # Few files hold this character, so it stands for "do not split".
    unsplit = [] if ";" in present else [";"]

    scored, failures = [], []
    for separator in [chosen] if chosen else [*present, *unsplit]:
        try:
            rows = list(split_rows(*standardised(head, separator)))
            layout = find_layout(
                _with_whole_names(rows, head) if separator == SPACES else rows, options.header_row
            )
        except InputError as error:
            failures.append(error)
            continue
        score = _regularity(layout) * (1 if len(layout.names) > 1 else 0.7 if one_column_is_fine else 0.01)
        scored.append((score, separator, layout))
    if not scored or (failures and max(score for score, _, _ in scored) < 0.5):
        raise failures[0]
    best, separator, layout = max(scored, key=lambda candidate: candidate[0])
    for score, other, spaced in scored:
        if (separator, other, score) == (",", SPACES, best) and _commas_are_decimal(layout, spaced):
            return other, spaced
    return separator, layout


def _commas_are_decimal(by_comma: Layout, by_space: Layout) -> bool:
    """Without names above it, "50 152,9" is far more often two numbers than 50152 and 9."""
    if by_comma.header_line or any(Shape.DATE in row.shapes for row in by_comma.body):
        return False
    cells = (pair for row in by_space.body for pair in zip(row.cells, row.shapes, strict=True))
    in_numbers = all(shape in VALUES and cell.count(",") == 1 for cell, shape in cells if "," in cell)
    return in_numbers and any(row.value_count > 1 for row in by_space.body)


def _with_whole_names(rows: list[Row], head: str) -> list[Row]:
    """Above space-separated data, keep "Study hours" or "Time (s)" together if the names then fit."""
    filled = [row for row in rows if row.filled]
    width, lines = usual_width(filled) if filled else 0, head.split("\n")
    for index, row in enumerate(rows):
        if len(row.cells) == width and row.value_count:
            break
        if len(row.cells) > width > 1 and not row.is_comment and '"' not in lines[row.line - 1]:
            splits = (Row(row.line, re.split(gap, lines[row.line - 1].strip())) for gap in _NAME_GAPS)
            rows[index] = next(
                (new for new in splits if len(new.cells) == width and not new.value_count), row
            )
    return rows


def _regularity(layout: Layout) -> float:
    """From 0 to 1: how much this looks like a table that was split in the right places."""
    rows = [row for row in layout.body if not row.is_comment]
    if not rows:
        return 0.05
    width = usual_width(rows)
    even = sum(len(row.texts) <= width <= len(row.cells) for row in rows) / len(rows)
    with_values = sum(row.value_count > 0 for row in rows) / len(rows)
    return (
        (0.4 + 0.6 * even)
        * (0.2 + 0.8 * with_values)
        * (1 - 0.5 * _share_joined(rows))
        * (1 if layout.is_aligned else 0.6)
    )


def _share_joined(rows: Sequence[Row]) -> float:
    """The share of rows with a cell such as "5;2", which a better separator would have split."""

    def is_joined(cell: str, shape: Shape) -> bool:
        return shape is Shape.WORD and len(cell) < 1000 and bool(_JOINED_NUMBERS.fullmatch(cell.strip()))

    return sum(any(map(is_joined, row.cells, row.shapes)) for row in rows) / len(rows)
