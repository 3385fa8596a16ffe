from functools import cache

import numpy as np
import pytest

from engine.data.samples import SAMPLES
from engine.running.experiment import Experiment, sample_experiment
from engine.running.remedies import helps
from engine.running.run import Run, run_to_end
from engine.solvers.registry import SOLVERS
from tests.engine.problems import correlated, finish, problem_of, seven

PROBLEMS = {
    "seven": seven,
    "huber": lambda: seven(loss="huber"),
    "formula": lambda: seven(formula="a + b*x", starts={"a": 0, "b": 0}),
    "several": lambda: problem_of(*correlated()),
    "houses": cache(lambda: sample_experiment("houses").problem()),
}


@pytest.mark.parametrize(
    ("code", "data", "solver", "settings"),
    [
        ("rate-too-high", "seven", "batch-gd", {"rate": 0.031, "scale": False}),
        ("rate-too-high", "seven", "batch-gd", {"rate": 0.06, "scale": False, "rule": "momentum"}),
        ("rate-too-high", "seven", "sgd", {"rate": 5.0}),
        ("rate-too-high", "several", "minibatch-gd", {"rate": 5.0}),
        ("rate-too-high", "formula", "batch-gd", {"rate": 5.0}),
        ("rate-too-high", "huber", "batch-gd", {"rate": 20.0, "steps": 2000}),
        ("rate-too-high", "seven", "batch-gd", {"rate": 5.0, "rule": "rmsprop", "steps": 5000}),
        ("rate-too-low", "seven", "batch-gd", {"rate": 1e-5, "steps": 2000}),
        ("rate-too-low", "seven", "sgd", {"rate": 1e-7, "steps": 20_000}),
        ("rate-too-low", "huber", "batch-gd", {"rate": 1e-5, "steps": 500}),
        ("decay-too-fast", "seven", "batch-gd", {"rate": 0.1, "decay": 10.0, "steps": 2000}),
        ("decay-too-fast", "seven", "sgd", {"decay": 10.0, "steps": 2000}),
        ("unlike-scales", "houses", "batch-gd", {"scale": False, "steps": 2000}),
        ("threshold-too-low", "seven", "batch-gd", {"threshold": 0.001, "epsilon": 0.0, "steps": 500}),
        ("noise-floor", "several", "sgd", {"rate": 0.05, "steps": 50_000}),
        ("noise-floor", "several", "minibatch-gd", {"rate": 0.3, "batch_size": 4, "steps": 10_000}),
        ("edge-of-box", "seven", "pso", {"reach": 0.1}),
        ("edge-of-box", "seven", "ga", {"reach": 0.1}),
        ("edge-of-box", "seven", "sa", {"reach": 0.1}),
        ("collapsed", "several", "ga", {"mutation": 0.0}),
        ("collapsed", "several", "pso", {"inertia": 0.0, "particles": 3}),
        ("quenched", "several", "sa", {"cooling": 0.1, "trials": 3}),
        ("out-of-steps", "seven", "batch-gd", {"steps": 5}),
        ("out-of-steps", "several", "pso", {"steps": 5}),
    ],
)
def test_a_fault_is_found_and_its_remedy_works(code, data, solver, settings):
    problem = PROBLEMS[data]()
    history = finish(problem, solver, **settings)
    assert history.outcome.status != "converged"
    assert [finding.code for finding in history.findings] == [code]
    mended = run_to_end(problem, history.spec.changed(**history.findings[0].changes))
    assert (mended.outcome.status, mended.findings) == ("converged", ())
    experiment = Experiment(problem.table, problem.spec, ())
    assert helps(experiment, problem, history.spec, history.findings[0], history.steps[-1].loss)


def test_a_remedy_that_would_not_help_is_found_out():
    x = np.linspace(0, 10, 80)
    problem = problem_of(np.sin(5 * x), x, formula="a*sin(b*x)", bounds={"a": (0, 2), "b": (0.1, 0.5)})
    history = finish(problem, "pso", reach=0.5)
    assert [finding.code for finding in history.findings] == ["edge-of-box"]
    experiment = Experiment(problem.table, problem.spec, ())
    assert not helps(experiment, problem, history.spec, history.findings[0], history.steps[-1].loss)


@pytest.mark.parametrize("sample", SAMPLES)
def test_default_runs_are_never_faulted_along_the_way(sample):
    experiment = sample_experiment(sample, list(SOLVERS))
    problem = experiment.problem()
    for spec in experiment.runs:
        run = Run(problem, spec, 0)
        while not run.outcome:
            assert not run.advance(1 + run.solver.number // 2).findings
        assert run.outcome.status == "converged"


@pytest.mark.parametrize("settings", [{"rate": 0.01}, {"rate": 0.03}, {"rate": 0.05, "rule": "momentum"}])
def test_a_sound_typed_rate_is_not_faulted(settings):
    findings = finish(seven(), "batch-gd", scale=False, steps=100, **settings).findings
    assert {finding.code for finding in findings} <= {"out-of-steps"}


def test_the_estimate_of_the_steps_left_is_right():
    settings = {"rate": 0.001, "scale": False}
    estimate = finish(seven(), "batch-gd", steps=100, **settings).findings[0].note.values["left"]
    needed = finish(seven(), "batch-gd", threshold=1.001 * 3.622449, **settings).steps[-1].number
    assert estimate == pytest.approx(needed - 100, rel=0.1)
