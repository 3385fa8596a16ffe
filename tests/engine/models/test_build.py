import numpy as np
import pytest

from engine.core import InputError
from engine.data.edits import add_row, delete_rows
from engine.models.holdout import held_out
from engine.models.spec import ModelSpec
from engine.running.build import build_problem
from tests.engine.problems import (
    BASE_X,
    BASE_Y,
    answer,
    correlated,
    design,
    finish,
    problem_of,
    said,
    table_of,
)


def test_rows_that_lack_a_value_are_left_out_and_counted():
    problem = problem_of([*BASE_Y, np.nan, 1], [*BASE_X, 1, np.nan])
    assert (problem.rows_used, problem.rows_left_out) == (5, 2)
    assert list(np.flatnonzero(problem.left_out)) == [5, 6]
    assert answer(problem) == pytest.approx([2.2, 0.6])


def test_categories_are_measured_from_a_baseline():
    data = ([5, 7, 1, 3, 10, 12], list("bbaacc"))
    assert problem_of(*data).model.names == ["intercept", "x=b", "x=c"]
    assert answer(problem_of(*data)) == pytest.approx([2, 4, 9])
    assert answer(problem_of(*data, intercept=False)) == pytest.approx([2, 6, 11])


@pytest.mark.parametrize("rows", [40, 30_000])
def test_hold_out_fits_and_scales_from_the_training_rows_alone(rows):
    y, *x = correlated(rows, 2)
    problem = problem_of(y, *x, holdout=0.25)
    train, test, full = problem.train.positions, problem.test.positions, design(*x)
    assert (len(test), len({*train, *test}), problem.rows_left_out) == (rows // 4, rows, 0)
    expected = np.linalg.lstsq(full[train], y[train])[0]
    last = finish(problem, "least-squares").steps[-1]
    assert last.coefficients == pytest.approx(expected)
    assert last.test_mse == pytest.approx(np.mean((full[test] @ expected - y[test]) ** 2))
    known = full[train, 1:]
    assert problem.model.design(problem.train, scaled=True)[:, 1:] == pytest.approx(
        (known - known.mean(0)) / known.std(0), abs=1e-10
    )

    for values in (y, *x):
        values[test] += 1000
    changed = problem_of(y, *x, holdout=0.25)
    assert np.array_equal(answer(changed, "batch-gd", steps=5), answer(problem, "batch-gd", steps=5))


@pytest.mark.parametrize("share", [0.1, 0.25, 0.5, 0.8])
def test_a_rows_side_depends_on_the_seed_and_the_row_alone(share):
    y, x, z = correlated(200, 2)
    z[::9] = np.nan
    table = table_of(x=x, z=z, kind=[f"k{row % 70}" for row in range(200)], y=y)

    def fitted(table, *features):
        problem = build_problem(table, ModelSpec("y", features, holdout=share), seed=3)
        return set(problem.train.y)

    usual = fitted(table, "x")
    assert len(usual) == round(200 * (1 - share))
    assert fitted(table, "x", "z") == usual - set(y[::9])
    assert fitted(table, "x", "kind") == usual
    assert fitted(add_row(delete_rows(table, [5]), {"x": 1, "y": 99}), "x") - {99} == usual - {y[5]}
    assert fitted(table_of(x=x[:133], y=y[:133]), "x") == usual & set(y[:133])


@pytest.mark.parametrize("share", [0.2, 0.3, 0.5, 0.9])
def test_over_many_seeds_every_row_takes_its_turn(share):
    turns = np.mean([held_out(np.arange(60), share, seed) for seed in range(400)], axis=0)
    assert turns.mean() == pytest.approx(share)
    assert np.abs(turns - share).max() < 0.12


def test_the_seed_chooses_the_held_out_rows():
    first, again, other = (problem_of(*correlated(), holdout=0.3, seed=s).test.positions for s in (1, 1, 2))
    assert list(first) == list(again) != list(other)


@pytest.mark.parametrize("seed", range(6))
def test_a_rare_category_is_never_tested_as_if_it_were_the_baseline(seed):
    groups = list("aaaaaabbbbbbcdef")
    problem = problem_of([10 * "abcdef".index(group) for group in groups], groups, holdout=0.4, seed=seed)
    assert finish(problem, "least-squares").steps[-1].test_mse == pytest.approx(0, abs=1e-20)
    assert "no fitted row has their “x”" in said(problem.notes)


def test_a_hold_out_that_categories_use_up_is_named():
    problem = problem_of([1, 2, 4], list("abc"), holdout=0.3)
    assert problem.test is None
    assert "No row is held out" in said(problem.notes)


def test_held_out_scores_under_a_robust_loss():
    y, x = correlated(40, 1)
    problem = problem_of(y, x, loss="absolute", holdout=0.25)
    last = finish(problem, "lm").steps[-1]
    residual = (design(x) @ last.coefficients - y)[problem.test.positions]
    assert (last.test_loss, last.test_mse) == pytest.approx((np.abs(residual).mean(), (residual**2).mean()))


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (ModelSpec("y", ()), "at least one feature"),
        (ModelSpec("y", ("y",)), "cannot predict itself"),
        (ModelSpec("y", ("z",)), "no column “z”"),
        (ModelSpec("word", ("x",)), "holds text"),
        (ModelSpec("y", ("same",)), "nothing to fit"),
        (ModelSpec("y", ("gaps",)), "two rows or more"),
        (ModelSpec("y", ("x",), "polynomial", degree=21), "degree"),
        (ModelSpec("y", ("x",), holdout=0.95), "hold-out"),
        (ModelSpec("y", ("x",), loss="huber", loss_scale=-1), "positive"),
        (
            ModelSpec("y", ("x",), "formula", formula="a*(x - x)"),
            "no parameter of the formula has any effect",
        ),
        (ModelSpec("y", ("x",), "formula", formula="a*word"), "holds text"),
        (ModelSpec("y", ("x",), "formula", formula="a*x", starts={"q": 1}), "no parameter “q”"),
        (ModelSpec("y", ("x",), "formula", formula="a*x", bounds={"a": (2, 1)}), "lower bound"),
        (ModelSpec("y", ("x",), "formula", formula="exp(a*x)", starts={"a": 300}), "at row 2, 3"),
    ],
)
def test_what_cannot_be_fitted_is_refused_with_its_cause(spec, message):
    table = table_of(x=[1, 2, 3], y=[1, 2, 4], word=list("abc"), same=[1, 1, 1], gaps=[1, np.nan, np.nan])
    with pytest.raises(InputError, match=message):
        build_problem(table, spec)
