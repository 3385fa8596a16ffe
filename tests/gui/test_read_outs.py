"""The line of advice, the results and the coefficients."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from engine.models.spec import ModelSpec
from engine.running.experiment import RunSpec
from tests.gui.clipping import clipped, clipped_cells

GAPS = "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n6,\n"
TOO_SLOW, TOO_FAST = (RunSpec.of("batch-gd", rate=rate, steps=100) for rate in (0.001, 2.5))


@pytest.fixture
def troubled(user):
    """Two runs that go badly, and a row that is left out."""
    user.drop(user.write("gaps.csv", GAPS))
    user.document.edit(runs=(TOO_SLOW, TOO_FAST))
    user.setup.select(TOO_SLOW)
    user.finish()
    return user


@pytest.fixture
def wide(user):
    """Twenty long names and prices in the millions, with NumPy's fit."""
    random = np.random.default_rng(0)
    x = random.normal(0, 1, (60, 20))
    y = 3e6 + x @ random.normal(0, 1e5, 20) + random.normal(0, 5e4, 60)
    names = [f"a_long_feature_{letter}" for letter in "abcdefghijklmnopqrst"]
    lines = (",".join(map(repr, row)) for row in np.column_stack([x, y]).tolist())
    user.window.resize(1024, 700)
    user.drop(user.write("wide.csv", "\n".join([",".join([*names, "price"]), *lines])))
    user.setup.edit_model(target="price", features=tuple(names))
    user.only("least-squares", "batch-gd")
    user.finish()
    return np.linalg.lstsq(np.column_stack([np.ones(60), x]), y)[:2]


@pytest.mark.parametrize("projector", [False, True])
def test_the_plots_stay_still_whatever_is_said(troubled, projector):
    user = troubled
    if projector:
        user.keys("F11")
    place = user.workspace.deck.geometry()
    for happening in (
        lambda: user.press("More advice and notes"),
        user.player.reset,
        lambda: user.document.edit(
            model=ModelSpec("y", ("x",), family="formula", formula="a*(x" + " + b*x" * 40)
        ),
        user.document.undo,
    ):
        happening()
        user.settle()
        assert user.workspace.deck.geometry() == place


def test_all_that_the_line_leaves_out_is_one_click_away_with_its_remedy(troubled):
    user, advice = troubled, troubled.workspace.advice
    assert "too low" in user.text_on_show()
    assert advice.more.text().startswith("Rows left out: 1 · ")
    user.press("More advice and notes")
    assert "largest stable" in user.text_on_show()
    assert "“y” has no value" in user.text_on_show()
    assert clipped(advice.drawer) == []
    user.press("Use 1", within=advice.drawer)
    assert [run.settings.rate for run in user.document.experiment.runs] == [0.001, 1]


def test_escape_closes_the_drawer_and_leaves_the_projector_on(troubled):
    troubled.keys("F11")
    troubled.press("More advice and notes")
    troubled.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Escape)
    troubled.settle()
    assert (troubled.workspace.advice.drawer.isVisible(), troubled.state.theme.projector) == (False, True)


def test_a_refusal_shows_beside_other_advice(troubled):
    troubled.setup.edit_model(loss="huber")
    troubled.document.edit(runs=(RunSpec.of("least-squares"), RunSpec.of("batch-gd", rate=1e-4, steps=20)))
    troubled.finish()
    assert troubled.workspace.advice.line.message.case
    assert "1 cannot run" in troubled.workspace.advice.more.text()


def test_long_trouble_is_shown_in_full_with_no_click(troubled):
    troubled.window.resize(1024, 700)
    troubled.keys("F11")
    troubled.setup.edit_model(family="formula", formula="a*x + " + " + ".join(f"bx*{n}" for n in range(30)))
    troubled.settle()
    assert troubled.workspace.advice.line.words.text().endswith("…")
    assert str(troubled.player.trouble) in troubled.text_on_show()


def test_why_a_run_stopped_is_whole_beside_a_long_equation(user, wide):
    results = user.tab("results")
    assert clipped_cells(results.table, [results.keys.index(key) for key in ("mse", "outcome")]) == []
    assert results.table.verticalScrollBar().maximum() == 0
    multiple, power = f"{wide[1][0] / 60:.3e}".split("e+")
    assert (power, user.results()[0]["MSE"]) == ("09", f"{float(multiple):g}×10⁹")


def test_a_cut_equation_leads_to_every_coefficient_with_every_digit(user, wide):
    results = user.tab("results")
    place = results.table.visualRect(results.table.cells.index(0, results.keys.index("equation"))).center()
    user.qtbot.mouseClick(results.table.viewport(), Qt.MouseButton.LeftButton, pos=place)
    user.settle()
    table = user.workspace.tabs.panel("coefficients").table
    assert table.isVisible()
    assert [top.text for top in table.cells.headings] == ["Coefficient", "Least squares", "Batch descent"]
    assert table.cells.cell(0, 1).text.endswith("×10⁶")
    assert clipped_cells(table, range(3)) == []
    table.copy([range(21)], [1])
    assert [*map(float, QGuiApplication.clipboard().text().split())] == pytest.approx(wide[0], rel=1e-11)
    user.player.rewind(0)
    assert table.cells.cell(1, 2).text == "0"
