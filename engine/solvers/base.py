"""What a solver is. It only takes steps; `engine.running.run` owns the loop, the limits and the outcome."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

import numpy as np

from engine.core.arrays import Floats
from engine.core.notes import Note, readable
from engine.core.settings import Settings, setting
from engine.objective.problem import Problem

S = TypeVar("S", bound=Settings)
Limit = TypeVar("Limit", int, None)
MOST_STEPS = 10**9


class Detail:
    """What a solver keeps of one step, so as to show its work."""

    population: Floats | None = None
    """The points that it tried: particles, individuals or trials."""

    def explain(self, problem: Problem, step: "Step") -> Iterator[Note]:
        if not step.number:
            yield Note("This is the start: no step has been taken yet.")


@dataclass(slots=True, eq=False)
class Step:
    number: int
    rows_read: int
    """By the textbook algorithm, whatever our shortcuts really read."""
    loss: float
    point: Floats
    coefficients: Floats
    detail: Detail
    mse: float = np.nan
    test_loss: float | None = None
    test_mse: float | None = None


class Solver(ABC, Generic[S]):
    title: ClassVar[Note]
    about: ClassVar[tuple[Note, Note, Note]]
    """Its rule, its strengths and its weaknesses."""
    Settings: type[S]
    iterative: ClassVar[bool] = True
    tolerance: ClassVar[float] = 1e-3
    """How far above the least MSE still counts as converged."""
    stochastic: ClassVar[bool] = False
    proves_minimum: ClassVar[bool] = False
    """Whether its stop rule alone shows that no point nearby is better."""

    step_limit = 1
    checks_every_step = True
    """False where a step costs far less than a look at its loss."""
    look_cost = 1
    """Roughly how many steps cost as much as that look."""

    def __init__(self, problem: Problem, settings: S, random: np.random.Generator) -> None:
        self.problem, self.settings, self.random = problem, settings, random
        self.number = 0
        self.notes: list[Note] = []

    @abstractmethod
    def step(self) -> None:
        """Takes step `self.number + 1`."""

    @abstractmethod
    def snapshot(self) -> Step: ...

    @abstractmethod
    def stop_reason(self, step: Step) -> Note | None:
        """The stop rule that fires at this step, if any. It never sees the exact answer."""

    def leap(self, count: int) -> None:
        for _ in range(count):
            self.step()
            self.number += 1

    @classmethod
    def operations(cls, step: Step) -> float:
        """The textbook's multiplications so far: one for each coefficient, to predict a row."""
        return float(step.rows_read * len(step.point))


def step_limit_setting(default: Limit) -> Limit:
    return setting(
        default, Note("Step limit"), Note("The run stops after this many steps."), low=1, high=MOST_STEPS
    )


def vector(values: Floats, most: int = 6) -> str:
    more = ", …" if len(values) > most else ""
    return f"({', '.join(readable(float(value), 7) for value in values[:most])}{more})"
