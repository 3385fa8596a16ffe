"""Levenberg-Marquardt, step by step. The method itself is in `engine.solvers.marquardt`."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats
from engine.core.notes import Note
from engine.core.settings import Settings, setting
from engine.objective.problem import Problem
from engine.solvers.base import Detail, Solver, Step, step_limit_setting, vector
from engine.solvers.marquardt import Move, moves


@dataclass(frozen=True)
class MarquardtSettings(Settings):
    steps: int = step_limit_setting(10_000)
    # A bold first step can throw a parameter to where it has no effect, and it never comes back.
    damping: float = setting(
        1000.0,
        Note("First damping λ"),
        Note("Large damping takes short steps down the gradient; small damping takes Gauss-Newton steps."),
        low=1e-20,
        high=1e12,
    )


@dataclass(eq=False)
class MarquardtDetail(Detail):
    before: Floats
    move: Move

    def explain(self, problem: Problem, step: Step) -> Iterator[Note]:
        yield Note(
            "With J the predictions' derivatives and r the residuals, it solved (J'J + λ D²) δ = −J'r "
            "for λ = {damping}, and bent δ to follow the valley.",
            damping=self.move.damping,
        )
        yield Note("Trial steps thrown away, each raising λ: {count}.", count=self.move.rejected)
        yield Note(
            "θ ← {before} + {change} = {after}",
            before=vector(self.before),
            change=vector(step.coefficients - self.before),
            after=vector(step.coefficients),
        )


class LevenbergMarquardt(Solver[MarquardtSettings]):
    title = Note("Levenberg-Marquardt")
    about = (
        Note(
            "Treats the model as a straight line near the present point, and solves that least-squares problem "
            "with damping. After a good step it lowers the damping; after a bad one it raises it and tries again."
        ),
        Note("The usual tool for curved formulas: it finds many digits in few steps, whatever their scales."),
        Note("It finds the minimum nearest its start, which need not be the best one."),
    )
    Settings = MarquardtSettings
    proves_minimum = True

    def __init__(self, problem: Problem, settings: MarquardtSettings, random: np.random.Generator) -> None:
        super().__init__(problem, settings, random)
        self.step_limit = settings.steps
        start = problem.model.start
        self.moves = moves(problem.model, problem.loss, problem.train, start, settings.damping)
        self.move = Move(start, float(problem.losses(start)), settings.damping, 0)
        self.detail = Detail()
        self.passes = 0
        self.finished = False

    def step(self) -> None:
        before = self.move
        self.move = next(self.moves, before)
        self.finished = self.move is before
        self.passes += 1 + 2 * (1 + self.move.rejected)
        self.detail = MarquardtDetail(self.problem.model.coefficients(before.point), self.move)

    def snapshot(self) -> Step:
        point, rows_read = self.move.point, self.passes * self.problem.rows_used
        return Step(
            self.number, rows_read, self.move.loss, point, self.problem.model.coefficients(point), self.detail
        )

    def stop_reason(self, step: Step) -> Note | None:
        return Note("No step lowers the loss any further.") if self.finished else None

    @classmethod
    def operations(cls, step: Step) -> float:
        """Each step also forms J'J and solves it."""
        size = len(step.point)
        return super().operations(step) * (1 + size / 3) + step.number * size**3
