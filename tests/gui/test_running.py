import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider

from engine.running.race import FULL_SPEED, PACES
from engine.solvers.outcome import Status
from engine.solvers.registry import SOLVERS
from engine.solvers.search.swarm import Swarm
from tests.engine.problems import run_experiment

FIFTY_A_SECOND = PACES[3]


def test_every_solver_races_to_the_command_lines_answer(user):
    user.open_sample("houses")
    user.only(*SOLVERS)
    user.press("Use all")
    for name in ("landscape", "actual", "residuals"):
        user.plot(name)
    user.press("Run")
    user.finish()
    for alone in run_experiment(user.document.experiment)[1]:
        shown = user.player.histories[alone.spec]
        assert shown.outcome.status is Status.CONVERGED
        assert shown.steps[-1].number == alone.steps[-1].number
        assert shown.steps[-1].coefficients.tolist() == alone.steps[-1].coefficients.tolist()


def test_the_worker_signals_each_iteration_from_its_own_thread(user):
    user.open_sample("noisy")
    user.only("batch-gd")
    signals = []
    user.player.worker.stepped.connect(
        lambda history, update: signals.append(
            (threading.current_thread(), [s.number for s in update.steps])
        ),
        Qt.ConnectionType.DirectConnection,
    )
    user.player.set_pace(FIFTY_A_SECOND)
    user.press("Run")
    user.wait(lambda: len(signals) >= 10)
    assert [numbers for _, numbers in signals[:10]] == [[0, 1], *([n] for n in range(2, 11))]
    assert threading.main_thread() not in {thread for thread, _ in signals}

    user.player.set_pace(FULL_SPEED)
    user.finish()
    assert max(len(numbers) for _, numbers in signals) > 5


def test_pause_step_and_reset(user):
    user.open_sample("seven")
    user.player.set_pace(FIFTY_A_SECOND)
    user.press("Run")
    user.wait(lambda: user.player.last_step > 3)
    user.press("Pause")
    paused_at = user.player.last_step
    user.step()
    assert user.player.last_step == paused_at + 1
    user.press("Reset")
    assert user.player.last_step == 0
    assert len(user.plot("loss").earlier.items) == 2


def test_this_step_matches_the_hand_calculation(user):
    user.open_sample("seven")
    user.type("Learning rate", "0.01", enter=False)
    user.step()
    working = user.tab("step").text
    for number in ("−139.857", "−1083.571", "1.39857", "10.8357", "10125.36  →  2111.45"):
        assert number in working
    line = user.plot("fit").lines.items[user.plot("fit").run_keys()[1]][0]
    assert line.yData == pytest.approx(1.39857 + 10.83571 * line.xData, abs=1e-3)


def test_editing_a_setting_restarts_that_run_alone(user):
    user.open_sample("seven")
    user.player.set_pace(FIFTY_A_SECOND)
    user.press("Run")
    user.wait(lambda: user.player.last_step > 5)
    _, descent, swarm = user.player.histories.values()
    user.type("Learning rate", "0.01")
    _, restarted, same_swarm = user.player.histories.values()
    user.wait(lambda: restarted.steps)
    assert same_swarm is swarm
    assert user.player.earlier == [descent]
    assert restarted.steps[1].coefficients == pytest.approx([1.39857, 10.83571], abs=1e-5)


@pytest.mark.parametrize(
    ("text", "rates"), [("0,01", [0.01]), ("0,01 0,02", [0.01, 0.02]), ("0.01,0.02", [0.01, 0.02])]
)
def test_rates_can_be_typed_with_a_decimal_comma(user, text, rates):
    user.open_sample("seven")
    user.only("batch-gd")
    user.type("Learning rate", text)
    assert [run.settings.rate for run in user.document.experiment.runs] == rates


def test_a_click_in_the_results_selects_a_run_and_mere_focus_does_not(user):
    user.open_sample("seven")
    table = user.tab("results").table
    table.setFocus(Qt.FocusReason.TabFocusReason)
    assert user.setup.selected.solver == "batch-gd"
    user.qtbot.mouseClick(
        table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(table.cells.index(2, 0)).center()
    )
    assert user.setup.selected.solver == "pso"


