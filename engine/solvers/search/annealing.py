"""Simulated annealing: a random walk that accepts a rise Δ in the loss with chance exp(−Δ / T), as T falls."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from engine.core.arrays import Floats
from engine.core.notes import Note
from engine.core.settings import setting
from engine.models.formula import FormulaModel
from engine.solvers.base import Step
from engine.solvers.search.scikit_opt import Heuristic, SearchSettings, library

FROZEN = 1e-6
"""The walk has frozen once its heat is this share of the best loss."""


@dataclass(frozen=True)
class AnnealingSettings(SearchSettings):
    temperature: float = setting(
        1.0,
        Note("First temperature"),
        Note("As a share of the loss at the start. A rise of one temperature is accepted 37% of the time."),
        low=1e-12,
        high=1e6,
    )
    cooling: float = setting(
        0.88, Note("Cooling"), Note("Each step multiplies the temperature by this."), low=0.01, high=0.9999
    )
    trials: int = setting(
        100,
        Note("Trials"),
        Note("Random moves tried at each temperature."),
        low=1,
        high=10_000,
        advanced=True,
    )


@cache
def annealer() -> Any:
    class Annealer(library().SA.SimulatedAnnealingBase):  # type: ignore[misc]
        """The library's annealer, with geometric cooling and a Gaussian move that shrinks with √T."""

        T: float

        def get_new_x(self, x: Floats) -> Floats:
            moved: Floats = x + np.random.normal(0, self.stride * math.sqrt(self.T), self.n_dim)
            return np.minimum(np.maximum(moved, -self.reach), self.reach)  # type: ignore[no-any-return]

        def cool_down(self) -> None:
            self.T *= self.cooling

    return Annealer


class Annealing(Heuristic[AnnealingSettings]):
    title = Note("Simulated annealing")
    about = (
        Note(
            "One point walks at random. A move downhill is always taken; one uphill by Δ is taken with chance "
            "exp(−Δ / T). The temperature T falls with every step, until only downhill moves remain."
        ),
        Note("Needs no gradient, and while it is hot it can climb out of a local minimum."),
        Note("Cooled too fast, it freezes in the wrong place; cooled slowly, it takes very many trials."),
    )
    Settings = AnnealingSettings

    def begin(self) -> Floats:
        self.position: Floats = self.reach * (np.random.rand(self.dimensions) - 0.5)
        if isinstance(model := self.problem.model, FormulaModel):
            start = (model.start - self.frame.origin) / self.frame.axes.diagonal()
            self.position = start.clip(-self.reach, self.reach)
        self.loss = float(self.losses(self.position))
        self.keep_best(self.position[None], np.array([self.loss]))
        centre = float(self.losses(np.zeros(self.dimensions)))
        self.unit = min(centre, self.loss) if 0 < min(centre, self.loss) < math.inf else 1.0
        """Temperatures are shares of this loss."""
        self.walk = annealer()(
            self.relative_loss, self.position, T_max=self.settings.temperature, T_min=1e-300
        )
        self.walk.reach, self.walk.cooling = self.reach, self.settings.cooling
        self.walk.stride = 1 / math.sqrt(self.dimensions)
        return self.position[None]

    def relative_loss(self, position: Floats) -> float:
        return float(self.losses(position)) / self.unit

    def search(self) -> Floats:
        """The library's own `run` restarts from its best point, so its loop over one temperature stands here."""
        walk, best_before, heat = self.walk, self.best_loss, self.walk.T * self.unit
        trials, losses, downhill, uphill = [], [], 0, 0
        for _ in range(self.settings.trials):
            trial = walk.get_new_x(self.position)
            loss = float(self.losses(trial))
            rise = loss - self.loss
            if rise < 0 or math.exp(-rise / heat) > np.random.rand():
                self.position, self.loss = trial, loss
                downhill, uphill = downhill + (rise < 0), uphill + (rise >= 0)
            trials.append(trial)
            losses.append(loss)
        walk.cool_down()
        tried = np.array(trials)
        self.keep_best(tried, np.array(losses))
        self.lines = [
            Note("At temperature T = {heat}, {count} random moves were tried.", heat=heat, count=len(trials)),
            Note(
                "Taken because they went downhill: {downhill}. Taken uphill, with chance exp(−Δ / T): {uphill}.",
                downhill=downhill,
                uphill=uphill,
            ),
            self.account_of_best(best_before),
        ]
        return tried

    def stop_reason(self, step: Step) -> Note | None:
        heat = self.walk.T * self.unit * self.dimensions
        return (
            Note("It has frozen.")
            if heat < FROZEN * step.loss + self.problem.negligible_loss / 1000
            else None
        )
