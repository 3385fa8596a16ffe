"""Data made from chosen coefficients, so that the right answer is known."""

from dataclasses import dataclass

import numpy as np

from engine.core import InputError, Note, Settings, setting
from engine.data.table import Column, Table

MOST_CELLS = 50_000_000
MOST_FEATURES = 1000


@dataclass(frozen=True)
class Recipe(Settings):
    intercept: float = setting(10.0, Note("Intercept"), Note("The value of y where every x is 0."))
    slopes: tuple[float, ...] = setting(
        (10.0,), Note("Slopes"), Note("One number for each feature, with commas between.")
    )
    noise: float = setting(
        1.0, Note("Noise"), Note("The standard deviation of the normal noise added to y."), low=0
    )
    rows: int = setting(200, Note("Rows"), Note("How many points to make."), low=2, high=10_000_000)
    width: float = setting(
        1.0, Note("Range of x"), Note("Each x is uniform from 0 to this."), low=1e-12, high=1e12
    )
    seed: int = setting(
        0, Note("Seed"), Note("The same seed gives the same random numbers."), low=0, high=2**31 - 1
    )


def generate(recipe: Recipe, name: str = "generated") -> Table:
    count = len(recipe.slopes)
    if not count:
        raise InputError("The generator needs one slope or more.")
    if count > MOST_FEATURES or count * recipe.rows > MOST_CELLS:
        raise InputError(
            "The generator makes {features} features and {cells} numbers at most.",
            features=MOST_FEATURES,
            cells=MOST_CELLS,
        )
    random = np.random.default_rng(recipe.seed)
    x = random.uniform(0, recipe.width, (count, recipe.rows))
    y = recipe.intercept + np.array(recipe.slopes) @ x + random.normal(0, recipe.noise, recipe.rows)
    names = ["x"] if count == 1 else [f"x{number}" for number in range(1, count + 1)]
    return Table(name, (*map(Column, names, x), Column("y", y)))
