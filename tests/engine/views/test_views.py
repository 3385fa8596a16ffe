from functools import partial

import numpy as np
import pytest

from engine.data.table import Column, Kind, Table
from engine.models.spec import ModelSpec
from engine.running.build import build_problem
from engine.views.cloud import Cloud, box_around
from engine.views.fit import fit_view
from engine.views.landscape import Survey, landscape
from engine.views.loss import film_steps, thinned
from engine.views.ticks import category_ticks, date_ticks, log_ticks, plain_ticks
from tests.engine.problems import seven


def test_points_and_line_are_adjusted_to_usual_values_of_the_other_features():
    a, b, zone = (
        np.array([0.0, 1, 2, 3, 9, 4]),
        np.array([1.0, 5, 2, 7, 0, 3]),
        np.array([1.0, 0, 1, 1, 0, 1]),
    )
    columns = Column("a", a), Column("b", b), Column("zone", zone, Kind.TEXT, labels=("n", "s"))
    table = Table("t", (*columns, Column("y", 1 + 2 * a - 3 * b + 10 * zone)))
    problem = build_problem(table, ModelSpec("y", ("a", "b", "zone")))
    view = fit_view(problem, "a")
    # The mean of b is 3, and most rows are in the south.
    assert view.train.y == pytest.approx(2 + 2 * a)
    for box in (view.box, box_around(Cloud(a + 100, a))):
        line = view.curve(problem.optimum.theta, box)
        assert (line.x[0], line.x[-1]) == (box.left, box.right)
        assert line.y == pytest.approx(2 + 2 * line.x)


def test_a_hyperbola_is_not_joined_across_its_pole():
    x = np.array([-3.0, -2, -1, 1, 2, 4])
    problem = build_problem(
        Table("t", (Column("x", x), Column("y", 1 / x))), ModelSpec("y", ("x",), "hyperbola")
    )
    view = fit_view(problem, None)
    curve = view.curve(problem.optimum.theta, view.box)
    assert curve.x[np.isnan(curve.y)] == pytest.approx([0], abs=0.05)


def test_neither_the_density_image_nor_thinning_hides_an_outlier():
    x, y = np.random.default_rng(0).normal(size=(2, 200_000))
    x[123], y[123] = 40, 40
    cloud = Cloud(x, y)
    assert cloud.density(box_around(cloud), 100, 100)[-10:, -10:].max() >= 100
    kept = cloud.representatives(1000)
    assert 123 in kept
    assert len(kept) < 1500


def test_a_contour_joins_coefficients_of_equal_loss():
    problem = seven()
    contours = landscape(Survey(problem, (0, 1), False)).relief.contours
    end = np.flatnonzero(np.isnan(contours.x))[1]
    x, y = problem.train.inputs["x"], problem.train.y
    mse = ((contours.x[1:end, None] + contours.y[1:end, None] * x - y) ** 2).mean(axis=1)
    assert end > 20
    assert mse == pytest.approx(mse.mean(), rel=0.05)


def test_thinning_and_films_keep_the_first_steps_and_the_last():
    recorded = [*range(1000), *range(1000, 90_000, 70)]
    for kept in (thinned(recorded), film_steps(recorded)):
        assert (kept[:4], kept[-1]) == ([0, 1, 2, 3], recorded[-1])
        assert len(kept) <= 140


def test_ticks_say_what_lies_under_them():
    assert plain_ticks(-0.05, 0.35, 5) == pytest.approx({0: "0.0", 0.1: "0.1", 0.2: "0.2", 0.1 * 3: "0.3"})
    assert len(set(plain_ticks(1.7e12, 1.7e12 + 5000, 5).values())) == 6
    assert log_ticks(-0.6, 6.2, 5, zero_at=-0.5) == {-0.5: "0", 0: "1", 2: "100", 4: "10,000", 6: "10⁶"}
    assert date_ticks(19_700, 20_500, 3) == {19_723: "2024", 20_089: "2025", 20_454: "2026"}


def test_any_range_gets_a_few_ticks_or_none():
    """They are made while Qt paints, where an exception would end the program."""
    random = np.random.default_rng(0)
    kinds = (
        plain_ticks,
        log_ticks,
        date_ticks,
        partial(log_ticks, zero_at=-0.5),
        partial(category_ticks, labels="abc"),
    )
    for _ in range(3000):
        largest = random.choice([3, 8, 306])
        low = float(random.choice([-1, 0, 1]) * 10 ** random.uniform(-largest, largest))
        high = low + float(random.choice([0, 1, 1, 1]) * 10 ** random.uniform(-largest, largest))
        for ticks in kinds:
            assert len(ticks(low, high, int(random.integers(2, 12)))) < 40, (ticks, low, high)
