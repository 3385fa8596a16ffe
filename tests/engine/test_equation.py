import numpy as np
import pytest

from engine.analysis.equation import equation, readable_equation
from engine.formula.expression import evaluate
from engine.formula.notation import LATEX
from engine.formula.parser import parse
from engine.models.spec import ModelSpec
from engine.running.build import build_problem
from tests.engine.problems import BASE_X, BASE_Y, answer, correlated, problem_of, seven, table_of

YEARS = np.arange(2000.0, 2011)
PROBLEMS = {
    "line": seven,
    "several": lambda: problem_of(*correlated()),
    "no intercept": lambda: problem_of(-BASE_Y, BASE_X, intercept=False),
    "hyperbola": lambda: seven(family="hyperbola"),
    "quintic": lambda: seven(degree=5),
    "cubic in years": lambda: problem_of((YEARS - 2005) ** 3, YEARS, degree=3),
    "noisy cubic in years": lambda: problem_of(np.sin(YEARS), YEARS, degree=3),
    "timestamps": lambda: problem_of(BASE_Y, 1.7e12 + 7 * BASE_X),
    "tiny": lambda: problem_of(BASE_Y * 1e-20, BASE_X),
    "signs": lambda: problem_of(-BASE_Y, BASE_X, formula="-a*exp(-b*x) - c"),
    "formula in years": lambda: problem_of(np.sin(YEARS), YEARS, formula="a + b*x + c*x^2"),
    "growth in years": lambda: problem_of(1.07 ** (YEARS - 2000), YEARS, formula="a*exp(b*x)"),
}


def retyped(problem, text):
    """What the equation gives when it is pasted back into the formula box."""
    tree = parse(f"{text} + nothing", problem.table.names, problem.target.name, []).tree
    return evaluate(tree, problem.train.inputs, {"nothing": 0})


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_copied_equation_reproduces_the_fit(name):
    problem = PROBLEMS[name]()
    coefficients = answer(problem, "least-squares" if problem.optimum else "lm")
    point = problem.optimum.theta if problem.optimum else coefficients
    fitted, spread = problem.predictions(point, problem.train), problem.train.y.std()
    rounding = 1e-15 * np.abs(problem.model.jacobian(point, problem.train.inputs) @ point).max()
    if problem.optimum:
        rounding = 1e-15 * np.abs(coefficients * problem.model.effects(coefficients, problem.train)).sum()
    assert np.abs(retyped(problem, equation(problem, coefficients)) - fitted).max() <= 2 * rounding
    assert np.abs(retyped(problem, readable_equation(problem, coefficients)) - fitted).max() < 2e-3 * spread


def test_how_equations_read():
    assert readable_equation(seven(), answer(seven())) == "y = 94.107 + 6.5357·x"
    cubic = PROBLEMS["cubic in years"]()
    assert equation(cubic, answer(cubic)) == "y = -8060150125 + 12060075*x - 6015*x^2 + 1*x^3"
    curve = seven(formula="a*exp(b*x) + c")
    assert equation(curve, np.array([2, -0.5, -3])) == "y = 2*exp(-0.5*x) - 3"
    assert equation(seven(formula="a^2*x - b"), np.array([-2.0, -3])) == "y = (-2)^2*x + 3"


def test_awkward_names_are_quoted():
    table = table_of(**{"floor area": BASE_X, "cost_$": BASE_Y})
    problem, coefficients = build_problem(table, ModelSpec("cost_$", ("floor area",))), np.array([2, 1e-7])
    assert equation(problem, coefficients) == "`cost_$` = 2 + 1e-07*`floor area`"
    assert retyped(problem, equation(problem, coefficients)) == pytest.approx(2 + 1e-7 * BASE_X)
    assert (
        equation(problem, coefficients, LATEX)
        == r"\text{cost\_\$} = 2 + 1 \times 10^{-7} \cdot \text{floor area}"
    )


def test_a_diverged_fit_can_still_be_written():
    assert readable_equation(seven(), np.array([np.nan, -np.inf])) == "y = – − ∞·x"
