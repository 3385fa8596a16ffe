import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import curve_fit

from engine.analysis.statistics import fit_of, statistics_of
from tests.engine.problems import BASE_X, BASE_Y, correlated, design, finish, problem_of, seven

Y, *X = correlated(40)
BIG_Y, *BIG_X = correlated(20_000)
GROUP = np.resize(["a", "b", "c"], 40)
CASES = {
    "several": (Y, X, {}, design(*X)),
    "large": (BIG_Y, BIG_X, {}, design(*BIG_X)),
    "no intercept": (Y, X, {"intercept": False}, np.transpose(X)),
    "cubic": (Y, X[:1], {"degree": 3}, np.vander(X[0], 4, increasing=True)),
    "hyperbola": (Y, X[:1], {"family": "hyperbola"}, design(1 / X[0])),
    "categories": (Y, [X[0], GROUP], {}, design(X[0], GROUP == "b", GROUP == "c")),
    "formula": (Y, X[:2], {"formula": "a + b*x1 + c*x2"}, design(*X[:2])),
}


def statistics(problem, solver="least-squares", **settings):
    return statistics_of(problem, fit_of(finish(problem, solver, **settings)))


@pytest.mark.parametrize("case", CASES)
def test_the_table_agrees_with_statsmodels(case):
    y, features, choices, x = CASES[case]
    ours = statistics(problem_of(y, *features, **choices), "lm" if case == "formula" else "normal-equation")
    theirs = sm.OLS(y, x).fit()
    expected = np.column_stack([theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues, theirs.conf_int()])
    table = np.array([(e.value, e.error, e.t, e.p, e.low, e.high) for e in ours.estimates])
    assert table == pytest.approx(expected, rel=1e-6, abs=0)
    assert (ours.r2, ours.adjusted_r2) == pytest.approx((theirs.rsquared, theirs.rsquared_adj))
    assert (ours.rmse, ours.mae) == pytest.approx((np.sqrt(theirs.ssr / len(y)), np.abs(theirs.resid).mean()))


def test_a_curves_errors_agree_with_scipy():
    x = np.linspace(0, 4, 30)
    y = 5 * np.exp(-x) + 0.1 * np.sin(40 * x)
    covariance = curve_fit(lambda x, a, b: a * np.exp(b * x), x, y, [5, -1])[1]
    estimates = statistics(problem_of(y, x, formula="a*exp(b*x)"), "lm").estimates
    assert [estimate.error for estimate in estimates] == pytest.approx(
        np.sqrt(covariance.diagonal()), rel=1e-5
    )


def test_a_slopes_error_ignores_a_huge_offset():
    assert statistics(problem_of(BASE_Y, BASE_X + 1.7e12)).estimates[1].error == pytest.approx(
        0.282843, abs=5e-7
    )


@pytest.mark.parametrize(
    ("problem", "solver", "settings", "reason"),
    [
        (lambda: seven(loss="huber"), "lm", {}, "squared loss"),
        (seven, "batch-gd", {"steps": 3}, "has not converged"),
        (lambda: problem_of([1, 3], [1, 2]), "least-squares", {}, "more rows"),
        (lambda: problem_of(BASE_Y, BASE_X, BASE_X + 0.1), "least-squares", {}, "apart"),
        (lambda: seven(formula="a*b*x"), "lm", {}, "apart"),
        (lambda: problem_of(BIG_Y, *BIG_X), "sgd", {}, "too far"),
        (lambda: problem_of(BIG_Y, BIG_X[0], formula="a + b*x"), "minibatch-gd", {}, "too far"),
    ],
)
def test_errors_are_withheld_with_the_reason(problem, solver, settings, reason):
    found = statistics(problem(), solver, **settings)
    assert reason in str(found.uncertainty)
    assert all(estimate.error is estimate.p is None for estimate in found.estimates)


@pytest.mark.parametrize("solver", ["batch-gd", "pso"])
def test_a_run_that_reached_the_optimum_has_its_errors(solver):
    assert statistics(problem_of(BASE_Y, BASE_X), solver).estimates[1].error == pytest.approx(
        0.282843, abs=5e-7
    )


def test_a_perfect_fit_has_no_t_or_p():
    found = statistics(problem_of(0.1 + 0.3 * BASE_X, BASE_X))
    assert found.r2 == 1
    assert all(estimate.t is estimate.p is None for estimate in found.estimates)


def test_a_fit_is_one_run_at_one_step():
    history = finish(seven(), "batch-gd", scale=False, rate=0.01)
    first, last = fit_of(history, 1), fit_of(history)
    assert first.step.coefficients == pytest.approx([1.39857, 10.8357], rel=1e-5)
    assert (str(first.source), first.settled, last.settled) == ("Batch descent, step 1", False, True)
    wild = finish(seven(), "batch-gd", rate=5.0)
    assert fit_of(wild) is None
    assert fit_of(wild, 1)
