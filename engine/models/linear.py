"""Models that are linear in their coefficients. Their θ weighs the standardised columns."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from engine.core import Floats, Progress, unwatched
from engine.formula.notation import Notation
from engine.models.base import Model, Predictor
from engine.models.frame import OWN, Frame
from engine.models.reduction import Reduction, reduce_rows
from engine.models.rows import BLOCK, Chosen, Inputs, Rows
from engine.models.terms import Basis

EPSILON = float(np.finfo(np.float64).eps)


class LinearModel(Model):
    is_linear = True

    def __init__(self, basis: Basis, rows: Rows, progress: Progress) -> None:
        self.basis = basis
        self.names = basis.names
        self.start = np.zeros(basis.size)
        self.intercept, self.through_origin = basis.intercept, not basis.intercept
        shifted = reduce_rows(basis, rows, progress)
        self.easy = shifted.inverse is not None

        # The triangle's first row holds the columns' means, and the rest their deviations.
        first = int(basis.intercept)
        self.means, self.deviations = np.zeros(basis.size), np.ones(basis.size)
        self.means[first:] = shifted.matrix[0, first:] * first
        deviations = np.linalg.norm(shifted.matrix[first:, first:], axis=0)
        # The square of a column of -1 and 1 does not vary at all.
        self.deviations[first:] = np.where(deviations > 1e-14 * abs(self.means[first:]), deviations, 1.0)

        self.to_weights = np.diag(1 / self.deviations)
        """Turns θ into weights of the basis's shifted columns."""
        self.to_weights[0] -= self.means / self.deviations
        standard = self._standardised(shifted)
        if shifted.inverse is None:
            self.whitening, self.null_space = self._split_by_rank(standard.matrix)
        else:
            self.whitening = shifted.inverse * self.deviations[:, None]
            self.null_space = np.empty((basis.size, 0))
            self.whitening[0] += self.means @ shifted.inverse
        self.rank = self.whitening.shape[1]
        self.reduction = replace(standard, inverse=self.whitening)
        self._reductions = WeakKeyDictionary({rows: self.reduction})
        self._designs: dict[bool, WeakKeyDictionary[Rows, Floats]] = defaultdict(WeakKeyDictionary)

    def reduce(self, rows: Rows, progress: Progress = unwatched) -> Reduction:
        if rows not in self._reductions:
            self._reductions[rows] = self._standardised(reduce_rows(self.basis, rows, progress))
        return self._reductions[rows]

    def design(self, rows: Rows, scaled: bool) -> Floats:
        """The matrix X, made once for all the solvers that read single rows."""
        if rows not in self._designs[scaled]:
            size, plain = self.basis.block_size, self.basis.unshifted()
            design = np.empty((len(rows), self.basis.size))
            for index, block in enumerate(rows.blocks(size)):
                columns = self.jacobian(self.start, block.inputs) if scaled else plain.columns(block.inputs).T
                design[index * size : (index + 1) * size] = columns
            self._designs[scaled][rows] = design
        return self._designs[scaled][rows]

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
        return np.asarray(np.linalg.norm(self.reduction.matrix @ self.from_data, axis=0))

    @cached_property
    def condition(self) -> float:
        return float(np.linalg.norm(self.reduction.matrix, 2) * np.linalg.norm(self.whitening, 2)) ** 2

    def predict(self, thetas: Floats, inputs: Inputs) -> Floats:
        return (thetas @ self.to_weights.T) @ self.basis.columns(inputs)

    def jacobian(self, theta: Floats, inputs: Inputs) -> Floats:
        columns = self.basis.columns(inputs)
        columns -= self.means[:, None]
        columns /= self.deviations[:, None]
        return columns.T

    def coefficients(self, thetas: Floats) -> Floats:
        return np.asarray(thetas.dot(self.to_data.T))

    def theta(self, coefficients: Floats) -> Floats:
        return coefficients @ self.from_data.T

    def on(self, rows: Rows, frame: Frame = OWN) -> Predictor:
        return LinearPredictor(self, rows, frame)

    def effects(self, coefficients: Floats, rows: Rows) -> Floats:
        return self.column_sizes

    def written(self, coefficients: Floats, notation: Notation, most_terms: int | None) -> str:
        factors = [""] * self.intercept + [term.as_factor(notation) for term in self.basis.terms[:most_terms]]
        text = ""
        for factor, value in zip(factors[:most_terms], coefficients, strict=False):
            sign = notation.minus if value < 0 else "+" if text else ""
            text += (f" {sign} " if text else sign) + notation.number(abs(value)) + factor
        return text + (" + …" if most_terms and self.basis.size > most_terms else "")

    def frame(self, scaled: bool) -> Frame:
        return OWN if scaled else Frame(self.start, self.from_data, in_data_units=True)

    def decorrelated_frame(self, start: Floats, rows: Rows) -> Frame:
        # Of the axes that whiten X, these stay nearest the features' own, so each part of θ keeps its name.
        axes, lengths, _ = np.linalg.svd(self.whitening, full_matrices=False)
        return Frame(self.theta(start), axes * lengths @ axes.T + self.null_space @ self.null_space.T)

    def search_frame(self, decorrelated: bool) -> Frame:
        origin, target = self.start.copy(), self.reduction.target
        if self.basis.intercept:
            origin[0], target = target[0], target[1:]
        # No fit explains more than all of y's spread, which bounds decorrelated weights without solving.
        spread = float(np.linalg.norm(target)) or 1.0
        return Frame(origin, 1.5 * spread * (self.whitening if decorrelated else 2 * np.eye(len(origin))))

    def _standardised(self, shifted: Reduction) -> Reduction:
        centred = shifted.matrix - shifted.matrix[:, :1] * self.means
        return Reduction(centred / self.deviations, shifted.target)

    def _split_by_rank(self, matrix: Floats) -> tuple[Floats, Floats]:
        """Axes along which the columns are uncorrelated, and those along which the fit does not change."""
        size = self.basis.size
        _, strengths, directions = np.linalg.svd(matrix)
        strengths = np.pad(strengths, (0, size - len(strengths)))
        # A column far from zero was rounded coarsely, compared with its spread, before we ever saw it.
        offsets = [0.0] * self.basis.intercept + [abs(t.centre) / t.spread for t in self.basis.terms]
        noise = np.abs(directions) @ np.minimum(np.array(offsets), 1e13)
        real = strengths > EPSILON * (256 * strengths[0] + 8 * noise)
        if real.all():
            return np.asarray(np.linalg.inv(matrix[:size])), np.empty((size, 0))
        return directions[real].T / strengths[real], directions[~real].T


