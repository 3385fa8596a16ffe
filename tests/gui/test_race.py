import numpy as np
import pytest
from PySide6.QtCore import Qt

from engine.running.experiment import RunSpec
from engine.solvers.registry import SOLVERS


@pytest.fixture
def racer(user):
    user.open_sample("seven")
    user.only("batch-gd")
    return user


def names(user):
    return [user.state.title(run) for run in user.document.experiment.runs]


def listed(user):
    cells = user.workspace.solvers.list.cells
    ticked = (cells.cell(row, 0) for row in range(cells.count))
    return [cell.text.replace("\n", " ") for cell in ticked if cell.tick == Qt.CheckState.Checked]


def race_rules(user, *rules):
    for rule in rules:
        user.press("Duplicate")
        user.choose("Update rule", rule)


def run(user):
    user.player.run()
    user.finish()


def labels(user):
    items = user.plot("loss").labels.layers.items
    return {text: words for (_, text, _), (words, _) in items.items() if words.isVisible()}


def test_a_copy_waits_until_it_differs_and_is_one_step_to_undo(racer):
    run(racer)
    (original,) = racer.player.histories.values()
    racer.press("Duplicate")
    assert listed(racer) == ["Batch descent", "Batch descent (copy)"]
    assert "this copy joins the race" in racer.text_on_show()
    racer.choose("Update rule", "adam")
    assert listed(racer) == names(racer) == ["Batch descent (Plain)", "Batch descent (Adam)"]
    assert racer.player.histories[original.spec] is original
    racer.keys("Ctrl+Z")
    assert listed(racer) == ["Batch descent"]


@pytest.mark.parametrize("give_up", [lambda user: user.press("Remove"), lambda user: user.keys("Ctrl+Z")])
def test_a_copy_that_is_given_up_leaves_the_original(racer, give_up):
    racer.press("Duplicate")
    assert not racer.document.unsaved
    give_up(racer)
    assert listed(racer) == ["Batch descent"]


def test_a_run_that_becomes_the_same_as_another_keeps_its_row(racer):
    race_rules(racer, "momentum")
    racer.type("Momentum β", "0.5")
    racer.choose("Update rule", "plain")
    assert listed(racer) == ["Batch descent", "Batch descent (copy)"]
    racer.type("Learning rate", "0.01 0.02")
    assert [run.settings.rate for run in racer.document.experiment.runs] == [None, 0.01, 0.02]


def test_runs_keep_their_styles_while_others_come_and_go(racer):
    def styles():
        return [racer.state.style(run) for run in racer.document.experiment.runs]

    alone = styles()
    race_rules(racer, "momentum", "adam")
    three = styles()
    assert three[:1] == alone
    for part in ("code", "dashes", "marker"):
        assert len({getattr(style, part) for style in three}) == 3
    racer.type("Learning rate", "0.5")
    assert styles() == three
    racer.setup.select(racer.document.experiment.runs[1])
    racer.press("Remove")
    assert styles() == three[::2]
    racer.keys("Ctrl+Z")
    assert styles() == three
    racer.setup.tick(racer.setup.drafts["minibatch-gd"], True)
    assert len({style.code for style in styles()}) == 4


def test_a_chosen_start_goes_to_the_copy_and_merges_no_runs(racer):
    racer.press("Duplicate")
    for start in (40.0, 50.0):
        racer.setup.start_at({"intercept": start, "x": 12.0})
        assert names(racer) == ["Batch descent (Zero start)", f"Batch descent (start at {start:.0f}, 12)"]
    racer.setup.edit_model(family="polynomial")
    racer.settle()
    assert "are now one" in racer.text_on_show()


def test_a_random_start_is_not_mistaken_for_stochastic_descent_in_chinese(racer):
    racer.document.edit(runs=(RunSpec.of("batch-gd"), RunSpec.of("batch-gd", begin="random")))
    racer.state.preferences.choose(language="zh_CN")
    racer.settle()
    assert "随机初始化" in names(racer)[1]


