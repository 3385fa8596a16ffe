"""A typed formula that is linear in its parameters, such as a + b*ln(x). It has an exact solution."""

from functools import cached_property

import numpy as np

from engine.core import Floats, InputError, Progress
from engine.formula.parser import Formula
from engine.models.base import Model, Predictor
from engine.models.formula import FormulaModel
from engine.models.frame import OWN, Frame
from engine.models.linear import LinearModel
from engine.models.reduction import Reduction
from engine.models.rows import Rows
from engine.models.terms import Basis, Term, check_size


class LinearFormula(FormulaModel):
    def __init__(self, formula: Formula, rows: Rows, progress: Progress) -> None:
        super().__init__(formula)
        zeros, self.rows = np.zeros(len(self.names)), rows
        columns = dict(zip(self.names, self.jacobian(zeros, rows.inputs).T, strict=True))
        self.linear_rows = Rows(columns, rows.y - self.predict(zeros, rows.inputs), rows.positions)
        """What each parameter multiplies, and y less the part that none does."""
        self.linear = LinearModel(
            Basis(tuple(map(_term, columns, columns.values())), False), self.linear_rows, progress
        )
        self.rank = self.linear.rank
        if not self.rank:
            raise InputError("On these rows, no parameter of the formula has any effect.")

    def on(self, rows: Rows, frame: Frame = OWN) -> Predictor:
        return (_Reduced if rows is self.rows and frame.signs is None else Predictor)(self, rows, frame)

    def frame(self, scaled: bool) -> Frame:
        """As for a built-in model: a constant term takes up the other columns' means."""
        x = np.column_stack([*self.linear_rows.sample(2000).inputs.values()])
        constant = (np.ptp(x, axis=0) == 0) & (x[0] != 0)
        if not (scaled and constant.sum() == 1 and (constant | (x.std(axis=0) > 0)).all()):
            return super().frame(scaled)
        deviations = np.where(constant, x[0], x.std(axis=0))
        axes = np.diag(1 / deviations)
        axes[constant] -= ~constant * x.mean(axis=0) / deviations / x[0, constant]
        return Frame(np.zeros(len(axes)), axes)


class _Reduced(Predictor):
    model: LinearFormula

    @cached_property
    def reduction(self) -> Reduction:
        linear = self.model.linear
        matrix, target = linear.reduction.matrix @ linear.from_data, linear.reduction.target
        return Reduction(matrix, target, linear.to_data @ linear.whitening).in_frame(self.frame)

    def curvatures(self, sample: Floats) -> Floats:
        return self.reduction.spectrum[1][: self.model.rank]


def linear_part(model: Model, rows: Rows) -> tuple[LinearModel, Rows] | None:
    """What the exact solvers solve in this model's place, for its training rows. It has the same coefficients."""
    if isinstance(model, LinearFormula):
        return model.linear, model.linear_rows
    return (model, rows) if isinstance(model, LinearModel) else None


def _term(name: str, values: Floats) -> Term:
    largest = float(np.abs(values).max()) or 1.0
    check_size(name, largest)
    return Term(name, name, spread=2.0 ** np.floor(np.log2(largest)))
