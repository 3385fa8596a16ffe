"""Finding the table among whatever else a file holds: in text and in a sheet alike."""

import csv
import io

import pytest
import xlsxwriter

from engine.core import InputError
from engine.data import limits
from engine.data.options import suggests_transposing
from engine.data.ranges import CellRange
from engine.data.read import delimited

X, Y = [1.5, 2, 3.5, 4, 5.5, 7], [4.25, 5, 8, 9.5, 12, 15.5]
LINES = [f"{x},{y}\n" for x, y in zip(X, Y, strict=True)]
ROWS, FIRST, LAST = "".join(LINES), "".join(LINES[:3]), "".join(LINES[3:])
TABLE = "x,y\n" + ROWS
OTHER = "60,180\n75,230\n90,260\n96,300\n"


def as_workbook(rows):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
    return content.getvalue()


@pytest.fixture(params=["typed", "saved by a spreadsheet", "workbook"])
def read_cells(request, read):
    """Read comma-separated cells as they stand, with every line made equally long, or from a workbook."""

    def read_in_form(text, **options):
        rows = list(csv.reader(io.StringIO(text)))
        if request.param == "workbook":
            return read(as_workbook(rows), **options)
        if request.param == "saved by a spreadsheet":
            width, saved = max(map(len, rows)), io.StringIO()
            csv.writer(saved).writerows(row + [""] * (width - len(row)) for row in rows)
            text = saved.getvalue()
        return read(text, **options)

    return read_in_form


def pairs(table, x="x", y="y"):
    return [list(table.column(name).values) for name in (x, y)]


def said(table):
    return " ".join(map(str, table.notes))


def labelled(labels):
    return "".join(f"{label},{line}" for label, line in zip(labels, LINES, strict=True))


def beside(left, *right):
    lines = left.splitlines()
    lines += [","] * (len(right) - len(lines))
    return "".join(
        f"{line},,{right[at]}\n" if at < len(right) else f"{line}\n" for at, line in enumerate(lines)
    )


