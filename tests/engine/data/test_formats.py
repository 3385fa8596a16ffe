"""Web pages and XML under the name .xls, and the files of statistics programs."""

import io
from datetime import date, datetime

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import scipy.io
import scipy.sparse
from numpy.testing import assert_equal

from engine.core import InputError
from engine.data.table import Kind

NAN = float("nan")


def cells(reading):
    """Labels as texts, and everything else as numbers."""
    table = reading.table
    return {
        column.name: [column.text(row) for row in range(table.row_count)]
        if column.kind is Kind.TEXT
        else column.values.tolist()
        for column in table.columns
    }


def days(*dates):
    return [(date.fromisoformat(day) - date(1970, 1, 1)).days for day in dates]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-8-sig", "utf-16"])
def test_a_web_page_with_spans_and_unclosed_cells(read, encoding):
    page = """
    <meta http-equiv=Content-Type content="text/html; charset=gb2312"><style>td {color: red}</style>
    <table><tr><td><table><tr><td>首页<td>帮助</table>
    <TABLE><TR><TD colspan=3>二手房成交记录
    <tr><th>城区<th>面积<th><b>总</b>价
    <tr><td rowspan="2">朝阳<td>62&nbsp;<td x:num="1830.25">1,830
    <tr><td>7.5×10<sup>1</sup><td>2310<script>var a = 1</script>
    <tr><td>海淀<br>北<td>88<td>&#50;590</TABLE></table>"""
    expected = {"城区": ["朝阳", "朝阳", "海淀 北"], "面积": [62, 75, 88], "总价": [1830.25, 2310, 2590]}
    assert cells(read(page.encode(encoding))) == expected


def test_a_page_that_is_cut_off_keeps_its_last_cell(read):
    assert cells(read("<table><tr><td>x<td>y<tr><td>1<td>2<tr><td>3<td>5")) == {"x": [1, 3], "y": [2, 5]}


def test_names_in_angle_brackets_are_no_web_page(read):
    assert read("<OPEN>,<CLOSE>\n1,2\n3,5\n").table.names == ["<OPEN>", "<CLOSE>"]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16"])
def test_an_xml_spreadsheet(read, encoding):
    def cell(value, kind="Number", more=""):
        return f'<Cell {more}><Data ss:Type="{kind}">{value}</Data><Comment><Data>9</Data></Comment></Cell>'

    def moment(day, minute):
        return cell(f"{day}T00:00:00.000", "DateTime") + cell(f"1899-12-31T00:{minute}:00.000", "DateTime")

    space = "urn:schemas-microsoft-com:office:spreadsheet"
    book = f"""
    <?xml version="1.0" encoding="{encoding}"?><Workbook xmlns="{space}" xmlns:ss="{space}">
    <Worksheet ss:Name="旧数据"><Table>{f"<Row>{cell(1)}{cell(2)}</Row>" * 9}</Table>
    <WorksheetOptions xmlns="urn:schemas-microsoft-com:office:excel"><Visible>SheetHidden</Visible></WorksheetOptions>
    </Worksheet><Worksheet ss:Name="房价"><Table>
    <Row ss:Index="3">{"".join(cell(name, "String") for name in ("面积", "总价", "日子", "时长"))}</Row>
    <Row>{cell(1.234, more='ss:MergeDown="1"')}{cell(183)}{moment("2024-03-05", "05")}</Row>
    <Row>{cell(231, more='ss:Index="2"')}{moment("2024-03-06", "10")}</Row>
    <Row>{cell(2.345, more='ss:MergeAcross="1"')}{moment("2024-03-08", "20")}</Row>
    </Table></Worksheet></Workbook>"""
    reading = read(book.encode(encoding))
    assert (reading.detected.sheet, reading.detected.header_row) == ("房价", 3)
    dates = days("2024-03-05", "2024-03-06", "2024-03-08")
    expected = {"面积": [1.234, 1.234, 2.345], "总价": [183, 231, NAN], "日子": dates, "时长": [5, 10, 20]}
    assert_equal(cells(reading), expected)


def stata(frame, **options):
    saved = io.BytesIO()
    frame.to_stata(saved, write_index=False, **options)
    return saved.getvalue()


@pytest.mark.parametrize("version", [114, 117, 118, 119])
def test_stata_with_labels_dates_and_gaps(read, version):
    moments = pd.to_datetime(["1959-10-01", "2024-01-01", "2024-04-01"])
    frame = pd.DataFrame(
        {
            "x": np.float32([4.1, NAN, 0.3]),
            "side": [1, 2, 1],
            "kids": [0, 2, 9],
            "town": ["Köln", "Zürich", "Köln"],
        }
        | dict.fromkeys(["td", "tc", "tm", "tq"], moments)
    )
    labels = {"side": {1: "north", 2: "south"}, "kids": {9: "9 or more"}}
    dated = {name: name for name in ("td", "tc", "tm", "tq")}
    content = stata(frame, version=version, value_labels=labels, convert_dates=dated)
    expected = {
        "x": [4.1, NAN, 0.3],
        "side": ["north", "south", "north"],
        "kids": [0, 2, 9],
        "town": [*frame.town],
    }
    assert_equal(
        cells(read(content)), expected | dict.fromkeys(dated, days("1959-10-01", "2024-01-01", "2024-04-01"))
    )
    assert "side" in str(read(content).table.notes[0])
    assert cells(read(content, kinds={"side": Kind.NUMBER}))["side"] == [1, 2, 1]


