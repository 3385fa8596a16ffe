"""A typed formula as a model. Its points are its parameters, as they are."""

import numpy as np

from engine.arrays import Floats, Mask
from engine.model.base import Frame, Model
from engine.model.expression import differentiate, evaluate
from engine.model.parser import Formula
from engine.model.rows import Inputs, Rows


class FormulaModel(Model):
    def __init__(self, formula: Formula) -> None:
        self.formula = formula
        self.names = formula.parameters
        self.start = np.ones(len(self.names))
        self.sensitivity = np.ones(len(self.names))
        """How far the predictions move per unit of each parameter, at the start."""
        self.bounds = np.array([self.start - 1, self.start + 1])

    def settle(self, start: Floats, bounds: dict[str, tuple[float, float]], rows: Rows) -> None:
        """Fixes the start, and with it the scaling and the bounds that the user has not given."""
        self.start = start
        sample = rows.sample(2000)
        sensitivity = np.sqrt((self.jacobian(start, sample.inputs) ** 2).mean(axis=0))
        self.sensitivity = np.where((sensitivity > 0) & (sensitivity < np.inf), sensitivity, 1.0)
        size = np.where(start, np.abs(start), np.inf)
        reach = np.maximum(2 * np.abs(start), np.minimum(3 * sample.y.std() / self.sensitivity, 20 * size))
        reach[reach == 0] = 1
        around = zip(self.names, start - reach, start + reach, strict=True)
        self.bounds = np.array([bounds.get(name, (low, high)) for name, low, high in around]).T

    def predict(self, points: Floats, inputs: Inputs) -> Floats:
        parameters = dict(zip(self.names, points if points.ndim == 1 else points.T[:, :, None], strict=True))
        with np.errstate(all="ignore"):
            predictions: Floats = evaluate(self.formula.tree, inputs, parameters)
        return predictions

    def jacobian(self, point: Floats, inputs: Inputs) -> Floats:
        with np.errstate(all="ignore"):
            values, slopes = differentiate(
                self.formula.tree, inputs, dict(zip(self.names, point, strict=True))
            )
        jacobian = np.empty((len(self.names), len(values)))
        for row, name in zip(jacobian, self.names, strict=True):
            row[:] = slopes[name]
        # 0 × ∞ arises where a term has gone flat, as x^b has at x = 0.
        jacobian[~np.isfinite(jacobian)] = 0
        return jacobian.T

    def coefficients(self, points: Floats) -> Floats:
        return points

    def point(self, coefficients: Floats) -> Floats:
        return coefficients

    def axes(self, scaled: bool) -> Floats:
        return np.diag(1 / self.sensitivity) if scaled else np.eye(len(self.names))

    def search_frame(self, decorrelated: bool) -> Frame:
        low, high = self.bounds
        return Frame((low + high) / 2, np.diag((high - low) / 2))

    def undefined(self, rows: Rows, starts: dict[str, float]) -> Mask:
        """Rows at which the formula has no value whatever its parameters, as log(x) has none at 0."""
        random = np.random.default_rng(0)
        shape = (200, len(self.names))
        probes = random.choice([-1.0, 1.0], shape) * 10 ** random.uniform(-10, 10, shape)
        # Not whole numbers, to which alone a negative x can be raised.
        probes[0] = [starts.get(name, 1) * 1.0001 for name in self.names]
        undefined = np.ones(len(rows), dtype=bool)
        for probe in probes:
            suspects = rows if undefined.all() else rows[undefined]
            undefined[undefined.copy()] = ~np.isfinite(self.predict(probe, suspects.inputs))
            if not undefined.any():
                break
        return undefined
