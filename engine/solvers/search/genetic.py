"""A genetic algorithm: coefficients are strings of bits, and each generation selects, crosses and mutates."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.core import InputError, Note, setting
from engine.objective.objective import Objective
from engine.solvers.outcome import Evidence, Finding
from engine.solvers.search.family import Heuristic, SearchSettings, aside_setting, patience_setting
from engine.solvers.search.generation import Ancestors
from engine.solvers.search.genetic_working import GeneticDetail
from engine.solvers.search.working import Round

MOST_GENES = 5_000_000


@dataclass
class Genetic:
    objective: Objective
    dimensions: int
    reach: float
    population: int
    crossover: float
    mutation: float
    elite: int
    bits: int
    aside: bool

    def step(self) -> None:
        best = self.pool.Chrom[np.argsort(self.losses, kind="stable")[: self.elite]]
        # Each parent is the best of three individuals drawn at random.
        self.pool.ranking()
        self.pool.selection()
        # Pairs swap a stretch of their bits.
        self.cross()
        # Each bit flips with a small chance.
        self.pool.mutation()
        # The best few of the old generation live on unchanged.
        self.pool.Chrom[self.population - self.elite :] = best
        # J(θ), for the θ that each individual's bits spell
        self.judge()

    def cross(self) -> None:
        """The library crosses every pair, so those that chance spares are put back."""
        parents = self.pool.Chrom.copy()
        self.pool.crossover()
        if self.crossover < 1:
            spared = np.tile(np.random.rand(self.population // 2) >= self.crossover, 2)
            self.pool.Chrom[spared] = parents[spared]

    def __post_init__(self) -> None:
        import sko

        # The library counts the bits from a box and a precision, so the real box is set afterwards.
        grid = {"lb": 0, "ub": 1, "precision": 1 / (2**self.bits - 1.5), "prob_mut": self.mutation}
        self.pool = sko.GA.GA(self.objective.value, self.dimensions, self.population, **grid)
        self.pool.lb, self.pool.ub = -self.reach, self.reach
        if self.aside:  # In the lowest quarter of the first axis.
            self.pool.Chrom[:, :2] = 0
        self.theta, self.loss = np.zeros(self.dimensions), np.inf
        self.judge()

    def judge(self) -> None:
        self.tried = self.pool.chrom2x(self.pool.Chrom)
        self.pool.Y = self.losses = losses = self.objective.values(self.tried)
        if losses.min() < self.loss:  # The best may be lost from the pool, so it is kept here.
            self.theta, self.loss = self.tried[losses.argmin()], float(losses.min())


@dataclass(frozen=True)
class GeneticSettings(SearchSettings):
    population: int = setting(
        100, Note("Population"), Note("Individuals in a generation. They mate in pairs."), low=4, high=2000
    )
    crossover: float = setting(
        1.0,
        Note("Crossover chance"),
        Note(
            "The chance that a pair of parents swaps a stretch of bits. Otherwise their children are copies."
        ),
        low=0,
        high=1,
    )
    mutation: float | None = setting(
        None,
        Note("Mutation chance"),
        Note("The chance that each bit flips: by default, about one bit in each individual."),
        low=0,
        high=1,
    )
    elite: int = setting(
        0,
        Note("Elite"),
        Note("Elitism: this many of the best individuals pass into the next generation unchanged."),
        low=0,
        high=1999,
    )
    bits: int = setting(
        22,
        Note("Bits"),
        Note("Bits to a coefficient: more give a finer grid."),
        low=2,
        high=50,
        advanced=True,
    )
    patience: int = patience_setting(60)
    aside: bool = aside_setting()


class GeneticSolver(Heuristic[GeneticSettings, Genetic]):
    title = Note("Genetic algorithm")
    about = (
        Note(
            "Writes the coefficients as bits. In each generation the better individuals become parents, "
            "pairs swap stretches of their bits, and a few bits flip at random."
        ),
        Note("Needs no gradient and no smoothness, and searches widely."),
        Note(
            "Slow to find the last digits. With too little mutation, all individuals become alike and it sticks."
        ),
    )
    Settings = GeneticSettings

    def search(self, objective: Objective, dimensions: int) -> Genetic:
        settings = self.settings
        size, genes = settings.population + settings.population % 2, settings.bits * dimensions
        if genes * size > MOST_GENES:
            raise InputError("Population × bits × coefficients may be {most} at most.", most=MOST_GENES)
        if settings.elite >= size:
            raise InputError("The elite must be fewer than the population, or no child is born.")
        mutation = 1 / genes if settings.mutation is None else settings.mutation
        breeding, aside = (
            (settings.crossover, mutation, settings.elite),
            settings.aside and self.problem.model.is_linear,
        )
        return Genetic(objective, dimensions, settings.reach, size, *breeding, settings.bits, aside)

    def automatic(self) -> dict[str, Any]:
        return {"mutation": self.method.mutation}

    def remember(self) -> None:
        method, pool = self.method, self.method.pool.Chrom
        rules = method.bits, method.crossover, method.mutation, method.elite
        self.ancestors = Ancestors(
            np.packbits(pool.astype(bool), axis=1), method.losses, pool.shape[1], *rules
        )

    def account(self, round: Round) -> GeneticDetail:
        return GeneticDetail(round, self.ancestors)

    def fault_inside_box(self, evidence: Evidence) -> Finding | None:
        return self.collapsed("population")
