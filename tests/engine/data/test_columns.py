"""Numbers, dates and labels as people write them."""

from datetime import datetime, timedelta

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from engine.core import InputError
from engine.data.table import Column, Kind
from engine.data.values.typed_value import parse_cell

NAN = float("nan")


def days(*moment):
    return (datetime(*moment) - datetime(1970, 1, 1)) / timedelta(days=1)


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["1,234.5", "2,000", "12,34,567"], [1234.5, 2000, 1234567], ""),
        (["1.234,5", "2.000", "7"], [1234.5, 2000, 7], ""),
        (["1 234,5", "2\u202f000", "3\xa0000,25"], [1234.5, 2000, 3000.25], ""),
        (["1'234.5", "2’000"], [1234.5, 2000], ""),
        (["0,125", "1,250"], [0.125, 1.25], ""),
        (["1,5E-3", "2e2", "1,2×10^3"], [0.0015, 200, 1200], ""),
        (["１２．５", "−3", "+4", ".5", "6."], [12.5, -3, 4, 0.5, 6], ""),
        (["(1,234.50)", "12-", "5"], [-1234.5, -12, 5], ""),
        (["$1,200.50", "-$3", "$-4", "($5)", "$ 6"], [1200.5, -3, -4, -5, 6], "$"),
        (["12,50 €", "€3", "(4 €)"], [12.5, 3, -4], "€"),
        (["12.5%", "40 %"], [12.5, 40], "%"),
        (["76.76平米", "80㎡", "90 m2"], [76.76, 80, 90], "平米"),
        (["335万", "420.5万"], [335, 420.5], "万"),
        (["单价39035元/平米", "单价200元/平米"], [39035, 200], "元/平米"),
        (["5 mg/100ml", "6 mg/100ml"], [5, 6], "mg/100ml"),
        (["1", "NA", "?", "-", "#N/A", "", "nan", "无", "2"], [1, *[NAN] * 7, 2], ""),
    ],
)
def test_numbers_as_typed(column_of, cells, values, unit):
    column = column_of(cells)
    assert_array_equal(column.values, values)
    assert (column.kind, column.unit, dict(column.unreadable), column.notes) == (Kind.NUMBER, unit, {}, ())


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["1.2万", "9000"], [12_000, 9000], ""),
        (["1.2万", "3万", "9000"], [12_000, 30_000, 9000], ""),
        (["1.2万元", "3万元", "9000元"], [12_000, 30_000, 9000], "元"),
        (["335万", "420万", "1.2亿"], [3.35e6, 4.2e6, 1.2e8], ""),
        (["$1.5M", "$900K", "$20"], [1.5e6, 9e5, 20], "$"),
        (["5kg", "6kg", "7"], [5, 6, 7], "kg"),
        (["1,5", "2.5"], [1.5, 2.5], ""),
    ],
)
def test_mixed_spellings_are_reconciled_with_a_note(column_of, cells, values, unit):
    column = column_of(cells)
    assert_allclose(column.values, values)
    assert column.unit == unit
    assert column.notes


def test_a_unit_in_the_name_covers_the_bare_numbers(column_of):
    assert_array_equal(column_of(["300", "335万", "280"], name="总价(万)").values, [300, 335, 280])
    assert_array_equal(column_of(["300", "335万", "280"], name="总价(万元)").values, [300, 335, 280])


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        *(("{}平米", bad) for bad in ("3室2厅", "约50平米", "50-60平米", "2亩")),
        *(("{}", bad) for bad in ("inf", "-inf", "<5", "10²", "1/2", "1,23,4", "5g", "3万5", "(4")),
        ("{}kg", "500g"),
        ("{}%", "0.5"),
        ("{}w", "9000"),
        ("${}", "€5"),
    ],
)
def test_odd_cells_are_unreadable_not_guessed(column_of, good, bad):
    column = column_of([good.format(1), bad, good.format(2), good.format(3)])
    assert_array_equal(column.values, [1, NAN, 2, 3])
    assert column.unreadable == {1: bad}


