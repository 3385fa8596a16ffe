"""The data sets that ship with the app."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.core import Note
from engine.data.generator import Recipe, generate
from engine.data.table import Column, Table
from resources import FOLDER


@dataclass(frozen=True)
class Sample:
    title: Note
    summary: Note
    table: Callable[[], Table]
    features: tuple[str, ...] = ("x",)
    scale: bool = True
    """False where descent should match a calculation by hand."""


def points(name: str, x: Sequence[float], y: Sequence[float]) -> Table:
    return Table(
        name, (Column("x", np.array(x, dtype=np.float64)), Column("y", np.array(y, dtype=np.float64)))
    )


def house_prices() -> Table:
    cells = np.genfromtxt(FOLDER / "samples" / "ames.csv", delimiter=",", names=True, encoding="utf-8")
    units = {"area": "ft²", "lot_area": "ft²", "price": "$"}
    columns = (Column(name, cells[name].copy(), unit=units.get(name, "")) for name in cells.dtype.names or ())
    credit = Note("House sales in Ames, Iowa, collected by Dean De Cock (2011).")
    return Table("ames", tuple(columns), (credit,))


SAMPLES = {
    "seven": Sample(
        Note("Seven points"),
        Note("Small enough to check by hand"),
        lambda: points("seven-points", range(1, 14, 2), [100, 111, 130, 144, 149, 166, 179]),
        scale=False,
    ),
    "eight": Sample(
        Note("Eight points"),
        Note("A line through scattered points"),
        lambda: points("eight-points", [1, 3, 2, 2.5, 1, 3, 5, 5.5], [14, 24, 18, 20, 17, 27, 31, 38]),
        scale=False,
    ),
    "noisy": Sample(
        Note("Noisy line"),
        Note("200 points near y\xa0=\xa010\xa0+\xa010x"),
        lambda: generate(Recipe(noise=0.01), "noisy-line"),
    ),
    "houses": Sample(
        Note("House prices"), Note("2,930 sales in Ames, Iowa"), house_prices, features=("area",)
    ),
}
