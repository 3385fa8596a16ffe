"""Particle swarm: each particle x has a velocity v, and remembers the best θ that it has seen."""

from dataclasses import dataclass

import numpy as np

from engine.core import Note, setting
from engine.objective.objective import Objective
from engine.solvers.outcome import Evidence, Finding
from engine.solvers.search.family import Heuristic, SearchSettings, patience_setting

BOUNCE = -0.5  # Without this, particles stick to the walls of the box.


@dataclass
class Swarm:
    objective: Objective
    dimensions: int
    reach: float
    particles: int
    inertia: float
    own_pull: float
    swarm_pull: float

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
        self.losses = self.swarm.Y.ravel()

    def __post_init__(self) -> None:
        import sko

        box, pulls = (-self.reach, self.reach), (self.inertia, self.own_pull, self.swarm_pull)
        self.swarm = sko.PSO.PSO(self.objective.value, self.dimensions, self.particles, 1, *box, *pulls)
        self.swarm.func = self.objective.values  # All the particles at once.
        self.keep_bests()


@dataclass(frozen=True)
class SwarmSettings(SearchSettings):
    particles: int = setting(60, Note("Particles"), Note("How many points search at once."), low=2, high=2000)
    inertia: float = setting(
        0.73, Note("Inertia w"), Note("The share of its velocity that a particle keeps."), low=0, high=2
    )
    own_pull: float = setting(
        1.49,
        Note("Own pull c₁"),
        Note("The pull towards a particle's own best point."),
        low=0,
        high=10,
        advanced=True,
    )
    swarm_pull: float = setting(
        1.49,
        Note("Swarm pull c₂"),
        Note("The pull towards the swarm's best point."),
        low=0,
        high=10,
        advanced=True,
    )
    patience: int = patience_setting(50)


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
        return Swarm(objective, dimensions, s.reach, s.particles, s.inertia, s.own_pull, s.swarm_pull)

    def account(self) -> list[Note]:
        swarm, settings = self.method.swarm, self.settings
        at_wall = np.abs(swarm.X) >= settings.reach
        return [
            Note(
                "Each particle moved by v ← {w} v + {c1} r₁ (own best − x) + {c2} r₂ (swarm's best − x), "
                "with r₁ and r₂ random between 0 and 1.",
                w=settings.inertia,
                c1=settings.own_pull,
                c2=settings.swarm_pull,
            ),
            Note(
                "Particles that beat their own best: {improved} of {count}. Bounced off a wall: {bounced}.",
                improved=int(swarm.need_update.sum()),
                count=settings.particles,
                bounced=int(at_wall.any(axis=1).sum()),
            ),
        ]

    def fault_inside_box(self, evidence: Evidence) -> Finding | None:
        return self.collapsed("particles")
