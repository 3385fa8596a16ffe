"""A column's cells inside a lesson file, moved a piece at a time so that the window stays alive."""

import io
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import msgspec
import numpy as np

from engine.core import Floats, Indices
from engine.data.table import FIRST_DAY, LAST_DAY, Column, Kind
from engine.lessons.manifest import StoredColumn

NUMBER = np.dtype("<f8")
NUMBERS_AT_ONCE = 2**17
TEXTS_TO_A_LINE = 4096
KEYS, LARGEST_KEY = "keys.f64", 10**12


def new_member(archive: ZipFile, name: str, compress: bool = False) -> IO[bytes]:
    """It carries no date, so that the same lesson gives the same bytes."""
    member = ZipInfo(name)
    member.compress_type = ZIP_DEFLATED if compress else ZIP_STORED
    return archive.open(member, "w")


def write_column(archive: ZipFile, index: int, column: Column, compress: bool) -> None:
    _write_numbers(archive, f"columns/{index}.f64", column.values, compress)
    if len(column.labels):
        _write_lines(archive, f"columns/{index}.labels.jsonl", column.labels)
    if column.unreadable:
        cells = ((int(row), text) for row, text in column.unreadable.items())
        _write_lines(archive, f"columns/{index}.unreadable.jsonl", cells)


def read_column(archive: ZipFile, index: int, stored: StoredColumn, rows: int) -> Column:
    """Raises ValueError for cells that a table cannot hold."""
    values = _read_numbers(archive, f"columns/{index}.f64", rows)
    labels: list[str] = []
    for line in _read_lines(archive, f"columns/{index}.labels.jsonl", list[str]):
        labels += line
    unreadable: dict[int, str] = {}
    for line in _read_lines(archive, f"columns/{index}.unreadable.jsonl", list[tuple[int, str]]):
        unreadable.update(line)
        if not all(0 <= row < rows for row, _ in line):
            raise ValueError(f"Column {index} names a row that it lacks")
    if (len(labels), len(unreadable)) != (stored.labels, stored.unreadable):
        raise ValueError(f"Column {index} has lost some of its texts")
    if _impossible(values, stored.kind, len(labels)):
        raise ValueError(f"Column {index} holds an impossible {stored.kind}")
    notes = tuple(note.note() for note in stored.notes)
    return Column(stored.name, values, stored.kind, stored.unit, labels, unreadable, stored.identifier, notes)


def write_keys(archive: ZipFile, keys: Indices, compress: bool) -> None:
    _write_numbers(archive, KEYS, keys, compress)


def read_keys(archive: ZipFile, rows: int) -> Indices:
    keys = _read_numbers(archive, KEYS, rows)
    if not ((keys >= 0) & (keys < LARGEST_KEY) & (keys == np.floor(keys))).all():
        raise ValueError("A row has an impossible key")
    return keys.astype(np.intp)


def _write_numbers(archive: ZipFile, name: str, values: Floats | Indices, compress: bool) -> None:
    with new_member(archive, name, compress) as member:
        for start in range(0, len(values), NUMBERS_AT_ONCE):
            member.write(np.asarray(values[start : start + NUMBERS_AT_ONCE], NUMBER).tobytes())


@np.errstate(invalid="ignore")
def _impossible(values: Floats, kind: Kind, label_count: int) -> bool:
    """NaN, an empty cell, fails every comparison and so passes."""
    if kind is Kind.TEXT:
        return bool(((values < 0) | (values >= label_count) | (values > np.floor(values))).any())
    if kind is Kind.DATE:
        return bool(((values < FIRST_DAY) | (values > LAST_DAY)).any())
    return bool(np.isinf(values).any())


def _read_numbers(archive: ZipFile, name: str, rows: int) -> Floats:
    if archive.getinfo(name).file_size != rows * NUMBER.itemsize:
        raise ValueError(f"{name} does not hold {rows} numbers")
    values = np.empty(rows)
    with archive.open(name) as member:
        for start in range(0, rows, NUMBERS_AT_ONCE):
            piece = values[start : start + NUMBERS_AT_ONCE]
            piece[:] = np.frombuffer(member.read(piece.nbytes), NUMBER, count=len(piece))
    return values


def _write_lines(archive: ZipFile, name: str, items: Iterable[object]) -> None:
    waiting = iter(items)
    with new_member(archive, name) as member:
        while line := list(islice(waiting, TEXTS_TO_A_LINE)):
            member.write(json.dumps(line, ensure_ascii=False).encode(errors="replace") + b"\n")


def _read_lines(archive: ZipFile, name: str, shape: Any) -> Iterator[Any]:
    if name in archive.NameToInfo:
        with archive.open(name) as member:
            for line in io.BufferedReader(member, 2**18):  # type: ignore[type-var]
                yield msgspec.json.decode(line, type=shape)
