"""A typed formula as a model. Its θ is its parameters, as they are."""

from collections.abc import Mapping

import numpy as np

from engine.core import Floats, Mask
from engine.formula.expression import differentiate, evaluate
from engine.formula.notation import Notation, write
from engine.formula.parser import Formula
from engine.models.base import Model
from engine.models.frame import OWN, Frame, upright_box
from engine.models.reduction import lengths_of, triangle_of
from engine.models.rows import Inputs, Rows

NO_EFFECT = 1e-12  # Beside the strongest direction. Below this, an effect is rounding.


class FormulaModel(Model):
    def __init__(self, formula: Formula) -> None:
        self.formula = formula
        self.names = formula.parameters
        self.rank = len(self.names)

    def settle(
        self, start: Floats, box: Frame, bounds: Mapping[str, tuple[float, float]], rows: Rows
    ) -> None:
        """Fixes the start, and with it the scaling. With any typed bounds, the search box stands upright."""
        sample = rows.sample(2000)
        sensitivity = lengths_of(self.jacobian(start, sample.inputs)) / np.sqrt(len(sample))
        self.start, self.sensitivity = (
            start,
            np.where((sensitivity > 0) & (sensitivity < np.inf), sensitivity, 1.0),
        )
        self.bounds = np.array([*map(bounds.get, self.names, box.bounds().T)]).T
        self.upright = upright_box(self.bounds)
        self.box = self.upright if bounds else box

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
        return Frame(np.zeros(len(self.names)), np.diag(1 / self.sensitivity)) if scaled else OWN

    def decorrelated_frame(self, start: Floats, rows: Rows) -> Frame:
        strengths, directions, units = self.directions(start, rows.sample(2000))
        return Frame(start, units[:, None] * (directions.T / np.where(strengths, strengths, 1) @ directions))

    def search_frame(self, decorrelated: bool) -> Frame:
        return self.box if decorrelated else self.upright

    @np.errstate(all="ignore")
    def directions(self, theta: Floats, rows: Rows) -> tuple[Floats, Floats, Floats]:
        """How strongly the predictions follow each principal direction, those directions, and each part's unit."""
        jacobian = self.jacobian(theta, rows.inputs)
        units = np.nan_to_num(np.sqrt(len(rows)) / lengths_of(jacobian), posinf=1).clip(1e-300, 1e300)
        _, strengths, directions = np.linalg.svd(triangle_of(jacobian * (units / np.sqrt(len(rows)))))
        strengths = np.pad(strengths, (0, len(theta) - len(strengths)))
        return np.where(strengths > NO_EFFECT * strengths[0], strengths, 0.0), directions, units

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
