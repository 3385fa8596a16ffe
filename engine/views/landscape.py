"""The loss over two coefficients, with the others held at their best known values."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.core import Floats, Progress, unwatched
from engine.models.frame import Frame
from engine.objective.problem import Problem
from engine.running.history import History
from engine.solvers.base import Step
from engine.views.cloud import Box, Cloud
from engine.views.loss import thinned
from engine.views.relief import MOST_ROWS, Relief, relief

FINE_GRID, COARSE_GRID = 240, 100
FAR_OFF = 4  # In deviations of y. Beyond this misfit, a formula's map has no more contours.


@dataclass(frozen=True, eq=False)
class Landscape:
    problem: Problem
    pair: tuple[int, int]
    scaled: bool
    """Whether the axes weigh the scaled features, not the data's own."""
    relief: Relief
    best: Cloud
    sampled: bool

    def places(self, thetas: Floats) -> Cloud:
        """Where these θ lie on the map."""
        with np.errstate(all="ignore"):
            coordinates = np.atleast_2d(thetas if self.scaled else self.problem.model.coefficients(thetas))
        return Cloud(coordinates[:, self.pair[0]], coordinates[:, self.pair[1]]).near(self.relief.box, 200)

    def path(self, steps: Sequence[Step]) -> Cloud:
        return self.places(np.array([step.theta for step in thinned(steps)]))

    def start_at(self, x: float, y: float) -> dict[str, float]:
        """The coefficients for a click. The others stay where descent starts, never at the answer."""
        model = self.problem.model
        coordinates = (model.start if self.scaled else model.coefficients(model.start)).copy()
        coordinates[list(self.pair)] = [float(f"{x:.4g}"), float(f"{y:.4g}")]
        coefficients = model.coefficients(coordinates) if self.scaled else coordinates
        return {name: float(f"{value:.12g}") for name, value in zip(model.names, coefficients, strict=True)}


@dataclass(frozen=True)
class Survey:
    """What to map."""

    problem: Problem
    pair: tuple[int, int]
    scaled: bool
    box: Box | None = None
    """Where the user has zoomed to."""
    aspect: float = 1.0
    """The plot's width over its height."""
    paths: tuple[History, ...] = ()
    """Finished runs to make room for."""


@np.errstate(all="ignore")
def landscape(survey: Survey, progress: Progress = unwatched) -> Landscape:
    problem, pair, model = survey.problem, survey.pair, survey.problem.model
    scaled = survey.scaled and model.is_linear
    anchor = problem.reference
    axes = model.frame(scaled).columns(np.eye(len(anchor)))[:, list(pair)]
    centre = (anchor if scaled else model.coefficients(anchor))[list(pair)]
    box = survey.box or _extent(survey, axes, anchor, centre)
    for history in () if survey.box else survey.paths:
        if history.outcome and not history.diverged:
            thetas = np.array([step.theta for step in thinned(history.steps)])
            places = thetas if scaled else model.coefficients(thetas)
            box = box.zoomed_out_to(Cloud(*places[:, list(pair)].T))

    objective = problem.objective.sampled(MOST_ROWS).in_frame(Frame(anchor, axes))
    size = FINE_GRID if objective.quadratic else COARSE_GRID
    highest_rise = np.inf
    if model.bounds is not None and not objective.quadratic:
        # An exponential's walls would take up every contour.
        highest_rise = objective.of_residuals(FAR_OFF * np.sqrt([problem.variance]))
    made = relief(objective, box, centre, size, highest_rise, progress)
    best, sampled = Cloud(centre[:1], centre[1:]), objective.rows is not problem.train
    return Landscape(problem, pair, scaled, made, best, sampled)


def usual_pair(problem: Problem) -> tuple[int, int]:
    """Two features say more about the valley than one and the intercept."""
    return (1, 2) if problem.model.intercept and len(problem.model.names) > 2 else (0, 1)


def _extent(survey: Survey, axes: Floats, anchor: Floats, centre: Floats) -> Box:
    """Shows the start and the minimum, and on a plot of this shape is as steep along one axis as along the other."""
    problem, model, pair, aspect = survey.problem, survey.problem.model, list(survey.pair), survey.aspect
    if model.bounds is None:  # No box of its own.
        steepness = (np.ones(len(anchor)) if survey.scaled else model.effects(anchor, problem.train))[pair]
        at_zero, at_best = map(problem.objective.mse, (anchor - axes @ centre, anchor))
        rise = max(at_zero, 4 * at_best, float(((centre * steepness) ** 2).max()))
        distance = 0.8 * np.sqrt(rise) or 1.0
        reach = distance / steepness * np.array([max(aspect, 1), max(1 / aspect, 1)])
        low, high = 0.7 * centre - reach, 0.7 * centre + reach
    else:
        # A box on a log scale would leave the valley a sliver along one side of the map.
        nearest = np.where(model.bounds.prod(axis=0) > 0, np.abs(anchor), np.inf)
        bounds = model.bounds if problem.spec.bounds else model.bounds.clip(-4 * nearest, 4 * nearest)
        corners = np.array([*bounds, anchor, model.start])[:, pair]
        room = 0.05 * np.ptp(corners, axis=0)
        low, high = corners.min(axis=0) - room, corners.max(axis=0) + room
    return Box(float(low[0]), float(high[0]), float(low[1]), float(high[1]))
