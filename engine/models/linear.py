"""Models that are linear in their coefficients. A point weighs the standardised columns."""

from functools import cached_property

import numpy as np

from engine.core.arrays import Floats
from engine.core.progress import Progress
from engine.models.base import Frame, Model
from engine.models.reduction import Quadratic, reduce_rows
from engine.models.rows import Inputs, Rows
from engine.models.terms import Basis

EPSILON = float(np.finfo(np.float64).eps)


class LinearModel(Model):
    def __init__(self, basis: Basis, rows: Rows, progress: Progress) -> None:
        self.basis = basis
        self.names = basis.names
        self.start = np.zeros(basis.size)
        shifted, inverse = reduce_rows(basis, rows, progress)
        self.easy = inverse is not None

        # The triangle's first row holds the columns' means, and the rest their deviations.
        first = int(basis.intercept)
        self.means, self.deviations = np.zeros(basis.size), np.ones(basis.size)
        self.means[first:] = shifted.matrix[0, first:] * first
        deviations = np.linalg.norm(shifted.matrix[first:, first:], axis=0)
        # The square of a column of -1 and 1 does not vary at all.
        self.deviations[first:] = np.where(deviations > 1e-14 * abs(self.means[first:]), deviations, 1.0)

        self.to_weights = np.diag(1 / self.deviations)
        """Turns a point into weights of the basis's shifted columns."""
        self.to_weights[0] -= self.means / self.deviations
        self.quadratic = self.standardised(shifted)
        if inverse is None:
            self.whitening, self.null_space = self._split_by_rank()
        else:
            self.whitening, self.null_space = inverse * self.deviations[:, None], np.empty((basis.size, 0))
            self.whitening[0] += self.means @ inverse

    def standardised(self, shifted: Quadratic) -> Quadratic:
        matrix = (shifted.matrix - shifted.matrix[:, :1] * self.means) / self.deviations
        return Quadratic(matrix, shifted.target)

    @cached_property
    def to_data(self) -> Floats:
        expansion = np.zeros((self.basis.size, self.basis.size))
        for row, column, share in self.basis.expansion(float):
            expansion[row, column] = share
        return np.asarray((expansion - expansion[:, :1] * self.means) / self.deviations)

    @cached_property
    def from_data(self) -> Floats:
        return np.asarray(np.linalg.inv(self.to_data))

    @cached_property
    def column_sizes(self) -> Floats:
        """The root mean square of each column, in the data's units."""
        return np.asarray(np.linalg.norm(self.quadratic.matrix @ self.from_data, axis=0))

    @cached_property
    def condition(self) -> float:
        """Of X'X with the features scaled."""
        return float(np.linalg.norm(self.quadratic.matrix, 2) * np.linalg.norm(self.whitening, 2)) ** 2

    def predict(self, points: Floats, inputs: Inputs) -> Floats:
        return (points @ self.to_weights.T) @ self.basis.columns(inputs)

    def jacobian(self, point: Floats, inputs: Inputs) -> Floats:
        columns = self.basis.columns(inputs)
        columns -= self.means[:, None]
        columns /= self.deviations[:, None]
        return columns.T

    def coefficients(self, points: Floats) -> Floats:
        return np.asarray(points.dot(self.to_data.T))

    def point(self, coefficients: Floats) -> Floats:
        return coefficients @ self.from_data.T

    def axes(self, scaled: bool) -> Floats:
        return np.eye(self.basis.size) if scaled else self.from_data

    def search_frame(self, decorrelated: bool) -> Frame:
        origin, target = self.start.copy(), self.quadratic.target
        if self.basis.intercept:
            origin[0], target = target[0], target[1:]
        # No fit explains more than all of y's spread, which bounds decorrelated weights without solving.
        spread = float(np.linalg.norm(target)) or 1.0
        return Frame(origin, 1.5 * spread * (self.whitening if decorrelated else 2 * self.axes(scaled=True)))

    def _split_by_rank(self) -> tuple[Floats, Floats]:
        """Axes along which the columns are uncorrelated, and those along which the fit does not change."""
        size, matrix = self.basis.size, self.quadratic.matrix
        _, strengths, directions = np.linalg.svd(matrix)
        strengths = np.pad(strengths, (0, size - len(strengths)))
        # A column far from zero was rounded coarsely, compared with its spread, before we ever saw it.
        offsets = [0.0] * self.basis.intercept + [abs(t.centre) / t.spread for t in self.basis.terms]
        noise = np.abs(directions) @ np.minimum(np.array(offsets), 1e13)
        real = strengths > EPSILON * (256 * strengths[0] + 8 * noise)
        if real.all():
            return np.asarray(np.linalg.inv(matrix[:size])), np.empty((size, 0))
        return directions[real].T / strengths[real], directions[~real].T