def test_an_old_stata_file_from_a_chinese_computer(read):
    def as_written(text):
        return text.encode("gbk").decode("latin-1")

    frame = pd.DataFrame(
        {"x": [1.5, 2], "town": [as_written("北京市"), as_written("上海市")], "side": [1, 2]}
    )
    labels = {"side": {1: as_written("朝南"), 2: as_written("朝北")}}
    content = stata(frame, version=114, value_labels=labels)
    assert cells(read(content)) == {"x": [1.5, 2], "town": ["北京市", "上海市"], "side": ["朝南", "朝北"]}


@pytest.mark.parametrize("packing", [{}, {"compress": True}, {"row_compress": True}])
def test_spss_with_labels_dates_and_declared_missing_values(read, tmp_path, packing):
    frame = pd.DataFrame(
        {
            "面积": [62.5, -99, 88],
            "side": [1, 2, 9],
            "score": [1, 2, 2],
            "day": [date(2024, 3, 5), date(2024, 3, 6), date(1950, 1, 1)],
            "seen": [datetime(1970, 1, 2, 12)] * 3,
            "took": [300, 90_000, 60],
        }
    )
    pyreadstat.write_sav(
        frame,
        tmp_path / "a.sav",
        variable_value_labels={"side": {1: "南", 2: "北", 9: "不详"}, "score": {1: "low", 2: "high"}},
        variable_measure={"side": "nominal", "score": "scale"},
        missing_ranges={"面积": [-99], "side": [9]},
        variable_format={"took": "TIME8"},
        **packing,
    )
    expected = {"面积": [62.5, NAN, 88], "side": ["南", "北", ""], "score": [1, 2, 2]}
    expected |= {
        "day": days("2024-03-05", "2024-03-06", "1950-01-01"),
        "seen": [1.5] * 3,
        "took": [5, 1500, 1],
    }
    assert_equal(cells(read((tmp_path / "a.sav").read_bytes())), expected)


def matlab(variables, **options):
    saved = io.BytesIO()
    scipy.io.savemat(saved, variables, **options)
    return saved.getvalue()


X, Y = np.array([[1.5, 7], [2, 4], [3.5, 9]]), np.array([4.1, NAN, 8])


@pytest.mark.parametrize("options", [{}, {"do_compression": True}, {"format": "4"}, {"oned_as": "column"}])
@pytest.mark.parametrize("matrix", [X, X.T, scipy.sparse.csc_array(X)])
def test_a_matrix_and_its_target_stand_side_by_side(read, matrix, options):
    reading = read(matlab({"y": Y, "X": matrix, "alpha": 0.1}, **options))
    assert reading.table.names == ["X1", "X2", "y"]
    assert_equal(list(cells(reading).values()), [*X.T.tolist(), Y.tolist()])


def test_matlab_variables_of_another_length_are_another_sheet(read):
    content = matlab({"Xtest": np.arange(9), "ytest": np.arange(9) ** 2, "X": X, "y": Y})
    assert read(content).sheets == ("X, y", "Xtest, ytest")
    assert read(content).table.row_count == 3
    assert cells(read(content, sheet="2"))["ytest"] == [number**2 for number in range(9)]


def test_matlab_structs_and_texts(read):
    flats = {"area": np.int16([62, 75, 88]), "town": np.array(["北京", "上海", "北京"], object)}
    people = np.array([(1.5,), (2,), (4,)], [("age", object)])
    variables = {"flats": flats, "people": people, "side": ["north", "east ", "north"], "wave": X * 1j}
    reading = read(matlab(variables))
    assert cells(reading) == {
        "flats.area": [62, 75, 88],
        "flats.town": ["北京", "上海", "北京"],
        "people.age": [1.5, 2, 4],
        "side": ["north", "east", "north"],
    }
    assert "wave" in str(reading.table.notes[0])


ARFF = """% Flats, and what they cost
@RELATION flats

@ATTRIBUTE 'floor area' NUMERIC % in m2
@attribute 城区{朝阳, '海淀, 北'}
@attribute sold date "dd/MM/yyyy"
@attribute remark string
@attribute price real [0, 999]
@DATA
62.5, 朝阳, 05/03/2024, 'it\\'s 5% off', 183
% sold twice
?,'海淀, 北',"06/03/2024",new,231, {2}
{2 07/03/2024, 3 old, 4 259}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk"])
def test_arff(read, encoding):
    expected = {
        "floor area": [62.5, NAN, 0],
        "城区": ["朝阳", "海淀, 北", "朝阳"],
        "sold": days("2024-03-05", "2024-03-06", "2024-03-07"),
        "remark": ["it's 5% off", "new", "old"],
        "price": [183, 231, 259],
    }
    assert_equal(cells(read(ARFF.encode(encoding))), expected)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<html><body>Please log in</body></html>", "not a table"),
        ("<Workbook><Worksheet><Table><Row>", "damaged"),
        (
            '<Workbook><Worksheet><Table><Row Index="999999999"><Cell><Data>1</Data></Cell></Row></Table></Worksheet>'
            "</Workbook>",
            "limit",
        ),
        (stata(pd.DataFrame({"x": np.arange(99.0)}))[:-99], "Stata file cannot be read"),
        (b"$FL2 cut off", "SPSS file cannot be read"),
        (matlab({"X": X})[:-9], "MATLAB file cannot be read"),
        (matlab({"cube": np.ones((2, 2, 2)), "n": 3}), "no vector or matrix"),
        (matlab({"X": scipy.sparse.csc_array((10**6, 1000))}), "limit"),
        (b"MATLAB 7.3 MAT-file, Platform: PCWIN64", "save -v7"),
        ("# Created by Octave 8.4.0\n# name: x\n", "save -v7"),
        (b"\x09\0\x04\0\x02\0\x10\0", "old kind of Excel"),
        (ARFF + "1, 2\n", "Line 14 has 2 values"),
        ("@relation a\n@attribute bag relational\n@data\n", "tables inside"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 27 else "",
)
def test_what_cannot_be_read_gets_its_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)
