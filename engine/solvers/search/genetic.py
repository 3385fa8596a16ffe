"""A genetic algorithm: coefficients are strings of bits, and each generation selects, crosses and mutates."""

from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats, Indices
from engine.core.notes import InputError, Note
from engine.core.settings import setting
from engine.solvers.descent.stopping import Patience
from engine.solvers.search.scikit_opt import Heuristic, SearchSettings, library, patience_setting

MOST_GENES = 5_000_000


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


class Genetic(Heuristic[GeneticSettings]):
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

    def begin(self) -> Floats:
        settings = self.settings
        self.size = settings.population + settings.population % 2
        genes = settings.bits * self.dimensions
        if genes * self.size > MOST_GENES:
            raise InputError("Population × bits × coefficients may be {most} at most.", most=MOST_GENES)
        self.patience = Patience(settings.patience, self.problem.negligible_loss / 1000)
        losses = self.vectorised_losses()
        # The library's box is 0 to 1 here: it would take a whole-number precision for an integer grid.
        self.pool = library().GA.GA(
            losses,
            n_dim=self.dimensions,
            size_pop=self.size,
            prob_mut=1 / genes if settings.mutation is None else settings.mutation,
            lb=0,
            ub=1,
            precision=1 / (2**settings.bits - 1.5),
        )
        self.pool.chrom2x = self.decode
        positions = self.decode(self.pool.Chrom)
        self.keep_best(positions, losses(positions))
        return positions

    def decode(self, chromosomes: Indices) -> Floats:
        """Gray code to positions: what the library does a coefficient at a time, all at once."""
        bits = self.settings.bits
        digits = np.bitwise_xor.accumulate(chromosomes.astype(bool).reshape(-1, bits), axis=1)
        shares = digits @ 2.0 ** np.arange(bits - 1, -1, -1) / (2.0**bits - 1)
        return np.asarray(self.reach * (2 * shares.reshape(self.size, -1) - 1))

    def search(self) -> Floats:
        pool, best_before, evaluations = self.pool, self.best_loss, self.evaluations
        pool.run(1)
        self.evaluations = evaluations + self.size
        # The library rescans these on every run, and does not keep its best individual.
        for history in (
            pool.generation_best_X,
            pool.generation_best_Y,
            pool.all_history_Y,
            pool.all_history_FitV,
        ):
            history.clear()
        self.keep_best(pool.X, pool.Y)
        ranked = np.sort(pool.Y)
        self.lines = [
            Note(
                "This generation of {count} has losses from {best} to {worst}, with a median of {median}.",
                count=self.size,
                best=ranked[0],
                worst=ranked[-1],
                median=(ranked[self.size // 2 - 1] + ranked[self.size // 2]) / 2,
            ),
            Note("Each parent survived by having the least loss of three individuals drawn at random."),
            Note(
                "Pairs then swapped a stretch of bits, and each bit flipped with chance {chance}.",
                chance=pool.prob_mut,
            ),
            self.account_of_best(best_before),
        ]
        return np.asarray(pool.X)
