"""What an answer costs as the features grow in number, counted by really running the solvers."""

from dataclasses import dataclass, replace

import numpy as np

from engine.core import InputError, Progress, unwatched
from engine.core.progress import within
from engine.objective.problem import Problem
from engine.running.experiment import Experiment, RunSpec
from engine.running.history import History
from engine.running.run import run_to_end
from engine.views.cloud import Cloud

COMPARED = ("normal-equation", "batch-gd")
SIZES = 16


@dataclass(frozen=True, eq=False)
class Costs:
    curves: dict[str, Cloud]
    """For each solver: the number of features, and log10 of the multiplications to come within 0.1%."""
    overtakes_at: int | None
    """The number of features from which descent stays cheaper."""


def costs(experiment: Experiment, progress: Progress = unwatched) -> Costs:
    """Fits the first one, two, ... of the chosen features."""
    features = experiment.model.features
    if not experiment.model.has_closed_form:
        raise InputError(
            "The normal equation needs a linear model and squared loss, so there is nothing to compare."
        )
    counts = np.unique(np.linspace(1, len(features), SIZES).round())
    spent = np.full((len(COMPARED), len(counts)), np.nan)
    for index, count in enumerate(counts):
        overall = within(progress, index / len(counts), (index + 1) / len(counts))
        fewer = replace(experiment, model=replace(experiment.model, features=features[: int(count)]))
        problem = fewer.problem(overall)
        spent[:, index] = [
            _operations(problem, run_to_end(problem, RunSpec.of(s), 0, overall)) for s in COMPARED
        ]
    cheaper_from_here = np.logical_and.accumulate((spent[1] < spent[0])[::-1])[::-1]
    overtakes_at = int(counts[cheaper_from_here][0]) if cheaper_from_here.any() else None
    return Costs(
        {name: Cloud(counts, np.log10(row)) for name, row in zip(COMPARED, spent, strict=True)}, overtakes_at
    )


def _operations(problem: Problem, history: History) -> float:
    solver = history.spec.kind
    allowed = problem.allowed_loss(solver.tolerance) or 0.0
    return next((solver.operations(s) for s in history.steps if s.number and s.loss <= allowed), np.nan)
