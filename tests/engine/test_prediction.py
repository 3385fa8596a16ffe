import numpy as np
import pytest
import statsmodels.api as sm

from engine.analysis.prediction import predict, table_inputs, typed_inputs
from engine.analysis.statistics import fit_of
from engine.core import InputError
from tests.engine.problems import correlated, finish, problem_of, said, seven, table_of


def predictions(problem, inputs):
    return predict(problem, fit_of(finish(problem, "least-squares" if problem.optimum else "lm")), inputs)


@pytest.mark.parametrize(
    ("choices", "powers"),
    [
        ({}, [0, 1]),
        ({"degree": 3}, [0, 1, 2, 3]),
        ({"intercept": False}, [1]),
        ({"family": "hyperbola"}, [0, -1]),
        ({"formula": "a + b*x^2"}, [0, 2]),
    ],
)
def test_intervals_agree_with_statsmodels(choices, powers):
    y, x = correlated(30, 1)
    new = np.array([x.min() - 1, x.mean(), x.max(), 50])
    ours = predictions(problem_of(y, x, **choices), {"x": new})
    theirs = sm.OLS(y, x[:, None] ** powers).fit().get_prediction(new[:, None] ** powers)
    assert ours.values == pytest.approx(theirs.predicted_mean)
    assert np.column_stack([ours.low, ours.high]) == pytest.approx(theirs.conf_int(obs=True))
    assert list(ours.extrapolates) == [True, False, False, True]
    assert "extrapolates" in said(ours.notes)


def test_new_rows_are_matched_by_name_and_category():
    problem = problem_of([1, 3, 5, 7, 10, 12], list("aabbcc"))
    found = predictions(problem, table_inputs(problem, table_of(other=[1, 2, 3], x=["c", "new", "a"])))
    assert found.values == pytest.approx([11, np.nan, 2], nan_ok=True)
    assert "new to the model: 1" in said(found.notes)


def test_new_rows_may_spell_a_category_otherwise():
    problem = problem_of([1, 3, 5, 7], ["North", "North", "south", "south"])
    found = predictions(problem, table_inputs(problem, table_of(x=["SOUTH", "north"])))
    assert found.values == pytest.approx([6, 2])


def test_no_value_gives_no_prediction():
    found = predictions(seven(family="hyperbola"), {"x": np.array([0, np.nan])})
    assert np.isnan([found.values, found.low, found.high]).all()


def test_a_robust_fit_predicts_without_an_interval():
    problem = seven(loss="huber")
    found = predictions(problem, typed_inputs(problem, {"x": " 7 "}))
    assert found.values == pytest.approx([140], abs=1)
    assert np.isnan(found.low).all()
    assert "withheld" in said(found.notes)


def test_unusable_inputs_are_refused():
    with pytest.raises(InputError, match="needs a value for: x"):
        typed_inputs(seven(), {"x": " "})
    with pytest.raises(InputError, match="needs a value for: x"):
        table_inputs(seven(), table_of(z=[1]))
    with pytest.raises(InputError, match="another kind"):
        table_inputs(seven(), table_of(x=["a"]))
