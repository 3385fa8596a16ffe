"""Has a file parsed in a process of its own, and takes its cells or the cause of its failure."""

import pickle
import time
from tempfile import TemporaryFile
from typing import BinaryIO, cast

import numpy as np
import polars as pl

from engine.core import InputError, Note, Progress, within
from engine.data import limits
from engine.data.options import ReadOptions
from engine.data.read.contents import Sheet
from engine.data.read.parsers.answer import Head, Piece
from engine.data.read.parsers.book import Format, NoSuchSheet, Request, TooManyCells, TooMuchText
from engine.data.read.parsers.process import run_parser
from engine.data.table import Kind

_USUAL_BYTES_A_SECOND = 30 * limits.MEGABYTE
_NAMES = {"stata": "Stata", "spss": "SPSS", "matlab": "MATLAB", "arff": "ARFF"}


def read_parsed(file: BinaryIO, size: int, format: Format, options: ReadOptions, progress: Progress) -> Sheet:
    """`size` is that of the file once it is unpacked."""
    limits.check_bytes(size, limits.WORKBOOK_BYTES)
    as_numbers = [name for name, kind in options.kinds.items() if kind is Kind.NUMBER]
    request = Request(
        format,
        options.sheet,
        options.encoding,
        as_numbers,
        limits.SHEET_CELLS,
        limits.TEXT_BYTES,
        options.verbatim,
    )
    memory, start = limits.parser_memory(size), time.monotonic()

    def heartbeat() -> None:
        # No parser tells how far it has come.
        seconds = time.monotonic() - start
        progress(0.7 * seconds / (seconds + 0.1 + size / _USUAL_BYTES_A_SECOND))

    with cast(BinaryIO, TemporaryFile()) as answer:
        survived = run_parser(file, request, answer, memory, heartbeat)
        answer.seek(0)
        head = pickle.load(answer) if survived else MemoryError()
        if not isinstance(head, Head):
            raise _refusal(head, format, memory)
        limits.check_shape(head.height, head.width)
        texts, numbers = _frames(answer, head, within(progress, 0.7, 0.9))
    return Sheet(
        texts, numbers, head.name or None, head.sheets if head.name else (), head.notes, head.header_row
    )


def _frames(answer: BinaryIO, head: Head, progress: Progress) -> tuple[pl.DataFrame, pl.DataFrame]:
    # Empty stretches share these, so that a stray cell far from the table costs little.
    no_texts = pl.repeat(None, head.height, dtype=pl.String, eager=True).alias("")
    no_numbers = no_texts.cast(pl.Float64)
    texts, numbers = {}, {}
    for position in range(head.width):
        written, stored, row = [], [], 0
        while row < head.height:
            progress((position + row / head.height) / head.width)
            piece: Piece = pickle.load(answer)
            row += piece.height
            if piece.numbers:
                stored.append(pl.Series(np.frombuffer(piece.numbers), nan_to_null=True))
                spelled = stored[-1].cast(pl.String).str.strip_suffix(".0")
            else:
                stored.append(no_numbers[: piece.height])
                spelled = no_texts[: piece.height]
            written.append(
                pl.Series(piece.texts, dtype=pl.String).fill_null(spelled) if piece.texts else spelled
            )
        texts[str(position)] = pl.concat(written)
        numbers[str(position)] = pl.concat(stored)
    return pl.DataFrame(texts), pl.DataFrame(numbers)


def _refusal(cause: object, format: Format, memory: int) -> Exception:
    match cause:
        case Note():
            return InputError(cause.template, **cause.values)
        case NoSuchSheet() | ImportError():
            return cause
        case TooManyCells():
            return InputError(
                "The sheet spans more cells than the limit of {limit}."
                " If a stray cell lies far from the table, delete it, or copy the table to a new file.",
                limit=limits.SHEET_CELLS,
            )
        case TooMuchText():
            return InputError(
                "The cells hold more text than the limit of {limit} MB.",
                limit=limits.TEXT_BYTES // limits.MEGABYTE,
            )
        case MemoryError():
            return InputError(
                "Reading stopped: the file is damaged, or needs more memory than the limit of {limit} MB."
                " Copy the table to a new file, or save it as CSV.",
                limit=memory // limits.MEGABYTE,
            )
    if format in _NAMES:
        error = InputError(
            "This {format} file cannot be read: it is damaged or cut off.", format=_NAMES[format]
        )
    else:
        error = InputError(
            "This file cannot be opened as a workbook: it is damaged, has a password, or is something else."
        )
    error.add_note(str(cause))
    return error
