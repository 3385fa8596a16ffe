"""J(θ), which every solver minimises and every plot shows: the mean cost of the residuals, plus any penalty."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.core import Floats, Indices
from engine.models.base import Predictor
from engine.models.frame import Frame
from engine.models.reduction import Reduction
from engine.models.rows import BLOCK, Chosen
from engine.objective.losses import Loss, Squared

RESIDUALS_IN_CACHE = 2**15  # More at once would not stay in the processor's cache.


@dataclass(eq=False)
class Objective:
    predictor: Predictor
    loss: Loss
    penalty: Reduction | None = None
    """One more term, ½ |matrix @ θ − target|², in the model's own θ."""

    def __post_init__(self) -> None:
        self.model, self.rows, self.frame = self.predictor.model, self.predictor.rows, self.predictor.frame
        self._penalty = self.penalty and self.penalty.in_frame(self.frame)
        self._latest = (b"", 0.0)
        # The form is chosen here, once: reduced to a few rows, at O(d²), or else by reading every row.
        self._reduced = self.predictor.reduction if isinstance(self.loss, Squared) else None
        self.is_least_squares = isinstance(self.loss, Squared) and not self.penalty
        """Whether J is half the MSE, and nothing more."""
        self.quadratic = self._reduced if self.is_least_squares else None
        """All of J, where it is ½ |Xθ − y|² / m. Exact solutions and shortcuts rest on that."""

    def value(self, theta: Floats) -> float:
        if self.quadratic:
            return float(_half_square(self.quadratic, theta))
        # The same θ is often asked about twice running, and reading the rows is dear.
        if (latest := self._latest)[0] != theta.tobytes():
            latest = self._latest = (theta.tobytes(), float(self.values(theta)))
        return latest[1]

    def values(self, thetas: Floats) -> Floats:
        """J at each of several θ. Where the model has no value, J is infinite."""
        fit = _half_square(self._reduced, thetas) if self._reduced else self._mean_cost(thetas)
        return fit + _half_square(self._penalty, thetas) if self._penalty else fit

    def gradient(self, theta: Floats, rows: Indices | None = None) -> Floats:
        """X'(Xθ − y) / m under the squared loss, over the given rows or over all."""
        if rows is not None:
            gradient = self._mean_slope(theta, rows)
        elif self._reduced:
            gradient = _slope(self._reduced, theta)
        else:
            shares = ((block, len(self.rows.y[block]) / len(self.rows)) for block in self._blocks(BLOCK))
            gradient = np.asarray(sum(share * self._mean_slope(theta, block) for block, share in shares))
        return gradient + _slope(self._penalty, theta) if self._penalty else gradient

    def linearised(self, theta: Floats, rows: Chosen = slice(None)) -> tuple[Floats, Floats]:
        """X (for a formula, its derivatives) and the residuals Xθ − y."""
        x, predictions = self.predictor.linearised(theta, rows)
        return x, predictions - self.rows.y[rows]

    def as_squares(self, theta: Floats) -> tuple[Floats, Floats, Callable[[Floats], Floats]]:
        """Near θ, m J changes as ½ |r|² does: the derivatives of r, r itself, and how r changes over a step."""
        x, residual = self.linearised(theta)
        weights, root_m, penalty = np.sqrt(self.loss.weight(residual)), np.sqrt(len(residual)), self._penalty

        def change(step: Floats) -> Floats:
            moved = np.concatenate([self._residuals(theta + step, block) for block in self._blocks(BLOCK)])
            moved = weights * (moved - residual)
            return np.append(moved, root_m * penalty.matrix @ step) if penalty else moved

        x, r = np.multiply(x, weights[:, None], order="F"), weights * residual  # QR reads it by columns.
        if penalty:
            x, r = np.vstack([x, root_m * penalty.matrix]), np.append(r, root_m * _residual(penalty, theta))
        return x, r, change

    def factored(self) -> tuple[Floats, Floats, Floats]:
        """A quadratic's X and y, as a few rows with the same least squares, and R⁻¹ for X = QR."""
        assert self.quadratic and self.quadratic.inverse is not None  # noqa: PT018
        return self.quadratic.matrix, self.quadratic.target, self.quadratic.inverse

    def mse(self, theta: Floats, value: float | None = None) -> float:
        """`value` is J there, if it is known."""
        return 2 * (value if self.is_least_squares and value is not None else self._squares.value(theta))

    def of_residuals(self, residuals: Floats) -> float:
        """For predictions that come from no θ, as those of a line drawn by hand."""
        return float(self.loss.cost(residuals).mean())

    @property
    def stiffness(self) -> float:
        """The most that the penalty adds to a curvature."""
        return float(np.linalg.norm(self._penalty.matrix, 2)) ** 2 if self._penalty else 0.0

    def in_frame(self, frame: Frame) -> "Objective":
        return replace(self, predictor=self.model.on(self.rows, frame))

    def by_rows(self) -> "Objective":
        """The same J, with nothing taken from the reduction that the exact solvers use."""
        return replace(self, predictor=Predictor(self.model, self.rows, self.frame))

    def sampled(self, size: int) -> "Objective":
        """About the same J, at no more cost than that many rows."""
        rows = self.rows if self._reduced else self.rows.sample(size)
        return replace(self, predictor=self.model.on(rows, self.frame))

    @cached_property
    def _squares(self) -> "Objective":
        return Objective(self.predictor, Squared())

    def _mean_cost(self, thetas: Floats) -> Floats:
        blocks = self._blocks(max(16, RESIDUALS_IN_CACHE // (1 if thetas.ndim == 1 else len(thetas))))
        total = sum(self.loss.cost(self._residuals(thetas, block)).sum(axis=-1) for block in blocks)
        return np.asarray(np.fmin(total / len(self.rows), np.inf))

    def _mean_slope(self, theta: Floats, rows: Chosen) -> Floats:
        x, residual = self.linearised(theta, rows)
        gradient: Floats = self.loss.slope(residual).dot(x) / len(residual)
        return gradient

    def _residuals(self, thetas: Floats, rows: slice) -> Floats:
        return self.predictor.predict(thetas, rows) - self.rows.y[rows]

    def _blocks(self, size: int) -> list[slice]:
        return [slice(first, first + size) for first in range(0, len(self.rows), size)]


def _residual(rows: Reduction, thetas: Floats) -> Floats:
    residual: Floats = rows.matrix.dot(thetas.T).T - rows.target
    return residual


def _half_square(rows: Reduction, thetas: Floats) -> Floats:
    residual = _residual(rows, thetas)
    half: Floats = (residual.dot(residual) if residual.ndim == 1 else np.vecdot(residual, residual)) / 2
    return half


def _slope(rows: Reduction, theta: Floats) -> Floats:
    gradient: Floats = (rows.matrix.dot(theta) - rows.target).dot(rows.matrix)
    return gradient
