"""How cells are understood and which columns are chosen, in the real window."""

import csv

import pytest
from PySide6.QtWidgets import QDialog

from engine.data.table import Kind

SIDES = "side,x,y\nNorth,1,12\nnorth,2,14\nnorth,3,16\nsouth,1,2\nSOUTH,2,4\nsouth,4,8\n"


def test_a_dropped_table_gets_a_sensible_fit(user):
    rows = [f"{40 - n + n * n % 7},{2000 + n * n},{'' if n % 2 else n},7,{n % 3 + 1}" for n in range(20)]
    user.drop(user.write("cars.csv", "\n".join(["economy,mass,power,tax,maker", *rows])))
    model = user.document.experiment.model
    assert (model.target, model.features, user.player.problem.rows_used) == ("economy", ("mass", "maker"), 20)


def test_compact_dates_and_fortran_numbers_are_fitted(user):
    text = "when y\n19700102T000000 3D+00\n19700103T120000 6.0D+00\n19700106T000000 1.1D+01\n"
    user.drop(user.write("log.txt", text))
    assert user.document.experiment.table.column("when").kind is Kind.DATE
    assert user.player.problem.optimum.coefficients == pytest.approx([1, 2])


def test_new_rows_may_spell_a_category_otherwise_and_come_out_as_they_went_in(user):
    user.drop(user.write("sides.csv", SIDES))
    user.setup.edit_model(features=("x", "side"))
    user.only("least-squares")
    user.finish()
    saved = user.will_save_as("out.csv")
    lines = ["code,id,side,x", "00123,110101199003074518,NORTH,0.50", "007,110101199003074519,South,-1"]
    user.drop(user.write("new.csv", "\n".join(lines)), onto=user.tab("predict"))
    user.wait(saved.exists)
    rows = list(csv.reader(saved.read_text(encoding="utf-8-sig").splitlines()))
    assert [",".join(row[:4]) for row in rows] == lines
    assert [float(row[4]) for row in rows[1:]] == pytest.approx([11, -2])


def test_na_becomes_a_category_when_its_column_is_set_to_text(user):
    user.drop(user.write("regions.csv", "region,y\nNA,1\nNA,3\nEU,10\nEU,12\nAS,4\nAS,6\n"))
    assert user.player.problem.rows_used == 4
    user.press("Change…")
    user.wait(lambda: user.window.findChild(QDialog))
    dialog = user.window.findChild(QDialog)
    user.choose("Its type", Kind.TEXT, dialog)
    user.press("Read again", dialog)
    assert user.player.problem.optimum.coefficients == pytest.approx([5, 6, -3])
