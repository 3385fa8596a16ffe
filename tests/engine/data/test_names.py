"""Each name comes to stand over its own column, and only rows of data are read as data."""

import pytest

from engine.data.options import suggests_transposing

X, Y = [1.5, 2, 3.5, 4], [4.25, 5.5, 8.75, 9.5]


def lines(pattern, firsts="abcd"):
    return "".join(pattern.format(first, x=x, y=y) + "\n" for first, x, y in zip(firsts, X, Y, strict=True))


def values(table, *names):
    return [list(table.column(name).values) for name in names]


NAMED = {
    "R's subset": "x y\n" + lines("{} {x} {y}", [1, 2, 5, 9]),
    "R's sample": "x\ty\n" + lines("{}\t{x}\t{y}", [31, 2, 14, 5]),
    "R's last rows": "x y\n" + lines("{} {x} {y}", [51, 52, 53, 54]),
    "settings and a column too many": "t x y\n" + lines("{} {x} {y} 0.25", [10, 20, 30, 50]),
    "years and a column too many": "t x y\n" + lines("{} {x} {y} 0.25", [2001, 2002, 2003, 2004]),
    "date and time": "time x y\n" + lines("2024-03-05 10:0{}:00 {x} {y}", "1234"),
    "date and time in the afternoon": "time x y\n" + lines("3/25/2024 1:0{} PM {x} {y}", "1234"),
    "date and time with a name each": "date time x y\n" + lines("2024-03-05 10:0{}:00 {x} {y}", "1234"),
    "a yearbook's numbers": "地区,x,y\n甲,1,2\n" + lines("{},{x},{y}"),
    "under units": "地区,x,y\n,万元,人\n（甲）,（1）,（2）\n" + lines("{},{x},{y}"),
    "under groups": "地区,合计,其中,\n,,x,y\n甲,1,2,3\n" + lines("{},70.5,{x},{y}"),
    "numbers in brackets": "x,y\n(1),(2)\n" + lines("{x},{y}"),
    "numbers in circles": "x,y\n①,②\n" + lines("{x},{y}"),
    "numbers over words": "city,x,y\n1,2,3\n" + lines("{},{x},{y}"),
    "only the names quoted whole": '"x;""y"";""n"""\n' + lines("{x};{y};{}", "4564"),
    "a logger": '"TOA5","CR1000","12","Std.32","a"\nTIMESTAMP,RECORD,x,y\nTS,RN,degC,mV\n,,Avg,Smp\n'
    + lines("2024-03-05 10:00:00,{},{x},{y}", "0123"),
    "a survey": "ID,x,Rate,,y\n,Response,Book,Room,Open-Ended Response\n" + lines("{},{x},1,2,{y}", "5678"),
    "commas in a comment": "% Earth\n% Mean year, x, y\n\n" + lines("  {}  {x}  {y}", "5678"),
    "a credit under the names": "# x y\n# by Li\n" + lines("{x} {y}"),
    "an author under the names": "# x y\n# Author: Li Na\n" + lines("{x} {y}"),
    "units in a comment": "#YY MM x y\n#yr mo m/s m/s\n" + lines("2024 0{} {x} {y}", "1234"),
    "field formats": "# USGS\nagency\tx\ty\n5s\t14n\t14n\n" + lines("USGS\t{x}\t{y}"),
}


@pytest.mark.parametrize("text", NAMED.values(), ids=NAMED)
def test_the_names_find_their_columns(read, text):
    assert values(read(text).table, "x", "y") == [X, Y]


def test_a_note_tells_that_row_numbers_were_assumed(read):
    assert "row numbers" in str(read(NAMED["R's subset"]).table.notes[0])


def test_a_date_and_its_time_are_one_column(read):
    table = read(NAMED["date and time"]).table
    with_commas = read("time,x,y\n" + lines("2024-03-05 10:0{}:00,{x},{y}", "1234")).table
    assert (table.names, values(table, "time")) == (["time", "x", "y"], values(with_commas, "time"))


def test_chinese_has_no_decimal_comma(read):
    assert values(read("面积,总价\n110,300,1\n53,173,2\n132,411,3\n").table, "总价") == [[300, 173, 411]]


@pytest.mark.parametrize(
    "text", ["area price\n110 300 1\n53 173 2\n132 411 1\n", "面积,总价\n110,1,300\n53,1,073\n132,2,411\n"]
)
def test_names_that_could_belong_to_other_columns_are_not_used(read, text):
    table = read(text).table
    assert table.names == ["A", "B", "C"]
    assert "not used for names" in str(table.notes[0])


@pytest.mark.parametrize(
    "text",
    [
        "a,b,c\n1,2,3\n2,5,4\n3,7,9\n",
        "n,a,b\n甲,1,2\n乙,5,4\n丙,7,9\n",
        "n,a,b\nAnn,1,2\nBo,5,4\nCy,7,9\n",
        "n,a,b\n阳光花园,待定,面议\n东苑,5,4\n西苑,7,9\n",
    ],
)
def test_a_first_row_of_data_stays(read, text):
    table = read(text).table
    assert (table.row_count, "a" in table.names) == (3, True)


@pytest.mark.parametrize("header", ["m/g,L/cm,,,mean\n,1,2,3,\n", "m/g,L/cm,,,mean\nm/g,1,2,3,mean\n"])
def test_trials_keep_the_name_over_them(read, header):
    table = read(header + lines("{x},{y},{y},{y},{y}")).table
    assert (table.names, table.row_count) == (["m/g", "L/cm 1", "L/cm 2", "L/cm 3", "mean"], 4)


def test_the_world_bank_s_series_are_turned(read):
    text = "Country Name,Country Code,Series Name,Series Code,"
    text += "2020 [YR2020],2021 [YR2021],2022 [YR2022],2023 [YR2023]\n"
    text += "China,CHN,x,NY.GDP,1.5,2,3.5,4\nChina,CHN,y,NE.CON,4.25,5.5,8.75,9.5\n"
    assert suggests_transposing(*read(text).table.notes)
    table = read(text, transpose=True).table
    assert values(table, "Series Name", "x", "y") == [[2020, 2021, 2022, 2023], X, Y]


@pytest.mark.parametrize(
    ("text", "is_sideways"),
    [
        ("1.5,2,3,7,5,6,9,8\n4,5.5,8,15,11,13,19,17\n", True),
        (
            "n,a,b,c,d,e,f,g\nAnn,88,67,84,80,72,77,98\nBo,97,68,91,73,86,85,92\nCy,94,60,63,64,85,74,65\n",
            False,
        ),
        ("n,a,b,c,d,e,f,g\narea,88,67,84,80,72,77,98\nrooms,3,2,3,3,2,2,4\nage,9,6,3,4,8,7,5\n", True),
        ("a,b,c,d,e,f,g,h\n1.5,2,3,7,5,6,9,8\n4,5.5,8,15,11,13,19,17\n", False),
    ],
)
def test_few_long_rows_are_sideways_if_they_look_like_variables(read, text, is_sideways):
    assert suggests_transposing(*read(text).table.notes) == is_sideways
