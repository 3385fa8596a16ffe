"""Each built-in lesson is run from its shipped file, and every claim in its notes is checked."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from engine.data.edits import move_row
from engine.lessons.builtin import LESSONS
from engine.lessons.file import open_lesson
from engine.lessons.manifest import Manifest
from engine.running.experiment import Experiment
from engine.views.cost import costs
from scripts.make_lessons import make_lesson
from tests.engine.problems import run_experiment

SEEDS = range(5)


def experiment_of(name, seed=None, **model) -> Experiment:
    experiment = open_lesson(next(entry.path for entry in LESSONS if entry.name == name)).experiment
    seed = experiment.seed if seed is None else seed
    return replace(experiment, model=replace(experiment.model, **model), seed=seed)


def histories_of(experiment, **settings):
    runs = (experiment.runs[0].changed(**settings),) if settings else experiment.runs
    return run_experiment(replace(experiment, runs=runs))[1]


def design(experiment):
    table, model = experiment.table, experiment.model
    x = np.column_stack([np.ones(table.row_count), *(table.column(name).values for name in model.features)])
    return x, table.column(model.target).values


def least_loss(experiment):
    x, y = design(experiment)
    return np.linalg.lstsq(x, y)[1][0] / (2 * len(y))


def first_below(history, loss):
    return next(step for step in history.steps if step.loss <= loss)


@pytest.mark.parametrize("entry", LESSONS, ids=lambda entry: entry.name)
def test_the_shipped_file_matches_its_definition(entry):
    shipped, defined = open_lesson(entry.path), make_lesson(entry)
    assert Manifest.of(shipped) == Manifest.of(defined), "run: python -m scripts.make_lessons"
    for ours, theirs in zip(shipped.experiment.table.columns, defined.experiment.table.columns, strict=True):
        np.testing.assert_allclose(ours.values, theirs.values)
    attempt, notice = shipped.notes.split("\n\n")
    assert attempt.startswith("Try: ")
    assert notice.startswith("Notice: ")
    assert len(shipped.notes) <= 420
    assert entry.path.stat().st_size < 100_000


def test_by_hand():
    experiment = experiment_of("by-hand")
    assert 1.87 < least_loss(experiment) < 1.88
    moved = replace(experiment, table=move_row(experiment.table, 7, {"y": 10}))
    before, after = (histories_of(e)[0].steps[-1].coefficients[1] for e in (experiment, moved))
    assert experiment.table.column("x").values.argmax() == 7
    assert 0 < after < before / 2


def test_learning_rate():
    experiment = experiment_of("learning-rate")
    least = least_loss(experiment)
    slow, right, wild = histories_of(experiment)
    assert [run.settings.rate for run in experiment.runs] == [0.01, 0.3, 2.1]
    assert slow.steps[-1].number == 100
    assert slow.steps[-1].loss > 10 * least
    assert right.at(15).loss < 1.01 * least
    assert wild.outcome.status == "diverged"
    for history in (wild, *histories_of(experiment, rate=2.001)):
        assert all(later.loss > earlier.loss for earlier, later in pairwise(history.steps))
    assert histories_of(experiment, rate=1.0)[0].at(1).loss == pytest.approx(least)


def test_scaling():
    experiment = experiment_of("scaling")
    least, (x, _) = least_loss(experiment), design(experiment)
    assert x[:, 1].max() > 2000
    assert x[:, 2].max() == 10
    (unscaled,), (scaled,) = histories_of(experiment), histories_of(experiment, scale=True)
    assert unscaled.steps[-1].number == 500
    assert 1.8 < unscaled.steps[-1].loss / least < 2
    assert abs(unscaled.steps[-1].coefficients[2]) < 0.01 * scaled.steps[-1].coefficients[2]
    assert scaled.at(20).loss < 1.01 * least


@pytest.mark.parametrize("seed", SEEDS)
def test_batches(seed):
    experiment = experiment_of("batches", seed)
    batch, single, mini = histories = histories_of(experiment)
    assert [history.at(1).rows_read for history in histories] == [2930, 1, 32]
    assert all(later.loss <= earlier.loss for earlier, later in pairwise(batch.steps))
    assert any(later.loss > earlier.loss for earlier, later in pairwise(single.steps))
    rows = [first_below(h, 1.1 * least_loss(experiment)).rows_read for h in (single, mini, batch)]
    assert rows == sorted(rows)
    assert rows[0] < 2930 / 3


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_three_families(seed):
    experiment = experiment_of("three-families", seed)
    ends = [history.steps[-1] for history in histories_of(experiment)]
    assert experiment.table.row_count == 40
    for end in ends:
        np.testing.assert_allclose(end.coefficients, np.linalg.lstsq(*design(experiment))[0], atol=0.02)
    exact, descent, *heuristics = (end.rows_read / 40 for end in ends)
    assert exact == 1
    assert 100 < descent < 200
    assert len(heuristics) == 3
    assert min(heuristics) > 2000


@pytest.mark.parametrize("seed", SEEDS)
def test_pseudo_inverse(seed):
    experiment = experiment_of("pseudo-inverse", seed)
    x, y = design(experiment)
    truth = np.array([3, 2, -1, 0, 0, 0, 0, 0, 0])
    assert x.shape == (5, 1 + 8)
    np.testing.assert_array_equal(x @ truth, y)
    exact, from_zero, from_random = fits = [h.steps[-1].coefficients for h in histories_of(experiment)]
    for fit in fits:
        np.testing.assert_allclose(x @ fit, y, atol=1e-4)
        assert np.abs(fit - truth).max() > 1
    np.testing.assert_allclose([exact, from_zero], [np.linalg.pinv(x) @ y] * 2, atol=1e-4)
    assert np.linalg.norm(from_random) > 1.2 * np.linalg.norm(exact)


def test_cost():
    experiment = experiment_of("cost")
    assert len(experiment.model.features) == 121
    counted = costs(experiment)
    exact, descent = (10 ** counted.curves[solver].y for solver in ("normal-equation", "batch-gd"))
    sizes = counted.curves["normal-equation"].x + 1
    np.testing.assert_allclose(exact, 500 * sizes**2 + sizes**3)
    steps = descent / (2 * 500 * sizes)
    np.testing.assert_allclose(steps, steps.round())
    assert descent[0] > 10 * exact[0]
    assert descent[-1] < exact[-1] / 2
    assert 35 <= counted.overtakes_at <= 45

    *features, y = experiment.table.columns
    alike = [replace(column, values=column.values + features[0].values) for column in features]
    correlated = replace(experiment, table=replace(experiment.table, columns=(*alike, y)))
    plain, slowed = (first_below(histories_of(e)[1], 1.001 * least_loss(e)) for e in (experiment, correlated))
    assert slowed.number > 5 * plain.number


@pytest.mark.parametrize("seed", SEEDS)
def test_over_fitting(seed):
    problem = experiment_of("over-fitting", seed).problem()
    assert (problem.rows_held_out, problem.table.row_count, problem.spec.degree) == (10, 24, 1)
    ends = {d: histories_of(experiment_of("over-fitting", seed, degree=d))[0].steps[-1] for d in range(1, 13)}
    assert all(higher.mse < lower.mse for lower, higher in pairwise(ends.values()))
    assert ends[2].test_mse < ends[1].test_mse / 4
    assert ends[12].test_mse > 10 * ends[1].test_mse


def test_outlier():
    x, y = design(experiment_of("outlier"))
    assert np.linalg.lstsq(x[y > 0], y[y > 0])[0][1] == pytest.approx(2, abs=0.05)
    assert (y > 0).sum() == len(y) - 1 == 20
    for history in histories_of(experiment_of("outlier")):
        assert history.steps[-1].coefficients[1] == pytest.approx(1.2, abs=0.05)
    for loss in ("huber", "cauchy", "absolute"):
        exact, descent = histories_of(experiment_of("outlier", loss=loss))
        assert exact.refusal
        assert descent.outcome.status == "converged"
        assert 1.8 <= descent.steps[-1].coefficients[1] < 2.1


@pytest.mark.parametrize("seed", SEEDS)
def test_local_minimum(seed):
    descent, swarm = histories_of(experiment_of("local-minimum", seed))
    assert descent.steps[0].coefficients[1] == pytest.approx(1.2)
    np.testing.assert_allclose(descent.steps[-1].coefficients, [0, 1.2], atol=0.2)
    assert (descent.outcome.status, swarm.outcome.status) == ("stalled", "converged")
    assert descent.steps[-1].loss > 20 * swarm.steps[-1].loss
    assert swarm.steps[-1].coefficients[1] == pytest.approx(2, abs=0.01)


@pytest.mark.parametrize("click", [(1.0, 1.9), (0.7, 1.8), (1.4, 2.1)])
def test_descent_finds_the_sine_from_the_right_valley(click):
    (descent,) = histories_of(experiment_of("local-minimum"), begin="typed", begin_at=click)
    assert descent.steps[-1].coefficients[1] == pytest.approx(2, abs=0.01)
