"""The one description of an experiment, which the window edits, the command line parses and a lesson stores."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine.core import InputError, Note, Progress, Settings, unwatched
from engine.data.defaults import default_features, default_target
from engine.data.samples import SAMPLES
from engine.data.table import Table
from engine.models.spec import ModelSpec
from engine.objective.problem import Problem
from engine.running.build import build_problem
from engine.running.names import distinctions, model_then
from engine.solvers.base import Solver
from engine.solvers.registry import SOLVERS

LARGEST_SEED = 2**31 - 1
MOST_RUNS = 64
USUAL_SOLVERS = ("least-squares", "batch-gd", "pso")


@dataclass(frozen=True)
class RunSpec:
    """One solver with one choice of settings. A solver may race itself in several runs."""

    solver: str
    settings: Settings

    @classmethod
    def of(cls, solver: str, **settings: Any) -> "RunSpec":
        return cls(solver, SOLVERS[solver].Settings(**settings))

    @classmethod
    def usual(cls, solver: str, scale: bool = True) -> "RunSpec":
        run = cls.of(solver)
        return run.changed(scale=scale) if hasattr(run.settings, "scale") else run

    @property
    def kind(self) -> type[Solver[Any, Any]]:
        return SOLVERS[self.solver]

    @property
    def is_random(self) -> bool:
        return self.kind.is_random(self.settings)

    def acts_like(self, other: "RunSpec") -> bool:
        return self.solver == other.solver and self.settings.acts_like(other.settings)

    def distinctions(self, runs: Iterable["RunSpec"]) -> list[Note]:
        """The settings that tell it from its solver's other runs among these."""
        return distinctions(self.settings, (run.settings for run in runs if run.solver == self.solver))

    def changed(self, **settings: Any) -> "RunSpec":
        return RunSpec(self.solver, replace(self.settings, **settings))

    @property
    def takes_start(self) -> bool:
        return hasattr(self.settings, "begin_at")

    def started_at(self, coefficients: Sequence[float]) -> "RunSpec":
        """Given none, it gives up a typed start."""
        if coefficients and self.takes_start:
            return self.changed(begin="typed", begin_at=tuple(coefficients))
        typed = getattr(self.settings, "begin", "") == "typed"
        return self.changed(begin="zero", begin_at=()) if typed else self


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

    def started_at(self, start: Mapping[str, float], names: Sequence[str]) -> "Experiment":
        """A formula has one start for all its solvers. On a linear model, only descent has one."""
        if self.model.family == "formula":
            return replace(self, model=replace(self.model, starts=dict(start)))
        if not (start and any(run.takes_start for run in self.runs)):
            return self
        if not start.keys() <= set(names):
            raise InputError("The start takes these names: {names}.", names=names)
        coefficients = [start.get(name, 0.0) for name in names]
        return replace(self, runs=tuple(run.started_at(coefficients) for run in self.runs))

    def title(self, run: RunSpec) -> Note:
        """The solver's name, with the settings that tell this run from that solver's others."""
        if differences := run.distinctions(self.runs):
            return Note("{solver} ({settings})", solver=run.kind.title, settings=differences)
        return run.kind.title

    def changes_since(self, then: "Experiment", run: RunSpec) -> list[Note]:
        """What an earlier run had that it would not have now, apart from its settings."""
        changes = list(model_then(then.model, self.model))
        if then.seed != self.seed and (run.is_random or then.model.holdout):
            changes.append(Note("seed {seed}", seed=then.seed))
        return changes + [Note("earlier data")] * (then.table is not self.table)


def default_model(
    table: Table, target: str | None = None, features: Sequence[str] | None = None
) -> ModelSpec:
    """A straight line, with the target and features that are not given chosen as a user would."""
    chosen = [table.column(name) for name in features or ()]
    others = replace(table, columns=tuple(c for c in table.columns if c not in chosen))
    predicted = default_target(others) if target is None else table.column(target)
    return ModelSpec(predicted.name, tuple(c.name for c in chosen or default_features(table, predicted)))


def fresh_experiment(
    table: Table,
    solvers: Sequence[str] = USUAL_SOLVERS,
    features: Sequence[str] | None = None,
    scale: bool = True,
) -> Experiment:
    return Experiment(
        table, default_model(table, features=features), tuple(RunSpec.usual(s, scale) for s in solvers)
    )


def sample_experiment(name: str, solvers: Sequence[str] = USUAL_SOLVERS) -> Experiment:
    sample = SAMPLES[name]
    return fresh_experiment(sample.table(), solvers, sample.features, sample.scale)
