"""Tells a file's format from its first bytes. Its extension often lies: many an .xls is tab-separated text."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.core import Progress
from engine.core.saving import opened
from engine.data import limits
from engine.data.options import ReadOptions
from engine.data.read.contents import Sheet, Text
from engine.data.read.decoding import open_text

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@contextmanager
def open_contents(path: Path, options: ReadOptions, progress: Progress) -> Iterator[Text | Sheet]:
    with opened(path) as (file, size):
        is_workbook = file.read(4) in _WORKBOOK_SIGNATURES
        file.seek(0)
        limits.check_bytes(size, limits.WORKBOOK_BYTES if is_workbook else limits.TEXT_BYTES)
        if is_workbook:
            from engine.data.read.workbook import read_workbook

            yield read_workbook(file.read(), options, progress)
        else:
            with open_text(file, options.encoding) as text:
                yield Text(text, size)