BELOW = {
    "a second table": TABLE + "\narea,price\n" + OTHER,
    "one with a title": TABLE + "\n\nPart 2\narea,price\n" + OTHER,
    "one with a title set off": TABLE + "\nPart 2\n\narea,price\nm2,EUR\n" + OTHER,
    "one with the same units": "x,y\ncm,kg\n" + ROWS + "\na,b\ncm,kg\n" + ROWS,
    "one that shares a name": TABLE + "\nx,z\n" + ROWS,
    "a wider one": TABLE + "\na,b,c,d\n" + "1,2,3,5\n" * 4,
    "a wider and longer one": TABLE + "\na,b,c,d\n" + "1,2,3,5\n" * 40,
    "a far longer one": TABLE + "\na,b\n" + OTHER * 100,
    "one with labels": TABLE + "\ncity,price\nBonn,3\nUlm,4\nKiel,5\n",
    "one further right": TABLE + "\n,,,a,b\n,,,1,2\n,,,3,4\n,,,5,7\n",
    "scratch numbers": TABLE + "\n\n\n" + OTHER,
    "scratch numbers under two blank rows": TABLE + "\n\n" + OTHER * 3,
    "a few under one blank row": TABLE + "\n60,12\n75,5\n",
    "a few of the same size": TABLE + "\n\n\n3,12\n6,5\n",
    "many under one blank row": TABLE + "\n" + "60,12\n75,5\n" * 4,
    "another line among the same values": TABLE + "\n\n1,30\n2,25\n3,19\n4,14\n5,8\n6,2\n",
    "another line over the same x": TABLE + "\n\n" + "".join(f"{x},{40 - x}\n" for x in X),
    "another line under the same names": TABLE + "\nSpring 2\nx,y\n" + "".join(f"{x},{9 * x}\n" for x in X),
    "the sums": TABLE + "\n23.5,54.25\n",
    "the means and deviations": TABLE + "\n3.917,9.04\n2.08,4.27\n",
    "the slope and the intercept": TABLE + "\n2.05,1.03\n",
    "a block of LINEST": TABLE + "\n2.0451,1.0317\n0.04,0.18\n0.998,0.19\n2500,4\n91,0.15\n",
    "a title without names": TABLE + "\nPart 2\n" + OTHER * 2,
    "wider scratch numbers": TABLE + "\n\n60,1,2,3,4\n75,5,6,7,8\n90,1,2,3,4\n96,5,6,7,8\n",
    "results": TABLE + "\nslope,2.01\nintercept,1.1\n",
    "several lots of scratch": TABLE + "\nslope,2.01\n\n\n60,12\n\n,5\n",
    "a table, then the first again": TABLE + "\na,b\n" + OTHER + "\n" + TABLE,
    "under double spacing": "x,y\n\n" + "\n".join(LINES) + "\n\n\narea,price\n\n" + OTHER,
    "under groups": "x,y\n" + FIRST + "\n" + LAST + "\narea,price\n" + OTHER,
    "a mean without its label": "n,x,y\n" + labelled("abcdef") + "\n,3.9,9\n",
    "one right below, off the line": TABLE + "area,price\n" + OTHER,
    "one right below that shares a name": TABLE + "x,z\n" + ROWS,
    "one right below, with units": TABLE + "U/V,I/mA\n" + ROWS,
    "one right below, with a title and the same names": TABLE
    + "Spring 2\nx,y\n"
    + "".join(f"{x},{9 * x}\n" for x in X),
    "a rounded block of LINEST": TABLE + "\n2,1.1\n0.04,0.18\n0.998,0.19\n2500,4\n91,0.15\n",
    "forecasts on the line": TABLE + "\n预测\n6,13.3\n3,7.2\n",
    "deviations from the means": TABLE
    + "\n"
    + "".join(f"{x - 3.917},{y - 9.042}\n" for x, y in zip(X, Y, strict=True)),
    "the same in other units": TABLE
    + "\n"
    + "".join(f"{x / 2},{y / 2}\n" for x, y in zip(X, Y, strict=True)),
    "a narrower table": "n,x,y\n" + labelled("abcdef") + "\narea,price\n" + OTHER,
}


@pytest.mark.parametrize("text", BELOW.values(), ids=BELOW)
def test_what_stands_below_is_left_out_and_named(read_cells, text):
    table = read_cells(text).table
    assert (pairs(table), table.names[-1], table.malformed) == ([X, Y], "y", 0)
    assert "left out" in said(table)


WHOLE = {
    "one blank row": "x,y\n" + FIRST + "\n" + LAST,
    "three blank rows": "x,y\n" + FIRST + "\n\n\n" + LAST,
    "before the last row": "x,y\n" + "".join(LINES[:5]) + "\n\n\n" + LINES[5],
    "after every row": "x,y\n\n" + "\n".join(LINES),
    "two after every row": "x,y\n\n\n" + "\n\n".join(LINES),
    "the names again": "x,y\n" + FIRST + "\n" + "x,y\n" + LAST,
    "the names again after two rows": "x,y\n" + "".join(LINES[:2]) + "\nx,y\n" + "".join(LINES[2:]),
    "the names again without a gap": "x,y\n" + FIRST + "x,y\n" + LAST,
    "the names in capitals": "x,y\n" + FIRST + "\n\nX,Y\n" + LAST,
    "names and units again": "x,y\ncm,kg\n" + FIRST + "\nx,y\ncm,kg\n" + LAST,
    "the group's name in the corner": "One,x,y\n" + labelled("abcdef").replace("d,", "\nTwo,x,y\nd,"),
    "labelled groups": "n,x,y\n" + labelled("aaabbb").replace("b,", "\n\nb,", 1),
    "a label for each group": "n,x,y\n" + labelled(["a", "", "", "\nb", "", ""]),
    "a list of instruments": "tool,range,step\nruler,100,0.1\nscales,500,0.01\ngauge,25,0.001\n\n" + TABLE,
    "rows that say what they hold": "名称,x,y\n频率,年,年\n单位,元,元\n指标ID,M01,M02\n来源,局,局\n"
    + labelled("123456"),
    "means with a bar": "n,x,y\n" + labelled("123456") + "x̄,3.917,9.042\nLxx,21.7,44.4\n",
    "a preface": "mass,2\nlength,3\ng,9.8\n\n" + TABLE,
    "a named preface": "what,value\nmass,2\nlength,3\ng,9.8\n\n" + TABLE,
    "scratch numbers above": "60,12\n75,5\n88,3\n\n" + TABLE,
}


