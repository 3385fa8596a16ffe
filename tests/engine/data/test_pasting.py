import pytest

from engine.core import InputError, unwatched
from engine.data.pasting import paste_cells, type_cell
from engine.data.read.reader import read_text
from engine.exports.copying import copied_cells

TABLE = read_text(
    "area,side,day,price\n80㎡,North,2024-03-01,1.5\n95㎡,-x,2024-03-02,面议\n"
    + "70㎡,North,2024-03-03 08:30,0.30000000000000004\n" * 9,
    "t",
).table


def cells(table, rows=slice(None)):
    return [[column.text(row) for column in table.columns] for row in range(table.row_count)[rows]]


def test_a_block_is_read_in_the_terms_of_its_columns_and_adds_rows():
    table, _ = paste_cells(TABLE, 10, 0, '60平米\tnorth\t2024/4/5\t2e3\n\t"South\nEast"\n')
    assert cells(table, slice(10, None)) == [
        ["60", "North", "2024-04-05", "2000"],
        ["", "South\nEast", "", ""],
    ]
    assert (cells(table)[:10], cells(TABLE)[10][0]) == (cells(TABLE)[:10], "70")


def test_a_copy_pastes_back_with_every_digit():
    copied = b"".join(copied_cells(TABLE.columns, [range(3)], unwatched)).decode()
    assert copied.splitlines()[1] == "95\t'-x\t2024-03-02\t面议"
    table, _ = paste_cells(TABLE, 11, 0, copied)
    assert cells(table, slice(11, None)) == cells(TABLE, slice(3))
    assert table.column("price").values[13] == 0.1 + 0.2


def test_headings_that_were_copied_too_are_left_out():
    table, told = paste_cells(TABLE, 0, 2, "day\tprice\n2024-01-01\t7")
    assert (cells(table)[0][2:], str(told)) == (["2024-01-01", "7"], "Pasted 1 × 2 cells.")


def test_a_blank_line_is_an_empty_cell_and_a_stray_quotation_mark_is_text():
    table, _ = paste_cells(TABLE, 0, 1, '"5" nail\n\nb')
    assert [row[1] for row in cells(table)[:4]] == ['"5" nail', "", "b", "North"]


def test_a_cell_that_cannot_be_read_is_kept_and_named():
    table, told = paste_cells(TABLE, 0, 3, "1,234\n1e999\n4")
    assert [row[3] for row in cells(table)[:3]] == ["1,234", "1e999", "4"]
    assert table.column("price").values[:2].tolist() == pytest.approx([float("nan")] * 2, nan_ok=True)
    assert "“1,234” could be read in two ways" in str(told)


def test_typing_adds_a_category_but_no_word_among_numbers():
    assert cells(type_cell(TABLE, 0, 1, "West"))[0][1] == "West"
    with pytest.raises(InputError, match="“dear” is not a number"):
        type_cell(TABLE, 0, 3, "dear")


@pytest.mark.parametrize(("text", "cause"), [("1\t2", "2 columns wide"), (" \n", "no cells")])
def test_what_does_not_fit_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        paste_cells(TABLE, 0, 3, text)


def test_lines_of_two_numbers_with_a_comma_are_decimals_only_where_the_comma_is(read):
    table = read("x,y\n1,2\n2,4\n").table
    with pytest.raises(InputError, match="one number or two"):
        paste_cells(table, 0, 0, "1,20\n2,40\n")
    assert list(paste_cells(table, 0, 0, "1,20\n2,40\n", decimal_comma=True)[0].columns[0].values) == [
        1.2,
        2.4,
    ]
