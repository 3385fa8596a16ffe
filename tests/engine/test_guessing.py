"""Formulas with no start. The least squares to reach are SciPy's, from the true parameters."""

import numpy as np
import pytest
from scipy.optimize import least_squares

from benchmarks.curves import curves
from engine.analysis.results import run_notes
from engine.core import InputError
from tests.engine.problems import answer, finish, problem_of, said

EVERYDAY = [*curves(seed=11, count=1)]
X = np.linspace(0, 10, 80)
NOISE = np.random.default_rng(0).normal(0, 0.1, len(X))


@pytest.mark.parametrize("curve", EVERYDAY, ids=lambda curve: curve.formula)
@np.errstate(all="ignore")
def test_everyday_curves_get_their_least_squares(curve):
    problem = problem_of(curve.y, curve.x, formula=curve.formula)
    history = finish(problem, "lm")
    assert history.outcome.status == "converged"
    assert curve.mse(history.steps[-1].coefficients) <= curve.from_the_truth() * (1 + 1e-6)
    assert history.steps[0].loss > 1.01 * history.steps[-1].loss, "the solver has nothing left to do"
    low, high = problem.model.bounds
    assert ((low < problem.reference) & (problem.reference < high)).all()


@pytest.mark.parametrize("solver", ["pso", "ga", "sa"])
@np.errstate(all="ignore")
def test_the_heuristics_solve_most_of_them_after_a_real_search(solver):
    solved = []
    for curve in curves(seed=12, count=1, rows=40):
        if len(solved) == 12:
            break
        if len(curve.truth) < 4:
            history = finish(problem_of(curve.y, curve.x, formula=curve.formula), solver)
            goal = 1.001 * curve.from_the_truth()
            solved.append(history.steps[-1].mse <= goal < history.steps[3].mse)
    assert sum(solved) >= 10


@pytest.mark.parametrize(
    ("formula", "y", "expected"),
    [
        ("a*sin(b*x + c) + d", -2 * np.sin(-3 * X + 7.5) + 1, [2, 3, 2 * np.pi - 7.5, 1]),
        ("a*cos(2*pi*x/b + c)", -2 * np.cos(2 * X + 1), [2, np.pi, 1 - np.pi]),
        ("a*sin(b*(x - c))", 2 * np.sin(2 * (X - 7)), [2, 2, 7 - 2 * np.pi]),
        ("a*sin(b*x)", -2 * np.sin(2 * X), [-2, 2]),
        ("a*exp(-(x - b)^2/(2*c^2))", -3 * np.exp(-((X - 4) ** 2) / 2), [-3, 4, 1]),
        ("a/c*exp(-((x - b)/c)^2)", 3 * np.exp(-(((X - 4) / 2) ** 2)), [6, 4, 2]),
        ("a + b/(1 + exp(-c*(x - d)))", 1 + 5 / (1 + np.exp(2 * (X - 5))), [6, -5, 2, 5]),
    ],
)
def test_of_equal_fits_the_conventional_one_is_given(formula, y, expected):
    assert answer(problem_of(y, X, formula=formula), "lm") == pytest.approx(expected, abs=1e-6)


def test_a_wave_is_not_an_alias_unless_that_is_typed_and_then_the_usual_one_is_named():
    months = np.arange(1.0, 73)
    y = 9 + np.sin(np.pi / 6 * months - 2) + NOISE[:72]
    assert answer(problem_of(y, months, formula="a*sin(b*x + c) + d"), "lm")[1] == pytest.approx(
        0.5236, abs=2e-3
    )
    history = finish(problem_of(y, months, formula="a*sin(b*x + c) + d", starts={"b": 6.8}), "lm")
    assert history.steps[-1].coefficients[1] == pytest.approx(2 * np.pi + 0.5236, abs=2e-3)
    assert "b = 0.52" in said(run_notes(history))


@pytest.mark.parametrize("solver", ["lm", "batch-gd", "minibatch-gd"])
def test_a_typed_start_is_obeyed_and_its_local_minimum_is_named(solver):
    problem = problem_of(2 * np.sin(2 * X) + NOISE, X, formula="a*sin(b*x)", starts={"a": 0.5, "b": 1.2})
    history = finish(problem, solver)
    assert history.steps[0].coefficients == pytest.approx([0.5, 1.2])
    assert abs(history.steps[-1].coefficients[1] - 2) > 0.3
    assert history.outcome.status == "stalled"
    assert "minimum is local" in said(run_notes(history))


def test_annealing_sets_out_from_a_typed_start_outside_the_usual_box():
    problem = problem_of(2 * np.sin(2 * X) + NOISE, X, formula="a*sin(b*x)", starts={"a": -3, "b": 9})
    assert finish(problem, "sa", steps=1).steps[0].coefficients == pytest.approx([-3, 9])


def test_a_stop_on_the_right_slope_is_short_and_not_local():
    history = finish(problem_of(2 * np.sin(2 * X) + NOISE, X, formula="a*sin(b*x)"), "batch-gd", epsilon=9.0)
    assert history.outcome.status == "stalled"
    assert "short" in said(run_notes(history))
    assert "local" not in said(run_notes(history))


