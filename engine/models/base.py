"""What objectives and views need from any model.

`theta` is the vector of parameters, in coordinates that suit the model or the solver. `coefficients` are the same
fit in the data's own units, and are what people see.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from engine.core import Floats
from engine.formula.notation import Notation
from engine.models.frame import OWN, Frame
from engine.models.reduction import Reduction
from engine.models.rows import Chosen, Inputs, Rows


class Model(ABC):
    names: list[str]
    rank: int
    """How many of the coefficients the data can tell apart."""
    start: Floats
    """Where iteration begins unless told otherwise."""
    bounds: Floats | None = None
    """The lowest and the highest θ worth searching, where the model has a box of its own."""
    is_linear = False
    """In its coefficients."""
    intercept = False
    """Whether the first coefficient is one."""
    through_origin = False

    @abstractmethod
    def predict(self, thetas: Floats, inputs: Inputs) -> Floats:
        """The predictions of one θ, or a row of them for each of several."""

    @abstractmethod
    def jacobian(self, theta: Floats, inputs: Inputs) -> Floats:
        """How each row's prediction changes with each part of θ."""

    @abstractmethod
    def frame(self, scaled: bool) -> Frame:
        """Where descent works, with or without feature scaling."""

    @abstractmethod
    def decorrelated_frame(self, start: Floats, rows: Rows) -> Frame:
        """Where the valley is round near these coefficients, which lie at its origin. It is found from X alone."""

    @abstractmethod
    def search_frame(self, decorrelated: bool) -> Frame:
        """Where heuristics look: a good fit is likely to lie between -1 and 1 there."""

    @abstractmethod
    def effects(self, coefficients: Floats, rows: Rows) -> Floats:
        """Roughly how far the predictions move per unit of each coefficient."""

    @abstractmethod
    def written(self, coefficients: Floats, notation: Notation, most_terms: int | None) -> str: ...

    @property
    def condition(self) -> float:
        """Of X'X with the features scaled, as far as that is known beforehand."""
        return 1.0

    def coefficients(self, thetas: Floats) -> Floats:
        return thetas

    def theta(self, coefficients: Floats) -> Floats:
        return coefficients

    def on(self, rows: Rows, frame: Frame = OWN) -> "Predictor":
        return Predictor(self, rows, frame)


@dataclass(eq=False)
class Predictor:
    """A model's predictions for fixed rows, as a function of θ in some frame."""

    model: Model
    rows: Rows
    frame: Frame

    @property
    def reduction(self) -> Reduction | None:
        """Only a linear model has one."""
        return None

    def predict(self, thetas: Floats, chosen: Chosen) -> Floats:
        return self.model.predict(self.frame.outward(thetas), self.rows[chosen].inputs)

    def linearised(self, theta: Floats, chosen: Chosen) -> tuple[Floats, Floats]:
        """The predictions' derivatives X, and the predictions."""
        theta, inputs = self.frame.outward(theta), self.rows[chosen].inputs
        return self.frame.columns(self.model.jacobian(theta, inputs)), self.model.predict(theta, inputs)

    def curvatures(self, sample: Floats) -> Floats:
        """The eigenvalues of X'X / m, steepest first, judged by a sample of X's rows."""
        return np.linalg.eigvalsh(np.nan_to_num(sample.T @ sample / len(sample), posinf=0, neginf=0))[::-1]

    def longest_row(self, sample: Floats) -> float:
        """Its |x|²."""
        return float(np.vecdot(sample, sample).max())

    def coefficients(self, theta: Floats) -> Floats:
        return theta if self.frame.in_data_units else self.model.coefficients(self.frame.outward(theta))

    def theta(self, coefficients: Floats) -> Floats:
        return coefficients if self.frame.in_data_units else self.frame.inward(self.model.theta(coefficients))
