"""The figures that a student can work out by hand."""

import numpy as np
import pytest

from engine.analysis.results import run_notes
from engine.analysis.statistics import fit_of, statistics_of
from engine.running.experiment import sample_experiment
from engine.solvers.registry import SOLVERS
from tests.engine.problems import BASE_X, BASE_Y, answer, design, finish, problem_of, result_of, said, seven

LEAST_J = 3.62245
EXACT = ["least-squares", "normal-equation"]


@pytest.mark.parametrize("solver", EXACT)
@pytest.mark.parametrize(("sample", "line"), [("eight", [10.1774, 4.6774]), ("seven", [94.1071, 6.5357])])
def test_the_samples_lines(sample, line, solver):
    assert answer(sample_experiment(sample).problem(), solver) == pytest.approx(line, abs=5e-5)


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_finds_the_noisy_line(solver):
    history = finish(sample_experiment("noisy").problem(), solver)
    assert history.outcome.status == "converged"
    assert history.steps[-1].coefficients == pytest.approx([10, 10], abs=0.01)


def test_least_loss_condition_and_stable_rate():
    history = finish(seven(), "batch-gd", scale=False, rate=0.031)
    assert history.outcome.status == "diverged"
    assert history.findings[0].note.values["stable"] == pytest.approx(0.030415, abs=5e-7)
    assert seven().optimum.mse / 2 == pytest.approx(LEAST_J, abs=5e-6)
    model = seven().model
    assert np.linalg.cond(model.reduction.matrix @ model.from_data) ** 2 == pytest.approx(270.2, abs=0.05)


def test_the_first_step():
    before, after = finish(seven(), "batch-gd", scale=False, rate=0.01, steps=1).steps
    assert list(before.coefficients) == [0, 0]
    assert after.detail.gradient == pytest.approx([-139.857, -1083.571], abs=5e-4)
    assert after.coefficients == pytest.approx([1.39857, 10.83571], abs=5e-6)
    assert (before.loss, after.loss) == pytest.approx((10125.36, 2111.46), abs=5e-3)


@pytest.mark.parametrize(
    ("rate", "scale", "steps"), [(0.01, False, 2109), (0.03, False, 702), (1.0, True, 1)]
)
def test_steps_to_within_one_percent(rate, scale, steps):
    history = finish(seven(), "batch-gd", scale=scale, rate=rate, threshold=1.01 * LEAST_J)
    assert history.steps[-1].number == steps
    assert "fell below" in str(history.outcome.reason)


def test_a_threshold_that_noisy_data_cannot_reach_is_named():
    assert "least possible is 3.62245" in said(run_notes(finish(seven(), "batch-gd", threshold=0.001)))


@pytest.mark.parametrize(("solver", "choices"), [("least-squares", {}), ("lm", {"formula": "a + b*x"})])
def test_the_base_fit_as_a_line_and_as_a_formula(solver, choices):
    problem = problem_of(BASE_Y, BASE_X, **choices)
    statistics = statistics_of(problem, fit_of(finish(problem, solver)))
    assert [estimate.value for estimate in statistics.estimates] == pytest.approx([2.2, 0.6], rel=1e-7)
    assert [estimate.error for estimate in statistics.estimates] == pytest.approx(
        [0.938083, 0.282843], abs=5e-7
    )
    assert statistics.r2 == pytest.approx(0.6)


@pytest.mark.parametrize("solver", EXACT)
def test_a_collinear_column(solver):
    problem = problem_of(BASE_Y, BASE_X, BASE_X + 0.1)
    coefficients = answer(problem, solver)
    assert "x1, x2" in said(problem.notes)
    assert coefficients[1:].sum() == pytest.approx(0.6)
    assert design(BASE_X, BASE_X + 0.1) @ coefficients == pytest.approx([2.8, 3.4, 4.0, 4.6, 5.2])


def test_a_constant_column():
    problem = problem_of(BASE_Y, BASE_X, [7] * 5)
    assert "“x2” is constant" in said(problem.notes)
    assert answer(problem) == pytest.approx([2.2, 0.6])


@pytest.mark.parametrize("value", [0.0, 0.1, 3e12])
@pytest.mark.parametrize("rows", [5, 30_000])
def test_a_constant_target(value, rows):
    problem = problem_of(np.full(rows, value), np.arange(rows))
    history = finish(problem, "least-squares")
    result = result_of(problem, history)
    assert (result.coefficients, result.mse, result.r2) == ({"intercept": value, "x": 0}, 0, None)


@pytest.mark.parametrize(("rows", "features"), [(3, 5), (100, 300)])
def test_more_features_than_rows(rows, features):
    random = np.random.default_rng(1)
    x = random.normal(2, 1, (features, rows)) * 10 ** random.uniform(-1, 2, (features, 1))
    y = random.normal(size=rows)
    problem = problem_of(y, *x)
    assert answer(problem, "normal-equation") == pytest.approx(
        np.linalg.pinv(design(*x)) @ y, rel=1e-7, abs=1e-12
    )
    assert "fit equally well" in said(problem.notes)


@pytest.mark.parametrize("solver", EXACT)
def test_a_cubic_in_years(solver):
    x = np.arange(2000, 2011)
    assert list(answer(problem_of((x - 2005) ** 3, x, degree=3), solver)) == [-8060150125, 12060075, -6015, 1]


@pytest.mark.parametrize(
    ("choices", "curve"),
    [({"family": "hyperbola"}, np.reciprocal), ({"formula": "a + b*log10(x)"}, np.log10)],
)
def test_a_row_at_which_the_model_has_no_value(choices, curve):
    problem = problem_of(np.insert(BASE_Y, 2, 9), np.insert(BASE_X, 2, 0), **choices)
    assert "(row 3)" in said(problem.notes)
    assert (problem.rows_used, problem.rows_left_out) == (5, 1)
    assert answer(problem, "lm") == pytest.approx(np.polyfit(curve(BASE_X), BASE_Y, 1)[::-1])
