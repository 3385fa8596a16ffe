"""Predicted against actual, and residuals against predicted, for any step of any run."""

from dataclasses import dataclass

import numpy as np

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
    box: Box
    as_residuals: bool

    @np.errstate(all="ignore")
    def cloud(self, theta: Floats) -> Cloud:
        y, predicted = self.rows.y, self.problem.predictions(theta, self.rows)
        return (Cloud(predicted, y - predicted) if self.as_residuals else Cloud(y, predicted)).near(
            self.box, 20
        )

    @property
    def perfect(self) -> Cloud:
        ends = np.array([self.box.left, self.box.right])
        return Cloud(ends, ends * (not self.as_residuals))


def error_view(problem: Problem, as_residuals: bool) -> ErrorView:
    y, predicted = (
        problem.train.y,
        problem.predictions(problem.reference, problem.train),
    )
    residuals = Cloud(predicted, y - predicted)
    box = box_around(residuals) if as_residuals else box_around(Cloud(y, y), Cloud(predicted, predicted))
    if as_residuals:
        reach = max(abs(box.bottom), abs(box.top), np.sqrt(problem.negligible_mse))
        box = Box(box.left, box.right, -reach, reach)
    most = max(200, min(MOST_LIVE_DOTS, MOST_LIVE_CELLS // len(problem.model.names)))
    return ErrorView(problem, problem.train[residuals.representatives(most)], box, as_residuals)
