"""A genetic algorithm: coefficients are strings of bits, and each generation selects, crosses and mutates."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.core import InputError, Note, setting
from engine.objective.objective import Objective
from engine.solvers.outcome import Evidence, Finding
from engine.solvers.search.family import Heuristic, SearchSettings, patience_setting

MOST_GENES = 5_000_000


@dataclass
class Genetic:
    objective: Objective
    dimensions: int
    reach: float
    population: int
    mutation: float
    bits: int

    def step(self) -> None:
        # J(θ), for the θ that each individual's bits spell
        self.judge()
        # Each parent is the best of three individuals drawn at random.
        self.pool.ranking()
        self.pool.selection()
        # Pairs swap a stretch of their bits.
        self.pool.crossover()
        # Each bit flips with a small chance.
        self.pool.mutation()

    def __post_init__(self) -> None:
        import sko

        # The library counts the bits from a box and a precision, so the real box is set afterwards.
        grid = {"lb": 0, "ub": 1, "precision": 1 / (2**self.bits - 1.5), "prob_mut": self.mutation}
        self.pool = sko.GA.GA(self.objective.value, self.dimensions, self.population, **grid)
        self.pool.lb, self.pool.ub = -self.reach, self.reach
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
    mutation: float | None = setting(
        None,
        Note("Mutation chance"),
        Note("The chance that each bit flips: by default, about one bit in each individual."),
        low=0,
        high=1,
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
        mutation = 1 / genes if settings.mutation is None else settings.mutation
        return Genetic(objective, dimensions, settings.reach, size, mutation, settings.bits)

    def automatic(self) -> dict[str, Any]:
        return {"mutation": self.method.mutation}

    def account(self) -> list[Note]:
        ranked, size = np.sort(self.method.pool.Y), self.method.population
        return [
            Note(
                "This generation of {count} has losses from {best} to {worst}, with a median of {median}.",
                count=size,
                best=ranked[0],
                worst=ranked[-1],
                median=(ranked[size // 2 - 1] + ranked[size // 2]) / 2,
            ),
            Note("Each parent survived by having the least loss of three individuals drawn at random."),
            Note(
                "Pairs then swapped a stretch of bits, and each bit flipped with chance {chance}.",
                chance=self.method.mutation,
            ),
        ]

    def fault_inside_box(self, evidence: Evidence) -> Finding | None:
        return self.collapsed("population")
