"""Simulated annealing: a random walk that accepts a rise Δ in the loss with chance exp(−Δ / T), as T falls."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.core import Floats, Note, setting
from engine.objective.objective import Objective
from engine.solvers.base import Step
from engine.solvers.outcome import Evidence, Finding, Status
from engine.solvers.search.annealing_working import AnnealingDetail, Trials
from engine.solvers.search.family import Heuristic, SearchSettings
from engine.solvers.search.working import MOST_SHOWN, Round


@dataclass
class Annealing:
    objective: Objective
    dimensions: int
    reach: float
    temperature: float
    cooling: float
    trials: int
    start: Floats | None

    def step(self) -> None:
        self.moves: list[tuple[Floats, float]] = []
        self.taken: list[bool] = []
        self.walker_loss = self.walk.best_y
        # For each trial, θ′ = θ + √(T / d) × normal noise, and Δ = J(θ′) − J(θ).
        # θ ← θ′ if Δ < 0, and otherwise with chance exp(−Δ / T). After the last, it cools down.
        self.walk.run()
        self.follow_walker()
        self.walk.best_y = self.walker_loss
        self.tried, self.losses = map(np.array, zip(*self.moves, strict=True))

    def __post_init__(self) -> None:
        import sko

        anywhere = self.reach * (np.random.rand(self.dimensions) - 0.5)
        self.theta = anywhere if self.start is None else self.start.clip(-self.reach, self.reach)
        self.loss, self.tried = self.objective.value(self.theta), self.theta[None]
        self.losses = np.array([self.loss])
        lowest = min(self.loss, self.objective.value(np.zeros(self.dimensions)))
        self.unit: float = lowest if 0 < lowest < np.inf else 1.0  # Temperatures are shares of this loss.
        move = {"lb": -self.reach, "ub": self.reach, "learn_rate": 1 / np.sqrt(self.dimensions)}
        self.walk: Any = sko.SA.SABoltzmann(
            lambda _: self.loss / self.unit, self.theta, L=self.trials, **move
        )
        self.walk.func, self.walk.cool_down = self.try_move, self.cool_down
        self.walk.T, self.walk.T_min = self.temperature, np.inf  # So `run` returns after each temperature.

    def cool_down(self) -> None:
        # T ← cooling × T
        self.walk.T *= self.cooling
        del self.walk.generation_best_X[:-1], self.walk.generation_best_Y[:-1]

    def try_move(self, theta: Floats) -> float:
        self.follow_walker()
        loss = self.objective.value(theta)
        self.moves.append((theta, loss))
        if loss < self.loss:
            self.theta, self.loss = theta, loss
        return loss / self.unit

    def follow_walker(self) -> None:
        """The library resumes from its best θ. With its best loss made infinite, that is the last θ it took."""
        if self.moves:
            self.taken.append(self.walk.best_y < np.inf)
            self.walker_loss = self.walk.best_y if self.taken[-1] else self.walker_loss
        self.walk.best_y = np.inf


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


class AnnealingSolver(Heuristic[AnnealingSettings, Annealing]):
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
    follows_start = True

    def search(self, objective: Objective, dimensions: int) -> Annealing:
        s, model, spec = self.settings, self.problem.model, self.problem.spec
        start, reach = None if model.is_linear else objective.frame.inward(model.start), s.reach
        if start is not None and spec.starts and not spec.bounds:
            reach = max(reach, 1.1 * float(np.abs(start).max()))  # The box makes room for a typed start.
        return Annealing(objective, dimensions, reach, s.temperature, s.cooling, s.trials, start)

    def remember(self) -> None:
        walk = self.method.walk
        self.before = walk.best_x, walk.best_y, walk.T

    def account(self, round: Round) -> AnnealingDetail:
        method, (place, loss, temperature) = self.method, self.before
        taken, losses = np.array(method.taken), method.losses / method.unit
        # Each trial sets out from the last one that was taken before it, or from where the step began.
        last_taken = np.maximum.accumulate(np.append(0, taken * np.arange(1, len(taken) + 1)))[:-1]
        origins = np.vstack([place, method.tried])[last_taken[-MOST_SHOWN:]]
        old_losses = np.append(loss, losses)[last_taken]
        return AnnealingDetail(round, Trials(method.unit, temperature, old_losses, losses, taken, origins))

    def stop_reason(self, step: Step) -> Note | None:
        heat = self.method.walk.T * self.method.unit * self.method.dimensions
        return Note("It has frozen.") if self.is_trifle(heat) else None

    def fault_inside_box(self, evidence: Evidence) -> Finding | None:
        if not evidence.ended(Status.STALLED):
            return None
        usual, settings = self.Settings(), self.settings
        changes = {
            "cooling": min(max(usual.cooling, round(math.sqrt(settings.cooling), 4)), 0.9999),
            "trials": max(usual.trials, settings.trials),
            "temperature": max(usual.temperature, settings.temperature),
        }
        return Finding(
            "quenched", Note("It froze before it reached the minimum."), Note("Cool more slowly"), changes
        )
