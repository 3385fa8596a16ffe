from datetime import date

import pandas as pd
import pytest
import xlsxwriter
import xlwt
from numpy.testing import assert_array_equal

from engine.core import InputError
from engine.data import limits
from engine.data.options import ReadOptions
from engine.data.read.reader import read_file

X, Y = [1 / 3, 1.23456789012e-12, 4e22], [20, 41, 59]


@pytest.fixture
def workbook(tmp_path):
    def write(**sheets):
        path = tmp_path / "book.xlsx"
        with xlsxwriter.Workbook(path, {"default_date_format": "d/m/yy"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for index, row in enumerate(rows):
                    sheet.write_row(index, 0, row)
        return path

    return write


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_numbers_keep_every_digit(tmp_path, suffix):
    path = tmp_path / f"book.{suffix}"
    if suffix == "xls":
        book = xlwt.Workbook()
        sheet = book.add_sheet("data")
        for row, cells in enumerate([("x", "y"), *zip(X, Y, strict=True)]):
            for column, cell in enumerate(cells):
                sheet.write(row, column, cell)
        book.save(path)
    else:
        pd.DataFrame({"x": X, "y": Y}).to_excel(path, index=False)
    table = read_file(path).table
    assert table.names == ["x", "y"]
    assert_array_equal([column.values for column in table.columns], [X, Y])


def test_a_sheet_as_a_teacher_keeps_it(workbook):
    rows = [
        [],
        [None, "Results 2024"],
        [None, "day", "x", "passed", "y"],
        [None, date(2024, 3, 5), 1.234, True, "20"],
        [None, date(2024, 3, 6), "2,5", False, 41],
        [],
        [None, "2024年3月7日", 1 / 3, True, "缺考"],
        [None, "合计", 4.067, None, 61],
    ]
    reading = read_file(workbook(marks=rows))
    day, x, passed, y = reading.table.columns
    assert reading.detected.header_row == 3
    assert [day.text(row) for row in range(3)] == ["2024-03-05", "2024-03-06", "2024-03-07"]
    assert_array_equal(x.values, [1.234, 2.5, 1 / 3])
    assert_array_equal(passed.values, [1, 0, 1])
    assert_array_equal(y.values, [20, 41, float("nan")])


def test_thousands_stored_as_text_are_told_from_real_decimals(workbook):
    table = read_file(
        workbook(data=[["x", "y"], [1.234, "3.100"], [2.345, "1.600,25"], [3.456, "2.875"]])
    ).table
    assert_array_equal(
        [column.values for column in table.columns], [[1.234, 2.345, 3.456], [3100, 1600.25, 2875]]
    )


def test_the_first_sheet_with_a_table_is_read_unless_another_is_chosen(workbook):
    rows = [[1, 2], [3, 5], [4, 4]]
    path = workbook(empty=[], about=[["Version", 2]], first=[["a", "b"], *rows], second=[["c", "d"], *rows])
    reading = read_file(path)
    assert (reading.detected.sheet, reading.sheets) == ("first", ("empty", "about", "first", "second"))
    assert "second" in str(reading.table.notes[0])
    for choice in ("second", "4"):
        assert read_file(path, ReadOptions(sheet=choice)).table.names == ["c", "d"]
    for choice, cause in (("third", "no sheet"), ("empty", "empty")):
        with pytest.raises(InputError, match=cause):
            read_file(path, ReadOptions(sheet=choice))


def test_a_cut_off_workbook_is_refused(workbook):
    path = workbook(data=[[1, 2], [3, 4]])
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(InputError, match="damaged"):
        read_file(path)


def test_a_workbook_is_judged_by_its_unpacked_size(workbook, monkeypatch):
    path = workbook(data=[[1, 2]] * 1000)
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", path.stat().st_size + 1)
    with pytest.raises(InputError, match="limit"):
        read_file(path)


def test_a_stray_cell_far_away_is_refused_before_the_grid_is_built(workbook):
    path = workbook(data=[[1, 2], *[[]] * 9000, [None] * 9000 + [3]])
    with pytest.raises(InputError, match="limit"):
        read_file(path)


@pytest.mark.parametrize(("style", "hours"), [("hh:mm:ss", [0, 0.5, 12]), ("[h]:mm", [25, 48, 2000])])
def test_times_and_durations_are_minutes(tmp_path, style, hours):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(
            0, 0, ["t", *(hour / 24 for hour in hours)], book.add_format({"num_format": style})
        )
        sheet.write_column(0, 1, ["y", *Y])
    column = read_file(tmp_path / "book.xlsx").table.column("t")
    assert (list(column.values), column.unit) == ([hour * 60 for hour in hours], "min")


def test_october_stored_as_a_number_is_not_january(workbook):
    rows = [["月份", "y"], [2023.9, 1], [2023.1, 2], [2023.12, 4], [2024.1, 8]]
    months = read_file(workbook(data=rows)).table.columns[0]
    assert [months.text(row)[:7] for row in range(4)] == ["2023-09", "2023-10", "2023-12", "2024-01"]
