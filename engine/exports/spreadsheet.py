"""CSV that a spreadsheet opens properly: UTF-8 with its mark, every digit, and no text taken for a formula."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from engine.analysis.headings import Cell
from engine.analysis.results import finite
from engine.core import Note, atomic_write

Translate = Callable[[str], str]

FORMULA_START = r"(^|;)(\s*[-=+@－＝＋＠])"
"""Where a comma is the decimal mark, a spreadsheet also begins a new cell at each semicolon."""
NO_FORMULA = (
    r"^ *(?:-+|\+|[-+] ?[$€£¥]? ?[.,]?[0-9][0-9.,' \xa0\u202f]*(?:[eEdD][-+]?[0-9]+)?"
    r" ?(?:[%‰$€£¥℃]|°?[^\W\d_]+(?:/[^\W\d_]+)?[²³]?|°)?) *$"
)
"""A signed number, perhaps with a unit, or a dash for a gap. These begin like formulas, but compute nothing."""


def csv_line(cells: Sequence[Cell], translate: Translate = str) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(harmless(cell, translate) for cell in cells)
    return line.getvalue()


def save_csv(rows: Iterable[Sequence[Cell]], path: Path, translate: Translate = str) -> None:
    with atomic_write(path) as stream:
        stream.write(BOM_UTF8)
        for row in rows:
            stream.write(csv_line(row, translate).encode(errors="replace"))


def harmless(cell: Cell, translate: Translate) -> Cell:
    if isinstance(cell, Note):
        cell = cell.render(translate)
    if isinstance(cell, str):
        return cell if re.match(NO_FORMULA, cell) else re.sub(FORMULA_START, r"\1'\2", cell)
    return finite(cell) if isinstance(cell, float) else cell
