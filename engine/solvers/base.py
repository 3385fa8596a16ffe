"""What a solver is. Its method only takes steps; `engine.running.run` owns the loop, the limits and the outcome."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import numpy as np

from engine.core import Floats, Note, Progress, Settings, setting
from engine.objective.objective import Objective
from engine.objective.problem import Problem
from engine.solvers.outcome import MOST_STEPS, Evidence, Finding
from engine.solvers.showing.detail import Detail


class Method(Protocol):
    """The textbook's algorithm, as a dataclass. An exported script holds its source and the values of its fields."""

    objective: Objective
    theta: Floats
    """In the objective's frame."""

    def step(self) -> None: ...


S = TypeVar("S", bound=Settings)
M = TypeVar("M", bound=Method)
Limit = TypeVar("Limit", int, None)


@dataclass(slots=True, eq=False)
class Step:
    number: int
    rows_read: int
    """By the textbook algorithm, whatever our shortcuts really read."""
    loss: float
    theta: Floats
    """The model's own."""
    coefficients: Floats
    detail: Detail
    mse: float = np.nan
    test_loss: float | None = None
    test_mse: float | None = None


class Solver(ABC, Generic[S, M]):
    """All that the app needs around a method: its settings, its stop rule, its working and its diagnosis."""

    title: ClassVar[Note]
    about: ClassVar[tuple[Note, Note, Note]]
    """Its rule, its strengths and its weaknesses."""
    Settings: type[S]
    iterative: ClassVar[bool] = True
    tolerance: ClassVar[float] = 1e-3
    """How far above the least MSE still counts as converged."""
    stochastic: ClassVar[bool] = False
    proves_minimum: ClassVar[bool] = False
    """Whether its stop rule alone shows that no θ nearby is better."""
    follows_start: ClassVar[bool] = True
    """Whether it sets out from a formula's start."""

    checks_every_step = True
    """False where a step costs far less than a look at its loss."""
    look_cost = 1
    """Roughly how many steps cost as much as that look."""
    global_seed: int | None = None
    """For a method that draws from NumPy's global generator."""

    def __init__(self, problem: Problem, settings: S, random: np.random.Generator) -> None:
        self.problem, self.settings, self.random = problem, settings, random
        self.number = 0
        self.step_limit: int = getattr(settings, "steps", 1)
        self.notes: list[Note] = []
        self.method = self.begin()

    @abstractmethod
    def begin(self) -> M:
        """Raises InputError for a problem that it cannot take."""

    @abstractmethod
    def stop_reason(self, step: Step) -> Note | None:
        """The stop rule that fires at this step, if any. It never sees the exact answer."""

    def leap(self, count: int) -> None:
        for _ in range(count):
            self.method.step()
        self.number += count

    def snapshot(self) -> Step:
        predictor, theta = self.method.objective.predictor, self.method.theta
        own, coefficients = predictor.frame.outward(theta), predictor.coefficients(theta)
        return Step(self.number, self.rows_read(), self.loss(), own, coefficients, self.detail())

    def loss(self) -> float:
        return self.method.objective.value(self.method.theta)

    def rows_read(self) -> int:
        return self.number * self.problem.rows_used

    def detail(self) -> Detail:
        return Detail()

    def automatic(self) -> dict[str, Any]:
        """The value that it started with, for each setting that it can choose itself."""
        return {}

    def diagnose(self, evidence: Evidence) -> Iterable[Finding | None]:
        """Why the run goes badly. Each check is quiet on a healthy run."""
        return ()

    def scripted(self, steps: int, progress: Progress) -> Method:
        """Asked before the first step: the method that a script runs, to take the same steps."""
        return self.method

    @classmethod
    def is_random(cls, settings: S) -> bool:
        """Whether another seed gives another run."""
        return cls.stochastic

    @classmethod
    def operations(cls, step: Step) -> float:
        """The textbook's multiplications so far: one for each coefficient, to predict a row."""
        return float(step.rows_read * len(step.theta))


def step_limit_setting(default: Limit) -> Limit:
    tip = Note("The run stops after this many steps.")
    return setting(default, Note("Step limit"), tip, low=1, high=MOST_STEPS, routine=True)