@pytest.mark.parametrize("text", WHOLE.values(), ids=WHOLE)
def test_blank_rows_alone_do_not_end_a_table(read_cells, text):
    table = read_cells(text).table
    assert pairs(table) == [X, Y]
    assert "left out" not in said(table)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("x,y\n1,2\n2,4\n3,5\n\n101,200\n102,205\n103,207\n", 6),
        ("x,y\n1,2\n2,4\n3,5\n\n\n11,20\n12,25\n13,27\n\n\n21,40\n22,45\n23,47\n", 9),
        (TABLE + "\n\n\n100,207\n120,248\n", 8),
        (TABLE + "\n\n8,9\n9,2\n", 8),
        ("city,y\nUlm,1\nUlm,2\nUlm,4\n\n\nBeijing,900\nBeijing,950\n", 5),
        ("n,x,y\na,1,2\nb,2,4\nc,3,5\n\nd,absent,absent\ne,4,7\nf,5,9\n", 6),
        ("n,y\na,1\n\nb,2\n\nc,4\n\nd,absent\n\ne,7\n", 5),
        ("x,y\n1,2\n2,4\n3,5\n\nGroup B\n4,7\n5,9\n", 6),
        ("x,y,z\n1,2,3\n2,4,1\n3,5,2\n\n4,7,\n5,9,\n\n6,11,4\n", 6),
        ("day,y\n2024-01-01,1\n2024-01-02,2\n2024-01-03,4\n2024-01-04,3\n\n\n\n2024-02-01,90\n", 5),
    ],
)
def test_groups_may_differ(read_cells, text, count):
    assert read_cells(text).table.row_count == count


def test_rows_that_only_stand_apart_are_kept_and_pointed_out(read_cells):
    table = read_cells("x,y\n5,2\n1,9\n7,8\n2,1\n9,4\n4,7\n\n\n\n3,3\n").table
    assert table.row_count == 7
    assert "line 11 on stand apart" in said(table)


@pytest.mark.parametrize("second", ["a,b\n" + OTHER, "a,b,c\n1,2,3\n4,5,6\n", "\n\n9000,1\n9500,2\n"])
def test_the_end_is_found_at_any_depth(read_cells, monkeypatch, second):
    monkeypatch.setattr(delimited, "BLOCK_LENGTH", 1000)
    reading = read_cells("x,y\n" + (ROWS + "\n") * 100 + second)
    assert (pairs(reading.table), reading.table.malformed) == ([X * 100, Y * 100], 0)
    assert str(reading.extent) == "A1:B700"


BESIDE = {
    "results": beside(TABLE, "slope,2.01", "intercept,1.1"),
    "results lower down": beside(TABLE, "", "", "slope,2.01", "intercept,1.1"),
    "numbers": beside(TABLE, "", "60,12", "75,5"),
    "a shorter table": beside(TABLE, "area,price", *OTHER.split()),
    "a longer table": beside(TABLE, "area,price", *OTHER.split() * 4),
    "the same names": beside(TABLE, "x,y", *(OTHER.split() * 2)[:6]),
    "on the left": "mass,2,,x,y\ng,9.8,," + LINES[0] + "".join(f",,,{line}" for line in LINES[1:]),
}