class LinearPredictor(Predictor):
    """X never changes, so it is kept, and what is asked of it need not be judged by a sample."""

    model: LinearModel

    @cached_property
    def reduction(self) -> Reduction:
        return self.model.reduce(self.rows).in_frame(self.frame)

    def predict(self, thetas: Floats, chosen: Chosen) -> Floats:
        design, frame = self._design
        return frame.outward(thetas) @ design[chosen].T

    def linearised(self, theta: Floats, chosen: Chosen) -> tuple[Floats, Floats]:
        design, frame = self._design
        x = design[chosen] if isinstance(chosen, slice) else design.take(chosen, axis=0)
        return frame.columns(x), x.dot(frame.outward(theta))

    def curvatures(self, sample: Floats) -> Floats:
        return self.reduction.spectrum[1][: self.model.rank]

    def longest_row(self, sample: Floats) -> float:
        return self._longest_row

    @cached_property
    def _longest_row(self) -> float:
        design, frame = self._design
        blocks = (frame.columns(design[first : first + BLOCK]) for first in range(0, len(design), BLOCK))
        return max(float(np.einsum("ij,ij->i", block, block).max()) for block in blocks)

    @cached_property
    def _design(self) -> tuple[Floats, Frame]:
        """X, and the frame that leads from θ to the weights of its columns."""
        scaled = not self.frame.in_data_units
        return self.model.design(self.rows, scaled), self.frame if scaled else OWN
