"""The coefficients as the landscape's axes show them: scaled or not, plain or by powers of ten, and by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.core import Floats, Note
from engine.models.frame import Frame, upright_box
from engine.objective.problem import Problem

Move = Mapping[int, float]
"""New coordinates for some of the coefficients, by their index."""
WIDEST_PLAIN_BOX = 1e8  # From the lowest value of a parameter to its highest, as a factor.
FURTHEST_PLAIN_START = 100


@dataclass(frozen=True, eq=False)
class Coordinates:
    problem: Problem
    scaled: bool
    """Whether they weigh the scaled features, not the data's own. Never so for a formula."""

    @cached_property
    def signs(self) -> Floats:
        """Where one is not 0, the coordinate is log₁₀(sign × parameter): a plain axis would hide the valley."""
        problem, model = self.problem, self.problem.model
        if model.bounds is None or problem.objective.quadratic:
            return np.zeros(len(model.names))
        signs = upright_box(model.bounds).signs
        if signs is None:
            return np.zeros(len(model.names))
        with np.errstate(all="ignore"):
            low, high, best, start = np.log(signs * [*model.bounds, problem.reference, model.start])
            wide = abs(high - low) > np.log(WIDEST_PLAIN_BOX)
            far = abs(start - best) > np.log(FURTHEST_PLAIN_START)
            typed = [name in problem.spec.bounds for name in model.names]
            return np.where(np.isfinite(best + start) & (wide | far | typed), signs, 0.0)

    @np.errstate(all="ignore")
    def of(self, thetas: Floats) -> Floats:
        """NaN where a parameter has the wrong sign for its axis."""
        values = thetas if self.scaled else self.problem.model.coefficients(thetas)
        return np.where(self.signs, np.log10(values * self.signs), values) if self.signs.any() else values

    def frame(self, theta: Floats, shown: Sequence[int]) -> Frame:
        """Has this θ at its origin, and an axis for each of these coordinates."""
        chosen = np.zeros((len(theta), len(shown)))
        chosen[list(shown), range(len(shown))] = 1
        signs = self.signs * chosen.any(axis=1)
        if signs.any():
            axes = chosen * np.where(signs, np.log(10), 1)[:, None]
            return Frame(Frame(theta, signs=signs).inward(theta), axes, signs=signs)
        every = self.problem.model.frame(self.scaled).axes
        return Frame(theta, chosen if every is None else every[:, list(shown)])

    def moved(self, theta: Floats, move: Move) -> Floats:
        shown = list(move)
        return self.frame(theta, shown).outward(np.array([*move.values()]) - self.of(theta)[shown])

    def start_at(self, move: Move) -> dict[str, float]:
        """The coefficients for a click. The others stay where descent starts, never at the answer."""
        model = self.problem.model
        values = (model.start if self.scaled else model.coefficients(model.start)).copy()
        for index, place in move.items():
            sign = self.signs[index]
            values[index] = float(f"{sign * 10 ** min(place, 300) if sign else place:.4g}")
        coefficients = model.coefficients(values) if self.scaled else values
        return {name: float(f"{value:.12g}") for name, value in zip(model.names, coefficients, strict=True)}

    def title(self, index: int) -> Note:
        title = self.problem.meanings[index]
        if self.signs[index] < 0:
            return Note("parameter {name}", name="−" + self.problem.model.names[index])
        return Note("{name} (scaled)", name=title) if self.scaled else title
