"""However a table is laid out in its file, the same rows come back."""

import pytest
from numpy.testing import assert_array_equal

from engine.core import InputError
from engine.data.read import delimited
from engine.data.read.reader import read_text

ROWS = "1.5,20\n2.5,41\n4,59\n"
X, Y = [1.5, 2.5, 4], [20, 41, 59]
NAN = float("nan")

NAMED = {
    "clean": "x,y\n" + ROWS,
    "no final line break": "x,y\n" + ROWS.strip(),
    "old Mac line ends": ("x,y\n" + ROWS).replace("\n", "\r"),
    "mixed line ends": "x,y\r\n1.5,20\n2.5,41\r4,59\r\n",
    "semicolons and decimal commas": "x;y\n1,5;20\n2,5;41\n4;59\n",
    "quoted decimal commas": 'x,y\n"1,5",20\n"2,5",41\n4,59\n',
    "spaces and decimal commas": "x y\n1,5 20\n2,5 41\n4 59\n",
    "aligned with spaces and tabs": "  x    y\n 1.5 \t 20 \n 2.5   41\n\n   4\t59\n",
    "ideographic spaces": "x　y\n1.5　20\n2.5　41\n4　59\n",
    "full-width commas": "x，y\n1.5，20\n2.5，41\n4，59\n",
    "both kinds of comma": "x，y\n1.5,20\n2.5，41\n4,59\n",
    "full-width comma in the names only": "x，y\n" + ROWS,
    "spaces after commas": 'x, "y"\n1.5, "20"\n2.5, "41"\n4, "59"\n',
    "declared separator": "sep=;\nx;y\n1.5;20\n2.5;41\n4;59\n",
    "Markdown": "| x | y |\n|---|--:|\n| 1.5 | 20 |\n| 2.5 | 41 |\n| 4 | 59 |\n",
    "code fence": "```csv\nx,y\n" + ROWS + "```\n",
    "title": "Lab 3, second try\n\nx,y\n" + ROWS,
    "padded title": "实验数据,\n,\nx,y\n" + ROWS,
    "title with a stray quote": '"Growth" of 5" plants\nx,y\n' + ROWS,
    "comments": "# made on Monday\n# by us; twice\nx,y\n" + ROWS,
    "commented names": "# x y\n1.5 20\n2.5 41\n4 59\n",
    "remark under the names": "x,y\n# first run\n" + ROWS,
    "comment among the rows": "x,y\n1.5,20\n# second run\n2.5,41\n4,59\n",
    "export details": "Exported,2024-03-05\nRows,3\n\nx,y\n" + ROWS,
    "export details above a text column": "Rows,3\nVersion,2\n\ncity,y,x\na,20,1.5\nb,41,2.5\nc,59,4\n",
    "group names": "Input,Output\nx,y\n" + ROWS,
    "names merged over two rows": "x,Result,\n,y,z\n1.5,20,1\n2.5,41,1\n4,59,3\n",
    "units row": "x,y\ncm,kg\n" + ROWS,
    "blank rows and columns": ",,,\n,x,,y\n,1.5,,20\n,,,\n \n,2.5,,41\n,4,,59\n,,,\n",
    "trailing separator": "x,y\n1.5,20,\n2.5,41,\n4,59,\n",
    "trailing separator here and there": "x,y,\n1.5,20\n2.5,41,\n4,59\n",
    "remark beside a row": "x,y\n1.5,20\n2.5,41,check this\n4,59\n",
    "quoted line breaks": 'x,y,note\n1.5,20,"a,\nb"\n2.5,41,"say ""c"""\n4,59,d\n',
    "inch marks": 'x,y,note\n1.5,20,5" nail\n2.5,41,b\n4,59,c\n',
    "semicolons in a text": "x,y,tags\n1.5,20,a;b\n2.5,41,c;d\n4,59,e;f\n",
    "commas in a text": "name, full;x;y\nLi, Na;1.5;20\nWu, Di;2.5;41\nMa, Bo;4;59\n",
    "short rows": "x,y,note\n1.5,20\n2.5,41,late\n4,59\n",
    "short rows and no final line break": "x,y,note\n1.5,20\n2.5,41,late\n4,59",
    "row names from R": '"x" "y"\n"1" 1.5 20\n"2" 2.5 41\n"3" 4 59\n',
    "total and source": "city,x,y\na,1.5,20\nb,2.5,41\nc,4,59\nTotal,8,120\n\nSource: our survey\n",
    "total without a label": "city,x,y\na,1.5,20\nb,2.5,41\nc,4,59\n,8,120\n",
    "total in a number column": "x,y\n" + ROWS + "合计,120\n",
    "subtotal": "city,x,y\na,1.5,20\nb,2.5,41\n小计,4,61\nc,4,59\n平均值,2.67,40\n",
    "end-of-file mark": "x,y\n" + ROWS + "\x1a",
}


