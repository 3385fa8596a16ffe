"""The user's choice of what to fit."""

from dataclasses import dataclass, field
from typing import Literal

from engine.core import InputError, Note

Family = Literal["linear", "polynomial", "hyperbola", "formula"]
LossName = Literal["squared", "absolute", "huber", "cauchy"]

FAMILIES: dict[Family, Note] = {
    "linear": Note("Linear"),
    "polynomial": Note("Polynomial"),
    "hyperbola": Note("Hyperbola a + b/x"),
    "formula": Note("Typed formula"),
}
HIGHEST_DEGREE = 20
LARGEST_HOLDOUT = 0.9


@dataclass(frozen=True)
class ModelSpec:
    target: str
    features: tuple[str, ...]
    family: Family = "linear"
    degree: int = 2
    intercept: bool = True
    formula: str = ""
    starts: dict[str, float] = field(default_factory=dict)
    """A formula's starting values; those not given are guessed."""
    bounds: dict[str, tuple[float, float]] = field(default_factory=dict)
    """Where the heuristics search for a formula's parameters; those not given lie around the start."""
    loss: LossName = "squared"
    loss_scale: float | None = None
    holdout: float = 0.0

    @property
    def has_closed_form(self) -> bool:
        return self.family != "formula" and self.loss == "squared"

    def check(self) -> None:
        if not 1 <= self.degree <= HIGHEST_DEGREE:
            raise InputError("The degree must be from 1 to {highest}.", highest=HIGHEST_DEGREE)
        if not 0 <= self.holdout <= LARGEST_HOLDOUT:
            raise InputError("The hold-out share must be from 0 to {largest}.", largest=LARGEST_HOLDOUT)
        if self.loss_scale is not None and not 1e-100 < self.loss_scale < 1e100:
            raise InputError("The scale of the loss must be a positive number.")
        for name, (low, high) in self.bounds.items():
            if not -1e100 < low < high < 1e100:
                raise InputError("The lower bound of {name} must be below its upper bound.", name=name)