def test_a_stop_in_a_long_curved_valley_is_not_called_local():
    years = np.arange(2000.0, 2030)
    problem = problem_of(1.2 ** (years - 2000), years, formula="a*exp(b*x)", starts={"a": 1e-5, "b": 0.008})
    outcome = finish(problem, "batch-gd", epsilon=9.0).outcome
    assert (outcome.status, outcome.local) == ("stalled", None)


def test_outliers_do_not_lead_a_robust_fit_to_the_wrong_peak():
    y = np.exp(-((X - 3) ** 2)) + NOISE / 3
    y[60] = 12

    def residuals(theta):
        return theta[0] * np.exp(-(((X - theta[1]) / theta[2]) ** 2)) - y

    expected = least_squares(residuals, [1, 3, 1], loss="cauchy", f_scale=0.1).x
    problem = problem_of(y, X, formula="a*exp(-((x - b)/c)^2)", loss="cauchy", loss_scale=0.1)
    assert answer(problem, "lm") == pytest.approx(expected, rel=1e-4)


def test_a_line_in_a_local_minimum_of_the_cauchy_loss_has_not_converged():
    x, y = np.append(X, [40] * 8), np.append(5 * X + NOISE, [0] * 8)
    history = finish(
        problem_of(y, x, loss="cauchy", loss_scale=0.3), "batch-gd", begin="typed", begin_at=(30.0, -0.75)
    )
    assert (history.outcome.status, "minimum is local" in said(run_notes(history))) == ("stalled", True)


@pytest.mark.parametrize(
    ("y", "choices", "told"),
    [
        (np.cos(np.pi * X), {}, True),
        (X + NOISE, {}, False),
        (5 + X / 10, {"intercept": False}, True),
        (9 + np.cos(np.pi * X), {"formula": "a*exp(b*x)"}, True),
        (np.where(X == 0, 900, X), {"loss": "absolute"}, False),
    ],
)
def test_a_fit_no_better_than_the_mean_says_so(y, choices, told):
    assert ("no better than the mean" in said(run_notes(finish(problem_of(y, X, **choices), "lm")))) == told


@pytest.mark.parametrize("rows", [2, 3, 30_000])
@pytest.mark.parametrize("formula", ["a*sin(b*x + c) + d", "a*ln(x - b)", "exp(a)*x^b"])
@pytest.mark.parametrize("level", [0, 1])
def test_odd_data_still_get_a_finite_fit(rows, formula, level):
    x = np.arange(1.0, rows + 1)
    history = finish(problem_of(np.full(rows, 5.0 * level), x, formula=formula), "lm", steps=50)
    assert np.isfinite(history.steps[-1].loss)


@pytest.mark.parametrize("phase", np.linspace(0, 3, 7))
def test_a_squared_wave_has_a_positive_amplitude(phase):
    a, _, c = answer(problem_of(5 - 3 * np.cos(X - phase) ** 2, X, formula="a*cos(x - b)^2 + c"), "lm")
    assert (a, c) == pytest.approx((3, 2))


@pytest.mark.parametrize("seed", range(5))
def test_uneven_rows_show_a_wave_that_is_faster_than_they_are_dense(seed):
    x = np.random.default_rng(seed).uniform(0, 200, 40)
    problem = problem_of(np.sin(1.3 * x) + NOISE[:40], x, formula="a*sin(b*x + c) + d")
    assert answer(problem, "lm")[1] == pytest.approx(1.3, abs=2e-3)


@pytest.mark.parametrize("seed", range(5))
def test_rows_that_are_nearly_even_do_not_make_an_alias_win(seed):
    random = np.random.default_rng(seed)
    x = np.arange(48) + random.normal(0, 0.01, 48) + 0.5 * (np.arange(48) == 7)
    problem = problem_of(np.sin(0.52 * x) + random.normal(0, 0.5, 48), x, formula="a*sin(b*x + c) + d")
    assert answer(problem, "lm")[1] == pytest.approx(0.52, abs=0.05)


@pytest.mark.parametrize("rate", [0.38, 0.45, -0.45, 2])
@pytest.mark.parametrize(
    ("formula", "correction"),
    [("a*exp(b*x)", "a*exp(b*(x - 2010))"), ("a*b^x", "a*b^(x - 2010)"), ("a*x^b", "a*(x/2010)^b")],
)
def test_a_fit_beyond_the_range_of_floats_is_refused_with_a_form_that_works(formula, correction, rate):
    years = np.arange(2010.0, 2024)
    y = 3 * np.exp(rate * (years - 2010))
    with pytest.raises(InputError, match="cannot hold") as caught:
        problem_of(y, years, formula=formula)
    assert caught.value.note.values["correction"] == correction
    assert finish(problem_of(y, years, formula=correction), "lm").steps[-1].mse < 1e-5 * y.var()


def test_many_turns_among_many_rows():
    x = np.arange(30_000.0)
    y = np.sin(0.506 * x + 1) + np.random.default_rng(0).normal(size=len(x))
    assert answer(problem_of(y, x, formula="a*sin(b*x + c)"), "lm") == pytest.approx([1, 0.506, 1], abs=0.05)
