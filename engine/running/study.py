"""A study runs variations of an experiment one after another, and keeps a little of each."""

import math
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from engine.core import Floats, Progress, unwatched
from engine.objective.problem import Problem
from engine.running.experiment import LARGEST_SEED, RunSpec
from engine.running.run import Run
from engine.solvers.outcome import Status

SEEDS = 20
MARK_SPACING = 1.12


@dataclass(frozen=True, eq=False)
class Variation:
    problem: Problem
    run: RunSpec
    seed: int
    """The solver's. The problem has its held-out rows already."""


@dataclass(frozen=True, eq=False)
class Ending:
    """How one variation went: a row of the study's table."""

    seed: int
    status: Status
    numbers: Floats
    """The steps at which the loss was noted: the same in every variation, and then its last."""
    losses: Floats
    """Infinite where the loss was no number."""
    coefficients: Floats

    @property
    def steps(self) -> int:
        return int(self.numbers[-1])

    @property
    def loss(self) -> float:
        return float(self.losses[-1])


class Study:
    """It is worked a slice at a time, and gives the same endings however it is sliced."""

    def __init__(self, variations: Iterable[Variation]) -> None:
        self._work = (ending for variation in variations for ending in _follow(variation))

    def advance(self, seconds: float = math.inf, progress: Progress = unwatched) -> list[Ending]:
        """The variations that end within this time. Raises InputError if the solver refuses one."""
        deadline, endings = time.perf_counter() + seconds, []
        for ending in self._work:
            endings += [ending] if ending else []
            progress(0)
            if time.perf_counter() >= deadline:
                break
        return endings


def over_seeds(problem: Problem, run: RunSpec, first: int) -> list[Variation]:
    return [Variation(problem, run, (first + count) % (LARGEST_SEED + 1)) for count in range(SEEDS)]


def _follow(variation: Variation) -> Iterator[Ending | None]:
    """Gives None every few milliseconds, and at last the ending."""
    run, mark = Run(variation.problem, variation.run, variation.seed), 1
    losses: dict[int, float] = {}
    while not run.outcome:
        yield None
        steps = run.advance(mark - run.solver.number, seconds=0.002).steps
        losses |= {step.number: step.loss for step in steps if step.number in (0, mark)}
        if run.solver.number == mark:
            mark = math.ceil(mark * MARK_SPACING)
    last = steps[-1]
    losses[last.number] = last.loss
    curve = np.array([loss if math.isfinite(loss) else math.inf for loss in losses.values()])
    yield Ending(variation.seed, run.outcome.status, np.array([*losses], float), curve, last.coefficients)
