import statistics
from dataclasses import replace

import numpy as np
import pytest

from engine.analysis.spread import spread_of
from engine.core import Cancelled
from engine.data.samples import points
from engine.running.experiment import LARGEST_SEED, RunSpec, fresh_experiment, sample_experiment
from engine.running.run import run_to_end
from engine.running.study import Ending, Study, over_seeds
from engine.solvers.outcome import Status
from engine.views.cloud import Box
from engine.views.spread import Gaps

SWARM = RunSpec.of("pso", steps=25)


@pytest.fixture(scope="module")
def problem():
    return sample_experiment("eight").problem()


def ending(losses, coefficients=(0.0, 0.0), status=Status.CONVERGED):
    return Ending(0, status, np.arange(len(losses), dtype=float), np.array(losses), np.array(coefficients))


@pytest.mark.parametrize("run", [SWARM, RunSpec.of("sgd", steps=300), RunSpec.of("batch-gd", begin="random")])
def test_each_ending_is_the_run_that_its_seed_gives_alone(problem, run):
    endings = Study(over_seeds(problem, run, 7)).advance()
    assert [one.seed for one in endings] == [*range(7, 27)]
    assert len({one.losses[1] for one in endings}) > 5
    for one in endings[::9]:
        alone = run_to_end(problem, run, one.seed)
        last, losses = alone.steps[-1], {step.number: step.loss for step in alone.steps}
        assert (one.status, one.steps, one.loss) == (alone.outcome.status, last.number, last.loss)
        assert one.coefficients.tolist() == last.coefficients.tolist()
        assert one.losses[:10].tolist() == [losses[number] for number in range(10)]


def test_slicing_changes_nothing(problem):
    variations = over_seeds(problem, RunSpec.of("sgd", steps=3000), 0)[:2]
    study, sliced = Study(variations), []
    while len(sliced) < 2:
        sliced += study.advance(seconds=0)
    for piecemeal, whole in zip(sliced, Study(variations).advance(), strict=True):
        assert piecemeal.numbers.tolist() == whole.numbers.tolist()
        assert piecemeal.losses.tolist() == whole.losses.tolist()
        assert len(whole.numbers) < 80


def test_the_seeds_wrap_round_and_a_study_can_be_cancelled(problem):
    def cancel(share):
        raise Cancelled

    variations = over_seeds(problem, SWARM, LARGEST_SEED)
    assert [one.seed for one in variations[:2]] == [LARGEST_SEED, 0]
    with pytest.raises(Cancelled):
        Study(variations).advance(progress=cancel)


def test_the_spread_leaves_diverged_coefficients_out_but_counts_their_loss():
    endings = [
        ending([9, 2.0], (1, 10)),
        ending([9, 5, 3.0], (2, 30), Status.STALLED),
        ending([9, 5, 3, 1.0], (6, 20)),
        ending([9, np.inf], (np.nan, 1e300), Status.DIVERGED),
    ]
    spread = spread_of(endings)
    assert (spread.count, spread.converged, spread.steps) == (4, 2, 1.5)
    assert (spread.best, spread.median, spread.worst) == (1, 2.5, np.inf)
    assert spread.means.tolist() == [3, 20]
    assert spread.deviations == pytest.approx([statistics.stdev([1, 2, 6]), 10])
    assert np.isnan(spread_of(endings[3:]).means).all()
    assert np.isnan(spread_of(endings[:1]).deviations).all()


def test_the_median_curve_keeps_a_run_that_has_ended(problem):
    least = problem.least_loss
    shares = ([11, 2], [101, 11, 1.1, 1.01], [1001, 101, 11])
    median = Gaps(problem).median([ending(least * np.array(one, dtype=float)) for one in shares])
    assert 10**median.y == pytest.approx([10_000, 1000, 100, 100])


def test_dots_lie_at_their_percentage_and_none_hides_another(problem):
    gaps, least = Gaps(problem), problem.least_loss
    endings = [ending([least * 1.01])] * 3 + [ending([least]), ending([np.inf], status=Status.DIVERGED)]
    full, hollow = gaps.strip_dots(endings, Box(0, 0, -2, -1), 0.3, 0.1)
    box = gaps.strip_box(endings, 2)
    ticks = {text: place for place, text in gaps.strip_ticks(box, 9).items()}
    assert full.x == pytest.approx([ticks["1"]] * 3 + [ticks["≈0"]])
    assert hollow.x.tolist() == [ticks["≥10⁸"]]
    assert sorted(full.y[:3]) == pytest.approx([-1.6, -1.5, -1.4])
    assert box.right > hollow.x[0]
    assert all(-2 < y < -1 for y in full.y)


@pytest.mark.parametrize("y", [[2, 4, 6, 8], [5, 5, 5, 5], [0, 0, 0, 0], [1e-90, 3e-90, 2e-90, 7e-90]])
@pytest.mark.parametrize("run", [SWARM, RunSpec.of("sgd", rate=1e6)])
def test_perfect_fits_and_diverging_runs_can_be_drawn(y, run):
    problem = replace(fresh_experiment(points("line", [1, 2, 3, 4], y)), runs=(run,)).problem()
    gaps, endings = Gaps(problem), Study(over_seeds(problem, run, 0)[:3]).advance()
    for box in (gaps.curves_box(endings), gaps.curves_box([]), gaps.strip_box(endings, 1)):
        assert -400 < box.left < box.right < 400
        assert -400 < box.bottom < box.top < 400
    assert not np.isinf(gaps.bundle(endings).y).any()
    assert not np.isinf(gaps.median(endings).y).any()
