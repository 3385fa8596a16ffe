"""Particle swarm: each particle x has a velocity v, and remembers the best θ that it has seen."""

from dataclasses import dataclass

import numpy as np

from engine.core import Floats, Note, setting
from engine.objective.objective import Objective
from engine.solvers.outcome import Evidence, Finding
from engine.solvers.search.family import Heuristic, SearchSettings, aside_setting, patience_setting
from engine.solvers.search.swarm_working import Flock, SwarmDetail
from engine.solvers.search.working import MOST_SHOWN, Round

BOUNCE = -0.5  # Without this, particles stick to the walls of the box.
ASIDE = -0.6  # A start to one side reaches this far along each axis, which runs from -1 to 1.


@dataclass
class Swarm:
    objective: Objective
    dimensions: int
    reach: float
    particles: int
    inertia: float
    own_pull: float
    swarm_pull: float
    launch: float  # They start between -reach and this.

    def step(self) -> None:
        # v ← w v + c₁ r₁ (own best − x) + c₂ r₂ (swarm's best − x)
        self.swarm.update_V()
        # x ← x + v, as far as the walls
        self.swarm.update_X()
        self.swarm.V[np.abs(self.swarm.X) >= self.reach] *= BOUNCE
        # J(x), for each particle
        self.swarm.cal_y()
        self.keep_bests()

    def keep_bests(self) -> None:
        self.swarm.update_pbest()
        self.swarm.update_gbest()
        self.theta, self.loss, self.tried = self.swarm.gbest_x.ravel(), self.swarm.pbest_y.min(), self.swarm.X

    @property
    def losses(self) -> Floats:
        return np.ravel(self.swarm.Y)

    def __post_init__(self) -> None:
        import sko

        rules = (-self.reach, self.launch, self.inertia, self.own_pull, self.swarm_pull)
        self.swarm = sko.PSO.PSO(self.objective.value, self.dimensions, self.particles, 1, *rules)
        self.swarm.ub, self.swarm.func = self.reach, self.objective.values  # All the particles at once.
        self.keep_bests()


@dataclass(frozen=True)
class SwarmSettings(SearchSettings):
    particles: int = setting(60, Note("Particles"), Note("How many points search at once."), low=2, high=2000)
    inertia: float = setting(
        0.73, Note("Inertia w"), Note("The share of its velocity that a particle keeps."), low=0, high=2
    )
    own_pull: float = setting(
        1.49, Note("Own pull c₁"), Note("The pull towards a particle's own best point."), low=0, high=10
    )
    swarm_pull: float = setting(
        1.49, Note("Swarm pull c₂"), Note("The pull towards the swarm's best point."), low=0, high=10
    )
    patience: int = patience_setting(50)
    aside: bool = aside_setting()


class SwarmSolver(Heuristic[SwarmSettings, Swarm]):
    title = Note("Particle swarm")
    about = (
        Note(
            "Many particles fly over the loss. Each keeps some of its speed, and is drawn to the best point "
            "that it has seen and to the best that any has seen."
        ),
        Note("Needs no gradient, and looks in many places at once, so it can get past local minima."),
        Note(
            "Every step evaluates the loss many times. It can search only inside its box, and promises nothing."
        ),
    )
    Settings = SwarmSettings

    def search(self, objective: Objective, dimensions: int) -> Swarm:
        s = self.settings
        launch = s.reach * (ASIDE if s.aside and self.problem.model.is_linear else 1)
        return Swarm(objective, dimensions, s.reach, s.particles, s.inertia, s.own_pull, s.swarm_pull, launch)

    def remember(self) -> None:
        swarm = self.method.swarm
        x, v, own = (array[-MOST_SHOWN:].copy() for array in (swarm.X, swarm.V, swarm.pbest_x))
        self.before = Flock(x, v, own, swarm.pbest_y[-MOST_SHOWN:, 0], self.method.theta)

    def account(self, round: Round) -> SwarmDetail:
        s = self.settings
        return SwarmDetail(round, self.before, (s.inertia, s.own_pull, s.swarm_pull), s.particles)

    def fault_inside_box(self, evidence: Evidence) -> Finding | None:
        return self.collapsed("particles")
