import numpy as np
import pytest

from engine.analysis.results import run_notes
from engine.running.experiment import RunSpec
from engine.running.history import MOST_NUMBERS_KEPT, MOST_STEPS_KEPT, History
from engine.running.race import PACES, Race
from tests.engine.problems import correlated, finish, problem_of, result_of, said, seven, start


@pytest.mark.parametrize(
    ("settings", "status", "reason"),
    [
        ({}, "converged", "stopped changing"),
        ({"epsilon": 0.5}, "stalled", "No coefficient changed by 0.5"),
        ({"threshold": 3.63}, "stalled", "fell below 3.63"),
        ({"threshold": 3.625}, "converged", "fell below 3.625"),
        ({"steps": 10}, "step-limit", "ran out"),
        ({"rate": 0.031}, "diverged", "a million times"),
        ({"rate": 1e100, "begin": "typed", "begin_at": (1e100, 1e100)}, "diverged", "finite"),
    ],
)
def test_the_four_outcomes(settings, status, reason):
    history = finish(seven(), "batch-gd", scale=False, **settings)
    assert history.outcome.status == status
    assert reason in said(run_notes(history))
    result = result_of(seven(), history)
    assert result.mse is None or np.isfinite(result.mse)


@pytest.mark.parametrize("solver", ["batch-gd", "sgd", "minibatch-gd"])
@pytest.mark.parametrize("choices", [{}, {"holdout": 0.3}, {"formula": "a + b*x"}])
def test_a_diverging_run_keeps_its_overshoot(solver, choices):
    history = finish(seven(**choices), solver, scale=False, rate=0.2)
    assert history.outcome.status == "diverged"
    assert history.steps[-1].loss > 1e6 * history.steps[0].loss >= history.steps[-2].loss


@pytest.mark.parametrize("choices", [{"loss": "huber"}, {"loss": "absolute"}, {"formula": "a*x^b"}])
def test_stopping_early_is_not_converging_where_no_optimum_is_known(choices):
    assert finish(seven(**choices), "batch-gd", rate=1e-6, epsilon=1.0).outcome.status == "stalled"


def test_results_count_epochs_and_the_excess():
    history = finish(seven(), "minibatch-gd", batch_size=2, steps=14)
    result = result_of(seven(), history)
    assert (result.steps, result.epochs) == (14, 4)
    assert result.excess == pytest.approx(result.mse / 7.244898 - 1)


def test_a_dear_loss_is_looked_at_less_often_but_every_step_can_be_taken():
    problem = problem_of(*correlated(60_000, 1), loss="huber")
    run = start(problem, "sgd", rate=1e-5)
    assert len(run.advance(900).steps) < 200
    assert [step.number for step in run.advance(1).steps] == [901]


def test_a_long_history_is_thinned_but_keeps_its_beginning_and_end():
    run = start(seven(), "batch-gd", rate=1e-6, steps=7000)
    history = History(run.spec)
    while not history.finished:
        history.add(run.advance(1))
        assert len(history.steps) <= MOST_STEPS_KEPT
    numbers = [step.number for step in history.steps]
    assert numbers == sorted(set(numbers))
    assert (numbers[:1000], numbers[-1]) == (list(range(1000)), 7000)
    assert history.at(3333).number == max(number for number in numbers if number <= 3333)
    assert history.until(2) == history.steps[:3]
    assert history.at(None) is history.steps[-1]


def test_populations_count_towards_a_historys_memory():
    history = finish(problem_of(*correlated(200, 60)), "pso", steps=500, patience=1000)
    assert history.steps[-1].number == 500
    assert sum(step.detail.population.size for step in history.steps) <= MOST_NUMBERS_KEPT


def test_a_race_keeps_to_its_pace():
    race, specs = Race(seven(), 0), [RunSpec.of("batch-gd")]
    for _ in range(8):
        list(race.advance(specs, PACES[1], elapsed=0.125, seconds=60))
    assert race.runs[specs[0]].solver.number == 1 + 4


def test_a_changed_run_restarts_while_the_others_go_on():
    race, kept, old, new = (
        Race(seven(), 0),
        RunSpec.of("sgd"),
        RunSpec.of("batch-gd"),
        RunSpec.of("batch-gd", rate=0.1),
    )
    list(race.step([kept, old]))
    assert {update.spec: update.steps[-1].number for update in race.step([kept, new])} == {kept: 2, new: 1}


def test_a_refusal_does_not_stop_the_race():
    refused, taken = Race(seven(loss="huber"), 0).step([RunSpec.of("least-squares"), RunSpec.of("lm")])
    assert refused.refusal
    assert taken.steps[-1].number == 1
