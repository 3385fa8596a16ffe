"""A step of descent, with its numbers and its arrows."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from engine.core import Floats, Indices, Note
from engine.models.rows import row_numbers
from engine.objective.problem import Problem
from engine.solvers.descent.rate_working import RateOrigin
from engine.solvers.descent.rules import Plain
from engine.solvers.showing.detail import Detail, parts_named
from engine.solvers.showing.maths import Fraction, Line, Matrix, Piece, Tint, Tinted, factor, matrix, number
from engine.solvers.showing.sketch import Focus, Marks, Sketch, Space

DIGITS = 7  # Enough to check a calculation by hand.


@dataclass(eq=False, slots=True)
class DescentDetail(Detail):
    space: Space
    before: Floats
    gradient: Floats
    direction: Floats
    rate: float
    rows: Indices | None = field()
    rule: Plain
    scaling: Note | None
    batch: int | None
    origin: RateOrigin

    @property
    def after(self) -> Floats:
        return self.before - self.rate * self.direction

    def working(self, problem: Problem, focus: Focus) -> Iterator[Line]:
        parts = focus.parts(len(self.before))

        def shown(values: Floats) -> Matrix:
            return matrix(values[parts], DIGITS)

        symbols, numbers = self._gradient(problem, parts)
        yield Line(
            Note("Gradient"), ("g = ", symbols), numbers, (" = ", Tinted(shown(self.gradient), Tint.THIRD))
        )
        yield from self.rule.explain(self.gradient, self.direction, shown)
        yield from self.origin.working(self.rate)
        unscaled = problem.model.coefficients(self.space.frame.outward(self.after))
        step = Tinted((f"− {number(self.rate)} ", shown(self.direction)), Tint.RUN)
        yield Line(
            Note("Update"),
            f"θ ← θ − α {self.rule.symbol}",
            (" = ", shown(self.before), " ", step),
            (" = ", shown(self.after)),
            *[("      ", Note("in the data's units"), " ", shown(unscaled))] * bool(self.scaling),
        )
        remarks = [self.scaling] if self.scaling else []
        if self.rows is not None:
            remarks += [
                Note("Rows in this step: {rows}.", rows=row_numbers(problem.train.positions[self.rows]))
            ]
        yield Line(None, *parts_named(self.space, focus).pieces, *remarks)

    def sketch(self, problem: Problem, focus: Focus) -> Sketch:
        objective, before, after = self.space.objective(problem), self.before, self.after

        def uphill(gradient: Floats) -> Floats:
            """A gradient is no distance, so its arrow borrows the step's length."""
            return before + gradient * (np.linalg.norm(after - before) / (np.linalg.norm(gradient) or 1))

        marks = [
            Marks("arrow", Tint.THIRD, Note("gradient (uphill)"), before, uphill(self.gradient), bold=True),
            Marks("arrow", Tint.RUN, Note("step taken"), before, after, bold=True),
            Marks("dot", Tint.INK, Note("θ before the step"), before, bold=True),
        ]
        if self.batch and objective.quadratic:
            whole = uphill(objective.gradient(before))
            marks.insert(
                0, Marks("arrow", Tint.FAINT, Note("gradient over all rows"), before, whole, bold=True)
            )
        return Sketch(self.space, before, marks, trail=True)

    def _gradient(self, problem: Problem, parts: list[int]) -> tuple[Piece, Piece]:
        objective, count = self.space.objective(problem), self.batch or problem.rows_used
        if objective.quadratic and self.rows is not None and count == 1:
            (x,), (residual,) = objective.linearised(self.before, self.rows)
            (y,) = objective.rows.y[self.rows]
            # What is left of a prediction of zero, once y has been taken off and put back, is rounding.
            prediction = y + residual if abs(y + residual) > 1e-12 * abs(y) else 0.0
            error = f" = ({number(prediction, DIGITS)} − {factor(y, DIGITS)}) "
            return "(ŷᵢ − yᵢ) xᵢ", (error, matrix(x[parts], DIGITS))
        total = "Xᵀ(Xθ − y)" if objective.quadratic else "∑ (ŷᵢ − yᵢ) ∇ŷᵢ"
        total = total if objective.is_least_squares else "∑ L′(ŷᵢ − yᵢ) ∇ŷᵢ"
        summed = matrix(count * self.gradient[parts], DIGITS)
        return (Fraction("1", "m"), f" {total}"), (" = ", Fraction("1", str(count)), " ", summed)
