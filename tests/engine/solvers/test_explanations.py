"""What "This step" says for the exact solvers and for Levenberg-Marquardt."""

from tests.engine.problems import BASE_X, BASE_Y, finish, problem_of, said, seven


def working(problem, solver, **settings):
    step = finish(problem, solver, **settings).steps[-1]
    return said(step.detail.explain(problem, step))


def test_one_feature_shows_means_and_deviations():
    assert working(problem_of(BASE_Y, BASE_X), "least-squares").splitlines() == [
        "Means: x̄ = 3, ȳ = 4",
        "Slope = Σ(x − x̄)(y − ȳ) / Σ(x − x̄)² = 6 / 10 = 0.6",
        "Intercept = ȳ − slope × x̄ = 4 − 0.6 × 3 = 2.2",
    ]


def test_the_normal_equation_shows_its_matrices():
    text = working(seven(), "normal-equation")
    assert "(7, 49)\n    (49, 455)" in text
    assert "X'y = (979, 7585)" in text
    assert "(94.10714, 6.535714)" in text


def test_sums_that_are_zero_on_paper_are_shown_as_zero():
    problem = problem_of([1, 2, 4, 2, 1], [-2, -1, 0, 1, 2], degree=2)
    text = working(problem, "normal-equation")
    assert "(5, 0, 10)\n    (0, 10, 0)\n    (10, 0, 34)" in text
    assert "X'y = (10, 0, 12)" in text
    assert "= 0 / 10 = 0" in working(problem_of([1, 2, 4, 2, 1], [-2, -1, 0, 1, 2]), "least-squares")


def test_collinear_columns_name_the_pseudo_inverse():
    assert "pseudo-inverse" in working(problem_of(BASE_Y, BASE_X, 2 * BASE_X), "normal-equation")


def test_a_damped_step():
    """With one parameter and λ = 1, the step is half of the way to 66 / 55."""
    problem = problem_of(BASE_Y, BASE_X, formula="a*x", starts={"a": 0})
    assert "θ ← (0) + (0.6) = (0.6)" in working(problem, "lm", damping=1.0, steps=1)
