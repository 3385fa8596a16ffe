"""What the three heuristics' details share."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.core import Floats, Note
from engine.objective.problem import Problem
from engine.solvers.showing.detail import NOT_YET, Detail
from engine.solvers.showing.maths import Line, Matrix, Piece, Tint, matrix, told_apart
from engine.solvers.showing.sketch import Focus, Marks, Sketch, Space

MOST_SHOWN = 100  # Particles, individuals or trials.
DIGITS = 4
BEST = Note("best so far")


@dataclass(frozen=True, eq=False)
class Round:
    """A step of any heuristic."""

    space: Space
    tried: Floats
    """The last of the θ that it tried, in the box's units."""
    losses: Floats
    best: Floats
    best_losses: tuple[float, float]
    """Before the step and after it."""
    random_state: Any
    """Before the step."""

    def random(self) -> np.random.RandomState:
        """The library keeps none of the numbers that it draws. This draws the same ones again."""
        bits = np.random.MT19937(0)
        bits.state = self.random_state
        return np.random.RandomState(bits)

    def coefficients(self, problem: Problem, theta: Floats) -> Floats:
        return problem.model.coefficients(self.space.frame.outward(theta))

    def meaning(self, problem: Problem, theta: Floats, focus: Focus) -> Piece:
        """What a place in the box stands for."""
        coefficients = self.coefficients(problem, theta)
        return "      ⇒  θ = ", matrix(coefficients[focus.parts(len(coefficients))], DIGITS + 1)

    def progress(self) -> Note:
        before, after = self.best_losses
        if after < before:
            old, new = told_apart(before, after)
            if old == new:
                return Note("The best loss so far, {best}, fell only in its last digits.", best=before)
            return Note("The best loss so far fell from {before} to {after}.", before=old, after=new)
        return Note("Nothing beat the best loss so far, {best}.", best=before)


class SearchDetail(Detail):
    """On its own, the start."""

    def __init__(self, round: Round, *kept: Any) -> None:
        self.round, self.space, self.losses = round, round.space, round.losses
        self.size = 2 * round.tried.size + 400 + sum(array.size for array in kept)

    @property
    def population(self) -> Floats:  # type: ignore[override]
        return self.space.frame.outward(self.round.tried)

    def working(self, problem: Problem, focus: Focus) -> Iterable[Line]:
        return [NOT_YET]

    def sketch(self, problem: Problem, focus: Focus) -> Sketch:
        marks = [Marks("dot", Tint.RUN, Note("start"), self.round.tried), self.best_mark()]
        return Sketch(self.space, self.round.best, marks)

    def best_mark(self) -> Marks:
        return Marks("star", Tint.INK, BEST, self.round.best, bold=True)

    def shown(self, values: Floats, focus: Focus) -> Matrix:
        return matrix(values[focus.parts(len(values))], DIGITS)
