import csv
import math

import pytest
from PySide6.QtWidgets import QLineEdit

from engine.lessons.builtin import LESSONS

BASE = "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n"


def load(user, text):
    user.drop(user.write("data.csv", text))
    user.press("Model and loss")


def test_a_polynomial_and_a_hyperbola(user):
    load(user, "x,y\n" + "".join(f"{x},{1 + 2 * x + 3 * x * x}\n" for x in range(-3, 4)))
    user.choose("Shape", "polynomial")
    user.finish()
    assert user.results()[0]["Equation"] == "y = 1 + 2·x + 3·x²"
    user.choose("Shape", "hyperbola")
    assert "(row 4)" in user.text_on_show()


def test_a_typed_formula_is_fitted_and_a_mistake_is_pointed_at(user):
    load(user, "x,y\n" + "".join(f"{x},{5 * math.exp(-0.4 * x) + 2!r}\n" for x in range(12)))
    user.choose("Shape", "formula")
    user.type("Formula", "y = a*exp(-b*x) + + * c")
    assert "▸* c" in user.text_on_show()
    user.type("Formula", "y = a*exp(-b*x) + c")
    user.type("b: Start", "1")
    user.finish()
    rows = user.results()
    assert rows[-1]["Equation"] == "y = 5·exp(−0.4·x) + 2"
    assert "no closed-form solution" in rows[0]["Why it stopped"]
    assert user.player.problem.model.start[1] == 1


def test_a_formula_has_one_start_whether_clicked_or_typed(user):
    user.window.files.open_lesson(LESSONS[-1].path, built_in=True)
    user.settle()
    user.mouse(user.plot("landscape"), (1, 1.9))
    user.finish()
    assert float(user.find("b: Start").text()) == pytest.approx(1.9, abs=0.03)
    user.type("b: Start", "3.2")
    user.finish()
    assert user.player.shown.steps[0].coefficients[1] == 3.2


def test_a_local_minimum_is_not_the_best_fit_while_another_run_is_below_it(user):
    user.window.files.open_lesson(LESSONS[-1].path, built_in=True)
    user.settle()
    descent, swarm = user.player.histories.values()
    while not descent.finished:
        user.step()
    assert not swarm.finished
    assert user.player.fit is None
    user.press("Run")
    user.finish()
    assert user.player.fit.coefficients[1] == pytest.approx(2, abs=0.02)


def test_a_robust_loss_resists_an_outlier(user):
    load(user, "x,y\n" + "".join(f"{x},{2 * x + 100 * (x == 9)}\n" for x in range(10)))
    user.choose("Loss", "absolute")
    user.finish()
    assert user.player.fit.coefficients == pytest.approx([0, 2], abs=1e-3)
    assert "only for the squared loss" in user.tab("statistics").summary.text()


def test_statistics_and_prediction(user):
    load(user, BASE)
    cells = user.tab("statistics").table.cells
    assert [cells.cell(row, 2).text for row in range(2)] == ["0.938083", "0.282843"]
    panel = user.tab("predict")
    field = user.find("x", QLineEdit, panel)
    field.selectAll()
    user.qtbot.keyClicks(field, "9")
    user.settle()
    # 7.6 ± t(3) × s × √(1 + 1/5 + 36/10), with t = 3.182446 and s² = 0.8.
    assert panel.value.text() == "y ≈ 7.6"
    assert "1.3637 to 13.8363" in panel.remarks.text()
    assert "extrapolates" in panel.remarks.text()
    fit = user.plot("fit")
    assert fit.interval.yData == pytest.approx([1.3637, 13.8363], abs=1e-4)
    assert fit.visible_box.right > 9
    user.tab("results")
    user.drop(user.write("other.csv", "x,y\n1,1\n2,3\n3,4\n"))
    assert not fit.marker.isVisible()
    assert fit.visible_box.right < 4


def test_a_file_dropped_on_predict_gets_its_predictions_saved(user):
    load(user, BASE)
    saved = user.will_save_as("out.csv")
    user.drop(user.write("new.csv", "x\n0\n10\n"), onto=user.tab("predict"))
    user.wait(saved.exists)
    rows = list(csv.DictReader(saved.read_text(encoding="utf-8-sig").splitlines()))
    assert [float(row["Predicted y"]) for row in rows] == pytest.approx([2.2, 8.2])
    assert user.player.problem.rows_used == 5


def test_a_hold_out_shows_both_losses(user):
    user.open_sample("noisy")
    user.press("Model and loss")
    user.press("Advanced", user.workspace.model)
    user.find("Hold out").setValue(25)
    user.press("Run")
    user.finish()
    problem = user.player.problem
    intercept, slope = problem.optimum.coefficients
    expected = ((problem.test.y - intercept - slope * problem.test.inputs["x"]) ** 2).mean()
    assert "50 held out" in user.text_on_show()
    assert float(user.results()[0]["Test MSE"]) == pytest.approx(expected, rel=1e-5)
