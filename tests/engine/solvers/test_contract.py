"""What every registered solver owes."""

import gc
import weakref
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy.optimize import minimize

from engine.analysis.statistics import fit_of, statistics_of
from engine.models.reduction import Reduction
from engine.models.spec import FAMILIES
from engine.objective.losses import LOSSES
from engine.objective.problem import Optimum
from engine.running.experiment import RunSpec
from engine.running.race import FULL_SPEED, Race
from engine.solvers.registry import SOLVERS
from engine.views.landscape import Survey, landscape
from tests.engine.problems import SEVEN_X, SEVEN_Y, correlated, design, finish, problem_of, start, working

ITERATIVE = [name for name, solver in SOLVERS.items() if solver.iterative]
Y, *X = correlated()
CASES = {
    "line": (SEVEN_Y, [SEVEN_X], {}, design(SEVEN_X)),
    "several": (Y, X, {}, design(*X)),
    "cubic": (Y, X[:1], {"degree": 3}, np.vander(X[0], 4, increasing=True)),
    "hyperbola": (SEVEN_Y, [SEVEN_X], {"family": "hyperbola"}, design(1 / SEVEN_X)),
    "no intercept": (Y, X, {"intercept": False}, np.transpose(X)),
    "collinear": (Y, [*X, X[0] + X[1]], {}, design(*X, X[0] + X[1])),
    "two rows": (np.array([1.0, 3]), [[1, 2]], {}, design([1, 2])),
    "tiny y": (Y * 1e-30, X, {}, design(*X)),
    "far y": (Y + 1e9, X[:1], {}, design(X[0])),
}


@cache
def several():
    return problem_of(Y, *X)


def ending(step):
    return step.number, step.loss, list(step.coefficients)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("case", CASES)
def test_it_converges_by_default_and_reports_in_the_datas_units(case, solver):
    y, features, choices, x = CASES[case]
    problem = problem_of(y, *features, **choices)
    history = finish(problem, solver)
    assert (history.outcome.status, history.findings) == ("converged", ())

    def mse(coefficients):
        return np.mean((x @ coefficients - y) ** 2)

    least = mse(np.linalg.lstsq(x, y)[0])
    assert mse(history.steps[-1].coefficients) - least <= SOLVERS[solver].tolerance * least + 1e-9 * y.var()
    for step in history.steps[:3] + history.steps[-1:]:
        assert (
            step.mse == 2 * step.loss == pytest.approx(mse(step.coefficients), rel=1e-6, abs=1e-12 * y.var())
        )
        assert "=" in working(problem, history, step.number)
    for counter in ("number", "rows_read"):
        assert np.all(np.diff([getattr(step, counter) for step in history.steps]) > 0)


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_constant_target(solver):
    history = finish(problem_of([3] * 7, SEVEN_X), solver)
    assert history.outcome.status == "converged"
    assert history.steps[-1].coefficients == pytest.approx([3, 0], abs=1e-3)


@pytest.mark.parametrize("solver", SOLVERS)
def test_it_describes_itself(solver):
    kind = SOLVERS[solver]
    assert all(map(str, (kind.title, *kind.about)))
    for setting in kind.Settings.describe():
        assert str(setting.label)
        assert str(setting.tip)
        assert setting.kind is bool or setting.parse(setting.show(setting.default)) == setting.default


@pytest.mark.parametrize("solver", ITERATIVE)
def test_a_run_is_the_same_however_it_is_sliced(solver):
    whole = start(several(), solver, seed=3).advance()
    run, random, steps = start(several(), solver, seed=3), np.random.default_rng(0), {}
    while not run.outcome:
        steps |= {step.number: step for step in run.advance(int(random.choice([1, 2, 37, 900]))).steps}
    assert [ending(steps[step.number]) for step in whole.steps] == list(map(ending, whole.steps))
    assert max(steps) == whole.steps[-1].number


def test_a_run_is_the_same_alone_and_in_a_race():
    specs = [RunSpec.of(name) for name in SOLVERS]
    race, last = Race(several(), seed=5), {}
    while updates := list(race.advance(specs, FULL_SPEED, 1, 0.01)):
        last |= {update.spec.solver: update.steps[-1] for update in updates}
        np.random.seed(len(updates))
    for name in SOLVERS:
        assert ending(last[name]) == ending(finish(several(), name, seed=5).steps[-1])


@pytest.mark.parametrize("solver", ["sgd", "minibatch-gd", "pso", "ga", "sa"])
def test_another_seed_gives_another_run(solver):
    one, other = (finish(several(), solver, seed, steps=3).steps[-1] for seed in (1, 2))
    assert one.loss != other.loss


