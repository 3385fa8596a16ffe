import statistics
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QMenu

from engine.running.experiment import RunSpec
from engine.running.run import run_to_end

SWARM, GENETIC = RunSpec.of("pso", steps=12), RunSpec.of("ga", steps=5)
ENDLESS = RunSpec.of("pso", steps=10**6, patience=10**6)


def compare(user, *runs):
    user.open_sample("eight")
    user.document.edit(runs=(RunSpec.of("least-squares"), *runs))
    user.staging.set_stage(page="compare")
    user.wait(lambda: not user.state.jobs.running.get("problem") and user.state.repeats.of.keys() >= {*runs})
    return user.workspace.page("compare")


def finish(user):
    user.settle()
    user.wait(lambda: not user.state.repeats.left)
    user.settle()


def test_one_click_gives_the_figures_of_twenty_separate_runs_with_every_digit(user):
    user.open_sample("eight")
    user.document.edit(runs=(RunSpec.of("least-squares"), SWARM), seed=5)
    user.setup.edit_model(holdout=0.25)
    user.press("Run")
    user.finish()
    user.press("Compare page")
    finish(user)
    problem = user.document.experiment.problem()
    alone = [run_to_end(problem, SWARM, seed) for seed in range(5, 25)]
    losses = [history.steps[-1].loss for history in alone]
    assert user.state.repeats.of[SWARM].endings[0].loss == user.player.histories[SWARM].steps[-1].loss

    table = user.workspace.page("compare").spread.table
    table.selectAll()
    user.qtbot.keySequence(table, "Ctrl+C")
    name, converged, *figures = QGuiApplication.clipboard().text().split("\t")
    assert name == "Particle swarm"
    assert converged == f"{sum(history.outcome.status == 'converged' for history in alone)} of 20"
    expected = [min(losses), statistics.median(losses), max(losses), 12]
    for values in zip(*(history.steps[-1].coefficients.tolist() for history in alone), strict=True):
        expected += [statistics.mean(values), statistics.stdev(values)]
    assert [*map(float, figures)] == pytest.approx(expected, rel=1e-12)


def test_the_highlighted_run_comes_first_even_if_it_is_not_ticked(user):
    user.open_sample("eight")
    user.document.edit(runs=(SWARM,))
    user.setup.select(GENETIC)
    repeats, counts = user.state.repeats, []
    repeats.grew.connect(lambda: counts.append([len(repeats.of[run].endings) for run in (GENETIC, SWARM)]))
    user.press("Compare page")
    finish(user)
    assert [20, 0] in counts
    assert counts[-1] == [20, 20]
    assert user.document.experiment.runs == (SWARM,)


def test_it_works_only_while_on_show_and_drops_a_run_that_has_gone(user):
    page, repeats = compare(user, ENDLESS), user.state.repeats
    user.wait(lambda: repeats in user.state.jobs.running)
    assert page.progress.isVisible()
    assert page.remark.text == "Run 1 of 20…"
    user.staging.set_stage(page="fit")
    user.wait(lambda: repeats not in user.state.jobs.running)
    started = []
    user.state.jobs.changed.connect(lambda: started.append(repeats in user.state.jobs.running))
    user.qtbot.wait(100)
    assert not any(started)
    user.staging.set_stage(page="compare")
    user.wait(lambda: any(started))
    user.setup.replace_run(ENDLESS, [SWARM])
    finish(user)
    assert [*repeats.of] == [SWARM]
    assert not page.progress.isVisible()


def test_what_is_found_outlasts_a_new_look_and_a_new_run_but_not_a_new_model(user):
    compare(user, SWARM)
    finish(user)
    found = user.state.repeats.of[SWARM].endings[0]
    user.state.preferences.toggle_projector()
    user.settle()
    user.setup.tick(GENETIC, True)
    finish(user)
    assert user.state.repeats.of[SWARM].endings[0] is found
    assert user.workspace.page("compare").spread.table.cells.count == 2
    user.setup.edit_model(intercept=False)
    finish(user)
    assert [len(ending.coefficients) for ending in user.state.repeats.endings] == [1] * 40


def test_with_no_random_run_it_offers_one_and_then_the_others(user):
    page = compare(user)
    user.setup.drafts |= {"pso": SWARM, "ga": GENETIC}
    assert "how much its answer owes to chance" in user.text_on_show()
    user.press("Try it with Particle swarm")
    finish(user)
    offered = {action.text(): action for action in page.others.actions()}
    assert not {"Particle swarm", "Batch descent"} & offered.keys()
    offered["Genetic algorithm"].trigger()
    finish(user)
    assert user.document.experiment.runs[1:] == (SWARM, GENETIC)
    assert len(user.state.repeats.endings) == 40


def test_a_solver_that_refuses_the_problem_says_why(user, monkeypatch):
    monkeypatch.setattr("engine.solvers.search.family.MOST_DIMENSIONS", 1)
    page = compare(user, SWARM)
    finish(user)
    assert "coefficients at most" in page.remark.text
    assert page.spread.table.cells.cell(0, 1).text == "refused"


def test_the_export_menu_and_a_right_click_give_this_pages_plots(user):
    page = compare(user, SWARM, RunSpec.of("sgd", rate=50))
    finish(user)
    for suffix in ("png", "svg"):
        path = user.will_save_as(f"seeds.{suffix}")
        user.keys("Ctrl+E")
        user.wait(path.exists)
    assert QImage(str(path.with_suffix(".png"))).width() == 2 * page.deck.width()
    words = "".join(ElementTree.parse(path).getroot().itertext())
    assert all(text in words for text in ("Loss curves", "Where they ended", "Particle swarm", "≈0"))
    plot = page.deck.plot("endings")
    user.mouse(plot, plot.visible_box.at(0.5, 0.3), button=Qt.MouseButton.RightButton)
    menu = next(menu for menu in user.window.findChildren(QMenu) if menu.isVisible())
    menu.actions()[0].trigger()
    menu.close()
    assert QGuiApplication.clipboard().image().width() == 2 * plot.width()