@pytest.mark.parametrize(
    ("text", "options", "value", "noted"),
    [
        ('x,y\n1,"1,234"\n2,"2,500"\n', {}, 1234, True),
        ("x;y\n1;1,234\n2;2,500\n", {}, 1.234, True),
        ("x;y\n1;1.234\n2;2.500\n", {}, 1234, True),
        ("x\ty\n1\t1.234\n2\t2.500\n", {}, 1.234, True),
        ("x;y\n1,5;1.234\n2;2.500\n", {}, 1234, True),
        ("x\ty\n1\t1,234\n2\t2,500\n", {"decimal": ","}, 1.234, False),
        ("x;y\n1;1.234\n2;2.500\n", {"decimal": ","}, 1234, False),
        ("x,y\n1,1.234\n2,2.500\n", {}, 1.234, False),
    ],
)
def test_an_ambiguous_mark_is_explained_or_set(read, text, options, value, noted):
    column = read(text, **options).table.column("y")
    assert (column.values[0], bool(column.notes)) == (value, noted)


def test_the_users_own_missing_markers(column_of):
    column = column_of(["1,5", "-200", "-200,0", "absent", "2"], missing=("-200", "absent"))
    assert_array_equal(column.values, [1.5, NAN, NAN, NAN, 2])
    assert not column.unreadable


def test_the_kind_comes_from_all_rows(column_of):
    assert column_of(["1"] * 300 + ["a", "b"] * 200).kind is Kind.TEXT
    assert column_of([""] * 300 + ["2.5", "3"]).kind is Kind.NUMBER


@pytest.mark.parametrize(
    "cells",
    [
        ["A1", "A2"],
        ["第1组", "第2组"],
        ["样本1", "样本2"],
        ["1Story"] * 9 + ["Loft", "Split"],
        ["1st", "2nd", "3rd"],
    ],
)
def test_labels_that_hold_digits_are_text(column_of, cells):
    assert column_of(cells).kind is Kind.TEXT


def test_text_becomes_positions_among_sorted_labels(column_of):
    column = column_of(["None", " Köln ", "NA", "Ko\u0308ln", "Bonn"])
    assert list(column.labels) == ["Bonn", "Köln", "None"]
    assert_array_equal(column.values, [2, 1, NAN, 1, 0])


def test_a_kind_can_be_set(column_of):
    assert list(column_of(["007", "7", "007"], kinds={"v": Kind.TEXT}).labels) == ["007", "7"]
    assert column_of(["a", "b", "3"], kinds={"2": Kind.NUMBER}).unreadable == {0: "a", 1: "b"}
    assert column_of(["45356", "45357"], kinds={"v": Kind.DATE}).text(0) == "2024-03-05"
    assert column_of(["2019", "2020"], kinds={"v": Kind.DATE}).text(0) == "2019-01-01"


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        *(
            (cell, (2024, 3, 25))
            for cell in (
                *(
                    "2024-03-25",
                    "2024/3/25",
                    "2024.3.25",
                    "2024年3月25日",
                    "25.03.2024",
                    "25/3/24",
                    "3/25/2024",
                ),
                *("25 Mar 2024", "25-Mar-24", "March 25th, 2024", "25. März 2024", "20240325", "45376"),
            )
        ),
        *((cell, (2024, 3, 1)) for cell in ("2024-03", "2024年3月", "03/2024", "Mar 2024")),
        *(
            (cell, (2024, 3, 25, 18, 30))
            for cell in ("2024-03-25 18:30", "2024-03-25T20:30:00.000+02:00", "3/25/2024 6:30:00 PM")
        ),
    ],
)
def test_dates(column_of, cell, moment):
    column = column_of([cell, cell], name="date")
    assert column.kind is Kind.DATE
    assert column.values[0] == pytest.approx(days(*moment), abs=1e-9)