@pytest.mark.parametrize("text", BESIDE.values(), ids=BESIDE)
def test_what_stands_beside_is_left_out(read_cells, text):
    table = read_cells(text).table
    assert (table.names, pairs(table), table.malformed) == (["x", "y"], [X, Y], 0)
    assert "beside" in said(table)


@pytest.mark.parametrize(
    ("right", "names"),
    [
        (["a,b", *(OTHER.split() * 2)[:6]], ["a", "b"]),
        (["bonus", "", "3"], ["bonus"]),
        (["a,b", "1,2", "", "", "", "3,4"], ["a", "b"]),
    ],
)
def test_a_blank_column_may_only_space_a_table_out(read_cells, right, names):
    text = "".join(
        line + "," * (2 + len(names) - line.count(",")) + "\n" for line in beside(TABLE, *right).splitlines()
    )
    assert read_cells(text).table.names == ["x", "y", *names]


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("x,y\ncontinuous,continuous\n,class", ["x", "y"]),
        ("x,y\nc,d\n,", ["x", "y"]),
        ("x,y\nfloat,int", ["x", "y"]),
        ('Q1,Q2\nHow long?,Your mark\n"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"', ["Q1", "Q2"]),
        ("Q1,Q2\nHours of study,Your mark", ["Q1", "Q2"]),
        ("hours,mark\nHow long do you study?,What did you get?", ["hours", "mark"]),
        ("How long?,Your mark?\nResponse,Response", ["How long?", "Your mark?"]),
        ("x,y\ncm,kg\nAvg,Avg", ["x", "y"]),
        ("Name,Li Na\nhours of study,mark", ["hours of study", "mark"]),
        ("Input,Output\nx1,x2", ["x1", "x2"]),
    ],
)
def test_rows_that_describe_the_names_are_neither_names_nor_data(read_cells, header, names):
    table = read_cells(f"{header}\n{ROWS}").table
    assert (table.names, pairs(table, *names)) == (names, [X, Y])


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("n,Before,,After,\n,x,y,x,y", ["n", "Before x", "Before y", "After x", "After y"]),
        ("n,Before,,After,\nn,a,b,c,d", ["n", "a", "b", "c", "d"]),
        (
            "地区,2019,,2020,\n,收入,支出,收入,支出",
            ["地区", "2019 收入", "2019 支出", "2020 收入", "2020 支出"],
        ),
        ("n,Trial,,,\n,1,2,3,4", ["n", "Trial 1", "Trial 2", "Trial 3", "Trial 4"]),
        ("n,0,1,2,3", ["n", "0", "1", "2", "3"]),
        ("n,400,450,500,550", ["n", "400", "450", "500", "550"]),
        ("n,2023,2022,2021,2020", ["n", "2023", "2022", "2021", "2020"]),
    ],
)
def test_headers_of_groups_and_numbers(read_cells, header, names):
    table = read_cells(f"{header}\na,12.5,31,18,22\nb,14,30.5,11,27\nc,19,35,16.5,21\nd,9,20,13,2\n").table
    assert (table.names, table.row_count) == (names, 4)


def test_a_word_over_dates_makes_a_row_of_numbers_the_names(read_cells):
    rows = "".join(f"2024-03-0{day},{day}.5,7,{9 - day}\n" for day in range(1, 6))
    assert read_cells("day,600519,2594,300750\n" + rows).table.names == ["day", "600519", "2594", "300750"]


