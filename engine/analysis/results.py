"""The result table, which the window, the exports, the terminal and marking all show."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from engine.analysis.headings import Cell, grid
from engine.core import Note
from engine.objective.problem import Problem
from engine.running.experiment import Experiment
from engine.running.history import History
from engine.solvers.base import Step


@dataclass(frozen=True)
class Result:
    """One run at one step. A figure that is undefined, or no longer finite, is None."""

    solver: Note
    outcome: Note
    notes: list[Note]
    steps: int | None = None
    rows_read: int | None = None
    epochs: float | None = None
    loss: float | None = None
    mse: float | None = None
    test_mse: float | None = None
    r2: float | None = None
    excess: float | None = None
    """How far the MSE lies above the least, as a share of it."""
    coefficients: dict[str, float] = field(default_factory=dict)
    """The intercept is among them."""


@dataclass(frozen=True)
class Results:
    experiment: Experiment
    problem: Problem

    def of(self, history: History, step: Step | None) -> Result:
        problem, optimum = self.problem, self.problem.optimum
        unfinished = Note("cannot run") if history.refusal else Note("not finished")
        outcome = history.outcome.status.label if history.outcome else unfinished
        result = Result(self.experiment.title(history.spec), outcome, run_notes(history))
        if step is None:
            return result
        # Where the least MSE is 0, a share of it means nothing.
        least = optimum.mse if optimum and optimum.mse > problem.negligible_mse else None
        return replace(
            result,
            steps=step.number,
            rows_read=step.rows_read,
            epochs=step.rows_read / problem.rows_used if history.spec.kind.stochastic else None,
            loss=finite(step.loss),
            mse=finite(step.mse),
            test_mse=finite(step.test_mse),
            r2=finite(problem.r2(step.mse)),
            excess=finite(least and max(step.mse - least, 0) / least),
            coefficients=dict(zip(problem.model.names, step.coefficients.tolist(), strict=True)),
        )

    def latest(self, history: History) -> Result:
        return self.of(history, history.at(None))

    def applying(self, keys: Iterable[str]) -> list[str]:
        absent = {"test_mse": not self.problem.test, "excess": not self.problem.optimum}
        return [key for key in keys if not absent.get(key)]

    def grid(self, results: Sequence[Result], *first: str) -> list[list[Cell]]:
        """Under their headings: the given columns, the figures, and a column for each coefficient."""
        names = self.problem.model.names
        keys = self.applying([*first, "rows_read", "loss", "mse", "test_mse", "r2"])
        coefficients: list[Iterable[Cell]] = [names, *(map(one.coefficients.get, names) for one in results)]
        return [[*row, *more] for row, more in zip(grid(results, *keys), coefficients, strict=True)]


def run_notes(history: History) -> list[Note]:
    """What the window says inline about one run."""
    if history.refusal:
        return [history.refusal]
    ending = [history.outcome.reason, *history.outcome.notes] if history.outcome else []
    # A local minimum says more than the rule that stopped the run, so it stands first.
    ending.sort(key=lambda note: not history.outcome or note is not history.outcome.local)
    return ending + [finding.note for finding in history.findings if finding.note not in ending]


def problem_notes(problem: Problem) -> list[Note]:
    notes = [*problem.table.notes, *problem.notes]
    if problem.objective.loss.usual_multiple:
        notes.append(Note("The scale of the loss is {scale}.", scale=problem.objective.loss.scale))
    return notes


def finite(number: float | None) -> float | None:
    return float(number) + 0.0 if number is not None and math.isfinite(number) else None