@pytest.mark.parametrize("solver", ITERATIVE)
def test_the_optimum_only_names_the_outcome(solver):
    nowhere = np.full(4, np.nan)
    misled = finish(replace(several(), least_squares=Optimum(nowhere, nowhere, 1e-3)), solver)
    assert ending(misled.steps[-1]) == ending(finish(several(), solver).steps[-1])
    assert misled.outcome.status == "stalled"


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_history_does_not_keep_the_rows_alive(solver):
    """The window keeps earlier runs long after their data have changed."""
    problem = problem_of(Y, *X)
    rows, history = weakref.ref(problem.train), finish(problem, solver)
    del problem
    gc.collect()
    assert history.steps
    assert rows() is None


@pytest.mark.parametrize("solver", ITERATIVE)
def test_the_step_limit(solver):
    history = finish(several(), solver, steps=2)
    assert (history.outcome.status, [step.number for step in history.steps]) == ("step-limit", [0, 1, 2])


X_OF = np.linspace(1, 5, 40)
NOISE = np.random.default_rng(0).normal(0, 0.2, 40) + 2 * (np.arange(40) == 9)
MODELS = {
    "linear": ({}, lambda a, b: a + b * X_OF),
    "polynomial": ({"degree": 2}, lambda a, b, c: a + b * X_OF + c * X_OF**2),
    "hyperbola": ({"family": "hyperbola"}, lambda a, b: a + b / X_OF),
    "formula": ({"formula": "a*x^b"}, lambda a, b: a * X_OF**b),
}
COSTS = {
    "squared": lambda r: r**2 / 2,
    "absolute": np.abs,
    "huber": lambda r: np.where(abs(r) < 0.3, r**2 / 2, 0.3 * (abs(r) - 0.15)),
    "cauchy": lambda r: 0.3**2 / 2 * np.log(1 + (r / 0.3) ** 2),
}


@cache
def posed(family, loss, ridge=0.0):
    """The problem, its J as the textbook writes it, and the least J that SciPy finds."""
    choices, curve = MODELS[family]
    y = curve(*(2, 0.8, 0.3)[: curve.__code__.co_argcount]) + NOISE
    problem = problem_of(y, X_OF, loss=loss, loss_scale=0.3, **choices)
    size = len(problem.model.names)
    if ridge:
        last = problem.model.coefficients(np.eye(size)).T[-1:]
        objective = replace(problem.objective, penalty=Reduction(np.sqrt(ridge) * last, np.zeros(1)))
        problem = replace(problem, objective=objective)

    def textbook(coefficients):
        return COSTS[loss](curve(*coefficients) - y).mean() + ridge * coefficients[-1] ** 2 / 2

    best = np.ones(size)
    for _ in range(5):
        best = minimize(textbook, best, method="Nelder-Mead", options={"xatol": 1e-9, "fatol": 1e-13}).x
    return problem, textbook, textbook(best)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("family", FAMILIES)
def test_it_reaches_the_least_loss_of_every_model_or_says_why_not(family, loss, solver):
    problem, textbook, least = posed(family, loss)
    history = finish(problem, solver)
    if not (SOLVERS[solver].iterative or problem.spec.has_closed_form):
        assert "closed-form" in str(history.refusal)
        return
    last = history.steps[-1]
    assert history.outcome.status == "converged"
    assert last.loss == pytest.approx(textbook(last.coefficients), rel=1e-9)
    assert last.loss == pytest.approx(least, rel=SOLVERS[solver].tolerance)


@pytest.mark.parametrize("solver", ITERATIVE)
@pytest.mark.parametrize(
    ("family", "loss", "ridge"),
    [("linear", "squared", 1), ("linear", "huber", 0.2), ("formula", "squared", 5)],
)
def test_it_follows_a_term_that_is_added_to_the_objective(family, loss, ridge, solver):
    problem, textbook, least = posed(family, loss, ridge)
    assert textbook(finish(posed(family, loss)[0], "lm").steps[-1].coefficients) > 1.05 * least
    history = finish(problem, solver)
    last = history.steps[-1]
    assert history.outcome.status == "converged"
    assert last.loss == pytest.approx(textbook(last.coefficients), rel=1e-9)
    assert last.loss == pytest.approx(least, rel=SOLVERS[solver].tolerance)
    assert last.mse == pytest.approx(np.mean((MODELS[family][1](*last.coefficients) - problem.train.y) ** 2))


def test_the_map_and_the_statistics_follow_that_term_too():
    problem, textbook, _ = posed("linear", "squared", 1)
    made = landscape(Survey(problem, (0, 1), scaled=False))
    x, y = made.relief.contours.x, made.relief.contours.y
    innermost = slice(1, 1 + np.flatnonzero(np.isnan(x[1:]))[0])
    heights = [textbook(place) for place in zip(x[innermost], y[innermost], strict=True)]
    assert np.ptp(heights) < 0.05 * np.mean(heights)
    assert "withheld" in str(statistics_of(problem, fit_of(finish(problem, "lm"))).uncertainty)
    assert "closed-form" in str(finish(problem, "least-squares").refusal)