@pytest.mark.parametrize("first", ["1,2,3", "a,1,2,3", "a,10,20,30", "1,2,3,4"])
def test_a_first_row_that_happens_to_count_is_data(read_cells, first):
    rest = ["4,5,7", "8,19,9", "12,3,25"]
    lead = "b," if "a" in first else "6," * (first.count(",") - 2)
    assert read_cells("\n".join([first, *(lead + row for row in rest)])).table.row_count == 4


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_a_short_header_names_the_first_columns(read, separator):
    table = read(("x,y\n" + ROWS.replace("\n", ",7\n")).replace(",", separator)).table
    assert (table.names, pairs(table)) == (["x", "y", "C"], [X, Y])


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("#           mean   days of\n#           level  the month", ["A", "B", "level", "the month"]),
        ("# year month level days", ["year", "month", "level", "days"]),
        ("# columns: year month level days", ["year", "month", "level", "days"]),
        ("# read every spring", ["A", "B", "C", "D"]),
        ("#level and days", ["A", "B", "C", "D"]),
        ("       m    level  days", ["A", "m", "level", "days"]),
    ],
)
def test_names_among_spaces_stand_over_their_own_columns(read, header, names):
    table = read(f"{header}\n2001   1    4.25   15\n2001   7    5.5    3\n2002   1    7.75   28\n").table
    assert (table.names, table.row_count) == (names, 3)


def test_a_short_header_over_labels_or_counts_is_not_shifted(read):
    assert read("name,x\nAnn,1.5,7\nBo,2,9\n").table.names == ["name", "x", "C"]
    assert read("x,y\n1,1.5,7\n2,2,9\n").table.names == ["x", "y", "C"]


def test_two_years_under_names_are_data(read_cells):
    assert read_cells("area,year\n1950,2005\n850,1899\n800,1850\n").table.row_count == 3


def test_r_quotes_its_row_names(read):
    assert pairs(read('"x" "y"\n"7" 1.5 20\n"3" 2.5 41\n"12" 4 59\n').table) == [[1.5, 2.5, 4], [20, 41, 59]]


@pytest.mark.parametrize("line", ['"{}"\n', '"{}";;\r\n', '"{},""a, b"""\n'])
@pytest.mark.parametrize("separator", [",", "\t"])
def test_lines_quoted_whole(read, line, separator):
    text = "".join(line.format(cells) for cells in TABLE.splitlines()).replace(",", separator)
    assert pairs(read(text).table) == [X, Y]


def test_only_the_lines_with_quotation_marks_may_be_quoted_whole(read):
    text = 'n,x,y\n"""Li, Na"",1,2"\nBo,2,5\n"""Wu, Di"",3,7"\n'
    assert pairs(read(text).table) == [[1, 2, 3], [2, 5, 7]]


def test_a_sheet_may_hold_each_line_in_one_cell(read):
    assert pairs(read(as_workbook([[line] for line in TABLE.splitlines()])).table) == [X, Y]


def test_a_quoted_column_of_decimal_commas_is_not_split(read):
    assert list(read('"x"\n"1,5"\n"2,5"\n', for_prediction=True).table.columns[0].values) == [1.5, 2.5]


@pytest.mark.parametrize("cell", ["a" * 131_073, '"' + "a, " * 600_000 + '"', "7" * 200_000], ids=len)
def test_a_very_long_cell_is_read(read, cell):
    assert pairs(read(f"x,y,note\n1,2,{cell}\n2,5,b\n3,7\n").table) == [[1, 2, 3], [2, 5, 7]]


def test_malformed_lines_are_counted_and_know_their_line(read):
    reading = read('x,y,n\n1,2,"a\nb"\n3,1,200,c\n2,5,d\n4,4,d,d\n3,7,e\n4,9,f\n5,9,g\n')
    assert (reading.table.malformed, str(reading.extent)) == (2, "A1:C9")
    assert str(read('x,y,n\n1,2,"a\nb"\n2,5,d\n').extent) == "A1:C4"


@pytest.mark.parametrize("text", [*BELOW.values(), "n,x,y\n" + labelled("abcdef") + ",23.5,54.25\n"])
def test_a_verbatim_reading_has_the_same_rows(read_cells, text):
    rows = [read_cells(text, verbatim=on, for_prediction=True).table.row_count for on in (True, False)]
    assert rows[0] == rows[1] >= len(X)


