"""How far the endings of a study lie apart."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.core import Floats
from engine.running.study import Ending
from engine.solvers.outcome import Status


@dataclass(frozen=True, eq=False)
class Spread:
    count: int
    converged: int
    best: float
    median: float
    worst: float
    steps: float
    """The median."""
    means: Floats
    """Of each coefficient, over the runs that did not diverge; NaN where there are too few."""
    deviations: Floats
    """Their sample standard deviations."""


@np.errstate(all="ignore")
def spread_of(endings: Sequence[Ending]) -> Spread:
    losses = [ending.loss for ending in endings]
    fits = np.array([ending.coefficients for ending in endings if ending.status is not Status.DIVERGED])
    unknown = np.full(len(endings[0].coefficients), np.nan)
    return Spread(
        count=len(endings),
        converged=sum(ending.status is Status.CONVERGED for ending in endings),
        best=min(losses),
        median=float(np.median(losses)),
        worst=max(losses),
        steps=float(np.median([ending.steps for ending in endings])),
        means=fits.mean(axis=0) if len(fits) else unknown,
        deviations=fits.std(axis=0, ddof=1) if len(fits) > 1 else unknown,
    )
