"""A model, a loss and the rows: all that a solver works on."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from engine.core.arrays import Floats, Mask
from engine.core.notes import Note
from engine.data.table import Column, Table
from engine.models.base import Model
from engine.models.linear import LinearModel
from engine.models.reduction import Quadratic
from engine.models.rows import Rows
from engine.models.spec import ModelSpec
from engine.objective.losses import Loss
from engine.solvers.exact.refinement import Optimum

SQUARED = Loss()


@dataclass(frozen=True, eq=False)
class Problem:
    table: Table
    spec: ModelSpec
    target: Column
    features: tuple[Column, ...]
    train: Rows
    test: Rows | None
    model: Model
    loss: Loss
    optimum: Optimum | None
    """Known only for a model linear in its coefficients, under squared loss."""
    reference: Floats
    """A point to draw views around until a run has found a better one. Solvers never see it."""
    test_quadratic: Quadratic | None
    notes: tuple[Note, ...]
    _designs: dict[bool, Floats] = field(default_factory=dict)

    @property
    def squared(self) -> bool:
        return self.spec.loss == "squared"

    @cached_property
    def labels(self) -> list[Note]:
        """The coefficients' names for people: the intercept's can be translated."""
        labels = [Note("{value}", value=name) for name in self.model.names]
        if isinstance(self.model, LinearModel) and self.spec.intercept:
            labels[0] = Note("intercept")
        return labels

    @property
    def rows_used(self) -> int:
        return len(self.train)

    @property
    def rows_held_out(self) -> int:
        return len(self.test) if self.test else 0

    @property
    def rows_left_out(self) -> int:
        return self.table.row_count - self.rows_used - self.rows_held_out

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
        """An excess too small to matter, even where the fit is perfect."""
        return 1e-9 * (self.variance or float(self.train.y[0]) ** 2 or 1.0)

    @cached_property
    def negligible_loss(self) -> float:
        return float(self.loss.cost(np.sqrt([self.negligible_mse]))[0])

    def r2(self, mse: float) -> float | None:
        """Without an intercept the fit is compared with y = 0, as statistics packages do."""
        total = self.variance
        if isinstance(self.model, LinearModel) and not self.spec.intercept:
            total += float(self.train.y.mean()) ** 2
        return 1 - mse / total if total else None

    def losses(self, points: Floats) -> Floats:
        """The loss J at one point, or at each of several."""
        return self._mean_cost(points, self.loss, self.train, self._quadratic)

    def mse(self, point: Floats) -> float:
        return 2 * float(self._mean_cost(point, SQUARED, self.train, self._quadratic))

    def test_scores(self, point: Floats) -> tuple[float, float] | None:
        """The loss and the MSE on the held-out rows."""
        if self.test is None:
            return None
        loss = float(self._mean_cost(point, self.loss, self.test, self.test_quadratic))
        half = loss if self.squared else self._mean_cost(point, SQUARED, self.test, self.test_quadratic)
        return loss, 2 * float(half)

    def predictions(self, point: Floats, rows: Rows) -> Floats:
        return np.concatenate([self.model.predict(point, block.inputs) for block in rows.blocks()])

    def design(self, scaled: bool) -> Floats:
        """A linear model's matrix X, made once for the solvers that read single rows."""
        assert isinstance(self.model, LinearModel)
        if scaled not in self._designs:
            model, unshifted = self.model, self.model.basis.unshifted()
            size = model.basis.block_size
            design = np.empty((len(self.train), model.basis.size))
            for index, block in enumerate(self.train.blocks(size)):
                columns = (
                    model.jacobian(model.start, block.inputs) if scaled else unshifted.columns(block.inputs).T
                )
                design[index * size : (index + 1) * size] = columns
            self._designs[scaled] = design
        return self._designs[scaled]

    @cached_property
    def _quadratic(self) -> Quadratic | None:
        return self.model.quadratic if isinstance(self.model, LinearModel) else None

    def _mean_cost(self, points: Floats, loss: Loss, rows: Rows, reduced: Quadratic | None) -> Floats:
        if reduced and type(loss) is Loss:
            return reduced.mse(points) / 2
        if reduced and rows is self.train:
            return linear_cost(self.design(scaled=True), rows.y, loss, points)
        return mean_cost(self.model, loss, rows, points)


def mean_cost(model: Model, loss: Loss, rows: Rows, points: Floats) -> Floats:
    size = _block_size(points)
    blocks = [rows] if len(rows) <= size else rows.blocks(size)
    costs = (loss.cost(model.predict(points, block.inputs) - block.y).sum(axis=-1) for block in blocks)
    return np.asarray(sum(costs) / len(rows))


def linear_cost(design: Floats, y: Floats, loss: Loss, points: Floats) -> Floats:
    size = _block_size(points)
    blocks = (slice(start, start + size) for start in range(0, len(y), size))
    costs = (loss.cost(points @ design[block].T - y[block]).sum(axis=-1) for block in blocks)
    return np.asarray(sum(costs) / len(y))


def _block_size(points: Floats) -> int:
    """Rows to take at once so that their residuals stay in the processor's cache."""
    return max(16, 2**15 // (1 if points.ndim == 1 else len(points)))
