from fractions import Fraction

import numpy as np
import pytest

from engine.core import InputError
from engine.models import reduction
from engine.solvers.exact import double_double as dd
from tests.engine.problems import BASE_X, BASE_Y, answer, correlated, design, problem_of, said

EXACT = ["least-squares", "normal-equation"]


def in_fractions(y, *columns):
    """The normal equation, solved without any rounding."""
    x = np.array([[Fraction(value) for value in column] for column in (np.ones(len(y)), *columns)])
    system = np.column_stack([x @ x.T, x @ np.array([Fraction(value) for value in y])])
    for pivot in range(len(x)):
        system[pivot] /= system[pivot, pivot]
        for row in set(range(len(x))) - {pivot}:
            system[row] -= system[row, pivot] * system[pivot]
    return system[:, -1].astype(float)


def close(expected, rel):
    return pytest.approx(expected, rel=rel, abs=0)


@pytest.mark.parametrize("solver", EXACT)
@pytest.mark.parametrize("seed", range(8))
def test_row_order_and_units_do_not_change_the_fit(seed, solver):
    random = np.random.default_rng(seed)
    rows = [12, 9000][seed % 2]
    y, *x = correlated(rows, 3, seed)
    plain = answer(problem_of(y, *x), solver)
    order = random.permutation(rows)
    assert answer(problem_of(y[order], *np.array(x)[:, order]), solver) == close(plain, 1e-10)
    units, unit_of_y = 10 ** random.uniform(-30, 30, 3), 10 ** random.uniform(-30, 30)
    converted = answer(problem_of(y * unit_of_y, *(x * units[:, None])), solver)
    assert converted == close(plain * unit_of_y / [1, *units], 1e-10)


@pytest.mark.parametrize(("x_offset", "y_offset"), [(0, 0), (1.7e12, 0), (0, 1.7e12), (1e9, 1e9)])
@pytest.mark.parametrize("rows", [30, 7000])
def test_huge_offsets_lose_nothing(rows, x_offset, y_offset):
    y, first, second = correlated(rows, 2)
    data = (y + y_offset, first + x_offset, second)
    assert answer(problem_of(*data)) == close(in_fractions(*data), 1e-12)


@pytest.mark.parametrize("rows", [30, 7000])
@pytest.mark.parametrize("gap", [1e-1, 1e-3, 1e-8])
def test_nearly_collinear_columns_lose_nothing(rows, gap):
    y, first, second = correlated(rows, 2)
    data = (y, first, first + gap * second)
    problem = problem_of(*data)
    assert answer(problem) == close(in_fractions(*data), 1e-10)
    assert not problem.notes


def test_a_polynomial_of_high_degree():
    x = np.linspace(20, 30, 41)
    y = np.sin(x)
    powers = [[Fraction(value) ** power for value in x] for power in range(1, 11)]
    assert answer(problem_of(y, x, degree=10)) == close(in_fractions(y, *powers), 1e-14)


def test_the_quick_way_equals_the_careful_way(monkeypatch):
    data = correlated(20_000, 6)
    quick = problem_of(*data)
    monkeypatch.setattr(reduction, "EASY_INFLATION", 0)
    careful = problem_of(*data)
    assert quick.model.easy
    assert not careful.model.easy
    assert quick.optimum.coefficients == close(careful.optimum.coefficients, 1e-11)
    assert quick.optimum.mse == close(careful.optimum.mse, 1e-12)
    assert quick.model.reduction.matrix == pytest.approx(careful.model.reduction.matrix, abs=1e-11)


def test_a_tall_triangle_in_blocks():
    x = np.random.default_rng(0).normal(size=(9001, 4))
    triangle = reduction.triangle_of(x)
    assert triangle.T @ triangle == pytest.approx(x.T @ x)


def test_large_collinear_data():
    y, first, second = correlated(20_000, 2)
    x = (first, second, first + second + 1000)
    problem = problem_of(y, *x)
    assert "x1, x2, x3" in said(problem.notes)
    assert answer(problem, "normal-equation") == pytest.approx(
        np.linalg.pinv(design(*x), rtol=1e-12) @ y, rel=1e-7
    )


def test_two_rows():
    problem = problem_of([1, 3], [1, 2])
    assert (list(answer(problem)), problem.optimum.mse) == ([-1, 2], 0)


def test_no_intercept():
    problem = problem_of(BASE_Y, BASE_X, intercept=False)
    assert answer(problem) == pytest.approx([66 / 55])
    assert problem.r2(problem.optimum.mse) == pytest.approx(66**2 / 55 / 86)


@pytest.mark.parametrize("levels", [(0, 1), (-1, 1)])
def test_a_polynomial_leaves_out_the_powers_of_a_switch(levels):
    y, x = correlated(30, 1)
    switch = np.resize(levels, 30)
    problem = problem_of(y, x, switch, degree=3)
    assert problem.model.names == ["intercept", "x1", "x1^2", "x1^3", "x2"]
    assert answer(problem) == pytest.approx(np.linalg.lstsq(design(x, x**2, x**3, switch), y)[0])
    assert "only two values" in said(problem.notes)


def test_fewer_distinct_x_than_the_degree_fits_their_means():
    problem = problem_of([1, 3, 5, 9, 2, 4], [1, 1, 2, 2, 4, 4], degree=5)
    assert "fit equally well" in said(problem.notes)
    for solver in EXACT:
        assert np.polyval(answer(problem, solver)[::-1], [1, 2, 4]) == pytest.approx([2, 7, 3])


@pytest.mark.parametrize("unit", [1e-170, 1e170])
def test_numbers_that_cannot_be_squared_are_refused(unit):
    for data in ((BASE_Y * unit, BASE_X), (BASE_Y, BASE_X * unit)):
        with pytest.raises(InputError, match="change their unit"):
            problem_of(*data)


def test_double_double_keeps_what_rounding_drops():
    a, b = np.random.default_rng(0).normal(size=(2, 50))
    high, low = dd.total(dd.multiply((a, 0 * a), (b, 0 * b)), axis=0)
    exact = sum(Fraction(one) * Fraction(other) for one, other in zip(a, b, strict=True))
    assert abs(Fraction(float(high)) + Fraction(float(low)) - exact) < 1e-27
