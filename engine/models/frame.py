"""Other coordinates for θ: scaled for descent, a box for a search, or the two axes of a map."""

from dataclasses import dataclass

import numpy as np

from engine.core import Floats

DECADES = 1e3


@dataclass(frozen=True, eq=False)
class Frame:
    """The model's own θ is origin + axes @ θ. Without axes, the two are the same."""

    origin: Floats
    axes: Floats | None = None
    in_data_units: bool = False
    """Whether θ here is the coefficients themselves, which are then spared a round trip."""
    signs: Floats | None = None
    """Where one is not 0, that part is on a log scale: sign × exp(…). Only for searches, which need no slopes."""

    def outward(self, thetas: Floats) -> Floats:
        thetas = thetas if self.axes is None else self.origin + thetas @ self.axes.T
        if self.signs is None:
            return thetas
        return np.where(self.signs, self.signs * np.exp(thetas * np.abs(self.signs)), thetas)

    def inward(self, theta: Floats) -> Floats:
        if self.signs is not None:
            theta = np.where(self.signs, np.log(np.abs(np.where(self.signs, theta, 1))), theta)
        if self.axes is None:
            return theta
        if self.axes.shape[1] < len(theta):
            return np.asarray(np.linalg.lstsq(self.axes, theta - self.origin)[0])
        return np.asarray(np.linalg.solve(self.axes, theta - self.origin))

    def plane(self, through: Floats, pair: tuple[int, int]) -> "Frame":
        """Two of its axes, from a θ of its own."""
        if self.axes is None:
            return Frame(through, np.eye(len(through))[:, list(pair)])
        return Frame(self.origin + self.axes @ through, self.axes[:, list(pair)], signs=self.signs)

    def bounds(self) -> Floats:
        """The lowest and the highest own θ, while this one lies between -1 and 1."""
        assert self.axes is not None
        reach = Frame(self.origin, np.diag(np.abs(self.axes).sum(axis=1)), signs=self.signs)
        return np.sort(reach.outward(np.outer([-1, 1], np.ones(len(self.origin)))), axis=0)

    def columns(self, x: Floats) -> Floats:
        """From derivatives by the model's θ to derivatives by this one."""
        return x if self.axes is None else x @ self.axes


def upright_box(bounds: Floats) -> Frame:
    """Between the lowest and the highest θ, on a log scale where they lie several powers of ten apart."""
    sizes = np.abs(bounds)
    signs = np.sign(bounds[0]) * (np.sign(bounds).prod(axis=0) > 0) * (sizes.max(0) > DECADES * sizes.min(0))
    low, high = Frame(np.zeros(0), signs=signs).inward(bounds)
    return Frame((low + high) / 2, np.diag((high - low) / 2), signs=signs if signs.any() else None)


OWN = Frame(np.zeros(0))
