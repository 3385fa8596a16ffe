import csv
import math

import pytest
from PySide6.QtWidgets import QLineEdit, QPushButton

from engine.lessons.builtin import LESSONS
from engine.marking import replay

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


def test_a_local_minimum_is_called_that_and_mended_with_a_click(user):
    user.window.files.open_lesson(LESSONS[-1].path, built_in=True)
    user.settle()
    user.press("Run")
    user.finish()
    assert [row["Why it stopped"].split()[0] for row in user.results()] == ["stalled", "converged"]
    assert user.text_on_show().count("This minimum is local") == 1
    assert "minimum is local" in user.results()[0]["Why it stopped"]
    user.press("More advice and notes")
    assert "no better than the mean" in user.text_on_show()
    user.press("Use a guessed start")
    user.finish()
    assert user.player.fit.step.coefficients[1] == pytest.approx(2, abs=0.02)


def test_a_remedy_that_would_not_help_gets_no_button(user):
    user.window.files.open_lesson(LESSONS[-1].path, built_in=True)
    user.settle()
    user.setup.edit_model(bounds={"a": (0.0, 2.0), "b": (0.4, 0.45)})
    user.only("pso")
    user.setup.replace_run(user.setup.selected, [user.setup.selected.changed(reach=0.5)])
    user.press("Run")
    user.finish()
    assert "edge of the search box" in user.text_on_show()
    assert not [button for button in user.workspace.advice.findChildren(QPushButton) if button.isVisible()]


def test_a_slip_in_a_formula_is_corrected_with_a_click(user):
    load(user, "t,s\n" + "".join(f"{t},{4.9 * t * t + 2 * t + 1}\n" for t in range(8)))
    user.choose("Shape", "formula")
    user.type("Formula", "a*t^2+bt+c")
    assert "Did you mean a*t^2 + b*t + c ?" in user.text_on_show()
    user.press("Use that")
    user.finish()
    assert user.find("Formula").text() == "a*t^2 + b*t + c"
    assert user.results()[0]["Equation"] == "s = 4.9·t² + 2·t + 1"
    reading = user.find("The formula as understood").text()
    assert (reading.count("<i>b</i>"), reading.count(">t</b>")) == (2, 3)


def test_growth_on_calendar_years_is_measured_from_the_first_with_a_click(user):
    load(user, "year,y\n" + "".join(f"{2010 + t},{3 * math.exp(t / 2)!r}\n" for t in range(12)))
    user.choose("Shape", "formula")
    user.type("Formula", "a*exp(b*year)")
    assert user.player.problem is None
    user.press("Use that")
    user.finish()
    assert user.results()[-1]["Equation"] == "y = 3·exp(0.5·(year − 2010))"


def test_the_read_outs_and_exports_are_about_the_highlighted_run_at_the_step_on_show(user):
    load(user, BASE)
    run = user.setup.selected.changed(rate=0.01, scale=False, steps=2)
    user.only("batch-gd")
    user.setup.replace_run(user.setup.selected, [run])
    user.finish()
    panel = user.tab("predict")
    user.type("x", "10", panel)
    # From zero, the gradient is −(4, 13.2), and then −(3.564, 11.628).
    assert (panel.value.text(), panel.remarks.text()[:25]) == ("y ≈ 2.55844", "By Batch descent, step 2.")
    user.press("Step back")
    assert (panel.value.text(), panel.remarks.text()[:25]) == ("y ≈ 1.36", "By Batch descent, step 1.")
    saved = user.will_save_as("out.csv")
    user.drop(user.write("new.csv", "x\n10\n"), onto=panel)
    (row,) = csv.DictReader(saved.read_text(encoding="utf-8-sig").splitlines())
    assert (float(row["Predicted y"]), row["Predicted by"]) == (pytest.approx(1.36), "Batch descent, step 1")
    statistics = user.tab("statistics")
    assert statistics.summary.text().startswith("Batch descent, step 1")
    assert statistics.table.cells.cell(1, 1).text == "0.132"
    user.setup.tick(user.setup.drafts["least-squares"], True)
    user.setup.select(run)
    user.press("Run")
    user.finish()
    user.choose("Run on show", user.document.experiment.runs[0], statistics)
    assert statistics.table.cells.cell(1, 1).text == "0.6"


def test_a_line_by_hand_is_marked_as_the_window_showed_it(user):
    rows = [(i % 7, i * i % 11, 2 * (i % 7) + i * i % 11 + i % 3 + 40 * (i == 4)) for i in range(30)]
    load(user, "u,v,y\n" + "".join(f"{u},{v},{y}\n" for u, v, y in rows))
    user.setup.edit_model(loss="huber", holdout=0.2)
    user.press("By hand")
    user.type("Slope", "2")
    user.finish()
    saved = user.will_save_as("mine.fitscope")
    user.keys("Ctrl+S")
    marked, shown = replay([saved])[0], user.results()[-1]
    assert (float(shown["MSE"]), float(shown["Test MSE"])) == pytest.approx(
        (marked.mse, marked.test_mse), rel=1e-5
    )


@pytest.mark.parametrize("log", [True, False])
def test_the_test_curve_stays_inside_its_plot(user, log):
    user.window.files.open_lesson(LESSONS[7].path, built_in=True)
    user.settle()
    user.setup.edit_model(degree=14)
    user.only("least-squares", "lm")
    user.plot("loss")
    if not log:
        user.press("Log")
    user.press("Run")
    user.finish()
    plot, step = user.plot("loss"), user.player.shown_step
    assert step.test_loss > 1000 * step.loss
    assert plot.visible_box.top > plot.scale.height(step.test_loss)


def test_a_robust_loss_resists_an_outlier(user):
    load(user, "x,y\n" + "".join(f"{x},{2 * x + 100 * (x == 9)}\n" for x in range(10)))
    user.choose("Loss", "absolute")
    user.finish()
    assert user.player.fit.step.coefficients == pytest.approx([0, 2], abs=1e-3)
    assert "only for the squared loss" in user.tab("statistics").summary.text()


def test_statistics_and_prediction(user):
    load(user, BASE)
    user.only("least-squares")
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
    user.only("least-squares")
    user.finish()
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