@pytest.mark.parametrize(
    ("act", "said"),
    [
        (lambda setup: setup.edit_model(loss="huber"), "Levenberg-Marquardt has been ticked, as"),
        (lambda setup: setup.start_at({"x": 1.0}), "Batch descent has been ticked, as"),
        (
            lambda setup: setup.replace_run(RunSpec.of("pso"), [RunSpec.of("pso", inertia=0.4)]),
            "Particle swarm has been ticked, as",
        ),
    ],
)
def test_no_solver_ticks_itself_without_saying_why(racer, act, said):
    racer.only("least-squares")
    act(racer.setup)
    racer.settle()
    assert said in racer.text_on_show()


def test_only_a_random_run_offers_to_be_repeated(racer):
    assert not racer.workspace.solvers.repeat.isVisible()
    racer.only("pso")
    racer.press("Repeat over 20 seeds")
    assert racer.staging.stage.page == "compare"


def test_automatic_shows_the_rate_that_the_first_step_took(racer):
    racer.step()
    shown = racer.find("Learning rate").placeholderText()
    # From zero, the first step moves the intercept by the rate times ȳ.
    rate = racer.player.shown_step.coefficients[0] / (979 / 7)
    assert float(shown.removesuffix(" (automatic)")) == pytest.approx(rate, rel=5e-3)


def test_a_projector_keeps_the_settings_that_matter(racer):
    racer.state.preferences.toggle_projector()
    for solver, name in {
        "sgd": "Update rule",
        "pso": "Inertia w",
        "ga": "Population",
        "sa": "Cooling",
    }.items():
        racer.only(solver)
        racer.settle()
        assert racer.find(name)
        assert "Step limit" not in racer.text_on_show()


def test_earlier_runs_are_labelled_with_what_differed_and_do_not_overlap(racer):
    for rate in ("0.001", "0.003", "0.01"):
        racer.type("Learning rate", rate)
        run(racer)
    assert labels(racer).keys() == {"rate 0.001", "rate 0.003"}
    racer.setup.edit_model(intercept=False)
    racer.finish()
    shown = labels(racer)
    assert shown.keys() == {f"rate {rate}, with an intercept" for rate in (0.001, 0.003, 0.01)}
    areas = [words.textItem.sceneBoundingRect() for words in shown.values()]
    assert sum(one.intersects(other) for one in areas for other in areas) == len(areas)


def test_an_earlier_seed_is_named(racer):
    racer.only("pso")
    run(racer)
    racer.document.edit(seed=5)
    racer.finish()
    assert labels(racer).keys() == {"seed 0"}


def test_the_highlighted_population_is_drawn_at_the_step_on_show(racer):
    racer.document.edit(runs=(RunSpec.of("pso", particles=8), RunSpec.of("ga")))
    fit, loss = racer.plot("fit"), racer.plot("loss")
    run(racer)
    racer.player.rewind(2)
    swarm, pool = racer.document.experiment.runs
    racer.setup.select(pool)
    assert [run for run, _ in fit.crowd.lines.items] == [run for run, _ in loss.bands.items] == [pool]
    racer.setup.select(swarm)
    ((lines,),), problem = fit.crowd.lines.items.values(), racer.player.problem
    x, y = lines.xData.reshape(8, -1)[0, :-1], lines.yData.reshape(8, -1)[:, :-1]
    slopes, intercepts = np.polyfit(x, y.T, 1)
    residuals = intercepts[:, None] + slopes[:, None] * problem.train.inputs["x"] - problem.train.y
    losses = (residuals**2).mean(axis=1) / 2
    assert losses == pytest.approx(racer.player.shown_step.detail.losses)
    assert 10 ** loss.band.y[loss.band.x == loss.band.x.max()] == pytest.approx(
        [sorted(losses)[5], racer.player.shown_step.loss]
    )
    assert loss.band.y.max() <= loss.visible_box.top


def test_the_row_that_moved_the_line_lights_up(racer):
    racer.document.edit(runs=(RunSpec.of("sgd", rate=0.01, scale=False),))
    fit = racer.plot("fit")
    racer.step()
    ((rings,),) = fit.crowd.rows.items.values()
    (x,), (y,) = rings.getData()
    assert racer.player.shown_step.coefficients == pytest.approx([0.01 * y, 0.01 * x * y])
    racer.press("Step back")
    assert not fit.crowd.rows.items


def test_every_solver_has_a_colour_and_a_marker_of_its_own(racer):
    styles = [racer.state.theme.solver_style(solver) for solver in SOLVERS]
    assert len({style.code for style in styles}) == len({style.marker for style in styles}) == len(SOLVERS)
