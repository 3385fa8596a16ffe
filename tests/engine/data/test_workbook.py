import io
import zipfile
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


def values_of(reading):
    return {column.name: column.values.tolist() for column in reading.table.columns}


def write_ods(path, **sheets):
    """Each sheet is given as the XML of its rows. A sheet called "hidden" is so."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{name}">{rows}</table:table>'
        for name, rows in sheets.items()
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:automatic-styles><style:style style:name="hidden"'
            ' style:family="table"><style:table-properties table:display="false"/></style:style>'
            f"</office:automatic-styles><office:body><office:spreadsheet>{tables}</office:spreadsheet>"
            "</office:body></office:document-content>",
        )
    return path


def ods_row(*cells):
    written = (cell if isinstance(cell, str) else ods_cell(cell) for cell in cells)
    return f"<table:table-row>{''.join(written)}</table:table-row>"


def ods_cell(number, more=""):
    return f'<table:table-cell office:value-type="float" office:value="{number}" {more}/>'


def test_hidden_and_chart_sheets_are_passed_over_but_can_be_chosen(tmp_path):
    path = tmp_path / "book.xlsx"
    with xlsxwriter.Workbook(path) as book:
        picture, old, new = book.add_chartsheet("chart"), book.add_worksheet("old"), book.add_worksheet("new")
        chart = book.add_chart({"type": "line"})
        chart.add_series({"values": "=old!A1:A9"})
        picture.set_chart(chart)
        old.write_column(0, 0, range(9))
        old.write_column(0, 1, range(9))
        old.hide()
        new.write_column(0, 0, ["x", 1, 2])
        new.write_column(0, 1, ["y", 3, 5])
    assert values_of(read_file(path)) == {"x": [1, 2], "y": [3, 5]}
    assert read_file(path, ReadOptions(sheet="old")).table.row_count == 9


def test_a_hidden_sheet_is_read_if_the_rest_are_empty(tmp_path):
    path = write_ods(tmp_path / "book.ods", shown="", hidden=ods_row(1, 2) + ods_row(3, 5))
    assert read_file(path).detected.sheet == "hidden"
    write_ods(path, hidden=ods_row(1, 2) * 9, shown=ods_row(1, 2) + ods_row(3, 5))
    assert read_file(path).detected.sheet == "shown"


@pytest.mark.parametrize("suffix", ["xlsx", "xls"])
def test_a_merged_cell_counts_in_each_row_but_a_title_or_remark_only_once(tmp_path, suffix):
    path = tmp_path / f"book.{suffix}"
    merged = [(1, 2, 1, 2, "Springs"), (4, 5, 1, 1, 20), (6, 8, 1, 1, 30), (9, 14, 1, 2, "Measured in May")]
    single = [(3, 1, "d"), (3, 2, "N"), *((4 + row, 2, n) for row, n in enumerate([4, 5, 8, 9, 7]))]
    book = xlsxwriter.Workbook(path) if suffix == "xlsx" else xlwt.Workbook()
    sheet = book.add_worksheet() if suffix == "xlsx" else book.add_sheet("data")
    for top, bottom, left, right, value in merged:
        if suffix == "xlsx":
            sheet.merge_range(top, left, bottom, right, value)
        else:
            sheet.write_merge(top, bottom, left, right, value)
    for cell in single:
        sheet.write(*cell)
    book.close() if suffix == "xlsx" else book.save(path)
    assert values_of(read_file(path)) == {"d": [20, 20, 30, 30, 30], "N": [4, 5, 8, 9, 7]}


def test_a_merged_cell_of_an_ods_file(tmp_path):
    gap = '<table:table-row table:number-rows-repeated="3"><table:table-cell/></table:table-row>'
    margin, covered = '<table:table-cell table:number-columns-repeated="2"/>', "<table:covered-table-cell/>"
    tall = ods_cell(20, 'table:number-rows-spanned="2"')
    rows = gap + ods_row(margin, tall, 4) + ods_row(margin, covered, 5) + ods_row(margin, 30, 8)
    reading = read_file(write_ods(tmp_path / "book.ods", data=rows))
    assert list(values_of(reading).values()) == [[20, 20, 30], [4, 5, 8]]


def test_a_far_cell_of_an_ods_file_is_refused_for_its_place(tmp_path):
    gap = '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>'
    far = ods_row('<table:table-cell table:number-columns-repeated="80"/>', 1)
    table = ods_row(1, 2) + ods_row(3, 5)
    with pytest.raises(InputError, match="stray cell"):
        read_file(write_ods(tmp_path / "book.ods", data=table + gap + far))
    assert read_file(write_ods(tmp_path / "book.ods", data=table + gap)).table.row_count == 2


def test_a_far_cell_is_refused_though_the_sheet_does_not_declare_it(workbook, tmp_path):
    path = workbook(data=[[1, 2], [3, 5], [7]])
    with zipfile.ZipFile(path) as honest, zipfile.ZipFile(tmp_path / "far.xlsx", "w") as false:
        for name in honest.namelist():
            false.writestr(name, honest.read(name).replace(b'<c r="A3"', b'<c r="XFD1000000"'))
    with pytest.raises(InputError, match="stray cell"):
        read_file(tmp_path / "far.xlsx")


@pytest.mark.parametrize("from_1904", [False, True])
@pytest.mark.parametrize(
    ("style", "hours"), [("h:mm", [0.25, 12, 23]), ("h:mm", [23, 24, 25.5]), ("[h]:mm", [-1.5, 0, 1500])]
)
def test_times_and_dates_in_either_system(tmp_path, from_1904, style, hours):
    days = [date(1999, 12, 31), date(2024, 2, 29), date(2024, 3, 5)]
    with xlsxwriter.Workbook(tmp_path / "book.xlsx", {"date_1904": from_1904}) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["t", *(h / 24 for h in hours)], book.add_format({"num_format": style}))
        sheet.write_column(0, 1, ["day", *days], book.add_format({"num_format": "d/m/yy"}))
    assert values_of(read_file(tmp_path / "book.xlsx")) == {
        "t": [hour * 60 for hour in hours],
        "day": [(day - date(1970, 1, 1)).days for day in days],
    }


def test_times_of_an_ods_file(tmp_path):
    times = ["PT00H05M00S", "PT12H00M00S", "PT25H30M00S", "-PT01H30M00S"]
    cells = [f'<table:table-cell office:value-type="time" office:time-value="{time}"/>' for time in times]
    path = write_ods(tmp_path / "book.ods", data="".join(ods_row(cell, 1.5) for cell in cells))
    assert read_file(path).table.columns[0].values.tolist() == [5, 720, 1530, -90]


@pytest.mark.parametrize("code_page", [936, 950, 932, 1252, 949, 65001])
def test_chinese_names_of_an_xls_file_under_any_code_page(read, code_page):
    book, saved = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("房价")
    for row, cells in enumerate([("面积", "price"), (62, 183), (75, 231)]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(saved)
    record = b"\x42\0\2\0"
    reading = read(saved.getvalue().replace(record + b"\xb0\4", record + code_page.to_bytes(2, "little")))
    assert (reading.detected.sheet, reading.table.names) == ("房价", ["面积", "price"])


def test_a_long_sheet_comes_back_whole(workbook):
    rows = [
        [row, "缺考" if row == 20_001 else row / 8, "a long remark " * 9 + f"on flat {row}"]
        for row in range(25_000)
    ]
    x, y, remark = read_file(workbook(data=[["x", "y", "remark"], *rows])).table.columns
    assert_array_equal(x.values, range(25_000))
    assert_array_equal(y.values, [float("nan") if row == 20_001 else row / 8 for row in range(25_000)])
    assert [remark.text(row) for row in (0, 9_999, 24_999)] == [rows[row][2] for row in (0, 9_999, 24_999)]


def test_a_text_that_many_cells_share_counts_for_each(workbook, monkeypatch):
    path = workbook(data=[[row, "long" * 5000] for row in range(100)])
    monkeypatch.setattr(limits, "TEXT_BYTES", limits.MEGABYTE)
    with pytest.raises(InputError, match="more text than the limit"):
        read_file(path)
