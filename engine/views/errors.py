"""Predicted against actual, and residuals against predicted, for any step of any run."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.statistics import Fit
from engine.core import Floats
from engine.models.rows import Rows
from engine.objective.problem import Problem
from engine.views.cloud import Box, Cloud, box_around

MOST_LIVE_DOTS = 1200
MOST_LIVE_CELLS = 60_000


@dataclass(frozen=True, eq=False)
class ErrorView:
    problem: Problem
    rows: Rows
    """Few enough to redraw in every frame, with the outliers among them."""
    actual_box: Box
    residual_box: Box

    @np.errstate(all="ignore")
    def against_actual(self, theta: Floats) -> Cloud:
        return Cloud(self.rows.y, self.problem.predictions(theta, self.rows)).near(self.actual_box, 20)

    @np.errstate(all="ignore")
    def residuals(self, theta: Floats) -> Cloud:
        predicted = self.problem.predictions(theta, self.rows)
        return Cloud(predicted, self.rows.y - predicted).near(self.residual_box, 20)


def error_view(problem: Problem, fit: Fit | None) -> ErrorView:
    predicted = problem.predictions(fit.theta if fit else problem.reference, problem.train)
    residuals = Cloud(predicted, problem.train.y - predicted)
    most = max(200, min(MOST_LIVE_DOTS, MOST_LIVE_CELLS // len(problem.model.names)))
    actual = box_around(Cloud(problem.train.y, problem.train.y), Cloud(predicted, predicted))
    around = box_around(residuals)
    reach = max(abs(around.bottom), abs(around.top), np.sqrt(problem.negligible_mse))
    rows = problem.train[residuals.representatives(most)]
    return ErrorView(problem, rows, actual, Box(around.left, around.right, -reach, reach))
