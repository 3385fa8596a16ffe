"""A step of Levenberg-Marquardt, with its numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.core import Floats, Note
from engine.objective.problem import Problem
from engine.solvers.showing.detail import Detail, parts_named
from engine.solvers.showing.maths import Line, Tint, Tinted, matrix, number
from engine.solvers.showing.sketch import Focus, Marks, Sketch, Space


@dataclass(eq=False, slots=True)
class MarquardtDetail(Detail):
    space: Space
    before: Floats
    after: Floats
    damping: float
    rejected: int

    def working(self, problem: Problem, focus: Focus) -> Iterator[Line]:
        parts = focus.parts(len(self.before))
        before, change, after = (
            matrix(v[parts], 7) for v in (self.before, self.after - self.before, self.after)
        )
        thrown = Note("Trial steps thrown away, each raising λ: {count}.", count=self.rejected)
        yield Line(
            Note("Damped step"), "δ = −(XᵀX + λ D²)⁻¹ Xᵀr,    ", f"λ = {number(self.damping)}      ", thrown
        )
        yield Line(
            Note("Update"), "θ ← θ + δ", (" = ", before, " + ", Tinted(change, Tint.RUN)), (" = ", after)
        )
        remarks = [
            Note("X holds the predictions' derivatives, D the lengths of its columns, and r the residuals.")
        ]
        if not problem.model.is_linear:
            remarks += [Note("δ is then bent to follow the valley.")]
        elif problem.model.intercept:
            remarks += [Note("The features are centred first, and δ is turned back into the data's units.")]
        if not problem.objective.is_least_squares:
            remarks += [Note("The robust loss weights the rows, and δ is doubled for as long as that gains.")]
        yield Line(None, *parts_named(self.space, focus).pieces, *remarks)

    def sketch(self, problem: Problem, focus: Focus) -> Sketch:
        marks = [
            Marks("arrow", Tint.RUN, Note("step taken"), self.before, self.after, bold=True),
            Marks("dot", Tint.INK, Note("θ before the step"), self.before, bold=True),
        ]
        return Sketch(self.space, self.before, marks, trail=True)

    def gauges(self) -> Sequence[tuple[Note, float, bool]]:
        return [(Note("Damping λ"), self.damping, True)]
