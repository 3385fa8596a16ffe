"""The leading zeros that an xlsx format such as 00000 shows. calamine gives no formats."""

import re
from contextlib import suppress
from typing import Any, BinaryIO
from zipfile import BadZipFile, ZipFile

_PADDED = "00+"


def pad_with_zeros(rows: list[list[Any]], file: BinaryIO, sheet: str) -> None:
    """Such numbers become the texts that the user sees."""
    if not _has_padded_format(file):
        return
    from openpyxl import load_workbook  # Slow, so only for the few files that need it.

    shown = load_workbook(file, read_only=True, data_only=True)[sheet]
    shown.reset_dimensions()  # Those that a file declares may be false.
    for row, cells in zip(rows, shown.iter_rows(), strict=False):
        for place, (value, cell) in enumerate(zip(row, cells, strict=False)):
            is_whole = type(value) in (int, float) and not value % 1
            if is_whole and re.fullmatch(_PADDED, cell.number_format or ""):
                row[place] = f"{value:0{len(cell.number_format)}.0f}"


def _has_padded_format(file: BinaryIO) -> bool:
    with suppress(BadZipFile, KeyError), ZipFile(file) as parts:
        return bool(re.search(f'formatCode="{_PADDED}"'.encode(), parts.read("xl/styles.xml")))
    return False
