"""What solvers and views need from any model.

A model's parameters have two spellings. A *point* is in the coordinates that the model computes best
in; *coefficients* are in the data's own units, and are what people see.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from engine.core.arrays import Floats
from engine.models.rows import Inputs


@dataclass(frozen=True, eq=False)
class Frame:
    """Coordinates to search in: point = origin + axes @ position."""

    origin: Floats
    axes: Floats

    def points(self, positions: Floats) -> Floats:
        return self.origin + positions @ self.axes.T


class Model(ABC):
    names: list[str]
    start: Floats
    """The point where descent begins unless told otherwise."""

    @abstractmethod
    def predict(self, points: Floats, inputs: Inputs) -> Floats:
        """The predictions of one point, or a row of them for each of several."""

    @abstractmethod
    def jacobian(self, point: Floats, inputs: Inputs) -> Floats:
        """How each row's prediction changes with each coordinate of the point."""

    @abstractmethod
    def coefficients(self, points: Floats) -> Floats: ...

    @abstractmethod
    def point(self, coefficients: Floats) -> Floats: ...

    @abstractmethod
    def axes(self, scaled: bool) -> Floats:
        """The matrix that turns descent's theta, with or without feature scaling, into a point."""

    @abstractmethod
    def search_frame(self, decorrelated: bool) -> Frame:
        """Where heuristics look: a good fit is likely to lie at a position between -1 and 1."""