@pytest.mark.parametrize("later", ["A5,7.5\nA6,8\n", "7,600\n8,900\n"])
def test_no_row_to_predict_for_is_taken_for_scratch(read_cells, later):
    text = "id,x\n" + "".join(f"{number},{x}\n" for number, x in enumerate(X, 1)) + "\n\n" + later
    assert read_cells(text, for_prediction=True).table.row_count == len(X) + 2


def test_later_rows_that_only_lack_a_column_are_kept(read_cells):
    text = (
        "x,y,age\n"
        + "".join(f"{line.strip()},{n % 4}\n" for n, line in enumerate(LINES))
        + "\n\n3,7,\n6,13,\n"
    )
    assert read_cells(text).table.row_count == len(X) + 2


def test_columns_past_a_blank_one_may_lack_their_last_cells(read_cells):
    rows = [f"{n * n},{n + 7},,{3 * n if n < 25 else ''},{n % 7 if n < 25 else ''}\n" for n in range(30)]
    assert read_cells("a,b,,c,d\n" + "".join(rows)).table.names == ["a", "b", "c", "d"]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("B3:F20", CellRange(3, 2, 20, 6)),
        (" $b$3 ： aa ", CellRange(3, 2, None, 27)),
        ("B3:", CellRange(3, 2)),
        ("B3", CellRange(3, 2)),
        ("B:F", CellRange(1, 2, None, 6)),
        ("3:20", CellRange(3, 1, 20)),
    ],
)
def test_ranges_are_written_as_in_a_spreadsheet(text, cells):
    assert CellRange.parse(text) == cells == CellRange.parse(str(cells))


@pytest.mark.parametrize("text", ["", ":", "F3:B20", "B20:F3", "B0", "3B", "B3:F20:G", "B3-F20"])
def test_a_bad_range_is_refused(text):
    with pytest.raises(InputError, match="not a range"):
        CellRange.parse(text)


CROWDED = "Lab 3\nn,a,b,c\n1,x,y,2\n" + "".join(f"9,{line.strip()},9\n" for line in LINES)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        (CROWDED, "B3:C"),
        (CROWDED + "9,60,180,9\n", "B3:C9"),
        (CROWDED + "9,60,180,9\n", "3:9"),
        ("a,b\n" + OTHER * 100 + "\n" + TABLE, "A403:"),
        ("a,b\n" + OTHER + "\n" + TABLE, "A7:Z999"),
        (TABLE + '"never closed\n', "A1:B7"),
    ],
    ids=range(6),
)
def test_a_range_is_all_that_is_read(read_cells, text, cells):
    table = read_cells(
        text, cell_range=CellRange.parse(cells), header_row=3 if cells == "3:9" else None
    ).table
    assert pairs(table) == [X, Y]


def test_a_range_overrules_the_end_that_was_found(read_cells):
    assert read_cells(BELOW["scratch numbers"], cell_range=CellRange()).table.row_count == 10


@pytest.mark.parametrize("cells", ["H1:K9", "A50:"])
def test_an_empty_range_is_the_stated_cause(read_cells, cells):
    with pytest.raises(InputError, match="no data in the range"):
        read_cells(TABLE, cell_range=CellRange.parse(cells))