def test_the_order_of_day_and_month_is_settled_explained_or_set(column_of):
    settled = column_of(["03/04/2024", "25/04/2024", "31/02/2024"])
    assert (settled.text(0), settled.unreadable, len(settled.notes)) == ("2024-04-03", {2: "31/02/2024"}, 1)
    guessed = column_of(["03/04/2024", "05/06/2024"])
    assert guessed.text(0) == "2024-03-04"
    assert "month first" in str(guessed.notes[1])
    assert column_of(["03/04/2024", "05/06/2024"], day_first=True).text(0) == "2024-04-03"


def test_days_that_follow_each_other_are_not_read_as_months_silently(column_of):
    assert "day first" in str(column_of(["01.03.2024", "02.03.2024"]).notes[1])


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        *((f"{name},a,y", True) for name in ("", "Id", "No", "序号", "student_id", "Unnamed: 0")),
        *((f"{name},a,y", False) for name in ("x", "year", "月份", "hours")),
        ("No,y", False),
    ],
)
def test_row_numbers_are_identifiers(read, header, expected):
    rows = "".join(f"\n{row}" + f",{row * row}" * header.count(",") for row in range(1, 41))
    assert read(header + rows).table.columns[0].identifier is expected


@pytest.mark.parametrize("name", ["", "No."])
def test_a_row_without_a_number_does_not_turn_row_numbers_into_a_feature(read, name):
    table = read(f"{name},x,y\n-,-,-\n1,5,2\n2,3,4\n3,8,5\n").table
    assert [column.identifier for column in table.columns] == [True, False, False]


def test_free_text_is_an_identifier_and_a_category_is_not(column_of):
    assert column_of(["Ann", "Bo", "Cy", "Di"]).identifier
    assert not column_of(["f", "m", "m", "f"]).identifier


def column(**details):
    return Column("v", np.zeros(1), **details)


@pytest.mark.parametrize(
    ("text", "target", "value"),
    [
        (" １,５ ", column(), 1.5),
        ("1.234", column(), 1.234),
        ("1.2万", column(), 12_000),
        ("1.2亿", column(unit="万"), 12_000),
        ("335", column(unit="万"), 335),
        ("80 ㎡", column(unit="平米"), 80),
        ("-$1,200.50", column(unit="$"), -1200.5),
        ("2024年3月5日", column(kind=Kind.DATE), days(2024, 3, 5)),
        ("b", column(kind=Kind.TEXT, labels=("a", "b")), 1),
    ],
)
def test_a_typed_value(text, target, value):
    assert parse_cell(text, target) == value


@pytest.mark.parametrize(
    ("text", "target"),
    [
        *((text, column(unit="kg")) for text in ("", "abc", "nan", "1e999", "1,234", "5 g", "3室2厅")),
        *((text, column(kind=Kind.DATE)) for text in ("03/04/2024", "2024-02-30", "7")),
        ("c", column(kind=Kind.TEXT, labels=("a", "b"))),
    ],
)
def test_a_typed_value_that_does_not_fit(text, target):
    with pytest.raises(InputError, match=f"“{text}”"):
        parse_cell(text, target)


@pytest.mark.parametrize(
    ("cells", "values", "unit", "noted"),
    [
        (["152万", "190万", "221万", "270"], [152, 190, 221, 270], "万", "“270”"),
        (["152", "190", "221万"], [152, 190, 221], "万", "万"),
        (["1.2万", "3万", "9000"], [12_000, 30_000, 9000], "", "“9000”"),
        (["152万", "190万", "425万元"], [152, 190, 425], "万", ""),
        (["152.000 €", "€ 95.500"], [152_000, 95_500], "€", "three decimals"),
        (["1.859 €", "1.799 €"], [1.859, 1.799], "€", "decimal mark"),
        (["50,- €", "1.200,– €", "7,50 €"], [50, 1200, 7.5], "€", ""),
        (["00:05:00", "25:00:00"], [5, 1500], "min", "1500 min"),
        (["0:05:30", "1:00:00"], [330, 3600], "s", "3600 s"),
        (["12:30 AM", "1:30 PM"], [30, 810], "min", "810 min"),
        (["1:23.5", "2:00"], [83.5, 120], "s", "120 s"),
        (["2023.5", "2024.5"], [2023.5, 2024.5], "", "year and month"),
    ],
)
def test_amounts_and_times_that_are_easily_misread(column_of, cells, values, unit, noted):
    column = column_of(cells)
    assert_allclose(column.values, values)
    assert column.unit == unit
    assert noted in " ".join(map(str, column.notes))


