"""The loss over two coefficients, with the others held at their best known values."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from engine.core import Floats, Progress, unwatched
from engine.objective.problem import Problem
from engine.running.history import History
from engine.solvers.base import Step
from engine.views.cloud import Box, Cloud
from engine.views.coordinates import Coordinates, Move
from engine.views.loss import thinned
from engine.views.paths import drawn_once
from engine.views.relief import MOST_ROWS, Relief, relief

FINE_GRID, COARSE_GRID = 240, 100
FAR_OFF = 4  # In deviations of y. Beyond this misfit, a formula's map has no more contours.
SWEEP = (
    12  # In deviations of y: how far a touchy parameter would move the curve, from the best fit to the edge.
)
FOOTPRINTS = 25


@dataclass(frozen=True, eq=False)
class Trace:
    """What is drawn of one run."""

    path: Cloud | None = None
    marks: Cloud | None = None
    """Its population or, for a solver with one point, its first steps."""
    head: Cloud | None = None
    hidden: Cloud | None = None
    """Drawn faintly: the part of the path that lies behind the surface, or the run's own J(w)."""
    tips: Cloud | None = None
    """The heads of the path's arrows."""


class Ground(Protocol):
    """The landscape in any of its forms, as something that points lie on."""

    def places(self, thetas: Floats) -> Cloud:
        """Where these θ lie on the plot. Those far outside it are left out."""

    def trace(self, steps: Sequence[Step]) -> Trace: ...

    def under(self, x: float, y: float) -> Move:
        """The coordinates at this place on the plot, if it has any."""


@dataclass(frozen=True)
class Survey:
    """What to map."""

    problem: Problem
    shown: tuple[int, ...]
    """The coefficient on each axis."""
    scaled: bool
    box: Box | None = None
    """Where the user has zoomed to."""
    aspect: float | None = 1.0
    """The plot's width over its height. None asks for a bowl with the minimum in its middle."""
    paths: tuple[History, ...] = ()
    """Finished runs to make room for."""
    yours: tuple[float, ...] = ()
    """The θ of the user's line, if that needs room too."""
    firsts: tuple[Step, ...] = ()
    """The first steps of each run, even one that diverges. The curve makes room for their hops."""

    @cached_property
    def coordinates(self) -> Coordinates:
        return Coordinates(self.problem, self.scaled and self.problem.model.is_linear)

    def walks(self) -> list[Floats]:
        """The θ along each path that stays within bounds."""
        ended = (history for history in self.paths if history.outcome and not history.diverged)
        return [thetas_of(thinned(history.steps)) for history in ended] + [np.array([self.yours])] * bool(
            self.yours
        )


@dataclass(frozen=True, eq=False)
class Landscape:
    coordinates: Coordinates
    shown: tuple[int, ...]
    relief: Relief
    sampled: bool

    @property
    def best(self) -> Cloud:
        return self.places(self.coordinates.problem.reference)

    def places(self, thetas: Floats) -> Cloud:
        x, y = np.atleast_2d(self.coordinates.of(thetas))[:, list(self.shown)].T
        return Cloud(x, y).near(self.relief.box, 200)

    def trace(self, steps: Sequence[Step]) -> Trace:
        path, population = self.places(thetas_of(thinned(steps))), steps[-1].detail.population
        marks = path.first(FOOTPRINTS) if population is None else self.places(population)
        return Trace(drawn_once(path, self.relief.box), marks, self.places(steps[-1].theta))

    def under(self, x: float, y: float) -> Move:
        return dict(zip(self.shown, (x, y), strict=True))


@np.errstate(all="ignore")
def landscape(survey: Survey, progress: Progress = unwatched, size: int | None = None) -> Landscape:
    problem, shown, coordinates = survey.problem, list(survey.shown), survey.coordinates
    box = survey.box
    if box is None:
        box = Box(*map(float, extent(coordinates, shown, survey.aspect).T.flat))
        for thetas in survey.walks():
            box = box.zoomed_out_to(Cloud(*coordinates.of(thetas)[:, shown].T))

    objective = problem.objective.sampled(MOST_ROWS).in_frame(coordinates.frame(problem.reference, shown))
    centre = coordinates.of(problem.reference)[shown]
    size = size or (FINE_GRID if objective.quadratic else COARSE_GRID)
    made = relief(objective, box, centre, size, highest_rise(problem), progress)
    return Landscape(coordinates, survey.shown, made, objective.rows is not problem.train)


def usual_pair(problem: Problem) -> tuple[int, int]:
    """Two features say more about the valley than one and the intercept."""
    return (1, 2) if problem.model.intercept and len(problem.model.names) > 2 else (0, 1)


def thetas_of(steps: Sequence[Step]) -> Floats:
    return np.array([step.theta for step in steps])


def highest_rise(problem: Problem) -> float:
    """How far above its lowest point the loss is worth showing. An exponential's walls would take up all the room."""
    if problem.model.bounds is None or problem.objective.quadratic:
        return np.inf
    return problem.objective.of_residuals(FAR_OFF * np.sqrt([problem.variance])) or np.inf


def extent(coordinates: Coordinates, shown: list[int], aspect: float | None) -> Floats:
    """The lowest and the highest of these coordinates: enough to show the start and the minimum."""
    problem, model, best = coordinates.problem, coordinates.problem.model, coordinates.problem.reference
    if model.bounds is not None:
        return _around_the_search(coordinates, model.bounds)[:, shown]
    # On a plot of this shape, it is as steep along one axis as along the other.
    centre = coordinates.of(best)[shown]
    steepness = (np.ones(len(best)) if coordinates.scaled else model.effects(best, problem.train))[shown]
    at_zero, at_best = map(problem.objective.mse, (coordinates.moved(best, dict.fromkeys(shown, 0.0)), best))
    rise = max(at_zero, 4 * at_best, float(((centre * steepness) ** 2).max()))
    distance = 0.8 * np.sqrt(rise) or 1.0
    if aspect is None:
        return np.asarray(centre + np.outer([-1.5, 1.5], distance / steepness))
    reach = distance / steepness * np.array([max(aspect, 1), max(1 / aspect, 1)])
    return np.array([0.7 * centre - reach, 0.7 * centre + reach])


def _around_the_search(coordinates: Coordinates, bounds: Floats) -> Floats:
    problem, model, best = coordinates.problem, coordinates.problem.model, coordinates.problem.reference
    logs, centre = coordinates.signs != 0, coordinates.of(best)
    # A wide box would leave the valley a sliver along one side of a plain axis.
    nearest = np.where((np.sign(bounds).prod(axis=0) > 0) & ~logs, 4 * np.abs(best), np.inf)
    ends = coordinates.of(bounds.clip(-nearest, nearest))
    if logs.any():  # Beside such a parameter, the valley is as narrow along those that make up for it.
        effects = model.effects(best, problem.train) * np.where(logs, np.log(10) * np.abs(best), 1)
        reach = np.nan_to_num(SWEEP * np.sqrt(problem.variance) / effects)
        ends = np.where(reach > 0, ends.clip(centre - reach, centre + reach), ends)
    typed = [name in problem.spec.bounds for name in model.names]
    corners = np.array([*np.where(typed, coordinates.of(bounds), ends), centre, coordinates.of(model.start)])
    room = 0.05 * np.ptp(corners, axis=0)
    return np.array([corners.min(axis=0) - room, corners.max(axis=0) + room])