ACROSS = f"x,{','.join(map(str, X))}\ny,{','.join(map(str, Y))}\n"
YEARBOOK = (
    "数据库：年度数据\n时间：最近5年\n指标,2024年,2023年,2022年,2021年,2020年\n"
    "收入(元),,39218,36883,35128,32189\n其中：,,,,,\n支出(元),,26796,24538,24100,21210\n"
    "注：1.普查年份为2010,2020,未扣除价格因素。\n数据来源：国家统计局\n"
)
SIDEWAYS = {
    "textbook": ACROSS,
    "with a title and a source": "Table 2\n\n" + ACROSS + "\nSource,our survey\n",
    "with labels": "pupil,a,b,c,d,e,f\n" + ACROSS,
    "double spaced": ACROSS.replace("\n", "\n\n"),
    "set in": "\n" + "".join(f",{line}\n" for line in ACROSS.splitlines()),
    "in two strips": "x,1.5,2,3.5,4\ny,4.25,5,8,9.5\n\nx,5.5,7\ny,12,15.5\n",
}


@pytest.mark.parametrize("text", SIDEWAYS.values(), ids=SIDEWAYS)
def test_a_sideways_table_is_recognised_and_turned(read_cells, text):
    assert suggests_transposing(*read_cells(text).table.notes)
    table = read_cells(text, transpose=True).table
    assert (pairs(table), table.names[-1], table.notes) == ([X, Y], "y", ())


def test_a_table_under_a_sideways_one_is_left_out_and_named(read_cells):
    table = read_cells(ACROSS + "\nx,1,2,3\nz,4,5,7\n", transpose=True).table
    assert (table.names, pairs(table)) == (["x", "y"], [X, Y])
    assert "Line 4" in said(table)


def test_a_yearbook_is_turned_into_a_row_for_each_year(read_cells):
    assert "transpose" in said(read_cells(YEARBOOK).table)
    reading = read_cells(YEARBOOK, transpose=True)
    years, income, _ = reading.table.columns
    assert (reading.table.names, str(reading.extent)) == (["指标", "收入(元)", "支出(元)"], "A3:F6")
    assert (list(years.values), income.values[1]) == ([2024, 2023, 2022, 2021, 2020], 39218)


def test_a_sideways_table_that_cannot_be_fitted_says_so_too(read_cells):
    with pytest.raises(InputError) as refusal:
        read_cells("指标,2023年,2022年,2021年\n收入,5,4,2\n")
    assert suggests_transposing(refusal.value.note)


@pytest.mark.parametrize("text", [TABLE, "n,x,y\n" + labelled("abcdef"), "n,a,b,c\nx,1,2,4\ny,3,1,9\n"])
def test_an_upright_table_is_not_called_sideways(read_cells, text):
    assert not suggests_transposing(*read_cells(text).table.notes)


def test_a_range_is_chosen_before_turning(read_cells):
    text = "junk,1\n" + "".join(f"7,{line},99\n" for line in ACROSS.splitlines()) + "8,z,1,2,3,4,5,6,7\n"
    table = read_cells(text, transpose=True, cell_range=CellRange.parse("B2:H3")).table
    assert (table.names, pairs(table)) == (["x", "y"], [X, Y])


def test_turning_keeps_decimal_commas_and_every_digit(read):
    assert pairs(read("x;1,5;2;3\ny;4;5,25;1.000,5\n", transpose=True).table) == [
        [1.5, 2, 3],
        [4, 5.25, 1000.5],
    ]
    numbers = [1.234, 1 / 3, 4e-22]
    table = read(as_workbook([["x", *numbers], ["y", 1, 2, 4]]), transpose=True).table
    assert list(table.column("x").values) == numbers


def test_a_long_sideways_table_is_turned_and_a_long_upright_one_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "COLUMNS", 5)
    with pytest.raises(InputError, match="transpose"):
        read(ACROSS)
    assert pairs(read(ACROSS, transpose=True).table) == [X, Y]
    with pytest.raises(InputError, match="too many rows"):
        read(TABLE, transpose=True)


@pytest.mark.parametrize("excuses", ["absent,ill", "缺考,请假", "absent,absent"])
def test_a_row_of_excuses_ends_no_table(read_cells, excuses):
    table = read_cells(f"x,y\n{FIRST}{excuses}\n{LAST}").table
    assert table.row_count == 7
    assert [values[:3] + values[4:] for values in pairs(table)] == [X, Y]


