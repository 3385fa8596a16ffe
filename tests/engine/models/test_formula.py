from functools import cache

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import curve_fit

from engine.analysis.results import run_notes
from engine.analysis.statistics import fit_of, statistics_of
from engine.formula.parser import PRESETS
from engine.solvers.registry import SOLVERS
from tests.engine.problems import answer, correlated, finish, problem_of, said

EXPONENTIAL, POWER, LOGISTIC, SINE = PRESETS
CURVES = {
    EXPONENTIAL: lambda x, a, b, c: a * np.exp(b * x) + c,
    POWER: lambda x, a, b: a * x**b,
    LOGISTIC: lambda x, a, b, c: a / (1 + np.exp(-b * (x - c))),
    SINE: lambda x, a, b, c, d: a * np.sin(b * x + c) + d,
    "a + b*x": lambda x, a, b: a + b * x,
    "a*exp(b*x)": lambda x, a, b: a * np.exp(b * x),
}
CASES = {
    "cooling": (EXPONENTIAL, (0, 600), (70, -0.005, 20)),
    "inverse": (POWER, (1, 20), (50, -1)),
    "growth": (LOGISTIC, (0, 10), (8, 1, 5)),
    "wave": (SINE, (0, 10), (3, 1.7, 1, 4)),
    "prices": (POWER, (500, 3500), (900, 0.7)),
    "price line": ("a + b*x", (500, 3500), (13_000, 110)),
    "population": (LOGISTIC, (1900, 2000), (3e5, 0.1, 1960)),
    "seasons": (SINE, (0, 730), (12, 0.0172, -2, 15)),
    "years": ("a*exp(b*x)", (2000, 2030), (1e-56, 0.067)),
}


@cache
def case(name):
    """The problem with no starts given, and the MSE that SciPy reaches from the true parameters."""
    formula, span, truth = CASES[name]
    random, curve = np.random.default_rng(0), CURVES[formula]
    x = random.uniform(*span, 60)
    y = curve(x, *truth)
    y += random.normal(0, 0.1 * y.std(), len(x))
    best = curve_fit(curve, x, y, truth, maxfev=20_000)[0]
    return problem_of(y, x, formula=formula), np.mean((curve(x, *best) - y) ** 2)


@pytest.mark.parametrize("name", CASES)
def test_guessed_starts_lead_to_the_best_fit(name):
    problem, least = case(name)
    history = finish(problem, "lm")
    assert history.outcome.status == "converged"
    assert history.steps[-1].mse == pytest.approx(least, rel=1e-6)
    assert ("best found" in said(run_notes(history))) == (name != "price line")


@pytest.mark.parametrize("solver", ["batch-gd", "sgd", "minibatch-gd", "pso", "ga", "sa"])
@pytest.mark.parametrize("name", ["cooling", "inverse", "growth", "wave"])
def test_every_solver_fits_each_preset(name, solver):
    problem, least = case(name)
    history = finish(problem, solver)
    assert history.outcome.status == "converged"
    assert history.steps[-1].mse <= least * (1 + history.spec.kind.tolerance)


@pytest.mark.parametrize("name", ["prices", "price line", "population"])
def test_the_guessed_box_holds_the_best_fit_in_large_units(name):
    problem, least = case(name)
    assert finish(problem, "pso").steps[-1].mse == pytest.approx(least, rel=1e-3)


def test_typed_starts_and_bounds_are_kept():
    x = np.arange(1.0, 9)
    problem = problem_of(2 * x**1.5, x, formula=POWER, starts={"b": 1.2345}, bounds={"a": (3, 4)})
    assert problem.model.start[1] == 1.2345
    assert answer(problem, "pso")[0] == pytest.approx(3)
    assert answer(problem, "lm") == pytest.approx([2, 1.5])


@pytest.mark.parametrize("solver", ["lm", "batch-gd", "minibatch-gd"])
@pytest.mark.parametrize(
    ("formula", "unit", "start"),
    [("a*exp(-b*x)", 1000, 1), ("a*(1 - exp(b*x))", 1, 0), ("a*exp(b*x)", 30, 1)],
)
def test_a_run_stranded_on_flat_ground_has_not_converged(formula, unit, start, solver):
    x = np.linspace(1, 10, 20)
    problem = problem_of(x + np.sin(9 * x), x * unit, formula=formula, starts={"a": start, "b": start})
    history = finish(problem, solver, steps=2000)
    assert history.outcome.status != "converged" or history.steps[-1].mse < problem.variance / 2


def test_redundant_parameters_do_not_stop_a_run_from_converging():
    history = finish(problem_of([2, 4, 7], [1, 2, 3], formula="a*b*x"), "lm")
    assert history.outcome.status == "converged"
    assert history.steps[-1].coefficients.prod() == pytest.approx(31 / 14)


@pytest.mark.parametrize(
    ("formula", "names"),
    [("a*b*x + c", "a, b"), ("a*exp(b*x + c)", "a, c"), ("a + level + c*x", "a, level")],
)
def test_parameters_that_cannot_be_told_apart_are_named(formula, names):
    problem = problem_of([2, 4, 7, 9, 14], [1, 2, 3, 4, 5], formula=formula)
    assert (
        said(problem.notes)
        == f"These parameters cannot be told apart, so other values fit equally well: {names}."
    )


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_takes_a_formula_that_is_linear_in_its_parameters(solver):
    y, first, second = correlated(80, 2)
    problem = problem_of(y, first, second, formula="b1*x1 + b2*x2/2 - b3*x1*x2 + x1^2/9 + c")
    expected = sm.OLS(
        y - first**2 / 9, np.column_stack([first, second / 2, -first * second, np.ones(80)])
    ).fit()
    history = finish(problem, solver)
    assert history.outcome.status == "converged"
    # On 80 rows, 0.1% of the MSE is worth 0.28 standard errors.
    assert np.abs((history.steps[-1].coefficients - expected.params) / expected.bse).max() < 0.28
    if not SOLVERS[solver].iterative:
        estimates = statistics_of(problem, fit_of(history)).estimates
        assert [e.value for e in estimates] == pytest.approx(expected.params, rel=1e-11)
        assert [e.error for e in estimates] == pytest.approx(expected.bse, rel=1e-9)


def test_a_power_of_zero_is_a_usable_row():
    x = np.arange(6.0)
    assert answer(problem_of(2 * x**1.5, x, formula=POWER), "lm") == pytest.approx([2, 1.5])


@pytest.mark.parametrize("solver", ["least-squares", "normal-equation"])
@pytest.mark.parametrize("choices", [{"formula": "x^a"}, {"loss": "huber"}])
def test_the_exact_solvers_say_why_they_cannot(solver, choices):
    assert "closed-form" in str(finish(problem_of([2, 4, 7], [1, 2, 3], **choices), solver).refusal)
