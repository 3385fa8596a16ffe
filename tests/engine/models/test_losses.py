from functools import cache

import numpy as np
import pytest
from scipy.optimize import least_squares, linprog
from statsmodels.robust.scale import mad

from tests.engine.problems import BASE_X, answer, correlated, design, finish, problem_of

Y, *X = correlated(50, 2)
Y[::10] += 25


def least_absolute(x, y):
    """By linear programming, in its dual form."""
    return -linprog(-y, A_eq=x.T, b_eq=np.zeros(x.shape[1]), bounds=(-1, 1)).fun / len(y)


@cache
def robust(loss):
    problem, x = problem_of(Y, *X, loss=loss), design(*X)
    if loss == "absolute":
        return problem, least_absolute(x, Y)
    options = {"loss": loss, "f_scale": problem.objective.loss.scale, "ftol": 1e-14, "xtol": 1e-14}
    return problem, least_squares(lambda b: x @ b - Y, np.zeros(3), **options).cost / len(Y)


@pytest.mark.parametrize("solver", ["lm", "batch-gd", "sgd", "minibatch-gd", "pso", "ga", "sa"])
@pytest.mark.parametrize("loss", ["absolute", "huber", "cauchy"])
def test_each_iterative_solver_reaches_what_scipy_does(loss, solver):
    problem, least = robust(loss)
    history = finish(problem, solver)
    last = history.steps[-1]
    assert history.outcome.status == "converged"
    assert last.loss == pytest.approx(least, rel=1e-8 if solver == "lm" else history.spec.kind.tolerance)
    assert last.mse == pytest.approx(np.mean((design(*X) @ last.coefficients - Y) ** 2))


@pytest.mark.parametrize("seed", range(12))
def test_the_absolute_loss_is_minimised_in_few_steps_even_with_ties(seed):
    y, *x = np.round(correlated(20 + 30 * seed, 1 + seed % 6, seed), seed % 2)
    last = finish(problem_of(y, *x, loss="absolute"), "lm").steps[-1]
    assert last.loss == pytest.approx(least_absolute(design(*x), y), rel=1e-7)
    assert last.number < 200


@pytest.mark.parametrize(("loss", "multiple"), [("huber", 1.345), ("cauchy", 2.385)])
def test_the_scale_is_the_usual_multiple_of_the_mad_unless_typed(loss, multiple):
    residual = Y - design(*X) @ np.linalg.lstsq(design(*X), Y)[0]
    assert robust(loss)[0].objective.loss.scale == pytest.approx(multiple * mad(residual))
    assert problem_of(Y, *X, loss=loss, loss_scale=0.3).objective.loss.scale == 0.3


@pytest.mark.parametrize("loss", ["absolute", "huber", "cauchy"])
@pytest.mark.parametrize("slope", [0, 2])
def test_a_perfect_line_has_a_usable_scale(loss, slope):
    assert answer(problem_of(1 + slope * BASE_X, BASE_X, loss=loss), "lm") == pytest.approx(
        [1, slope], abs=1e-8
    )


def test_a_formula_under_a_robust_loss():
    x = np.linspace(0, 4, 30)
    y = 5 * np.exp(-x) + 0.05 * np.sin(40 * x) + 4 * (np.arange(30) == 20)
    options = {"loss": "cauchy", "f_scale": 0.1, "ftol": 1e-14, "xtol": 1e-14}
    expected = least_squares(lambda p: p[0] * np.exp(p[1] * x) - y, [5, -1], **options).x
    problem = problem_of(y, x, formula="a*exp(b*x)", loss="cauchy", loss_scale=0.1)
    assert answer(problem, "lm") == pytest.approx(expected, rel=1e-6)