def test_last_rows_that_only_lack_their_numbers_are_no_remarks(read_cells):
    rows = "".join(f"Ulm{n},town,U{n},{n},{n * n},{n + 7},{9 - n}\n" for n in range(6))
    table = read_cells(f"name,kind,code,a,b,c,d\n{rows}Kiel,port,KI,,,,\nSource: a survey\n").table
    assert list(table.column("name").labels)[:1] == ["Kiel"]
    assert table.row_count == 7


def test_years_of_the_nineteenth_century_are_names(read_cells):
    assert read_cells("1850,1860,1880\n0.3,0.6,0.5\n0.2,0.1,0.4\n").table.names == ["1850", "1860", "1880"]


def test_fortran_numbers_that_touch_are_parted(read):
    table = read(" 1.5D+00-2.5D-01\n-2.0D+00 3.0D+00\n-3.0D+00-4.0E+01\n").table
    assert pairs(table, "A", "B") == [[1.5, -2, -3], [-0.25, 3, -40]]


def test_a_second_series_between_the_first_settings_is_kept(read_cells):
    second = "1.7,4.4\n2.2,5.7\n3.7,8.9\n4.2,9.3\n5.7,12.9\n7.2,15.4\n"
    assert read_cells(f"{TABLE}\n{second}").table.row_count == 12


def test_years_are_names_over_values_that_look_like_years(read_cells):
    text = "地区,2021,2022\n京,1000,1065\n津,2000,2025\n冀,3000,3105\n晋,4000,3980\n"
    assert read_cells(text).table.names == ["地区", "2021", "2022"]


@pytest.mark.parametrize(("first", "count"), [([89, 120, 76, 143, 98], 5), ([20, 40, 60, 80, 99], 6)])
def test_0_and_1_are_the_names_of_pandas_unless_they_begin_a_series(read_cells, first, count):
    assert read_cells("0,1\n" + "".join(f"{x},{3 * x}\n" for x in first)).table.row_count == count


@pytest.mark.parametrize("title", ["Pendulum data", "Hooke's law", "实验三 张伟"])
def test_a_title_with_a_word_for_each_column_gives_no_names(read, title):
    assert read(f"# {title}\n" + ROWS.replace(",", " ")).table.names == ["A", "B"]


def test_a_second_sideways_table_over_the_same_settings_is_left_out(read_cells):
    table = read_cells("x,1,2,3,4\ny,2,4,7,8\n\nx,1,2,3,4\ny,5,9,16,21\n", transpose=True).table
    assert (pairs(table), "left out" in said(table)) == ([[1, 2, 3, 4], [2, 4, 7, 8]], True)


def test_lines_with_spaces_in_one_column_of_a_sheet_are_split(read):
    assert pairs(read(as_workbook([[line] for line in TABLE.replace(",", " ").splitlines()])).table) == [X, Y]


def test_the_sheet_of_excels_own_regression_is_passed_over(read):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        output, data = book.add_worksheet(), book.add_worksheet()
        for place, row in enumerate(
            [["SUMMARY OUTPUT"], ["", "df", "SS"], ["a", 1, 9], ["b", 6, 2], ["c", 7, 11]]
        ):
            output.write_row(place, 0, row)
        data.write_column("A1", ["x", *X])
        data.write_column("B1", ["y", *Y])
    assert pairs(read(content.getvalue()).table) == [X, Y]


def test_a_row_under_a_gap_may_fill_only_a_far_column(read_cells):
    names, *rows = (
        ",".join(f"c{place}" if not row else str(row * place + row % 3) for place in range(60))
        for row in range(8)
    )
    table = read_cells("\n".join([names, *rows[:-1], "", "," * 59 + "5", rows[-1]])).table
    assert list(table.column("c1").values[:6]) == [2, 4, 3, 5, 7, 6]
