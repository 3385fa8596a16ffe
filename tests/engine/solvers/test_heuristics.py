from copy import deepcopy
from itertools import pairwise

import numpy as np
import pytest

from engine.solvers.search.scikit_opt import lent, load_library
from engine.solvers.showing.maths import spelled
from engine.solvers.showing.sketch import Focus
from tests.engine.problems import SEVEN_X, SEVEN_Y, correlated, design, finish, problem_of, said, seven, start

HEURISTICS = ["pso", "ga", "sa"]


def test_annealing_step_by_step_equals_one_run_of_the_librarys_own():
    ours = start(problem_of(*correlated()), "sa", steps=25)
    first = ours.solver.method
    move = {"lb": -1, "ub": 1, "learn_rate": 0.5, "L": 100, "T_max": 1, "T_min": 0.88**24.5}
    walk = load_library().SA.SABoltzmann(lambda x: first.objective.value(x) / first.unit, first.theta, **move)
    walk.cool_down = lambda: setattr(walk, "T", 0.88 * walk.T)
    with lent(deepcopy(ours.solver.bits)):
        best, _ = walk.run()
    losses = [step.loss for step in ours.advance().steps]
    assert losses == pytest.approx(np.array(walk.generation_best_Y) * first.unit, rel=1e-12)
    assert list(ours.solver.method.theta) == list(best)


def test_the_library_makes_every_annealing_move_and_the_account_counts_them(monkeypatch):
    annealer, origins = load_library().SA.SABoltzmann, []
    move = annealer.get_new_x
    monkeypatch.setattr(annealer, "get_new_x", lambda walk, x: origins.append(x) or move(walk, x))
    run = start(seven(), "sa", steps=3)
    steps = run.advance().steps
    assert len(origins) == 300
    # The second temperature's moves lead from its first origin to the third's first.
    path = [run.solver.method.objective.value(x) for x in origins[100:201]]
    downhill = (np.diff(path) < 0).sum()
    uphill = sum(a is not b for a, b in pairwise(origins[100:201])) - downhill
    told = spelled(steps[2].detail.working(seven(), Focus()))
    assert (
        f"{downhill} accepted downhill, {uphill} accepted uphill, {100 - downhill - uphill} rejected" in told
    )
    assert uphill > 0
    assert steps[2].detail.trials.origins == pytest.approx(np.array(origins[100:200]))


def test_generations_one_by_one_equal_the_librarys_own_run():
    ours, theirs = start(seven(), "ga", steps=15), start(seven(), "ga").solver
    ours.advance()
    with lent(theirs.bits):
        theirs.method.pool.run(15)
    assert np.array_equal(ours.solver.method.pool.Chrom, theirs.method.pool.Chrom)
    pool = theirs.method.pool
    last = theirs.method.objective.values(pool.chrom2x(pool.Chrom))
    assert ours.solver.method.loss == pytest.approx(min(*pool.generation_best_Y, *last), rel=1e-12)


def test_the_swarm_moves_by_the_rule_that_it_states():
    run = start(seven(), "pso")
    run.advance(3)
    swarm = run.solver.method.swarm
    assert isinstance(swarm, load_library().PSO.PSO)
    x, v, own, best = map(np.copy, (swarm.X, swarm.V, swarm.pbest_x, swarm.gbest_x))
    r1, r2 = np.random.RandomState(deepcopy(run.solver.bits)).rand(2, *x.shape)
    step = run.advance(1).steps[-1]
    moved = x + 0.73 * v + 1.49 * r1 * (own - x) + 1.49 * r2 * (best - x)
    assert pytest.approx(moved.clip(-1, 1)) == swarm.X
    for particle in (0, 17, 59):
        pulls = [0.73 * v, 1.49 * r1 * (own - x), 1.49 * r2 * (best - x)]
        assert step.detail.pulls(particle) == pytest.approx(np.array(pulls)[:, particle])


@pytest.mark.parametrize("solver", HEURISTICS)
def test_a_population_comes_with_its_losses(solver):
    step = finish(seven(), solver, steps=3).steps[-1]
    coefficients = seven().model.coefficients(step.detail.population)
    losses = ((coefficients @ design(SEVEN_X).T - SEVEN_Y) ** 2).mean(axis=1) / 2
    assert step.detail.losses == pytest.approx(losses)


@pytest.mark.parametrize("solver", HEURISTICS)
def test_the_best_loss_never_rises_and_the_global_generator_is_left_alone(solver):
    np.random.seed(1)
    losses = [step.loss for step in finish(seven(), solver, steps=20).steps]
    assert losses == sorted(losses, reverse=True)
    assert np.random.rand() == np.random.RandomState(1).rand()


@pytest.mark.parametrize("solver", HEURISTICS)
def test_points_at_which_a_formula_has_no_value_never_win(solver):
    x = np.arange(1.0, 9)
    problem = problem_of(2 * np.sqrt(x - 0.5), x, formula="a*sqrt(x - b)", bounds={"a": (0, 5), "b": (-2, 6)})
    assert finish(problem, solver).steps[-1].coefficients == pytest.approx([2, 0.5], abs=0.01)


@pytest.mark.parametrize("solver", HEURISTICS)
def test_nearly_collinear_features_are_searched_decorrelated_and_it_says_so(solver):
    y, first, second = correlated(40, 2)
    history = finish(problem_of(y, first, first + 1e-4 * second), solver)
    assert history.outcome.status == "converged"
    assert "uncorrelated" in said(history.outcome.notes)


@pytest.mark.parametrize("settings", [{"population": 5}, {"bits": 2}, {"bits": 50}, {"mutation": 1.0}])
def test_settings_that_trip_the_library(settings):
    assert np.isfinite(finish(seven(), "ga", steps=3, **settings).steps[-1].loss)


@pytest.mark.parametrize("bits", [2, 22, 50])
def test_each_coefficient_has_its_bits_and_spans_the_box(bits):
    pool = start(seven(), "ga", bits=bits, reach=3.0).solver.method.pool
    assert pool.Chrom.shape[1] == 2 * bits
    # In Gray code, the highest number is a one and then zeros.
    pool.Chrom[0] = [0] * bits + [1] + [0] * (bits - 1)
    assert pool.chrom2x(pool.Chrom)[0] == pytest.approx([-3, 3], abs=1e-12)