@pytest.mark.parametrize("text", NAMED.values(), ids=NAMED)
def test_named_columns_come_back(read, text):
    table = read(text).table
    assert_array_equal(table.column("x").values, X)
    assert_array_equal(table.column("y").values, Y)


@pytest.mark.parametrize(
    "text",
    [ROWS, "\ufeff" + ROWS, "1,5;20\n2,5;41\n4;59\n", "1,5\t20\n2,5\t41\n4\t59", "My data\n" + ROWS],
)
def test_columns_without_names_get_letters(read, text):
    reading = read(text)
    assert (reading.table.names, reading.detected.header_row) == (["A", "B"], 0)
    assert_array_equal([column.values for column in reading.table.columns], [X, Y])


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("v,v,v (2)", ["v", "v (3)", "v (2)"]),
        (",A,y", ["A (2)", "A", "y"]),
        ("2019,2020,2021", ["2019", "2020", "2021"]),
        ("x,y,2020", ["x", "y", "2020"]),
        (",0,1", ["A", "0", "1"]),
        ("1月,2月,3月", ["1月", "2月", "3月"]),
        ('" x ","two\nlines",<b>y</b>', ["x", "two lines", "<b>y</b>"]),
    ],
)
def test_names_are_distinct_and_not_taken_for_data(read, header, names):
    table = read(header + "\n1,2.5,3\n4,5.5,7\n").table
    assert (table.names, table.row_count) == (names, 2)


@pytest.mark.parametrize("first", ["oops,7", "?,?", "1.2万,3万", "n.a.,oops"])
def test_a_bad_first_row_is_not_taken_for_the_names(read, first):
    table = read(f"x,y\n{first}\n{ROWS}").table
    assert (table.names, table.row_count) == (["x", "y"], 4)


@pytest.mark.parametrize("first", ["Bonn,NA", "Bonn,", "Ulm,absent"])
def test_a_first_row_with_only_a_label_is_data(read, first):
    table = read(f"city,y\n{first}\nUlm,2\nUlm,3\n").table
    assert (table.names, table.row_count) == (["city", "y"], 3)


def test_a_row_of_missing_values_counts_and_a_blank_one_does_not(read):
    assert read("x,y\n1,2\nNA,NA\n\n3,4\n").table.row_count == 3


def test_what_was_detected_reads_the_same_when_given_back(read):
    text = "Title\n\nx;y\n(cm);(kg)\n1,5;20\n2,5;41\n".encode("utf-16")
    detected = read(text).detected
    assert (detected.separator, detected.decimal, detected.header_row) == (";", ",", 3)
    assert detected.encoding == "utf-16"
    table = read(text, **vars(detected)).table
    assert ([column.title for column in table.columns], table.row_count) == (["x (cm)", "y (kg)"], 2)


def test_a_column_is_found_in_another_letter_case_unless_two_match(read):
    table = read("AREA,t,T\n1,2,3\n4,5,7\n").table
    assert [table.column(name).name for name in ("area", "t", "T")] == ["AREA", "t", "T"]


def test_separator_and_header_row_can_be_set(read):
    assert read("1:2\n3:4\n5:7\n", separator=":", header_row=1).table.names == ["1", "2"]
    assert read("x,y\n" + ROWS, header_row=0).table.columns[0].unreadable == {0: "x"}


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1.5,20\n3,1,200\n2.5,41\n4,59\n",
        "x y\n1.5 20\n7\n2.5 41\n4 59\n",
    ],
)
def test_a_row_whose_cells_may_have_moved_is_left_out_and_named(read, text):
    table = read(text).table
    assert_array_equal(table.column("y").values, Y)
    assert "(1): 3." in str(table.notes[0])


def test_a_cut_off_last_line_is_left_out_and_named(read):
    table = read("x,y,z\n1,2,3\n4,55,6\n7,8").table
    assert table.row_count == 2
    assert "(1): 4." in str(table.notes[0])


def test_names_that_do_not_match_the_rows_are_reported(read):
    table = read("x,y\n1,5,20\n2,5,41\n4,5,59\n").table
    assert "x" not in table.names
    assert "Line 1" in str(table.notes[0])


def test_a_table_that_runs_sideways_is_pointed_out(read):
    assert "Transpose" in str(read("x,1,2,3,4\ny,2,4,5,4\n").table.notes[0])


def test_a_category_called_average_is_data(read):
    assert read("grade,y\nAverage,1\nGood,5\nAverage,2\n").table.row_count == 3


