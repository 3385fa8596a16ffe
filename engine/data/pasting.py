"""Texts written into a table's cells: one that is typed, or a block from a spreadsheet."""

import csv
import io
import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.core import Indices, InputError, Note, Progress, unwatched
from engine.core.progress import within
from engine.data import limits
from engine.data.edits import add_rows, with_column, with_values
from engine.data.table import Column, Kind, Table
from engine.data.values.typed_value import parse_cell

PLAIN_NUMBER = re.compile(r"-?\d{1,200}(\.\d+)?([eE][-+]?\d\d?)?", re.ASCII)
JOINED = re.compile(r"-?\d+,(?!\d{3}$)\d+")
GUARDED = re.compile(r"^'(?=\s*[-=+@－＝＋＠])")
"""The mark that a copy puts before text that a spreadsheet would take for a formula."""


def type_cell(table: Table, row: int, place: int, text: str) -> Table:
    column, trouble = write_texts(table.columns[place], np.array([row]), [text])
    if trouble:
        raise InputError(trouble.template, **trouble.values)
    return with_column(table, column)


def paste_cells(
    table: Table, row: int, place: int, text: str, progress: Progress = unwatched, decimal_comma: bool = False
) -> tuple[Table, Note]:
    """From this cell down and to the right, with new rows where they are needed. The note says what was done."""
    lines = _lines(text)
    width = max(map(len, lines))
    if width == 1 and not decimal_comma and table.columns[place].kind is Kind.NUMBER:
        _refuse_joined([line[0].strip() for line in lines])
    columns = table.columns[place : place + width]
    if len(columns) < width:
        raise InputError(
            "The copied cells are {width} columns wide, and from “{name}” on the table has only {room}.",
            width=width,
            name=columns[0].name,
            room=len(columns),
        )
    if lines[1:] and all(cell in (c.name, c.title) for cell, c in zip(lines[0], columns, strict=False)):
        del lines[0]
    limits.check_shape(row + len(lines), len(table.columns))
    table, rows = add_rows(table, row + len(lines) - table.row_count), row + np.arange(len(lines))
    told = Note("Pasted {rows} × {columns} cells.", rows=f"{len(lines):,}", columns=width)
    troubles = []
    for offset in range(width):
        texts = [line[offset] if offset < len(line) else "" for line in lines]
        share = within(progress, offset / width, (offset + 1) / width)
        column, trouble = write_texts(table.columns[place + offset], rows, texts, share)
        table = with_column(table, column)
        troubles += [trouble] if trouble else []
    if troubles:
        told = Note("{pasted} Some count as missing: {why}", pasted=told, why=troubles[0])
    return table, told


def write_texts(
    column: Column, rows: Indices, texts: Sequence[str], progress: Progress = unwatched
) -> tuple[Column, Note | None]:
    """A text that cannot be read is kept as it is, and counts as missing. The note is about the first of them."""
    known = {label: float(code) for code, label in enumerate(column.labels)} | {"": math.nan}
    labels, troubles = list(column.labels), dict[str, Note]()

    def value_of(text: str) -> float:
        if column.kind is Kind.NUMBER and PLAIN_NUMBER.fullmatch(text):
            return float(text)
        if text not in known:
            try:
                known[text] = parse_cell(text, column)
            except InputError as error:
                if column.kind is Kind.TEXT:
                    known[text] = len(labels)
                    labels.append(text)
                else:
                    known[text], troubles[text] = math.nan, error.note
        return known[text]

    values, unreadable = np.empty(len(rows)), {}
    for index, text in enumerate(map(str.strip, texts)):
        progress(index / len(rows))
        values[index] = value_of(text)
        if text in troubles:
            unreadable[int(rows[index])] = text
    written = with_values(column, rows, values)
    written = replace(written, labels=labels, unreadable={**written.unreadable, **unreadable})
    return written, next(iter(troubles.values()), None)


def _refuse_joined(texts: Sequence[str]) -> None:
    if texts[1:] and (joined := next(filter(JOINED.fullmatch, texts), None)):
        raise InputError(
            "“{text}” could be one number or two. Put tabs between cells, and a point before decimals.",
            text=joined,
        )


def _lines(text: str) -> list[list[str]]:
    """Spreadsheets copy cells with tabs between them, and quote those that hold a line break."""
    limits.check_bytes(len(text), limits.TEXT_BYTES)
    text = text.removesuffix("\n").removesuffix("\r")
    if not text.strip():
        raise InputError("There are no cells to paste. Copy some first.")
    try:
        lines = list(csv.reader(io.StringIO(text, newline=""), "excel-tab", strict=True))
    except csv.Error:  # A quotation mark that is part of its cell, as in "5" nail.
        lines = [line.split("\t") for line in text.splitlines()]
    return [[GUARDED.sub("", cell) for cell in line] or [""] for line in lines]
