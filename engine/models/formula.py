"""A typed formula as a model. Its θ is its parameters, as they are."""

import numpy as np

from engine.core import Floats, Mask
from engine.formula.expression import differentiate, evaluate
from engine.formula.notation import Notation, write
from engine.formula.parser import Formula
from engine.models.base import Model
from engine.models.frame import OWN, Frame
from engine.models.rows import Inputs, Rows


class FormulaModel(Model):
    bounds: Floats

    def __init__(self, formula: Formula) -> None:
        self.formula = formula
        self.names = formula.parameters
        self.rank = len(self.names)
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
        reach = np.array([self._reach(index, rows.sample(200)) for index in range(len(start))])
        around = zip(self.names, start - reach, start + reach, strict=True)
        self.bounds = np.array([bounds.get(name, (low, high)) for name, low, high in around]).T

    @np.errstate(all="ignore")
    def _reach(self, index: int, rows: Rows) -> float:
        """How far one parameter must go to sweep the curve across the data, or to do most of what it can."""
        size, here = abs(float(self.start[index])), self.predict(self.start, rows.inputs)
        sweep = 3 * max(rows.y.std(), np.sqrt(((here - rows.y) ** 2).mean()))
        distances, needed = (size or 1.0) * np.geomspace(1e-15, 1e15, 241), 0.0
        for side in (-1, 1):
            thetas = np.tile(self.start, (len(distances), 1))
            thetas[:, index] += side * distances
            moved = np.sqrt(((self.predict(thetas, rows.inputs) - here) ** 2).mean(axis=1))
            goal = min(sweep, 0.7 * moved[np.isfinite(moved)].max(initial=0))
            if goal > 0:
                first = int(np.argmin(moved < goal))
                # A phase comes round again, and a wall halfway round would trap the search.
                periodic = (moved[first:] < goal / 4).any()
                needed = max(needed, distances[first] * (3 if periodic else 1))
        # Parameters make up for one another, so each may have to go further than it would alone.
        return float(np.clip(2 * size, needed, 10 * needed)) if needed else 2 * size or 1.0

    def predict(self, thetas: Floats, inputs: Inputs) -> Floats:
        parameters = dict(zip(self.names, thetas if thetas.ndim == 1 else thetas.T[:, :, None], strict=True))
        with np.errstate(all="ignore"):
            predictions: Floats = evaluate(self.formula.tree, inputs, parameters)
        return predictions

    def jacobian(self, theta: Floats, inputs: Inputs) -> Floats:
        with np.errstate(all="ignore"):
            values, slopes = differentiate(
                self.formula.tree, inputs, dict(zip(self.names, theta, strict=True))
            )
        jacobian = np.empty((len(self.names), len(values)))
        for row, name in zip(jacobian, self.names, strict=True):
            row[:] = slopes[name]
        # 0 × ∞ arises where a term has gone flat, as x^b has at x = 0.
        jacobian[~np.isfinite(jacobian)] = 0
        return jacobian.T

    def effects(self, coefficients: Floats, rows: Rows) -> Floats:
        return np.asarray(np.abs(self.jacobian(coefficients, rows.sample(50).inputs)).max(axis=0))

    def written(self, coefficients: Floats, notation: Notation, most_terms: int | None) -> str:
        return write(self.formula.tree, notation, dict(zip(self.names, coefficients, strict=True)))

    def frame(self, scaled: bool) -> Frame:
        return Frame(np.zeros(self.rank), np.diag(1 / self.sensitivity)) if scaled else OWN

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
