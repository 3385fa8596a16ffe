"""A remedy is offered only if it helps, which is found out by trying it."""

import time
from dataclasses import replace

from engine.core import InputError, Progress, unwatched
from engine.objective.problem import Problem
from engine.running.experiment import Experiment, RunSpec
from engine.running.run import Run
from engine.solvers.outcome import Finding, Status

MOST_SECONDS = 5.0  # After this, a trial is judged by how far it has come.
SLICE_SECONDS = 0.004


def mended(experiment: Experiment, run: RunSpec, finding: Finding) -> tuple[Experiment, RunSpec]:
    if finding.drops_starts:
        experiment = replace(experiment, model=replace(experiment.model, starts={}))
    return experiment, run.changed(**finding.changes)


def helps(
    experiment: Experiment,
    problem: Problem,
    run: RunSpec,
    finding: Finding,
    loss: float,
    progress: Progress = unwatched,
) -> bool:
    """Whether the mended run converges, or is still going with less than this loss when its steps or time run out."""
    deadline, (experiment, other) = time.monotonic() + MOST_SECONDS, mended(experiment, run, finding)
    try:
        trial = Run(experiment.problem(progress) if finding.drops_starts else problem, other, experiment.seed)
    except InputError:
        return False
    while not trial.outcome and time.monotonic() < deadline:
        trial.advance(seconds=SLICE_SECONDS)
        progress(trial.solver.number / trial.solver.step_limit)
    status = trial.outcome.status if trial.outcome else Status.STEP_LIMIT
    is_lower = not trial.solver.loss() * (1 + trial.solver.tolerance) >= loss
    return status is Status.CONVERGED or (status is Status.STEP_LIMIT and is_lower)