def test_a_bad_setting_is_refused_inline(user):
    user.open_sample("seven")
    runs = user.document.experiment.runs
    user.type("Learning rate", "fast")
    assert "“fast” is not a number." in user.text_on_show()
    assert user.document.experiment.runs == runs


def test_several_rates_race_and_a_divergence_is_mended_in_one_click(user):
    user.open_sample("seven")
    user.only("batch-gd")
    fit = user.plot("fit")
    axes = fit.visible_box
    user.type("Learning rate", "0.01 0.031")
    user.press("Run")
    user.finish()
    assert [row["Why it stopped"].split()[0] for row in user.results()] == ["converged", "diverged"]
    assert len({colour for _, colour in fit.run_keys()}) == 2
    assert fit.visible_box == axes
    assert "0.0304" in user.text_on_show()
    user.press("Use 0.015")
    user.finish()
    assert [row["Why it stopped"].split()[0] for row in user.results()] == ["converged"] * 2


def test_the_timeline_takes_every_view_back(user):
    user.open_sample("seven")
    user.only("batch-gd")
    user.type("Learning rate", "0.01")
    landscape, loss = user.plot("landscape"), user.plot("loss")
    user.press("Run")
    user.finish()
    timeline = user.find("Timeline", QSlider)
    for key in (Qt.Key.Key_Home, Qt.Key.Key_Right, Qt.Key.Key_Right):
        user.qtbot.keyClick(timeline, key)
    user.press("Step back")
    assert user.results()[0]["Equation"] == "y = 1.3986 + 10.836·x"
    (key,) = loss.run_keys()
    assert 10 ** loss.runs.items[key][0].yData == pytest.approx([10125.36, 2111.46], abs=0.01)
    assert landscape.runs.items[key][0].xData == pytest.approx([0, 1.39857], abs=1e-5)
    user.press("Step")
    assert user.player.cursor == 2


def test_the_log_scale_goes_off_and_on_again_with_large_losses(user):
    user.open_sample("houses")
    user.press("Run")
    user.finish()
    loss = user.plot("loss")
    user.press("Log")
    assert loss.visible_box.top > 1e10
    user.press("Log")
    assert 10 < loss.visible_box.top < 11


def test_a_new_file_or_closing_in_mid_run_is_safe(user):
    user.open_sample("houses")
    user.only(*SOLVERS)
    user.press("Run")
    user.wait(lambda: user.player.last_step)
    user.drop(user.write("base.csv", "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n"))
    user.finish()
    assert [h.steps[-1].mse for h in user.player.histories.values()] == pytest.approx([0.48] * 9, rel=0.01)
    user.press("Run")
    assert user.window.close()
    assert user.player.worker_thread.isFinished()


def test_a_click_on_the_landscape_chooses_the_start(user):
    user.open_sample("seven")
    user.mouse(user.plot("landscape"), (40, 12))
    user.finish()
    assert user.player.shown.steps[0].coefficients == pytest.approx([40, 12], rel=0.04)


def test_scaling_rounds_the_valley(user):
    def roundness():
        landscape = user.plot("landscape")
        made, (pixel_x, pixel_y) = landscape.ground, landscape.view_box.viewPixelSize()
        innermost = list(made.relief.contours.x != made.relief.contours.x).index(True, 1)
        x, y = (
            made.relief.contours.x[1:innermost] - made.best.x,
            made.relief.contours.y[1:innermost] - made.best.y,
        )
        radii = ((x / pixel_x) ** 2 + (y / pixel_y) ** 2) ** 0.5
        return radii.min() / radii.max()

    user.open_sample("seven")
    assert roundness() < 0.35
    user.press("Scale the features")
    assert roundness() > 0.9


def test_an_error_in_the_worker_pauses_the_run(user, monkeypatch, qtbot):
    user.open_sample("seven")
    monkeypatch.setattr(Swarm, "step", lambda self: 1 / 0)
    with qtbot.captureExceptions() as errors:
        user.press("Run")
        user.wait(lambda: errors)
    assert errors[0][0] is ZeroDivisionError
    assert not user.player.playing