@pytest.mark.parametrize(
    ("name", "cells", "options", "shown"),
    [
        ("v", ["2023.1", "2023.10"], {}, ["2023-01-01", "2023-10-01"]),
        ("月份", ["202312", "202401"], {}, ["2023-12-01", "2024-01-01"]),
        ("v", ["202312", "202401"], {"kinds": {"v": Kind.DATE}}, ["2023-12-01", "2024-01-01"]),
        ("v", ["2月28日", "3月1日"], {}, ["2001-02-28", "2001-03-01"]),
        ("v", ["23/3/1", "23/3/10"], {}, ["2023-03-01", "2023-03-10"]),
    ],
)
def test_shortened_dates(read, name, cells, options, shown):
    column = read(f"{name},y\n{cells[0]},1.5\n{cells[1]},2\n", **options).table.columns[0]
    assert [column.text(0), column.text(1)] == shown
    assert len(column.notes) == 2


def test_what_cannot_be_a_date_is_named(column_of):
    with pytest.raises(InputError, match="“spring” is not a date"):
        column_of(["spring", "autumn"], kinds={"v": Kind.DATE})


@pytest.mark.parametrize(
    ("name", "cell", "moment"),
    [
        ("v", "20140624T000000", (2014, 6, 24)),
        ("v", "20140624T09", (2014, 6, 24, 9)),
        ("v", "20140624T093015.5Z", (2014, 6, 24, 9, 30, 15, 500_000)),
        *(
            ("v", cell, (2014, 6, 24, 9, 30))
            for cell in (
                *("20140624T0930", "20140624T173000+0800", "20140624T09:30:00", "2014-06-24T093000"),
                *("20140624 9:30", "20140624 093000", "20140624_093000", "20140624-093000"),
            )
        ),
        ("saleDate", "20140624", (2014, 6, 24)),
        ("成交时间", "20140624", (2014, 6, 24)),
        ("date", "2014062409", (2014, 6, 24, 9)),
        ("date", "201406240930", (2014, 6, 24, 9, 30)),
        ("timestamp", "20140624093015", (2014, 6, 24, 9, 30, 15)),
    ],
)
def test_compact_dates(column_of, name, cell, moment):
    column = column_of([cell, cell], name=name)
    assert column.kind is Kind.DATE
    assert column.values[0] == pytest.approx(days(*moment), abs=1e-9)


def test_a_compact_day_among_compact_moments(column_of):
    column = column_of(["20140624T120000", "20140625", "20140231T000000", "20140626T000000"])
    assert_array_equal(column.values, [days(2014, 6, 24, 12), days(2014, 6, 25), NAN, days(2014, 6, 26)])


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("order", ["20140624-0001", "20140624-0002"]),
        ("学号", ["20230101", "20230102"]),
        ("time", ["1900010100", "1900010101"]),
        ("time", ["20000101", "20000160"]),
        ("time", ["45356", "45357"]),
    ],
)
def test_serial_numbers_and_seconds_are_not_dates(column_of, name, cells):
    assert column_of(cells, name=name).kind is not Kind.DATE


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.5D+00", "2D+00", "-4.1d-03", ".5D+01"], [1.5, 2, -0.0041, 5]),
        (["1.5d0", "1.D2", "1D2", "0.15D 01"], [1.5, 100, 100, 1.5]),
        (["1,5D+00", "2D-01"], [1.5, 0.2]),
    ],
)
def test_fortran_exponents(column_of, cells, values):
    column = column_of(cells)
    assert_array_equal(column.values, values)
    assert (column.unit, column.notes) == ("", ())
    assert parse_cell(cells[0], column) == 1.5


