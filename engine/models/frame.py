"""Other coordinates for θ: scaled for descent, a box for a search, or the two axes of a map."""

from dataclasses import dataclass

import numpy as np

from engine.core import Floats


@dataclass(frozen=True, eq=False)
class Frame:
    """The model's own θ is origin + axes @ θ. Without axes, the two are the same."""

    origin: Floats
    axes: Floats | None = None
    in_data_units: bool = False
    """Whether θ here is the coefficients themselves, which are then spared a round trip."""

    def outward(self, thetas: Floats) -> Floats:
        return thetas if self.axes is None else self.origin + thetas @ self.axes.T

    def inward(self, theta: Floats) -> Floats:
        return theta if self.axes is None else np.asarray(np.linalg.solve(self.axes, theta - self.origin))

    def columns(self, x: Floats) -> Floats:
        """From derivatives by the model's θ to derivatives by this one."""
        return x if self.axes is None else x @ self.axes


OWN = Frame(np.zeros(0))