def test_a_last_row_that_may_be_a_total_is_pointed_out(read):
    table = read("x,y\n1,2\n2,4\n3,5\n4,4\n10,15\n").table
    assert table.row_count == 5
    assert "sum" in str(table.notes[0])


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        *(("面积,价格", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk")),
        ("房屋面積,價格", "big5"),
        ("Größe,Preis in €", "cp1252"),
        ("durée,température", "cp1252"),
    ],
)
def test_encodings(read, header, encoding):
    assert read(f"{header}\n{ROWS}".encode(encoding)).table.names == header.split(",")


def test_the_encoding_may_show_only_far_down(read):
    text = "city,y\n" + "none,1\n" * 60_000 + "上海市,2\n"
    assert "上海市" in read(text.encode("gbk")).table.columns[0].labels


def test_a_wrong_encoding_is_pointed_out(read):
    assert "encoding" in str(read(f"面积,y\n{ROWS}".encode("gbk"), encoding="utf-8").table.notes[0])


def test_blocks_end_between_rows_and_late_surprises_count(read, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_LENGTH", 500)
    text = "x;y;note\n" + '999;1;"a\nb"\n' * 300 + "1.234;2,5;c\n1;2;c;3\n2.345,5;NA;c\n"
    table = read(text).table
    assert_array_equal(table.column("x").values, [999] * 300 + [1234, 2345.5])
    assert_array_equal(table.column("y").values, [1] * 300 + [2.5, NAN])
    assert "603" in str(table.notes[0])


def test_pasted_cells():
    table = read_text("x\ty\r\n1,5\t20\r\n2,5\t41\r\n4\t59\r\n", "Pasted").table
    assert table.name == "Pasted"
    assert_array_equal(table.column("x").values, X)


@pytest.mark.parametrize(
    ("text", "names", "cells"),
    [
        ("x,z\n1,2\n", ["x", "z"], ["1", "2"]),
        ("floor area\n1,5\n", ["floor area"], ["1.5"]),
        ("city,kind\nBonn,flat\n", ["city", "kind"], ["Bonn", "flat"]),
        ("7\n", ["A"], ["7"]),
    ],
)
def test_rows_for_prediction_may_be_few(read, text, names, cells):
    table = read(text, for_prediction=True).table
    assert (table.names, [column.text(0) for column in table.columns]) == (names, cells)


@pytest.mark.parametrize(
    "text",
    [
        "n,x,y\n{}平均分,2.67,40\n最高分,4,59\n最低分,1.5,20\n",
        "n,x,y\n{}Mean,2.67,40\nSpread of the marks,1.26,19.5\n",
        "n,x,y\n全国,8,120\n{}",
    ],
)
def test_statistics_are_left_out_and_quoted(read, text):
    table = read(text.format("a,1.5,20\nb,2.5,41\nc,4,59\n")).table
    assert_array_equal(table.column("y").values, Y)
    assert "not read as data" in str(table.notes[0])


@pytest.mark.parametrize("label", ["Max", "Media"])
def test_a_name_like_a_statistic_does_not_end_the_table(read, label):
    assert read(f"n,y\na,1\nb,2\nc,4\n{label},4\nd,5\n").table.row_count == 5


@pytest.mark.parametrize("text", ["50 152,9\n62 190,8\n", "50,0 152,9\n62,0 190,8\n"])
def test_spaces_split_numbers_with_decimal_commas(read, text):
    assert_array_equal([column.values for column in read(text).table.columns], [[50, 62], [152.9, 190.8]])


@pytest.mark.parametrize(("gap", "names"), [("  ", ["Study hours", "Score"]), (" ", ["t (s)", "d (m)"])])
def test_names_of_two_words_among_spaces(read, gap, names):
    assert read(gap.join(names) + "\n1  52\n2  55\n").table.names == names


def test_too_many_names_are_the_stated_cause(read):
    with pytest.raises(InputError, match="3 names"):
        read("Study hours Score\n1 52\n2 55\n")


@pytest.mark.parametrize("header", ["Größe;Gewicht", "Höhe;Länge", "Área;Preço"])
def test_rows_of_digits_do_not_drown_a_short_header(read, header):
    assert read((header + "\n50;152" * 8).encode("cp1252")).table.names == header.split(";")


@pytest.mark.parametrize("label", ["Room 1", "5 Mar 2024", "TV 50 1,7"])
def test_spaces_in_labels_do_not_split(read, label):
    assert list(read(f"{label},50\n{label},62\n").table.columns[-1].values) == [50, 62]


@pytest.mark.parametrize("phone", ["138 0011 0001", "+86 138 0000"])
def test_a_column_of_spaced_numbers_does_not_make_spaces_the_separator(phone):
    table = read_text(f"area,price,phone\n57,101,{phone}\n64,104,{phone}\n71,109,{phone}\n", "t").table
    assert (table.names, table.column("price").values.tolist()) == (
        ["area", "price", "phone"],
        [101, 104, 109],
    )