@pytest.mark.parametrize("letter", "DE")
def test_digits_before_an_exponent_are_not_grouped(read, letter):
    table = read(f"x;y\n1;1.234{letter}+00\n2;2.500{letter}+01\n").table
    assert_array_equal(table.column("y").values, [1.234, 25])


@pytest.mark.parametrize(
    "cells", [["3D", "4D", "12D"], ["3D", "3D", "4A", "5D"], ["1D2", "2D1", "3D4"], ["3D-1", "3D-2"]]
)
def test_flats_are_not_numbers(column_of, cells):
    assert column_of(cells).kind is Kind.TEXT


def test_a_single_letter_may_still_be_a_unit(column_of):
    assert [column_of(cells).unit for cells in (["1A", "2A"], ["-2.5D", "-3D"])] == ["A", "D"]


def test_spellings_of_a_label_are_one_category_under_the_commonest(column_of):
    column = column_of(
        ["WEST", "north", "North", "north", "east", "Ｅａｓｔ", "east", "Old  Town", "old town."]
    )
    assert list(column.labels) == ["east", "north", "Old  Town", "WEST"]
    assert_array_equal(column.values, [3, 1, 1, 1, 0, 0, 0, 2, 2])
    assert "one category" in str(column.notes[0])
    assert parse_cell("NORTH", column) == 1


def test_genotypes_keep_their_case(column_of):
    column = column_of(["AA", "Aa", "aa", "Aa"])
    assert list(column.labels) == ["AA", "Aa", "aa"]
    assert parse_cell("aa", column) == 2


def test_na_is_a_category_once_the_column_is_said_to_be_text(column_of):
    cells = ["NA", "EU", "", "?", "NA"]
    assert list(column_of(cells).labels) == ["EU"]
    column = column_of(cells, kinds={"v": Kind.TEXT}, missing=("?",))
    assert list(column.labels) == ["EU", "NA"]
    assert_array_equal(column.values, [1, 0, NAN, NAN, 1])


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("2024年1月3日 星期三", "2024-01-03"),
        ("2024/1/3 周三 9:30", "2024-01-03 09:30:00"),
        ("2024/1/3 下午 02:30:00", "2024-01-03 14:30:00"),
        ("2024/1/3 上午12:30", "2024-01-03 00:30:00"),
    ],
)
def test_chinese_weekdays_and_halves_of_the_day(column_of, cell, moment):
    assert column_of([cell, cell]).text(0) == moment


def test_october_that_a_spreadsheet_has_cut_to_one_digit(column_of):
    assert column_of(["2023.09", "2023.1", "2023.11"], "月份").text(1) == "2023-10-01"


def test_numbers_that_a_web_page_has_guarded(column_of):
    assert list(column_of(['="89.5"', '="120"']).values) == [89.5, 120]


def test_times_that_pass_midnight_are_pointed_out(column_of):
    assert "pass midnight" in str(column_of(["23:00", "23:30", "0:00", "0:30"]).notes[0])
    assert "pass midnight" not in str(column_of(["9:00", "9:30", "8:00", "8:30"]).notes[0])


def test_codes_keep_their_zeros_and_all_their_digits(read):
    table = read("学号,身份证号,x,y\n00120,110101199003074518,1,2\n00007,110101199003074519,2,5\n").table
    assert [column.text(1) for column in table.columns] == ["00007", "110101199003074519", "2", "5"]
    assert [column.identifier for column in table.columns] == [True, True, False, False]
