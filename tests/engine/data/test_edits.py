import numpy as np

from engine.data.edits import add_row, delete_rows, move_row
from engine.data.table import Column, Table

TABLE = Table(
    "test",
    (Column("x", np.array([1, np.nan, 3]), unreadable={1: "two"}), Column("y", np.array([4.0, 5, 6]))),
)


def cells(table):
    return [[column.text(row) for row in range(table.row_count)] for column in table.columns]


def test_each_edit_gives_a_new_table():
    assert cells(move_row(TABLE, 0, {"y": 9})) == [["1", "two", "3"], ["9", "5", "6"]]
    assert cells(add_row(TABLE, {"y": 7})) == [["1", "two", "3", ""], ["4", "5", "6", "7"]]
    assert cells(delete_rows(TABLE, [0])) == [["two", "3"], ["5", "6"]]
    assert cells(TABLE) == [["1", "two", "3"], ["4", "5", "6"]]


def test_an_unreadable_cell_that_is_set_or_deleted_is_forgotten():
    for edited in (move_row(TABLE, 1, {"x": 2}), delete_rows(TABLE, [1])):
        assert not edited.column("x").unreadable
        assert not edited.column("x").has_gaps
