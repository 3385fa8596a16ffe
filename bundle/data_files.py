"""One table in every format, for the checks to open."""

import gzip
import zipfile
from pathlib import Path

import numpy as np
import polars as pl
import pyreadstat
from scipy.io import savemat
from xlsxwriter import Workbook

NAMES = ("面积", "房间数", "总价")
_random = np.random.default_rng(0)
X = _random.uniform(0, 10, (80, 2)).round(2)
Y = (50 + X @ [3, -8] + _random.normal(0, 1, len(X))).round(2)
DATA_FILES = ("房价 gbk.csv", "房价 utf-8.csv", "房价.xlsx")
FAR_CELL = "far cell.xlsx"
"""To be refused. It is opened before the other formats, which prove that the app lives on."""
_ROWS = np.column_stack([X, Y]).tolist()
_LINES = "".join(",".join(map(str, row)) + "\n" for row in _ROWS)
_CSV = ",".join(NAMES) + "\n" + _LINES


def write_data(folder: Path) -> None:
    folder.mkdir()
    for name, encoding in zip(DATA_FILES, ("gbk", "utf-8"), strict=False):
        (folder / name).write_text(_CSV, encoding)
    _write_workbook(folder / DATA_FILES[-1])


def write_new_row(path: Path) -> None:
    """Its code is shown as 00123."""
    with Workbook(path) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, [*NAMES[:2], "code"])
        sheet.write_row(1, 0, [1, 2])
        sheet.write(1, 2, 123, workbook.add_format({"num_format": "00000"}))


def write_formats(folder: Path) -> None:
    folder.mkdir()
    _write_workbook(folder / FAR_CELL, stray=True)
    (folder / "房价.csv.gz").write_bytes(gzip.compress(_CSV.encode()))
    with zipfile.ZipFile(folder / "房价.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("房价.csv", _CSV)
    html = _tagged("tr", "<td>{}</td>")
    (folder / "房价 html.xls").write_text(f"<table>{html}</table>", "gbk")
    xml = _tagged("Row", "<Cell><Data>{}</Data></Cell>")
    (folder / "房价 xml.xls").write_text(
        f"<Workbook><Worksheet><Table>{xml}</Table></Worksheet></Workbook>", "utf-8"
    )
    attributes = "".join(f"@attribute {name} real\n" for name in NAMES)
    (folder / "房价.arff").write_text(f"@relation flats\n{attributes}@data\n{_LINES}", "utf-8")
    savemat(folder / "房价.mat", {"X": X, "y": Y}, do_compression=True)
    frame = pl.DataFrame(_ROWS, ["x1", "x2", "y"], orient="row")
    pyreadstat.write_dta(frame, folder / "房价.dta", version=13)
    pyreadstat.write_sav(frame, folder / "房价.sav", compress=True)


def _write_workbook(path: Path, stray: bool = False) -> None:
    with Workbook(path) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate([NAMES, *_ROWS]):
            sheet.write_row(number, 0, row)
        if stray:
            sheet.write("XFD1048576", 1)


def _tagged(row_tag: str, cell: str) -> str:
    return "".join(f"<{row_tag}>{''.join(map(cell.format, row))}</{row_tag}>\n" for row in [NAMES, *_ROWS])
