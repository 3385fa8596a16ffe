"""The one description of an experiment, which the window edits, the command line parses and a lesson stores."""

from dataclasses import dataclass, replace
from typing import Any

from engine.data.table import Table
from engine.model.build import build_problem
from engine.model.problem import Problem
from engine.model.spec import ModelSpec
from engine.notes import InputError, Note
from engine.progress import Progress, unwatched
from engine.settings import Settings
from engine.solvers.base import Solver
from engine.solvers.registry import SOLVERS

LARGEST_SEED = 2**31 - 1
MOST_RUNS = 64


@dataclass(frozen=True)
class RunSpec:
    """One solver with one choice of settings. A solver may race itself in several runs."""

    solver: str
    settings: Settings

    @classmethod
    def of(cls, solver: str, **settings: Any) -> "RunSpec":
        return cls(solver, SOLVERS[solver].Settings(**settings))

    @property
    def kind(self) -> type[Solver[Any]]:
        return SOLVERS[self.solver]

    def changed(self, **settings: Any) -> "RunSpec":
        return RunSpec(self.solver, replace(self.settings, **settings))


@dataclass(frozen=True)
class Experiment:
    table: Table
    model: ModelSpec
    runs: tuple[RunSpec, ...]
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= LARGEST_SEED:
            raise InputError("The seed must be a whole number from 0 to {largest}.", largest=LARGEST_SEED)
        if len(self.runs) > MOST_RUNS:
            raise InputError("An experiment may have {most} runs at most.", most=MOST_RUNS)

    def problem(self, progress: Progress = unwatched) -> Problem:
        return build_problem(self.table, self.model, self.seed, progress)

    def title(self, run: RunSpec) -> Note:
        """The solver's name, with the settings that tell this run from that solver's others."""
        siblings = [other.settings for other in self.runs if other.solver == run.solver]
        differences: list[object] = []
        for described in run.settings.describe():
            value = getattr(run.settings, described.name)
            if any(getattr(sibling, described.name) != value for sibling in siblings):
                differences.append(described.caption(value))
        if not differences:
            return run.kind.title
        return Note("{solver} ({settings})", solver=run.kind.title, settings=differences)
