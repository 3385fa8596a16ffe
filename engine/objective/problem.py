"""An objective, with the data that it came from and what is known of its minimum."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from engine.core import Floats, Mask, Note
from engine.data.table import Column, Table
from engine.models.base import Model
from engine.models.linear import LinearModel
from engine.models.rows import Rows
from engine.models.spec import ModelSpec
from engine.objective.objective import Objective

NEGLIGIBLE = 1e-9  # As a share of y's variance, an excess too small to matter even where the fit is perfect.


@dataclass(frozen=True, eq=False)
class Optimum:
    theta: Floats
    coefficients: Floats
    mse: float
    refined: bool = False
    """Whether it was worked out beyond the usual digits."""

    @property
    def loss(self) -> float:
        return self.mse / 2


@dataclass(frozen=True, eq=False)
class Problem:
    table: Table
    spec: ModelSpec
    target: Column
    features: tuple[Column, ...]
    train: Rows
    test: Rows | None
    objective: Objective
    least_squares: Optimum | None
    """The plain least-squares fit of a linear model, whatever the objective."""
    notes: Sequence[Note]
    reference: Floats
    """The best known θ. It names outcomes, and views are drawn around it. Solvers never see it."""
    least_loss: float = field(init=False)
    """The loss there."""

    def __post_init__(self) -> None:
        least = self.optimum.loss if self.optimum else self.objective.value(self.reference)
        object.__setattr__(self, "least_loss", least)

    @property
    def model(self) -> Model:
        return self.objective.model

    @property
    def optimum(self) -> Optimum | None:
        return self.least_squares if self.objective.quadratic else None

    @property
    def has_local_minima(self) -> bool:
        return not (self.least_squares and self.objective.loss.convex)

    @cached_property
    def labels(self) -> list[Note]:
        """The coefficients' names for people: the intercept's can be translated."""
        labels = [Note("{value}", value=name) for name in self.model.names]
        if self.model.intercept:
            labels[0] = Note("intercept")
        return labels

    @cached_property
    def meanings(self) -> list[Note]:
        """For axes, where a bare "area" would be taken for the feature itself."""
        if not isinstance(self.model, LinearModel):
            return [Note("parameter {name}", name=name) for name in self.model.names]
        return self.labels[: self.model.intercept] + self.model.basis.meanings()

    @property
    def rows_used(self) -> int:
        return len(self.train)

    @property
    def rows_held_out(self) -> int:
        return len(self.test) if self.test else 0

    @property
    def rows_left_out(self) -> int:
        """The file's malformed lines count too, though they never became rows."""
        return self.table.malformed + self.table.row_count - self.rows_used - self.rows_held_out

    @cached_property
    def left_out(self) -> Mask:
        """For each row of the table, whether it is neither fitted nor held out."""
        left_out = np.ones(self.table.row_count, dtype=bool)
        for rows in filter(None, (self.train, self.test)):
            left_out[rows.positions] = False
        return left_out

    @cached_property
    def variance(self) -> float:
        """Of y; exactly zero for a constant target."""
        deviations = self.train.y - self.train.y[0]
        deviations -= deviations.mean()
        return float(deviations @ deviations) / len(deviations)

    @cached_property
    def negligible_mse(self) -> float:
        return NEGLIGIBLE * (self.variance or float(self.train.y[0]) ** 2 or 1.0)

    @cached_property
    def negligible_loss(self) -> float:
        return self.objective.of_residuals(np.sqrt([self.negligible_mse]))

    def r2(self, mse: float) -> float | None:
        """Without an intercept the fit is compared with y = 0, as statistics packages do."""
        total = self.variance
        if self.model.through_origin:
            total += float(self.train.y.mean()) ** 2
        return 1 - mse / total if total else None

    def allowed_loss(self, tolerance: float) -> float | None:
        """The highest loss that counts as converged, where the optimum is known."""
        return self.optimum.loss * (1 + tolerance) + self.negligible_loss if self.optimum else None

    @cached_property
    def held_out(self) -> Objective | None:
        """The loss on the test rows. A penalty is no part of it."""
        return Objective(self.model.on(self.test), self.objective.loss) if self.test else None

    def predictions(self, theta: Floats, rows: Rows) -> Floats:
        return np.concatenate([self.model.predict(theta, block.inputs) for block in rows.blocks()])
