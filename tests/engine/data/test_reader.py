"""Bad input, limits and progress, and a random table in a random style."""

import csv
import io
import random
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from engine.core import Cancelled, InputError
from engine.data import limits
from engine.data.read import delimited
from engine.data.read.reader import read_file

CLEAN = "x,y,z\n1,2,3\n4,5,7\n8,9,9\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("\ufeff \n\n", "empty"),
        (",,\n,,\n", "empty"),
        (bytes(range(256)) * 9, "not text"),
        (b"\0" * 99, "not text|empty"),
        ("<html><table><tr><td>1</td></tr></table>", "not a table"),
        ('[{"x": 1, "y": 2},\n{"x": 3, "y": 4}]', "not a table"),
        ("x,y\n", "no rows"),
        ("x,y\n1,2\n", "one row"),
        ("x\n1\n2\n", "one column"),
        ("a,b\nc,d\ne,f\n", "No column holds"),
        ("x,y\ninf,inf\n-inf,inf\n", "finite"),
        ('x,y\n1,2\n3,"4\n5,6\n', "line 3"),
        ('x,y,z\n1,2,a\n3,4,"b\n5,6,c\n7,8,"d"\n', "line 3"),
    ],
)
def test_bad_input_gets_its_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"separator": "ab"}, "one character"),
        ({"decimal": ";"}, "point or a comma"),
        ({"header_row": 99}, "row 99"),
        ({"header_row": -1}, "counted from 1"),
        ({"encoding": "klingon"}, "no encoding"),
        ({"encoding": "utf-16"}, "encoding"),
        ({"kinds": {"w": "text"}}, "no column “w”"),
    ],
)
def test_bad_options_get_their_cause(read, options, cause):
    with pytest.raises(InputError, match=cause):
        read(CLEAN, **options)


def test_a_folder_an_absent_file_and_a_locked_one(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="folder"):
        read_file(tmp_path)
    path = tmp_path / "data.csv"
    with pytest.raises(InputError, match="no file"):
        read_file(path)

    def refuse(*_):
        raise PermissionError

    path.write_text(CLEAN)
    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(InputError, match="locked"):
        read_file(path)


@pytest.mark.parametrize("limit", ["TEXT_BYTES", "LINE_LENGTH", "ROWS", "COLUMNS", "CELLS"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match="limit"):
        read(CLEAN)


def test_progress_rises_to_one_and_can_cancel(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_LENGTH", 200)
    path = tmp_path / "data.csv"
    path.write_text("x,y\n" + "1,2\n" * 500 + "oops,3\n" + "1,2\n" * 50)
    shares = []
    read_file(path, progress=shares.append)
    assert len(shares) > 10
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)

    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        read_file(path, progress=cancel)


def test_the_table_does_not_depend_on_the_file_afterwards(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text("x,y\n1,a long label of some kind\n2,b\n")
    table = read_file(path).table
    path.write_text("")
    path.unlink()
    assert [column.text(0) for column in table.columns] == ["1", "a long label of some kind"]


def spell(number, decimal, grouping, pattern, minus):
    digits = f"{abs(number):,.2f}".translate(str.maketrans({",": grouping, ".": decimal}))
    return (minus if number < 0 else "{}").format(pattern.format(digits))


def write_in_random_style(rng, names, numbers):
    separator = rng.choice(",;\t| ")
    decimal = rng.choice(".,")
    encoding, patterns = rng.choice(
        [
            *((unicode, ["${}", "{} €", "{}万", "{}%"]) for unicode in ("utf-8", "utf-8-sig", "utf-16")),
            ("gbk", ["{}平米", "{}万元"]),
            ("cp1252", ["{} €", "£{}"]),
        ]
    )
    styles = [
        (
            rng.choice(["", "", " ", "'", "." if decimal == "," else ","]),
            rng.choice(["{}", "{}", *patterns]),
            rng.choice(["-{}", "({})", "−{}" if encoding.startswith("utf") else "-{}"]),
        )
        for _ in names
    ]
    gap = rng.choice(["NA", "?", "-", "#N/A", "NA" if separator == " " else ""])
    rows = [
        [
            gap if np.isnan(number) else spell(number, decimal, *style)
            for number, style in zip(row, styles, strict=True)
        ]
        for row in numbers
    ]
    has_header = rng.random() < 0.7
    if has_header:
        rows.insert(0, list(names))
    if separator != " " and rng.random() < 0.3:
        rows = [[*row, ""] for row in rows]
    if rng.random() < 0.3:
        rows.insert(rng.randrange(len(rows)), [])
    if has_header and rng.random() < 0.3:
        rows[:0] = [["Survey of March"], []]
    text = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ending = rng.choice(["\n", "\r\n", "\r"])
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=ending).writerows(rows)
    return text.getvalue().encode(encoding), has_header


@pytest.mark.parametrize("seed", range(200))
def test_a_random_table_in_a_random_style_reads_back(read, seed):
    rng, generator = random.Random(seed), np.random.default_rng(seed)
    names = ["area", "rooms", "age", "cost", "price"][: rng.randint(2, 5)]
    scales = 10.0 ** generator.integers(0, 7, len(names))
    numbers = (generator.normal(1, 1, (rng.choice([4, 30, 300]), len(names))) * scales).round(2)
    numbers[rng.randrange(1, len(numbers)), rng.randrange(len(names))] = np.nan
    content, has_header = write_in_random_style(rng, names, numbers)

    table = read(content).table
    assert (table.names == names) is has_header
    assert_array_equal(np.column_stack([column.values for column in table.columns]), numbers)


@pytest.mark.parametrize("seed", range(100))
def test_a_damaged_file_gives_a_table_or_a_message(read, seed):
    rng = random.Random(seed)
    content = bytearray(
        'Title\nday;"area";价格\n5.3.2024;1,5;3万\n6.3.2024;2,5;"4万"\nTotal;4;7万\n'.encode()
    )
    for _ in range(rng.randint(1, 6)):
        start = rng.randrange(len(content) + 1)
        content[start : start + rng.choice([0, 1, 9])] = rng.choices(
            b'",; \t\n\r#-.0e\0\xff', k=rng.randint(0, 3)
        )
    with suppress(InputError):
        table = read(bytes(content)).table
        assert all(len(column.values) == table.row_count for column in table.columns)
        assert not any(np.isinf(column.values).any() for column in table.columns)
