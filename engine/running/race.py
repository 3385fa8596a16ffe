"""Several runs side by side, advanced a slice at a time at the pace that the audience wants."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.core import InputError, Note
from engine.objective.problem import Problem
from engine.running.experiment import RunSpec
from engine.running.history import History
from engine.running.run import Run

TEACHING_SPEED = 50
"""Up to this many steps a second, each is shown: a late frame slows the run and skips nothing."""


@dataclass(frozen=True)
class Pace:
    title: Note
    steps_a_second: Callable[[int], float]
    """Given the steps taken so far."""


def _steady(steps: int) -> Pace:
    return Pace(Note("{steps} a second", steps=steps), lambda number: steps)


SPEEDING_UP = Pace(Note("Speeding up"), lambda number: 8 + number**1.22 / 4)
"""The first steps can be followed one by one, and a million are over in ten seconds."""
FULL_SPEED = Pace(Note("Full speed"), lambda number: math.inf)
PACES = (_steady(1), _steady(4), _steady(15), _steady(TEACHING_SPEED), SPEEDING_UP, FULL_SPEED)


class Race:
    def __init__(self, problem: Problem, seed: int) -> None:
        self.problem, self.seed = problem, seed
        self.runs: dict[RunSpec, Run] = {}
        self.owed: dict[RunSpec, float] = {}
        """Steps that are due and not yet taken."""

    def keep_only(self, specs: Sequence[RunSpec]) -> None:
        self.runs = {spec: run for spec, run in self.runs.items() if spec in specs}

    def step(self, specs: Sequence[RunSpec]) -> Iterator[History]:
        """One step of each."""
        yield from self._enter(specs)
        yield from (run.advance(1) for run in self._running())

    def advance(
        self, specs: Sequence[RunSpec], pace: Pace, elapsed: float, seconds: float
    ) -> Iterator[History]:
        """The steps that fell due in `elapsed` seconds, or as many of them as fit in `seconds` of work."""
        yield from self._enter(specs)
        deadline = time.perf_counter() + seconds
        running = self._running()
        for index, run in enumerate(running):
            speed = pace.steps_a_second(run.solver.number)
            owed = self.owed[run.spec] + elapsed * speed if speed < math.inf else speed
            left = deadline - time.perf_counter()
            if left < -seconds:
                break
            self.owed[run.spec] = owed % 1 if owed < math.inf else 0.0
            if owed >= 1:
                # To the back of the queue, so that a run with dear steps cannot starve the rest.
                self.runs[run.spec] = self.runs.pop(run.spec)
                count = 1 if speed <= TEACHING_SPEED else np.floor(owed)
                yield run.advance(count, left / (len(running) - index))

    def _enter(self, specs: Sequence[RunSpec]) -> Iterator[History]:
        self.keep_only(specs)
        for spec in specs:
            if spec not in self.runs:
                try:
                    self.runs[spec], self.owed[spec] = Run(self.problem, spec, self.seed), 1.0
                except InputError as error:
                    yield History(spec, refusal=error.note)

    def _running(self) -> list[Run]:
        return [run for run in self.runs.values() if not run.outcome]
