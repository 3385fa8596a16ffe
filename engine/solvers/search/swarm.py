"""Particle swarm: v ← w v + c₁ r₁ (own best − x) + c₂ r₂ (swarm's best − x), then x ← x + v."""

from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats
from engine.core.notes import Note
from engine.core.settings import setting
from engine.solvers.descent.stopping import Patience
from engine.solvers.search.scikit_opt import Heuristic, SearchSettings, library, patience_setting

BOUNCE = -0.5
"""Without this, particles stick to the walls of the box."""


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


class Swarm(Heuristic[SwarmSettings]):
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

    def begin(self) -> Floats:
        settings = self.settings
        self.patience = Patience(settings.patience, self.problem.negligible_loss / 1000)
        self.swarm = library().PSO.PSO(
            self.vectorised_losses(),
            n_dim=self.dimensions,
            pop=settings.particles,
            lb=-self.reach,
            ub=self.reach,
            w=settings.inertia,
            c1=settings.own_pull,
            c2=settings.swarm_pull,
        )
        # The library forgets where its particles started.
        self.swarm.update_pbest()
        self.swarm.update_gbest()
        self.keep_best(self.swarm.X, self.swarm.Y.ravel())
        return np.asarray(self.swarm.X)

    def search(self) -> Floats:
        swarm, settings, best_before = self.swarm, self.settings, self.best_loss
        swarm.run(1)
        swarm.gbest_y_hist.clear()
        at_wall = np.abs(swarm.X) >= self.reach
        swarm.V[at_wall] *= BOUNCE
        self.keep_best(swarm.X, swarm.Y.ravel())
        self.lines = [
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
            self.account_of_best(best_before),
        ]
        return np.asarray(swarm.X)
