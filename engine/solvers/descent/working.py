"""A step of descent, with its numbers."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.core import Floats, Indices, Note
from engine.models.rows import row_numbers
from engine.objective.problem import Problem
from engine.solvers.base import Detail, Step, vector
from engine.solvers.descent.rules import Plain

LONGEST_WORKING = 8


@dataclass(eq=False, slots=True)
class DescentDetail(Detail):
    before: Floats
    gradient: Floats
    direction: Floats
    rate: float
    rows: Indices | None = field()
    """The first few rows of the batch; None for all rows."""
    rule: Plain
    scaling: Note | None
    batch: int | None

    def explain(self, problem: Problem, step: Step) -> Iterator[Note]:
        if self.scaling:
            yield self.scaling
        if self.rows is not None:
            yield Note("Rows in this step: {rows}.", rows=row_numbers(problem.train.positions[self.rows]))
        count = self.batch or problem.rows_used
        if problem.objective.quadratic:
            yield Note("Gradient g = X'(Xθ − y) / {m} = {g}", m=count, g=vector(self.gradient))
        else:
            yield Note("Gradient g of the mean loss over {m} rows = {g}", m=count, g=vector(self.gradient))
        yield from self.rule.explain()
        names = problem.labels[:LONGEST_WORKING]
        for name, before, direction in zip(names, self.before, self.direction, strict=False):
            yield Note(
                "θ[{name}] ← {before} − {rate} × ({direction}) = {after}",
                name=name,
                before=before,
                rate=self.rate,
                direction=direction,
                after=before - self.rate * direction,
            )
